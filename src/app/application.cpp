#include "app/application.hpp"

#include <fmt/core.h>

#include <utility>

#include "app/unused_file.hpp"
#include "app/window.hpp"
#include "core/error.hpp"
#include "platform/system.hpp"
#include "ui/page.hpp"

namespace clipjury {
namespace {

using ui::Command;

constexpr std::size_t largest_default_cache = std::size_t{4} << 30;

class Application {
public:
    Application(Window& window, Services& services, ui::Fonts fonts, std::unique_ptr<Screen> first)
        : window_(window),
          services_(services),
          renderer_(Window::gl_loader()),
          fonts_(std::move(fonts)) {
        screens_.push_back(std::move(first));
    }

    void run() {
        while (!window_.closing()) {
            services_.metrics = ui::Metrics::of(window_.size());
            dirty_ |= window_.refreshes_owed > 0;
            take_input();
            const bool drew = dirty_;
            if (dirty_) refresh();
            Window::wait(drew ? Time{} : (helping_ ? std::nullopt : screen().wake_in()));
        }
        screen().closing();
    }

private:
    Screen& screen() { return *screens_.back(); }

    void say(std::string notice) {
        services_.notice = std::move(notice);
        notice_seen_ = false;
        dirty_ = true;
    }

    // A failure, such as a full disk, is said on screen. Nothing has changed, so the user can mend
    // it and press the key again. True if another screen has come up.
    bool attempt(const std::function<void()>& work) {
        try {
            work();
        } catch (const Error& error) {
            say(error.what());
        } catch (const std::filesystem::filesystem_error& error) {
            say(fmt::format("A file cannot be reached: {}.", error.code().message()));
        }
        if (const auto text = std::exchange(services_.to_clipboard, {}))
            window_.set_clipboard(*text);
        if (const auto action = std::exchange(services_.next_action, {}))
            window_.input.act_first(*action);
        const bool leaves = std::exchange(services_.leave_screen, false) && screens_.size() > 1;
        const bool changes = leaves || services_.next_screen || services_.inner_screen;
        dirty_ |= changes;
        if (leaves) screens_.pop_back();
        if (services_.next_screen) screens_.back() = std::move(services_.next_screen);
        if (services_.inner_screen) screens_.push_back(std::move(services_.inner_screen));
        return changes;
    }

    void take_input() {
        if (!window_.dropped.empty()) {
            services_.notice.clear();
            attempt([&] { screen().drop(std::exchange(window_.dropped, {}), window_.dropped_at); });
            dirty_ = true;
        }
        do {
            // A screen is always updated before it is drawn. One under the help stands still.
            while (!helping_ && attempt([&] { dirty_ |= screen().update(); })) {
            }
        } while (!window_.input.empty() && take_one());
    }

    // False if the screen is not ready for it.
    bool take_one() {
        const Input& next = window_.input.front();
        const std::optional<ui::Action> action =
            next.action ? next.action : ui::action_for(next.chord, screen().context(), next.held);
        const bool general =
            action && (action->command == Command::help || action->command == Command::quit ||
                       action->command == Command::full_screen);
        if (action && !general && !helping_ && !screen().accepts(*action)) return false;
        const Input input = window_.input.take();
        if (!action && screen().editor() == nullptr) return true;
        dirty_ = true;
        if (std::exchange(notice_seen_, false)) services_.notice.clear();
        if (!action) {
            edit(*screen().editor(), input);
        } else if (general) {
            run_general(action->command);
        } else if (helping_) {
            // A key only closes the help: a score must not go to a clip that is out of sight.
            helping_ = false;
            if (input.action) window_.input.act_first(*action);
        } else {
            attempt([&] { screen().handle(*action); });
        }
        return true;
    }

    void edit(ui::LineEditor& editor, const Input& input) {
        if (input.chord == ui::Chord{'v', false, true}) return editor.insert(window_.clipboard());
        if (!editor.press(input.chord) && !input.text.empty()) editor.insert(input.text);
    }

    void run_general(Command command) {
        if (command == Command::help) helping_ = !helping_;
        if (command == Command::full_screen) window_.toggle_full_screen();
        if (command == Command::quit) window_.close();
    }

    // Lays out one refresh. False if it is out of date already, and so not worth drawing.
    bool lay_out(Scene& scene, std::vector<ui::Backdrop>& backdrops) {
        if (fonts_.stale(services_.metrics.scale)) {
            fonts_.rebuild(services_.metrics.scale);
            Window::reload_fonts();
        }
        Window::begin_interface();
        ui::Painter painter(fonts_, services_.metrics, screen().context());
        helping_ ? ui::draw_help(painter) : screen().draw(painter, scene);
        backdrops = std::move(painter.backdrops);
        for (const ui::Action& action : painter.actions) window_.input.act(action);
        // Only once in a row, or a drag would never be drawn.
        gave_way_ = !painter.actions.empty() && !gave_way_;
        return !gave_way_ && !fonts_.stale(services_.metrics.scale);
    }

    void refresh() {
        Scene scene;
        std::vector<ui::Backdrop> backdrops;
        window_.refreshes_owed = std::max(0, window_.refreshes_owed - 1);
        if (!lay_out(scene, backdrops)) return Window::discard_interface();

        renderer_.begin(services_.metrics.window, ui::shade::stage);
        for (const auto& [area, grey] : backdrops) renderer_.fill(area, grey);
        for (const PictureDraw& picture : scene.pictures) renderer_.draw(picture);
        if (scene.difference)
            renderer_.draw_difference(scene.difference->first, scene.difference->second);
        Window::draw_interface();
        dirty_ = false;
        notice_seen_ = true;
        if (const auto area = std::exchange(services_.save_view, {}))
            attempt([&] { save_view(*area); });
        window_.present();
        if (!helping_) screen().presented();
    }

    void save_view(Rect area) {
        const Path file = unused_file(std::filesystem::current_path(), "clipjury", "png");
        write_file(file, encode_png(renderer_.read(area)));
        services_.notice = fmt::format("Saved {}", file.string());
        dirty_ = true;
    }

    Window& window_;
    Services& services_;
    Renderer renderer_;
    ui::Fonts fonts_;
    std::vector<std::unique_ptr<Screen>> screens_;
    bool dirty_ = true;
    bool helping_ = false;
    bool notice_seen_ = false;
    bool gave_way_ = false;  // The last refresh was given up for what the pointer did.
};

}  // namespace

void run_application(const WindowOptions& options, const FirstScreen& first) {
    platform::return_large_blocks_when_freed();
    const Display display;
    FrameCache cache(options.cache_bytes.value_or(
                         std::min(platform::physical_memory() / 4, largest_default_cache)),
                     Display::wake);
    const auto start = std::chrono::steady_clock::now();
    Services services{cache, Display::wake, [start] {
                          return std::chrono::round<Time>(std::chrono::duration<double>(
                              std::chrono::steady_clock::now() - start));
                      }};
    // Clips open and fonts are found while the graphics driver loads.
    auto fonts = std::async(std::launch::async, [] { return ui::Fonts(); });
    std::unique_ptr<Screen> screen = first(services);
    Window window(display, options.fullscreen);
    Application(window, services, fonts.get(), std::move(screen)).run();
}

}  // namespace clipjury
