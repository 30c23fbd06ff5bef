// The figures in docs/reference/clips.md: `test_analysis "[.evaluation]"`. It takes some minutes.
#include <fmt/core.h>

#include <ctime>
#include <map>

#include "analysis/analyse.hpp"
#include "analysis/planted.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/decode/facts.hpp"
#include "support/support.hpp"

namespace clipjury {
namespace {

using testing::Planted;

struct Tally {
    int planted = 0;
    int found = 0;
    int named = 0;  // Found, and as the kind that was planted.
};

std::vector<Path> clips_of(const Path& bakeoff, const std::vector<const char*>& prompts) {
    std::vector<Path> clips;
    for (const char* prompt : prompts) {
        for (const char* model : {"ltx2.mp4", "ovi.mp4", "veo3_1_fast.mp4"}) {
            clips.push_back(bakeoff / prompt / model);
        }
    }
    return clips;
}

// One of each kind, anywhere but on the first or last frame, and at least five frames apart.
std::vector<Planted> four_faults(const ClipFacts& clip, Shuffler& random) {
    std::vector<Planted> faults;
    while (faults.size() < testing::plantable.size()) {
        const Frame frame{1 + static_cast<int>(random.below(clip.frames - 2))};
        const auto near = [&](const Planted& other) { return std::abs(other.frame - frame) < 5; };
        if (std::ranges::any_of(faults, near)) continue;
        faults.push_back(
            testing::plant(testing::plantable.at(faults.size()), frame, clip.size, random));
    }
    return faults;
}

void encode_copy(const Path& from, const std::string& filters, const Path& to) {
    testing::ffmpeg("-i", {from, "-an", "-vf", filters, "-r", "24", "-c:v", "libx264", "-preset",
                           "veryfast", "-crf", "20", "-threads", "1", to});
}

// Gives the share that was found.
double evaluate(const char* title, const std::vector<Path>& clips, std::uint64_t seed, int copies) {
    const testing::Scratch dir;
    Shuffler random(seed);
    std::map<std::string_view, Tally> tallies;
    for (const Path& clip : clips) {
        testing::ffmpeg(
            "-i", {clip, "-an", "-vf", "scale=640:-2", "-c:v", "rawvideo", dir / "small.nut"});
        const ClipFacts facts = probe_clip({dir / "small.nut"}, ProbeDepth::quick);
        for (int copy = 0; copy < copies; ++copy) {
            const std::vector<Planted> faults = four_faults(facts, random);
            std::string filters = "null";
            for (const Planted& fault : faults) filters += "," + fault.filter;
            encode_copy(dir / "small.nut", filters, dir / "planted.mp4");
            std::vector<Suspect> top = analyse_clip({dir / "planted.mp4"});
            top.resize(std::min<std::size_t>(top.size(), 5));
            for (const Planted& fault : faults) {
                const auto hit = std::ranges::find_if(top, [&](const Suspect& suspect) {
                    return std::abs(suspect.frame - fault.frame) <= 1;
                });
                for (Tally* tally : {&tallies[name_of(fault.kind)], &tallies["all"]}) {
                    ++tally->planted;
                    tally->found += hit != top.end() ? 1 : 0;
                    tally->named += hit != top.end() && hit->kind == fault.kind ? 1 : 0;
                }
            }
        }
    }
    fmt::print("{}\n", title);
    for (const auto& [kind, tally] : tallies) {
        fmt::print("  {:8} {:3} of {:3} in the top five, {:3} with the right kind\n", kind,
                   tally.found, tally.planted, tally.named);
    }
    return static_cast<double>(tallies["all"].found) / tallies["all"].planted;
}

// Processor time, the least of three runs.
double seconds_for(const std::function<void()>& work) {
    double least = std::numeric_limits<double>::max();
    for (int run = 0; run < 3; ++run) {
        const std::clock_t start = std::clock();
        work();
        least = std::min(least, static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    return least;
}

void print_cost(const char* title, const std::vector<Path>& clips) {
    double decoding = 0;
    double analysing = 0;
    double worst = 0;
    for (const Path& clip : clips) {
        const double decode = seconds_for([&] { ClipReader({clip}).finish(); });
        const double analyse = seconds_for([&] { analyse_clip({clip}); });
        decoding += decode;
        analysing += analyse;
        worst = std::max(worst, analyse / decode);
    }
    fmt::print("{}: {:.2f} s to analyse, {:.2f} s to decode: {:.2f} times, and {:.2f} at worst\n",
               title, analysing, decoding, analysing / decoding, worst);
}

}  // namespace

TEST_CASE("nine in ten faults planted in real clips are among the top five", "[.evaluation]") {
    const auto bakeoff = testing::shared("clips/bakeoff");
    // The detectors were tuned on the tea-advert clips alone, and with other seeds than these.
    CHECK(evaluate("Tuning clips, new positions", clips_of(bakeoff, {"tea-advert"}), 101, 8) >=
          0.9);
    CHECK(evaluate("Other clips", clips_of(bakeoff, {"guitar-note", "oscillating-reaction"}), 102,
                   8) >= 0.9);
}

TEST_CASE("the cost of analysing real clips, beside that of decoding them", "[.evaluation]") {
    const auto bakeoff = testing::shared("clips/bakeoff");
    const auto clips = clips_of(bakeoff, {"tea-advert", "guitar-note", "oscillating-reaction"});
    print_cost("As published", clips);
    const testing::Scratch dir;
    std::vector<Path> scaled;
    for (const Path& clip : clips) {
        scaled.push_back(dir / fmt::format("{}.mp4", scaled.size()));
        encode_copy(clip, "scale=640:-2,settb=1/24,setpts=N", scaled.back());
    }
    print_cost("At 640 wide", scaled);
}

}  // namespace clipjury
