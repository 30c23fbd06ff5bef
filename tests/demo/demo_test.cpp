#include "demo/demo.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <set>

#include "core/formats/toml_reader.hpp"
#include "support/support.hpp"

using namespace clipjury;

namespace {

// Made once, into a folder that exists and is empty.
const Path& made_demo() {
    static const testing::Scratch dir;
    if (std::filesystem::is_empty(dir.path())) make_demo(dir.path());
    return dir.path();
}

Path demo_clip(const DemoScore& score) {
    return made_demo() / fmt::format("{}/{}_{}.mp4", score.model, score.prompt, score.seed);
}

// The frames with clearly less fine detail than both of their neighbours.
std::vector<std::size_t> soft_frames_of(const Path& clip) {
    constexpr std::size_t width = 640;
    constexpr std::size_t area = width * 24;
    const std::string grey = testing::ffmpeg(
        "-i", {clip, "-vf", "crop=640:24:0:205", "-pix_fmt", "gray", "-f", "rawvideo", "-"});
    std::vector<double> detail(grey.size() / area);
    for (std::size_t i = 1; i < grey.size(); ++i) {
        const int step =
            static_cast<unsigned char>(grey[i]) - static_cast<unsigned char>(grey[i - 1]);
        if (i % width != 0) detail[i / area] += step * step;
    }
    std::vector<std::size_t> soft;
    for (std::size_t i = 1; i + 1 < detail.size(); ++i) {
        if (2 * detail[i] < std::min(detail[i - 1], detail[i + 1])) soft.push_back(i);
    }
    return soft;
}

// The frames in which a sound starts after a quiet one.
std::vector<std::size_t> onsets_of(const Path& clip) {
    const std::string bytes = testing::ffmpeg("-i", {clip, "-f", "f32le", "-"});
    std::vector<float> samples(bytes.size() / sizeof(float));
    std::memcpy(samples.data(), bytes.data(), bytes.size());
    std::vector<bool> loud(samples.size() / 2000 + 2);
    for (std::size_t i = 0; i < samples.size(); ++i) {
        // AAC smears a burst of noise a few milliseconds back.
        if (std::abs(samples[i]) > 0.12F) loud[(i + 480) / 2000] = true;
    }
    std::vector<std::size_t> onsets;
    for (std::size_t i = 1; i < loud.size(); ++i) {
        if (loud[i] && !loud[i - 1]) onsets.push_back(i);
    }
    return onsets;
}

}  // namespace

TEST_CASE("the demo is a synthetic study of 27 different clips that all meet its spec") {
    const TomlTable study = TomlTable::parse(read_text(made_demo() / "study.toml"), "study.toml");
    CHECK(study.flag("synthetic") == true);
    CHECK(study.table("scoring")->number("repeats", 0, 1) == 0.0);
    CHECK(study.table("spec")->number("duration", 0, 9) == 2.5);
    CHECK(study.tables("prompt").size() == 3);
    std::map<std::string, bool> has_audio;
    for (const TomlTable& model : study.tables("model")) {
        has_audio[model.required_text("name")] = model.flag("audio").value();
    }
    CHECK(has_audio.size() == 3);
    CHECK(std::ranges::count(has_audio, false, [](const auto& entry) { return entry.second; }) ==
          1);

    std::set<std::string> hashes;
    for (const TomlTable& clip : study.tables("clip")) {
        const Path file = made_demo() / clip.required_text("file");
        hashes.insert(content_hash(file));
        CHECK(testing::output_of(
                  {"ffprobe", "-v", "fatal", "-of", "csv=p=0", "-show_entries",
                   "stream=codec_name,width,height,color_space,r_frame_rate,duration", file}) ==
              std::string("h264,640,360,bt709,24/1,2.500000\n") +
                  (has_audio.at(clip.required_text("model")) ? "aac,0/0,2.500000\n" : ""));
    }
    CHECK(hashes.size() == 27);
}

TEST_CASE("the demo's scores cover every clip, and each axis has faults and clean clips") {
    std::map<std::string, std::multiset<int>> by_axis;
    for (const DemoScore& score : demo_scores()) {
        by_axis[score.axis].insert(score.score);
        CHECK(score.seed.empty() == (score.axis == "seed_variance"));
    }
    std::map<std::string, std::size_t> counts;
    for (const auto& [axis, scores] : by_axis) {
        counts[axis] = scores.size();
        CHECK(*scores.begin() <= 2);
        CHECK(*scores.rbegin() == 5);
    }
    CHECK(counts == std::map<std::string, std::size_t>{{"prompt_adherence", 27},
                                                       {"subject_consistency", 27},
                                                       {"motion_artefacts", 27},
                                                       {"audio_sync", 18},
                                                       {"seed_variance", 9}});
}

TEST_CASE("a demo clip that deserves 4 for motion has one soft frame, and one at 5 has none") {
    for (const DemoScore& score : demo_scores()) {
        if (score.axis != "motion_artefacts" || score.score < 4) continue;
        INFO(demo_clip(score));
        CHECK(soft_frames_of(demo_clip(score)).size() == (score.score == 4 ? 1U : 0U));
    }
    CHECK(soft_frames_of(made_demo() / "demo-heron/mug_2.mp4") == std::vector<std::size_t>{35});
}

TEST_CASE("the demo's sounds are on time, late or drifting, as its answer key says") {
    using Onsets = std::vector<std::size_t>;
    CHECK(onsets_of(made_demo() / "demo-heron/mug_1.mp4") == Onsets{12, 28, 44});
    CHECK(onsets_of(made_demo() / "demo-otter/mug_1.mp4") == Onsets{18, 34, 50});
    CHECK(onsets_of(made_demo() / "demo-otter/perfume_1.mp4") == Onsets{12, 32, 53});
}

TEST_CASE("the demo overwrites nothing") {
    const testing::Scratch dir;
    const Path mine = dir.write("study.toml", "mine");
    CHECK_THROWS_WITH(make_demo(dir.path()), ContainsSubstring("not an empty folder"));
    CHECK_THROWS_WITH(make_demo(mine / "below"), ContainsSubstring("Cannot make the folder"));
    CHECK(read_text(mine) == "mine");
    CHECK(std::ranges::distance(std::filesystem::directory_iterator(dir.path())) == 1);
}
