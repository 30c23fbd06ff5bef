#include "media/decode/tags.hpp"

#include <webp/demux.h>

#include <algorithm>
#include <fstream>
#include <ranges>

#include "core/error.hpp"
#include "core/text.hpp"
#include "media/decode/source.hpp"
#include "media/ffmpeg.hpp"

namespace clipjury {
namespace {

using TagMap = std::map<std::string, std::string>;

std::string exif_block(const Path& file) {
    constexpr std::uintmax_t largest_file = std::uintmax_t{256} << 20;  // The block is at the end.
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error || size > largest_file) return {};
    std::string bytes(size, '\0');
    std::ifstream(file, std::ios::binary).read(bytes.data(), std::ssize(bytes));
    const WebPData data{reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()};
    const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> chunks(WebPDemux(&data),
                                                                          WebPDemuxDelete);
    WebPChunkIterator found;
    if (!chunks || WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &found) == 0) return {};
    std::string block(reinterpret_cast<const char*>(found.chunk.bytes), found.chunk.size);
    WebPDemuxReleaseChunkIterator(&found);
    return block;
}

// EXIF ends each string with a zero byte, and ComfyUI puts the key inside the string.
TagMap webp_tags(const Path& file) {
    TagMap tags;
    const std::string block = exif_block(file);
    for (const auto piece : std::views::split(block, '\0')) {
        const std::string_view text(piece.begin(), piece.end());
        const std::size_t colon = text.find(':');
        if (colon != std::string_view::npos)
            tags.emplace(fold(text.substr(0, colon)), text.substr(colon + 1));
    }
    return tags;
}

// Goes from one chunk of a PNG to the next, and reads only those that are asked for.
class PngChunks {
public:
    explicit PngChunks(const Path& file) {
        std::error_code ignored;
        if (std::filesystem::is_regular_file(file, ignored)) in_.open(file, std::ios::binary);
        is_png_ = take(8) == "\x89PNG\r\n\x1A\n";
    }

    [[nodiscard]] bool is_png() const { return is_png_; }

    // The next chunk's type. Empty at the end.
    std::string next() {
        in_.seekg(next_at_);
        const std::string header = take(8);
        if (!is_png_ || header.size() < 8 || ++chunks_ > most_chunks) return {};
        length_ = 0;
        for (const char byte : header.substr(0, 4))
            length_ = length_ << 8 | static_cast<unsigned char>(byte);
        next_at_ += static_cast<std::streamoff>(length_) + 12;
        return header.substr(4);
    }

    // Cut short well past the limit on a workflow, so that its reader can still refuse it.
    std::string data() { return take(std::min(length_, most_bytes)); }

private:
    static constexpr int most_chunks = 2'000'000;
    static constexpr std::size_t most_bytes = std::size_t{8} << 20;

    std::string take(std::size_t count) {
        std::string bytes(count, '\0');
        in_.read(bytes.data(), std::ssize(bytes));
        bytes.resize(static_cast<std::size_t>(in_.gcount()));
        return bytes;
    }

    std::ifstream in_;
    bool is_png_ = false;
    std::streamoff next_at_ = 8;
    std::size_t length_ = 0;
    int chunks_ = 0;
};

// ComfyUI's animations have the text in a chunk of its own kind, after the pictures.
TagMap png_tags(PngChunks& chunks) {
    using namespace std::string_view_literals;
    constexpr std::size_t most_tags = 16;
    TagMap tags;
    for (std::string type; tags.size() < most_tags && !(type = chunks.next()).empty();) {
        if (type != "tEXt" && type != "comf" && type != "iTXt") continue;
        const std::string data = chunks.data();
        const std::size_t key_end = data.find('\0');
        if (key_end == std::string::npos) continue;
        std::string_view text = std::string_view(data).substr(key_end + 1);
        if (type == "iTXt") {  // Only with no compression, language or translated key.
            if (!text.starts_with("\0\0\0\0"sv)) continue;
            text.remove_prefix(4);
        }
        tags.emplace(fold(data.substr(0, key_end)), text);
    }
    return tags;
}

TagMap container_tags(const Path& file) {
    TagMap tags;
    const av::Input input = av::open_input(file);
    const AVDictionaryEntry* tag = nullptr;
    while ((tag = av_dict_get(input->metadata, "", tag, AV_DICT_IGNORE_SUFFIX)) != nullptr)
        tags.emplace(fold(tag->key), tag->value);
    return tags;
}

}  // namespace

TagMap read_tags(const Path& file) {
    try {
        if (PngChunks chunks(file); chunks.is_png()) return png_tags(chunks);
        return is_webp(file) ? webp_tags(file) : container_tags(file);
    } catch (const Error&) {
        return {};
    }
}

bool is_animated_png(const Path& file) {
    PngChunks chunks(file);
    for (std::string type; !(type = chunks.next()).empty() && type != "IDAT";) {
        if (type != "acTL") continue;
        const std::string frames = chunks.data().substr(0, 4);
        return frames > std::string("\0\0\0\1", 4);
    }
    return false;
}

}  // namespace clipjury
