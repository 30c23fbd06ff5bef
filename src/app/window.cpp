#include "app/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <span>

#include "app/keys.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/desktop.hpp"
#include "platform/keyboard.hpp"
#include "shims/imgui_backend.hpp"

namespace clipjury {
namespace {

constexpr Size smallest_window{960, 540};

Window& owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

Rect work_area(GLFWmonitor* monitor) {
    Rect area{0, 0, 1280, 720};
    if (monitor != nullptr)
        glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
    return area;
}

// Null if the middle of the area is on no monitor, as after one has been unplugged.
GLFWmonitor* monitor_under(Rect area) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        if (work_area(monitor).contains(area.x + area.width / 2.0, area.y + area.height / 2.0))
            return monitor;
    }
    return nullptr;
}

}  // namespace

Display::Display() {
    glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);  // Paths may be relative.
    // GLFW_COCOA_MENUBAR stays on: without it a program outside a bundle gets no keys.
    if (glfwInit() == GLFW_FALSE) {
        fail(
            "There is no display to open a window on. Run this from a desktop session; init, "
            "check, status and report need none.");
    }
}

Display::~Display() { glfwTerminate(); }

void Display::wake() { glfwPostEmptyEvent(); }

void Display::wait(std::optional<Time> limit) {
    if (!limit) return glfwWaitEvents();
    *limit > Time{} ? glfwWaitEventsTimeout(to_seconds(*limit)) : glfwPollEvents();
}

Window::Window(const Display& /*display*/, Preferences& preferences)
    : preferences_(preferences), handle_(nullptr, glfwDestroyWindow) {
    const bool remembered = preferences.window && monitor_under(*preferences.window) != nullptr;
    windowed_ = remembered ? *preferences.window : work_area(glfwGetPrimaryMonitor());
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_MAXIMIZED, !remembered || preferences.maximised ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
    handle_.reset(
        glfwCreateWindow(windowed_.width, windowed_.height, "clipjury", nullptr, nullptr));
    if (!handle_)
        fail(
            "This display does not offer OpenGL 3.3, which the window needs. Update the graphics "
            "driver.");
    glfwSetWindowSizeLimits(handle_.get(), smallest_window.width, smallest_window.height,
                            GLFW_DONT_CARE, GLFW_DONT_CARE);
    if (remembered) glfwSetWindowPos(handle_.get(), windowed_.x, windowed_.y);
    glfwMakeContextCurrent(handle_.get());
    glfwSwapInterval(1);
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() { ImGui_ImplOpenGL3_Shutdown(); }

void Window::appear(bool fullscreen) {
    glfwShowWindow(handle_.get());
    if (fullscreen) toggle_full_screen();
}

void Window::send_events_to(Shell& shell) {
    shell_ = &shell;
    GLFWwindow* handle = handle_.get();
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle,
                       [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
                           owner_of(from).on_key(key, scancode, action, modifiers);
                       });
    glfwSetCharCallback(handle, [](GLFWwindow* from, unsigned code) {
        owner_of(from).shell_->input.type(to_utf8(std::u32string(1, code)));
    });
    glfwSetDropCallback(handle, [](GLFWwindow* from, int count, const char** paths) {
        Window& window = owner_of(from);
        glfwGetCursorPos(from, &window.cursor_.x, &window.cursor_.y);
        if (count > 0) window.shell_->input.add(FileDrop{{paths, paths + count}, window.pointer()});
    });
    glfwSetCursorPosCallback(handle, [](GLFWwindow* from, double x, double y) {
        owner_of(from).cursor_ = {x, y};
        owner_of(from).on_pointer({});
    });
    glfwSetCursorEnterCallback(handle, [](GLFWwindow* from, int entered) {
        owner_of(from).cursor_inside_ = entered != 0;
        owner_of(from).on_pointer({});
    });
    glfwSetMouseButtonCallback(
        handle, [](GLFWwindow* from, int, int, int) { owner_of(from).on_pointer({}); });
    glfwSetScrollCallback(
        handle, [](GLFWwindow* from, double x, double y) { owner_of(from).on_pointer({x, y}); });

    constexpr auto geometry = [](GLFWwindow* from, auto...) { owner_of(from).on_geometry(); };
    glfwSetFramebufferSizeCallback(handle, geometry);
    glfwSetWindowContentScaleCallback(handle, geometry);
    glfwSetWindowPosCallback(handle, geometry);
    glfwSetWindowMaximizeCallback(handle, geometry);
    constexpr auto refresh = [](GLFWwindow* from, auto...) {
        owner_of(from).shell_->needs_drawing();
    };
    glfwSetWindowRefreshCallback(handle, refresh);
    glfwSetWindowIconifyCallback(handle, refresh);
    glfwSetWindowFocusCallback(handle, [](GLFWwindow* from, int focused) {
        if (focused != 0) owner_of(from).shell_->refocused();
    });
    cursor_ = {-1, -1};
    on_geometry();
}

