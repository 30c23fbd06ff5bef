// A synthetic study on disk for tests of races and shares. Its clips are not videos: nobody looks.
#pragma once

#include <fmt/core.h>

#include <map>
#include <set>

#include "decide/evidence/build_evidence.hpp"
#include "decide/work_allocation.hpp"
#include "record/terms.hpp"
#include "study/bakeoff.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury::testing {

inline int prompt_number(const std::string& id) { return std::stoi(id.substr(1)); }

// "top" and "rival" are level and far apart on each prompt, so no race between them is decided.
// "weak" is always below "top".
inline int close_call(const Subject& subject) {
    const bool odd = prompt_number(subject.prompt) % 2 == 1;
    if (subject.model == "weak") return 1;
    return (subject.model == "top") == odd ? 5 : 4;
}

class RaceStudy : public Bakeoff {
public:
    RaceStudy(const std::vector<std::string>& models, int prompts, const StudyPlan& plan) {
        make_folder(folder);
        write_file(folder / "rubric.toml",
                   "name = \"one\"\n[[axis]]\nid = \"look\"\nname = \"Look\"\nweight = 1\n"
                   "question = \"Good?\"\nanchors = [\"1\", \"2\", \"3\", \"4\", \"5\"]\n");
        change([&](Manifest& study) {
            study.plan = plan;
            study.scoring.repeats = 0;
            for (const std::string& name : models) study.models.push_back({.name = name});
        });
        add_prompts(prompts);
    }

    void change(const std::function<void(Manifest&)>& edit) const {
        ManifestFile file(manifest);
        Manifest edited = file.opened();
        edit(edited);
        file.save(edited);
    }

    void add_prompts(int count) const {
        change([&](Manifest& study) {
            for (int i = 0; i < count; ++i) {
                study.prompts.push_back(
                    {.id = fmt::format("p{}", study.prompts.size() + 1), .text = "A shot."});
            }
        });
        deliver();
    }

    // Gives each model a clip on every prompt where it has no entry.
    void deliver() const {
        change([&](Manifest& study) {
            const Study before({manifest}, study, {});
            for (const ModelId model : before.active_models()) {
                for (PromptId prompt; prompt < study.end_prompt(); ++prompt) {
                    if (before.clips_of(model, prompt).asked) continue;
                    const std::string file = fmt::format("{}-{}.mp4", model.value, prompt.value);
                    scratch.write(Path("study") / file, file);
                    study.clips.push_back({model, prompt, "1", file});
                }
            }
        });
    }

    // Leaves only the clips that a race's first checkpoint needs.
    void keep_first_clips() const {
        const std::vector<std::string> all = order();
        const std::set first(all.begin(), all.begin() + 6);
        change([&](Manifest& study) {
            std::erase_if(study.clips, [&](const ManifestClip& clip) {
                return !first.contains(study.prompt(clip.prompt).id) &&
                       std::filesystem::remove(folder / clip.file);
            });
        });
    }

    // Opens the window again for each round, or each trial, and gives all that the rater was shown.
    std::vector<Subject> sit(const std::string& rater, const Opinion& opinion, int sittings = 1000,
                             int trials = 1000) const {
        std::vector<Subject> shown;
        for (; sittings > 0; --sittings) {
            OpenWindow window(folder, rater);
            if (window.session.open_trials().empty()) break;
            window.score(
                [&](const Subject& subject) { return opinion(shown.emplace_back(subject)); },
                trials);
        }
        return shown;
    }

    [[nodiscard]] Scorecard card(const EvidenceRequest& request = {}) const {
        return make_scorecard(build_evidence(Snapshot::load(folder), request));
    }

    [[nodiscard]] Snapshot snapshot() const { return Snapshot::load(folder); }

    [[nodiscard]] Assignment work_of(const std::string& rater) const {
        return assign_work(WorkAllocation(snapshot()), rater);
    }

    [[nodiscard]] std::vector<std::string> order() const {
        return shuffled_prompts(Study::load(folder).manifest());
    }
};

inline std::set<std::string> prompts_in(const std::vector<Subject>& shown,
                                        const std::string& model = "") {
    std::set<std::string> prompts;
    for (const Subject& subject : shown) {
        if (model.empty() || subject.model == model) prompts.insert(subject.prompt);
    }
    return prompts;
}

}  // namespace clipjury::testing
