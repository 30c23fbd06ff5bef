#include "setup/import_source.hpp"

#include <algorithm>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "scan/prompt_list.hpp"
#include "setup/clip_sheet.hpp"
#include "study/manifest/name_index.hpp"
#include "study/study.hpp"

namespace clipjury {
namespace {

bool has_extension(const Path& file, std::string_view lower_case) {
    return fold(file.extension().string()) == lower_case;
}

bool is_spreadsheet(const Path& file) {
    return has_extension(file, ".csv") || has_extension(file, ".tsv");
}

template <typename Value>
Value value_for(const std::map<std::string, Value>& by_name, const std::string& name) {
    const auto found = by_name.find(name);
    return found == by_name.end() ? Value{} : found->second;
}

ImportReading reading_from(const ScanResult& scan) {
    ImportReading imported{static_cast<const ReadingNotes&>(scan)};
    Manifest& found = imported.found;
    NameIndex<ModelId> models;
    NameIndex<PromptId> prompts;
    for (const Placement& clip : scan.clips) {
        if (models.add(clip.model, found.end_model()))
            found.models.push_back(
                {.name = clip.model, .settings = value_for(scan.settings, clip.model)});
        if (prompts.add(clip.prompt, found.end_prompt())) {
            found.prompts.push_back({.id = clip.prompt,
                                     .text = value_for(scan.prompt_texts, clip.prompt),
                                     .reference = value_for(scan.references, clip.prompt),
                                     .tags = value_for(scan.prompt_tags, clip.prompt)});
        }
        found.clips.push_back(
            {*models.find(clip.model), *prompts.find(clip.prompt), clip.seed, clip.clip->path});
    }
    return imported;
}

// Beside the list, or in a folder of images there. Empty if it is in neither.
Path listed_image(const Path& list, const std::string& written) {
    for (const char* folder : {".", "images", "inputs"}) {
        const Path image = StudyPaths{list}.resolve(folder / Path(written));
        std::error_code ignored;
        if (std::filesystem::is_regular_file(image, ignored)) return listed_as(image);
    }
    return {};
}

void add_listed_prompts(const Path& file, ImportReading& imported) {
    const std::string name = file.filename().string();
    std::size_t absent_images = 0;
    for (ListedPrompt& prompt : distinct_prompts(scan::read_list(file, file.string()).entries)) {
        const Path image = prompt.image.empty() ? Path() : listed_image(file, prompt.image);
        if (!prompt.image.empty() && image.empty()) ++absent_images;
        imported.found.prompts.push_back({.id = std::move(prompt.id),
                                          .text = std::move(prompt.text),
                                          .reference = image,
                                          .tags = std::move(prompt.tags)});
    }
    const bool lines = has_extension(file, ".txt");
    if (imported.found.prompts.empty()) {
        fail("{} has no prompts. {}", file.string(),
             lines ? "Write one on each line."
                   : "Put them under the name prompt, text or caption. A spreadsheet of clips "
                     "needs the columns model, prompt and file.");
    }
    imported.label =
        fmt::format("{}, from {}", counted(imported.found.prompts.size(), "prompt"), name);
    imported.assumptions.push_back(
        fmt::format("Each {} of {} was taken as a prompt.", lines ? "line" : "entry", name));
    if (absent_images == 0) return;
    imported.doubts.push_back(fmt::format("{} names {} that could not be found beside it.", name,
                                          counted(absent_images, "input image")));
}

ImportReading sheet_reading(const Path& sheet) {
    ImportReading imported{{}, read_clip_sheet(sheet)};
    imported.label =
        fmt::format("{} and {}, by {}", counted(imported.found.models.size(), "model"),
                    counted(imported.found.prompts.size(), "prompt"), sheet.filename().string());
    return imported;
}

// A spreadsheet at the top of the folder says more than the names do.
std::optional<ImportReading> read_sheet_among(const Path& folder, const FolderScan& files) {
    std::vector<Path> sheets;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder, error), end; !error && at != end;
         at.increment(error)) {
        std::error_code ignored;
        const Path& file = at->path();
        if (is_spreadsheet(file) && !file.filename().string().starts_with('.') &&
            at->is_regular_file(ignored) && is_clip_sheet(file)) {
            sheets.push_back(file);
        }
    }
    if (sheets.empty()) return std::nullopt;
    const Path sheet = std::ranges::min(sheets);
    ImportReading imported = sheet_reading(sheet);
    imported.assumptions = {
        fmt::format("The clips were taken from {}.", sheet.filename().string())};
    ScanResult scan = files.read({});
    imported.unplaced = std::move(scan.unplaced);
    for (const Placement& clip : scan.clips) imported.unplaced.push_back(clip.clip->path);
    imported.skipped = std::move(scan.skipped);
    std::erase_if(imported.skipped, [&](const SkippedFile& file) { return file.path == sheet; });
    return imported;
}

// The list that a folder with no clips yet is about: its only one, or the one called "prompts".
std::optional<Path> main_list(const Path& folder, std::vector<Path> lists) {
    std::erase_if(lists, [&](const Path& list) { return list.parent_path() != folder; });
    if (lists.size() == 1 || (!lists.empty() && fold(lists.front().stem().string()) == "prompts"))
        return lists.front();
    return std::nullopt;
}

}  // namespace

ImportSource::ImportSource(const Path& source, const std::string& pattern,
                           const ProgressCallback& progress)
    : path_(real_path(source)) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(source, ignored)) {
        scan_.emplace(path_, pattern, progress);
        if (auto sheet = pattern.empty() ? read_sheet_among(path_, *scan_) : std::nullopt) {
            listed_ = std::move(*sheet);
            scan_.reset();
        }
    } else if (!pattern.empty()) {
        fail("A pattern describes a folder's names, and {} is a file. Leave it out.",
             source.string());
    } else if (is_spreadsheet(source) && is_meant_as_clip_sheet(source)) {
        listed_ = sheet_reading(source);
    } else if (scan::is_list_extension(fold(source.extension().string()))) {
        add_listed_prompts(source, listed_);
    } else {
        fail(
            "{} is not a folder of clips, a spreadsheet saved as .csv, or a list of prompts as "
            ".txt, .csv, .json or .jsonl. Give one of those.",
            source.string());
    }
}

ImportReading ImportSource::read(const FolderRules& rules) const {
    if (!scan_) return listed_;
    ImportReading imported = reading_from(scan_->read(rules));
    const std::optional<Path> list = main_list(path_, scan_->lists());
    if (imported.found.clips.empty() && list) {
        if (imported.unplaced.empty()) imported.obstacle.clear();
        add_listed_prompts(*list, imported);
        std::erase_if(imported.skipped,
                      [&](const SkippedFile& file) { return file.path == *list; });
    }
    return imported;
}

std::vector<OfferedReading> ImportSource::readings(const FolderRules& rules) const {
    return scan_ ? scan_->readings(rules) : std::vector<OfferedReading>();
}

Path source_folder(const Path& source) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(source, ignored) ? listed_as(source).parent_path()
                                                             : real_path(source);
}

Path listed_as(const Path& file) {
    const Path whole = std::filesystem::absolute(file.has_filename() ? file : file.parent_path());
    return real_path(whole.parent_path()) / whole.filename();
}

bool is_utf8(const Path& file) { return to_utf8(to_code_points(file.string())) == file.string(); }

}  // namespace clipjury
