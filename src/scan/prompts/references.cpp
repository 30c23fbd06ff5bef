#include "scan/prompts/references.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

bool has_word(std::string_view name, std::string_view words) {
    const std::string folded = fold(name);
    return std::ranges::any_of(split(folded, "/._- "),
                               [&](auto word) { return listed(words, word); });
}

// One key for "tea", "Tea_input" and "ref-tea", and one for "7" and "prompt_007".
std::string subject_key(std::string_view name) {
    std::string key;
    for (const std::string_view word : split(name, separators)) {
        if (!listed(input_words, fold(word)) && !listed("frame image img", fold(word)))
            key += letters_and_digits(word);
    }
    const std::optional<std::size_t> number = prompt_number(key);
    return number ? std::to_string(*number) : key;
}

// A model's own frame would bias every rater, so an image counts only where it cannot be one.
class ReferenceFinder {
public:
    ReferenceFinder(const Listing& listing, const Layout& layout) {
        std::set<std::string_view> models;
        for (const Placement& placed : layout.clips) {
            models.insert(placed.model);
            clip_names_.insert(placed.clip->name);
            for (std::string_view folder = placed.clip->name; !folder.empty();) {
                folder = folder_part(folder);
                below_[folder].models.insert(placed.model);
                below_[folder].prompts.insert(placed.prompt);
            }
        }
        for (const Found& image : listing.images) {
            const std::string_view stem = last_part(image.name);
            by_file_.emplace(fold(std::string(stem) + image.extension), &image);
            if (is_view_of_clip(image) || has_word(image.name, preview_words)) continue;
            std::string_view home = folder_part(image.name);
            const bool marked = has_word(image.name, input_words);
            const bool among_clips = below_.contains(home);
            while (!below_.contains(home)) home = folder_part(home);
            const Below& around = below_.at(home);
            if (!marked && models.size() > 1 && around.models.size() == 1) continue;
            if (std::ranges::any_of(around.models, [&](auto model) { return stem == model; }))
                continue;
            by_subject_.emplace(subject_key(stem), &image);
            if (around.prompts.size() == 1 && (among_clips || marked))
                in_folder_.emplace(*around.prompts.begin(), &image);
        }
    }

    // The best first. Several that are equally good are given only if they are copies.
    [[nodiscard]] std::vector<const Found*> images_for(const Placement& placed,
                                                       const std::string& written,
                                                       const std::string& text) const {
        if (!written.empty()) {
            // ComfyUI may add " [input]".
            const std::string file = fold(written.substr(0, written.rfind(" [")));
            const auto named = values(by_file_, file.substr(file.find_last_of("/\\") + 1));
            if (!named.empty())
                return narrowed(named, Path(file).parent_path().filename().string());
        }
        std::vector<const Found*> found = values(by_subject_, subject_key(placed.prompt_name));
        if (found.empty() && !text.empty()) found = values(by_subject_, subject_key(text));
        if (!found.empty()) return narrowed(found, fold(placed.category));
        found = values(in_folder_, placed.prompt);
        const auto unmarked = [](const Found* image) {
            return !has_word(image->name, input_words);
        };
        if (!std::ranges::all_of(found, unmarked)) std::erase_if(found, unmarked);
        return found;
    }

private:
    struct Below {
        std::set<std::string_view> models;
        std::set<std::string_view> prompts;
    };
    using Images = std::multimap<std::string, const Found*>;

    static std::vector<const Found*> values(const Images& images, const std::string& key) {
        std::vector<const Found*> found;
        for (auto [at, end] = images.equal_range(key); !key.empty() && at != end; ++at)
            found.push_back(at->second);
        return found;
    }

    // To those in a folder of that name, if any is.
    static std::vector<const Found*> narrowed(std::vector<const Found*> images,
                                              const std::string& folder) {
        const auto elsewhere = [&](const Found* image) {
            return folder.empty() || !("/" + fold(image->name)).contains("/" + folder + "/");
        };
        if (!std::ranges::all_of(images, elsewhere)) std::erase_if(images, elsewhere);
        return images;
    }

    // It has a clip's name, alone or with something such as ".mp4" or "_last" after it.
    [[nodiscard]] bool is_view_of_clip(const Found& image) const {
        const std::string_view name = image.name;
        for (std::size_t end = name.size(); end != std::string_view::npos && end > 0;
             end = name.find_last_of("._- ", end - 1)) {
            if (clip_names_.contains(name.substr(0, end)))
                return !has_word(name.substr(end), "input ref reference source init");
        }
        return false;
    }

    std::set<std::string_view> clip_names_;
    std::map<std::string_view, Below> below_;
    Images by_file_;
    Images by_subject_;
    Images in_folder_;  // By prompt.
};

}  // namespace

std::set<Path> find_references(const Listing& listing, const Layout& layout,
                               const std::map<std::string, std::string>& named_images,
                               ScanResult& result) {
    std::set<Path> used;
    if (layout.clips.empty()) return used;
    const ReferenceFinder finder(listing, layout);
    const auto entry = [](const auto& map, const std::string& key) {
        return map.contains(key) ? map.at(key) : std::string();
    };
    std::set<std::string_view> done;
    std::vector<std::string> unsure;
    std::vector<std::string> absent;
    for (const Placement& placed : layout.clips) {
        if (!done.insert(placed.prompt).second) continue;
        const std::string written = entry(named_images, placed.prompt);
        const std::vector<const Found*> images =
            finder.images_for(placed, written, entry(result.prompt_texts, placed.prompt));
        if (images.empty() && !written.empty()) absent.push_back(written);
        if (images.empty()) continue;
        const auto size = [](const Found* image) {
            std::error_code ignored;
            return std::filesystem::file_size(image->path, ignored);
        };
        const auto is_copy = [&](const Found* image) {
            return image->path.filename() == images[0]->path.filename() &&
                   size(image) == size(images[0]);
        };
        if (!std::ranges::all_of(images, is_copy)) {
            unsure.push_back(placed.prompt);
            continue;
        }
        result.references.emplace(placed.prompt, images[0]->path);
        for (const Found* image : images) used.insert(image->path);
    }
    if (!result.references.empty()) {
        result.assumptions.push_back(
            fmt::format("{} got an input image as its reference, such as {}.",
                        counted(result.references.size(), "prompt"),
                        printable_line(result.references.begin()->second.filename().string())));
    }
    if (!unsure.empty()) {
        result.doubts.push_back(fmt::format(
            "Several images could be the input of {}, so none was taken as the reference.",
            some_of(unsure)));
    }
    if (!absent.empty()) {
        result.assumptions.push_back(fmt::format(
            "The input images are not in the folder, so cannot be shown as references: {}.",
            some_of(absent)));
    }
    return used;
}

}  // namespace clipjury::scan
