#include "viewer/player.hpp"

#include <array>

#include "support/support.hpp"
#include "viewer/fake_clips.hpp"

namespace clipjury::testing {
namespace {

struct OnePane {
    static PlayerClips opened(FakeClips& library) {
        PlayerClips clips;
        clips.shown.push_back(library.open({"a"}, {}, ClipUse::shown));
        return clips;
    }
    bool update() {
        const bool changed = player.refresh();
        return player.present(std::array{Size{64, 36}}, false) || changed;
    }

    FakeClips clips;
    Player player{opened(clips)};
};

TEST_CASE_METHOD(OnePane, "a jump is under way until its frame is there, and a step is no jump") {
    clips.decoded = 1;
    update();
    player.target().step(1);
    update();
    CHECK_FALSE(player.jumping());
    player.target().go_to({3});
    update();
    CHECK(player.jumping());
    clips.decoded = 4;
    update();
    CHECK_FALSE(player.jumping());
}

TEST_CASE_METHOD(OnePane, "decoding ahead waits for a jump to be on screen, and not for a step") {
    clips.decoded = 1;
    update();
    player.presented();
    player.target().step(1);
    update();
    CHECK_FALSE(clips.last_demand.landing);
    player.target().go_to({3});
    update();
    CHECK(clips.last_demand.landing);
    clips.decoded = 4;
    update();
    CHECK(clips.last_demand.landing);
    player.presented();
    update();
    CHECK_FALSE(clips.last_demand.landing);
}

TEST_CASE_METHOD(OnePane, "the window is drawn again when the number on screen becomes sure") {
    clips.unsure_from = Frame{2};
    update();
    CHECK(player.frame_sure(0));
    player.target().go_to({3});
    update();
    CHECK_FALSE(player.frame_sure(0));
    clips.unsure_from = Frame{3};
    CHECK_FALSE(update());
    clips.unsure_from.reset();
    CHECK(update());
    CHECK(player.frame_sure(0));
}

TEST_CASE_METHOD(OnePane, "a withdrawn picture stays unsure, even once the count has passed it") {
    clips.unsure_from = Frame{1};
    update();
    player.target().go_to({3});
    update();
    clips.edition = clips.decoded = 1;
    clips.unsure_from.reset();
    update();
    CHECK((player.jumping() && !player.frame_sure(0) && !player.caught_up()));
    clips.decoded = 4;
    CHECK(update());
    CHECK((!player.jumping() && player.frame_sure(0) && player.caught_up()));
}

}  // namespace
}  // namespace clipjury::testing
