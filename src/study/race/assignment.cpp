#include "study/race/assignment.hpp"

namespace clipjury {

Assignment assign_work(const Study& study, const Roster& /*roster*/,
                       std::span<const RaterRecord> /*records*/, const std::string& /*rater*/,
                       const AssignmentRequest& /*request*/) {
    return {.design = study.design(), .fingerprint = study.fingerprint()};
}

std::string race_notice(const Assignment& before, const Assignment& now) {
    if (now.decided)
        return before.decided ? "" : "The study is decided. There is no more to score.";
    if (now.models_out <= before.models_out) return {};
    return now.models_out == before.models_out + 1
               ? "A model is out, so its clips no longer appear."
               : "More than one model is out, so their clips no longer appear.";
}

}  // namespace clipjury
