#include "reel/page_media.hpp"

#include <algorithm>
#include <fstream>
#include <iterator>
#include <map>

#include "core/parallel.hpp"
#include "reel/encode_reel.hpp"
#include "reel/stills.hpp"
#include "reel/study_script.hpp"

namespace clipjury {
namespace {

// Base64 adds a third, which leaves a megabyte of the page's 15 for its text.
constexpr std::size_t most_media_bytes = 10'400'000;
constexpr Time longest_page_video = std::chrono::seconds(12);
constexpr std::size_t most_video_bytes = 1'300'000;
constexpr Size page_still_box{560, 560};

PageStill page_still(const RgbaImage& image) { return {encode_jpeg(image), image.size}; }

// One clip's stills, by frame, where none is the middle one. They are made in that order.
using StillsOfClip = std::map<std::optional<int>, std::optional<PageStill>>;
using StillsByClip = std::map<ClipName, StillsOfClip>;

// So that a clip which is decoded for a video need not be decoded again for its stills.
void take_stills_in_passing(reel::Pane& pane, StillsOfClip& stills) {
    pane.watcher = [&stills](const Picture& picture, Frame frame, const FrameTimes& times) {
        for (auto& [number, still] : stills) {
            if (number.value_or(times.frames() / 2) == frame.value)
                still = page_still(to_rgba(picture, fit(picture.display, page_still_box)));
        }
    };
}

// A clip that does not open is shown as a pane with no clip.
reel::Script comparison_script(const Study& study, const LeaderComparison& comparison,
                               StillsByClip& stills) {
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
    for (reel::Pane& pane : script.scenes.front().panes) {
        const auto wanted = stills.find(comparison.clips[pane.letter]);
        if (wanted != stills.end()) take_stills_in_passing(pane, wanted->second);
    }
    return script;
}

PageVideo page_video(const Path& file) {
    ClipReader reader({.path = file});
    const Size size = reader.read({}).value().display;
    std::ifstream bytes(file, std::ios::binary);
    return {{std::istreambuf_iterator(bytes), {}},
            page_still(whole_still(reader, {}, size).value())};
}

// The clips abreast, and stacked.
std::optional<std::pair<PageVideo, PageVideo>> make_videos(reel::Script script,
                                                           const ProgressCallback& progress) {
    if (script.scenes.front().panes.empty()) return std::nullopt;
    std::error_code ignored;
    // They are never committed, so they go when this function ends.
    const PendingFile abreast(std::filesystem::temp_directory_path(ignored) / "page.mp4");
    const PendingFile stacked(abreast.path());
    try {
        reel::encode_reel(std::move(script),
                          {.output = abreast.path(),
                           .preview = true,
                           .excerpt = {{longest_page_video, most_video_bytes, stacked.path()}}},
                          progress);
        return std::pair(page_video(abreast.path()), page_video(stacked.path()));
    } catch (const Error&) {
        return std::nullopt;
    }
}

void make_stills(const Study& study, const ClipName& name, StillsOfClip& stills) {
    const auto clip = delivered_clip(study, name);
    const auto made = [](const auto& entry) { return entry.second.has_value(); };
    if (!clip || std::ranges::all_of(stills, made)) return;
    try {
        ClipReader reader(study.file_of(*clip));
        for (auto& [number, still] : stills) {
            if (still) continue;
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

    const std::vector<FrameName> wanted = wanted_stills(card);
    StillsByClip stills;
    std::vector<ClipName> clips;
    for (const FrameName& name : wanted) {
        if (!stills.contains(name.clip)) clips.push_back(name.clip);
        stills[name.clip].try_emplace(name.frame);
    }

    const std::vector<LeaderComparison> comparisons = leader_comparisons(card);
    for (std::size_t i = 0; i < comparisons.size(); ++i) {
        auto made =
            make_videos(comparison_script(study, comparisons[i], stills), [&](const WorkDone&) {
                progress({"Making the page's videos", i, comparisons.size()});
            });
        if (!made) continue;
        const auto add = [&](PageVideo& video, std::map<std::size_t, PageVideo>& videos) {
            if (take_room(video.mp4.size() + video.poster.jpeg.size()))
                videos[comparisons[i].prompt] = std::move(video);
        };
        add(made->first, media.videos);
        add(made->second, media.stacked_videos);
    }

    run_in_parallel("Making the page's stills", clips.size(), progress,
                    [&](std::size_t i, const ProgressCallback& /*own*/) {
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
