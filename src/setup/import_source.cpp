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
Value value_for(const std::map<std::string, Value>& by_prompt, const std::string& prompt) {
    const auto found = by_prompt.find(prompt);
    return found == by_prompt.end() ? Value{} : found->second;
}

ImportReading reading_from(const ScanResult& scan) {
    ImportReading imported{.pattern = scan.pattern,
                           .unplaced = scan.unplaced,
                           .assumptions = scan.assumptions,
                           .skipped = scan.skipped,
                           .obstacle = scan.obstacle,
                           .label = scan.label,
                           .doubts = scan.doubts,
                           .pattern_note = scan.pattern_note,
                           .text_files = scan.text_files};
    Manifest& found = imported.found;
    NameIndex<ModelId> models;
    NameIndex<PromptId> prompts;
    for (const ScannedClip& clip : scan.clips) {
        if (models.add(clip.model, found.end_model())) found.models.push_back({clip.model});
        if (prompts.add(clip.prompt, found.end_prompt())) {
            found.prompts.push_back({.id = clip.prompt,
                                     .text = value_for(scan.prompt_texts, clip.prompt),
                                     .reference = value_for(scan.references, clip.prompt),
                                     .tags = value_for(scan.prompt_tags, clip.prompt)});
        }
        found.clips.push_back(
            {*models.find(clip.model), *prompts.find(clip.prompt), clip.seed, clip.path});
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
    ImportReading imported{.found = read_clip_sheet(sheet)};
    imported.label =
        fmt::format("{} and {}, by {}", counted(imported.found.models.size(), "model"),
                    counted(imported.found.prompts.size(), "prompt"), sheet.filename().string());
    return imported;
}

// A spreadsheet at the top of the folder says more than the names do.
std::optional<ImportReading> read_sheet_among(const Path& folder, ScanResult scan) {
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
    imported.unplaced = std::move(scan.unplaced);
    for (const ScannedClip& clip : scan.clips) imported.unplaced.push_back(clip.path);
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

ImportSource read_folder(const Path& folder, const std::optional<std::string>& pattern,
                         const ProgressCallback& progress) {
    const FolderScan scan = scan_folder(folder, pattern, progress);
    if (!pattern) {
        if (auto listed = read_sheet_among(folder, scan.readings.front()))
            return {{std::move(*listed)}};
    }
    ImportSource offered{.tied = scan.tied};
    for (const ScanResult& reading : scan.readings)
        offered.readings.push_back(reading_from(reading));
    ImportReading& best = offered.readings.front();
    const std::optional<Path> list = main_list(folder, scan.lists);
    if (best.found.clips.empty() && list) {
        if (best.unplaced.empty()) {
            best.obstacle.clear();
            best.doubts.clear();
        }
        add_listed_prompts(*list, best);
        std::erase_if(best.skipped, [&](const SkippedFile& file) { return file.path == *list; });
    }
    return offered;
}

}  // namespace

ImportSource read_source(const Path& source, const std::optional<std::string>& pattern,
                         const ProgressCallback& progress) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(source, ignored))
        return read_folder(real_path(source), pattern, progress);
    if (pattern)
        fail("A pattern describes a folder's names, and {} is a file. Leave it out.",
             source.string());
    ImportReading imported;
    if (is_spreadsheet(source) && is_meant_as_clip_sheet(source)) {
        imported = sheet_reading(source);
    } else if (scan::is_list_extension(fold(source.extension().string()))) {
        add_listed_prompts(source, imported);
    } else {
        fail(
            "{} is not a folder of clips, a spreadsheet saved as .csv, or a list of prompts as "
            ".txt, .csv, .json or .jsonl. Give one of those.",
            source.string());
    }
    return {{std::move(imported)}};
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
