// The system's window, its OpenGL context and ImGui's backends: the only user of GLFW.
// The main thread only, except for wake().
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "app/input_queue.hpp"
#include "core/files.hpp"
#include "core/time.hpp"
#include "render/renderer.hpp"
#include "ui/painter.hpp"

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
};

class Window {
public:
    Window(const Display& display, bool fullscreen);
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    static Renderer::Loader gl_loader();

    // Until something happens, or for at most `limit`.
    static void wait(std::optional<Time> limit);
    [[nodiscard]] bool closing() const;
    void close();
    void toggle_full_screen();
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] std::string clipboard() const;
    void set_clipboard(const std::string& text);

    static void begin_interface();
    static void discard_interface();
    static void draw_interface();
    static void reload_fonts();
    void present();

    // What has happened, for the owner to take.
    InputQueue input;
    std::vector<Path> dropped;
    ui::Point dropped_at;
    int refreshes_owed = 1;

private:
    [[nodiscard]] ui::Point pointer() const;
    void listen();
    void on_key(int key, int scancode, int action, int modifiers);

    std::unique_ptr<GLFWwindow, void (*)(GLFWwindow*)> handle_;
    Size size_;
    Rect windowed_;
};

}  // namespace clipjury
