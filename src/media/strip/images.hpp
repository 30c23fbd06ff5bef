// Takes the text out of image files without touching their pixels. Each function keeps only what a
// decoder needs, so a kind of chunk that is invented later is left behind too. An ICC profile
// stays, because the colours mean something else without it.
#pragma once

#include <string>
#include <string_view>

namespace clipjury::strip {

struct BareImage {
    std::string bytes;
    std::string extension;  // With its dot.
    bool animated = false;
};

// Enough of a file for is_chunked_image().
inline constexpr std::size_t image_signature_bytes = 12;

// Whether the file is PNG, APNG, JPEG, GIF or WebP.
bool is_chunked_image(std::string_view start);

// Throws Error if the file is of none of those kinds, or is damaged.
BareImage bare_image(std::string_view file);

// The `count` bytes at `offset` as one number, most significant first. Throws Error past the end.
std::size_t big_endian(std::string_view bytes, std::size_t offset, std::size_t count);
void append_big_endian(std::string& bytes, std::size_t value, std::size_t count);

}  // namespace clipjury::strip
