#include "screens/compare/compare_screen.hpp"

#include <functional>
#include <numeric>
#include <utility>

#include "comparison/keeping.hpp"
#include "core/pane_letter.hpp"
#include "core/text.hpp"
#include "core/window_options.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/notice.hpp"
#include "screens/common/preferences.hpp"
#include "screens/common/unused_file.hpp"
#include "screens/compare/comparison_exports.hpp"
#include "screens/compare/measuring.hpp"
#include "screens/compare/opening.hpp"
#include "screens/viewing/viewer_screen.hpp"

namespace clipjury {
namespace {

using ui::Command;

std::optional<Metric> metric_of(Command command) {
    if (command < Command::show_psnr || command > Command::show_ssim) return std::nullopt;
    return static_cast<Metric>(std::to_underlying(command) -
                               std::to_underlying(Command::show_psnr));
}

class CompareScreen final : public ViewerScreen {
public:
    CompareScreen(Playback& playback, Comparison comparison, bool goes_back)
        : playback_(playback), goes_back_(goes_back), comparison_(std::move(comparison)) {
        open_clips();
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_compare; }
    [[nodiscard]] std::string status() const override {
        if (!comparison_.file.empty())
            return comparison_.file.stem().string() + ", saved as you go";
        return goes_back_ ? "Esc goes back" : "Drop clips here to add them";
    }
    [[nodiscard]] bool working() const override {
        return numbering_.working() || measuring_.working();
    }
    void resumed() override {
        // A file that cannot be read is reported at the next change.
        guarded([&] {
            refresh_marks(comparison_);
            return Outcome{};
        });
    }
    void closing() override {
        numbering_.cancel();
        measuring_.close();
        remember_comparison(comparison_.sources());
    }

    [[nodiscard]] bool enabled(Command command) const override {
        using enum Command;
        const bool needs_two = metric_of(command) || command == next_measure ||
                               command == worst_frame || command == remove ||
                               command == move_left || command == move_right ||
                               command == score_these;
        return !needs_two || count() > 1;
    }
    [[nodiscard]] bool ticked(Command command) const override {
        if (metric_of(command)) return metric_of(command) == metric_;
        return command == Command::show_timecode ? timecode_ : ViewerScreen::ticked(command);
    }
    [[nodiscard]] bool accepts(std::optional<Command> command) const override {
        const bool names_frames = command == Command::go_to_frame ||
                                  command == Command::export_marks ||
                                  command == Command::export_markers;
        return ViewerScreen::accepts(command) && !(names_frames && numbering_.started());
    }

    Outcome handle(Command command) override {
        if (!enabled(command)) return say("That needs two or more clips.");
        if (std::optional<Outcome> handled = panel().handle(command)) {
            if (command == Command::earlier || command == Command::later) {
                comparison_.clips[focus()].offset = panel().viewer().setup().offsets[focus()];
                keep();
            }
            return std::move(*handled);
        }
        if (command == Command::back) return goes_back_ ? go_back() : Outcome{};
        if (const auto metric = metric_of(command))
            return show_measure(metric == metric_ ? std::nullopt : metric);
        return arrange(command);
    }

    // Dropped files join those on screen, or replace them if there is no room for all.
    Outcome drop(const std::vector<Path>& files, ui::Point /*at*/) override {
        const std::vector<Path> dropped = with_frames_as_sequence(files);
        if (std::ranges::any_of(dropped, is_comparison_file)) return open_instead(dropped);
        if (count() + dropped.size() > max_compared_clips) {
            Outcome outcome = open_instead(dropped);
            outcome.notice = fmt::format(
                "There was no room for all of the clips. {} brings the earlier clips back.",
                ui::keys_of(*ui::find_command(Command::open_recent, context())));
            return outcome;
        }
        const std::vector<std::size_t> order = in_order();
        for (const Path& file : dropped) add_compared_clip(comparison_, file);
        return reopen_in(order);
    }

