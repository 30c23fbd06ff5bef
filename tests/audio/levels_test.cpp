#include "audio/levels.hpp"

#include <fmt/core.h>

#include <cmath>

#include "support/support.hpp"

namespace clipjury {
namespace {

using SoundPtr = std::shared_ptr<const Sound>;

SoundPtr measured_as(double lufs, float peak) {
    return std::make_shared<Sound>(Sound{.peak = peak, .loudness = lufs});
}

double lufs_by_ffmpeg(const Path& file, float gain) {
    const std::string filters =
        fmt::format("volume={},ebur128=metadata=1,ametadata=print:lavfi.r128.I:file=-", gain);
    const std::string meter = testing::ffmpeg("-i", {file, "-af", filters, "-f", "null", "-"});
    return std::stod(meter.substr(meter.rfind('=') + 1));
}

}  // namespace

TEST_CASE("a loud clip and a quiet one come out equally loud on FFmpeg's meter") {
    const testing::Scratch dir;
    const std::array files{dir / "loud.flac", dir / "quiet.flac"};
    testing::ffmpeg("-f lavfi -i aevalsrc=0.8*sin(600*PI*t):c=stereo:d=2", {files[0]});
    testing::ffmpeg("-f lavfi -i anoisesrc=c=pink:a=0.05:d=2:seed=1:r=16000", {files[1]});
    std::vector<SoundPtr> sounds;
    sounds.reserve(files.size());
    for (const Path& file : files) sounds.push_back(std::make_shared<Sound>(read_sound(file, {})));
    const std::vector<float> gains = level_gains(sounds);
    CHECK(lufs_by_ffmpeg(files[0], 1) > lufs_by_ffmpeg(files[1], 1) + 20);
    CHECK(lufs_by_ffmpeg(files[0], gains[0]) ==
          Approx(lufs_by_ffmpeg(files[1], gains[1])).margin(0.5));
}

TEST_CASE("all are turned down together so that a peaky clip does not clip") {
    const auto gains = level_gains(std::array{measured_as(-30, 1), measured_as(-10, 0.5F)});
    CHECK(gains[0] == Approx(1));
    CHECK(gains[1] == Approx(0.1));
}

TEST_CASE("one clip of sharp clicks does not make the others inaudible") {
    const auto gains = level_gains(std::array{measured_as(-65, 1), measured_as(-16, 0.5F)});
    CHECK(gains[0] <= 1);
    CHECK(gains[1] > 0.09);
}

TEST_CASE("silence, and sound that is not read yet, are left alone and affect nobody") {
    const SoundPtr usual = measured_as(-26, 0.2F);
    const auto gains =
        level_gains(std::array<SoundPtr, 3>{nullptr, std::make_shared<Sound>(), usual});
    CHECK(gains == std::vector{1.0F, 1.0F, level_gains(std::array{usual})[0]});
}

}  // namespace clipjury
