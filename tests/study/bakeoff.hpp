// A small synthetic bake-off on disk, and a rater who scores it as the window would.
#pragma once

#include <cmath>
#include <cstdlib>
#include <limits>

#include "core/error.hpp"
#include "core/random.hpp"
#include "decide/blind_study.hpp"
#include "media/encode/encoder.hpp"
#include "record/blindness.hpp"
#include "report/scorecard.hpp"
#include "scoring/trial_state.hpp"
#include "setup/init.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

struct ClipLook {
    Size size{32, 32};
    int frames = 4;
    int fps = 24;
    bool sound = false;
};

inline void replace_in(const Path& file, const std::string& from, const std::string& to) {
    std::string text = read_text(file);
    write_file(file, text.replace(text.find(from), from.size(), to));
}

// The text of the Error that `work` throws.
inline std::string error_of(const std::function<void()>& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.what();
    }
    return "nothing was thrown";
}

inline std::vector<RaterRecord> records_of(const Study& study) {
    Snapshot snapshot(study);
    snapshot.require_readable();
    return std::move(snapshot.records);
}

class Bakeoff {
public:
    Bakeoff() {
        platform::set_environment("XDG_CACHE_HOME", (scratch / "cache").string());
        platform::set_environment("XDG_DATA_HOME", (scratch / "data").string());
        platform::set_environment("XDG_STATE_HOME", (scratch / "state").string());
    }
    Bakeoff(const std::vector<std::string>& models, const std::vector<std::string>& prompts,
            int seeds = 1)
        : Bakeoff() {
        for (const std::string& model : models) add_model(model, prompts, seeds);
        init();
    }

    // Noise, which is different in every call.
    void add_clip(const Path& name, const ClipLook& look = {}) {
        std::filesystem::create_directories((folder / name).parent_path());
        Mp4Encoder encoder(folder / name, {.size = look.size,
                                           .frame_length = Time(std::chrono::seconds(1)) / look.fps,
                                           .preset = "ultrafast",
                                           .threads = 1,
                                           .sample_rate = look.sound ? 48000 : 0,
                                           .channels = 1});
        std::vector<std::uint8_t> pixels(static_cast<std::size_t>(look.size.area()) * 4);
        for (std::uint8_t& byte : pixels) byte = static_cast<std::uint8_t>(noise_.below(256));
        for (int frame = 0; frame < look.frames; ++frame) {
            encoder.add_rgb({pixels.data(), look.size.width * 4});
        }
        std::vector<float> tone(look.sound ? 48000 * look.frames / look.fps : 0);
        for (std::size_t i = 0; i < tone.size(); ++i) tone[i] = std::sin(static_cast<float>(i) / 9);
        if (look.sound) encoder.add_sound(tone);
        encoder.finish();
    }

    void add_model(const std::string& model, const std::vector<std::string>& prompts, int seeds = 1,
                   const ClipLook& look = {}) {
        for (const std::string& prompt : prompts) {
            for (int seed = 1; seed <= seeds; ++seed) {
                add_clip(fmt::format("{}/{}_{}.mp4", model, prompt, seed), look);
            }
        }
    }

    InitOutcome init() const {
        return init_study({.clips = folder,
                           .out = folder,
                           .pattern = "{model}/{prompt}_{seed}",
                           .rubric = std::filesystem::exists(folder / "rubric.toml") ||
                                             std::filesystem::exists(manifest)
                                         ? std::nullopt
                                         : std::optional<std::string>("standard")});
    }
    void edit(const std::string& from, const std::string& to) const {
        replace_in(manifest, from, to);
    }
    // A line under [scoring].
    void set(const std::string& line) const { edit("[scoring]\n", "[scoring]\n" + line + "\n"); }
    void append(const std::string& text) const { write_file(manifest, read_text(manifest) + text); }
    [[nodiscard]] Path scores_of(const std::string& rater) const {
        return folder / "scores" / (rater + ".sqlite");
    }

    Scratch scratch;
    Path folder = scratch / "study";
    Path manifest = folder / "study.toml";

private:
    Shuffler noise_{1};
};

using Opinion = std::function<int(const Subject&)>;

inline Opinion always(int score) {
    return [score](const Subject&) { return score; };
}

// One rater's window. The test may know the names; the window may not.
class OpenWindow {
public:
    OpenWindow(const Path& folder, const std::string& rater)
        : names(Study::load(folder)), blind(folder), session(blind.open_session(rater)) {}

    // Steps through the focused pane where that is needed, and scores it.
    static void give(TrialState& state, int score) {
        for (std::size_t pane = 0; pane < state.trial().panes.size(); ++pane) state.shown(pane);
        state.know(state.focus(), {.frames = 1});
        if (!state.allows(score)) state.saw(state.focus(), {0});
        state.score(score).value();
    }

    OpenWindow& score(const Opinion& opinion, int trials = std::numeric_limits<int>::max()) {
        for (; trials > 0 && !session.open_trials().empty(); --trials) {
            TrialState state(session);
            while (!state.complete()) {
                const Pane& focused = state.trial().panes[state.focus()];
                give(state, opinion(names.subject_of(focused.item)));
            }
            state.finish().value();
        }
        return *this;
    }

    void look_again(const Subject& subject, TrialState::Purpose purpose, int score) {
        TrialState state(session, names.find_item(subject).value(), purpose);
        give(state, score);
    }

    [[nodiscard]] int scored() const {
        return progress_of(session.design(), session.ledger()).scored;
    }

    Study names;
    BlindStudy blind;
    Session session;
};

}  // namespace clipjury::testing
