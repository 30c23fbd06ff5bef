#include "core/image_sequence.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <map>
#include <numeric>
#include <optional>

#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr std::string_view decimal_digits = "0123456789";

// A file's name, cut around its frame number or the mark that stands for it.
struct NumberedName {
    std::string before;
    std::string number;
    std::string after;
};

bool is_frame_extension(const Path& file) {
    constexpr std::array<std::string_view, 10> kinds{".png",  ".jpg", ".jpeg", ".webp", ".tif",
                                                     ".tiff", ".bmp", ".dpx",  ".ppm",  ".exr"};
    return std::ranges::count(kinds, fold(file.extension().string())) > 0;
}

NumberedName cut_name(const Path& file, std::size_t first, std::size_t end) {
    const std::string stem = file.stem().string();
    return {stem.substr(0, first), stem.substr(first, end - first),
            stem.substr(end) + fold(file.extension().string())};
}

std::optional<NumberedName> frame_name(const Path& file) {
    const std::string stem = file.stem().string();
    const std::size_t last = stem.find_last_of(decimal_digits);
    if (last == std::string::npos || stem.starts_with('.') || !is_frame_extension(file)) return {};
    return cut_name(file, stem.find_last_not_of(decimal_digits, last) + 1, last + 1);
}

std::optional<NumberedName> pattern_name(const Path& file) {
    const std::string stem = file.stem().string();
    if (!is_frame_extension(file)) return std::nullopt;
    if (const std::size_t mark = stem.rfind('%'); mark != std::string::npos) {
        const std::size_t end = stem.find_first_not_of(decimal_digits, mark + 1);
        if (end != std::string::npos && stem[end] == 'd') return cut_name(file, mark, end + 1);
    }
    const std::size_t last = stem.rfind('#');
    if (last == std::string::npos) return std::nullopt;
    return cut_name(file, stem.find_last_not_of('#', last) + 1, last + 1);
}

std::vector<Path> ordinary_files(const Path& folder) {
    std::vector<Path> files;
    std::error_code error;
    for (std::filesystem::directory_iterator at(folder.empty() ? "." : folder, error), end;
         !error && at != end; at.increment(error)) {
        std::error_code ignored;
        if (at->is_regular_file(ignored)) files.push_back(folder / at->path().filename());
    }
    return files;
}

void sort_by_number(std::vector<Path>& images) {
    std::ranges::sort(images, [](const Path& a, const Path& b) {
        return natural_less(a.filename().string(), b.filename().string());
    });
}

// The number need not be the name's last, as it must where the run is found unaided.
std::vector<Path> images_fitting(const Path& folder, const NumberedName& pattern) {
    const std::string before = compose(pattern.before);
    const std::string after = compose(pattern.after);
    std::vector<Path> images = ordinary_files(folder);
    std::erase_if(images, [&](const Path& file) {
        const std::string name = compose(file.stem().string()) + fold(file.extension().string());
        return name.size() <= before.size() + after.size() || !name.starts_with(before) ||
               !name.ends_with(after) ||
               name.find_first_not_of(decimal_digits, before.size()) < name.size() - after.size();
    });
    sort_by_number(images);
    return images;
}

// Where the number starts: it is the first thing that differs between the names.
std::size_t number_offset(const std::string& first, const std::string& last) {
    auto at = static_cast<std::size_t>(std::ranges::mismatch(first, last).in1 - first.begin());
    while (at > 0 && decimal_digits.contains(first[at - 1])) --at;
    return at;
}

}  // namespace

Path ImageRun::pattern() const {
    const std::size_t width = frame_name(images.front())->number.size();
    return images.front().parent_path() / fmt::format("{}%0{}d{}", before, width, after);
}

std::vector<ImageRun> image_runs(const std::vector<Path>& files) {
    std::map<std::string, ImageRun> by_name;
    for (const Path& file : files) {
        const std::optional<NumberedName> name = frame_name(file);
        if (!name) continue;
        by_name.try_emplace(name->before + "/" + name->after, name->before, name->after)
            .first->second.images.push_back(file);
    }
    std::vector<ImageRun> runs;
    runs.reserve(by_name.size());
    for (auto& [name, run] : by_name) {
        sort_by_number(run.images);
        runs.push_back(std::move(run));
    }
    return runs;
}

bool is_sequence(const Path& clip) {
    std::error_code ignored;
    const auto status = std::filesystem::status(clip, ignored);
    return is_directory(status) || (!exists(status) && pattern_name(clip));
}

std::vector<Path> numbered_images(const Path& sequence) {
    std::error_code ignored;
    if (!std::filesystem::is_directory(sequence, ignored)) {
        const std::optional<NumberedName> pattern = pattern_name(sequence);
        return pattern ? images_fitting(sequence.parent_path(), *pattern) : std::vector<Path>{};
    }
    std::vector<ImageRun> runs = image_runs(ordinary_files(sequence));
    // Of the same frames in two formats, those made for a display show what their maker saw.
    const auto largest = std::ranges::max_element(runs, {}, [](const ImageRun& run) {
        return std::pair(run.images.size(), !run.after.ends_with(".exr"));
    });
    return largest == runs.end() ? std::vector<Path>{} : std::move(largest->images);
}

bool clip_exists(const Path& clip) {
    std::error_code ignored;
    return std::filesystem::exists(clip, ignored) || !numbered_images(clip).empty();
}

std::vector<std::int64_t> frame_places(const std::vector<Path>& images) {
    constexpr std::int64_t widest_mean_step = 25;
    std::vector<std::int64_t> in_order(images.size());
    std::iota(in_order.begin(), in_order.end(), 0);
    if (images.size() < 2) return in_order;
    const std::size_t offset =
        number_offset(images.front().filename().string(), images.back().filename().string());
    std::vector<std::int64_t> places;
    places.reserve(images.size());
    std::int64_t first = 0;
    for (const Path& image : images) {
        const std::string name = image.filename().string();
        std::int64_t number = -1;
        std::from_chars(name.data() + std::min(offset, name.size()), name.data() + name.size(),
                        number);
        if (places.empty()) first = number;
        if (number < 0 || (!places.empty() && number - first <= places.back())) return in_order;
        places.push_back(number - first);
    }
    return places.back() / widest_mean_step < std::ssize(places) ? places : in_order;
}

int missing_frames(const std::vector<Path>& images) {
    if (images.empty()) return 0;
    return static_cast<int>(frame_places(images).back() + 1 - std::ssize(images));
}

}  // namespace clipjury
