#include "core/names/portable_name.hpp"

#include <algorithm>
#include <array>
#include <string_view>

#include "core/text.hpp"

namespace clipjury {
namespace {

bool names_a_device(std::string_view stem) {
    constexpr std::array<std::string_view, 6> devices{"con", "prn",    "aux",
                                                      "nul", "conin$", "conout$"};
    const std::string word = fold(trim(stem));
    if (!word.starts_with("com") && !word.starts_with("lpt"))
        return std::ranges::count(devices, word) > 0;
    const std::string port = word.substr(3);
    return (port.size() == 1 && port[0] >= '0' && port[0] <= '9') || port == "¹" || port == "²" ||
           port == "³";
}

}  // namespace

std::string portable_name(std::string name) {
    std::ranges::replace_if(
        name,
        [](char c) {
            return static_cast<unsigned char>(c) < ' ' ||
                   std::string_view(R"(/\:*?"<>|)").contains(c);
        },
        '_');
    const std::size_t stem = std::min(name.find('.'), name.size());
    if (names_a_device(name.substr(0, stem))) name.insert(stem, "_");
    if (name.empty() || name.ends_with('.') || name.ends_with(' ')) name += '_';
    return name;
}

}  // namespace clipjury
