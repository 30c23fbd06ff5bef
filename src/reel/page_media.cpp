#include "reel/page_media.hpp"

#include <fstream>
#include <iterator>
#include <map>
#include <mutex>

#include "core/parallel.hpp"
#include "reel/encode_reel.hpp"
#include "reel/stills.hpp"
#include "reel/study_script.hpp"

namespace clipjury {
namespace {

// Base64 adds a third, which leaves a megabyte of the page's 15 for its text.
constexpr std::size_t most_media_bytes = 10'400'000;
constexpr ReelExcerpt page_excerpt{.longest = std::chrono::seconds(12), .most_bytes = 1'300'000};
constexpr Size page_still_box{560, 560};

PageStill page_still(const RgbaImage& image) { return {encode_jpeg(image), image.size}; }

// A clip that does not open is shown as a pane with no clip.
reel::Script comparison_script(const Study& study, const LeaderComparison& comparison) {
    reel::CastScene scene{study.find_prompt(comparison.clips.front().prompt).value()};
    for (const ClipName& name : comparison.clips) {
        std::optional<ClipId> clip = delivered_clip(study, name);
        try {
            if (clip) ClipReader(study.file_of(*clip)).close();
        } catch (const Error&) {
            clip.reset();
        }
        scene.places.push_back({study.find_model(name.model).value(), clip});
    }
    reel::Script script = reel::script_of(study, {scene}, {.names = true});
    script.scenes.front().title.clear();  // The page gives the prompt as text.
    return script;
}

std::optional<PageVideo> make_video(const Study& study, const LeaderComparison& comparison,
                                    ReelLayout layout, const ProgressCallback& progress) {
    reel::Script script = comparison_script(study, comparison);
    if (script.scenes.front().panes.empty()) return std::nullopt;
    std::error_code ignored;
    // It is never committed, so it goes when this function ends.
    const PendingFile file(std::filesystem::temp_directory_path(ignored) / "page.mp4");
    try {
        const ReelOutcome made = reel::encode_reel(
            std::move(script),
            {.output = file.path(), .layout = layout, .preview = true, .excerpt = page_excerpt},
            progress);
        ClipReader reader({.path = file.path()});
        std::ifstream bytes(file.path(), std::ios::binary);
        return PageVideo{{std::istreambuf_iterator(bytes), {}},
                         page_still(whole_still(reader, {}, made.size).value())};
    } catch (const Error&) {
        return std::nullopt;
    }
}

// One clip's stills, by frame. They are made in that order, from one decoder.
using StillsOfClip = std::map<std::optional<int>, std::optional<PageStill>>;

void make_stills(const Study& study, const ClipName& name, StillsOfClip& stills) {
    const auto clip = delivered_clip(study, name);
    if (!clip) return;
    try {
        ClipReader reader(study.file_of(*clip));
        for (auto& [number, still] : stills) {
            const auto frame = number ? std::optional(Frame{*number}) : std::nullopt;
            const auto image = whole_still(reader, frame, page_still_box);
            if (image) still = page_still(*image);
        }
    } catch (const Error&) {
        return;  // The page says where a picture is missing.
    }
}

}  // namespace

PageMedia make_page_media(const Study& study, const Scorecard& card,
                          const ProgressCallback& progress) {
    PageMedia media;
    if (card.picks) return media;
    std::size_t room = most_media_bytes;
    const auto take_room = [&](std::size_t bytes) {
        if (bytes > room) return false;
        room -= bytes;
        return true;
    };

    const std::vector<LeaderComparison> comparisons = leader_comparisons(card);
    for (std::size_t i = 0; i < comparisons.size(); ++i) {
        const auto add = [&](ReelLayout layout, std::map<std::size_t, PageVideo>& videos) {
            auto video = make_video(study, comparisons[i], layout, [&](const WorkDone&) {
                progress({"Making the page's videos", i, comparisons.size()});
            });
            if (video && take_room(video->mp4.size() + video->poster.jpeg.size()))
                videos[comparisons[i].prompt] = std::move(*video);
        };
        add(ReelLayout::strip, media.videos);
        add(ReelLayout::column, media.stacked_videos);
    }

    const std::vector<FrameName> wanted = wanted_stills(card);
    std::map<ClipName, StillsOfClip> stills;
    std::vector<ClipName> clips;
    for (const FrameName& name : wanted) {
        if (!stills.contains(name.clip)) clips.push_back(name.clip);
        stills[name.clip].try_emplace(name.frame);
    }
    std::mutex reporting;
    std::size_t started = 0;
    run_in_parallel(clips.size(), [&](std::size_t i) {
        {
            const std::lock_guard lock(reporting);
            progress({"Making the page's stills", started++, clips.size()});
        }
        make_stills(study, clips[i], stills.at(clips[i]));
    });
    // A still that two marks share stands twice in the page, and so is counted twice.
    for (const FrameName& name : wanted) {
        const std::optional<PageStill>& still = stills.at(name.clip).at(name.frame);
        if (!still) continue;
        if (take_room(still->jpeg.size())) {
            media.stills[name] = *still;
        } else {
            media.stills.erase(name);
        }
    }
    return media;
}

}  // namespace clipjury
