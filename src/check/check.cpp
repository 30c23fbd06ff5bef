// The findings about files, seeds, sound and prompts. differences.cpp compares the clips.
#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "check/differences.hpp"
#include "core/text.hpp"
#include "inspect/logos.hpp"
#include "record/item_finder.hpp"
#include "study/requirements.hpp"

namespace clipjury {
namespace {

std::string_view place_in_picture(Region region) {
    constexpr std::array<std::string_view, 9> places{"top left",    "top",    "top right",
                                                     "left",        "middle", "right",
                                                     "bottom left", "bottom", "bottom right"};
    const auto third = [](double start, double length) {
        return std::min<std::size_t>(2, static_cast<std::size_t>(3 * (start + length / 2)));
    };
    return places.at(3 * third(region.y, region.height) + third(region.x, region.width));
}

class StudyChecker {
public:
    // Without a presenter, it describes what has been scored, and offers no choice.
    StudyChecker(const Study& study, std::span<const ModelId> models, const ShownClips& shown,
                 const Presenter* presenter, const ProgressCallback& progress)
        : study_(study),
          manifest_(study.manifest()),
          models_(models),
          inspections_(inspect_models(study, models, progress)) {
        Inspections known = listed_clips(study, models);  // The files may have been archived.
        for (const auto& [clip, seen] : inspections_) {
            if (seen.facts) known[clip] = seen;
        }
        findings_ = find_differences(study, known, shown, presenter);
        for (const Logo& logo : find_logos(study, inspections_, progress)) check_logo(logo, shown);
    }

    std::vector<Finding> run(std::span<const RaterRecord> records) {
        check_seeds();
        check_coverage();
        check_files();
        check_duplicates();
        check_replaced(records);
        check_sound_and_colour();
        check_dynamic_range();
        check_prompts();
        if (auto message = no_model_qualifies(study_)) {
            add({.kind = FindingKind::requirements, .message = std::move(*message)});
        }
        if (auto finding = find_long_study(study_)) add(std::move(*finding));
        std::ranges::stable_sort(findings_, {}, &Finding::kind);
        return std::move(findings_);
    }

private:
    void add(Finding finding) { findings_.push_back(std::move(finding)); }

    [[nodiscard]] std::string file_name(ClipId clip) const {
        return manifest_.clip(clip).file.string();
    }

    [[nodiscard]] Remedy show_clip(ClipId id) const {
        const ManifestClip& clip = manifest_.clip(id);
        return {.kind = RemedyKind::edit_grid, .model = clip.model, .prompt = clip.prompt};
    }

    template <typename Test>
    [[nodiscard]] std::vector<PromptId> prompts_where(Test test) const {
        std::vector<PromptId> ids;
        for (PromptId id; id < manifest_.end_prompt(); ++id) {
            if (test(id)) ids.push_back(id);
        }
        return ids;
    }

    [[nodiscard]] std::string list_prompts(const std::vector<PromptId>& prompts) const {
        if (prompts.size() > 1 && prompts.size() == manifest_.prompts.size()) return "every prompt";
        std::vector<std::string> ids;
        ids.reserve(prompts.size());
        for (const PromptId prompt : prompts) ids.push_back(manifest_.prompt(prompt).id);
        return join_some(ids);
    }

    void check_logo(const Logo& logo, const ShownClips& shown) {
        const bool in_view = std::ranges::any_of(inspections_, [&](const auto& entry) {
            const auto& [clip, seen] = entry;
            if (!seen.facts || !shown.contains(clip) ||
                !logo.is_on(manifest_.clip(clip).model, seen.facts->size))
                return false;
            const auto core = shown.at(clip).to_pane(logo.overlay.core, seen.facts->size);
            return core && !is_hidden({.core = *core}, shown.at(clip).masks);
        });
        if (!in_view && is_hidden(logo.overlay, manifest_.masks)) return;
        const Region mask = logo.overlay.mask;
        const std::string& model = manifest_.model(logo.model).shown_name();
        const std::string entry =
            fmt::format("to study.toml with x = {}, y = {}, width = {} and height = {}.", mask.x,
                        mask.y, mask.width, mask.height);
        if (in_view) {
            add({.kind = FindingKind::overlay,
                 .message = fmt::format("Raters can recognise {} by a logo or caption that is "
                                        "fixed at the {} of its clips.",
                                        model, place_in_picture(mask)),
                 .advice = "Mask it, which covers that place in every model's clips alike.",
                 .remedy = Remedy{.kind = RemedyKind::mask, .model = logo.model, .mask = mask},
                 .terminal_advice = "To cover it in every clip, add a [[mask]] " + entry});
            return;
        }
        const std::string effect = "That place is masked in every model's clips alike.";
        add({.kind = FindingKind::masked_logo,
             .severity = FindingSeverity::info,
             .message = fmt::format("{} has a logo or caption at the {} of its clips.", model,
                                    place_in_picture(mask)),
             .advice = effect,
             .remedy = Remedy{.kind = RemedyKind::dismiss_logo, .model = logo.model, .mask = mask},
             .terminal_advice = effect + " To show it after all, add a [[not_a_logo]] " + entry});
    }

