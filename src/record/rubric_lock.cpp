// The part of score_folder.hpp that holds a study to the rules of its first score or pack.
#include <fmt/format.h>

#include <algorithm>
#include <tuple>

#include "core/error.hpp"
#include "core/formats/toml_edit.hpp"
#include "platform/file_access.hpp"
#include "platform/shell.hpp"
#include "record/score_folder.hpp"
#include "record/terms.hpp"
#include "rubric/pick_question.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

struct HeldLock {
    const RubricLock* lock;
    Path file;
    const PackKey* pack;  // If the lock is a pack's.
};

// The earliest first.
std::vector<HeldLock> locks_in(const ScoreFolder& folder) {
    std::vector<HeldLock> locks;
    for (const RaterFiles& rater : folder.raters) {
        for (const ScoreFile& file : rater.files) {
            if (file.lock) locks.push_back({&*file.lock, file.path, nullptr});
        }
    }
    for (const PackKey& key : folder.packs) {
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

std::string command_to_go_back(const HeldLock& held, const Study& study) {
    const StudyPaths& paths = study.paths();
    if (rubric_changes_since(*held.lock, study, held.file).empty()) {
        return fmt::format("To go back, write undelivered = \"{}\" under [scoring] in {}.",
                           name_of(held.lock->undelivered), paths.manifest.string());
    }
    return fmt::format(
        "To go back to the rubric that {} holds, run `clipjury rubric {} > {}`. To try other "
        "weights, use `clipjury report --what-if`.",
        held.file.string(), platform::shell_word(paths.folder().string()),
        platform::shell_word(paths.rubric().string()));
}

// Empty unless the lock is that of a pack which has not come back.
std::string command_to_cancel(const HeldLock& held, const Study& study, const ScoreFolder& folder) {
    if (held.pack == nullptr || folder.returned(held.pack->id)) return {};
    return fmt::format(
        "If nobody will score that pack, `clipjury pack {} --cancel {}` lifts its lock.",
        platform::shell_word(study.paths().folder().string()), platform::shell_word(held.pack->id));
}

// The changed rubric is kept as rubric.toml.bak.
void put_rules_back(const StudyPaths& paths, const RubricLock& lock) {
    if (!pick_question_of(parse_rubric(lock.rubric, "The locked rubric"))) {
        std::ignore = platform::replace_file(paths.rubric(), paths.rubric() += ".bak");
        write_file(paths.rubric(), lock.rubric);
    }
    edit_manifest(paths.manifest,
                  [&](Manifest& manifest) { manifest.undelivered = lock.undelivered; });
}

// The question is in study.toml, so the way back is not through rubric.toml.
void require_locked_question(const HeldLock& held, const Study& study) {
    const std::optional<std::string> locked =
        pick_question_of(parse_rubric(held.lock->rubric, "The rubric in " + held.file.string()));
    if (locked == pick_question_of(study.rubric())) return;
    const Path file = study.paths().manifest;
    const std::string setting =
        locked ? fmt::format("method = \"picks\" and question = {}", toml_quote(*locked))
               : "method = \"rubric\"";
    throw Error(locked ? fmt::format("This study locked as picks, with the question: {}", *locked)
                       : "This study locked with a rubric, so it cannot be judged by picks.",
                {.in_terminal = fmt::format("To go back, write {} under [scoring] in {}.", setting,
                                            file.string()),
                 .button = "Put it back",
                 .action = [=] {
                     edit_manifest(file, [&](Manifest& edited) { edited.plan.ask(locked); });
                 }});
}

}  // namespace

const RubricLock* ScoreFolder::lock() const {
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
    if (lock.undelivered != now && !study.manifest().undelivered_unset) {
        changes.push_back(fmt::format(R"(the rule for undelivered clips was "{}" and is now "{}")",
                                      name_of(lock.undelivered), name_of(now)));
    }
    return changes;
}

void require_locked_rubric(const Study& study, const ScoreFolder& folder) {
    const std::vector<HeldLock> locks = locks_in(folder);
    for (const HeldLock& held : locks) {
        const std::vector<std::string> changes = changes_since(*held.lock, study, held.file);
        if (changes.empty()) continue;
        const std::string cancel = command_to_cancel(held, study, folder);
        if (&held != &locks.front()) {
            throw Error(
                fmt::format("{} has other rules than the study's first score or pack, so the "
                            "two cannot count together: {}. Move it out of its folder.",
                            held.file.string(), fmt::join(changes, "; ")),
                {.in_terminal = cancel});
        }
        require_locked_question(held, study);
        throw Error(
            fmt::format("The rules locked {}, but {}.",
                        held.pack != nullptr ? "when a pack was made" : "at the first score",
                        fmt::join(changes, "; ")),
            {.in_terminal = command_to_go_back(held, study) + (cancel.empty() ? "" : '\n' + cancel),
             .in_window = "Scores count together only under the same rules.",
             .button = "Put the rules back",
             .action = [paths = study.paths(), lock = *held.lock] {
                 put_rules_back(paths, lock);
             }});
    }
    // A lock from format 1 has no terms, so a later one may be the first that has.
    const auto first =
        std::ranges::find_if(locks, [](const HeldLock& held) { return !held.lock->terms.empty(); });
    if (first != locks.end()) require_locked_terms(study, first->lock->terms);
}

}  // namespace clipjury
