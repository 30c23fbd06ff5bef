// Works out which model, prompt and seed each clip in a folder belongs to, from its name and its
// tags. No picture is decoded. docs/reference/init.md gives the rules.
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/folder_rules.hpp"
#include "core/progress.hpp"
#include "scan/files/listing.hpp"

namespace clipjury {

// One clip's place in a study. The names are UTF-8, and spelt one way throughout a result.
struct Placement {
    const scan::Found* clip = nullptr;  // It lives as long as the FolderScan, or a copy of that.
    std::string model;
    std::string prompt;
    std::string seed;  // Empty if the name has none.
    std::string category;
    // The prompt as the file's name has it. `prompt` adds the category where that is needed to tell
    // two apart.
    std::string prompt_name;
};

// A row of the table that the user sees.
struct FieldRole {
    std::string name;
    std::string values;  // Such as "500, 1000, 1500 ... 6000 (12)".
    Role role = Role::ignore;
    bool guessed = false;
};

// What is said of one way to read a folder.
struct ReadingNotes {
    std::vector<FieldRole> fields;  // Those that vary or have a role.
    FolderRules rules;              // They give this reading again, with no guess.
    std::string label;              // Such as "3 models (a, b and c) x 8 prompts (...) x 2 seeds".
    std::string obstacle;           // Why no study can be made of it as it is.
    std::vector<std::string> assumptions;  // Whole sentences, like the doubts.
    std::vector<std::string> doubts;       // Why this reading may be wrong.
    bool could_count_from_zero = false;
    std::vector<SkippedFile> skipped;  // By path. None is a clip.
    std::vector<Path> unplaced;        // Clips that do not fit, or that would take another's place.
    std::map<std::string, Path> text_files;  // By prompt id: the list that gave its text.

    [[nodiscard]] bool has_guess() const;
};

struct ScanResult : ReadingNotes {
    std::vector<Placement> clips;  // By model, prompt and seed.
    std::map<std::string, std::map<std::string, std::string>> settings;  // By model.
    // By prompt id, where there is one.
    std::map<std::string, std::string> prompt_texts;
    std::map<std::string, std::vector<std::string>> prompt_tags;
    std::map<std::string, Path> references;
};

struct OfferedReading {
    FolderRules rules;
    std::string label;
};

// A folder's files, read once. It never changes, so any thread may use it, and a copy is cheap.
class FolderScan {
public:
    // `pattern` is such as "{model}/{prompt}_{seed}", or empty. Throws Error for a faulty pattern
    // or folder.
    FolderScan(const Path& dir, const std::string& pattern,
               const ProgressCallback& progress = ignore_progress);

    // These open no file. A role for a field that is not there is passed over.
    [[nodiscard]] ScanResult read(const FolderRules& rules) const;
    // The one that read() gives, and then the likeliest others that keep the given roles.
    [[nodiscard]] std::vector<OfferedReading> readings(const FolderRules& rules) const;

    // The files that list prompts, the likeliest first.
    [[nodiscard]] std::vector<Path> lists() const;

private:
    struct State;
    std::shared_ptr<const State> state_;
};

// In any letter case, and with any separators. Throws Error, which lists the fields, if none is.
const FieldRole& field_called(const std::vector<FieldRole>& fields, std::string_view name);

// The rules with one field's role changed. If the model or the prompt would be left with no field,
// the two roles change places.
FolderRules with_role(FolderRules rules, const std::vector<FieldRole>& fields,
                      std::string_view name, Role role);

// The clips in a folder and below it, whatever their names.
std::vector<Path> clips_in(const Path& dir);

// By their extensions, except that an animated PNG is a clip.
bool looks_like_clip(const Path& file);
bool looks_like_image(const Path& file);

}  // namespace clipjury
