// The findings about files, seeds, sound and prompts. differences.cpp has those of rule 2.
#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "report/wording/wording.hpp"
#include "study/check/differences.hpp"

namespace clipjury {
namespace {

class StudyChecker {
public:
    StudyChecker(const Study& study, std::span<const ModelId> models)
        : study_(study),
          manifest_(study.manifest()),
          models_(models),
          inspections_(inspect_models(study, models)),
          findings_(find_differences(study, inspections_)) {}

    std::vector<Finding> run(std::span<const RaterRecord> records) {
        check_seeds();
        check_coverage();
        check_files();
        check_duplicates();
        check_replaced(records);
        check_sound_and_colour();
        check_prompts();
        if (auto advice = advice_on_rounds(study_)) {
            add(FindingKind::length, FindingSeverity::info, std::move(*advice));
        }
        std::ranges::stable_sort(findings_, {}, &Finding::kind);
        return std::move(findings_);
    }

private:
    void add(FindingKind kind, FindingSeverity severity, std::string message) {
        findings_.push_back({kind, severity, std::move(message)});
    }

    [[nodiscard]] std::string file_name(ClipId clip) const {
        return manifest_.clip(clip).file.string();
    }

    template <typename Test>
    [[nodiscard]] std::vector<std::string> prompts_where(Test test) const {
        std::vector<std::string> ids;
        for (PromptId id; id < manifest_.end_prompt(); ++id) {
            if (test(id)) ids.push_back(manifest_.prompt(id).id);
        }
        return ids;
    }

    [[nodiscard]] std::string list_prompts(const std::vector<std::string>& ids) const {
        return ids.size() > 1 && ids.size() == manifest_.prompts.size() ? "every prompt"
                                                                        : join_some(ids);
    }

    void check_seeds() {
        const auto axis = std::ranges::find(study_.rubric().axes, Scope::seeds, &Axis::scope);
        if (axis == study_.rubric().axes.end()) return;
        std::map<std::vector<std::string>, std::vector<std::string>> models_by_prompts;
        for (const ModelId model : models_) {
            const auto prompts = prompts_where(
                [&](PromptId prompt) { return study_.clips_of(model, prompt).short_of_seeds(); });
            if (!prompts.empty()) models_by_prompts[prompts].push_back(manifest_.model(model).name);
        }
        for (const auto& [prompts, models] : models_by_prompts) {
            add(FindingKind::seeds, FindingSeverity::warning,
                fmt::format("{} {} fewer than three seeds on {}, so {} is dropped there for all "
                            "models.",
                            join_words(models), models.size() > 1 ? "have" : "has",
                            list_prompts(prompts), axis->name));
        }
    }

    void check_coverage() {
        if (models_.size() < 2) {
            add(FindingKind::coverage, FindingSeverity::warning,
                fmt::format("A comparison needs two models, and this has {}.", models_.size()));
        }
        for (const ModelId model : models_) {
            const auto prompts = prompts_where(
                [&](PromptId prompt) { return !study_.clips_of(model, prompt).asked; });
            if (prompts.empty()) continue;
            add(FindingKind::coverage, FindingSeverity::warning,
                fmt::format("{} has no clip on {}, which leaves that out for all models. Add the "
                            "clips, or entries with a `status` if it refused or failed.",
                            manifest_.model(model).name, list_prompts(prompts)));
        }
    }

    void check_files() {
        for (const auto& [clip, seen] : inspections_) {
            if (seen.missing) {
                add(FindingKind::missing, FindingSeverity::error,
                    fmt::format("{} is missing. Put it back, or correct the clip on line {} of "
                                "study.toml.",
                                file_name(clip), manifest_.clip(clip).line));
            } else if (!seen.facts) {
                add(FindingKind::unreadable, FindingSeverity::error,
                    fmt::format("{} cannot be read: {}. Replace it, or give the clip on line {} of "
                                "study.toml status = \"failed\" and no file.",
                                file_name(clip), seen.problem, manifest_.clip(clip).line));
            } else if (seen.facts->damaged) {
                add(FindingKind::cut_short, FindingSeverity::warning,
                    fmt::format("{} is damaged or cut short. Fetch it again if you can.",
                                file_name(clip)));
            }
        }
    }

    void check_duplicates() {
        std::map<std::string_view, ClipId> first_with;
        for (const auto& [clip, seen] : inspections_) {
            if (seen.hash.empty()) continue;
            const auto [first, is_new] = first_with.emplace(seen.hash, clip);
            if (is_new) continue;
            add(FindingKind::duplicate, FindingSeverity::warning,
                fmt::format("{} (line {} of study.toml) has the same bytes as {} (line {}). One of "
                            "them may be the wrong file.",
                            file_name(clip), manifest_.clip(clip).line, file_name(first->second),
                            manifest_.clip(first->second).line));
        }
    }

