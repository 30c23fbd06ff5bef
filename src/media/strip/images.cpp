#include "media/strip/images.hpp"

extern "C" {
#include <libavutil/crc.h>
}

#include <algorithm>
#include <cstdint>
#include <initializer_list>

#include "core/error.hpp"

namespace clipjury::strip {
namespace {

using namespace std::string_view_literals;

constexpr std::string_view png_signature = "\x89PNG\r\n\x1A\n";
constexpr std::string_view exif_prefix = "Exif\0\0"sv;

std::string_view slice(std::string_view bytes, std::size_t offset, std::size_t count) {
    if (offset > bytes.size() || count > bytes.size() - offset) {
        fail("the file is damaged or cut short; export or download it again");
    }
    return bytes.substr(offset, count);
}

std::string_view take_bytes(std::string_view& bytes, std::size_t count) {
    const std::string_view front = slice(bytes, 0, count);
    bytes.remove_prefix(count);
    return front;
}

std::size_t little_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    const std::string_view field = slice(bytes, offset, count);
    return big_endian(std::string(field.rbegin(), field.rend()), 0, count);
}

bool is_one_of(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

// EXIF data that holds nothing but the orientation of `exif`. Empty if that is upright or unknown.
std::string orientation_only(std::string_view exif) {
    if (exif.starts_with(exif_prefix)) exif.remove_prefix(exif_prefix.size());
    const auto number = exif.starts_with("II") ? little_endian : big_endian;
    if (exif.size() < 8 || number(exif, 4, 4) + 2 > exif.size()) return {};
    constexpr std::size_t entry_bytes = 12;
    constexpr std::size_t orientation_tag = 0x112;
    const std::size_t table = number(exif, 4, 4) + 2;
    const std::size_t end = std::min(exif.size(), table + number(exif, table - 2, 2) * entry_bytes);
    for (std::size_t at = table; at + entry_bytes <= end; at += entry_bytes) {
        const std::size_t orientation = number(exif, at + 8, 2);
        if (number(exif, at, 2) != orientation_tag || orientation <= 1) continue;
        std::string bare("MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01"sv);
        append_big_endian(bare, orientation, 2);
        return bare.append(6, '\0');
    }
    return {};
}

std::string png_chunk(std::string_view type, std::string_view data) {
    std::string chunk;
    append_big_endian(chunk, data.size(), 4);
    chunk.append(type).append(data);
    const auto* checked = reinterpret_cast<const std::uint8_t*>(chunk.data()) + 4;
    append_big_endian(
        chunk, ~av_crc(av_crc_get_table(AV_CRC_32_IEEE_LE), ~0U, checked, chunk.size() - 4), 4);
    return chunk;
}

BareImage bare_png(std::string_view file) {
    BareImage bare{std::string(take_bytes(file, png_signature.size())), ".png"};
    for (std::string_view type; type != "IEND";) {
        const std::size_t length = big_endian(file, 0, 4);
        const std::string_view chunk = take_bytes(file, length + 12);
        type = chunk.substr(4, 4);
        bare.animated = bare.animated || type == "acTL";
        if (type == "eXIf") {
            const std::string exif = orientation_only(chunk.substr(8, length));
            if (!exif.empty()) bare.bytes += png_chunk(type, exif);
        } else if (type == "iCCP") {  // The name before the profile is free text.
            const std::string_view data = chunk.substr(8, length);
            bare.bytes += png_chunk(
                type,
                std::string("ICC profile").append(data.substr(std::min(data.find('\0'), length))));
        } else if (is_one_of(type,
                             {"IHDR", "PLTE", "IDAT", "IEND", "tRNS", "sBIT", "pHYs", "sRGB",
                              "gAMA", "cHRM", "cICP", "mDCV", "cLLI", "acTL", "fcTL", "fdAT"})) {
            bare.bytes += chunk;
        }
    }
    return bare;
}

// What stays of the body of one JPEG segment. Empty if the segment goes.
std::string bare_jpeg_body(std::size_t marker, std::string_view body) {
    constexpr std::size_t fixed_fields = 12;
    if (marker == 0xE0 && body.starts_with("JFIF\0"sv)) {
        return std::string(slice(body, 0, fixed_fields)).append(2, '\0');  // With no thumbnail.
    }
    if (marker == 0xE1 && body.starts_with(exif_prefix)) {
        const std::string exif = orientation_only(body);
        return exif.empty() ? exif : std::string(exif_prefix) + exif;
    }
    if (marker == 0xE2 && body.starts_with("ICC_PROFILE\0"sv)) return std::string(body);
    // These two tell a decoder the colour transform and the range.
    if (marker == 0xEE && body.starts_with("Adobe")) {
        return std::string(slice(body, 0, fixed_fields));
    }
    if (marker == 0xFE && body == "CS=ITU601\0"sv) return std::string(body);
    const bool annotation = (marker >= 0xE0 && marker <= 0xEF) || marker == 0xFE;
    return annotation ? std::string() : std::string(body);
}

// Coded pixels run to the next marker that is neither a stuffed zero nor a restart.
std::size_t jpeg_scan_length(std::string_view file) {
    for (std::size_t at = file.find('\xFF'); at < file.size() - 1; at = file.find('\xFF', at + 1)) {
        const std::size_t next = big_endian(file, at + 1, 1);
        if (next != 0 && (next < 0xD0 || next > 0xD7)) return at;
    }
    if (file.ends_with('\xFF'))
        fail("the file is cut short or damaged; export or download it again");
    return file.size();
}

BareImage bare_jpeg(std::string_view file) {
    constexpr std::size_t start_of_scan = 0xDA;
    constexpr std::size_t end_of_image = 0xD9;
    BareImage bare{std::string(take_bytes(file, 2)), ".jpg"};
    while (!file.empty()) {
        // A marker may follow stray bytes, and any number of 0xFF.
        take_bytes(file, file.find_first_not_of('\xFF', file.find('\xFF')));
        const std::size_t marker = big_endian(take_bytes(file, 1), 0, 1);
        if (marker == end_of_image) break;
        std::string_view body = take_bytes(file, big_endian(file, 0, 2));
        take_bytes(body, 2);
        if (const std::string kept = bare_jpeg_body(marker, body); !kept.empty()) {
            append_big_endian(bare.bytes, 0xFF00 | marker, 2);
            append_big_endian(bare.bytes, kept.size() + 2, 2);
            bare.bytes += kept;
        }
        if (marker == start_of_scan && !file.empty()) {
            bare.bytes += take_bytes(file, jpeg_scan_length(file));
        }
    }
    append_big_endian(bare.bytes, 0xFF00 | end_of_image, 2);
    return bare;
}

std::size_t gif_palette_bytes(std::size_t flags) {
    return (flags & 0x80) != 0 ? std::size_t{6} << (flags & 7) : 0;
}

// Takes `header` bytes, and the chain of counted blocks that follows them.
std::string_view take_gif_blocks(std::string_view& file, std::size_t header) {
    std::size_t at = header;
    while (const std::size_t length = big_endian(file, at, 1)) at += length + 1;
    return take_bytes(file, at + 1);
}

BareImage bare_gif(std::string_view file) {
    const std::size_t header = 13 + gif_palette_bytes(big_endian(file, 10, 1));
    BareImage bare{std::string(take_bytes(file, header)), ".gif"};
    int pictures = 0;
    while (file.starts_with(',') || file.starts_with('!')) {
        if (file.starts_with(',')) {
            bare.bytes += take_gif_blocks(file, 11 + gif_palette_bytes(big_endian(file, 9, 1)));
            ++pictures;
            continue;
        }
        const std::string_view extension = take_gif_blocks(file, 2);
        const bool timing = extension.starts_with("!\xF9");
        const bool looping = extension.starts_with("!\xFF\x0BNETSCAPE2.0\x03\x01");
        if (timing || looping) bare.bytes += extension;
    }
    bare.bytes += ';';
    bare.animated = pictures > 1;
    return bare;
}

std::string riff_chunk(std::string_view type, std::string_view data) {
    std::string length;
    append_big_endian(length, data.size(), 4);
    std::ranges::reverse(length);
    return std::string(type).append(length).append(data).append(data.size() % 2, '\0');
}

template <typename Visit>
void each_riff_chunk(std::string_view chunks, Visit visit) {
    while (chunks.size() >= 8) {
        const std::size_t length = little_endian(chunks, 4, 4);
        const std::string_view chunk = take_bytes(chunks, 8 + length);
        chunks.remove_prefix(std::min(length % 2, chunks.size()));
        visit(chunk.substr(0, 4), chunk.substr(8));
    }
}

BareImage bare_webp(std::string_view file) {
    constexpr std::size_t frame_header_bytes = 16;
    constexpr char profile_flag = 0x20;
    constexpr char alpha_flag = 0x10;
    constexpr char exif_flag = 0x08;
    constexpr char animation_flag = 0x02;
    const auto is_pixels = [](std::string_view type) {
        return is_one_of(type, {"VP8 ", "VP8L", "ALPH"});
    };
    std::string features;
    std::string body;
    std::string exif;
    const std::string_view chunks = slice(file, 12, little_endian(file, 4, 4) - 4);
    each_riff_chunk(chunks, [&](std::string_view type, std::string_view data) {
        if (type == "VP8X") features = slice(data, 0, 10);
        if (type == "EXIF") exif = orientation_only(data);
        if (type == "ICCP" || type == "ANIM" || is_pixels(type)) body += riff_chunk(type, data);
        if (type != "ANMF") return;
        std::string frame(take_bytes(data, frame_header_bytes));
        each_riff_chunk(data, [&](std::string_view inner, std::string_view pixels) {
            if (is_pixels(inner)) frame += riff_chunk(inner, pixels);
        });
        body += riff_chunk(type, frame);
    });
    if (features.empty()) return {riff_chunk("RIFF", "WEBP" + body), ".webp"};
    features[0] &= profile_flag | alpha_flag | animation_flag;
    if (!exif.empty()) {
        features[0] |= exif_flag;
        body += riff_chunk("EXIF", exif);
    }
    return {riff_chunk("RIFF", "WEBP" + riff_chunk("VP8X", features) + body), ".webp",
            (features[0] & animation_flag) != 0};
}

using ImageStripper = BareImage (*)(std::string_view);

ImageStripper stripper_for(std::string_view start) {
    if (start.starts_with(png_signature)) return bare_png;
    if (start.starts_with("\xFF\xD8\xFF")) return bare_jpeg;
    if (start.starts_with("GIF87a") || start.starts_with("GIF89a")) return bare_gif;
    const bool riff = start.size() >= image_signature_bytes && start.starts_with("RIFF");
    return riff && start.substr(8, 4) == "WEBP" ? bare_webp : nullptr;
}

}  // namespace

bool is_chunked_image(std::string_view start) { return stripper_for(start) != nullptr; }

BareImage bare_image(std::string_view file) {
    const ImageStripper stripper = stripper_for(file);
    if (stripper == nullptr) fail("a picture in the file is damaged; export or download it again");
    return stripper(file);
}

std::size_t big_endian(std::string_view bytes, std::size_t offset, std::size_t count) {
    std::size_t value = 0;
    for (const char byte : slice(bytes, offset, count)) {
        value = value << 8 | static_cast<unsigned char>(byte);
    }
    return value;
}

void append_big_endian(std::string& bytes, std::size_t value, std::size_t count) {
    while (count-- > 0) bytes += static_cast<char>(value >> (8 * count));
}

}  // namespace clipjury::strip
