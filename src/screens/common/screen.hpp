// One screenful of the application. The main thread only.
//
// A screen is state, handle() and draw(). Drawing decides nothing: a widget posts a command or an
// event, which is handled after the layout, in its turn among the keys. A screen is handed what it
// needs, and returns where to go next. An Error that it throws is shown as a notice.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <type_traits>
#include <variant>
#include <vector>

#include "platform/file_dialog.hpp"
#include "screens/common/destination.hpp"
#include "ui/painter.hpp"

namespace clipjury {

class Canvas;
class Screen;
struct Outcome;

struct FileChoice {
    platform::FileQuestion question;
    std::function<Outcome(const std::vector<Path>&)> take;  // Not called if nothing is chosen.
};

// What is to follow from an event. By default, nothing.
struct Outcome {
    int leave = 0;  // Screens to close, from the top, before any other opens.
    std::unique_ptr<Screen> next;
    std::optional<Destination> go;
    std::string notice;   // Shown until the next key or click.
    bool redraw = false;  // From update(). Every other event draws again anyway.

    std::optional<FileChoice> choose;  // Opens the system's file dialog.
    std::optional<std::string> copy;   // To the clipboard.
    std::optional<Path> show;          // In the desktop's own program.
    std::optional<Rect> save_view;     // As a PNG, from the next refresh.
};

using ScreenEvent = std::function<Outcome()>;

class Screen {
public:
    virtual ~Screen() = default;

    [[nodiscard]] virtual ui::Context context() const = 0;
    // A dialog has a width, at 100%. It flows in a box over the screen beneath, which stands still.
    [[nodiscard]] virtual std::optional<double> dialog_width() const { return std::nullopt; }
    // For the right of the menu bar.
    [[nodiscard]] virtual std::string status() const { return {}; }
    // For menus and buttons. A key still reaches handle(), which can say why it does nothing.
    [[nodiscard]] virtual bool enabled(ui::Command /*command*/) const { return true; }
    [[nodiscard]] virtual bool ticked(ui::Command /*command*/) const { return false; }

    // False holds back this key or command, and all after it, until the screen has caught up. It
    // is asked with nothing for a key that means nothing here.
    [[nodiscard]] virtual bool accepts(std::optional<ui::Command> /*command*/) const {
        return true;
    }
    virtual Outcome handle(ui::Command command) = 0;
    virtual Outcome drop(const std::vector<Path>& /*files*/, ui::Point /*at*/) { return {}; }

    // On every turn of the loop while it is the top screen, and always before it is drawn.
    virtual Outcome update(const ui::Metrics& /*metrics*/) { return {}; }
    // When to update again if nothing happens.
    [[nodiscard]] virtual std::optional<Time> wake_in() const { return std::nullopt; }
    // While it is, drawing waits.
    [[nodiscard]] virtual bool about_to_change() const { return false; }
    // While a Task of its own runs, it is updated often, and it is kept after it has closed.
    [[nodiscard]] virtual bool working() const { return false; }

    virtual void draw(Canvas& canvas, Rect area) = 0;
    // What draw() last drew is now on screen. True if that brought clips into view for the first
    // time: any score that is still waiting was typed without seeing them, and is dropped.
    virtual bool presented() { return false; }

    // Another screen has opened over it, or it is closing.
    virtual void covered() {}
    // It is the top screen again, or the user has come back from another program.
    virtual void resumed() {}
    virtual void closing() {}
};

// The painter of one layout, which also gathers what the widgets post.
class Canvas final : public ui::Painter {
public:
    Canvas(ui::Toolkit& toolkit, const ui::Metrics& metrics) : Painter(toolkit, metrics) {}

    void post(ui::Command command) override { posted.emplace_back(command); }
    // `event` gives an Outcome, or nothing. It is dropped if its screen is no longer the top one.
    template <std::invocable Event>
    void post(Event event) {
        posted.emplace_back(ScreenEvent([event = std::move(event)]() mutable {
            if constexpr (std::is_void_v<std::invoke_result_t<Event>>) {
                event();
                return Outcome{};
            } else {
                return event();
            }
        }));
    }
    [[nodiscard]] bool enabled(ui::Command command) const override {
        return screen->enabled(command);
    }
    [[nodiscard]] ui::Context context() const override { return screen->context(); }

    const Screen* screen = nullptr;  // The one that is being drawn.
    std::vector<std::variant<ui::Command, ScreenEvent>> posted;
};

inline Outcome say(std::string notice) { return {.notice = std::move(notice)}; }
inline Outcome go_back() { return {.leave = 1}; }
inline Outcome open_over(std::unique_ptr<Screen> screen) { return {.next = std::move(screen)}; }
inline Outcome replace_with(std::unique_ptr<Screen> screen) {
    return {.leave = 1, .next = std::move(screen)};
}
// It opens over the current screen, except for Home, which closes them all.
inline Outcome go_to(Destination destination) { return {.go = std::move(destination)}; }
// The current screen closes first.
inline Outcome after_leaving(Outcome outcome) {
    ++outcome.leave;
    return outcome;
}

}  // namespace clipjury
