// A field of models and a rater for it, with the record kept in memory.
#pragma once

#include <set>
#include <stdexcept>
#include <tuple>

#include "scoring/trial_state.hpp"

namespace clipjury::testing {

inline constexpr AxisId plain_axis{0};
inline constexpr AxisId stepping_axis{1};
inline constexpr AxisId seeds_axis{2};

// Handles stay the same as the field changes: what is not in it yet is inactive.
struct Field {
    static constexpr int most_models = 6;
    static constexpr int most_prompts = 12;
    static constexpr int seeds = 3;

    int models = 3;
    int prompts = 4;
    ScoringOptions options{.repeats = 0};
    std::set<int> withdrawn;
    std::set<std::tuple<int, int, int>> refused;  // Model, prompt and seed.

    [[nodiscard]] Design design() const {
        Design design{.axes = {{.id = "plain"},
                               {.id = "stepping", .stepping = true},
                               {.id = "seeds", .scope = Scope::seeds}},
                      .options = options};
        for (int prompt = 0; prompt < most_prompts; ++prompt) {
            for (int model = 0; model < most_models; ++model) add_items(design, model, prompt);
        }
        return design;
    }

private:
    void add_items(Design& design, int model, int prompt) const {
        const bool in = model < models && prompt < prompts && !withdrawn.contains(model);
        Item all_seeds{seeds_axis, {model}, {prompt}, {}, in};
        for (int seed = 0; seed < seeds; ++seed) {
            const ClipId clip{(prompt * most_models + model) * seeds + seed};
            const bool came = !refused.contains({model, prompt, seed});
            for (const AxisId axis : {plain_axis, stepping_axis}) {
                design.items.push_back({axis, {model}, {prompt}, {clip}, in && came});
            }
            all_seeds.clips.push_back(clip);
            all_seeds.active = all_seeds.active && came;
        }
        design.items.push_back(all_seeds);
    }
};

struct Rater {
    std::uint64_t seed = 1;
    std::vector<Event> record;
    double clock = 1000;
    bool disk_full = false;

    static std::string fingerprint_of(const Field& field) {
        std::string text = std::to_string(field.options.round);
        const Design design = field.design();
        for (const Item& item : design.items) text += item.active ? '1' : '0';
        return text;
    }

    // As after a restart: only the record is carried over.
    Session open(const Field& field) {
        SessionSetup setup{.design = field.design(), .rater_seed = seed, .record = record};
        setup.fingerprint = fingerprint_of(field);
        setup.write = [this](const Event& event) {
            if (disk_full) throw std::runtime_error("the disk is full");
            record.push_back(event);
        };
        setup.now = [this] { return clock; };
        return Session(std::move(setup));
    }
};

// As once the window has drawn every pane.
inline TrialState on_screen(TrialState state) {
    for (std::size_t pane = 0; pane < state.trial().panes.size(); ++pane) state.shown(pane);
    return state;
}

inline TrialState on_screen(Session& session) { return on_screen(TrialState(session)); }

inline void finish_trial(Session& session, int score) {
    TrialState state = on_screen(session);
    while (!state.complete()) state.score(score).value();
    state.finish().value();
}

inline void finish_study(Session& session, int score) {
    while (!session.open_trials().empty()) finish_trial(session, score);
}

inline const Trial& current_trial(const Session& session) {
    return session.trial(session.open_trials().front());
}

inline void skip_to(Session& session, AxisId axis) {
    while (current_trial(session).axis != axis) finish_trial(session, 3);
}

}  // namespace clipjury::testing
