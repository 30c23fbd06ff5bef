// The fonts that Pango is asked for, in order.
#pragma once

namespace clipjury::platform {

#ifdef _WIN32
// There Pango falls back only to fonts that it is told of. Noto's are for Wine.
constexpr const char* font_families =
    "Inter,Segoe UI,Microsoft YaHei UI,Yu Gothic UI,Malgun Gothic,Nirmala UI,Leelawadee UI,Ebrima,"
    "Segoe UI Emoji,Segoe UI Symbol,Noto Sans CJK SC,Noto Sans Devanagari,sans-serif";
#else
constexpr const char* font_families = "Inter,sans-serif";
#endif

}  // namespace clipjury::platform
