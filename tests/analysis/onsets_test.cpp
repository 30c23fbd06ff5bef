#include "analysis/onsets.hpp"

#include "support/support.hpp"

namespace clipjury {
namespace {

// Three seconds of an expression in t, by way of AAC.
std::vector<double> onset_seconds(const std::string& expression) {
    const testing::Scratch dir;
    testing::ffmpeg("-f lavfi -i", {"aevalsrc='" + expression + "':d=3:s=44100", "-c:a", "aac",
                                    dir / "sound.mp4"});
    std::vector<double> seconds;
    for (const Onset& onset : find_onsets(read_sound(dir / "sound.mp4", {}))) {
        CHECK(onset.strength > 0);
        CHECK(onset.strength <= 1);
        seconds.push_back(to_seconds(onset.time));
    }
    return seconds;
}

}  // namespace

TEST_CASE("plucked notes are found within a quarter of a frame, loud or quiet, low or high") {
    const std::string level = GENERATE("0.8", "0.02");
    const std::string hertz = GENERATE("82", "880", "5000");
    CAPTURE(level, hertz);
    const std::vector<double> found = onset_seconds(
        level + "*gte(t,0.5)*exp(-6*mod(t-0.5,0.7))*sin(2*PI*" + hertz + "*mod(t-0.5,0.7))");
    REQUIRE(found.size() == 4);
    for (std::size_t i = 0; i < found.size(); ++i) {
        CHECK(found[i] == Approx(0.5 + 0.7 * static_cast<double>(i)).margin(0.01));
    }
}

TEST_CASE("a tap is found over a louder hum") {
    const std::vector<double> found =
        onset_seconds("0.5*sin(2*PI*60*t)+0.2*between(t,1.25,1.28)*(2*random(0)-1)");
    REQUIRE(found.size() == 1);
    CHECK(found[0] == Approx(1.25).margin(0.01));
}

TEST_CASE("silence, a held note, a swell and hiss have no onsets") {
    const std::string sound =
        GENERATE("0", "0.5*sin(2*PI*55*t)", "(0.05+t/4)*sin(2*PI*440*t)", "0.3*(2*random(0)-1)");
    CAPTURE(sound);
    CHECK(onset_seconds(sound).empty());
    CHECK(find_onsets({}).empty());
}

}  // namespace clipjury
