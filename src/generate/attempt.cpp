#include "generate/attempt.hpp"

#include <algorithm>
#include <cctype>
#include <tuple>

#include "core/error.hpp"
#include "core/formats/toml_edit.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/names/portable_name.hpp"
#include "core/random.hpp"
#include "media/decode/facts.hpp"
#include "platform/file_access.hpp"
#include "setup/import_source.hpp"

namespace clipjury {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view request_file_name = "request.toml";

// Safe on any system and in any shell. A name that had to change gains a hash, to stay distinct.
std::string file_name_for(const std::string& name) {
    constexpr std::size_t longest = 60;
    std::string safe = name.substr(0, longest);
    std::ranges::replace_if(
        safe,
        [](unsigned char c) {
            return c >= 0x80 || (std::isalnum(c) == 0 && c != '-' && c != '.' && c != '_');
        },
        '_');
    if (safe.starts_with('.') || safe.starts_with('-')) safe.front() = '_';
    safe = portable_name(safe);
    return safe == name ? safe : fmt::format("{}-{:08x}", safe, hash_text(name) >> 32);
}

Path unfinished_folder(const StudyPaths& paths) { return logs_folder(paths) / "unfinished"; }

}  // namespace

Path logs_folder(const StudyPaths& paths) { return source_folder(paths.folder()) / "logs"; }

Path ClipRequest::stem() const {
    return Path("clips") / file_name_for(model) /
           (file_name_for(prompt) + "_" + file_name_for(seed));
}

Path ClipRequest::log(const StudyPaths& paths) const {
    return (logs_folder(paths) / stem().lexically_relative("clips")) += ".log";
}

ClipAttempt ClipAttempt::begin(const StudyPaths& paths, const ClipRequest& request) {
    ClipAttempt attempt{request, unfinished_folder(paths) / random_token()};
    make_folder(attempt.folder);
    make_folder(request.log(paths).parent_path());
    write_file(prompt_file_beside(attempt.output()), request.text);
    write_file(attempt.folder / request_file_name,
               toml_lines({{"model", toml_quote(request.model)},
                           {"prompt", toml_quote(request.prompt)},
                           {"seed", toml_quote(request.seed)},
                           {"text", toml_quote(request.text)}}));
    return attempt;
}

// Some generators add an extension of their own, and LTX-Video takes the path for a folder.
Path ClipAttempt::finished_clip() const {
    const Path asked = output();
    std::error_code ignored;
    const std::vector<Path> clips =
        fs::is_regular_file(asked, ignored) ? std::vector{asked} : clips_in(folder);
    if (clips.empty() || !fs::is_regular_file(fs::symlink_status(clips.front(), ignored)))
        fail("wrote no video file at {{output}}");
    if (clips.size() > 1) fail("wrote several clips, and none at {{output}}");
    bool damaged = false;
    try {
        damaged = probe_clip({clips.front()}, ProbeDepth::exact).damaged;
    } catch (const Error& error) {
        fail("wrote a file that does not decode: {}", error.what());
    }
    if (damaged) fail("wrote a clip that is damaged or cut short");
    return clips.front();
}

void ClipAttempt::set_aside(const StudyPaths& paths) const {
    const Path aside = request.log(paths).replace_extension(".failed");
    std::error_code ignored;
    // Without this, it is no attempt, even if the folder cannot be moved.
    fs::remove(folder / request_file_name, ignored);
    fs::remove_all(aside, ignored);
    std::ignore = platform::replace_file(folder, aside);
}

std::vector<ClipAttempt> unfinished_attempts(const StudyPaths& paths) {
    std::vector<ClipAttempt> attempts;
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(unfinished_folder(paths), ignored)) {
        const Path file = entry.path() / request_file_name;
        if (!fs::exists(file, ignored)) continue;
        const TomlTable asked = TomlTable::parse(read_text(file), file.string());
        attempts.push_back({{asked.required_text("model"), asked.required_text("prompt"),
                             asked.required_text("seed"), asked.required_text("text")},
                            entry.path()});
    }
    return attempts;
}

}  // namespace clipjury
