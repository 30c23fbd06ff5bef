// A study that is being set up. Each edit is on disk before it shows, and can be undone.
// One thread at a time. Whatever takes a ProgressCallback may be slow, and changes nothing if it
// throws.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "study/check/findings.hpp"
#include "study/edit/editable_study.hpp"
#include "study/import/import_source.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {

struct Readiness {
    std::vector<Finding> findings;
    double seconds = 0;  // For one rater.
};

class Draft {
public:
    // From a study, a folder of clips, a spreadsheet or a list of prompts. It writes nothing.
    Draft(const Path& source, const ProgressCallback& progress);

    [[nodiscard]] const StudyPaths& paths() const { return paths_; }
    [[nodiscard]] const EditableStudy& board() const { return now_.board; }
    [[nodiscard]] const Manifest& manifest() const { return now_.board.manifest; }
    [[nodiscard]] const Rubric& rubric() const { return now_.rubric; }
    [[nodiscard]] Study study() const { return {paths_, manifest(), rubric()}; }
    // What was assumed and what was skipped, as whole sentences.
    [[nodiscard]] const std::vector<std::string>& notes() const { return now_.notes; }
    // Someone has scored, so the rubric and `undelivered` cannot change.
    [[nodiscard]] bool locked() const { return locked_; }
    [[nodiscard]] bool can_swap() const { return readings_.size() > 1; }

    // Each throws Error, and changes nothing, if the edit is refused or cannot be saved.
    void edit(const std::function<void(EditableStudy&)>& change);
    void edit_rubric(const std::function<void(Rubric&)>& change);
    void undo();

    // Adds what is new in a folder, a spreadsheet or a list of prompts.
    void take_in(const Path& source, const ProgressCallback& progress);
    // Reads the folder again, with models and prompts the other way round.
    void swap_reading(const ProgressCallback& progress);
    // Sets `audio` for the models that were given clips, saves the study, and checks it.
    Readiness prepare(const ProgressCallback& progress);

    // The clips among these files and folders, as study.toml would hold them, oldest first.
    [[nodiscard]] std::vector<Path> clips_among(const std::vector<Path>& dropped) const;

private:
    struct Version {
        EditableStudy board;
        Rubric rubric;
        std::vector<std::string> notes;
        std::size_t reading = 0;
    };

    [[nodiscard]] Version grown(Version from, const ImportReading& imported,
                                const ProgressCallback& progress) const;
    [[nodiscard]] Version read_afresh(std::size_t reading, const ProgressCallback& progress) const;
    void open_existing(const ProgressCallback& progress);
    void save(const Version& version);
    void become(Version next);

    StudyPaths paths_;
    ManifestFile file_;
    std::vector<ImportReading> readings_;  // Only for a new study.
    bool tied_ = false;
    bool locked_ = false;
    Version now_;
    std::vector<Version> earlier_;
};

}  // namespace clipjury
