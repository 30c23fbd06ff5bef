#include "ui/soft_wrap.hpp"

#include <algorithm>

namespace clipjury::ui {

std::u32string soft_wrapped(std::u32string text, double width,
                            const std::function<double(char32_t)>& advance) {
    char32_t* space = nullptr;  // The last on this line.
    double line = 0;
    double word = 0;
    for (char32_t& code : text) {
        const double own = code == U'\n' ? 0 : advance(code);
        line += own;
        word += own;
        if (code == U'\n') {
            space = nullptr;
            line = word = 0;
        } else if (code == U' ') {
            space = &code;
            word = 0;
        } else if (line > width && space != nullptr) {
            *space = U'\n';
            space = nullptr;
            line = word;
        }
    }
    return text;
}

TextChange change_between(std::u32string_view before, std::u32string_view after,
                          std::size_t cursor) {
    // The end goes first, as far as the cursor, which tells which of two line feeds is the new one.
    std::size_t end = 0;
    const std::size_t most = std::min(before.size(), after.size() - std::min(cursor, after.size()));
    while (end < most && before[before.size() - 1 - end] == after[after.size() - 1 - end]) ++end;
    before.remove_suffix(end);
    after.remove_suffix(end);
    const auto at =
        static_cast<std::size_t>(std::ranges::mismatch(before, after).in1 - before.begin());
    return {at, before.size() - at, std::u32string(after.substr(at))};
}

}  // namespace clipjury::ui
