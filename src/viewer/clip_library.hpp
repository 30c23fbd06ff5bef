// Where a viewer gets its pictures: the frame cache, or made-up ones in a test.
#pragma once

#include <functional>
#include <memory>

#include "media/cache/frame_cache.hpp"

namespace clipjury {

// One open clip. CachedClip says what each call means. It must not outlive its library.
class ClipFeed {
public:
    virtual ~ClipFeed() = default;
    virtual void demand(const ClipDemand& demand) = 0;
    [[nodiscard]] virtual ClipStatus status() const = 0;
    [[nodiscard]] virtual PicturePtr picture(Frame frame) const = 0;
    [[nodiscard]] virtual std::vector<std::pair<Frame, Frame>> held() const = 0;
};

class ClipLibrary {
public:
    virtual ~ClipLibrary() = default;
    virtual std::unique_ptr<ClipFeed> open(ClipFile file, ClipExtras extras, ClipUse use) = 0;
    // Whether more is still being decoded.
    [[nodiscard]] virtual bool busy() const = 0;
};

// A worker calls `wake` when a demanded frame or a status has become ready.
std::unique_ptr<ClipLibrary> decoding_library(std::size_t budget_bytes, std::function<void()> wake);

}  // namespace clipjury
