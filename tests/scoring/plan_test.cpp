#include "scoring/plan.hpp"

#include "core/random.hpp"
#include "scoring/rater.hpp"
#include "shims/catch.hpp"

namespace clipjury {
namespace {

using namespace testing;

std::vector<Trial> plan_of(const Field& field, std::uint64_t seed = 1) {
    return make_plan(field.design(), Ledger(), seed);
}

std::vector<int> models_in(const Design& design, const Trial& trial) {
    std::vector<int> models;
    models.reserve(trial.panes.size());
    for (const Pane& pane : trial.panes) models.push_back(design.item(pane.item).model.value);
    return models;
}

// Of the showings that count: the most by which a model has had one pane more than another.
int pane_bias(const Design& design, const Ledger& ledger) {
    std::map<std::tuple<AxisId, ModelId, int>, std::vector<int>> uses;
    for (ItemId id; id < design.end_item(); ++id) {
        const auto standing = ledger.standing(id);
        if (!standing) continue;
        auto& row = uses[{design.item(id).axis, design.item(id).model, standing->panes}];
        row.resize(static_cast<std::size_t>(standing->panes));
        ++row.at(static_cast<std::size_t>(standing->pane));
    }
    int bias = 0;
    for (const auto& [who, row] : uses) {
        bias = std::max(bias, std::ranges::max(row) - std::ranges::min(row));
    }
    return bias;
}

TEST_CASE("every clip is scored on one axis before any is scored on the next") {
    const std::vector<Trial> plan = plan_of({.options = {.repeats = 0.25}});
    CHECK(std::ranges::is_sorted(plan, {}, &Trial::axis));
    // Three seeds of four prompts, or three models on four prompts; and a quarter again.
    for (const AxisId axis : {plain_axis, stepping_axis, seeds_axis}) {
        CHECK(std::ranges::count(plan, axis, &Trial::axis) == 15);
    }
}

TEST_CASE("the baseline is in every trial, however many models there are") {
    Design design = Field{.models = 6}.design();
    design.baseline = ModelId{5};
    std::set<ItemId> shown;
    for (const Trial& trial : make_plan(design, Ledger(), 1)) {
        for (const Pane& pane : trial.panes) shown.insert(pane.item);
        if (trial.axis == seeds_axis) continue;
        CHECK(trial.panes.size() <= 4);
        CHECK(std::ranges::count(models_in(design, trial), 5) == 1);
    }
    CHECK(shown.size() == 6UL * 4 * 7);  // For each model and prompt, 3 clips on 2 axes and a set.
}

TEST_CASE("a trial shows one clip from each model for one prompt, or three seeds of one") {
    const Design design = Field().design();
    for (const Trial& trial : plan_of({})) {
        const std::vector<int> models = models_in(design, trial);
        std::set<ClipId> clips;
        for (const Pane& pane : trial.panes) {
            clips.insert(pane.clip);
            CHECK(design.item(pane.item).prompt == trial.prompt);
        }
        CHECK(clips.size() == 3);
        CHECK(std::set(models.begin(), models.end()).size() == (trial.axis == seeds_axis ? 1 : 3));
    }
}

TEST_CASE("more models than panes are split into even groups that change") {
    const Field field{.models = 5};
    const Design design = field.design();
    std::set<std::set<int>> groups;
    for (const Trial& trial : plan_of(field)) {
        if (trial.axis != plain_axis) continue;
        const std::vector<int> models = models_in(design, trial);
        CHECK((models.size() == 2 || models.size() == 3));
        groups.emplace(models.begin(), models.end());
    }
    CHECK(groups.size() > 8);
}

TEST_CASE("the order differs between raters and axes, and seeds are not paired") {
    const Field field{.prompts = 12};
    CHECK(plan_of(field, 1) != plan_of(field, 2));
    std::map<AxisId, std::vector<PromptId>> orders;
    int mixed_seeds = 0;
    for (const Trial& trial : plan_of(field)) {
        orders[trial.axis].push_back(trial.prompt);
        if (trial.axis != plain_axis) continue;
        if (trial.panes[0].clip.value % 3 != trial.panes[1].clip.value % 3) ++mixed_seeds;
    }
    CHECK(orders[plain_axis] != orders[stepping_axis]);
    CHECK(mixed_seeds > 12);  // Two in three of 36 by chance.
}

// The digest is that of GCC and libstdc++ on Debian. The Windows build has Clang and libc++.
TEST_CASE("a rater gets the same trials in the same order on every system") {
    std::string shown;
    const auto add = [&](const std::vector<Trial>& plan) {
        for (const Trial& trial : plan) {
            for (const Pane& pane : trial.panes) shown += std::to_string(pane.clip.value) + ' ';
            shown += '\n';
        }
    };
    for (int models = 2; models <= Field::most_models; ++models) {
        add(plan_of({.models = models, .prompts = 12, .options = {.repeats = 0.25, .round = 5}},
                    hash_text("ann")));
    }
    Rater rater;
    Session before = rater.open({});
    finish_study(before, 2);
    add(rater.open({.models = 5}).plan());
    CHECK(hash_text(shown) == 0x69B24E11C2D040ECU);
}

TEST_CASE("no model favours a pane, wherever the rater stops and however many repeats there are") {
    const Field field{.models = GENERATE(2, 3, 4), .prompts = 8, .options = {.repeats = 0.5}};
    Rater rater;
    Session session = rater.open(field);
    while (current_trial(session).axis == plain_axis) {
        finish_trial(session, 3);
        REQUIRE(pane_bias(session.design(), session.ledger()) <= 1);
    }
}

TEST_CASE("a round takes its prompts through every axis before the next begins") {
    std::vector<std::pair<int, int>> blocks;
    for (const Trial& trial : plan_of({.prompts = 5, .options = {.round = 3}})) {
        const std::pair block(trial.prompt.value < 3 ? 0 : 1, trial.axis.value);
        if (blocks.empty() || blocks.back() != block) blocks.push_back(block);
    }
    CHECK(blocks == decltype(blocks){{0, 0}, {0, 1}, {0, 2}, {1, 0}, {1, 1}, {1, 2}});
}

TEST_CASE("the trial of a refused clip shows the other panes") {
    std::multiset<std::size_t> sizes;
    for (const Trial& trial : plan_of({.prompts = 1, .refused = {{1, 0, 2}}})) {
        if (trial.axis == plain_axis) sizes.insert(trial.panes.size());
    }
    CHECK(sizes == std::multiset<std::size_t>{2, 3, 3});
}

TEST_CASE("an added model is mixed with scored clips, whose second scores only measure drift") {
    Rater rater;
    Session before = rater.open({});
    finish_study(before, 2);
    Session session = rater.open({.models = 4});
    for (const Trial& trial : session.plan()) {
        if (trial.axis != seeds_axis) CHECK(trial.panes.size() == 4);
    }
    finish_study(session, 3);
    const Design& design = session.design();
    for (ItemId id; id < design.end_item(); ++id) {
        const Item& item = design.item(id);
        if (!item.active) continue;
        const Standing standing = session.ledger().standing(id).value();
        CHECK(standing.score() == (item.model.value == 3 ? 3 : 2));
        if (item.axis == seeds_axis) continue;
        CHECK(standing.repeats == (item.model.value == 3 ? std::vector<int>{} : std::vector{3}));
    }
    CHECK(pane_bias(design, session.ledger()) <= 1);
}

// Takes a study through mishaps, and keeps its own account of the scores that should stand.
class MishapRun {
public:
    explicit MishapRun(std::uint64_t seed) : rater_{.seed = seed}, random_(seed) {
        field_.models = 2 + pick(3);
        field_.prompts = 1 + pick(2);
        field_.options = {.panes = 2 + pick(3), .repeats = 0.2, .round = pick(3)};
        reopen();
    }

