#include "app/application.hpp"

#include <future>

#include "app/window.hpp"
#include "platform/system.hpp"
#include "screens/common/unused_file.hpp"
#include "screens/routes.hpp"

namespace clipjury {
namespace {

constexpr std::size_t largest_default_cache = std::size_t{4} << 30;

void refresh(Shell& shell, Renderer& renderer, Window& window) {
    renderer.begin(shell.metrics().window, ui::shade::stage);
    renderer.draw(shell.scene());
    Window::draw_interface();
    std::optional<RgbaImage> view;
    if (const auto area = shell.take_view_to_save()) view = renderer.read(*area);
    window.present();
    shell.presented();
    if (!view) return;
    shell.apply([&] {
        const Path file = unused_file(std::filesystem::current_path(), "clipjury", "png");
        write_file(file, encode_png(*view));
        return say(fmt::format("Saved {}", file.string()));
    });
}

}  // namespace

void run_application(const WindowOptions& options, const FirstScreen& first,
                     const std::function<bool()>& first_would_wait) {
    const Display display;
    const std::unique_ptr<ClipLibrary> clips =
        decoding_library(options.cache_bytes.value_or(
                             std::min(platform::physical_memory() / 4, largest_default_cache)),
                         Display::wake);
    const auto clock = [start = std::chrono::steady_clock::now()] {
        return std::chrono::round<Time>(
            std::chrono::duration<double>(std::chrono::steady_clock::now() - start));
    };
    Playback playback{*clips, SoundOutput(Speaker::open), clock, Display::wake};

    // Clips open and fonts are found while the graphics driver loads.
    auto typefaces = std::async(std::launch::async, ui::Typefaces::installed);
    std::optional<Outcome> opening;
    if (!first_would_wait()) opening = first(playback);
    Preferences preferences = Preferences::load();
    Window window(display, preferences);
    Renderer renderer(Window::gl_loader());
    if (!opening) opening = first(playback);
    window.appear(options.fullscreen);
    Shell shell(window, typefaces.get(), make_routes(playback, preferences), clock);
    shell.scale = {.fixed = options.scale, .zoom = preferences.zoom};
    shell.apply([&] { return std::move(*opening); });
    window.send_events_to(shell);

    while (!window.closing()) {
        const bool draws = shell.advance(window.in_sight());
        if (draws) refresh(shell, renderer, window);
        if (!window.closing()) Display::wait(draws ? Time{} : shell.wake_in());
    }
    shell.close();
    preferences.zoom = shell.scale.zoom;
    preferences.save();
    window.hide();  // Work that has been cancelled may take a moment to stop.
}

}  // namespace clipjury
