#include "exchange/web/packed_trials.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <stdexcept>

#include "core/error.hpp"

namespace clipjury {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(PackedPick, prompt, text, models, seeds, hashes)

namespace {

constexpr int packed_trials_format = 1;

template <typename Id>
Id position_among(const nlohmann::json& number, std::size_t count) {
    if (number.get<std::size_t>() >= count) throw std::out_of_range("no such position");
    return {number.get<int>()};
}

PackedTrials packed_trials_from(const nlohmann::json& root, const std::vector<Axis>& axes) {
    PackedTrials trials{.design = {.axes = axes}};
    for (const nlohmann::json& clip : root.at("clips")) {
        const nlohmann::json& part = clip.at("part");
        trials.clips.push_back({clip.at("seed"), clip.at("hash"), clip.at("frames"),
                                Region{part.at(0), part.at(1), part.at(2), part.at(3)}});
    }
    for (const nlohmann::json& entry : root.at("items")) {
        Item& item = trials.design.items.emplace_back();
        item.axis = position_among<AxisId>(entry.at("axis"), axes.size());
        for (const nlohmann::json& clip : entry.at("clips")) {
            item.clips.push_back(position_among<ClipId>(clip, trials.clips.size()));
        }
        trials.subjects.push_back({entry.at("model"), entry.at("prompt"), entry.at("seed"),
                                   trials.design.axis(item.axis).id});
    }
    for (const nlohmann::json& entry : root.at("trials")) {
        Trial& trial = trials.plan.emplace_back(Trial{.round = entry.at("round")});
        for (const nlohmann::json& pane : entry.at("panes")) {
            trial.panes.push_back({position_among<ItemId>(pane.at(0), trials.subjects.size()),
                                   position_among<ClipId>(pane.at(1), trials.clips.size())});
        }
        trial.axis = trials.design.item(trial.panes.at(0).item).axis;
    }
    if (root.contains("picks")) {
        root["picks"].get_to(trials.picks);
        if (trials.picks.size() != trials.plan.size()) throw std::out_of_range("picks are missing");
    }
    return trials;
}

}  // namespace

Path packed_trials_path(const StudyPaths& paths, const std::string& pack) {
    return paths.packs() / (pack + ".trials.json");
}

std::string packed_trials_text(const PackedTrials& trials) {
    nlohmann::json root{{"format", packed_trials_format}};
    for (const PackedClip& clip : trials.clips) {
        const auto [x, y, width, height] = clip.part;
        root["clips"].push_back({{"seed", clip.seed},
                                 {"hash", clip.hash},
                                 {"frames", clip.frames},
                                 {"part", {x, y, width, height}}});
    }
    for (ItemId id; id < trials.design.end_item(); ++id) {
        const Item& item = trials.design.item(id);
        const Subject& subject = trials.subjects[id.index()];
        std::vector<int> clips(item.clips.size());
        std::ranges::transform(item.clips, clips.begin(), &ClipId::value);
        root["items"].push_back({{"axis", item.axis.value},
                                 {"model", subject.model},
                                 {"prompt", subject.prompt},
                                 {"seed", subject.seed},
                                 {"clips", clips}});
    }
    for (const Trial& trial : trials.plan) {
        nlohmann::json panes;
        for (const Pane& pane : trial.panes) panes.push_back({pane.item.value, pane.clip.value});
        root["trials"].push_back({{"round", trial.round}, {"panes", panes}});
    }
    if (!trials.picks.empty()) root["picks"] = trials.picks;
    return root.dump() + "\n";
}

PackedTrials read_packed_trials(const Path& file, const std::vector<Axis>& axes) {
    const auto root = nlohmann::json::parse(read_text(file), nullptr, false);
    try {
        if (root.at("format") > packed_trials_format) {
            fail("{} was written by a newer clipjury. Use that one.", file.string());
        }
        return packed_trials_from(root, axes);
    } catch (const Error&) {
        throw;
    } catch (const std::exception&) {
        fail("{} is damaged, and the pack's scores cannot be read without it. Put back a copy.",
             file.string());
    }
}

}  // namespace clipjury
