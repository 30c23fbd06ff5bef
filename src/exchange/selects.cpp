#include "exchange/selects.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/image_sequence.hpp"
#include "core/names/portable_name.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "exchange/timeline.hpp"
#include "inspect/inspection.hpp"
#include "report/compute/statistics.hpp"
#include "report/review/takes.hpp"

namespace clipjury {
namespace {

// "01_tea_veo_42". The number keeps the order, and keeps any two names apart.
std::string select_name(const Manifest& manifest, const ManifestClip& clip, std::size_t number,
                        std::size_t count) {
    constexpr std::size_t longest_part = 30;
    std::string name =
        fmt::format("{:0{}}", number, std::max<std::size_t>(2, std::to_string(count).size()));
    for (const std::string& part :
         {manifest.prompt(clip.prompt).id, manifest.model(clip.model).shown_name(), clip.seed}) {
        if (!part.empty()) name += "_" + to_utf8(to_code_points(part).substr(0, longest_part));
    }
    return portable_name(name);
}

}  // namespace

std::vector<Select> selects_of(const Manifest& manifest, const Scorecard& card) {
    const std::map<ClipName, TakeScore> takes = score_takes(card);
    std::multimap<PromptId, Select> chosen;
    std::map<PromptId, std::pair<Select, int>> proposed;  // With its model's rank, for a tie.
    for (ClipId id; id < manifest.end_clip(); ++id) {
        const ManifestClip& clip = manifest.clip(id);
        if (!clip.delivered()) continue;
        const std::string& model = manifest.model(clip.model).name;
        const auto take = takes.find({model, manifest.prompt(clip.prompt).id, clip.seed});
        const auto score = take != takes.end() ? std::optional(take->second.score) : std::nullopt;
        if (clip.star.value_or(false)) chosen.insert({clip.prompt, {id, score, true}});
        if (!score || !take->second.usable || !card.model(model)->unmet.empty()) continue;
        const std::pair candidate(Select{id, score}, card.model(model)->rank.value_or(0));
        auto& [best, rank] = proposed.try_emplace(clip.prompt, candidate).first->second;
        const double gain = *score - *best.score;
        if (gain > tie_tolerance || (gain > -tie_tolerance && candidate.second < rank))
            proposed[clip.prompt] = candidate;
    }
    for (const auto& [prompt, best] : proposed) {
        if (!chosen.contains(prompt) && !manifest.clip(best.first.clip).star.has_value())
            chosen.insert({prompt, best.first});
    }
    std::vector<Select> selects;
    selects.reserve(chosen.size());
    for (const auto& [prompt, select] : chosen) selects.push_back(select);
    return selects;
}

std::size_t export_selects(const Study& study, const Scorecard& card, const Path& out,
                           const ProgressCallback& progress) {
    const Manifest& manifest = study.manifest();
    const std::vector<Select> selects = selects_of(manifest, card);
    if (selects.empty())
        fail("There are no selects: no clip is starred, and none has been scored as usable.");
    require_empty_place(out);
    make_folder(real_path(out).parent_path());
    PendingFile folder(real_path(out));
    std::string table =
        "\xEF\xBB\xBF"
        "file,prompt,model,seed,score,starred,text,original\n";
    std::vector<ClipId> clips(selects.size());
    std::ranges::transform(selects, clips.begin(), &Select::clip);
    const Inspections inspections = inspect_clips(study, clips, progress);
    std::vector<TimelineClip> timeline;
    for (const Select& select : selects) {
        progress({"Copying the selects", timeline.size(), selects.size()});
        const ManifestClip& clip = manifest.clip(select.clip);
        const ManifestPrompt& prompt = manifest.prompt(clip.prompt);
        const ClipFile source = study.file_of(select.clip);
        const std::string name = select_name(manifest, clip, timeline.size() + 1, selects.size());
        const std::string file =
            name + (is_sequence(source.path) ? "" : source.path.extension().string());
        copy_clip(source.path, folder.path() / file);
        const Inspection& seen = inspections.at(select.clip);
        if (!seen.facts) fail("{} cannot be read: {}.", source.path.string(), seen.problem);
        timeline.push_back({name, file, *seen.facts});
        if (is_sequence(source.path)) timeline.back().images = numbered_images(source.path);
        table += csv_line(std::vector{
            csv_cell(file), csv_cell(prompt.id), csv_cell(manifest.model(clip.model).shown_name()),
            csv_cell(clip.seed), select.score ? fmt::format("{:.2f}", *select.score) : "",
            std::string(select.starred ? "yes" : "no"), csv_cell(prompt.text),
            csv_cell(clip.file.generic_string())});
    }
    write_file(folder.path() / "selects.csv", table);
    write_file(folder.path() / "selects.otio", otio_timeline(card.title + " selects", timeline));
    folder.commit();
    return selects.size();
}

std::string prompts_without_selects(const Manifest& manifest, std::span<const Select> selects) {
    std::set<PromptId> served;
    for (const Select& select : selects) served.insert(manifest.clip(select.clip).prompt);
    std::vector<std::string> ids;
    for (PromptId prompt; prompt < manifest.end_prompt(); ++prompt) {
        if (!served.contains(prompt)) ids.push_back(manifest.prompt(prompt).id);
    }
    return ids.empty() ? "" : fmt::format("No take is starred or usable for {}.", join_some(ids));
}

}  // namespace clipjury
