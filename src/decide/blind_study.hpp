// A study as one rater's window may use it. This is the gate between names and handles: nothing
// here gives a model's name until that rater has revealed, and no error does either.
// One thread at a time.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/presentation.hpp"
#include "core/progress.hpp"
#include "decide/assignment.hpp"
#include "decide/overview.hpp"
#include "decide/picks/pick_session.hpp"
#include "media/decode/source.hpp"
#include "scoring/session.hpp"

namespace clipjury {

struct PromptCard {
    std::string text;  // The id, where the study has no text.
    std::optional<Path> reference;
};

// What has changed in the study's folder since the window opened.
struct StudyNews {
    std::vector<RaterProgress> raters;  // The others who have given a score.
    std::vector<Ledger> ledgers;        // Theirs, in the same order.
    std::vector<Region> masks;          // Those that raters have added.
    Assignment work;                    // This rater's.
};

class BlindStudy {
public:
    // Reads the study and checks the rubric's lock. The first time, it looks for logos. Throws
    // Error if the organiser has yet to choose whether to trim or crop.
    explicit BlindStudy(const Path& study, const ProgressCallback& progress = ignore_progress);
    BlindStudy(BlindStudy&&) noexcept;
    BlindStudy& operator=(BlindStudy&&) noexcept;
    ~BlindStudy();

    [[nodiscard]] std::string title() const;  // One that names no model.
    [[nodiscard]] bool synthetic() const;
    [[nodiscard]] bool is_pack() const;  // A pack cannot reveal.
    // How every clip of the prompt is to be shown. A mask that is added changes it.
    [[nodiscard]] Presentation presentation(PromptId prompt) const;
    // Where only some models have sound, it plays on an audio axis alone.
    [[nodiscard]] bool sound_plays_on(const Axis& axis) const;
    [[nodiscard]] PromptCard prompt(PromptId prompt) const;
    // To hand to the frame cache, and to nothing else.
    [[nodiscard]] ClipFile file_of(ClipId clip) const;

    // Reads scores/, and mends or makes the rater's file. The session writes through this object,
    // so it must not outlive it. It reads no other rater's file, and mends the rater's own again
    // when it ends. Throws Error for a name that cannot be a file's.
    Session open_session(const std::string& rater);
    // In a study of picks, the way through it for the rater whose session was just opened.
    [[nodiscard]] std::optional<PickSession> open_picks(Session& session) const;
    // Scores for this clip are stored with this content hash from now on.
    void know_hash(ClipId clip, std::string hash);

    // Covers that part of the whole picture on every clip, for every rater. Throws Error if it
    // cannot be stored.
    void add_mask(Session& session, Region region);

    // Reads scores/ afresh. Any thread may run it, even once this object is gone. It throws Error
    // if someone has scored under other rules.
    [[nodiscard]] std::function<StudyNews()> news_job() const;
    // Takes in other raters' masks. If a race has changed what is to be scored, it plans the
    // session again and gives true, so call it between trials.
    bool take_news(const StudyNews& news, Session& session);
    // What the rater should be told about the race, as of opening or of the last news.
    [[nodiscard]] const std::vector<std::string>& notices() const;

    // The way to names and results. Throws Error unless the session's rater has revealed.
    [[nodiscard]] Path revealed_manifest() const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
