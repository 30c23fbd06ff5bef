#include "study/pack/pack.hpp"

#include <algorithm>
#include <cctype>
#include <chrono>
#include <utility>

#include "core/error.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "core/toml_reader.hpp"
#include "media/strip/strip.hpp"
#include "report/wording/wording.hpp"
#include "rubric/rubric_edit.hpp"
#include "study/manifest/manifest_text.hpp"
#include "study/pack/pack_key.hpp"

namespace clipjury {
namespace {

// Whether the name stands in the text as a word of its own.
bool mentions_name(const std::string& folded_text, const std::string& folded_name) {
    const auto is_letter = [&](std::size_t at) {
        return at < folded_text.size() &&
               std::isalpha(static_cast<unsigned char>(folded_text[at])) != 0;
    };
    for (std::size_t at = folded_text.find(folded_name); at != std::string::npos;
         at = folded_text.find(folded_name, at + 1)) {
        if ((at == 0 || !is_letter(at - 1)) && !is_letter(at + folded_name.size())) return true;
    }
    return false;
}

class ModelMentions {
public:
    explicit ModelMentions(const Manifest& manifest) {
        constexpr std::size_t shortest = 3;  // A model called "a" is in every sentence.
        for (const ManifestModel& model : manifest.models) {
            if (model.name.size() >= shortest) names_.push_back(fold(model.name));
        }
    }

    [[nodiscard]] bool in(std::string_view text) const {
        const std::string folded = fold(text);
        return std::ranges::any_of(names_,
                                   [&](const auto& name) { return mentions_name(folded, name); });
    }

private:
    std::vector<std::string> names_;
};

// A file's time would give away the order in which it was made.
void level_times(const Path& folder) {
    const auto time =
        std::chrono::floor<std::chrono::minutes>(std::filesystem::last_write_time(folder));
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        std::filesystem::last_write_time(entry.path(), time);
    }
}

class Packer {
public:
    Packer(const Study& study, Path folder, bool blind)
        : study_(study), original_(study.manifest()), folder_(std::move(folder)), blind_(blind) {}

    // Writes the pack's files, and gives the key to them.
    PackKey write(const std::string& id, PackOutcome& outcome) {
        packed_ = {.title = "Blind scoring pack",
                   .synthetic = original_.synthetic,
                   .pack = id,
                   .spec = {.fps = original_.spec.fps},  // An image sequence plays at this rate.
                   .scoring = original_.scoring,
                   .undelivered = original_.undelivered,
                   .trim = original_.trim,
                   .masks = original_.masks};
        make_folder(folder_ / "clips");
        make_folder(folder_ / "scores");
        add_models();
        add_prompts(outcome);
        add_clips();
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
        packed_.prompts = original_.prompts;
        for (ManifestPrompt& prompt : packed_.prompts) {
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
        std::vector<ClipId> clips;
        for (ClipId id; id < original_.end_clip(); ++id) {
            if (aliases_.contains(original_.clip(id).model)) clips.push_back(id);
        }
        random_.shuffle(clips);
        std::ranges::stable_partition(clips, [&](ClipId id) {
            const ManifestClip& clip = original_.clip(id);
            const std::vector<ClipId>& set = study_.clips_of(clip.model, clip.prompt).delivered;
            return !clip.delivered() || set.size() <= seeds_shown || id < set[seeds_shown];
        });
        return clips;
    }

    void add_clips() {
        const std::vector<ClipId> clips = shuffled_clips();
        for (const ClipId id : clips) {
            const ManifestClip& clip = original_.clip(id);
            // Even an absent seed gets one, or it would tell its model from the others.
            packed_.clips.push_back(
                {.model = aliases_.at(clip.model),
                 .prompt = clip.prompt,
                 .seed = random_token(),
                 .outcome = clip.delivered() ? clip.outcome : ClipOutcome::failed});
            key_.seeds[packed_.clips.back().seed] = clip.seed;
        }
        std::vector<std::pair<std::string, std::string>> hashes(clips.size());
        run_in_parallel(clips.size(), [&](std::size_t i) {
            if (!packed_.clips[i].delivered()) return;
            const Path source = study_.file_of(clips[i]).path;
            try {
                packed_.clips[i].file = strip_into_pack(source);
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

    [[nodiscard]] Path strip_into_pack(const Path& source) const {
        return "clips" / strip_clip(source, folder_ / "clips" / random_token()).filename();
    }

    const Study& study_;
    const Manifest& original_;
    Path folder_;
    bool blind_;
    ModelMentions mentions_{original_};
    Shuffler random_{hash_text(random_token())};
    Manifest packed_;
    PackKey key_;
    std::map<ModelId, ModelId> aliases_;
};

}  // namespace

PackOutcome make_pack(const Study& study, const Path& out, bool blind) {
    namespace fs = std::filesystem;
    if (study.is_pack()) {
        fail("{} is a pack already. Copy the folder, or pack the original study again.",
             study.paths().folder().string());
    }
    std::error_code error;
    if (fs::exists(out, error) && !(fs::is_directory(out, error) && fs::is_empty(out, error))) {
        fail("{} is already there, and is not an empty folder. Choose another place for the pack.",
             out.string());
    }
    // The real name, because a folder cannot be renamed onto "." or onto a link.
    PendingFile pending(fs::weakly_canonical(fs::absolute(out)));
    fs::create_directories(pending.path(), error);
    if (error) fail("Cannot make the folder {}: {}.", out.string(), error.message());

    const std::string id = random_token();
    PackOutcome outcome{.key = pack_key_path(study.paths(), id)};
    const PackKey key = Packer(study, pending.path(), blind).write(id, outcome);
    // The key first: a key with no pack does no harm, and a pack with no key wastes a rater's day.
    make_folder(study.paths().packs());
    write_file(outcome.key, pack_key_text(key));
    pending.commit();
    return outcome;
}

}  // namespace clipjury
