// One screenful of the application, and what all screens share. The main thread only.
#pragma once

#include <functional>
#include <future>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/spare_time.hpp"
#include "audio/speaker.hpp"
#include "media/cache/frame_cache.hpp"
#include "render/renderer.hpp"
#include "ui/painter.hpp"

namespace clipjury {

// Opening a sound device can take a while, so it happens on another thread, when first needed.
class SoundOutput {
public:
    // Null while it is opening, and if there is none.
    Speaker* speaker();
    // Waits for the answer.
    bool exists();
    // It was asked for, and there is none.
    [[nodiscard]] bool missing() const { return opened_ && !*opened_; }

    bool muted = false;

private:
    std::future<std::unique_ptr<Speaker>> opening_;
    std::optional<std::unique_ptr<Speaker>> opened_;
};

// The pictures of one refresh.
struct Scene {
    std::vector<PictureDraw> pictures;
    std::optional<std::pair<PictureDraw, PictureDraw>> difference;
};

class Screen;

struct Services {
    FrameCache& cache;
    std::function<void()> wake;  // Any thread may call it.
    std::function<Time()> clock;
    SoundOutput sound;
    SpareTime spare_time;
    ui::Metrics metrics;
    std::string notice;  // Shown until the next action.

    // Requests, which the application carries out after the action or the refresh.
    std::unique_ptr<Screen> next_screen;    // Takes the place of the current one.
    std::unique_ptr<Screen> inner_screen;   // Opens over it.
    bool leave_screen = false;              // Back to the one beneath, if there is one.
    std::optional<ui::Action> next_action;  // Goes before any key that is waiting.
    std::optional<Rect> save_view;
    std::optional<std::string> to_clipboard;
};

class Screen {
public:
    virtual ~Screen() = default;

    [[nodiscard]] virtual ui::Context context() const = 0;
    // While there is one, keys type into it.
    virtual ui::LineEditor* editor() { return nullptr; }
    // False holds back this action, and all after it, until the screen has caught up.
    [[nodiscard]] virtual bool accepts(const ui::Action& /*action*/) const { return true; }
    virtual void handle(const ui::Action& action) = 0;
    virtual void drop(const std::vector<Path>& /*files*/, ui::Point /*at*/) {}

    // True if it needs drawing again.
    virtual bool update() { return false; }
    // When to update again if nothing happens.
    [[nodiscard]] virtual std::optional<Time> wake_in() const { return std::nullopt; }
    virtual void draw(ui::Painter& painter, Scene& scene) = 0;
    // What draw() drew is now on screen.
    virtual void presented() {}
    virtual void closing() {}
};

}  // namespace clipjury