    void note_replaced(const StoredEvent& score, std::set<ClipId>& replaced) const {
        for (const ClipId clip : study_.design().item(*score.event.item).clips) {
            const auto seen = inspections_.find(clip);
            if (seen == inspections_.end() || seen->second.hash.empty()) continue;
            if (std::ranges::count(score.hashes, seen->second.hash) == 0) replaced.insert(clip);
        }
    }

    void check_replaced(std::span<const RaterRecord> records) {
        std::set<ClipId> replaced;
        for (const RaterRecord& record : records) {
            // A score that was taken back, or given again, no longer rests on the old file.
            std::map<ItemId, const StoredEvent*> latest;
            for (const StoredEvent& stored : record.events) {
                if (stored.event.item && !stored.hashes.empty())
                    latest[*stored.event.item] = &stored;
            }
            for (const auto& [item, score] : latest) {
                if (record.ledger.standing(item)) note_replaced(*score, replaced);
            }
        }
        for (const ClipId clip : replaced) {
            add(FindingKind::replaced, FindingSeverity::warning,
                fmt::format(
                    "{} has changed since it was scored, and its scores are for the earlier "
                    "file. Put that back, or give the clip a new seed to have it scored again.",
                    file_name(clip)));
        }
    }

    struct ModelCounts {
        std::size_t readable = 0;
        std::size_t with_sound = 0;
        std::set<std::string> guessed;
    };

    void check_sound(const ManifestModel& model, const ModelCounts& counts) {
        if (model.audio && counts.with_sound == 0) {
            add(FindingKind::audio, FindingSeverity::warning,
                fmt::format("{} has audio = true, and all of its clips are silent. If it makes no "
                            "sound, set audio = false.",
                            model.name));
        } else if (model.audio && counts.with_sound < counts.readable) {
            add(FindingKind::audio, FindingSeverity::info,
                fmt::format("{} is silent in {} of {}, which are labelled as silent when scored.",
                            model.name, counts.readable - counts.with_sound,
                            counted(counts.readable, "clip")));
        } else if (!model.audio && counts.with_sound > 0) {
            add(FindingKind::audio, FindingSeverity::warning,
                fmt::format("{} has audio = false, and there is sound in {}. Set audio = true to "
                            "have it judged.",
                            model.name, counted(counts.with_sound, "clip")));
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
            if (colour.matrix_guessed) counts.guessed.emplace(name_of(colour.matrix));
        }
        std::vector<std::string> guesses;
        for (const auto& [id, counts] : by_model) {
            const ManifestModel& model = manifest_.model(id);
            check_sound(model, counts);
            if (model.matrix || counts.guessed.empty()) continue;
            const std::vector<std::string> matrices(counts.guessed.begin(), counts.guessed.end());
            guesses.push_back(fmt::format("{} ({})", model.name, join_words(matrices)));
        }
        if (guesses.empty()) return;
        add(FindingKind::colour, FindingSeverity::info,
            fmt::format(
                "Clips with no colour tags are shown as players would guess: {}. If colours "
                "look wrong, set the model's `matrix` to \"bt601\" or \"bt709\".",
                join_words(guesses)));
    }

    void check_prompts() {
        const auto untold =
            prompts_where([&](PromptId prompt) { return manifest_.prompt(prompt).text.empty(); });
        if (!untold.empty()) {
            add(FindingKind::prompt_text, FindingSeverity::warning,
                fmt::format("The text is missing for {}, so raters see only the id. Add `text` in "
                            "study.toml.",
                            list_prompts(untold)));
        }
        for (const ManifestPrompt& prompt : manifest_.prompts) {
            std::error_code ignored;
            if (prompt.reference.empty() ||
                std::filesystem::exists(study_.paths().resolve(prompt.reference), ignored)) {
                continue;
            }
            add(FindingKind::missing, FindingSeverity::error,
                fmt::format("{}, the reference image of {}, is missing. Put it back, or correct "
                            "study.toml.",
                            prompt.reference.string(), prompt.id));
        }
    }

    const Study& study_;
    const Manifest& manifest_;
    std::span<const ModelId> models_;
    Inspections inspections_;
    std::vector<Finding> findings_;
};

}  // namespace

std::vector<Finding> check_study(const Study& study, std::span<const ModelId> models,
                                 std::span<const RaterRecord> records) {
    return StudyChecker(study, models).run(records);
}

}  // namespace clipjury
