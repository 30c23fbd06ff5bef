#include "study/import/import_source.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/prompt_list.hpp"
#include "study/import/clip_sheet.hpp"
#include "study/manifest/name_index.hpp"

namespace clipjury {
namespace {

// Without links, so that ".." in a relative path leads where it seems to.
Path real_place(const Path& path) {
    std::error_code error;
    const Path real = std::filesystem::weakly_canonical(std::filesystem::absolute(path), error);
    if (error) fail("Cannot reach {}: {}.", path.string(), error.message());
    return real.has_filename() ? real : real.parent_path();
}

bool has_extension(const Path& file, std::string_view lower_case) {
    return fold(file.extension().string()) == lower_case;
}

bool is_spreadsheet(const Path& file) {
    return has_extension(file, ".csv") || has_extension(file, ".tsv");
}

ImportReading intake_of(const ScanResult& scan) {
    ImportReading imported{.pattern = scan.pattern,
                           .unplaced = scan.unplaced,
                           .assumptions = scan.assumptions,
                           .skipped = scan.skipped,
                           .obstacle = scan.obstacle};
    Manifest& found = imported.found;
    NameIndex<ModelId> models;
    NameIndex<PromptId> prompts;
    for (const ScannedClip& clip : scan.clips) {
        if (models.add(clip.model, found.end_model())) found.models.push_back({clip.model});
        if (prompts.add(clip.prompt, found.end_prompt())) {
            const auto text = scan.prompt_texts.find(clip.prompt);
            found.prompts.push_back(
                {clip.prompt, text == scan.prompt_texts.end() ? "" : text->second});
        }
        found.clips.push_back(
            {*models.find(clip.model), *prompts.find(clip.prompt), clip.seed, clip.path});
    }
    return imported;
}

void add_listed_prompts(const Path& list, ImportReading& imported) {
    for (const auto& [id, text] : parse_prompt_list(read_text(list)))
        imported.found.prompts.push_back({id, text});
    if (imported.found.prompts.empty())
        fail("{} has no prompts. Write one on each line.", list.string());
    imported.assumptions.push_back(
        fmt::format("Each line of {} was taken as a prompt.", list.filename().string()));
}

// A spreadsheet at the top of the folder says more than the names do.
std::optional<ImportReading> read_sheet_among(const Path& folder, ScanResult scan) {
    const auto sheet = std::ranges::find_if(scan.skipped, [&](const SkippedFile& file) {
        return file.path.parent_path() == folder &&
               !file.path.filename().string().starts_with('.') && is_spreadsheet(file.path) &&
               is_clip_sheet(file.path);
    });
    if (sheet == scan.skipped.end()) return std::nullopt;
    ImportReading imported{.found = read_clip_sheet(sheet->path),
                           .unplaced = scan.unplaced,
                           .assumptions = {fmt::format("The clips were taken from {}.",
                                                       sheet->path.filename().string())}};
    for (const ScannedClip& clip : scan.clips) imported.unplaced.push_back(clip.path);
    scan.skipped.erase(sheet);
    imported.skipped = std::move(scan.skipped);
    return imported;
}

ImportSource read_folder(const Path& folder, const std::optional<std::string>& pattern,
                         const ProgressCallback& progress) {
    const FolderScan scan = scan_folder(folder, pattern, progress);
    if (!pattern) {
        if (auto listed = read_sheet_among(folder, scan.readings.front()))
            return {{std::move(*listed)}};
    }
    ImportSource offered{.tied = scan.tied};
    for (const ScanResult& reading : scan.readings) offered.readings.push_back(intake_of(reading));
    ImportReading& best = offered.readings.front();
    const Path list = folder / "prompts.txt";
    std::error_code ignored;
    if (best.found.clips.empty() && std::filesystem::is_regular_file(list, ignored)) {
        add_listed_prompts(list, best);
        std::erase_if(best.skipped, [&](const SkippedFile& file) { return file.path == list; });
        if (best.unplaced.empty()) best.obstacle.clear();
    }
    return offered;
}

}  // namespace

ImportSource read_source(const Path& source, const std::optional<std::string>& pattern,
                         const ProgressCallback& progress) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(source, ignored))
        return read_folder(real_place(source), pattern, progress);
    if (pattern)
        fail("A pattern describes a folder's names, and {} is a file. Leave it out.",
             source.string());
    ImportReading imported;
    if (is_spreadsheet(source)) {
        imported.found = read_clip_sheet(source);
    } else if (has_extension(source, ".txt")) {
        add_listed_prompts(source, imported);
    } else {
        fail(
            "{} is not a folder of clips, a spreadsheet saved as .csv, or a .txt list of prompts. "
            "Give one of those.",
            source.string());
    }
    return {{std::move(imported)}};
}

Path source_folder(const Path& source) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(source, ignored) ? listed_as(source).parent_path()
                                                             : real_place(source);
}

Path listed_as(const Path& file) {
    const Path whole = std::filesystem::absolute(file.has_filename() ? file : file.parent_path());
    return real_place(whole.parent_path()) / whole.filename();
}

bool is_utf8(const Path& file) { return to_utf8(to_code_points(file.string())) == file.string(); }

}  // namespace clipjury
