#include "study/scores/roster.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/error.hpp"
#include "core/shell.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr std::size_t max_rater_name_bytes = 100;

std::string rater_key(std::string_view name) { return fold(trim(name)); }

bool named_after(const Path& file, const std::string& rater) {
    return rater_key(file.stem().string()) == rater_key(rater);
}

std::vector<Path> score_files_in(const Path& folder) {
    std::vector<Path> files;
    std::error_code error;
    for (const auto& entry : std::filesystem::directory_iterator(folder, error)) {
        // macOS leaves a hidden "._NAME" beside each file on a shared drive.
        if (entry.path().filename().string().starts_with('.')) continue;
        if (fold(entry.path().extension().string()) == ".sqlite") files.push_back(entry.path());
    }
    if (error && error != std::errc::no_such_file_or_directory) {
        fail("Cannot read the folder {}: {}.", folder.string(), error.message());
    }
    std::ranges::sort(files);
    return files;
}

// The scores in `shorter` that came after it parted from `longer`, as when a rater went on in two
// copies of a study. An event's time identifies it.
std::size_t scores_only_in(const Path& shorter, const Path& longer) {
    const auto time_of = [](const StoredEvent& stored) { return stored.event.at; };
    const std::vector<StoredEvent> events = read_stored_events(shorter);
    const std::vector<StoredEvent> kept = read_stored_events(longer);
    return static_cast<std::size_t>(
        std::count_if(std::ranges::mismatch(events, kept, {}, time_of, time_of).in1, events.end(),
                      [](const StoredEvent& stored) { return gives_a_score(stored.event.kind); }));
}

std::string why_passed_over(const Path& shorter, const Path& longer) {
    try {
        const std::size_t own = scores_only_in(shorter, longer);
        if (own == 0) return "has no more in it, and is passed over";
        return fmt::format("is shorter and is passed over, with {} given only there",
                           counted(own, "score"));
    } catch (const Error&) {
        return "is shorter and is passed over. One of the two is damaged";
    }
}

// A record only grows, so of two copies the longer is the later.
void drop_copies(std::vector<ScoreFileHead> heads, Roster& roster) {
    std::ranges::stable_sort(heads, std::greater{}, [](const ScoreFileHead& head) {
        return std::pair(head.events, named_after(head.path, head.rater));
    });
    std::map<std::pair<std::string, std::string>, Path> kept;
    for (ScoreFileHead& head : heads) {
        const auto [first, is_new] = kept.insert({{rater_key(head.rater), head.pack}, head.path});
        if (is_new) {
            roster.files.push_back(std::move(head));
            continue;
        }
        roster.notes.push_back(fmt::format("{} has two score files. {} counts. {} {}.", head.rater,
                                           first->second.filename().string(),
                                           head.path.filename().string(),
                                           why_passed_over(head.path, first->second)));
    }
}

// An outside rater may have the same login name as one of the team. That file is no copy.
void tell_namesakes_apart(Roster& roster) {
    std::ranges::stable_sort(roster.files, {}, [](const ScoreFileHead& head) {
        return std::pair(!head.pack.empty(), !named_after(head.path, head.rater));
    });
    std::set<std::string> taken;
    for (ScoreFileHead& head : roster.files) {
        if (taken.insert(rater_key(head.rater)).second) continue;
        const std::string file = head.path.filename().string();
        roster.notes.push_back(fmt::format(
            "{} came from a pack under the name {}, which another rater has. It counts as a rater "
            "of its own; remove it if they are one person.",
            file, head.rater));
        head.rater += fmt::format(" ({})", file);
    }
}

std::vector<std::string> changes_since(const ScoreFileHead& head, const Study& study) {
    std::vector<std::string> changes;
    if (head.lock->rubric == study.rubric().source) return changes;
    return rubric_changes(parse_rubric(head.lock->rubric, "The rubric in " + head.path.string()),
                          study.rubric());
}

}  // namespace

