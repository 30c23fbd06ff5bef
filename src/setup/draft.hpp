// A study that is being set up. Each edit is on disk before it shows, and can be undone.
// One thread at a time. Whatever takes a ProgressCallback may be slow, and changes nothing if it
// throws.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "check/findings.hpp"
#include "setup/editable_study.hpp"
#include "setup/import_source.hpp"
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
    [[nodiscard]] const EditableStudy& editable() const { return now_->editable; }
    [[nodiscard]] const Manifest& manifest() const { return editable().manifest; }
    [[nodiscard]] const Rubric& rubric() const { return now_->rubric; }
    [[nodiscard]] Study study() const { return {paths_, manifest(), rubric()}; }
    // It rises with every change.
    [[nodiscard]] int revision() const { return revision_; }
    [[nodiscard]] bool saved() const { return saved_; }
    [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
    // What was assumed and what was skipped, as whole sentences.
    [[nodiscard]] const std::vector<std::string>& notes() const { return now_->notes; }
    // Someone has scored or has been sent a pack, so the rubric and `undelivered` cannot change.
    [[nodiscard]] bool locked() const { return locked_; }
    // Looks afresh. If there are any, an edit that could orphan scores reads them all first.
    [[nodiscard]] bool has_score_files() const;

    // The ways to read the folder of a new study, the one in use, and why that one may be wrong.
    [[nodiscard]] const std::vector<ImportReading>& readings() const { return *readings_; }
    [[nodiscard]] std::size_t reading() const { return now_->reading; }
    [[nodiscard]] std::vector<std::string> doubts() const;

    // Each throws Error, and changes nothing, if the edit is refused or cannot be saved.
    void edit(const std::function<void(EditableStudy&)>& change);
    void edit_rubric(const std::function<void(Rubric&)>& change);
    void undo();
    // Adds what is new in a folder, a spreadsheet or a list of prompts.
    void take_in(const Path& source, const ProgressCallback& progress);
    void take_in_new_clips(const ProgressCallback& progress);
    // Starts again from another of the readings.
    void read_as(std::size_t reading, const ProgressCallback& progress);
    // Sets `audio` for the models that were given clips, and saves the study.
    void finish(const ProgressCallback& progress);
    // Checks the study as it would be after the change, and then finishes it so.
    Readiness check(const std::function<void(Manifest&)>& change, const ProgressCallback& progress);

    // The clips among these files and folders, as study.toml would hold them, oldest first.
    [[nodiscard]] std::vector<Path> clips_among(const std::vector<Path>& dropped) const;

private:
    struct Version {
        EditableStudy editable;
        Rubric rubric;
        std::vector<std::string> notes;
        std::size_t reading = 0;
    };

    [[nodiscard]] Version grown(Version from, const ImportReading& imported,
                                const ProgressCallback& progress) const;
    [[nodiscard]] Version read_afresh(std::size_t reading, const ProgressCallback& progress) const;
    [[nodiscard]] Version with_new_clips(const ProgressCallback& progress) const;
    [[nodiscard]] Version with_audio_set(Version version, const ProgressCallback& progress) const;
    void open_existing(const ProgressCallback& progress);
    void require_scores_survive(const Version& next);
    void save(const Version& version);
    void become(Version next);

    StudyPaths paths_;
    ManifestFile file_;
    // Shared, so that a copy of a draft is cheap.
    std::shared_ptr<const std::vector<ImportReading>> readings_;
    std::shared_ptr<const Version> now_;
    std::vector<std::shared_ptr<const Version>> earlier_;
    bool tied_ = false;
    bool locked_ = false;
    bool saved_ = false;
    int revision_ = 0;
};

}  // namespace clipjury
