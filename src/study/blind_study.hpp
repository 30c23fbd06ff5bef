// A study as one rater's window may use it. This is the gate between names and handles: nothing
// here gives a model's name until that rater has revealed, and no error does either.
// The main thread only, except where it says otherwise.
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

namespace clipjury {

struct PromptCard {
    std::string text;  // The id, where the study has no text.
    std::optional<Path> reference;
};

struct RaterProgress {
    std::string name;
    Progress progress;
    bool revealed = false;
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

    [[nodiscard]] bool synthetic() const;
    [[nodiscard]] bool is_pack() const;  // A pack cannot reveal.
    [[nodiscard]] const std::vector<Region>& masks() const;
    [[nodiscard]] bool trim_to_shortest() const;
    // Where only some models have sound, it plays on an audio axis alone.
    [[nodiscard]] bool sound_plays_on(const Axis& axis) const;
    [[nodiscard]] PromptCard prompt(PromptId prompt) const;
    // To hand to the frame cache, and to nothing else.
    [[nodiscard]] ClipFile file_of(ClipId clip) const;
    // All active clips of the prompt, whose shortest sets the length when trimming.
    [[nodiscard]] std::vector<ClipId> clips_of(PromptId prompt) const;

    // Opens or makes the rater's score file. The session writes through this object, so it must
    // not outlive it. Throws Error for a name that cannot be a file's.
    Session open_session(const std::string& rater);
    // Scores for this clip are stored with this content hash from now on.
    void know_hash(ClipId clip, std::string hash);

    // Read afresh from scores/.
    [[nodiscard]] std::vector<RaterProgress> other_raters() const;
    [[nodiscard]] std::vector<Ledger> other_ledgers() const;

    // The rest throw Error unless the session's rater has revealed.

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
