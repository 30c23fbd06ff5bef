#include "app/keys.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>

#include <array>
#include <cctype>
#include <map>

namespace clipjury {

KeyPress key_press(int key, const char* label) {
    using namespace ui::key;
    static const std::map<int, int> named{
        {GLFW_KEY_ENTER, enter},     {GLFW_KEY_KP_ENTER, enter},
        {GLFW_KEY_ESCAPE, escape},   {GLFW_KEY_TAB, tab},
        {GLFW_KEY_DELETE, del},      {GLFW_KEY_BACKSPACE, backspace},
        {GLFW_KEY_LEFT, left},       {GLFW_KEY_RIGHT, right},
        {GLFW_KEY_UP, up},           {GLFW_KEY_DOWN, down},
        {GLFW_KEY_HOME, home},       {GLFW_KEY_END, end},
        {GLFW_KEY_PAGE_UP, page_up}, {GLFW_KEY_PAGE_DOWN, page_down},
        {GLFW_KEY_F1, f1},           {GLFW_KEY_F11, f11},
        {GLFW_KEY_KP_ADD, '+'},      {GLFW_KEY_KP_SUBTRACT, '-'},
        {GLFW_KEY_SPACE, ' '}};
    if (const auto found = named.find(key); found != named.end()) return {{found->second}};
    if (key >= GLFW_KEY_0 && key <= GLFW_KEY_9) return {{key}};
    if (key >= GLFW_KEY_KP_0 && key <= GLFW_KEY_KP_9) {
        constexpr std::array<int, 10> without_num_lock{0, end,   down, page_down, left,
                                                       0, right, home, up,        page_up};
        return {.chord = {without_num_lock.at(static_cast<std::size_t>(key - GLFW_KEY_KP_0))},
                .keypad = true};
    }
    if (key < GLFW_KEY_SPACE || key > GLFW_KEY_GRAVE_ACCENT) return {};
    const std::string_view name = label != nullptr ? label : "";
    if (name.size() == 1) return {{std::tolower(name[0])}};
    // A key such as German's "ß" is not the sign that an American keyboard has there.
    return {{key >= GLFW_KEY_A && key <= GLFW_KEY_Z ? std::tolower(key)
             : name.empty() || std::string_view(",.[]").contains(static_cast<char>(key)) ? key
                                                                                         : 0}};
}

}  // namespace clipjury
