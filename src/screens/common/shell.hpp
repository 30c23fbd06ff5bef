// The application without its window: the open screens, and the order in which input reaches them.
//
// The loop adds to `input`, and calls advance(). If that gives true, it draws scene() and then
// ImGui's draw data, and calls presented(). It then waits for wake_in(), or for more input.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "screens/common/input_queue.hpp"

namespace clipjury {

// What the shell needs of a window.
class Desktop : public ui::ToolkitHost {
public:
    // Null if it cannot be shown.
    virtual std::unique_ptr<platform::FileDialog> choose_files(
        const platform::FileQuestion& question) = 0;
    // Throws Error if it cannot.
    virtual void show(const Path& path) = 0;
    virtual void toggle_full_screen() = 0;
    virtual void quit() = 0;
};

// Each gives what opens that part of the program.
struct Routes {
    std::function<Outcome(const Destination&)> open;
    // For files that mean the same wherever they are dropped. Nothing leaves them to the screen.
    std::function<std::optional<Outcome>(const std::vector<Path>&)> drop;
};

class Shell {
public:
    Shell(Desktop& desktop, ui::Typefaces typefaces, Routes routes, std::function<Time()> clock);

    // Carries out an event from outside, such as the one that opens the first screen.
    void apply(const ScreenEvent& event);
    void resize(Size window, double display_scale);
    void needs_drawing() { dirty_ = true; }
    void refocused();

    // Takes all the input that can be taken. While the window is out of sight, nothing is drawn.
    bool advance(bool in_sight = true);
    [[nodiscard]] const Scene& scene() const { return scene_; }
    // The part of this refresh that is to be saved, once.
    std::optional<Rect> take_view_to_save() { return std::exchange(save_view_, {}); }
    void presented();
    [[nodiscard]] std::optional<Time> wake_in() const;
    // Keeps what is being typed, and closes every screen.
    void close();

    [[nodiscard]] const Screen& top() const { return *screens_.back(); }
    [[nodiscard]] const ui::Metrics& metrics() const { return metrics_; }

    InputQueue input;
    ui::ScaleWish scale;

private:
    // True if another screen has come up.
    bool carry_out(Outcome outcome);
    void close_top();
    void catch_up();
    void lay_out();
    void settle(int layouts);

    bool take_input();
    bool take_around_the_held();
    void refuse_early_score();
    [[nodiscard]] bool keys_go_to_imgui() const { return toolkit_.typing() || list_open_; }
    [[nodiscard]] std::optional<ui::Command> command_of(const Input& next) const;
    void take(const KeyPress& key);
    void take(const ui::PointerState& pointer);
    void take(const FileDrop& dropped);
    void take(ui::Command command);
    void take(const PostedEvent& posted);
    Outcome run(ui::Command command);
    void dismiss_notice();

    Desktop& desktop_;
    Routes routes_;
    std::function<Time()> clock_;
    ui::Toolkit toolkit_;
    ui::Metrics metrics_;
    std::vector<std::unique_ptr<Screen>> screens_;
    std::vector<std::unique_ptr<Screen>> closed_;  // Until their work has stopped.

    Scene scene_;
    std::optional<Rect> save_view_;
    std::string notice_;
    bool notice_seen_ = false;
    ui::Point pointer_at_;
    // The last click on something that must not be done twice by a double click.
    std::optional<std::pair<Time, ui::Point>> decisive_click_;
    bool in_second_click_ = false;
    bool dirty_ = true;
    bool list_open_ = false;
    int layouts_owed_ = 0;  // ImGui sizes a new box, menu or table from the layout before.
    std::optional<Time> redraw_at_;
    // Scores were dropped, and more of the same burst would land on the wrong clips.
    Time no_scores_until_{};
    std::optional<Time> score_refused_at_;
    std::optional<Time> held_since_;  // The first input that waits has been refused since then.
};

}  // namespace clipjury
