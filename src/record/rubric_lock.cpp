// The part of roster.hpp that holds a study to the rules of its first score or pack.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/error.hpp"
#include "platform/file_access.hpp"
#include "platform/shell.hpp"
#include "record/roster.hpp"
#include "record/terms.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

struct HeldLock {
    const RubricLock* lock;
    Path file;
    const PackKey* pack;  // If the lock is a pack's.
};

// The earliest first.
std::vector<HeldLock> locks_in(const Roster& roster) {
    std::vector<HeldLock> locks;
    for (const RaterFiles& rater : roster.raters) {
        for (const ScoreFile& file : rater.files) {
            if (file.lock) locks.push_back({&*file.lock, file.path, nullptr});
        }
    }
    for (const PackKey& key : roster.packs) {
        if (key.lock && !key.cancelled) locks.push_back({&*key.lock, key.file, &key});
    }
    std::ranges::stable_sort(locks, {}, [](const HeldLock& held) { return held.lock->at; });
    return locks;
}

std::vector<std::string> rubric_changes_since(const RubricLock& lock, const Study& study,
                                              const Path& file) {
    if (lock.rubric == study.rubric().source) return {};
    return rubric_changes(parse_rubric(lock.rubric, "The rubric in " + file.string()),
                          study.rubric());
}

std::string_view when_locked(const HeldLock& held) {
    return held.pack != nullptr ? "when a pack was made" : "at the first score";
}

// What has changed since the study's first lock, and how to go back.
std::string describe_broken_lock(const HeldLock& held, const Study& study) {
    const StudyPaths& paths = study.paths();
    const RubricLock& lock = *held.lock;
    const std::string_view when = when_locked(held);
    if (const auto changes = rubric_changes_since(lock, study, held.file); !changes.empty()) {
        return fmt::format(
            "The rubric locked {}, and is not the one that {} holds:\n  {}\nTo go back, run "
            "`clipjury rubric {} > {}`. To try other weights, use `clipjury report --what-if`.",
            when, held.file.string(), fmt::join(changes, "\n  "),
            platform::shell_word(paths.folder().string()),
            platform::shell_word(paths.rubric().string()));
    }
    return fmt::format(
        "`undelivered` locked with the rubric {3}: it was \"{0}\" and is now \"{1}\". To go "
        "back, write undelivered = \"{0}\" under [scoring] in {2}.",
        name_of(lock.undelivered), name_of(study.manifest().undelivered), paths.manifest.string(),
        when);
}

// The changed rubric is kept as rubric.toml.bak.
void put_rules_back(const StudyPaths& paths, const RubricLock& lock) {
    std::ignore = platform::replace_file(paths.rubric(), paths.rubric() += ".bak");
    write_file(paths.rubric(), lock.rubric);
    edit_manifest(paths.manifest,
                  [&](Manifest& manifest) { manifest.undelivered = lock.undelivered; });
}

}  // namespace

const RubricLock* Roster::lock() const {
    const std::vector<HeldLock> locks = locks_in(*this);
    return locks.empty() ? nullptr : locks.front().lock;
}

RubricLock lock_of(const Study& study, double at) {
    return {study.rubric().source, study.manifest().undelivered, at,
            study.is_pack() ? "" : lock_terms(study)};
}

std::vector<std::string> changes_since(const RubricLock& lock, const Study& study,
                                       const Path& file) {
    const Undelivered now = study.manifest().undelivered;
    std::vector<std::string> changes = rubric_changes_since(lock, study, file);
    if (lock.undelivered != now) {
        changes.push_back(fmt::format(R"(the rule for undelivered clips was "{}" and is now "{}")",
                                      name_of(lock.undelivered), name_of(now)));
    }
    return changes;
}

void require_locked_rubric(const Study& study, const Roster& roster) {
    const std::vector<HeldLock> locks = locks_in(roster);
    for (const HeldLock& held : locks) {
        const std::vector<std::string> changes = changes_since(*held.lock, study, held.file);
        if (changes.empty()) continue;
        std::string message =
            &held != &locks.front()
                ? fmt::format(
                      "{} has other rules than the study's first score or pack, so the two "
                      "cannot count together:\n  {}\nMove it out of its folder.",
                      held.file.string(), fmt::join(changes, "\n  "))
                : describe_broken_lock(held, study);
        if (held.pack != nullptr && !roster.returned(held.pack->id)) {
            message += fmt::format(
                "\nIf nobody will score that pack, `clipjury pack {} --cancel {}` lifts its lock.",
                platform::shell_word(study.paths().folder().string()),
                platform::shell_word(held.pack->id));
        }
        if (&held != &locks.front()) {
            throw BrokenLock(message,
                             fmt::format("{} has other rules than the study's first score or pack: "
                                         "{}. Move it out of the study's folder.",
                                         held.file.filename().string(), fmt::join(changes, "; ")),
                             {});
        }
        throw BrokenLock(
            message,
            fmt::format("The rules locked {}, but {}.", when_locked(held),
                        fmt::join(changes, "; ")),
            [paths = study.paths(), lock = *held.lock] { put_rules_back(paths, lock); });
    }
    // A lock from format 1 has no terms, so a later one may be the first that has.
    const auto first =
        std::ranges::find_if(locks, [](const HeldLock& held) { return !held.lock->terms.empty(); });
    if (first != locks.end()) require_locked_terms(study, first->lock->terms);
}

}  // namespace clipjury