    void happen(int mishap) {
        switch (mishap) {
            case 0: field_.models = std::min(field_.models + 1, Field::most_models); break;
            case 1: field_.prompts = std::min(field_.prompts + 1, Field::most_prompts); break;
            case 2: field_.withdrawn = {pick(Field::most_models)}; break;
            case 3: field_.refused.insert({pick(field_.models), pick(field_.prompts), 0}); break;
            case 4: field_.options.round = pick(3); break;
            case 5: std::ignore = session_->put_off(); return;
            case 6: undo(); return;
            case 7: correct(); return;
            case 8: session_->reveal(); return;
            default:
                for (int keys = pick(30); keys > 0 && !session_->open_trials().empty(); --keys) {
                    press_a_key();
                }
                return;
        }
        reopen();
    }

    void check_scores_stand() const {
        for (ItemId id; id < session_->design().end_item(); ++id) {
            const auto standing = session_->ledger().standing(id);
            const auto expected = scores_.find(id);
            REQUIRE(((standing ? standing->score() : 0) ==
                     (expected == scores_.end() ? 0 : expected->second)));
        }
    }

    void check_a_restart_changes_nothing() {
        const std::size_t events = rater_.record.size();
        const Session again = rater_.open(field_);
        const bool same =
            again.plan() == session_->plan() && again.open_trials() == session_->open_trials();
        REQUIRE((same));
        REQUIRE((rater_.record.size() == events));
    }

    void check_the_end() {
        while (!session_->open_trials().empty()) press_a_key();
        check_scores_stand();
        REQUIRE((progress_of(session_->design(), session_->ledger()).done()));
        // Models that share a trial can want the same pane, so the bias is not always 1.
        REQUIRE((pane_bias(session_->design(), session_->ledger()) <= 3));
    }

private:
    int pick(int limit) { return static_cast<int>(random_.below(static_cast<std::size_t>(limit))); }
    void reopen() { session_.emplace(rater_.open(field_)); }

    void press_a_key() {
        TrialState state = on_screen(*session_);
        if (state.complete()) {
            state.finish().value();
            return;
        }
        const ItemId item = state.trial().panes[state.focus()].item;
        const int score = 1 + pick(3);
        state.score(score).value();
        was_first_.push_back(scores_.emplace(item, score).second);
    }

    void undo() {
        const auto item = session_->undo();
        if (!item) return;
        if (was_first_.back()) scores_.erase(*item);
        was_first_.pop_back();
    }

    void correct() {
        if (scores_.empty()) return;
        auto& [item, score] = *std::next(scores_.begin(), pick(static_cast<int>(scores_.size())));
        const int corrected = 1 + pick(3);
        const bool taken = on_screen(TrialState(*session_, item, TrialState::Purpose::correction))
                               .score(corrected)
                               .has_value();
        REQUIRE((taken != session_->ledger().revealed()));
        if (taken) score = corrected;
    }

    Field field_;
    Rater rater_;
    Shuffler random_;
    std::optional<Session> session_;
    std::map<ItemId, int> scores_;
    std::vector<bool> was_first_;  // For each score that was given.
};

TEST_CASE("through any mishaps, scores stay, and placement is balanced and survives a restart") {
    for (std::uint64_t seed = 0; seed < 100; ++seed) {
        CAPTURE(seed);
        MishapRun run(seed);
        Shuffler mishaps(~seed);
        for (std::size_t left = mishaps.below(20); left > 0; --left) {
            run.happen(static_cast<int>(mishaps.below(16)));
            run.check_scores_stand();
            run.check_a_restart_changes_nothing();
        }
        run.check_the_end();
    }
}

}  // namespace
}  // namespace clipjury
