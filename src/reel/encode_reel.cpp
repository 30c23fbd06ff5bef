#include "reel/encode_reel.hpp"

#include <algorithm>
#include <list>

#include "core/error.hpp"
#include "playback/stops.hpp"
#include "reel/captions.hpp"
#include "reel/clip_source.hpp"
#include "reel/soundtrack.hpp"

namespace clipjury::reel {
namespace {

constexpr int most_title_lines = 4;
constexpr Time result_card_length = std::chrono::seconds(5);

std::vector<Scene> one_pane_each(const std::vector<Scene>& scenes) {
    std::vector<Scene> singles;
    for (const Scene& scene : scenes) {
        for (const Pane& pane : scene.panes)
            singles.push_back(
                {.title = scene.title, .panes = {pane}, .presentation = scene.presentation});
    }
    return singles;
}

class ReelEncoder {
public:
    ReelEncoder(const Script& script, const ReelOptions& options, const ProgressCallback& progress)
        : script_(script), options_(options), progress_(progress) {}

    ReelOutcome run(const std::function<void()>& before_release) {
        for (const Scene& scene : script_.scenes) open(scene);
        for (const OpenScene& scene : scenes_) {
            expected_ += std::ranges::max(ends_in(scene));
        }
        add_output(options_.output, options_.layout);
        if (options_.excerpt) add_output(options_.excerpt->as_column, ReelLayout::column);
        for (OpenScene& scene : scenes_) {
            play(scene);
            close(scene);
        }
        if (script_.card) hold(*script_.card);
        report(1);
        if (before_release) before_release();
        for (Output& output : outputs_) output.encoder.finish();
        if (options_.sound && options_.sound->from == ReelSound::From::one_pane && !has_sound_) {
            notes_.push_back(fmt::format("No pane {} has sound, so the reel is silent.",
                                         pane_letter(options_.sound->pane)));
        }
        return {
            .length = elapsed_, .size = outputs_.front().sheet.size, .notes = std::move(notes_)};
    }

private:
    struct OpenScene {
        const Scene& scene;
        std::vector<ClipSource> sources;
        std::vector<Time> starts;  // The earliest is zero.
    };

    struct Output {
        Output(const Path& file, const Sheet& laid_out, const Mp4Settings& settings)
            : sheet(laid_out), encoder(file, settings) {}

        Sheet sheet;
        Mp4Encoder encoder;
        std::optional<YuvImage> backdrop;
        std::optional<YuvImage> frame;  // The next to be encoded.
    };

    void report(double share) const {
        progress_({"Encoding the reel", static_cast<std::size_t>(100 * std::min(share, 1.0)), 100});
    }

    [[nodiscard]] bool may_be_heard(const Pane& pane) const {
        const bool crowded = script_.scenes.front().panes.size() > max_strip_panes;
        const ReelSound sound = options_.sound.value_or(
            ReelSound{crowded ? ReelSound::From::one_pane : ReelSound::From::each_in_turn});
        return sound.from == ReelSound::From::each_in_turn ||
               (sound.from == ReelSound::From::one_pane && sound.pane == pane.letter);
    }

    // Every clip is looked into first: the size, the rate and the tracks hold for the whole file.
    void open(const Scene& scene) {
        OpenScene& opened = scenes_.emplace_back(scene);
        for (const Pane& pane : scene.panes) {
            report(0);
            ClipSource& source = opened.sources.emplace_back(pane, scene.presentation);
            frame_length_ = std::min(frame_length_, frame_length_for(source.times()));
            has_sound_ = has_sound_ || (may_be_heard(pane) && source.sound());
            opened.starts.push_back(time_of(pane.offset, source.times()));
            if (scenes_.size() > 1) source.close();
        }
        const Time earliest = std::ranges::min(opened.starts);
        for (Time& start : opened.starts) start -= earliest;
    }

    void close(OpenScene& opened) {
        for (std::size_t i = 0; i < opened.sources.size(); ++i) {
            if (!opened.sources[i].damaged()) continue;
            notes_.push_back(
                fmt::format("The reel has only the part of {} that can be decoded: it is damaged.",
                            opened.scene.panes[i].known_as));
        }
        opened.sources.clear();
    }

    void add_output(const Path& file, ReelLayout layout) {
        const Sheet sheet = choose_sheet(layout);
        outputs_.emplace_back(file, sheet, settings(sheet.size));
    }

    // More lines of title make a preview narrower, so the two are settled together.
    Sheet choose_sheet(ReelLayout layout) {
        std::vector<Size> shapes;
        for (const OpenScene& opened : scenes_) {
            for (const ClipSource& source : opened.sources) shapes.push_back(source.shape());
        }
        SheetRequest request{.layout = layout,
                             .preview = options_.preview,
                             .shapes = shapes,
                             .excerpt = options_.excerpt.has_value()};
        for (const Scene& scene : script_.scenes) {
            request.panes = std::max(request.panes, static_cast<int>(scene.places()));
        }
        Sheet sheet;
        const auto fits = [&](const Scene& scene) {
            return captions_.lines_for(scene.title, sheet) <= request.title_lines;
        };
        for (; request.title_lines <= most_title_lines; ++request.title_lines) {
            sheet = lay_out(request);
            if (std::ranges::all_of(script_.scenes, fits)) break;
        }
        return sheet;
    }

