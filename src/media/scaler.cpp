#include "media/scaler.hpp"

#include <string>

namespace clipjury {
namespace {

av::Scaler new_scaler(const Scaling& scaling) {
    av::silence_log();
    av::Scaler scaler(sws_alloc_context());
    const auto set = [&](const std::string& option, std::int64_t value) {
        av::check(av_opt_set_int(scaler.get(), option.c_str(), value, 0), "set up the scaler");
    };
    const auto set_side = [&](const std::string& side, const PixelLayout& layout) {
        set(side + "w", layout.size.width);
        set(side + "h", layout.size.height);
        set(side + "_format", layout.format);
        set(side + "_range", layout.full_range ? 1 : 0);
        if (!layout.chroma_site) return;
        set(side + "_h_chr_pos", nearest(layout.chroma_site->first * 256));
        set(side + "_v_chr_pos", nearest(layout.chroma_site->second * 256));
    };
    set_side("src", scaling.from);
    set_side("dst", scaling.to);
    set("sws_flags", scaling.flags);
    av::check(sws_init_context(scaler.get(), nullptr, nullptr), "convert this kind of picture");
    if (scaling.rgb_to_bt709) {
        const int* matrix = sws_getCoefficients(SWS_CS_ITU709);
        constexpr int unchanged = 1 << 16;
        sws_setColorspaceDetails(scaler.get(), matrix, 1, matrix, scaling.to.full_range ? 1 : 0, 0,
                                 unchanged, unchanged);
    }
    return scaler;
}

}  // namespace

void PixelScaler::run(const Scaling& scaling, const std::uint8_t* const* from,
                      const int* from_strides, std::uint8_t* const* to, const int* to_strides) {
    if (!context_ || scaling != scaling_) {
        context_.reset();
        context_ = new_scaler(scaling);
        scaling_ = scaling;
    }
    av::check(
        sws_scale(context_.get(), from, from_strides, 0, scaling.from.size.height, to, to_strides),
        "convert a picture");
}

av::FramePtr PixelScaler::to_frame(const Scaling& scaling, const std::uint8_t* const* from,
                                   const int* from_strides) {
    av::FramePtr frame = blank_frame(scaling.to.size, scaling.to.format);
    run(scaling, from, from_strides, frame->data, frame->linesize);
    return frame;
}

av::FramePtr blank_frame(Size size, AVPixelFormat format) {
    av::FramePtr frame = av::new_frame();
    frame->width = size.width;
    frame->height = size.height;
    frame->format = format;
    av::check(av_frame_get_buffer(frame.get(), 0), "find memory for a picture");
    return frame;
}

}  // namespace clipjury
