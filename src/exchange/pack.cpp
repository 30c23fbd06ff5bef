#include "exchange/pack.hpp"

#include <algorithm>
#include <chrono>
#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "exchange/pack_order.hpp"
#include "media/strip/strip.hpp"
#include "platform/error_cause.hpp"
#include "rubric/rubric_edit.hpp"
#include "study/manifest/manifest_text.hpp"
#include "study/manifest/model_mentions.hpp"

namespace clipjury {
namespace {

// A file's time would give away the order in which it was made.
void level_times(const Path& folder) {
    const auto time =
        std::chrono::floor<std::chrono::minutes>(std::filesystem::last_write_time(folder));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        std::filesystem::last_write_time(entry.path(), time);
    }
}

// Those to score. A pack for anyone also lists the clips that never came.
std::set<ClipId> clips_to_pack(const Study& study, const PackOrder& order) {
    const Manifest& manifest = study.manifest();
    std::set<ClipId> clips;
    for (const Item& item : order.design.items) {
        if (item.active) clips.insert(item.clips.begin(), item.clips.end());
    }
    for (ClipId id; order.rater.empty() && id < manifest.end_clip(); ++id) {
        if (!manifest.model(manifest.clip(id).model).withdrawn) clips.insert(id);
    }
    return clips;
}

class Packer {
public:
    Packer(const Study& study, PackOrder& order, Path folder, bool blind)
        : study_(study),
          original_(study.manifest()),
          order_(order),
          folder_(std::move(folder)),
          blind_(blind) {}

    // Writes the pack's files, and gives the key to them.
    PackKey write(PackOutcome& outcome, const ProgressCallback& progress) {
        packed_ = {.title = "Blind scoring pack",
                   .synthetic = original_.synthetic,
                   .pack = key_.id,
                   .spec = {.fps = original_.spec.fps},  // An image sequence plays at this rate.
                   .scoring = original_.scoring,
                   .undelivered = original_.undelivered};
        make_folder(folder_ / "clips");
        make_folder(folder_ / "scores");
        add_models();
        add_prompts(outcome);
        add_clips(progress);
        outcome.clips = static_cast<std::size_t>(
            std::ranges::count_if(packed_.clips, &ManifestClip::delivered));

        // Written anew, because the author's comments may name a model.
        const std::string& name = study_.rubric().name;
        const std::string rubric =
            rubric_text(study_.rubric().axes, mentions_.in(name) ? "" : name);
        if (mentions_.in(rubric)) {
            outcome.warnings.emplace_back(
                "The rubric's wording names a model. The rater needs it, so it is in the pack.");
        }
        write_file(folder_ / "rubric.toml", rubric);
        write_file(folder_ / "study.toml", manifest_text(packed_));
        if (!order_.rater.empty()) {
            write_file(folder_ / pack_share_name,
                       pack_share_text(order_.rater, order_.design, seeds_));
        }
        level_times(folder_);
        return std::move(key_);
    }

private:
    void add_models() {
        std::vector<ModelId> models = study_.active_models();
        random_.shuffle(models);
        for (const ModelId id : models) {
            const ManifestModel& model = original_.model(id);
            aliases_[id] = packed_.end_model();
            packed_.models.push_back(
                {.name = random_token(), .audio = model.audio, .matrix = model.matrix});
            key_.models[packed_.models.back().name] = model.name;
        }
    }

    void add_prompts(PackOutcome& outcome) {
        std::vector<std::string> telling;
        std::set<PromptId> wanted;
        for (const ClipId clip : clips_) wanted.insert(original_.clip(clip).prompt);
        for (PromptId id; id < original_.end_prompt(); ++id) {
            if (!order_.rater.empty() && !wanted.contains(id)) continue;
            prompts_[id] = packed_.end_prompt();
            ManifestPrompt& prompt = packed_.prompts.emplace_back(original_.prompt(id));
            prompt.skip = false;
            prompt.presentation = order_.presenter.of(id);
            prompt.tags.clear();  // They are for the report, and may name a model.
            if (mentions_.in(prompt.text)) telling.push_back(prompt.id);
            if (mentions_.in(prompt.id)) {
                const std::string alias = random_token();
                key_.prompts[alias] = std::exchange(prompt.id, alias);
            }
            if (prompt.reference.empty()) continue;
            const Path image = study_.paths().resolve(prompt.reference);
            try {
                prompt.reference = strip_into_pack(image);
            } catch (const Error& reason) {
                fail("The reference image {} cannot be packed: {}.", image.string(), reason.what());
            }
        }
        if (telling.empty()) return;
        outcome.warnings.push_back(fmt::format(
            "The text of {} names a model. The rater needs the prompt, so it is in the pack.",
            join_some(telling)));
    }

