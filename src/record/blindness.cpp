#include "record/blindness.hpp"

#include "platform/system.hpp"
#include "record/record_writer.hpp"

namespace clipjury {
namespace {

std::string or_login_name(const std::string& rater) {
    return rater.empty() ? platform::login_name() : rater;
}

}  // namespace

bool is_blind(const RaterRecord& record) {
    return record.ledger.started() && !record.ledger.revealed();
}

bool is_blind(const Snapshot& snapshot, const std::string& rater) {
    const RaterRecord* record = snapshot.find(or_login_name(rater));
    return record != nullptr && is_blind(*record);
}

std::vector<std::string> blind_viewers(const Snapshot& snapshot, const std::string& rater,
                                       bool anyone_here) {
    const std::string named = or_login_name(rater);
    std::vector<std::string> blind;
    if (is_blind(snapshot, named)) blind.push_back(named);
    if (!rater.empty() || !anyone_here) return blind;
    for (const RaterRecord& record : snapshot.records) {
        if (record.scored_here && is_blind(record) && rater_key(record.name) != rater_key(named)) {
            blind.push_back(record.name);
        }
    }
    return blind;
}

bool record_reveal(const Study& study, const std::string& rater) {
    const Snapshot now(study, Certainty::quick);
    if (!is_blind(now, rater)) return false;
    RecordWriter(now.study, now.folder, now.record_of(or_login_name(rater)))
        .append(name_event(study, {.kind = EventKind::reveal, .at = seconds_since_1970()}));
    return true;
}

}  // namespace clipjury