    [[nodiscard]] Mp4Settings settings(Size size) const {
        Mp4Settings settings{
            .size = size,
            .frame_length = frame_length_,
            .keyframe_interval = static_cast<int>(std::chrono::seconds(2) / frame_length_),
            .quality = options_.preview ? 23 : 18,
            .preset = options_.preview ? "veryfast" : "medium",
            .sample_rate = has_sound_ ? sound_rate : 0,
            .comment = "Made by clipjury"};
        if (options_.excerpt) {
            constexpr int sound_kilobits = 200;
            // x264's buffer lets it spend one second's worth more than the ceiling allows.
            const int kilobits = nearest(static_cast<double>(options_.excerpt->most_bytes) / 125 /
                                         (to_seconds(expected_) + 1)) -
                                 sound_kilobits;
            settings.x264_options = fmt::format("vbv-maxrate={0}:vbv-bufsize={0}", kilobits);
        }
        return settings;
    }

    [[nodiscard]] Time limit_of(const Scene& scene) const {
        return std::min(scene.presentation.length.value_or(Time::max()),
                        options_.excerpt ? options_.excerpt->longest : Time::max());
    }

    [[nodiscard]] std::vector<Time> ends_in(const OpenScene& opened) const {
        std::vector<Time> ends = opened.starts;
        for (std::size_t i = 0; i < ends.size(); ++i)
            ends[i] = std::min(ends[i] + opened.sources[i].times().end(), limit_of(opened.scene));
        return ends;
    }

    [[nodiscard]] Soundtrack soundtrack_of(OpenScene& opened) const {
        std::vector<std::shared_ptr<const Sound>> sounds(opened.sources.size());
        for (std::size_t i = 0; i < sounds.size(); ++i) {
            if (may_be_heard(opened.scene.panes[i])) sounds[i] = opened.sources[i].sound();
        }
        return {std::move(sounds), ends_in(opened), opened.starts};
    }

    // It ends when its clips do, and not when their containers said that they would.
    void play(OpenScene& opened) {
        const Soundtrack soundtrack = soundtrack_of(opened);
        const auto filter =
            options_.preview ? YuvConverter::Filter::bilinear : YuvConverter::Filter::bicubic;
        std::vector<Size> pane_sizes;
        pane_sizes.reserve(outputs_.size());
        for (const Output& output : outputs_) pane_sizes.push_back(output.sheet.pane);
        std::deque<Feed> feeds;
        for (ClipSource& source : opened.sources) feeds.emplace_back(source, pane_sizes, filter);
        const auto first_sample = std::chrono::floor<Samples>(elapsed_);

        std::vector<PaneState> drawn;
        for (Time time{};; time += frame_length_) {
            report(to_seconds(elapsed_) / to_seconds(expected_));
            const Time now = time + rounding_slack;
            std::vector<PaneState> states;
            for (Feed& feed : feeds) {
                const Time own = std::max(now - opened.starts[states.size()], Time{});
                feed.go_to(own);
                const bool heard = soundtrack.heard_at(now) == states.size();
                states.push_back(feed.ended_by(own) ? PaneState::ended
                                 : heard            ? PaneState::heard
                                                    : PaneState::playing);
            }
            const bool over = now >= limit_of(opened.scene) ||
                              std::ranges::count(states, PaneState::ended) == std::ssize(states);
            if (over && time > Time{}) return;

            for (std::size_t size = 0; Output & output : outputs_) {
                if (states != drawn)
                    output.backdrop = captions_.backdrop(output.sheet, opened.scene, states);
                compose(opened.scene, feeds, size++, output);
            }
            drawn = std::move(states);
            add_frame(soundtrack, first_sample);
        }
    }

    static void compose(const Scene& scene, const std::deque<Feed>& feeds, std::size_t size,
                        Output& output) {
        const std::vector<Rect> panes = output.sheet.panes(static_cast<int>(scene.places()));
        output.frame = output.backdrop;
        for (std::size_t i = 0; i < feeds.size(); ++i) {
            const YuvImage& image = feeds[i].image(size);
            const Rect place = even_centred(image.size(), panes[scene.place_of(scene.panes[i])]);
            output.frame->paste(image, place.x, place.y);
        }
    }

    void hold(const ResultCard& card) {
        for (Output& output : outputs_) output.frame = captions_.result(output.sheet, card);
        const Soundtrack silence({}, {}, {});
        for (Time time{}; time < result_card_length; time += frame_length_) {
            report(1);
            add_frame(silence, {});
        }
    }

    // `first_sample` is where in the reel the soundtrack starts.
    void add_frame(const Soundtrack& soundtrack, Samples first_sample) {
        const auto from = std::chrono::floor<Samples>(elapsed_);
        elapsed_ += frame_length_;
        const auto length = std::chrono::floor<Samples>(elapsed_) - from;
        for (Output& output : outputs_) {
            output.encoder.add_yuv(output.frame->planes());
            if (has_sound_)
                output.encoder.add_sound(soundtrack.samples(from - first_sample, length));
        }
    }

    const Script& script_;
    const ReelOptions& options_;
    const ProgressCallback& progress_;
    Captions captions_;
    std::list<OpenScene> scenes_;
    Time frame_length_ = Time::max();
    bool has_sound_ = false;
    std::list<Output> outputs_;
    Time expected_{};
    Time elapsed_{};
    std::vector<std::string> notes_;
};

}  // namespace

ReelOutcome encode_reel(Script script, const ReelOptions& options, const ProgressCallback& progress,
                        const std::function<void()>& before_release) {
    if (options.layout == ReelLayout::sequence) script.scenes = one_pane_each(script.scenes);
    return ReelEncoder(script, options, progress).run(before_release);
}

}  // namespace clipjury::reel
