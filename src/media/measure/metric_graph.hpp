// The filter graph that measures pairs of pictures. Only src/media/measure includes this.
#pragma once

#include <array>

#include "media/ffmpeg.hpp"
#include "media/measure/measure.hpp"

namespace clipjury {

// Of the colour planes: alpha is not measured.
std::string pixel_format_of(const Picture& picture);

class MetricGraph {
public:
    // All later pictures must have the sizes and formats of these.
    MetricGraph(const Picture& reference, const Picture& clip);

    void add(const Picture& reference, const Picture& clip);
    // Only the `frames` of each are set.
    std::vector<MetricValues> finish();

private:
    void collect();

    av::FilterGraph graph_;
    std::array<AVFilterContext*, 2> sources_{};
    AVFilterContext* sink_ = nullptr;
    std::int64_t pairs_ = 0;
    std::vector<MetricValues> values_;
};

}  // namespace clipjury
