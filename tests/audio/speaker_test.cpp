#include "audio/speaker.hpp"

#include <algorithm>
#include <cmath>
#include <thread>

#include "media/decode/clip_reader.hpp"
#include "support/support.hpp"

namespace clipjury {
namespace {

using namespace std::chrono_literals;

// Two seconds, silent but for one sample in the left channel at one second.
Cue click_cue() {
    auto sound = std::make_shared<Sound>();
    sound->stereo.resize(std::size_t{4} * sound_rate);
    sound->stereo[std::size_t{2} * sound_rate] = 16'000;
    return {.sound = std::move(sound), .loop_end = 2s};
}

std::unique_ptr<Speaker> loopback() {
    auto speaker = Speaker::open_loopback();
    REQUIRE(speaker);
    return speaker;
}

// What reaches the ear in the next `length`, with the speaker fed as the window feeds it.
std::vector<std::int16_t> listen(Speaker& speaker, std::chrono::milliseconds length) {
    std::vector<std::int16_t> stereo(2 * Samples(length).count());
    const std::size_t block = 2 * Samples(20ms).count();
    for (std::size_t at = 0; at < stereo.size(); at += block) {
        speaker.render(std::span(stereo).subspan(at, std::min(block, stereo.size() - at)));
        speaker.feed();
    }
    return stereo;
}

int loudest(const std::vector<std::int16_t>& stereo) { return std::ranges::max(stereo); }

double seconds_to_loudest(const std::vector<std::int16_t>& stereo) {
    return static_cast<double>(std::ranges::max_element(stereo) - stereo.begin()) / 2 / sound_rate;
}

double seconds_heard(const Speaker& speaker) { return to_seconds(speaker.heard().value()); }

}  // namespace

TEST_CASE("a click sounds with its frame, and a late one is left late") {
    const testing::Scratch dir;
    testing::output_of(
        {"bash", testing::source_dir() / "tests/tools/awkward_clips.sh", dir.path(), "clicks"});
    for (const auto& [name, late] : {std::pair{"click.mp4", 0.0}, {"click_late.mkv", 0.25}}) {
        INFO(name);
        const ClipReader reader({dir / name});
        const Cue cue{.sound = std::make_shared<Sound>(read_sound(dir / name, reader.origin())),
                      .loop_end = reader.times()->end()};
        const double due = to_seconds(reader.times()->start({24})) + late;
        const auto speaker = loopback();
        speaker->play(cue, {});
        CHECK(seconds_to_loudest(listen(*speaker, 1900ms)) == Approx(due).margin(0.01));

        // The picture follows heard(), so that is what must be on frame 24 as the click comes out.
        speaker->play(cue, 700ms);
        for (int ms = 0; ms < 1000 && loudest(listen(*speaker, 1ms)) < 4000;) ++ms;
        CHECK(seconds_heard(*speaker) == Approx(due).margin(0.01));
    }
}

TEST_CASE("the clock follows what was rendered, at any speed and round the loop") {
    for (const double speed : {0.125, 0.5, 1.0, 2.0, 8.0}) {
        INFO("speed " << speed);
        Cue cue = click_cue();
        cue.loop_start = 500ms;
        cue.loop_end = 1513ms;
        cue.speed = speed;
        const auto speaker = loopback();
        CHECK_FALSE(speaker->heard());
        speaker->play(cue, 600ms);
        for (int step = 1; step <= 30; ++step) {
            listen(*speaker, 70ms);
            const double error = seconds_heard(*speaker) - (0.6 + step * 0.07 * speed);
            REQUIRE(std::abs(std::remainder(error, 1.013)) < 0.002 * speed + 0.001);
            REQUIRE((speaker->heard() >= cue.loop_start && speaker->heard() < cue.loop_end));
        }
    }
}

TEST_CASE("it plays on at any speed if it is fed every 100 ms") {
    for (const double speed : {1.0, 8.0}) {
        Cue cue = click_cue();
        cue.speed = speed;
        const auto speaker = loopback();
        speaker->play(cue, {});
        std::vector<std::int16_t> tenth(2 * Samples(100ms).count());
        for (int turn = 0; turn < 30; ++turn) {
            speaker->render(tenth);
            speaker->feed();
        }
        CHECK(speaker->playing() == cue);
    }
}

TEST_CASE("a cue's loop, offset and gain are heard, in the right channel") {
    Cue cue = click_cue();
    cue.offset = 200ms;
    cue.loop_start = 1s;
    cue.loop_end = 1500ms;
    cue.gain = 0.5F;
    const auto speaker = loopback();
    speaker->play(cue, 1s);
    for (int lap = 0; lap < 4; ++lap) {
        const auto stereo = listen(*speaker, 500ms);
        CHECK(seconds_to_loudest(stereo) == Approx(0.2).margin(0.002));
        const auto left = std::ranges::max_element(stereo);
        CHECK(*left == Approx(8000).margin(100));
        CHECK((left - stereo.begin()) % 2 == 0);
        CHECK(std::abs(left[1]) <= 2);  // Dither.
    }
}

TEST_CASE("playing from before the loop starts within it") {
    Cue cue = click_cue();
    cue.loop_start = 1500ms;
    const auto speaker = loopback();
    speaker->play(cue, 900ms);
    CHECK(speaker->heard() >= cue.loop_start);
    CHECK(loudest(listen(*speaker, 600ms)) <= 2);
}

TEST_CASE("a burst holds the sound of its own step, once, and is not a clock") {
    const auto speaker = loopback();
    const Time frame = Time(1s) / 24;
    for (int step = 22; step <= 26; ++step) {
        INFO("step " << step);
        speaker->burst(click_cue(), step * frame, (step + 1) * frame);
        CHECK_FALSE(speaker->heard());
        CHECK(loudest(listen(*speaker, 60ms)) == Approx(step == 24 ? 16'000 : 0).margin(200));
        CHECK(loudest(listen(*speaker, 1200ms)) <= 2);
    }
}

TEST_CASE("a burst fades in and out, so that its edges do not click") {
    auto steady = std::make_shared<Sound>();
    steady->stereo.assign(std::size_t{2} * sound_rate, 12'000);
    const auto speaker = loopback();
    speaker->burst({.sound = steady}, 500ms, 540ms);
    const auto stereo = listen(*speaker, 100ms);
    int steepest = stereo[0];
    for (std::size_t i = 2; i < stereo.size(); ++i) {
        steepest = std::max(steepest, std::abs(stereo[i] - stereo[i - 2]));
    }
    CHECK(loudest(stereo) == Approx(12'000).margin(100));
    CHECK(steepest < 1200);
}

TEST_CASE("a speaker that is stopped, or starved, falls silent and says so") {
    const auto speaker = loopback();
    speaker->play(click_cue(), 900ms);
    speaker->stop();
    CHECK(loudest(listen(*speaker, 300ms)) <= 2);
    CHECK_FALSE(speaker->playing());

    speaker->play(click_cue(), {});
    std::vector<std::int16_t> unfed(2 * Samples(3s).count());
    speaker->render(unfed);
    CHECK_FALSE(speaker->heard());
    speaker->feed();
    CHECK_FALSE(speaker->playing());
}

TEST_CASE("a device with one channel plays both sides of the sound") {
    auto sound = std::make_shared<Sound>();
    sound->stereo.resize(std::size_t{2} * sound_rate);
    sound->stereo.at(sound_rate + GENERATE(0, 1)) = 16'000;
    const auto speaker = Speaker::open_loopback(1);
    REQUIRE(speaker);
    speaker->play({.sound = sound, .loop_end = 1s}, {});
    std::vector<std::int16_t> mono(sound_rate);
    speaker->render(mono);
    CHECK(loudest(mono) >= 8000);
    CHECK(std::ranges::max_element(mono) - mono.begin() == Approx(sound_rate / 2.0).margin(96));
}

TEST_CASE("a device that takes no samples is no clock, and starts afresh when it wakes") {
    const auto speaker = loopback();
    speaker->play(click_cue(), {});
    listen(*speaker, 40ms);
    REQUIRE(speaker->heard());
    std::this_thread::sleep_for(350ms);
    speaker->feed();
    CHECK_FALSE(speaker->heard());
    listen(*speaker, 20ms);
    CHECK_FALSE(speaker->playing());
    speaker->play(click_cue(), 1s);
    CHECK(seconds_heard(*speaker) == Approx(1).margin(0.01));
}

TEST_CASE("the picture closes a small gap gently, and a large one at once by the shorter way") {
    const Time gentle = clock_correction(1000ms, 1008ms, 2s);
    CHECK((gentle > 0ms && gentle < 4ms));
    CHECK(clock_correction(1000ms, 900ms, 2s) == -100ms);
    CHECK(clock_correction(1950ms, 50ms, 2s) == 100ms);
    CHECK(clock_correction(50ms, 1950ms, 2s) == -100ms);
}

}  // namespace clipjury
