#include "media/measure/metric_graph.hpp"

#include <algorithm>
#include <limits>
#include <span>

#include "core/text.hpp"
#include "media/scaler.hpp"

namespace clipjury {
namespace {

// The filters that bring a picture in, and turn it the right way up.
std::string upright_source(const Picture& picture) {
    const Orientation turn = picture.orientation;
    return fmt::format("buffer=video_size={}x{}:pix_fmt={}:time_base=1/25:pixel_aspect=1/1{}{}{}",
                       picture.size().width, picture.size().height, pixel_format_of(picture),
                       turn.transposed ? ",transpose=cclock_flip" : "",
                       turn.mirror_x ? ",hflip" : "", turn.mirror_y ? ",vflip" : "");
}

const char* range_of(const Picture& picture) { return picture.colour.full_range ? "pc" : "tv"; }

// From FFmpeg 7 on, a graph converts a picture unless its range and matrix are said to match.
std::string labelled(const Picture& picture, Matrix matrix) {
    constexpr std::array names{"smpte170m", "bt709", "bt2020nc", "smpte240m", "gbr"};
    return fmt::format("setparams=range={}:colorspace={}", range_of(picture),
                       names.at(static_cast<std::size_t>(matrix)));
}

// Between two kinds of YUV the matrix is left alone, as one that is guessed goes by the size.
std::string scale_like(const Picture& reference, const Picture& clip) {
    const Size size = reference.orientation.turned(reference.size());
    const Matrix from = clip.colour.matrix;
    const Matrix to = reference.colour.matrix;
    std::string filter =
        fmt::format("{},scale={}:{}:flags=bicubic:in_range={}:out_range={}",
                    labelled(clip, from == Matrix::rgb || to == Matrix::rgb ? from : to),
                    size.width, size.height, range_of(clip), range_of(reference));
    if (from == Matrix::rgb && to != Matrix::rgb) {
        filter +=
            fmt::format(":out_color_matrix={}", to == Matrix::smpte240 ? "smpte240m" : name_of(to));
    }
    return filter;
}

av::FramePtr colour_planes_of(const Picture& picture) {
    av::FramePtr frame =
        blank_frame(picture.size(), av_get_pix_fmt(pixel_format_of(picture).c_str()));
    for (std::size_t i = 0; i < 3; ++i) {
        const Plane& plane = picture.planes[i];
        av_image_copy_plane(frame->data[i], frame->linesize[i], plane.data, plane.stride,
                            plane.size.width * picture.sample_bytes(), plane.size.height);
    }
    return frame;
}

double measured_on(const AVFrame& frame, const char* key) {
    const AVDictionaryEntry* entry = av_dict_get(frame.metadata, key, nullptr, 0);
    std::string text = entry != nullptr ? entry->value : "";
    if (text == "inf") return std::numeric_limits<double>::infinity();
    std::ranges::replace(text, ',', '.');  // The filters print in the user's locale.
    const std::optional<double> value = parse_number(text);
    if (!value) fail("FFmpeg gave no value for a frame");
    return *value;
}

}  // namespace

std::string pixel_format_of(const Picture& picture) {
    const char* layout = picture.colour.matrix == Matrix::rgb ? "gbr"
                         : picture.half_height_chroma         ? "yuv420"
                         : picture.half_width_chroma          ? "yuv422"
                                                              : "yuv444";
    return fmt::format("{}p{}", layout,
                       picture.bit_depth > 8 ? std::to_string(picture.bit_depth) : "");
}

MetricGraph::MetricGraph(const Picture& reference, const Picture& clip)
    : graph_(avfilter_graph_alloc()), values_(all_metrics.size()) {
    if (!graph_) throw std::bad_alloc();
    const std::string text = fmt::format(
        "{0},{1},format={2},split[r1][r2];{3},{4},format={2}[c1];"
        "[c1][r1]psnr[c2];[c2][r2]ssim,buffersink",
        upright_source(reference), labelled(reference, reference.colour.matrix),
        pixel_format_of(reference), upright_source(clip), scale_like(reference, clip));
    av::check(avfilter_graph_parse_ptr(graph_.get(), text.c_str(), nullptr, nullptr, nullptr),
              "set up the measures");
    for (AVFilterContext* filter : std::span(graph_->filters, graph_->nb_filters)) {
        const std::string_view kind = filter->filter->name;
        if (kind == "buffer") sources_[sources_[0] == nullptr ? 0 : 1] = filter;
        if (kind == "buffersink") sink_ = filter;
    }
    av::check(avfilter_graph_config(graph_.get(), nullptr), "set up the measures");
}

void MetricGraph::add(const Picture& reference, const Picture& clip) {
    for (std::size_t i = 0; const Picture* picture : {&reference, &clip}) {
        const av::FramePtr frame = colour_planes_of(*picture);
        frame->pts = pairs_;
        av::check(av_buffersrc_add_frame(sources_[i++], frame.get()), "measure a frame");
    }
    ++pairs_;
    collect();
}

void MetricGraph::collect() {
    while (true) {
        const av::FramePtr frame = av::new_frame();
        const int result = av_buffersink_get_frame(sink_, frame.get());
        if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return;
        av::check(result, "measure a frame");
        values_[0].frames.push_back(measured_on(*frame, "lavfi.psnr.psnr_avg"));
        values_[1].frames.push_back(measured_on(*frame, "lavfi.ssim.All"));
    }
}

std::vector<MetricValues> MetricGraph::finish() {
    for (AVFilterContext* source : sources_)
        av::check(av_buffersrc_close(source, pairs_, 0), "measure a frame");
    collect();
    for (const MetricValues& metric : values_) {
        if (std::ssize(metric.frames) != pairs_) fail("FFmpeg did not measure every frame");
    }
    return std::move(values_);
}

}  // namespace clipjury
