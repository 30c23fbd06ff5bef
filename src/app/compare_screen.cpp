#include "app/compare_screen.hpp"

#include <fmt/core.h>

#include <map>

#include "app/export_screen.hpp"
#include "app/unused_file.hpp"
#include "app/viewer.hpp"
#include "core/window_options.hpp"

namespace clipjury {
namespace {

class CompareScreen final : public Screen, ViewerHost {
public:
    CompareScreen(Services& services, std::vector<NamedClip> clips) : services_(services) {
        show(std::move(clips));
    }

    [[nodiscard]] ui::Context context() const override {
        return viewer_->typing() ? ui::in_text : ui::in_compare;
    }
    ui::LineEditor* editor() override { return viewer_->editor(); }
    [[nodiscard]] bool accepts(const ui::Action& action) const override {
        return viewer_->accepts(action);
    }

    void handle(const ui::Action& action) override {
        if (action.command == ui::Command::save) {
            services_.save_view = viewer_->layout().stage;
        } else if (action.command == ui::Command::export_reel) {
            export_reel();
        } else if (action.command == ui::Command::back && !viewer_->typing()) {
            services_.leave_screen = true;
        } else {
            viewer_->handle(action, *this);
        }
    }

    // Dropped files join those on screen, or replace them if there is no room for all.
    void drop(const std::vector<Path>& dropped, ui::Point /*at*/) override {
        if (dropped.size() > max_compared_clips) {
            services_.notice =
                fmt::format("At most {} clips can be compared. Drop fewer.", max_compared_clips);
            return;
        }
        std::vector<Path> files;
        if (clips_.size() + dropped.size() <= max_compared_clips) {
            for (const NamedClip& clip : clips_) files.push_back(clip.file.path);
        }
        files.insert(files.end(), dropped.begin(), dropped.end());
        show(named_by_path(files));
    }

    bool update() override { return viewer_->update(*this); }
    [[nodiscard]] std::optional<Time> wake_in() const override { return viewer_->wake_in(); }
    void draw(ui::Painter& painter, Scene& scene) override {
        viewer_->draw(painter, scene, *this);
        viewer_->draw_controls(painter);
    }
    void presented() override { viewer_->presented(); }

private:
    void export_reel() {
        viewer_->handle({ui::Command::pause}, *this);
        ClipReel reel;
        for (const NamedClip& clip : clips_) reel.clips.push_back({clip.label, clip.file});
        services_.inner_screen = export_screen(
            services_, reel, unused_file(std::filesystem::current_path(), "clipjury", "mp4"));
    }

    void show(std::vector<NamedClip> clips) {
        clips_ = std::move(clips);
        focus_ = 0;
        ViewerSetup setup;
        for (const NamedClip& clip : clips_) setup.files.push_back(clip.file);
        viewer_.emplace(services_, std::move(setup));
    }

    [[nodiscard]] std::size_t focus() const override { return focus_; }
    void focus_on(std::size_t pane) override { focus_ = pane; }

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

    void describe(ui::PaneView& pane) const override {
        pane.caption = clips_[pane.index].label;
        const Player& player = viewer_->player();
        const Player::Track& track = player.tracks()[pane.index];
        if (!track.picture) return;
        const FrameTimes& times = *track.status.times;
        pane.detail =
            fmt::format("{}×{}  ·  {:.4g} fps  ·  frame {}", track.picture->display.width,
                        track.picture->display.height, times.frames() / to_seconds(times.end()),
                        player.shown()->frame(pane.index).value);
        if (track.offset != Time{})
            pane.tags.push_back(fmt::format("{:+.3f} s", to_seconds(track.offset)));
    }

    Services& services_;
    std::vector<NamedClip> clips_;
    std::optional<Viewer> viewer_;
    std::map<Path, std::vector<Mark>> marks_;
    std::size_t focus_ = 0;
};

}  // namespace

std::vector<NamedClip> named_by_path(const std::vector<Path>& files) {
    const auto whole = [](const Path& file) {
        return (std::filesystem::absolute(file) / "").lexically_normal().parent_path();
    };
    Path common = whole(files.front()).parent_path();
    for (const Path& file : files) {
        while (*whole(file).parent_path().lexically_relative(common).begin() == "..")
            common = common.parent_path();
    }
    std::vector<NamedClip> clips;
    clips.reserve(files.size());
    for (const Path& file : files)
        clips.push_back({whole(file).lexically_relative(common).string(), {file}});
    return clips;
}

std::unique_ptr<Screen> compare_screen(Services& services, std::vector<NamedClip> clips) {
    return std::make_unique<CompareScreen>(services, std::move(clips));
}

}  // namespace clipjury