const ScoreFileHead* Roster::find(const std::string& rater) const {
    for (const UnreadableScores& file : unreadable) {
        if (named_after(file.path, rater)) throw Error(file.message);
    }
    const auto found = std::ranges::find(
        files, rater_key(rater), [](const ScoreFileHead& head) { return rater_key(head.rater); });
    return found == files.end() ? nullptr : &*found;
}

const RubricLock* Roster::lock() const {
    const RubricLock* earliest = nullptr;
    for (const ScoreFileHead& head : files) {
        if (head.lock && (earliest == nullptr || head.lock->at < earliest->at))
            earliest = &*head.lock;
    }
    return earliest;
}

Roster read_roster(const StudyPaths& paths) {
    Roster roster;
    std::vector<ScoreFileHead> heads;
    for (const Path& file : score_files_in(paths.scores())) {
        try {
            ScoreFileHead head = read_score_head(file);
            if (!head.rater.empty()) {
                heads.push_back(std::move(head));
                continue;
            }
            roster.notes.push_back(
                fmt::format("{} is empty. If that rater has given scores, copy their file again.",
                            file.filename().string()));
        } catch (const Error& error) {
            roster.unreadable.push_back({file, error.what()});
        }
    }
    drop_copies(std::move(heads), roster);
    tell_namesakes_apart(roster);
    std::ranges::sort(roster.files, {}, [](const auto& head) { return rater_key(head.rater); });
    return roster;
}

void require_locked_rubric(const Study& study, const Roster& roster) {
    const StudyPaths& paths = study.paths();
    for (const ScoreFileHead& head : roster.files) {
        if (!head.lock) continue;
        const RubricLock& first = *roster.lock();
        const std::string other_rules = fmt::format(
            "{} was scored under other rules than the study's first score, so the two cannot count "
            "together. Move it out of scores/.",
            head.path.string());
        if (const auto changes = changes_since(head, study); !changes.empty()) {
            const std::string restore = fmt::format(
                "To go back, run `clipjury rubric {} > {}`. To try other weights, use "
                "`clipjury report --what-if`.",
                shell_word(paths.folder().string()), shell_word(paths.rubric().string()));
            const bool first_holds = changes_since({head.path, {}, {}, first}, study).empty();
            fail(
                "The rubric locked at the first score, and is not the one that {} was scored "
                "with:\n  {}\n{}",
                head.path.string(), fmt::join(changes, "\n  "),
                first_holds ? other_rules : restore);
        }
        if (head.lock->undelivered == study.manifest().undelivered) continue;
        if (first.undelivered == study.manifest().undelivered) throw Error(other_rules);
        fail(
            "`undelivered` locked with the rubric at the first score: it was \"{0}\" and is now "
            "\"{1}\". To go back, write undelivered = \"{0}\" under [scoring] in {2}.",
            name_of(first.undelivered), name_of(study.manifest().undelivered),
            paths.manifest.string());
    }
}

ScoreFileHead new_score_file(const Study& study, const std::string& rater) {
    const std::string name(trim(rater));
    // Windows's rules as well, because the file is made to be sent and shared.
    if (name.empty() || name.size() > max_rater_name_bytes || name.starts_with('.') ||
        name.find_first_of(R"(/\:*?"<>|)") != std::string::npos || printable_line(name) != name) {
        fail(
            "A rater's name becomes a file's name. Give one of 1 to {} bytes that does not start "
            "with a dot and has none of / \\ : * ? \" < > |",
            max_rater_name_bytes);
    }
    const Path file = study.paths().scores() / (name + ".sqlite");
    std::error_code ignored;
    if (std::filesystem::exists(file, ignored)) {
        const ScoreFileHead there = read_score_head(file);
        if (!there.rater.empty() && rater_key(there.rater) != rater_key(name)) {
            fail("{} holds the scores of {}. Score under that name, or rename the file.",
                 file.string(), there.rater);
        }
    }
    make_folder(study.paths().scores());
    return {.path = file, .rater = name, .pack = study.manifest().pack};
}

}  // namespace clipjury
