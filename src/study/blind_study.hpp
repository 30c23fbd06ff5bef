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
#include "core/geometry.hpp"
#include "media/decode/source.hpp"
#include "report/scorecard.hpp"
#include "scoring/session.hpp"
#include "study/race/assignment.hpp"
#include "study/scores/overview.hpp"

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

struct NamedClip {
    std::string label;  // Such as "veo-3.1, seed 42".
    ClipFile file;
};

class BlindStudy {
public:
    // Reads the study and checks the rubric's lock. It opens no clip, so it is quick at any size.
    explicit BlindStudy(const Path& study);
    BlindStudy(BlindStudy&&) noexcept;
    BlindStudy& operator=(BlindStudy&&) noexcept;
    ~BlindStudy();

    [[nodiscard]] std::string title() const;  // One that names no model.
    [[nodiscard]] bool synthetic() const;
    [[nodiscard]] bool is_pack() const;  // A pack cannot reveal.
    // Whom it was made for, if it is a pack for one rater.
    [[nodiscard]] std::optional<std::string> pack_rater() const;
    [[nodiscard]] const std::vector<Region>& masks() const;
    [[nodiscard]] bool trim_to_shortest() const;
    [[nodiscard]] bool crop() const;
    // Where only some models have sound, it plays on an audio axis alone.
    [[nodiscard]] bool sound_plays_on(const Axis& axis) const;
    [[nodiscard]] PromptCard prompt(PromptId prompt) const;
    // To hand to the frame cache, and to nothing else.
    [[nodiscard]] ClipFile file_of(ClipId clip) const;
    // All active clips of the prompt, whose shortest sets the length when trimming.
    [[nodiscard]] std::vector<ClipId> clips_of(PromptId prompt) const;

    // Reads scores/, and mends or makes the rater's file. The session writes through this object,
    // so it must not outlive it. It reads no other rater's file, and mends the rater's own again
    // when it ends. Throws Error for a name that cannot be a file's.
    Session open_session(const std::string& rater);
    // Scores for this clip are stored with this content hash from now on.
    void know_hash(ClipId clip, std::string hash);

    // Covers the region on every clip, for every rater. Throws Error if it cannot be stored.
    void add_mask(Session& session, Region region);

    // Reads scores/ afresh. Any thread may run it, even once this object is gone. It throws Error
    // if someone has scored under other rules.
    [[nodiscard]] std::function<StudyNews()> news_job() const;
    // Takes in other raters' masks. If a race has changed what is to be scored, it plans the
    // session again and gives true, so call it between trials.
    bool take_news(const StudyNews& news, Session& session);
    // What the rater should be told about the race, as of opening or of the last news.
    [[nodiscard]] const std::vector<std::string>& notices() const;

    // Read afresh from scores/.
    [[nodiscard]] std::vector<RaterProgress> other_raters() const;
    [[nodiscard]] std::vector<Ledger> other_ledgers() const;

    // The rest throw Error unless the session's rater has revealed.

    [[nodiscard]] Path revealed_manifest() const;
    // Work that may run on any thread, and may be slow: it looks into every clip.
    [[nodiscard]] std::function<Scorecard()> scorecard_job() const;
    // The model's clips for a prompt; every ranked model's first if `model` is empty. Nine at most.
    [[nodiscard]] std::vector<NamedClip> named_clips(const std::string& model,
                                                     const std::string& prompt) const;
    // Withdraws all but the contenders, and gives the sentences that say what to do next.
    std::string start_runoff(const Scorecard& card);
    [[nodiscard]] Path folder() const;
    // Writes report.html in the study's folder, and gives its path.
    Path save_report(const Scorecard& card) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