    void check_seeds() {
        const auto axis = std::ranges::find(study_.rubric().axes, Scope::seeds, &Axis::scope);
        if (axis == study_.rubric().axes.end()) return;
        std::map<std::vector<PromptId>, std::vector<std::string>> models_by_prompts;
        for (const ModelId model : models_) {
            const auto prompts = prompts_where(
                [&](PromptId prompt) { return study_.clips_of(model, prompt).short_of_seeds(); });
            if (prompts.empty()) continue;
            models_by_prompts[prompts].push_back(manifest_.model(model).shown_name());
        }
        for (const auto& [prompts, models] : models_by_prompts) {
            add({.kind = FindingKind::seeds,
                 .message = fmt::format("{} {} fewer than three seeds on {}, so {} is dropped "
                                        "there for all models.",
                                        join_words(models), models.size() > 1 ? "have" : "has",
                                        list_prompts(prompts), axis->name),
                 .advice = "To have it judged, give every model three clips of the same prompt.",
                 .remedy = Remedy{.kind = RemedyKind::edit_grid, .prompt = prompts.front()}});
        }
    }

    void check_coverage() {
        if (models_.size() < 2) {
            add({.kind = FindingKind::coverage,
                 .message =
                     fmt::format("A comparison needs two models, and this has {}.", models_.size()),
                 .advice = "Add another model's clips.",
                 .remedy = Remedy{.kind = RemedyKind::edit_grid}});
        }
        for (const ModelId model : models_) {
            const auto prompts = prompts_where(
                [&](PromptId prompt) { return !study_.clips_of(model, prompt).asked; });
            if (prompts.empty()) continue;
            add({.kind = FindingKind::coverage,
                 .message =
                     fmt::format("{} has no clip on {}, which leaves that out for all models.",
                                 manifest_.model(model).shown_name(), list_prompts(prompts)),
                 .advice = "Add the clips, or mark them as refused if the model gave none.",
                 .remedy =
                     Remedy{
                         .kind = RemedyKind::edit_grid, .model = model, .prompt = prompts.front()},
                 .terminal_advice =
                     "Add the clips, or entries with a `status` if it refused or failed."});
        }
    }

    void check_files() {
        for (const auto& [clip, seen] : inspections_) {
            const std::size_t line = manifest_.clip(clip).line;
            if (seen.missing) {
                add({.kind = FindingKind::missing,
                     .severity = FindingSeverity::error,
                     .message = fmt::format("{} is missing.", file_name(clip)),
                     .advice = "Put the file back, or take the clip out of the study.",
                     .remedy = show_clip(clip),
                     .terminal_advice = fmt::format(
                         "Put it back, or correct the clip on line {} of study.toml.", line)});
            } else if (!seen.facts) {
                add({.kind = FindingKind::unreadable,
                     .severity = FindingSeverity::error,
                     .message =
                         fmt::format("{} cannot be read: {}.", file_name(clip), seen.problem),
                     .advice = "Download it again, or take the clip out of the study.",
                     .remedy = show_clip(clip),
                     .terminal_advice =
                         fmt::format("Replace it, or give the clip on line {} of study.toml status "
                                     "= \"failed\" and no file.",
                                     line)});
            } else {
                check_whole(clip, *seen.facts);
            }
        }
    }

