#include "scan/files/listing.hpp"

#include <algorithm>
#include <array>
#include <fstream>
#include <map>
#include <regex>
#include <set>

#include "core/error.hpp"
#include "core/study_file.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"
#include "platform/error_cause.hpp"
#include "scan/evidence/list_file.hpp"
#include "scan/files/own_output.hpp"
#include "scan/files/sequences.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view video_extensions =
    ".mp4 .mov .m4v .mkv .webm .avi .ts .mts .m2ts .mpg .mpeg .flv .wmv .ogv .mxf .ivf .y4m";
constexpr std::string_view animation_extensions = ".gif .webp .apng";
constexpr std::string_view image_extensions =
    ".png .jpg .jpeg .webp .tif .tiff .bmp .dpx .exr .ppm";
constexpr std::string_view download_extensions =
    ".part .partial .crdownload .download .opdownload .aria2 .tmp";
constexpr std::string_view system_names = "thumbs.db desktop.ini __macosx @eadir $recycle.bin";
constexpr std::string_view study_names =
    "study.toml study.toml.bak rubric.toml rubric.toml.bak report.html scores packs logs";

// WebP has one extension for both, and a flag in its header.
bool is_still_webp(const Path& file) {
    std::array<char, 21> bytes{};
    std::ifstream(file, std::ios::binary).read(bytes.data(), bytes.size());
    const std::string_view header(bytes.data(), bytes.size());
    const bool animated = header.substr(12, 4) == "VP8X" && (header[20] & 2) != 0;
    return header.substr(8, 4) == "WEBP" && !animated;
}

bool is_exact_copy(const Found& clip) {
    const std::string stem = clip.path.stem().string();
    const std::string_view mark = copy_mark_in(stem);
    if (mark.empty()) return false;
    const std::string_view before = std::string_view(stem).substr(0, offset_in(stem, mark));
    const Path first = clip.path.parent_path() /
                       (std::string(before.substr(0, before.find_last_not_of(" -") + 1)) +
                        clip.path.extension().string());
    std::error_code absent;
    return fs::file_size(first, absent) == fs::file_size(clip.path, absent) && !absent &&
           content_hash(first) == content_hash(clip.path);
}

// FramePack saves a job again after each section, as JOB_LENGTH. The job is empty for another name.
std::pair<std::string, int> section_of(const Found& clip) {
    static const std::regex shape(R"((\d{6}_\d{6}_\d{1,3}_\d{1,4})_(\d{1,5}))");
    const std::string name(last_part(clip.name));
    std::smatch parts;
    if (!std::regex_match(name, parts, shape)) return {};
    return {parts[1], std::stoi(parts[2])};
}

// What one folder holds directly.
struct Contents {
    std::vector<Found> clips;
    std::vector<Found> images;
    std::vector<Found> tables;
    std::vector<Found> folders;
    std::set<std::string> videos;       // By name.
    std::set<std::string> downloading;  // By the name and extension that each will have.
};

class Walker {
public:
    Walker(Listing& listing, const ProgressCallback& progress)
        : listing_(listing), progress_(progress), sequences_(listing) {}

    // `name` is empty for the scanned folder.
    void visit(const Path& folder, const std::string& name, bool beside_its_video) {
        std::error_code error;
        const Path real = real_path(folder);
        if (std::ranges::find(above_, real) != above_.end()) {
            skip(folder, "a link back to a folder above it");
            return;
        }
        if (is_own_folder(folder)) {
            skip(folder, "a pack or a report that clipjury wrote");
            return;
        }
        std::vector<fs::directory_entry> entries;
        for (fs::directory_iterator at(folder, error), end; !error && at != end;
             at.increment(error)) {
            progress_({"Looking for clips", ++files_seen_});
            entries.push_back(*at);
        }
        if (error && name.empty()) {
            fail("Cannot read the folder {}: {}.", folder.string(), platform::cause_of(error));
        }
        if (error) skip(folder, "a folder that cannot be read: " + platform::cause_of(error));
        std::ranges::sort(entries, {}, [](const auto& entry) {
            return entry.path().string();  // As UTF-8, for the same order on every system.
        });

        Contents contents;
        for (const fs::directory_entry& entry : entries) {
            progress_({"Looking for clips", files_seen_});
            sort_entry(entry, name, contents);
        }
        const std::size_t clips_before = listing_.clips.size();
        std::ranges::move(take_animations(contents.images), std::back_inserter(contents.clips));
        take_clips(contents);
        above_.push_back(real);
        for (const Found& inner : contents.folders) {
            visit(inner.path, inner.name, contents.videos.contains(inner.name));
        }
        above_.pop_back();

        const FolderOfImages around{.folder = {folder, name},
                                    .has_other_clips = listing_.clips.size() > clips_before,
                                    .videos = contents.videos};
        if (!beside_its_video) sequences_.take(around, contents.images);
        for (const Found& image : contents.images) add_still(image, listing_);
    }

    void finish() { sequences_.finish(); }

private:
    void skip(const Path& path, std::string reason) {
        listing_.skipped.push_back({path, std::move(reason)});
    }

