#include "media/encode/still.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "media/convert.hpp"
#include "media/pixels.hpp"
#include "media/scaler.hpp"

namespace clipjury {
namespace {

std::string encode_image(const RgbaImage& image, AVCodecID id, AVPixelFormat format) {
    av::silence_log();
    const auto [width, height] = image.size;
    // swscale may read a little past the last pixel.
    std::vector<std::uint8_t> padded = image.pixels;
    padded.resize(padded.size() + AV_INPUT_BUFFER_PADDING_SIZE);
    const std::array<const std::uint8_t*, 4> data{padded.data()};
    const std::array<int, 4> strides{width * 4};
    const av::FramePtr frame = PixelScaler().to_frame(
        {{image.size, AV_PIX_FMT_RGBA}, {image.size, format}, SWS_AREA | SWS_ACCURATE_RND},
        data.data(), strides.data());
    frame->quality = 4 * FF_QP2LAMBDA;

    const AVCodec* encoder = avcodec_find_encoder(id);
    const av::Codec codec(avcodec_alloc_context3(encoder));
    if (encoder == nullptr || !codec) fail("this FFmpeg cannot write images");
    codec->width = width;
    codec->height = height;
    codec->pix_fmt = format;
    codec->color_range = AVCOL_RANGE_JPEG;
    codec->time_base = {1, 1};
    codec->flags |= AV_CODEC_FLAG_QSCALE | AV_CODEC_FLAG_BITEXACT;
    const av::Packet packet = av::new_packet();
    av::check(avcodec_open2(codec.get(), encoder, nullptr), "start the image encoder");
    av::check(avcodec_send_frame(codec.get(), frame.get()), "encode an image");
    av::check(avcodec_send_frame(codec.get(), nullptr), "encode an image");
    av::check(avcodec_receive_packet(codec.get(), packet.get()), "encode an image");
    return {reinterpret_cast<const char*>(packet->data), static_cast<std::size_t>(packet->size)};
}

}  // namespace

void RgbaImage::fill(Rect area, std::array<std::uint8_t, 3> rgb) {
    area = intersect(area, {0, 0, size.width, size.height});
    for (int y = area.y; y < area.bottom(); ++y) {
        for (int x = area.x; x < area.right(); ++x) {
            *std::ranges::copy(rgb, &pixels[offset(x, y)]).out = 255;
        }
    }
}

RgbaImage to_rgba(const Picture& picture, Size size) {
    const Orientation turn = picture.orientation;
    const Picture flat = PictureConverter().resized(picture, turn.turned(size));
    const ColourRows rows = rgb_from_planes(flat.colour, flat.bit_depth);
    const auto opaque = static_cast<float>((1 << flat.bit_depth) - 1);
    const bool mapped = flat.colour.needs_mapping();
    // By way of halves, because a call of lround() for each sample would double the time.
    const auto level = [](float value) {
        const auto halves = static_cast<int>(std::clamp(value, 0.0F, 1.0F) * 510);
        return static_cast<std::uint8_t>((halves + 1) / 2);
    };
    RgbaImage image(size);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            int p = turn.mirror_x ? size.width - 1 - x : x;
            int q = turn.mirror_y ? size.height - 1 - y : y;
            if (turn.transposed) std::swap(p, q);
            const Rgb planes{sample_at(flat, 0, p, q), sample_at(flat, 1, p, q),
                             sample_at(flat, 2, p, q)};
            Rgb rgb{};
            std::ranges::transform(rows, rgb.begin(), [&](const auto& row) {
                return row[0] * planes[0] + row[1] * planes[1] + row[2] * planes[2] + row[3];
            });
            std::uint8_t* out = &image.pixels[image.offset(x, y)];
            if (mapped) rgb = to_display(rgb, flat.colour);
            std::ranges::transform(rgb, out, level);
            out[3] = flat.has_alpha() ? level(sample_at(flat, 3, p, q) / opaque) : 255;
        }
    }
    return image;
}

std::string encode_png(const RgbaImage& image) {
    bool opaque = true;
    for (std::size_t i = 3; i < image.pixels.size(); i += 4) opaque &= image.pixels[i] == 255;
    return encode_image(image, AV_CODEC_ID_PNG, opaque ? AV_PIX_FMT_RGB24 : AV_PIX_FMT_RGBA);
}

std::string encode_jpeg(const RgbaImage& image) {
    return encode_image(image, AV_CODEC_ID_MJPEG, AV_PIX_FMT_YUVJ420P);
}

}  // namespace clipjury
