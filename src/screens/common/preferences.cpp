#include "screens/common/preferences.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>

#include "core/error.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/study_file.hpp"
#include "core/window_options.hpp"
#include "platform/system.hpp"
#include "setup/import_source.hpp"
#include "study/study.hpp"

namespace clipjury {
namespace {

constexpr std::size_t most_recent = 8;
constexpr int farthest_window = 100'000;

Path state_file(const char* name) {
    return platform::user_folder(platform::UserFolder::state) / name;
}

void keep(const char* name, const std::string& text) {
    try {
        make_folder(state_file(name).parent_path());
        write_file(state_file(name), text);
    } catch (const Error&) {
        return;
    }
}

void keep_recent(const std::vector<Path>& folders) {
    std::ostringstream text;
    for (const Path& folder : folders) text << folder << '\n';
    keep("recent.txt", text.str());
}

}  // namespace

Preferences Preferences::load() {
    Preferences usual{.rater = platform::login_name()};
    try {
        const TomlTable file =
            TomlTable::parse(read_text(state_file("window.toml")), "window.toml");
        const auto length = [&](const char* key, int low) {
            return file.integer(key, low, farthest_window).value_or(0);
        };
        const Rect window{length("x", -farthest_window), length("y", -farthest_window),
                          length("width", 0), length("height", 0)};
        return {.rater = file.text("rater").value_or(usual.rater),
                .return_to = file.text("return_to").value_or(""),
                .window = window.empty() ? std::nullopt : std::optional(window),
                .maximised = file.flag("maximised").value_or(true),
                .zoom = file.number("zoom", 0.5, 2).value_or(1)};
    } catch (const Error&) {
        return usual;
    }
}

void Preferences::save() const {
    const Rect place = window.value_or(Rect{});
    keep("window.toml",
         fmt::format(
             "rater = {}\nx = {}\ny = {}\nwidth = {}\nheight = {}\nmaximised = {}\nzoom = {}\n"
             "return_to = {}\n",
             toml_quote(rater), place.x, place.y, place.width, place.height, maximised, zoom,
             toml_quote(return_to)));
}

std::vector<Path> recent_studies() {
    std::vector<Path> folders;
    std::ifstream list(state_file("recent.txt"));
    for (Path folder; folders.size() < most_recent && list >> folder;) {
        if (study_file_at(folder)) folders.push_back(folder);
    }
    return folders;
}

void remember_study(const Path& study) {
    std::vector<Path> folders = recent_studies();
    const Path latest = source_folder(study);
    std::erase(folders, latest);
    folders.insert(folders.begin(), latest);
    keep_recent(folders);
}

void forget_study(const Path& folder) {
    std::vector<Path> folders = recent_studies();
    std::erase(folders, folder);
    keep_recent(folders);
}

std::vector<std::vector<Path>> recent_comparisons() {
    std::vector<std::vector<Path>> all;
    std::ifstream list(state_file("comparisons.txt"));
    for (std::size_t count = 0; all.size() < most_recent && list >> count;) {
        if (count == 0 || count > max_compared_clips) break;
        std::vector<Path> files(count);
        for (Path& file : files) list >> file;
        if (list) all.push_back(std::move(files));
    }
    return all;
}

void remember_comparison(const std::vector<Path>& files) {
    std::vector<std::vector<Path>> all = recent_comparisons();
    std::erase_if(all,
                  [&](const auto& other) { return std::ranges::is_permutation(other, files); });
    all.insert(all.begin(), files);
    std::ostringstream text;
    for (const std::vector<Path>& one : all) {
        text << one.size();
        for (const Path& file : one) text << ' ' << file;
        text << '\n';
    }
    keep("comparisons.txt", text.str());
}

}  // namespace clipjury
