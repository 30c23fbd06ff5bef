#include "decide/evidence/earlier_studies.hpp"

#include <fmt/core.h>

#include <set>

#include "core/whole_path.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "record/blindness.hpp"

namespace clipjury {
namespace {

Path previous_of(const Study& study) {
    const Path& written = study.manifest().previous;
    return written.empty() ? written : study.paths().resolve(written);
}

}  // namespace

void add_earlier_studies(const Study& study, const std::string& viewer, Evidence& evidence,
                         const ProgressCallback& progress) {
    std::set<Path> met{real_path(study.paths().manifest)};
    for (Path next = previous_of(study); !next.empty();) {
        const Path place = std::exchange(next, {});
        // The page gets sent round, so it names the folder and gives no path.
        const auto leave_out = [&](std::string_view why) {
            evidence.notes.push_back(fmt::format("The trend leaves out the earlier study {}: {}.",
                                                 real_path(place).filename().string(), why));
        };
        try {
            Study older = Study::load(place);
            if (!met.insert(real_path(older.paths().manifest)).second) {
                evidence.notes.emplace_back("The chain of earlier studies goes round in a circle.");
                return;
            }
            next = previous_of(older);
            const Snapshot snapshot(std::move(older), Certainty::exact, progress);
            if (blind_viewers(snapshot, viewer).empty()) {
                evidence.earlier.push_back(
                    build_evidence(snapshot, {.controls = false, .trend = false}, progress));
            } else {
                leave_out("someone here is still scoring it blind");
            }
        } catch (const Error& error) {
            leave_out("it is missing, or cannot be read");
            std::error_code ignored;
            if (std::filesystem::exists(place, ignored)) evidence.advice.emplace_back(error.what());
        }
    }
}

}  // namespace clipjury