    // Shuffled, except that the seeds which are shown together must still be the first three.
    std::vector<ClipId> shuffled_clips() {
        std::vector<ClipId> clips(clips_.begin(), clips_.end());
        random_.shuffle(clips);
        std::ranges::stable_partition(clips, [&](ClipId id) {
            const ManifestClip& clip = original_.clip(id);
            const std::vector<ClipId>& set = study_.clips_of(clip.model, clip.prompt).delivered;
            return !clip.delivered() || set.size() <= seeds_shown || id < set[seeds_shown];
        });
        return clips;
    }

    void add_clips(const ProgressCallback& progress) {
        const std::vector<ClipId> clips = shuffled_clips();
        std::map<std::pair<PromptId, std::string>, std::string> seed_aliases;
        for (const ClipId id : clips) {
            const ManifestClip& clip = original_.clip(id);
            // Even an absent seed gets one, or it would tell its model from the others.
            const auto seed =
                seed_aliases.try_emplace({clip.prompt, clip.seed}, random_token()).first;
            packed_.clips.push_back(
                {.model = aliases_.at(clip.model),
                 .prompt = prompts_.at(clip.prompt),
                 .seed = seed->second,
                 .outcome = clip.delivered() ? clip.outcome : ClipOutcome::failed});
            key_.seeds[packed_.clips.back().seed] = clip.seed;
            seeds_[id] = packed_.model(aliases_.at(clip.model)).name + seed->second;
        }
        std::vector<std::pair<std::string, std::string>> hashes(clips.size());
        run_in_parallel(
            "Copying the clips", clips.size(), progress,
            [&](std::size_t i, const ProgressCallback& /*own*/) {
                if (!packed_.clips[i].delivered()) return;
                const Path source = study_.file_of(clips[i]).path;
                try {
                    packed_.clips[i].file = strip_into_pack(
                        source, original_.model(original_.clip(clips[i]).model).matrix.has_value());
                } catch (const Error& reason) {
                    fail("{} on line {} of study.toml cannot be packed: {}. No pack was written.",
                         blind_ ? "The clip" : source.string(), original_.clip(clips[i]).line,
                         reason.what());
                }
                hashes[i] = {content_hash(folder_ / packed_.clips[i].file), content_hash(source)};
            });
        key_.hashes.insert(hashes.begin(), hashes.end());
        key_.hashes.erase("");
    }

    [[nodiscard]] Path strip_into_pack(const Path& source, bool has_own_matrix = false) const {
        return "clips" /
               strip_clip(source, folder_ / "clips" / random_token(), has_own_matrix).filename();
    }

    const Study& study_;
    const Manifest& original_;
    PackOrder& order_;
    Path folder_;
    bool blind_;
    ModelMentions mentions_{original_};
    Shuffler random_{hash_text(random_token())};
    Manifest packed_;
    PackKey key_ = new_pack_key(study_, order_);
    std::set<ClipId> clips_ = clips_to_pack(study_, order_);
    std::map<ModelId, ModelId> aliases_;
    std::map<PromptId, PromptId> prompts_;
    std::map<ClipId, std::string> seeds_;
};

}  // namespace

PackOutcome make_pack(const Snapshot& snapshot, const Path& out, bool blind,
                      const std::string& for_rater, const ProgressCallback& progress) {
    namespace fs = std::filesystem;
    require_empty_place(out);
    const Study& study = snapshot.study;
    if (study.manifest().plan.picks) {
        throw Error("Picks go to other raters in a pack for a browser.",
                    {.in_terminal = "Add --web and --for NAME."});
    }
    PackOrder order = order_pack(snapshot, for_rater, progress);
    // The real name, because a folder cannot be renamed onto "." or onto a link.
    PendingFile pending(real_path(out));
    std::error_code error;
    fs::create_directories(pending.path(), error);
    if (error) fail("Cannot make the folder {}: {}.", out.string(), platform::cause_of(error));

    PackOutcome outcome;
    const PackKey key = Packer(study, order, pending.path(), blind).write(outcome, progress);
    outcome.key = pack_key_path(study.paths(), key.id);
    outcome.scores = static_cast<std::size_t>(key.scores);
    register_pack(study, key);
    pending.commit();
    return outcome;
}

}  // namespace clipjury
