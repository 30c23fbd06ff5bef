#include "cli/reveal_gate.hpp"

#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"
#include "record/blindness.hpp"

namespace clipjury {
namespace {

bool has_begun(const Snapshot& snapshot, const std::string& rater) {
    return snapshot.record_of(rater).ledger.started();
}

}  // namespace

void RevealGate::admit(const Snapshot& snapshot) {
    const Study& study = snapshot.study;
    std::vector<std::string> blind = blind_viewers(snapshot, rater_);
    if (shown_ == Shown::wall)
        std::erase_if(blind, [&](const std::string& name) { return !has_begun(snapshot, name); });
    if (!blind.empty() && !reveal_) {
        fail(
            "{0} {1} {4} {2} and {1} not revealed, so its names and results stay "
            "hidden. --reveal shows them, and freezes the scores given so far. If you are {3}, say "
            "so with --rater NAME.",
            join_words(blind), blind.size() == 1 ? "has" : "have", study.paths().folder().string(),
            blind.size() == 1 ? "someone else" : "just one of them, or someone else",
            has_begun(snapshot, blind.front()) ? "started scoring" : "a share in");
    }
    for (const std::string& name : blind) to_reveal_.emplace_back(study.paths().manifest, name);
}

void RevealGate::open() const {
    for (const auto& [manifest, name] : to_reveal_) {
        const Study study = Study::load(manifest);
        if (!record_reveal(study, name)) continue;
        print_aside(
            fmt::format("Recorded the reveal of {} in {}.", name, study.paths().folder().string()));
    }
}

std::optional<std::string> blind_viewer(const Snapshot& snapshot, const std::string& rater) {
    try {
        for (const std::string& name : blind_viewers(snapshot, rater)) {
            if (has_begun(snapshot, name)) return name;
        }
        return std::nullopt;
    } catch (const Error&) {
        // Whoever cannot be shown to have revealed is taken to be blind.
        return rater.empty() ? platform::login_name() : rater;
    }
}

}  // namespace clipjury
