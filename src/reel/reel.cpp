#include "reel/reel.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "core/window_options.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "inspect/presenter.hpp"
#include "record/blindness.hpp"
#include "record/records.hpp"
#include "reel/encode_reel.hpp"
#include "reel/study_script.hpp"
#include "report/review/leaders.hpp"

namespace clipjury {
namespace {

// Checked before any slow work, and before a reveal is recorded.
void check_target(const Path& file) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    if (fs::exists(file, ignored) && !fs::is_regular_file(file, ignored)) {
        fail("{} is already there, and is not a file. Choose another name.", file.string());
    }
    if (!fs::is_directory(fs::absolute(file).parent_path(), ignored)) {
        fail("Cannot write {}: its folder is not there.", file.string());
    }
}

void check_reel_name(const Path& output) {
    if (fold(output.extension().string()) != ".mp4") {
        fail("A reel is an MP4, so its name must end in .mp4, and {} does not.", output.string());
    }
    check_target(output);
}

void refuse_to_replace(const Path& clip, const Path& output) {
    std::error_code ignored;
    if (std::filesystem::equivalent(clip, output, ignored)) {
        fail("{} is one of the clips. Choose another name for the reel.", output.string());
    }
}

// The blindness rule: a pane that is never heard would be known as the model that has no sound.
bool sound_would_tell(const Study& study) {
    const std::vector<ModelId> models = study.active_models();
    const auto has_audio = [&](ModelId id) { return study.manifest().model(id).audio; };
    return std::ranges::any_of(models, has_audio) && !std::ranges::all_of(models, has_audio);
}

// If the result cannot be computed, a full reel is still made, without its closing card.
std::optional<Scorecard> result_for(const StudyReel& reel, const Snapshot& snapshot,
                                    std::vector<std::string>& notes) {
    if (snapshot.records.empty() && snapshot.problems.empty()) return std::nullopt;
    try {
        Scorecard card = make_scorecard(build_evidence(snapshot, {.controls = false}));
        if (card.picks) fail("A reel needs scores, but this study is judged by picks.");
        if (card.ranked()) return card;
    } catch (const Error& reason) {
        if (reel.short_version) throw;
        notes.push_back(fmt::format("The reel does not end on the result. {}", reason.cause()));
    }
    return std::nullopt;
}

std::vector<PromptId> prompts_shown(const StudyReel& reel, const Study& study,
                                    const std::optional<Scorecard>& card) {
    constexpr std::size_t most_in_short_version = 5;
    std::vector<PromptId> prompts;
    if (!reel.short_version) {
        for (PromptId id; id < study.manifest().end_prompt(); ++id) prompts.push_back(id);
        return prompts;
    }
    if (!card) fail("A short reel needs a result, and no prompt has been scored for every model.");
    for (const std::size_t prompt : separating_prompts(*card, most_in_short_version)) {
        prompts.push_back(study.find_prompt(card->prompts[prompt].id).value());
    }
    if (prompts.empty()) fail("No prompt separates the leaders, so there is no short reel.");
    return prompts;
}

void require_scenes(const reel::Cast& cast, const Study& study) {
    if (cast.empty()) fail("{} has no clips to show.", study.paths().manifest.string());
}

ReelOutcome write_named_reel(const StudyReel& reel, const Snapshot& snapshot, bool blind,
                             const ReelOptions& options, const ProgressCallback& progress) {
    std::vector<std::string> notes;
    const Study& study = snapshot.study;
    const std::optional<Scorecard> card = result_for(reel, snapshot, notes);
    const reel::Cast cast = reel::named_cast(study, prompts_shown(reel, study, card));
    require_scenes(cast, study);
    reel::Script script = reel::script_of(study, cast, {.names = true, .paths = !blind});
    if (card) script.card = reel::result_card(*card);
    const auto reveal = [&] { record_reveal(study, reel.rater); };
    ReelOutcome outcome = reel::encode_reel(std::move(script), options, progress, reveal);
    outcome.notes.insert(outcome.notes.end(), notes.begin(), notes.end());
    if (blind) outcome.notes.push_back(fmt::format("Recorded the reveal of {}.", reel.rater));
    return outcome;
}

}  // namespace

ReelOutcome write_clip_reel(const ClipReel& reel, const ReelOptions& options,
                            const ProgressCallback& progress) {
    if (reel.clips.empty() || reel.clips.size() > max_compared_clips) {
        fail("A reel takes 1 to {} clips, and was given {}.", max_compared_clips,
             reel.clips.size());
    }
    check_reel_name(options.output);
    reel::Scene scene{.title = reel.title};
    for (const ReelClip& clip : reel.clips) {
        refuse_to_replace(clip.file.path, options.output);
        scene.panes.push_back(
            {clip.file, scene.panes.size(), clip.label, clip.file.path.string(), clip.offset});
    }
    return reel::encode_reel({.scenes = {scene}}, options, progress);
}

ReelOutcome write_study_reel(const StudyReel& reel, const ReelOptions& options,
                             const ProgressCallback& progress) {
    check_reel_name(options.output);
    const Snapshot snapshot =
        Snapshot::load(reel.study, reel.named ? Certainty::exact : Certainty::quick, progress);
    const Study& study = snapshot.study;
    if (reel.named) require_original(study);
    const bool blind = is_blind(snapshot, reel.rater);
    if (reel.named && blind && !reel.reveal) {
        throw Error(
            fmt::format("{} is a rater of {} and has not revealed, so its names stay hidden.",
                        reel.rater, reel.study.string()),
            {.in_terminal = "--reveal shows them, and freezes the scores given so far. If you are "
                            "someone else, say so with --rater NAME."});
    }
    for (const ManifestClip& clip : study.manifest().clips) {
        refuse_to_replace(study.paths().resolve(clip.file), options.output);
    }
    if (reel.named) return write_named_reel(reel, snapshot, blind, options, progress);

    const reel::Cast cast = reel::blind_cast(study);
    require_scenes(cast, study);
    reel::Script script = reel::script_of(study, cast, {.paths = !blind});
    const Presenter presenter(study, progress);
    for (std::size_t i = 0; i < cast.size(); ++i)
        script.scenes[i].presentation = presenter.of(cast[i].prompt);
    ReelOptions blinded = options;
    const bool muted = !options.sound && sound_would_tell(study);
    if (muted) blinded.sound = {.from = ReelSound::From::none};
    const Path key_path = Path(options.output).replace_extension(".key.csv");
    check_target(key_path);
    PendingFile key(key_path);
    const auto draft_key = [&] { write_export(key.path(), reel::key_text(study, cast)); };
    auto outcome = reel::encode_reel(std::move(script), blinded, progress, draft_key);
    key.commit();
    outcome.key = key_path;
    outcome.muted = muted;
    for (const Cut cut : both_cuts) {
        if (!presenter.price(cut).awaits_choice) continue;
        outcome.notes.push_back(
            fmt::format("The clips differ in {}, which can give a model away. Making them match "
                        "{}, so they were left as they are.",
                        cut == Cut::trim ? "length" : "shape", presenter.price(cut).words));
    }
    if (muted) {
        outcome.notes.emplace_back(
            "The reel is silent, because only some models have sound and it would tell them "
            "apart.");
    }
    if (blind) {
        outcome.notes.push_back(fmt::format(
            "The key names the models, and {} has not revealed: leave it unopened.", reel.rater));
    }
    return outcome;
}

}  // namespace clipjury
