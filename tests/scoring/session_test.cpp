#include "scoring/rater.hpp"
#include "shims/catch.hpp"

namespace clipjury {
namespace {

using namespace testing;

constexpr int frames_in_a_clip = 4;

TrialState loaded(TrialState state) {
    for (std::size_t pane = 0; pane < state.trial().panes.size(); ++pane) {
        state.know(pane, {.frames = frames_in_a_clip});
    }
    return on_screen(std::move(state));
}

void step_through(TrialState& state, std::size_t pane, std::initializer_list<int> frames) {
    for (const int frame : frames) state.saw(pane, {frame});
}

int scored(const Session& session) {
    return progress_of(session.design(), session.ledger()).scored;
}

std::string refusal(const Attempt& attempt) { return attempt ? "taken" : attempt.error(); }

TEST_CASE("a score moves the focus on, and a trial ends only when every pane has one") {
    Rater rater;
    Session session = rater.open({});
    TrialState state = on_screen(session);
    state.focus_on(std::size_t{1});
    CHECK(state.score(5));
    CHECK(state.focus() == 2);
    CHECK(state.score(1));
    CHECK(state.focus() == 0);
    CHECK_THAT(refusal(state.finish()), ContainsSubstring("A has no score"));
    CHECK_FALSE(state.score(0));
    CHECK_FALSE(state.score(6));
    CHECK(state.score(2));
    CHECK(state.finish());
    CHECK(session.block_progress().scored == 1);
    CHECK(session.block_progress().total == 12);
}

TEST_CASE("keys typed ahead score no pane that has not been on screen") {
    Rater rater;
    Session session = rater.open({});
    TrialState state(session);
    CHECK_THAT(refusal(state.score(1)), ContainsSubstring("A has not been on screen"));
    state.shown(0);
    CHECK(state.score(1));
    CHECK_FALSE(state.score(2));
    CHECK_FALSE(state.finish());
    CHECK(scored(session) == 1);

    skip_to(session, seeds_axis);
    TrialState seeds(session);
    seeds.shown(0);
    seeds.shown(2);
    CHECK_FALSE(seeds.score(3));
    seeds.shown(1);
    CHECK(seeds.score(3));
}

TEST_CASE("a session that is planned again drops a model, and resumes the same after a restart") {
    Rater rater;
    Session session = rater.open({});
    finish_trial(session, 3);
    const Field fewer{.withdrawn = {1}};
    session.replan(fewer.design(), Rater::fingerprint_of(fewer));
    for (const Trial& trial : session.plan()) {
        for (const Pane& pane : trial.panes) CHECK(session.design().item(pane.item).active);
    }
    finish_trial(session, 3);
    const Session again = rater.open(fewer);
    CHECK(again.plan() == session.plan());
    CHECK(again.open_trials() == session.open_trials());
}

TEST_CASE("a score that could not be stored is not shown as taken") {
    Rater rater;
    Session session = rater.open({});
    TrialState state = on_screen(session);
    rater.disk_full = true;
    CHECK_THROWS(state.score(3).has_value());
    CHECK_FALSE(state.score_of(0));
    CHECK(state.focus() == 0);
    rater.disk_full = false;
    CHECK(state.score(3));
    CHECK(scored(rater.open({})) == 1);
}

TEST_CASE("a restart resumes at the same pane of the same trial") {
    Rater rater;
    Session session = rater.open({});
    finish_trial(session, 3);
    CHECK(on_screen(session).score(4));
    Session again = rater.open({});
    const TrialState resumed(again);
    CHECK(resumed.trial() == current_trial(session));
    CHECK(resumed.score_of(0) == 4);
    CHECK(resumed.focus() == 1);
}

TEST_CASE("a 5 needs every frame of that clip, and a 4 the same or a mark") {
    Rater rater;
    Session session = rater.open({});
    skip_to(session, stepping_axis);
    TrialState state = loaded(TrialState(session));
    step_through(state, 0, {0, 1, 3});
    step_through(state, 1, {0, 1, 2, 3});
    CHECK(state.allows(3));
    CHECK_THAT(refusal(state.score(5)), ContainsSubstring("Inspect (S) does that"));
    CHECK_THAT(refusal(state.score(4)), ContainsSubstring("marked"));
    CHECK(state.first_unseen()->second == Frame{2});

    SECTION("a mark on another pane does not help") {
        state.set_mark(2, {.frame = {1}, .fault = Fault::limb});
        CHECK_FALSE(state.score(4));
    }
    SECTION("a mark that does not say what is wrong does not help") {
        state.set_mark(0, {.frame = {1}});
        CHECK_FALSE(state.score(4));
    }
    SECTION("the mark that a 4 rests on stays") {
        state.set_mark(0, {.frame = {1}, .fault = Fault::limb});
        CHECK_FALSE(state.score(5));
        CHECK(state.score(4));
        state.set_mark(0, {.frame = {1}, .note = "a third hand"});
        state.set_mark(0, {.frame = {2}});
        CHECK(state.marks(0).front().fault == Fault::limb);
        CHECK_FALSE(state.remove_mark(0, {1}));
        CHECK(state.remove_mark(0, {2}));
    }
    SECTION("the last frame allows a 5, once the decoder has found the end") {
        step_through(state, 0, {2});
        state.know(0, {.frames = frames_in_a_clip, .frames_exact = false});
        CHECK_FALSE(state.score(5));
        state.know(0, {.frames = frames_in_a_clip});
        CHECK(state.score(5));
    }
    SECTION("frames that were seen are remembered after a restart") {
        state.save_seen();
        Session again = rater.open({});
        CHECK(loaded(TrialState(again)).first_unseen()->second == Frame{2});
    }
}

TEST_CASE("a correction obeys the stepping rule, and is counted") {
    Rater rater;
    Session session = rater.open({});
    skip_to(session, stepping_axis);
    const ItemId item = current_trial(session).panes[0].item;
    finish_trial(session, 2);
    TrialState sheet = loaded(TrialState(session, item, TrialState::Purpose::correction));
    CHECK(sheet.score(2));  // The same again is no change.
    CHECK_FALSE(sheet.score(5));
    step_through(sheet, 0, {0, 1, 2, 3});
    CHECK(sheet.score(5));
    CHECK(session.ledger().standing(item)->score() == 5);
    CHECK(session.ledger().standing(item)->corrections == 1);
}

TEST_CASE("three seeds take one score") {
    Rater rater;
    Session session = rater.open({});
    skip_to(session, seeds_axis);
    const int before = scored(session);
    TrialState state = on_screen(session);
    CHECK(state.score(4));
    CHECK(state.complete());
    CHECK(state.score_of(2) == 4);
    CHECK(scored(session) == before + 1);
}

TEST_CASE("undo goes back through earlier trials, and stops at the start of the axis") {
    Rater rater;
    Session session = rater.open({});
    skip_to(session, stepping_axis);
    const Trial first = current_trial(session);
    finish_trial(session, 2);
    CHECK(on_screen(session).score(1));

    CHECK(session.undo());
    CHECK(current_trial(session) != first);
    CHECK(session.undo() == first.panes[2].item);
    CHECK(current_trial(session) == first);
    CHECK(current_trial(rater.open({})) == first);
    CHECK(TrialState(session).focus() == 2);
    CHECK(session.undo());
    CHECK(session.undo());
    CHECK_FALSE(session.undo());
    CHECK(scored(session) == 36);
}

TEST_CASE("undoing a second key on one pane brings the first back") {
    Rater rater;
    Session session = rater.open({});
    TrialState state = on_screen(session);
    CHECK(state.score(2));
    state.focus_on(std::size_t{0});
    CHECK(state.score(5));
    CHECK(state.score_of(0) == 5);
    CHECK(session.undo());
    CHECK(state.score_of(0) == 2);
}

TEST_CASE("a trial that is put off comes back at the end of its axis") {
    Rater rater;
    Session session = rater.open({});
    const Trial hard = current_trial(session);
    CHECK(session.put_off());
    for (int others = 0; others < 11; ++others) {
        CHECK(current_trial(session) != hard);
        finish_trial(session, 3);
    }
    CHECK(current_trial(session) == hard);
    CHECK_FALSE(session.put_off());
}

TEST_CASE("a repeat shows no earlier score or mark, and does not count twice") {
    Rater rater;
    Session session = rater.open({.options = {.repeats = 0.25}});
    std::set<ItemId> met;
    std::vector<ItemId> repeated;
    while (current_trial(session).axis == plain_axis) {
        TrialState state = on_screen(session);
        CHECK_FALSE(state.score_of(0));
        CHECK(state.marks(0).empty());
        state.set_mark(0, {});
        for (const Pane& pane : state.trial().panes) {
            const bool is_new = met.insert(pane.item).second;
            if (!is_new) repeated.push_back(pane.item);
            CHECK(state.score(is_new ? 2 : 5));
        }
        CHECK(state.finish());
    }
    CHECK(scored(session) == 36);
    REQUIRE(repeated.size() == 9);
    for (const ItemId item : repeated) {
        CHECK(session.ledger().standing(item)->score() == 2);
        CHECK(session.ledger().standing(item)->repeats == std::vector{5});
    }
}

TEST_CASE("a pane that cannot be shown is never scored, and its trial waits for another sitting") {
    Rater rater;
    Session session = rater.open({});
    TrialState state = on_screen(session);
    state.know(0, {.readable = false});
    CHECK_FALSE(state.score(1));
    state.focus_on(std::size_t{1});
    CHECK(state.score(3));
    CHECK(state.score(3));
    CHECK(state.finish());
    finish_study(session, 3);
    CHECK_FALSE(progress_of(session.design(), session.ledger()).done());

    Session again = rater.open({});
    CHECK(current_trial(again) == state.trial());
    finish_trial(again, 3);
    CHECK(progress_of(again.design(), again.ledger()).done());
    CHECK(rater.open({}).open_trials().empty());
}

TEST_CASE("finishing does not reveal") {
    Rater rater;
    Session session = rater.open({});
    finish_study(session, 3);
    CHECK_FALSE(session.ledger().revealed());
}

TEST_CASE("the reveal freezes the scores so far, and later ones count and are told apart") {
    Rater rater;
    Session session = rater.open({});
    TrialState state = on_screen(session);
    const std::vector<Pane> panes = state.trial().panes;
    CHECK(state.score(2));
    session.reveal();
    CHECK_FALSE(session.undo());
    CHECK_FALSE(
        on_screen(TrialState(session, panes[0].item, TrialState::Purpose::correction)).score(3));
    CHECK_FALSE(
        on_screen(TrialState(session, panes[0].item, TrialState::Purpose::second_look)).score(3));
    CHECK(state.score(4));
    state.focus_on(std::size_t{0});
    CHECK_THAT(refusal(state.score(3)), ContainsSubstring("frozen"));

    const Ledger ledger(rater.record);
    CHECK(ledger.standing(panes[0].item)->score() == 2);
    CHECK_FALSE(ledger.standing(panes[0].item)->after_reveal);
    CHECK(ledger.standing(panes[1].item)->after_reveal);
}

TEST_CASE("a second look at a clip that raters are far apart on keeps the first score") {
    Rater ann;
    Rater bob;  // With the same seed, and so the same first trial.
    Session anns = ann.open({});
    Session bobs = bob.open({});
    const ItemId disputed = current_trial(anns).panes[1].item;
    for (const int score : {2, 1, 3}) CHECK(on_screen(anns).score(score));
    finish_trial(bobs, 3);
    const std::vector others{bobs.ledger()};
    CHECK(far_apart(anns.design(), anns.ledger(), others) == std::vector{disputed});

    TrialState look = on_screen(TrialState(anns, disputed, TrialState::Purpose::second_look));
    CHECK_FALSE(look.score_of(0));
    CHECK(look.score(2));
    CHECK(on_screen(TrialState(anns, disputed, TrialState::Purpose::correction)).score(4));
    CHECK(anns.ledger().standing(disputed)->first == 1);
    CHECK(anns.ledger().standing(disputed)->score() == 4);
    CHECK(far_apart(anns.design(), anns.ledger(), others).empty());
}

TEST_CASE("the time left follows the rater's own pace, and leaves out a break") {
    Rater rater;
    Session session = rater.open({.prompts = 12});
    for (int trial = 0; trial < 30; ++trial) {
        if (trial == 15) rater.clock += 3600;
        TrialState state = on_screen(session);
        while (!state.complete()) {
            rater.clock += 2;
            CHECK(state.score(3));
        }
        CHECK(state.finish());
    }
    CHECK(session.seconds_left(true) == Approx(6 * 3 * 2).epsilon(0.05));
    CHECK(session.seconds_left(false) > session.seconds_left(true));
    CHECK(rough_duration(20) == "under a minute");
    CHECK(rough_duration(700) == "about 12 minutes");
    CHECK(rough_duration(9100) == "about 2.5 hours");
}

}  // namespace
}  // namespace clipjury
