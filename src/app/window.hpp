// The system's window, its OpenGL context and ImGui's renderer: the only user of GLFW. It gives
// every place in the framebuffer's pixels. The main thread only, except for Display::wake().
#pragma once

#include <memory>
#include <optional>
#include <string>

#include "render/renderer.hpp"
#include "screens/common/preferences.hpp"
#include "screens/common/shell.hpp"

struct GLFWwindow;

namespace clipjury {

// The connection to the display. It outlives every thread that may wake the window.
class Display {
public:
    Display();  // Throws Error if there is none.
    Display(const Display&) = delete;
    Display& operator=(const Display&) = delete;
    ~Display();

    static void wake();
    // Until something happens, or for at most `limit`.
    static void wait(std::optional<Time> limit);
};

class Window final : public Desktop {
public:
    // It is hidden until it appears where the preferences say, and it keeps them up to date.
    Window(const Display& display, Preferences& preferences);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() override;

    static Renderer::Loader gl_loader();
    void appear(bool fullscreen);
    // From now on its events go to the shell, which must be there whenever the display is waited
    // on.
    void send_events_to(Shell& shell);
    [[nodiscard]] bool closing() const;
    [[nodiscard]] bool in_sight() const;
    static void draw_interface();
    void present();
    void hide();

    [[nodiscard]] std::string clipboard() const override;
    void set_clipboard(const std::string& text) override;
    std::shared_ptr<const unsigned> make_texture(const RgbaImage& image,
                                                 const std::string& text) override;
    void fonts_changed() override;
    std::unique_ptr<platform::FileDialog> choose_files(
        const platform::FileQuestion& question) override;
    void show(const Path& path) override;
    void toggle_full_screen() override;
    void quit() override;

private:
    void on_geometry();
    void on_key(int key, int scancode, int action, int modifiers);
    void on_pointer(ui::Point wheel);
    [[nodiscard]] ui::Point pointer() const;

    Preferences& preferences_;
    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
    ui::ImGuiOwner imgui_;
    Shell* shell_ = nullptr;
    Rect windowed_;     // Where it goes back to from the full screen.
    ui::Point cursor_;  // In the window's units.
    bool cursor_inside_ = true;
};

}  // namespace clipjury