    void check_whole(ClipId clip, const ClipFacts& facts) {
        const auto report = [&](std::string_view fault) {
            add({.kind = FindingKind::cut_short,
                 .message = fmt::format("{} {}.", file_name(clip), fault),
                 .advice = "Download it again if you can.",
                 .remedy = show_clip(clip)});
        };
        if (facts.damaged) report("is damaged or cut short");
        if (facts.missing_frames > 0) {
            report(fmt::format("lacks {}, so the frame before each gap is held",
                               counted(static_cast<std::size_t>(facts.missing_frames), "frame")));
        }
        if (facts.sound_unreadable) report("has sound that cannot be decoded, so it plays silent");
    }

    void check_duplicates() {
        std::map<std::string_view, ClipId> first_with;
        for (const auto& [clip, seen] : inspections_) {
            if (!seen.facts) continue;
            const auto [first, is_new] = first_with.emplace(seen.hash, clip);
            if (is_new) continue;
            add({.kind = FindingKind::duplicate,
                 .message = fmt::format("{} is an exact copy of {}.", file_name(clip),
                                        file_name(first->second)),
                 .advice = "One of them may be the wrong file: replace it, or take it out.",
                 .remedy = show_clip(clip),
                 .terminal_advice = fmt::format(
                     "One of them may be the wrong file: see line {} and line {} of study.toml.",
                     manifest_.clip(clip).line, manifest_.clip(first->second).line)});
        }
    }

    void check_replaced(std::span<const RaterRecord> records) {
        for (const auto& [clip, hashes] : replaced_clips(study_, records)) {
            if (!inspections_.contains(clip)) continue;
            add({.kind = FindingKind::replaced,
                 .message = fmt::format("{} has changed since it was scored. Those scores do not "
                                        "count, and raters will be asked to score it again.",
                                        file_name(clip)),
                 .advice = "If it is the same shot, only saved another way, its scores can stay.",
                 .remedy = Remedy{.kind = RemedyKind::same_shot, .same_shots = {{clip, hashes}}},
                 .terminal_advice = "If it is the same shot, only saved another way, `clipjury "
                                    "same-shot STUDY` keeps its scores."});
        }
    }

    struct ModelCounts {
        std::size_t readable = 0;
        std::size_t with_sound = 0;
        std::set<std::string> guessed;
    };

    void check_sound(ModelId id, const ModelCounts& counts) {
        const ManifestModel& model = manifest_.model(id);
        const Remedy match{
            .kind = RemedyKind::set_audio, .model = id, .audio = {{id, !model.audio}}};
        const char* const advice = "Change the model's sound setting to match its clips.";
        if (model.audio && counts.with_sound == 0) {
            add({.kind = FindingKind::audio,
                 .message =
                     fmt::format("{} is set as having sound, but all of its clips are silent.",
                                 model.shown_name()),
                 .advice = advice,
                 .remedy = match,
                 .terminal_advice = "If it makes no sound, set audio = false."});
        } else if (model.audio && counts.with_sound < counts.readable) {
            add({.kind = FindingKind::audio,
                 .severity = FindingSeverity::info,
                 .message = fmt::format(
                     "{} is silent in {} of {}, which are labelled as silent when scored.",
                     model.shown_name(), counts.readable - counts.with_sound,
                     counted(counts.readable, "clip")),
                 .advice = "If the sound was lost in a download, download those clips again.",
                 .remedy = Remedy{.kind = RemedyKind::edit_grid, .model = id}});
        } else if (!model.audio && counts.with_sound > 0) {
            add({.kind = FindingKind::audio,
                 .message = fmt::format("{} is set as silent, but there is sound in {}.",
                                        model.shown_name(), counted(counts.with_sound, "clip")),
                 .advice = advice,
                 .remedy = match,
                 .terminal_advice = "Set audio = true to have it judged."});
        }
    }