    Outcome update(const ui::Metrics& metrics) override {
        Outcome outcome = ViewerScreen::update(metrics);
        stage_ = panel().areas(metrics, metrics.body()).stage.area;
        outcome.redraw |= name_frames();
        outcome.redraw |= measuring_.update(
            comparison_.clips,
            metric_ ? std::optional(panel().viewer().view().anchor) : std::nullopt);
        if (seeks_worst_ && metric_ && panel().showing()) outcome.redraw |= go_to_worst();
        return outcome;
    }

private:
    [[nodiscard]] std::size_t count() const { return comparison_.clips.size(); }
    [[nodiscard]] const Player& player() const { return panel().viewer().player(); }

    Outcome arrange(Command command) {
        std::vector<std::size_t> order = in_order();
        switch (command) {
            case Command::choose_clips:
                return choose_beside(comparison_, "Add clips",
                                     [this](const auto& files) { return drop(files, {}); });
            case Command::open_comparison:
                return choose_beside(comparison_, "Open a comparison, or other clips",
                                     std::bind_front(&CompareScreen::open_instead, this));
            case Command::open_recent:
                return ask_which_comparison(comparison_.sources(),
                                            std::bind_front(&CompareScreen::open_instead, this));
            case Command::remove: return remove_clip();
            case Command::move_left:
            case Command::move_right:
                std::swap(
                    order[focus()],
                    order[(focus() + (command == Command::move_left ? count() - 1 : 1)) % count()]);
                return rearrange(order);
            case Command::rename:
                return ask_for_text({fmt::format("The label of {}", pane_letter(focus())),
                                     {"Leave it empty for the file's name."}},
                                    comparison_.clips[focus()].label,
                                    [this](const std::string& label) {
                                        comparison_.clips[focus()].label = trim(label);
                                        relabel();
                                        keep();
                                        return Outcome{};
                                    });
            default: return examine(command);
        }
    }

    Outcome open_instead(const std::vector<Path>& files) {
        return replace_with(compare_screen(playback_, reopen_comparison(files), goes_back_));
    }

    Outcome examine(Command command) {
        switch (command) {
            case Command::show_timecode: timecode_ = !timecode_; return {};
            case Command::go_to_frame: return ask_for_frame();
            case Command::next_measure:
                if (metric_ == all_metrics.back()) return show_measure(std::nullopt);
                return show_measure(
                    static_cast<Metric>(metric_ ? std::to_underlying(*metric_) + 1 : 0));
            case Command::worst_frame:
                show_measure(metric_.value_or(Metric::psnr));
                seeks_worst_ = true;
                return {};
            default: return save(command);
        }
    }

    Outcome save(Command command) {
        if (command == Command::save_view) return {.save_view = stage_};
        if (!panel().showing()) return {};
        panel().viewer().pause_on(focus());
        switch (command) {
            case Command::save_comparison: return save_as();
            case Command::save_panes: {
                std::vector<std::optional<Frame>> frames(count());
                for (std::size_t i = 0; i < count(); ++i) {
                    if (player().tracks()[i].picture) frames[i] = player().shown()->frame(i);
                }
                return save_panes(comparison_, std::move(frames));
            }
            case Command::export_marks: return export_marks(comparison_, names_, MarkList::csv);
            case Command::export_markers: return export_marks(comparison_, names_, MarkList::edl);
            case Command::export_reel: return export_comparison_reel(comparison_);
            case Command::score_these: return score_comparison(comparison_);
            default: return {};
        }
    }

    void open_clips(std::optional<ClipFrame> start = {}) {
        ViewerSetup setup{.start = start};
        for (const ComparedClip& clip : comparison_.clips) {
            setup.files.push_back({clip.file});
            setup.offsets.push_back(clip.offset);
        }
        show(playback_, std::move(setup));
        relabel();
        names_.assign(count(), std::nullopt);
        numberings_.clear();
        numbering_.start([clips = comparison_.clips](const ProgressCallback& progress) {
            std::vector<ClipNumbering> found;
            found.reserve(clips.size());
            for (const ComparedClip& clip : clips) {
                progress({});
                found.push_back(ClipNumbering::of(clip.file));
            }
            return found;
        });
    }

