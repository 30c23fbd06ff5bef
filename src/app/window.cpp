#include "app/window.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <imgui.h>
#include <imgui_impl_glfw.h>
#include <imgui_impl_opengl3.h>

#include <cctype>
#include <map>

#include "core/error.hpp"
#include "core/text.hpp"
#include "shims/imgui.hpp"

namespace clipjury {
namespace {

constexpr Size smallest_window{960, 540};

// Digits go by position, so that the top row scores on AZERTY too. Letters go by their label, or
// by position on a keyboard that has no Latin letters.
int key_of(int key, int scancode) {
    static const std::map<int, int> named{{GLFW_KEY_ENTER, ui::key::enter},
                                          {GLFW_KEY_KP_ENTER, ui::key::enter},
                                          {GLFW_KEY_ESCAPE, ui::key::escape},
                                          {GLFW_KEY_TAB, ui::key::tab},
                                          {GLFW_KEY_DELETE, ui::key::del},
                                          {GLFW_KEY_BACKSPACE, ui::key::backspace},
                                          {GLFW_KEY_LEFT, ui::key::left},
                                          {GLFW_KEY_RIGHT, ui::key::right},
                                          {GLFW_KEY_UP, ui::key::up},
                                          {GLFW_KEY_DOWN, ui::key::down},
                                          {GLFW_KEY_HOME, ui::key::home},
                                          {GLFW_KEY_END, ui::key::end},
                                          {GLFW_KEY_PAGE_UP, ui::key::page_up},
                                          {GLFW_KEY_PAGE_DOWN, ui::key::page_down},
                                          {GLFW_KEY_F1, ui::key::f1},
                                          {GLFW_KEY_F11, ui::key::f11},
                                          {GLFW_KEY_KP_ADD, '='},
                                          {GLFW_KEY_KP_SUBTRACT, '-'},
                                          {GLFW_KEY_SPACE, ' '}};
    if (const auto found = named.find(key); found != named.end()) return found->second;
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return key;
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) return '0' + key - GLFW_KEY_KP_0;
    if (key < GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) return 0;
    const char* label = glfwGetKeyName(key, scancode);
    return std::tolower(label != nullptr && std::string_view(label).size() == 1 ? *label : key);
}

Window& owner_of(GLFWwindow* handle) {
    return *static_cast<Window*>(glfwGetWindowUserPointer(handle));
}

}  // namespace

Display::Display() {
    if (glfwInit() == GLFW_FALSE) {
        fail(
            "There is no display to open a window on. Run this from a desktop session; init, "
            "check, status and report need none.");
    }
}

Display::~Display() { glfwTerminate(); }

void Display::wake() { glfwPostEmptyEvent(); }

Window::Window(const Display& /*display*/, bool fullscreen) : handle_(nullptr, glfwDestroyWindow) {
    GLFWmonitor* monitor = glfwGetPrimaryMonitor();
    windowed_ = {0, 0, 1280, 720};
    if (monitor != nullptr) {
        glfwGetMonitorWorkarea(monitor, &windowed_.x, &windowed_.y, &windowed_.width,
                               &windowed_.height);
    }
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
    glfwWindowHint(GLFW_ALPHA_BITS, 0);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_MAXIMIZED, GLFW_TRUE);
    glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
    handle_.reset(
        glfwCreateWindow(windowed_.width, windowed_.height, "clipjury", nullptr, nullptr));
    if (!handle_)
        fail(
            "This display does not offer OpenGL 3.3, which the window needs. Update the graphics "
            "driver.");
    glfwSetWindowSizeLimits(handle_.get(), smallest_window.width, smallest_window.height,
                            GLFW_DONT_CARE, GLFW_DONT_CARE);
    if (fullscreen) toggle_full_screen();
    glfwMakeContextCurrent(handle_.get());
    glfwSwapInterval(1);
    glfwGetFramebufferSize(handle_.get(), &size_.width, &size_.height);

    listen();
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    ImGui::GetIO().ConfigFlags |= ImGuiConfigFlags_NoMouseCursorChange;
    ImGui_ImplGlfw_InitForOpenGL(handle_.get(), true);  // It passes each event on to listen()'s.
    ImGui_ImplOpenGL3_Init("#version 330 core");
}

Window::~Window() {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
}

