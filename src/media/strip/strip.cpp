#include "media/strip/strip.hpp"

#include <fstream>
#include <optional>
#include <vector>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "media/decode/linear_light.hpp"
#include "media/encode/output.hpp"
#include "media/strip/bitstream.hpp"
#include "media/strip/images.hpp"
#include "media/strip/reader.hpp"
#include "media/strip/video.hpp"
#include "platform/error_cause.hpp"

namespace clipjury {
namespace strip {
namespace {

// Fewer if the file is shorter or cannot be read.
std::string first_bytes(const Path& file, std::uintmax_t count) {
    std::string bytes(count, '\0');
    std::ifstream in(file, std::ios::binary);
    in.read(bytes.data(), std::ssize(bytes));
    bytes.resize(static_cast<std::size_t>(in.gcount()));
    return bytes;
}

// Nothing if that format cannot hold the frame's pixels as they are.
std::optional<BareImage> encoded_still(const AVFrame& frame, AVCodecID id) {
    const av::Codec encoder = av::new_encoder(avcodec_find_encoder(id));
    if (!encoder) return std::nullopt;
    encoder->width = frame.width;
    encoder->height = frame.height;
    encoder->pix_fmt = static_cast<AVPixelFormat>(frame.format);
    encoder->sample_aspect_ratio = frame.sample_aspect_ratio;
    encoder->time_base = {1, 1};
    if (avcodec_open2(encoder.get(), nullptr, nullptr) < 0) return std::nullopt;
    BareImage bare{.extension = fmt::format(".{}", avcodec_get_name(id))};
    const auto take = [&](AVPacket& packet) { bare.bytes += as_chars(packet.data, packet.size); };
    av::encode(*encoder, &frame, take);
    av::encode(*encoder, nullptr, take);
    return bare;
}

// TIFF, BMP, DPX and their like are lossless, so they are simply written afresh.
BareImage rewritten_still(TrackReader& reader) {
    const AVFrame* frame = reader.next_frame();
    if (frame == nullptr) fail("the picture cannot be decoded");
    // Of FFmpeg's encoders for these, only PNG's writes a profile.
    if (av_frame_get_side_data(frame, AV_FRAME_DATA_ICC_PROFILE) != nullptr) {
        if (const auto png = encoded_still(*frame, AV_CODEC_ID_PNG)) return bare_image(png->bytes);
    }
    const av::FramePtr wide = widened_floats(*frame);
    std::optional<BareImage> bare =
        encoded_still(wide ? *wide : *frame, reader.stream().codecpar->codec_id);
    if (!bare) fail("this kind of image cannot be rewritten without loss; save it as PNG first");
    return std::move(*bare);
}

// Nothing if the file is a video.
std::optional<BareImage> bare_image_file(const Path& file) {
    std::error_code ignored;
    if (std::filesystem::is_regular_file(file, ignored) &&
        is_chunked_image(first_bytes(file, image_signature_bytes))) {
        return bare_image(first_bytes(file, std::filesystem::file_size(file)));
    }
    if (!is_still_image(file)) return std::nullopt;
    TrackReader reader(file, AVMEDIA_TYPE_VIDEO);
    if (!reader.present()) return std::nullopt;
    return rewritten_still(reader);
}

void write_bare_folder(const Path& folder, const Path& copy) {
    const std::vector<Path> frames = numbered_images(folder);
    if (frames.empty()) fail("the folder holds no numbered images");
    PendingFile pending(copy);
    std::error_code error;
    std::filesystem::create_directory(pending.path(), error);
    if (error) fail("cannot create the output folder ({})", platform::cause_of(error));
    const std::vector<std::int64_t> places = frame_places(frames);
    for (std::size_t i = 0; i < frames.size(); ++i) {
        const std::optional<BareImage> bare = bare_image_file(frames[i]);
        if (!bare) fail("image {} of the folder is a video", i + 1);
        write_file(pending.path() / fmt::format("{:06}{}", places[i], bare->extension),
                   bare->bytes);
    }
    pending.commit();
}

}  // namespace
}  // namespace strip

Path strip_clip(const Path& clip, const Path& output_without_extension, bool has_own_matrix) {
    Path copy = output_without_extension;
    if (is_sequence(clip)) {
        strip::write_bare_folder(clip, copy);
        return copy;
    }
    const std::optional<strip::BareImage> image = strip::bare_image_file(clip);
    copy += image && !image->animated ? image->extension : ".mp4";
    if (image) {
        write_file(copy, image->bytes);
    } else {
        PendingFile pending(copy);
        strip::write_bare_video(clip, pending.path(), has_own_matrix);
        pending.commit();
    }
    return copy;
}

}  // namespace clipjury
