#include "record/wall_looks.hpp"

#include <algorithm>
#include <limits>

#include "core/formats/toml_reader.hpp"
#include "core/random.hpp"
#include "platform/system.hpp"
#include "record/this_machine.hpp"
#include "study/folder.hpp"

namespace clipjury {
namespace {

struct WallLook {
    std::string rater;
    // The account's mark, if `rater` is only its login name: anyone who scores there may have
    // looked.
    std::string machine;
    double at = 0;  // Seconds since 1970.
};

Path looks_folder(const StudyPaths& paths) { return paths.scores() / "wall"; }

WallLook read_look(const Path& file) {
    const TomlTable root = TomlTable::parse(read_text(file), file.string());
    root.require_format(1);
    return {root.required_text("rater"), root.text("machine").value_or(""),
            root.number("at", 0, std::numeric_limits<double>::max()).value_or(0)};
}

// When the rater gave each answer: any event that would alone count as having started.
std::vector<double> answer_times(const RaterRecord& record) {
    std::vector<double> times;
    for (const StoredEvent& stored : record.events) {
        if (Ledger(std::span(&stored.event, 1)).started()) times.push_back(stored.event.at);
    }
    return times;
}

// Empty if the rater judged nothing after a look.
std::string note_on(const RaterRecord& record, std::span<const WallLook> looks) {
    const std::vector<double> answers = answer_times(record);
    const auto is_theirs = [&](const WallLook& look) {
        return rater_key(look.rater) == rater_key(record.name);
    };
    const auto judged_after = [&](const WallLook& look) {
        const bool there = !look.machine.empty() &&
                           std::ranges::any_of(record.events, [&](const StoredEvent& stored) {
                               return stored.id.starts_with(look.machine);
                           });
        if (!there && !is_theirs(look)) return std::ptrdiff_t{0};
        return std::ranges::count_if(answers, [&](double at) { return at >= look.at; });
    };
    const WallLook& first = *std::ranges::max_element(looks, {}, [&](const WallLook& look) {
        return std::pair(judged_after(look), is_theirs(look));
    });
    const std::ptrdiff_t after = judged_after(first);
    if (after == 0) return {};
    const std::ptrdiff_t all = std::ssize(answers);
    const std::string when =
        after == all ? "before they began"
                     : fmt::format("before the last {} of their {} answers", after, all);
    return is_theirs(first)
               ? fmt::format("{} saw the clips under their models' names, on the wall, {}.",
                             record.name, when)
               : fmt::format(
                     "{} may have seen the clips under their models' names: the wall was opened "
                     "on their computer {}.",
                     record.name, when);
}

}  // namespace

void record_wall_look(const StudyPaths& paths, const std::string& rater) {
    const WallLook look{rater.empty() ? platform::login_name() : rater,
                        rater.empty() ? make_machine_mark() : "", seconds_since_1970()};
    const Path file =
        looks_folder(paths) /
        fmt::format("{:016x}.toml", hash_text(look.machine + '\n' + rater_key(look.rater)));
    if (std::error_code ignored; std::filesystem::exists(file, ignored)) return;
    make_folder(looks_folder(paths));
    write_file(file, fmt::format("format = 1\nrater = {}\nmachine = {}\nat = {:.6f}\n",
                                 toml_quote(look.rater), toml_quote(look.machine), look.at));
}

std::vector<std::string> wall_notes(const StudyPaths& paths, std::span<const RaterRecord> records) {
    std::vector<std::string> notes;
    std::vector<WallLook> looks;
    for (const Path& file : files_in(looks_folder(paths), ".toml")) {
        try {
            looks.push_back(read_look(file));
        } catch (const Error&) {
            notes.push_back(fmt::format(
                "Someone saw the clips under their models' names, on the wall. Who that was "
                "cannot be read from scores/wall/{}.",
                file.filename().string()));
        }
    }
    if (looks.empty()) return notes;
    for (const RaterRecord& record : records) {
        if (std::string note = note_on(record, looks); !note.empty())
            notes.push_back(std::move(note));
    }
    return notes;
}

}  // namespace clipjury
