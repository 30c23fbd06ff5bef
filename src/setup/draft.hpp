// A study that is being set up. Each edit is on disk before it shows, and can be undone.
// One thread at a time. Whatever takes a ProgressCallback may be slow, and changes nothing if it
// throws.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <set>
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
    // The study that is there, or an empty one with this rubric: a preset's name or a file.
    Draft(StudyPaths paths, const std::optional<std::string>& rubric);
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
    [[nodiscard]] const std::vector<std::string>& assumptions() const { return now_->assumptions; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return now_->warnings; }
    // Someone has scored or has been sent a pack, so the rubric and `undelivered` cannot change.
    [[nodiscard]] bool locked() const { return locked_; }
    // Looks afresh. If there are any, an edit that could orphan scores reads them all first.
    [[nodiscard]] bool has_score_files() const;

    // How the last source was read.
    [[nodiscard]] const ReadingNotes& reading() const;
    // Whether that brought clips, and a role is a guess or something else is in doubt.
    [[nodiscard]] bool in_doubt() const;

    // Each throws Error, and changes nothing, if the edit is refused or cannot be saved.
    void edit(const std::function<void(EditableStudy&)>& change);
    void edit_rubric(const std::function<void(Rubric&)>& change);
    void undo();
    // Adds what is new in a folder, a spreadsheet or a list of prompts.
    void take_in(const Path& source, const ProgressCallback& progress);
    void take_in_new_clips(const ProgressCallback& progress);
    // Reads the last source by other rules. Unless the study has scores, its clips from there are
    // sorted anew.
    void read_as(const FolderRules& rules, const ProgressCallback& progress);
    // Adds what is new in this reading, or with `anew` does as read_as() does. It is not saved.
    void try_import(const ImportSource& source, ImportReading reading, bool anew,
                    const ProgressCallback& progress);
    // Adds those that are new, though they have no clips yet. Nor is this saved.
    void try_models(const std::vector<std::string>& names);
    void keep_tried(const ProgressCallback& progress);
    // Sets `audio` for the models that were given clips, and saves the study.
    void finish(const ProgressCallback& progress);
    // Checks the study as it would be after the change, and then finishes it so.
    Readiness check(const std::function<void(Manifest&)>& change, const ProgressCallback& progress);

    // The clips among these files and folders, as study.toml would hold them, oldest first.
    [[nodiscard]] std::vector<Path> clips_among(const std::vector<Path>& dropped) const;

private:
    struct Import {
        ImportSource source;
        ReadingNotes reading;
        std::set<Path> added;  // The files that it brought, as study.toml holds them.
    };
    struct Version {
        EditableStudy editable;
        Rubric rubric;
        std::vector<std::string> assumptions;
        std::vector<std::string> warnings;
        std::shared_ptr<const Import> last_import;
    };

    [[nodiscard]] Version grown(Version from, const ImportSource& source, ImportReading reading,
                                const ProgressCallback& progress) const;
    [[nodiscard]] Version read_anew(const ImportSource& source, ImportReading reading,
                                    const ProgressCallback& progress) const;
    void fit_rubric(Version& version) const;
    [[nodiscard]] Version with_new_clips(const ProgressCallback& progress) const;
    [[nodiscard]] Version with_audio_set(Version version, const ProgressCallback& progress) const;
    void open_existing(const ProgressCallback& progress);
    void require_scores_survive(const Version& next);
    void save(const Version& version);
    void become(Version next);

    StudyPaths paths_;
    ManifestFile file_;
    // Shared, so that a copy of a draft is cheap.
    std::shared_ptr<const Version> now_;
    std::vector<std::shared_ptr<const Version>> earlier_;
    std::string saved_rubric_;        // Its source.
    bool rubric_is_default_ = false;  // Nobody has chosen one, and none is on disk.
    bool locked_ = false;
    bool saved_ = false;
    int revision_ = 0;
};

}  // namespace clipjury
