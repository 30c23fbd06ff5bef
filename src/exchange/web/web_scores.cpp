#include "exchange/web/web_scores.hpp"

#include "core/error.hpp"
#include "exchange/web/replay.hpp"
#include "record/pack_key.hpp"

namespace clipjury {

ScoreFile read_web_scores(const Study& study, const Path& file) {
    const std::string label = file.string();
    std::error_code ignored;
    const ReturnedFile returned = read_returned_file(file);
    const Path key_file = pack_key_path(study.paths(), returned.pack);
    if (!std::filesystem::exists(key_file, ignored)) {
        fail("{} is from another study: its pack was not made from this one.", label);
    }
    const PackKey key = read_pack_key(key_file);
    if (!key.web || !key.lock) fail("{} names a pack that was not made for a browser.", label);
    const PackedTrials trials =
        read_packed_trials(packed_trials_path(study.paths(), key.id),
                           parse_rubric(key.lock->rubric, key_file.string()).axes);
    return {.path = file,
            .rater = key.rater,
            .pack = key.id,
            .events = replay_returned(returned, trials, key.lock->at, label)};
}

}  // namespace clipjury
