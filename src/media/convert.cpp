#include "media/convert.hpp"

#include <array>
#include <utility>

#include "core/error.hpp"
#include "media/limits.hpp"
#include "media/scaler.hpp"

namespace clipjury {
namespace {

// The range is alike on both sides, or swscale would change the levels of JPEG's 4:4:0 and 4:1:1.
Scaling keeping_levels(PixelLayout from, PixelLayout to) {
    from.full_range = to.full_range = true;
    return {from, to, SWS_AREA | SWS_ACCURATE_RND | SWS_FULL_CHR_H_INT | SWS_FULL_CHR_H_INP};
}

// Scaling needs no colour arithmetic, so to swscale every picture is YUV of 8 or 16 bits.
AVPixelFormat yuv_layout(const Picture& picture) {
    const char* chroma = picture.half_height_chroma  ? "420"
                         : picture.half_width_chroma ? "422"
                                                     : "444";
    return av_get_pix_fmt(fmt::format("yuv{}{}p{}", picture.has_alpha() ? "a" : "", chroma,
                                      picture.bit_depth > 8 ? "16" : "")
                              .c_str());
}

bool usable_as_it_is(const AVPixFmtDescriptor& format) {
    constexpr auto awkward = AV_PIX_FMT_FLAG_BE | AV_PIX_FMT_FLAG_FLOAT | AV_PIX_FMT_FLAG_PAL;
    return (format.flags & AV_PIX_FMT_FLAG_PLANAR) != 0 && (format.flags & awkward) == 0 &&
           format.nb_components >= 3 && format.comp[1].plane != format.comp[2].plane &&
           format.comp[0].shift == 0 && format.comp[0].depth <= 16 && format.log2_chroma_w <= 1 &&
           format.log2_chroma_h <= format.log2_chroma_w;
}

AVPixelFormat planar_format(const AVPixFmtDescriptor& format) {
    const bool rgb = (format.flags & AV_PIX_FMT_FLAG_RGB) != 0 || format.nb_components < 3;
    const bool alpha = (format.flags & AV_PIX_FMT_FLAG_ALPHA) != 0;
    // Chroma that a Picture can describe is only unpacked, so that it stays exact.
    const char* chroma = format.log2_chroma_w != 1   ? "444p"
                         : format.log2_chroma_h == 0 ? "422p"
                                                     : "420p";
    return av_get_pix_fmt(fmt::format("{}{}{}{}", rgb ? "gbr" : "yuv", alpha ? "a" : "",
                                      rgb ? "p" : chroma, format.comp[0].depth > 8 ? "16" : "")
                              .c_str());
}

Colour colour_of(const AVFrame& frame, bool rgb) {
    Colour colour;
    switch (rgb ? AVCOL_SPC_RGB : frame.colorspace) {
        case AVCOL_SPC_BT709: colour.matrix = Matrix::bt709; break;
        case AVCOL_SPC_FCC:
        case AVCOL_SPC_BT470BG:
        case AVCOL_SPC_SMPTE170M: colour.matrix = Matrix::bt601; break;
        case AVCOL_SPC_SMPTE240M: colour.matrix = Matrix::smpte240; break;
        case AVCOL_SPC_BT2020_CL:
        case AVCOL_SPC_BT2020_NCL: colour.matrix = Matrix::bt2020; break;
        default:
            colour.matrix = rgb ? Matrix::rgb : guess_matrix({frame.width, frame.height});
            colour.matrix_guessed = !rgb;
    }
    // Monochrome video becomes RGB planes, and keeps its range.
    const bool grey = av_pix_fmt_desc_get(AVPixelFormat(frame.format))->nb_components < 3 &&
                      frame.format != AV_PIX_FMT_PAL8;
    colour.full_range =
        grey ? frame.color_range != AVCOL_RANGE_MPEG : rgb || frame.color_range == AVCOL_RANGE_JPEG;
    if (frame.color_trc == AVCOL_TRC_SMPTE2084) colour.transfer = Transfer::pq;
    if (frame.color_trc == AVCOL_TRC_ARIB_STD_B67) colour.transfer = Transfer::hlg;
    if (frame.color_primaries == AVCOL_PRI_BT2020) colour.primaries = Primaries::bt2020;
    // The cinema's P3 has a greenish white, which the eye takes for white there, as it is shown
    // here.
    if (frame.color_primaries == AVCOL_PRI_SMPTE432 || frame.color_primaries == AVCOL_PRI_SMPTE431)
        colour.primaries = Primaries::p3;
    return colour;
}

// Untagged chroma is on the left, as in H.264, HEVC and MPEG-2.
void site_chroma(Picture& picture, AVChromaLocation site) {
    const bool middle =
        site == AVCHROMA_LOC_CENTER || site == AVCHROMA_LOC_TOP || site == AVCHROMA_LOC_BOTTOM;
    const bool top = site == AVCHROMA_LOC_TOP || site == AVCHROMA_LOC_TOPLEFT;
    const bool bottom = site == AVCHROMA_LOC_BOTTOM || site == AVCHROMA_LOC_BOTTOMLEFT;
    picture.chroma_x = picture.half_width_chroma && middle ? 0.5F : 0;
    picture.chroma_y = !picture.half_height_chroma || top ? 0 : bottom ? 1 : 0.5F;
}

void take_planes(Picture& picture, av::FramePtr frame) {
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(AVPixelFormat(frame->format));
    picture.half_width_chroma = format.log2_chroma_w > 0;
    picture.half_height_chroma = format.log2_chroma_h > 0;
    const Size luma{frame->width, frame->height};
    const Size chroma{AV_CEIL_RSHIFT(luma.width, format.log2_chroma_w),
                      AV_CEIL_RSHIFT(luma.height, format.log2_chroma_h)};
    picture.planes.clear();
    for (int i = 0; i < format.nb_components; ++i) {
        picture.planes.push_back({frame->data[i], frame->linesize[i], i % 3 == 0 ? luma : chroma});
    }
    picture.storage = std::shared_ptr<AVFrame>(std::move(frame));
}

}  // namespace

struct PictureConverter::State {
    PixelScaler scaler;
};

PictureConverter::PictureConverter() : state_(std::make_unique<State>()) {}
PictureConverter::PictureConverter(PictureConverter&&) noexcept = default;
PictureConverter& PictureConverter::operator=(PictureConverter&&) noexcept = default;
PictureConverter::~PictureConverter() = default;

Picture PictureConverter::planar(const AVFrame& frame) {
    const Size size{frame.width, frame.height};
    if (std::max(size.width, size.height) > max_picture_side) {
        fail("the picture is larger than the limit of {} pixels a side", max_picture_side);
    }
    const auto stored = static_cast<AVPixelFormat>(frame.format);
    const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(stored);
    av::FramePtr planes = av::new_frame();
    if (usable_as_it_is(format) && frame.linesize[0] > 0) {
        av::check(av_frame_ref(planes.get(), &frame), "keep a picture");
    } else {
        planes =
            state_->scaler.to_frame(keeping_levels({size, stored}, {size, planar_format(format)}),
                                    frame.data, frame.linesize);
    }
    const AVPixFmtDescriptor& result = *av_pix_fmt_desc_get(AVPixelFormat(planes->format));
    Picture picture{.bit_depth = result.comp[0].depth,
                    .colour = colour_of(frame, (result.flags & AV_PIX_FMT_FLAG_RGB) != 0),
                    .display = size};
    take_planes(picture, std::move(planes));
    site_chroma(picture, frame.chroma_location);
    return picture;
}

Picture PictureConverter::resized(const Picture& picture, Size size) {
    std::array<const std::uint8_t*, 4> data{};
    std::array<int, 4> strides{};
    for (std::size_t i = 0; i < picture.planes.size(); ++i) {
        data[i] = picture.planes[i].data;
        strides[i] = picture.planes[i].stride;
    }
    Picture result = picture;
    result.half_width_chroma = result.half_height_chroma = false;
    result.chroma_x = result.chroma_y = 0;
    const Scaling scaling =
        keeping_levels({.size = picture.size(),
                        .format = yuv_layout(picture),
                        .chroma_site = std::pair(picture.chroma_x, picture.chroma_y)},
                       {size, yuv_layout(result)});
    take_planes(result, state_->scaler.to_frame(scaling, data.data(), strides.data()));
    return result;
}

Picture detached(const Picture& picture) {
    av::FramePtr copy = blank_frame(picture.size(), yuv_layout(picture));
    for (std::size_t i = 0; i < picture.planes.size(); ++i) {
        const Plane& plane = picture.planes[i];
        av_image_copy_plane(copy->data[i], copy->linesize[i], plane.data, plane.stride,
                            plane.size.width * picture.sample_bytes(), plane.size.height);
    }
    Picture result = picture;
    take_planes(result, std::move(copy));
    return result;
}

}  // namespace clipjury
