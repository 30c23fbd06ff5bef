#include "media/decode/tags.hpp"

#include <webp/demux.h>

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
        return is_webp(file) ? webp_tags(file) : container_tags(file);
    } catch (const Error&) {
        return {};
    }
}

}  // namespace clipjury
