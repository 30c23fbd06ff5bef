// study.toml as plain data. docs/reference/files.md describes the file.
// No error quotes a model's name or a clip's path, because whoever reads it may be blind.
#pragma once

#include <algorithm>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/files.hpp"
#include "core/folder_rules.hpp"
#include "core/presentation.hpp"
#include "media/colour.hpp"
#include "rubric/subject.hpp"
#include "rubric/verdict_rules.hpp"
#include "scoring/design.hpp"
#include "study/manifest/clip_identity.hpp"

namespace clipjury {

inline constexpr int manifest_format = 1;
inline constexpr int max_panes = 9;
inline constexpr std::size_t max_study_models = 200;
inline constexpr std::size_t max_study_prompts = 10'000;
inline constexpr std::size_t max_study_clips = 100'000;
inline constexpr std::size_t max_study_masks = 32;
inline constexpr std::size_t max_study_raters = 200;
inline constexpr int max_rater_minutes = 100'000;

// What every model was asked for.
struct ClipSpec {
    std::optional<double> duration;
    std::optional<int> width;
    std::optional<int> height;
    std::optional<double> fps;
};

// The least that a model must give to be the choice.
struct Requirements {
    std::optional<int> height;
    std::optional<double> fps;
    bool audio = false;

    bool operator==(const Requirements&) const = default;
};

// One of the raters among whom the prompts are shared.
struct ManifestRater {
    std::string name;
    int minutes = 0;  // Shares are in proportion. 0 is not known, and counts as the others' mean.

    bool operator==(const ManifestRater&) const = default;
};

// What `from` has not finished goes to `to`.
struct Handover {
    std::string from;
    std::string to;

    bool operator==(const Handover&) const = default;
};

struct PickRules {
    std::string question;
    int minutes = 10;  // For each rater who has none of their own.

    bool operator==(const PickRules&) const = default;
};

// How the study is to reach its decision. A pack has none of this.
struct StudyPlan {
    bool race = false;
    double margin = default_margin;
    std::vector<ManifestRater> raters;  // Anyone else is offered every prompt.
    std::vector<Handover> handovers;
    Requirements require;
    std::vector<std::string> first_look;  // The prompts of the result that a run-off follows.
    std::string baseline;                 // A model's name, or empty.
    BaselineTest test = BaselineTest::no_worse;
    std::optional<PickRules> picks;  // Without it, clips are scored against the rubric.

    [[nodiscard]] double usual_margin() const {
        return picks ? default_pick_margin : default_margin;
    }
    // Makes it a study of picks with that question, or with none, a study of scores. The margin
    // means another thing in each, so a change of method resets it.
    void ask(std::optional<std::string> question);

    bool operator==(const StudyPlan&) const = default;
};

struct ManifestModel {
    std::string name;
    bool audio = true;
    std::optional<double> price;
    std::optional<Matrix> matrix;
    bool withdrawn = false;
    std::vector<std::string> command;  // Only `generate` runs it, and a pack never has one.
    std::size_t line = 0;              // Where the entry was read; 0 for a new one.
    std::string display_name;          // What people read in place of `name`, which scores go by.
    std::optional<double> price_per_second;  // Of each attempt, on top of `price`.
    // What sets it apart in a sweep, such as checkpoint = 500. A value is a number or a word.
    std::map<std::string, std::string> settings;
    std::vector<std::string> formerly;  // Its earlier names, which older records may hold.

    [[nodiscard]] const std::string& shown_name() const {
        return display_name.empty() ? name : display_name;
    }
};

struct ManifestPrompt {
    std::string id;
    std::string text;
    Path reference;  // As written; empty if there is none.
    std::size_t line = 0;
    std::vector<std::string> tags;  // Kinds of shot, such as "people".
    bool skip = false;  // A race passes over it, so long as nobody has begun to score it.
    std::optional<Presentation> presentation;  // In a pack, whose own clips would give another.
};

enum class ClipOutcome { delivered, refused, failed };

struct ManifestClip {
    ModelId model;
    PromptId prompt;
    std::string seed;
    Path file;  // As written; empty unless delivered.
    ClipOutcome outcome = ClipOutcome::delivered;
    int attempts = 1;
    std::size_t line = 0;
    std::string prompt_text;  // The words that `generate` gave the model. Empty if not known.
    ClipIdentity identity;
    std::vector<std::string> same_as;  // The hashes of earlier files of the same shot.
    std::optional<bool> star;          // Whether it is a select. Unset where nobody has said.

    [[nodiscard]] bool delivered() const { return outcome == ClipOutcome::delivered; }
    // Whether a score that was given to a file with this hash is this clip's.
    [[nodiscard]] bool stands_for(const std::string& hash) const {
        return identity.hash == hash || std::ranges::count(same_as, hash) > 0;
    }
};

// A handle is a position in one of the three lists.
struct Manifest {
    std::string title;
    bool synthetic = false;
    std::string pack;  // The id of a copy made for an outside rater; else empty.
    ClipSpec spec;
    ScoringOptions scoring;
    Undelivered undelivered = Undelivered::refusals;
    // Whether each prompt's clips are cut to one length, and to one shape. Unset, their price
    // decides.
    std::optional<bool> trim;
    std::optional<bool> crop;
    std::string conclusion;  // The team's own words on the result.
    std::vector<Region> masks;
    std::vector<Region> dismissed;  // What is found in one of these is not masked as a logo.
    std::vector<ManifestModel> models;
    std::vector<ManifestPrompt> prompts;
    std::vector<ManifestClip> clips;
    std::vector<Path> ignored;  // As written. Files that a scan must not add again.
    StudyPlan plan;
    std::string currency;  // Of the prices, such as "$" or "EUR".
    FolderRules fields;
    std::string id;  // Random. Empty in a pack, and in a study that `init` or set-up has not saved.
    bool undelivered_unset = false;  // Then a rule that is locked holds, in place of the default.
    // False where scoring began under version 1.0: such a study has only the cuts and masks that it
    // sets.
    bool blind_by_default = true;
    Path previous;  // As written: the study that this one repeats.

    [[nodiscard]] const ManifestModel& model(ModelId id) const { return models[id.index()]; }
    [[nodiscard]] const ManifestPrompt& prompt(PromptId id) const { return prompts[id.index()]; }
    [[nodiscard]] const ManifestClip& clip(ClipId id) const { return clips[id.index()]; }
    [[nodiscard]] ModelId end_model() const { return {static_cast<int>(models.size())}; }
    [[nodiscard]] PromptId end_prompt() const { return {static_cast<int>(prompts.size())}; }
    [[nodiscard]] ClipId end_clip() const { return {static_cast<int>(clips.size())}; }
};

// `label` stands for the file in errors.
Manifest parse_manifest(std::string_view text, const std::string& label);

}  // namespace clipjury