void Window::on_geometry() {
    GLFWwindow* handle = handle_.get();
    Size pixels;
    glfwGetFramebufferSize(handle, &pixels.width, &pixels.height);
    if (pixels.area() == 0 || !in_sight()) return;
    float scale = 1;
    glfwGetWindowContentScale(handle, &scale, nullptr);
    shell_->resize(pixels, scale);
    if (glfwGetWindowMonitor(handle) != nullptr) return;
    glfwGetWindowPos(handle, &windowed_.x, &windowed_.y);
    glfwGetWindowSize(handle, &windowed_.width, &windowed_.height);
    preferences_.maximised = glfwGetWindowAttrib(handle, GLFW_MAXIMIZED) != 0;
    // A window that fills its screen does so again, whatever size that screen then has.
    if (windowed_ == work_area(monitor_under(windowed_))) {
        preferences_.window.reset();
    } else if (!preferences_.maximised) {
        preferences_.window = windowed_;
    }
}

void Window::on_key(int key, int scancode, int action, int modifiers) {
    KeyPress press = key_press(key, glfwGetKeyName(key, scancode));
    if (action == GLFW_RELEASE) return shell_->input.release(press.chord.key);
    press.held = action == GLFW_REPEAT;
    press.chord.shift = (modifiers & GLFW_MOD_SHIFT) != 0;
    constexpr int control = platform::mac_keyboard ? GLFW_MOD_SUPER : GLFW_MOD_CONTROL;
    constexpr int of_the_desktop = (GLFW_MOD_ALT | GLFW_MOD_SUPER | GLFW_MOD_CONTROL) & ~control;
    press.chord.control = (modifiers & control) != 0;
    // With AltGr a key is only the sign that it types: on AZERTY, AltGr+5 is "[" and no score.
    if (glfwGetKey(handle_.get(), GLFW_KEY_RIGHT_ALT) == GLFW_PRESS ||
        (platform::mac_keyboard && (modifiers & GLFW_MOD_ALT) != 0)) {
        press.chord = {};
    } else if ((modifiers & of_the_desktop) != 0) {
        return shell_->input.ignore_key();  // Super+2 is not a score.
    }
    if (press.chord.key != 0 || press.keypad || press.held) shell_->input.press(press);
}

// The window's units are not pixels under Wayland or macOS at 200%.
ui::Point Window::pointer() const {
    Size units;
    glfwGetWindowSize(handle_.get(), &units.width, &units.height);
    const Size pixels = shell_->metrics().window;
    return {cursor_.x * pixels.width / std::max(1, units.width),
            cursor_.y * pixels.height / std::max(1, units.height)};
}

void Window::on_pointer(ui::Point wheel) {
    GLFWwindow* handle = handle_.get();
    const auto down = [&](int key) { return glfwGetKey(handle, key) == GLFW_PRESS; };
    ui::PointerState state{
        .left = glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS,
        .right = glfwGetMouseButton(handle, GLFW_MOUSE_BUTTON_RIGHT) == GLFW_PRESS,
        .shift = down(GLFW_KEY_LEFT_SHIFT) || down(GLFW_KEY_RIGHT_SHIFT),
        .wheel = wheel};
    if (cursor_inside_ || state.left) state.at = pointer();
    shell_->input.point(state);
}

Renderer::Loader Window::gl_loader() { return glfwGetProcAddress; }
bool Window::closing() const { return glfwWindowShouldClose(handle_.get()) != 0; }
bool Window::in_sight() const { return glfwGetWindowAttrib(handle_.get(), GLFW_ICONIFIED) == 0; }
void Window::quit() { glfwSetWindowShouldClose(handle_.get(), GLFW_TRUE); }
void Window::hide() { glfwHideWindow(handle_.get()); }
void Window::draw_interface() { ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData()); }
void Window::present() { glfwSwapBuffers(handle_.get()); }
void Window::fonts_changed() { shims::send_atlas_again(); }

void Window::toggle_full_screen() {
    GLFWwindow* handle = handle_.get();
    if (glfwGetWindowMonitor(handle) != nullptr) {
        return glfwSetWindowMonitor(handle, nullptr, windowed_.x, windowed_.y, windowed_.width,
                                    windowed_.height, GLFW_DONT_CARE);
    }
    // The monitor that the window is on, which may be the calibrated one.
    GLFWmonitor* monitor = monitor_under(windowed_);
    if (monitor == nullptr) monitor = glfwGetPrimaryMonitor();
    if (monitor == nullptr) return;
    const GLFWvidmode* mode = glfwGetVideoMode(monitor);
    glfwSetWindowMonitor(handle, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

std::string Window::clipboard() const {
    const char* text = glfwGetClipboardString(handle_.get());
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(handle_.get(), text.c_str());
}

std::shared_ptr<const unsigned> Window::make_texture(const RgbaImage& image,
                                                     const std::string& /*text*/) {
    return Renderer::upload(image);
}

std::unique_ptr<platform::FileDialog> Window::choose_files(const platform::FileQuestion& question) {
    return platform::show_file_dialog(question);
}

void Window::show(const Path& path) {
    if (const auto opened = platform::open_on_desktop(path); !opened)
        fail("{} cannot be opened from here: {}.", path.string(), opened.error());
}

}  // namespace clipjury