    void check_sound_and_colour() {
        std::map<ModelId, ModelCounts> by_model;
        for (const auto& [clip, seen] : inspections_) {
            if (!seen.facts) continue;
            ModelCounts& counts = by_model[manifest_.clip(clip).model];
            ++counts.readable;
            if (seen.facts->has_sound) ++counts.with_sound;
            const Colour& colour = seen.facts->colour;
            if (!colour.matrix_guessed) continue;
            const std::string& writer = seen.facts->matrix_writer;
            counts.guessed.insert(fmt::format("{}{}", name_of(colour.matrix),
                                              writer.empty() ? "" : ", as " + writer + " writes"));
        }
        std::vector<std::string> guesses;
        for (const auto& [id, counts] : by_model) {
            const ManifestModel& model = manifest_.model(id);
            check_sound(id, counts);
            if (model.matrix || counts.guessed.empty()) continue;
            const std::vector<std::string> matrices(counts.guessed.begin(), counts.guessed.end());
            guesses.push_back(fmt::format("{} ({})", model.shown_name(), join_words(matrices)));
        }
        if (guesses.empty()) return;
        add({.kind = FindingKind::colour,
             .severity = FindingSeverity::info,
             .message = fmt::format(
                 "Clips with no colour tags are shown with a guessed colour matrix: {}.",
                 join_words(guesses)),
             .advice = "If a model's colours look wrong, choose its colour matrix.",
             .remedy = Remedy{.kind = RemedyKind::edit_models},
             .terminal_advice =
                 R"(If colours look wrong, set the model's `matrix` to "bt601" or "bt709".)"});
    }

    // Tone mapping needs room for the highlights, so it cannot show white as an SDR clip does.
    void check_dynamic_range() {
        std::set<std::string> with_hdr;
        bool any_sdr = false;
        for (const auto& [clip, seen] : inspections_) {
            if (!seen.facts) continue;
            if (seen.facts->colour.transfer == Transfer::sdr) {
                any_sdr = true;
            } else {
                with_hdr.insert(manifest_.model(manifest_.clip(clip).model).shown_name());
            }
        }
        if (with_hdr.empty() || !any_sdr) return;
        add({.kind = FindingKind::dynamic_range,
             .message = fmt::format("The HDR clips of {} show white as a light grey beside the SDR "
                                    "clips, which raters may notice and mark down.",
                                    join_words(std::vector(with_hdr.begin(), with_hdr.end()))),
             .advice = "Generate or export every model's clips as SDR, or all as HDR.",
             .remedy = Remedy{.kind = RemedyKind::edit_grid}});
    }

    void check_prompts() {
        const auto untold =
            prompts_where([&](PromptId prompt) { return manifest_.prompt(prompt).text.empty(); });
        if (!untold.empty()) {
            add({.kind = FindingKind::prompt_text,
                 .message = fmt::format("The text is missing for {}, so raters see only the id.",
                                        list_prompts(untold)),
                 .advice = "Type or paste what the models were asked for.",
                 .remedy = Remedy{.kind = RemedyKind::edit_prompts, .prompt = untold.front()},
                 .terminal_advice = "Add `text` in study.toml."});
        }
        for (PromptId id; id < manifest_.end_prompt(); ++id) {
            const ManifestPrompt& prompt = manifest_.prompt(id);
            std::error_code ignored;
            if (prompt.reference.empty() ||
                std::filesystem::exists(study_.paths().resolve(prompt.reference), ignored)) {
                continue;
            }
            add({.kind = FindingKind::missing,
                 .severity = FindingSeverity::error,
                 .message = fmt::format("{}, the reference image of {}, is missing.",
                                        prompt.reference.string(), prompt.id),
                 .advice = "Put the file back, or give the prompt another image.",
                 .remedy = Remedy{.kind = RemedyKind::edit_prompts, .prompt = id},
                 .terminal_advice = "Put it back, or correct study.toml."});
        }
    }

    const Study& study_;
    const Manifest& manifest_;
    std::span<const ModelId> models_;
    Inspections inspections_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_study(const Snapshot& snapshot, std::span<const ModelId> models,
                                 const ProgressCallback& progress) {
    const Presenter presenter(snapshot.study, progress);
    return StudyChecker(snapshot.study, models, shown_now(snapshot.study, presenter), &presenter,
                        progress)
        .run(snapshot.records);
}

std::vector<Control> controls_of(const Snapshot& snapshot, std::span<const ModelId> models,
                                 const ProgressCallback& progress) {
    const ShownClips shown = shown_when_scored(snapshot).clips;
    const std::vector<Finding> findings =
        StudyChecker(snapshot.study, models, shown, nullptr, progress).run(snapshot.records);
    // Before the first score, whoever reads the report may be about to give it.
    return controls_from(snapshot.records.empty() ? blinded(findings, Secrecy::looks) : findings);
}

}  // namespace clipjury
