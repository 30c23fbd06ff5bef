#include "analysis/planted.hpp"

#include <fmt/core.h>

namespace clipjury::testing {
namespace {

std::string fault_filter(SuspectKind kind, Size size, Shuffler& random) {
    if (kind == SuspectKind::soft) return "boxblur=1:1";
    if (kind == SuspectKind::flicker) return "lutyuv=y='16+(val-16)*1.06+0.5'";
    if (kind == SuspectKind::pop) {
        const int side = size.width / 12 * 2;
        const std::size_t x = random.below((size.width - side) / 2) * 2;
        const std::size_t y = random.below((size.height - side) / 2) * 2;
        return fmt::format(
            "split[all][part];[part]crop={0}:{0}:{1}:{2},hflip[patch];[all][patch]overlay={1}:{2}",
            side, x, y);
    }
    constexpr std::array directions{"12:0", "-12:0", "0:12", "0:-12"};
    return fmt::format("split[under][over];[under][over]overlay={}",
                       directions.at(random.below(directions.size())));
}

}  // namespace

Planted plant(SuspectKind kind, Frame frame, Size size, Shuffler& random) {
    // By time and not by `n`, which the overlay filter counts in its own way.
    return {kind, frame,
            fmt::format("settb=1/24,setpts=N,{}:enable='eq(round(t*24),{})'",
                        fault_filter(kind, size, random), frame.value)};
}

}  // namespace clipjury::testing