    [[nodiscard]] std::vector<std::size_t> in_order() const {
        std::vector<std::size_t> order(count());
        std::iota(order.begin(), order.end(), 0);
        return order;
    }

    // `order` has the pane that each clip comes from.
    Outcome rearrange(const std::vector<std::size_t>& order) {
        const std::vector<ComparedClip> before = std::exchange(comparison_.clips, {});
        for (const std::size_t from : order) comparison_.clips.push_back(before[from]);
        return reopen_in(order);
    }

    // The view, the focus, the reference and the playhead stay with their clips.
    Outcome reopen_in(const std::vector<std::size_t>& order) {
        const auto moved = [&](std::size_t pane) {
            const auto found = std::ranges::find(order, pane);
            return found != order.end() ? static_cast<std::size_t>(found - order.begin())
                                        : std::min(pane, order.size() - 1);
        };
        const std::size_t focused = moved(focus());
        ViewState view = panel().viewer().view();
        view.anchor = moved(view.anchor);
        if (count() == 1) {
            view.set_mode(ViewMode::grid, 0);
            metric_.reset();
        }
        open_clips(panel().showing()
                       ? std::optional(ClipFrame{focused, player().shown()->frame(order[focused])})
                       : std::nullopt);
        panel().viewer().view() = view;
        focus_on(focused);
        keep();
        return {};
    }

    Outcome remove_clip() {
        std::vector<std::size_t> order = in_order();
        std::erase(order, focus());
        const std::size_t marked = marks(focus()).size();
        if (marked == 0 || comparison_.file.empty()) {
            const std::string removed = labels_[focus()];
            Outcome outcome = rearrange(order);
            outcome.notice =
                fmt::format("{} is out of the comparison. Its file is untouched.", removed);
            return outcome;
        }
        return ask({fmt::format("Remove {}?", labels_[focus()]),
                    {fmt::format("The saved comparison loses its {}.", counted(marked, "mark"))},
                    "Remove"},
                   [this, order] { return rearrange(order); });
    }

    void relabel() {
        labels_ = comparison_.labels();
        briefs_ = differing_parts(labels_);
    }

    void keep() { keep_comparison(comparison_); }

    Outcome save_as() {
        const Path suggested = !comparison_.file.empty()
                                   ? comparison_.file
                                   : unused_file(std::filesystem::current_path(), "comparison",
                                                 comparison_extension.substr(1));
        return ask_where_to_save("Save the comparison", suggested, [this](const Path& file) {
            save_comparison_as(comparison_, file);
            return say(fmt::format("Saved {}", file.string()));
        });
    }

    // True if any frame has a new name.
    bool name_frames() {
        if (numbering_.finished()) numberings_ = numbering_.take();
        bool changed = false;
        for (std::size_t i = 0; i < numberings_.size(); ++i) {
            const auto& times = player().tracks()[i].status.times;
            if (!times || (names_[i] && names_[i]->times() == times)) continue;
            names_[i].emplace(numberings_[i], times);
            changed = true;
        }
        return changed;
    }

    Outcome ask_for_frame() {
        if (!names_[focus()]) return say("This clip has no frames to go to.");
        panel().viewer().pause_on(focus());
        const FrameNames& names = *names_[focus()];
        return ask_for_text(
            {fmt::format("Go to a frame of {}", pane_letter(focus())),
             {fmt::format("A number from {} to {}, a timecode such as {}, or seconds such as 1.5s.",
                          names.number({}), names.number({names.times()->frames() - 1}),
                          names.timecode({}))},
             "Go"},
            "", [this, names](const std::string& typed) {
                panel().go_to(player().target().stops().first_showing(focus(), names.find(typed)));
                return Outcome{};
            });
    }

