// The typefaces, in ImGui's atlas. Characters beyond ASCII are added as they turn up, each from
// whichever installed font has it: all of Chinese, Japanese and Korean at once would not fit.
#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <string_view>

struct ImFont;

namespace clipjury::ui {

enum class Face { tiny, small, body, label, strong, title, hero };

struct FontFile {
    std::string path;
    int index = 0;

    auto operator<=>(const FontFile&) const = default;
};

class Fonts {
public:
    Fonts();

    // Notes the characters that `text` needs.
    void require(std::string_view text);
    [[nodiscard]] bool stale(double scale) const { return !unplaced_.empty() || scale != scale_; }
    // Between frames only. The caller then has the atlas sent to the GPU again.
    void rebuild(double scale);

    [[nodiscard]] ImFont* font(Face face) const {
        return fonts_.at(static_cast<std::size_t>(face));
    }
    [[nodiscard]] float size(Face face) const;

private:
    FontFile regular_;
    FontFile bold_;
    std::set<char32_t> known_;
    std::set<char32_t> unplaced_;
    std::map<FontFile, std::set<char32_t>> characters_;
    std::map<std::string, std::string> bytes_;  // By path. The atlas points into these.
    std::array<ImFont*, 7> fonts_{};
    double scale_ = 0;
};

}  // namespace clipjury::ui