void Window::listen() {
    GLFWwindow* handle = handle_.get();
    glfwSetWindowUserPointer(handle, this);
    glfwSetKeyCallback(handle,
                       [](GLFWwindow* from, int key, int scancode, int action, int modifiers) {
                           owner_of(from).on_key(key, scancode, action, modifiers);
                       });
    glfwSetCharCallback(handle, [](GLFWwindow* from, unsigned code) {
        owner_of(from).input.type(to_utf8(std::u32string(1, code)));
    });
    glfwSetDropCallback(handle, [](GLFWwindow* from, int count, const char** paths) {
        owner_of(from).dropped.assign(paths, paths + count);
        owner_of(from).dropped_at = owner_of(from).pointer();
    });
    glfwSetFramebufferSizeCallback(handle, [](GLFWwindow* from, int width, int height) {
        if (width > 0 && height > 0) owner_of(from).size_ = {width, height};
        owner_of(from).refreshes_owed = 1;
    });
    constexpr auto refresh = [](GLFWwindow* from, auto...) {
        owner_of(from).refreshes_owed = std::max(owner_of(from).refreshes_owed, 1);
    };
    glfwSetWindowRefreshCallback(handle, refresh);
    glfwSetCursorPosCallback(handle, refresh);
    glfwSetCursorEnterCallback(handle, refresh);
    glfwSetScrollCallback(handle, refresh);
    // ImGui spreads a quick click over two refreshes.
    glfwSetMouseButtonCallback(
        handle, [](GLFWwindow* from, int, int, int) { owner_of(from).refreshes_owed = 2; });
}

void Window::on_key(int key, int scancode, int action, int modifiers) {
    const int ours = key_of(key, scancode);
    if (action == GLFW_RELEASE) return input.release(ours);
    // Alt and Super belong to the desktop: Alt+Tab moves no focus, and Super+2 is not a score.
    if (ours == 0 || (modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)) != 0) return;
    input.press({ours, (modifiers & GLFW_MOD_SHIFT) != 0, (modifiers & GLFW_MOD_CONTROL) != 0},
                action == GLFW_REPEAT);
}

Renderer::Loader Window::gl_loader() { return glfwGetProcAddress; }

void Window::wait(std::optional<Time> limit) {
    if (!limit) return glfwWaitEvents();
    *limit > Time{} ? glfwWaitEventsTimeout(to_seconds(*limit)) : glfwPollEvents();
}

bool Window::closing() const { return glfwWindowShouldClose(handle_.get()) != 0; }

void Window::close() { glfwSetWindowShouldClose(handle_.get(), GLFW_TRUE); }

void Window::toggle_full_screen() {
    GLFWwindow* handle = handle_.get();
    if (glfwGetWindowMonitor(handle) != nullptr) {
        return glfwSetWindowMonitor(handle, nullptr, windowed_.x, windowed_.y, windowed_.width,
                                    windowed_.height, GLFW_DONT_CARE);
    }
    glfwGetWindowPos(handle, &windowed_.x, &windowed_.y);
    glfwGetWindowSize(handle, &windowed_.width, &windowed_.height);
    // The monitor that the window is on, which may be the calibrated one.
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    GLFWmonitor* chosen = glfwGetPrimaryMonitor();
    for (GLFWmonitor* monitor : std::span(monitors, static_cast<std::size_t>(count))) {
        Rect area;
        glfwGetMonitorWorkarea(monitor, &area.x, &area.y, &area.width, &area.height);
        if (area.contains(windowed_.x + windowed_.width / 2.0,
                          windowed_.y + windowed_.height / 2.0))
            chosen = monitor;
    }
    if (chosen == nullptr) return;
    const GLFWvidmode* mode = glfwGetVideoMode(chosen);
    glfwSetWindowMonitor(handle, chosen, 0, 0, mode->width, mode->height, mode->refreshRate);
}

std::string Window::clipboard() const {
    const char* text = glfwGetClipboardString(handle_.get());
    return text != nullptr ? text : "";
}

void Window::set_clipboard(const std::string& text) {
    glfwSetClipboardString(handle_.get(), text.c_str());
}

ui::Point Window::pointer() const {
    ui::Point point;
    glfwGetCursorPos(handle_.get(), &point.x, &point.y);
    return point;
}

void Window::begin_interface() {
    ImGui_ImplOpenGL3_NewFrame();
    ImGui_ImplGlfw_NewFrame();
    ImGui::NewFrame();
}

void Window::discard_interface() { ImGui::EndFrame(); }

void Window::draw_interface() {
    ImGui::Render();
    ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

void Window::reload_fonts() { shims::send_atlas_again(); }

void Window::present() { glfwSwapBuffers(handle_.get()); }

}  // namespace clipjury
