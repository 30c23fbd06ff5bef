#include "screens/compare/compare_screen.hpp"

#include <map>

#include "core/whole_path.hpp"
#include "core/window_options.hpp"
#include "screens/common/export_reel.hpp"
#include "screens/common/unused_file.hpp"
#include "screens/viewing/viewer_screen.hpp"

namespace clipjury {
namespace {

using ui::Command;

class CompareScreen final : public ViewerScreen {
public:
    CompareScreen(Playback& playback, std::vector<LabelledClip> clips, bool goes_back)
        : playback_(playback), goes_back_(goes_back) {
        compare(std::move(clips));
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_compare; }
    [[nodiscard]] std::string status() const override {
        return goes_back_ ? "Esc goes back" : "Drop clips here to add them";
    }

    Outcome handle(Command command) override {
        if (std::optional<Outcome> handled = panel().handle(command)) return std::move(*handled);
        switch (command) {
            case Command::save_view: return {.save_view = stage_};
            case Command::export_reel: {
                panel().handle(Command::pause);
                ClipReel reel;
                for (const LabelledClip& clip : clips_)
                    reel.clips.push_back({clip.label, clip.file});
                return export_reel(reel,
                                   unused_file(std::filesystem::current_path(), "clipjury", "mp4"));
            }
            case Command::choose_clips:
                return {.choose = FileChoice{
                            {"Add clips", platform::Choosing::files,
                             clips_.back().file.path.parent_path()},
                            [this](const std::vector<Path>& files) { return drop(files, {}); }}};
            default: return command == Command::back && goes_back_ ? go_back() : Outcome{};
        }
    }

    // Dropped files join those on screen, or replace them if there is no room for all.
    Outcome drop(const std::vector<Path>& dropped, ui::Point /*at*/) override {
        if (dropped.size() > max_compared_clips)
            return say(
                fmt::format("At most {} clips can be compared. Drop fewer.", max_compared_clips));
        std::vector<Path> files;
        if (clips_.size() + dropped.size() <= max_compared_clips) {
            for (const LabelledClip& clip : clips_) files.push_back(clip.file.path);
        }
        files.insert(files.end(), dropped.begin(), dropped.end());
        compare(labelled_by_path(files));
        return {};
    }

    Outcome update(const ui::Metrics& metrics) override {
        stage_ = ViewerAreas::of(metrics, metrics.body()).stage.area;
        return ViewerScreen::update(metrics);
    }

private:
    void compare(std::vector<LabelledClip> clips) {
        clips_ = std::move(clips);
        ViewerSetup setup;
        for (const LabelledClip& clip : clips_) setup.files.push_back(clip.file);
        show(playback_, std::move(setup));
    }

    [[nodiscard]] std::vector<Mark> marks(std::size_t pane) const override {
        const auto found = marks_.find(clips_[pane].file.path);
        return found != marks_.end() ? found->second : std::vector<Mark>{};
    }
    void set_mark(std::size_t pane, const Mark& mark) override {
        remove_mark(pane, mark.frame);
        marks_[clips_[pane].file.path].push_back(mark);
    }
    void remove_mark(std::size_t pane, Frame frame) override {
        std::erase_if(marks_[clips_[pane].file.path],
                      [&](const Mark& mark) { return mark.frame == frame; });
    }

    void describe(std::size_t pane, PaneHeader& header) const override {
        header.caption = clips_[pane].label;
        const Player& player = panel().viewer().player();
        const Player::Track& track = player.tracks()[pane];
        if (!track.picture) return;
        const FrameTimes& times = *track.status.times;
        header.detail =
            fmt::format("{}×{}  ·  {:.4g} fps  ·  frame {}", track.picture->display.width,
                        track.picture->display.height, times.frames() / to_seconds(times.end()),
                        player.shown()->frame(pane).value);
        if (track.offset != Time{})
            header.tags.push_back(fmt::format("{:+.3f} s", to_seconds(track.offset)));
    }

    Playback& playback_;
    bool goes_back_;
    std::vector<LabelledClip> clips_;
    std::map<Path, std::vector<Mark>> marks_;
    Rect stage_;
};

}  // namespace

std::vector<LabelledClip> labelled_by_path(const std::vector<Path>& files) {
    Path common = whole_path(files.front()).parent_path();
    for (const Path& file : files) {
        while (*whole_path(file).parent_path().lexically_relative(common).begin() == "..")
            common = common.parent_path();
    }
    std::vector<LabelledClip> clips;
    clips.reserve(files.size());
    for (const Path& file : files)
        clips.push_back({whole_path(file).lexically_relative(common).string(), {file}});
    return clips;
}

std::unique_ptr<Screen> compare_screen(Playback& playback, std::vector<LabelledClip> clips,
                                       bool goes_back) {
    return std::make_unique<CompareScreen>(playback, std::move(clips), goes_back);
}

}  // namespace clipjury
