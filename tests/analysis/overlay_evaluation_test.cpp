// The measurement in docs/reference/blindness.md: `test_analysis "[.logos]"`. It takes some
// minutes.
#include <bit>
#include <map>

#include "analysis/planted_logo.hpp"

namespace clipjury {
namespace {

constexpr Size logo_scene_size{1280, 720};

struct LogoCase {
    std::string name;
    std::string filter;
};

struct LogoTally {
    int tried = 0;
    int found = 0;
    int covered = 0;  // By the mask that was offered, all of it.
    int stray = 0;    // Finds somewhere else.
};

// The start of the clip, filled to one size and encoded again, as a service would deliver it.
EdgeMap edges_of_copy(const Path& clip, const std::string& filter, const char* crf) {
    const testing::Scratch dir;
    const Path copy = dir / "copy.mp4";
    testing::ffmpeg("-i",
                    {clip, "-an", "-frames:v", "37", "-vf",
                     "scale=1280:720:force_original_aspect_ratio=increase,crop=1280:720,"
                     "setsar=1,format=yuv420p," +
                         filter,
                     "-c:v", "libx264", "-preset", "veryfast", "-crf", crf, "-threads", "1", copy});
    return read_edge_map({copy}, edge_map_size(logo_scene_size));
}

std::vector<EdgeMap> edges_of_copies(const std::vector<const char*>& clips,
                                     const std::string& filter, const char* crf = "23") {
    std::vector<EdgeMap> maps;
    maps.reserve(clips.size());
    for (const char* clip : clips)
        maps.push_back(edges_of_copy(testing::shared("clips") / clip, filter, crf));
    return maps;
}

// For every way to choose `count` of the maps.
void for_each_choice(const std::vector<EdgeMap>& maps, int count,
                     const std::function<void(const std::vector<Overlay>&)>& take) {
    for (unsigned choice = 0; choice < 1U << maps.size(); ++choice) {
        if (std::popcount(choice) != count) continue;
        std::vector<EdgeMap> chosen;
        for (std::size_t i = 0; i < maps.size(); ++i) {
            if ((choice >> i & 1U) != 0) chosen.push_back(maps[i]);
        }
        take(find_overlays(find_steady_cells(chosen)));
    }
}

// Three sizes at three opacities, going round the corners, and three of other kinds.
std::vector<LogoCase> logo_cases(const std::vector<std::string>& words, int corner) {
    std::vector<LogoCase> cases;
    for (const double opacity : {1.0, 0.6, 0.3}) {
        for (const int height : {18, 32, 56}) {
            const std::string& word = words[(cases.size() + cases.size() / 3) % words.size()];
            cases.push_back({fmt::format("{:3.0f}% opaque", 100 * opacity),
                             testing::logo_filter(word, height, opacity, corner++ % 4)});
        }
    }
    cases.push_back({"other kinds", testing::logo_filter(words[0], 24, 0.9, corner++ % 4) +
                                        ":box=1:boxcolor=black@0.4:boxborderw=8"});
    cases.push_back(
        {"other kinds", testing::logo_filter(words[1], 90, 0.25, 0) + ":x=(w-tw)/2:y=h*0.6"});
    cases.push_back(
        {"other kinds", fmt::format("drawbox={}:640:90:44:red:fill", corner % 4 * 370 + 30)});
    return cases;
}

// By the number of clips.
std::map<int, LogoTally> measure_hits(const char* title, const std::vector<const char*>& clips,
                                      const std::vector<LogoCase>& cases) {
    std::map<std::string, std::map<int, LogoTally>> tallies;
    for (const LogoCase& logo : cases) {
        const Region drawn = testing::drawn_region(logo.filter, logo_scene_size);
        const auto on_it = [&](const Overlay& one) {
            const Rect picture{0, 0, logo_scene_size.width, logo_scene_size.height};
            return !intersect(pixels_of(one.mask, picture), pixels_of(drawn, picture)).empty();
        };
        const auto covers = [&](const Overlay& one) { return testing::encloses(one.mask, drawn); };
        const std::vector<EdgeMap> maps = edges_of_copies(clips, logo.filter);
        for (const int count : {2, 3, 6}) {
            for_each_choice(maps, count, [&](const std::vector<Overlay>& found) {
                for (LogoTally* tally : {&tallies[logo.name][count], &tallies["all"][count]}) {
                    ++tally->tried;
                    tally->found += std::ranges::any_of(found, on_it) ? 1 : 0;
                    tally->covered += std::ranges::any_of(found, covers) ? 1 : 0;
                    tally->stray += std::ranges::all_of(found, on_it) ? 0 : 1;
                }
            });
        }
    }
    fmt::print("{}: found/covered/stray, of how many\n", title);
    for (const auto& [name, by_count] : tallies) {
        fmt::print("  {:12}", name);
        for (const auto& [count, tally] : by_count) {
            fmt::print("  {} clips {:3}/{:3}/{} of {:3}", count, tally.found, tally.covered,
                       tally.stray, tally.tried);
        }
        fmt::print("\n");
    }
    return tallies["all"];
}

// Gives the share of choices that raised one.
double measure_false_alarms(const char* title, const std::vector<EdgeMap>& maps) {
    int all_tried = 0;
    int all_alarms = 0;
    for (const int count : {2, 3, 6}) {
        int tried = 0;
        int alarms = 0;
        for_each_choice(maps, count, [&](const std::vector<Overlay>& found) {
            ++tried;
            alarms += found.empty() ? 0 : 1;
        });
        fmt::print("{}, no logo, {} clips: {} false alarms in {}\n", title, count, alarms, tried);
        all_tried += tried;
        all_alarms += alarms;
    }
    return static_cast<double>(all_alarms) / all_tried;
}

// The hardest case: two clips of one scene, as from one reference image, and no rival to go by.
void print_alarms_on_one_scene(const char* title, const std::vector<EdgeMap>& maps,
                               const std::vector<EdgeMap>& later) {
    const auto alarm = [](const std::vector<EdgeMap>& chosen) {
        return find_overlays(find_steady_cells(chosen)).empty() ? 0 : 1;
    };
    int alone = 0;
    int with_another = 0;
    for (std::size_t i = 0; i < later.size(); ++i) {
        alone += alarm({maps[i], later[i]});
        with_another += alarm({maps[i], later[i], maps[i + 1]});
    }
    fmt::print("{}, one scene twice: {} false alarms in {}, and {} beside another scene\n", title,
               alone, later.size(), with_another);
}

// As a generator leaves them in every clip: a few levels deep. A coarser encoding would erase them.
void check_faint_marks(const char* title, const std::vector<const char*>& clips) {
    for (const auto& [name, filter] :
         std::vector<LogoCase>{{"seams", "drawgrid=w=300:h=200:t=2:c=white@0.04"},
                               {"a pattern", testing::logo_filter("#+#+#+#", 90, 0.04, 2)}}) {
        const std::string both = fmt::format("{}, {} at 4%", title, name);
        CHECK(measure_false_alarms(both.c_str(), edges_of_copies(clips, filter, "12")) <= 0.25);
    }
}

void evaluate_logos(const char* title, const std::vector<const char*>& clips,
                    const std::vector<const char*>& footage, const std::vector<LogoCase>& cases) {
    const std::map<int, LogoTally> hits = measure_hits(title, clips, cases);
    CHECK(hits.at(3).found >= 0.9 * hits.at(3).tried);
    CHECK(hits.at(6).covered >= 0.9 * hits.at(6).tried);
    std::vector<const char*> clean = clips;
    clean.insert(clean.end(), footage.begin(), footage.end());
    const std::vector<EdgeMap> maps = edges_of_copies(clean, "null");
    CHECK(measure_false_alarms(title, maps) <= 0.01);
    check_faint_marks(title, clips);
    print_alarms_on_one_scene(title, maps,
                              edges_of_copies(clips, "trim=start_frame=6,setpts=PTS-STARTPTS"));
}

TEST_CASE("logos planted in the clips that the search was tuned on are found", "[.logos]") {
    evaluate_logos("Tuned",
                   {"bakeoff/tea-advert/ltx2.mp4", "bakeoff/guitar-note/ltx2.mp4",
                    "bakeoff/oscillating-reaction/ltx2.mp4", "bakeoff/tea-advert/ovi.mp4",
                    "bakeoff/guitar-note/ovi.mp4", "bakeoff/oscillating-reaction/ovi.mp4"},
                   {"formats/bbb_800x640_768kbps_30fps_avc_2b_firstpts_10_sec.mp4",
                    "formats/sample_edit_list_only_preroll_sync_sample.mp4", "formats/bt601.mov",
                    "formats/hlg10-color-test.mp4"},
                   logo_cases({"Ray", "NORTH AI 2.1", "studio"}, 0));
}

TEST_CASE("other logos planted in other clips are found", "[.logos]") {
    evaluate_logos(
        "Not tuned",
        {"bakeoff/tea-advert/veo3_1_fast.mp4", "bakeoff/guitar-note/veo3_1_fast.mp4",
         "bakeoff/oscillating-reaction/veo3_1_fast.mp4", "generators/hy1.5_t2v.mp4",
         "generators/i2v.webm",
         "generators/A_kitchen_scene_features_two_women._On_the_right,__704x1280_103_1.mp4"},
        {"formats/roadtrip-vp92-10bit.webm", "formats/sample_shorter_audio.mp4",
         "formats/resolution_change_500frames-vp9.ivf", "generators/Wan2.2_5B_t2v.mp4"},
        logo_cases({"Vue", "SOUTH | Video", "made by Ai"}, 1));
}

}  // namespace
}  // namespace clipjury