    Outcome show_measure(std::optional<Metric> metric) {
        metric_ = metric;
        seeks_worst_ = false;
        ViewState& view = panel().viewer().view();
        if (metric && !view.anchor_chosen) view.choose_anchor(view.overlaid() ? view.anchor : 0);
        return {};
    }

    // It waits for the measure. True once it has gone there.
    bool go_to_worst() {
        const std::size_t clip = measuring_.clip_in_view(focus());
        const Measurement* known = measuring_.of(clip);
        seeks_worst_ = known == nullptr && !measuring_.done();
        if (known == nullptr) return false;
        panel().go_to(player().target().stops().first_showing(
            clip, known->first + known->of(*metric_).worst()));
        focus_on(clip);
        return true;
    }

    [[nodiscard]] std::vector<Mark> marks(std::size_t pane) const override {
        return comparison_.marks_of(pane);
    }
    void set_mark(std::size_t pane, const Mark& mark) override {
        keep_comparison(comparison_, [&] { comparison_.set_mark(pane, mark); });
    }
    void remove_mark(std::size_t pane, Frame frame) override {
        keep_comparison(comparison_, [&] { comparison_.remove_mark(pane, frame); });
    }

    [[nodiscard]] bool has_curves() const override { return metric_.has_value(); }
    [[nodiscard]] CurveLane curves() const override { return measuring_.lane(*metric_, focus()); }
    [[nodiscard]] std::string time_label(Stop stop) const override {
        if (!timecode_ || !names_[focus()]) return {};
        return names_[focus()]->timecode(player().shown()->stops().frame(focus(), stop));
    }

    void describe(std::size_t pane, PaneHeader& header) const override {
        header.caption = labels_[pane];
        header.brief = briefs_[pane];
        const Player::Track& track = player().tracks()[pane];
        if (!track.picture) return;
        const FrameTimes& times = *track.status.times;
        const Frame frame = player().shown()->frame(pane);
        header.detail =
            fmt::format("{}×{}  ·  {:.4g} fps", track.picture->display.width,
                        track.picture->display.height, times.frames() / to_seconds(times.end()));
        if (names_[pane]) {
            header.position = timecode_ ? names_[pane]->timecode(frame)
                                        : fmt::format("frame {}", names_[pane]->number(frame));
            if (!player().frame_sure(pane)) header.position += '?';
        }
        // Different guesses at the colour matrix make the same pixels look different.
        const Colour colour = track.picture->colour;
        if (colour.matrix_guessed && std::ranges::any_of(player().tracks(), [&](const auto& other) {
                return other.picture && other.picture->colour.matrix != colour.matrix;
            })) {
            header.tags.push_back(fmt::format("untagged, shown as {}", name_of(colour.matrix)));
        }
        if (metric_) header.tags.push_back(measuring_.tag(*metric_, pane, frame));
        if (const int by = comparison_.clips[pane].offset.in_frames(times); by != 0) {
            header.tags.push_back(
                fmt::format("{} {}", counted(static_cast<std::size_t>(std::abs(by)), "frame"),
                            by > 0 ? "late" : "early"));
        }
    }

    Playback& playback_;
    bool goes_back_;
    Comparison comparison_;
    std::vector<std::string> labels_;
    std::vector<std::string> briefs_;
    std::vector<ClipNumbering> numberings_;  // Empty until all have been read.
    std::vector<std::optional<FrameNames>> names_;
    bool timecode_ = false;
    std::optional<Metric> metric_;
    bool seeks_worst_ = false;
    Rect stage_;
    Measuring measuring_;
    Task<std::vector<ClipNumbering>> numbering_;
};

}  // namespace

std::unique_ptr<Screen> compare_screen(Playback& playback, Comparison comparison, bool goes_back) {
    return std::make_unique<CompareScreen>(playback, std::move(comparison), goes_back);
}

}  // namespace clipjury