    void sort_entry(const fs::directory_entry& entry, const std::string& above, Contents& into) {
        const Path& path = entry.path();
        const std::string prefix = above.empty() ? above : above + "/";
        const std::string file_name = fold(path.filename().string());
        const Found file{path, prefix + compose(path.stem().string()),
                         fold(path.extension().string())};
        std::error_code ignored;
        const bool own = listed(study_names, file_name) && study_file_at(path.parent_path());
        if (own || (above.empty() && file_name == "rubric.toml") || above == "scores/wall") return;
        if (file_name.starts_with('.') || listed(system_names, file_name)) {
            skip(path, "a hidden or system file");
        } else if (listed(download_extensions, file.extension)) {
            skip(path, "an unfinished download");
            into.downloading.insert(fold(file.name));
        } else if (entry.is_directory(ignored)) {
            into.folders.push_back({path, prefix + compose(path.filename().string()), ""});
        } else if (!entry.is_regular_file(ignored)) {
            skip(path, "a broken link, or not an ordinary file");
        } else if (is_own_file(path)) {
            skip(path, "a reel, a key or a report that clipjury wrote");
        } else if (is_clip_extension(file.extension) &&
                   !(file.extension == ".webp" && is_still_webp(path))) {
            into.clips.push_back(file);
            if (listed(video_extensions, file.extension)) into.videos.insert(file.name);
        } else if (listed(image_extensions, file.extension)) {
            into.images.push_back(file);
        } else if (file.extension == ".txt") {
            listing_.texts.push_back(file);
        } else if (is_list_extension(file.extension)) {
            into.tables.push_back(file);
        } else {
            skip(path, "not a video or an image");
        }
    }

    static bool is_preview(const Found& clip, const std::set<std::string>& videos) {
        if (listed(video_extensions, clip.extension)) return false;
        // The video's name, alone or with a word such as ".mp4" or "_preview" after it.
        const std::size_t mark = clip.name.find_last_of("._- ");
        if (mark != std::string::npos && videos.contains(clip.name.substr(0, mark))) {
            const std::string word = fold(clip.name.substr(mark + 1));
            if (listed(preview_words, word) || word.ends_with("preview") ||
                listed(video_extensions, "." + word))
                return true;
        }
        return videos.contains(clip.name);
    }

    void take_clips(Contents& contents) {
        std::vector<Found> whole;
        std::set<std::string> names;
        std::multimap<std::string, Path> companions;  // By name.
        std::map<std::string, int> longest;           // By FramePack's job.
        for (const Found& clip : contents.clips) {
            const auto [job, length] = section_of(clip);
            if (!job.empty()) longest[job] = std::max(longest[job], length);
        }
        for (Found& clip : contents.clips) {
            // Firefox and aria2 keep the final name beside their working file.
            if (contents.downloading.contains(fold(clip.name + clip.extension))) {
                skip(clip.path, "an unfinished download");
            } else if (is_preview(clip, contents.videos)) {
                skip(clip.path, "a preview of the video beside it");
            } else if (is_exact_copy(clip)) {
                skip(clip.path, "a copy of the clip beside it");
            } else if (longest.contains(section_of(clip).first) &&
                       section_of(clip).second < longest.at(section_of(clip).first)) {
                skip(clip.path, "an early section of the FramePack job beside it");
            } else {
                names.insert(clip.name);
                whole.push_back(std::move(clip));
            }
        }
        const auto is_twin = [&](const Found& clip) {
            return names.contains(clip.name + std::string(audio_suffix));
        };
        for (const Found& clip : whole) {
            if (!is_twin(clip)) continue;
            skip(clip.path, "a silent copy of the -audio file beside it");
            companions.emplace(clip.name, clip.path);
        }
        std::erase_if(whole, is_twin);
        for (const Found& image : contents.images) companions.emplace(image.name, image.path);
        for (const Found& table : contents.tables) {
            skip(table.path, "not a list of prompts that matches these clips");
            // "tea.mp4.json" and SwarmUI's "tea.swarm.json" are as common as "tea.json".
            std::string name = table.name;
            if (!names.contains(name)) name.erase(std::min(name.rfind('.'), name.size()));
            if (table.extension == ".json" && names.contains(name)) {
                companions.emplace(name, table.path);
            } else {
                listing_.tables.push_back(table);
            }
        }
        for (Found& clip : whole) {
            if (clip.name.ends_with(audio_suffix)) {
                // With no twin and no counter before it, the word may be part of a name.
                std::string base = clip.name.substr(0, clip.name.size() - audio_suffix.size());
                const bool counter = !base.empty() && digits.contains(base.back());
                if (counter || names.contains(base)) clip.name = std::move(base);
            }
            for (auto [at, end] = companions.equal_range(clip.name); at != end; ++at)
                clip.companions.push_back(at->second);
            listing_.clips.push_back(std::move(clip));
        }
    }

    Listing& listing_;
    const ProgressCallback& progress_;
    SequenceFinder sequences_;
    std::size_t files_seen_ = 0;
    std::vector<Path> above_;
};

}  // namespace

bool is_clip_extension(std::string_view lower_case) {
    return listed(video_extensions, lower_case) || listed(animation_extensions, lower_case);
}

bool is_image_extension(std::string_view lower_case) {
    return listed(image_extensions, lower_case);
}

Listing list_folder(const Path& dir, const ProgressCallback& progress) {
    Listing listing;
    Walker walker(listing, progress);
    walker.visit(dir, "", false);
    walker.finish();
    listing.folder_name = compose(real_path(dir).filename().string());
    return listing;
}

}  // namespace clipjury::scan
