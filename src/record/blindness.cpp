#include "record/blindness.hpp"

#include "platform/system.hpp"

namespace clipjury {

std::vector<std::string> blind_viewers(const Study& study, const Roster& roster,
                                       const std::string& rater, bool anyone_here) {
    const std::string named = rater.empty() ? platform::login_name() : rater;
    std::vector<std::string> blind;
    if (is_blind(study, roster, named)) blind.push_back(named);
    if (!rater.empty() || !anyone_here) return blind;
    for (const RaterRecord& record : readable_records(study, roster)) {
        if (record.scored_here && is_blind(record) && rater_key(record.name) != rater_key(named)) {
            blind.push_back(record.name);
        }
    }
    return blind;
}

}  // namespace clipjury
