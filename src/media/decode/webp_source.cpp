// WebP, animated or still, through libwebp: FFmpeg reads animated WebP only from 9.0.
#include <webp/demux.h>

#include <array>
#include <fstream>

#include "core/error.hpp"
#include "media/convert.hpp"
#include "media/decode/source.hpp"
#include "media/ffmpeg.hpp"
#include "media/limits.hpp"

namespace clipjury {
namespace {

constexpr std::uintmax_t max_webp_bytes = std::uintmax_t{1} << 30;  // It is held in memory whole.

// libwebp refuses a file that is cut short, so this ends it at its last whole chunk.
bool drop_broken_tail(std::vector<std::uint8_t>& riff) {
    const auto size_at = [&](std::size_t at) {
        std::size_t size = 0;
        for (std::size_t i = 4; i-- > 0;) size = size << 8 | riff[at + i];
        return size;
    };
    if (size_at(4) + 8 <= riff.size()) return false;
    std::size_t end = 12;
    while (end + 8 <= riff.size()) {
        const std::size_t after = end + 8 + (size_at(end + 4) + 1) / 2 * 2;
        if (after > riff.size()) break;
        end = after;
    }
    riff.resize(end);
    for (std::size_t i = 0; i < 4; ++i)
        riff[4 + i] = static_cast<std::uint8_t>((end - 8) >> (8 * i));
    return true;
}

class WebpSource final : public Source {
public:
    explicit WebpSource(const Path& file) {
        if (std::filesystem::file_size(file) > max_webp_bytes) {
            fail("the WebP file is larger than the limit of 1 GiB");
        }
        bytes_.resize(std::filesystem::file_size(file));
        std::ifstream(file, std::ios::binary)
            .read(reinterpret_cast<char*>(bytes_.data()), std::ssize(bytes_));
        damaged_ = drop_broken_tail(bytes_);
        const WebPData data{bytes_.data(), bytes_.size()};
        WebPBitstreamFeatures features;
        if (WebPGetFeatures(data.bytes, data.size, &features) == VP8_STATUS_OK &&
            std::max(features.width, features.height) > max_picture_side) {
            fail("the picture is larger than the limit of {} pixels a side", max_picture_side);
        }
        decoder_.reset(WebPAnimDecoderNew(&data, nullptr));
        if (!decoder_ || WebPAnimDecoderGetInfo(decoder_.get(), &info_) == 0) {
            fail("the WebP file is damaged");
        }
    }

    PacketTable read_table() override {
        PacketTable table;
        for (int i = 0; i < static_cast<int>(info_.frame_count); ++i)
            table.rows.push_back({stamp_of(i)});
        return table;
    }

    std::optional<SourcePicture> next(std::optional<Time> /*needed*/) override {
        if (WebPAnimDecoderHasMoreFrames(decoder_.get()) == 0) return std::nullopt;
        const av::FramePtr canvas = av::new_frame();
        int end_ms = 0;
        if (WebPAnimDecoderGetNext(decoder_.get(), &canvas->data[0], &end_ms) == 0) {
            damaged_ = true;
            return std::nullopt;
        }
        canvas->format = AV_PIX_FMT_RGBA;
        canvas->width = static_cast<int>(info_.canvas_width);
        canvas->height = static_cast<int>(info_.canvas_height);
        canvas->linesize[0] = canvas->width * 4;
        return SourcePicture{converter_.planar(*canvas), stamp_of(position_++)};
    }

    bool seek(Time /*start*/) override { return false; }  // Each frame is painted over the last.
    [[nodiscard]] bool damaged() const override { return damaged_; }

private:
    [[nodiscard]] FrameStamp stamp_of(int index) const {
        WebPIterator frame{};
        WebPDemuxGetFrame(WebPAnimDecoderGetDemuxer(decoder_.get()), index + 1, &frame);
        const FrameStamp stamp{.duration = std::chrono::milliseconds(frame.duration)};
        WebPDemuxReleaseIterator(&frame);
        return stamp;
    }

    std::vector<std::uint8_t> bytes_;
    std::unique_ptr<WebPAnimDecoder, decltype(&WebPAnimDecoderDelete)> decoder_{
        nullptr, &WebPAnimDecoderDelete};
    WebPAnimInfo info_{};
    PictureConverter converter_;
    int position_ = 0;
    bool damaged_ = false;
};

}  // namespace

bool is_webp(const Path& file) {
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(file, ignored)) return false;
    std::array<char, 12> head{};
    std::ifstream(file, std::ios::binary).read(head.data(), head.size());
    const std::string_view text(head.data(), head.size());
    return text.starts_with("RIFF") && text.ends_with("WEBP");
}

std::unique_ptr<Source> open_webp_source(const Path& file) {
    return std::make_unique<WebpSource>(file);
}

}  // namespace clipjury
