#include "media/encode/web_clip.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "media/decode/clip_reader.hpp"
#include "media/encode/yuv_image.hpp"
#include "media/ffmpeg.hpp"
#include "media/strip/bitstream.hpp"

namespace clipjury {
namespace {

constexpr Size largest_web_picture{4096, 2304};  // H.264's level 5.2, which decoders have.
constexpr std::uint8_t web_mask_grey = 48;       // As in the window.
constexpr std::array<std::uint8_t, 3> web_swatch{60, 200, 110};  // As assets/web/painter.js has it.
constexpr Time key_frame_every = std::chrono::milliseconds(500);

// Raise it whenever the same clip would come out with other bytes or times.
constexpr int web_clip_edition = 2;

// Fixed quantisers, which keep neighbouring frames within about 1 dB of each other. With x264's
// CRF a key frame is 3 dB better than the frame before it, and that pulse would be scored as the
// model's flicker. A better search (subme, trellis) makes up the size.
// sRGB's curve tells a browser to show the numbers as they are, which is what the window does.
// The matrix is always BT.709, because Safari takes every H.264 frame for that, whatever its tag.
constexpr const char* web_x264_options =
    "qp=22:ipratio=1:pbratio=1.2:bframes=3:b-adapt=0:psy=0:subme=7:trellis=1:partitions=i8x8,i4x4:"
    "transfer=iec61966-2-1:colormatrix=bt709";

int rounded_to_even(double length) { return nearest(length) / 2 * 2; }

Size web_size(Size shape) {
    const Size box =
        Orientation{.transposed = shape.height > shape.width}.turned(largest_web_picture);
    if (shape.width > box.width || shape.height > box.height) shape = fit(shape, box);
    return {std::max(2, rounded_to_even(shape.width)), std::max(2, rounded_to_even(shape.height))};
}

Rect web_crop(Size size, Region part) {
    return {rounded_to_even(part.x * size.width), rounded_to_even(part.y * size.height),
            std::max(2, rounded_to_even(part.width * size.width)),
            std::max(2, rounded_to_even(part.height * size.height))};
}

// A clip may change its shape part-way, and is then fitted into its first one.
YuvImage masked_picture(YuvConverter& converter, const Picture& picture, Size first_shape,
                        Rect part, const std::vector<Region>& masks) {
    const Size size = web_size(first_shape);
    const Size own = picture.display == first_shape ? size : web_size(fit(picture.display, size));
    YuvImage image = converter.from_picture(picture, own);
    if (own != size) {
        YuvImage whole(size);
        whole.fill({0, 0, size.width, size.height}, 0);
        whole.paste(image, (size.width - own.width) / 4 * 2, (size.height - own.height) / 4 * 2);
        image = std::move(whole);
    }
    // Resampling spreads a watermark's edge by up to two chroma samples. Beyond that, the margin is
    // the same share of every pane.
    const int margin = std::max(4, part.height / 120);
    for (const Region& mask : masks) {
        const Rect area = pixels_of(mask, part);
        image.fill(
            {area.x - margin, area.y - margin, area.width + 2 * margin, area.height + 2 * margin},
            web_mask_grey);
    }
    return image;
}

std::array<PixelRows, 3> planes_from(const YuvImage& image, Rect part) {
    std::array<PixelRows, 3> planes = image.planes();
    for (std::size_t i = 0; i < planes.size(); ++i) {
        const int shrink = i == 0 ? 1 : 2;
        planes[i].data = image.row(i, part.y / shrink) + part.x / shrink;
    }
    return planes;
}

// By way of an MP4, whose muxer makes the configuration record, and puts lengths before the units.
// x264's note of its settings is taken out: its count of threads differs between packs, and would
// set a late model's clips apart from those that were cached.
void take_coded_frames(const Path& mp4, WebClip& clip) {
    const av::Input input = av::open_input(mp4);
    const AVCodecParameters& stream = *av::select_stream(*input, AVMEDIA_TYPE_VIDEO)->codecpar;
    clip.description.assign(stream.extradata, stream.extradata + stream.extradata_size);
    clip.codec = fmt::format("avc1.{:02x}{:02x}{:02x}", stream.extradata[1], stream.extradata[2],
                             stream.extradata[3]);
    clip.offsets = {0};
    const strip::BitstreamCleaner cleaner(stream);
    std::vector<std::int64_t> times;
    for (const av::Packet packet = av::new_packet(); av_read_frame(input.get(), packet.get()) >= 0;
         av_packet_unref(packet.get())) {
        const av::Packet bare = cleaner.clean(*packet);
        clip.bytes += strip::as_chars(bare->data, bare->size);
        clip.offsets.push_back(clip.bytes.size());
        times.push_back(packet->pts);
    }
    std::vector<std::int64_t> shown = times;
    std::ranges::sort(shown);
    clip.order.reserve(times.size());
    for (const std::int64_t time : times)
        clip.order.push_back(
            static_cast<int>(std::ranges::lower_bound(shown, time) - shown.begin()));
}

std::string coded_swatch(const Path& mp4, const Mp4Settings& settings) {
    YuvImage image(settings.size);
    for (std::size_t plane = 0; plane < web_swatch.size(); ++plane) {
        const auto [width, height] = image.plane_size(plane);
        for (int y = 0; y < height; ++y) std::fill_n(image.row(plane, y), width, web_swatch[plane]);
    }
    Mp4Encoder encoder(mp4, settings);
    encoder.add_yuv(image.planes());
    encoder.finish();
    WebClip coded;
    take_coded_frames(mp4, coded);
    return coded.bytes;
}

}  // namespace

WebClip encode_web_clip(const ClipFile& file, const Presentation& shown, const Path& scratch,
                        int threads, const ProgressCallback& progress) {
    ClipReader reader(file);
    const auto times = [&]() -> const FrameTimes& { return *reader.times(); };
    std::optional<Picture> picture = reader.read({});
    const Size shape = picture.value().display;
    const Size whole = web_size(shape);
    const Rect part = web_crop(whole, shown.part_of(shape));
    const auto share = [](int length, int of) { return static_cast<double>(length) / of; };
    const double frames_in_a_group =
        to_seconds(key_frame_every) * times().frames() / to_seconds(times().end());
    WebClip clip{.size = part.size(),
                 .part = {share(part.x, whole.width), share(part.y, whole.height),
                          share(part.width, whole.width), share(part.height, whole.height)},
                 .origin = reader.origin(),
                 .group = nearest(std::clamp(frames_in_a_group, 4.0, 15.0))};

    const PendingFile mp4(scratch / "clip.mp4");
    const Mp4Settings settings{.size = clip.size,
                               .keyframe_interval = clip.group,
                               .preset = "veryfast",
                               .threads = threads,
                               .x264_options = web_x264_options};
    Mp4Encoder encoder(mp4.path(), settings);
    YuvConverter converter(YuvConverter::Filter::bicubic);
    // Containers round times to a millisecond, and a sliver of a frame is not worth showing.
    const Time last_start = shown.length.value_or(Time::max()) - std::chrono::milliseconds(1);
    Frame frame;
    for (; picture; picture = reader.read(++frame)) {
        if (frame > Frame{} && times().start(frame) > last_start) break;
        progress({"Encoding a clip", frame.index(), static_cast<std::size_t>(times().frames())});
        const YuvImage image = masked_picture(converter, *picture, shape, part, shown.masks);
        encoder.add_yuv(planes_from(image, part));
    }
    encoder.finish();
    clip.times = times();
    clip.times.edges.resize(frame.index() + 1);
    if (shown.length) clip.times.edges.back() = *shown.length;
    take_coded_frames(mp4.path(), clip);
    if (clip.offsets.size() != clip.times.edges.size()) fail("the encoder left a frame out");
    clip.swatch = coded_swatch(mp4.path(), settings);
    return clip;
}

// Names count too: a file's may say which program wrote it, and so settle its matrix, and the
// numbers of a sequence's images give their times.
std::string web_clip_recipe(const ClipFile& file, const Presentation& shown) {
    std::string names = file.path.stem().string();
    if (is_sequence(file.path)) {
        for (const Path& image : numbered_images(file.path)) names += "/" + image.stem().string();
    }
    return fmt::format("{}|{}|{}|{}|{}|{}|{}", web_clip_edition, web_x264_options,
                       avcodec_version(), file.matrix ? name_of(*file.matrix) : "",
                       file.sequence_fps, presentation_text(shown), names);
}

}  // namespace clipjury
