#include "record/blindness.hpp"

#include <algorithm>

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
    const std::string name = or_login_name(rater);
    const RaterRecord* record = snapshot.find(name);
    const bool listed = std::ranges::any_of(
        snapshot.study.manifest().plan.raters,
        [&](const ManifestRater& one) { return rater_key(one.name) == rater_key(name); });
    return (record != nullptr && is_blind(*record)) || (listed && !has_revealed(snapshot, name));
}

bool has_revealed(const Snapshot& snapshot, const std::string& rater) {
    return snapshot.record_of(or_login_name(rater)).ledger.revealed();
}

std::vector<std::string> blind_viewers(const Snapshot& snapshot, const std::string& rater) {
    const std::string named = or_login_name(rater);
    std::vector<std::string> blind;
    if (is_blind(snapshot, named)) blind.push_back(named);
    if (!rater.empty()) return blind;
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
    const std::string name = checked_rater_name(or_login_name(rater));
    const RaterRecord* record = now.find(name);
    RecordWriter(now.study, now.folder, record != nullptr ? *record : RaterRecord{name})
        .append(name_event(study, {.kind = EventKind::reveal, .at = seconds_since_1970()}));
    return true;
}

}  // namespace clipjury
