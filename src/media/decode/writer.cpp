#include "media/decode/writer.hpp"

#include <algorithm>
#include <array>
#include <fstream>

#include "core/error.hpp"
#include "media/ffmpeg.hpp"
#include "media/script_name.hpp"

namespace clipjury {
namespace {

struct WriterMarks {
    std::string muxer;    // The container's "encoder" tag.
    std::string encoder;  // The track's, which the ffmpeg program writes and its libraries do not.
    std::string comment;
    std::string all_tags;  // The container's values, run together.
    std::string x264;      // Its options, each with a space before and after.
    bool has_pixel_shape = false;

    [[nodiscard]] bool has(std::initializer_list<std::string_view> options) const {
        return std::ranges::all_of(options, [&](std::string_view option) {
            return x264.contains(fmt::format(" {} ", option));
        });
    }
};

std::string tag_in(const AVDictionary* tags, const char* key) {
    const AVDictionaryEntry* tag = av_dict_get(tags, key, nullptr, 0);
    return tag == nullptr ? "" : tag->value;
}

// A file that cannot be read has none.
WriterMarks marks_of(const Path& file) {
    try {
        const av::Input input = av::open_input(file);
        WriterMarks marks{.muxer = tag_in(input->metadata, "encoder"),
                          .comment = tag_in(input->metadata, "comment")};
        for (const AVDictionaryEntry* tag = nullptr;
             (tag = av_dict_get(input->metadata, "", tag, AV_DICT_IGNORE_SUFFIX)) != nullptr;)
            marks.all_tags += tag->value;
        const AVStream* stream = av::select_stream(*input, AVMEDIA_TYPE_VIDEO);
        const av::Packet packet = av::new_packet();
        if (stream == nullptr || stream->codecpar->codec_id != AV_CODEC_ID_H264 ||
            av_read_frame(input.get(), packet.get()) < 0) {
            return marks;
        }
        marks.encoder = tag_in(stream->metadata, "encoder");
        marks.has_pixel_shape = stream->sample_aspect_ratio.num > 0;
        const std::string_view bytes(reinterpret_cast<const char*>(packet->data),
                                     static_cast<std::size_t>(std::min(packet->size, 4096)));
        const std::string_view text =
            bytes.substr(std::min(bytes.find("x264 - core"), bytes.size()));
        marks.x264 = std::string(text.substr(0, text.find('\0'))) + " ";
        return marks;
    } catch (const Error&) {
        return {};
    }
}

// A reel has its index before its pictures, which few generated clips have.
bool has_index_first(const Path& file) {
    std::array<char, 64> head{};
    std::ifstream(file, std::ios::binary).read(head.data(), head.size());
    return std::string_view(head.data(), head.size()).contains("moov");
}

}  // namespace

std::string_view bt601_writer(const Path& file) {
    const std::optional<ScriptName> name = read_script_name(file.stem().string());
    if (name && !name->bt601_writer.empty()) return name->bt601_writer;
    const WriterMarks marks = marks_of(file);
    if (marks.all_tags.contains("WanGP")) return "Wan2GP";
    // These nodes encode RGB. A graph with none may only have saved a hosted model's own file.
    for (const char* node : {"SaveWEBM", "CreateVideo", "VHS_VideoCombine"}) {
        if (marks.all_tags.contains(node)) return "ComfyUI";
    }
    if (!marks.muxer.starts_with("Lavf") || !marks.has({"subme=7", "keyint=250"})) return {};
    // imageio turns its quality, from 0 to 10, into a CRF. Wan asks for 8, and LTX-Video leaves it
    // at 5. People choose that CRF too, but a conversion keeps the pixel shape that raw RGB lacks.
    if (marks.has({"crf=10.0"})) return "Wan's script";
    if (marks.has({"crf=25.0"}) && !marks.has_pixel_shape) return "LTX-Video's script";
    // LTX-2 writes through PyAV, which asks for threads by slice where the ffmpeg program does not.
    if (marks.has({"sliced_threads=1"}) && marks.encoder.empty() && !marks.has_pixel_shape)
        return "LTX-2's script";
    return {};
}

bool is_reel(const Path& file) {
    if (!has_index_first(file)) return false;
    const WriterMarks marks = marks_of(file);
    if (marks.comment == "Made by clipjury") return true;
    // Reels from before that tag: unsigned, and with the settings of a full export or a preview.
    return marks.muxer.empty() && marks.encoder.empty() &&
           (marks.has({"scenecut=0", "subme=7", "crf=18.0"}) ||
            marks.has({"scenecut=0", "subme=2", "crf=23.0"}));
}

}  // namespace clipjury
