#include "media/awkward.hpp"

#include <fmt/core.h>

#include <fstream>
#include <numeric>
#include <sstream>
#include <thread>

#include "core/random.hpp"
#include "media/decode/clip_reader.hpp"

namespace clipjury::testing {
namespace {

std::string ffmpeg_layout(const Picture& picture) {
    const std::string alpha = picture.has_alpha() ? "a" : "";
    const std::string depth = picture.bit_depth > 8 ? fmt::format("{}le", picture.bit_depth) : "";
    if (picture.colour.matrix == Matrix::rgb) return fmt::format("gbr{}p{}", alpha, depth);
    const int chroma = picture.half_height_chroma ? 420 : picture.half_width_chroma ? 422 : 444;
    return fmt::format("yuv{}{}p{}", alpha, chroma, depth);
}

// Output options that give the planes which clipjury has for this file.
std::string same_planes_as(const Path& file) {
    return "-noautoscale -vf scale=in_range=full:out_range=full:"
           "flags=area+accurate_rnd+full_chroma_int,format=" +
           ffmpeg_layout(ClipReader({file}).read({0}).value());
}

// FFmpeg cannot read animated WebP, so it is given the frames that those were made from.
std::vector<std::string> ffmpeg_input(const std::string& name) {
    if (name.ends_with(".webp")) return {"-i", awkward("lossless_source.mkv").string()};
    if (name == "sequence") {
        return {"-start_number", "995", "-i", awkward("sequence/frame_%d.png").string()};
    }
    if (name == "alpha.webm") return {"-c:v", "libvpx-vp9", "-i", awkward(name).string()};
    return {"-i", awkward(name).string()};
}

void append_words(std::vector<std::string>& words, const std::string& text) {
    std::istringstream stream(text);
    for (std::string word; stream >> word;) words.push_back(word);
}

std::vector<std::string> split_frames(const Path& stem) {
    std::ifstream raw(stem.string() + ".raw", std::ios::binary);
    std::ifstream sizes(stem.string() + ".sizes");
    std::vector<std::string> frames;
    for (std::string line; std::getline(sizes, line);) {
        if (line.starts_with('#')) continue;
        std::istringstream fields(line);
        std::string field;
        for (int column = 0; column < 5; ++column) std::getline(fields, field, ',');
        std::string& frame = frames.emplace_back(std::stoul(field), '\0');
        raw.read(frame.data(), std::ssize(frame));
    }
    return frames;
}

}  // namespace

Path awkward(const std::string& name) {
    static const Scratch folder;
    static const std::string made = output_of(
        {"bash", (source_dir() / "tests/tools/awkward_clips.sh").string(), folder.path().string()});
    return folder / name;
}

const std::vector<AwkwardClip>& awkward_clips() {
    constexpr Size upright{64, 96};
    static const std::vector<AwkwardClip> clips{
        {"one_keyframe.mp4"},
        {"plain.mp4"},
        {"plain.mkv"},
        {"open_gop.mp4"},
        {"open_gop_hevc.mp4"},
        {"starts_late.mp4"},
        {"transport_stream.ts"},
        {"no_timestamps.avi"},
        {"raw_stream.h264"},
        {"fragmented.mp4"},
        {"hidden_frames.webm"},
        {"webm_named.mp4"},
        {"trimmed.mp4", 43},
        {"variable_rate.mp4", 30},
        {"joined_late.ts", 36},
        {"size_change.h264", 96},
        {"odd_size.webm", 48, {97, 65}},
        {"wide_pixels.mp4", 48, {192, 64}},
        {"tall_pixels.mp4", 48, {96, 128}},
        {"rotated.mp4", 48, upright},
        {"rotated_180.mp4"},
        {"rotated_270.mp4", 48, upright},
        {"mirrored_x.mp4"},
        {"mirrored_y.mp4"},
        {"transposed.mp4", 48, upright},
        {"transposed_back.mp4", 48, upright},
        {"red_small_709.mp4", 48, {320, 180}},
        {"yuv420p10le.mp4"},
        {"yuv422p.mp4"},
        {"yuv444p.mp4"},
        {"yuvj420p.mp4"},
        {"yuv422p12le.mkv"},
        {"yuv444p16le.mkv"},
        {"yuv411p.mkv"},
        {"yuv440p.mkv"},
        {"nv12.nut"},
        {"bgr0.mkv"},
        {"gbrp10le.mkv"},
        {"gray.mkv"},
        {"gray16le.mkv"},
        {"studio_grey.mkv"},
        {"full_range.webm"},
        {"full_range_440.mkv"},
        {"motion_jpeg.avi"},
        {"motion_jpeg_422.mov"},
        {"uyvy422.nut"},
        {"alpha.mov"},
        {"alpha.webm"},
        {"alpha_prores.mov"},
        {"animated.webp"},
        {"animated.gif"},
        {"animated.png"},
        {"sequence", 12},
        {"click.mp4"},
        {"click_late.mkv"},
        {"silent_track.mp4"},
#ifndef _WIN32  // It forbids the colon and the star.
        {"2025-01-01-12:00:00_seed42_a cat.mp4"},
        {"t2v_1280*720.mp4"},
#endif
        {"100%d é 日本語.mp4"},
        {"cut_short.mp4", 0},
        {"cut_short.mkv", 0},
        {"cut_short.webp", 0},
        {"cut_short.gif", 0},
        {"cut_short.png", 0},
        {"cut_short.avi", 0},
        {"cut_short_fragmented.mp4", 0},
    };
    return clips;
}

FramesByClip from_every_clip(const std::string& input_options,
                             const std::function<std::string(const AwkwardClip&)>& output_options) {
    const Scratch dir;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    for (int i = 0; const AwkwardClip& clip : awkward_clips()) {
        append_words(inputs, input_options + " -threads 1");
        std::ranges::copy(ffmpeg_input(clip.name), std::back_inserter(inputs));
        append_words(outputs, fmt::format("-map {}:v -fps_mode passthrough {} -c:v rawvideo -f tee",
                                          i, output_options(clip)));
        // The second file lists the size of each frame, which may change midway.
        outputs.push_back(fmt::format("[f=rawvideo]{0}/{1}.raw|[f=framecrc]{0}/{1}.sizes",
                                      dir.path().string(), i++));
    }
    std::ranges::copy(outputs, std::back_inserter(inputs));
    ffmpeg("-filter_threads 1", inputs);
    FramesByClip frames;
    for (int i = 0; const AwkwardClip& clip : awkward_clips()) {
        frames[clip.name] = split_frames(dir / std::to_string(i++));
    }
    return frames;
}

std::string samples_of(const Picture& picture) {
    std::string samples;
    for (const Plane& plane : picture.planes) {
        for (std::ptrdiff_t y = 0; y < plane.size.height; ++y) {
            samples.append(reinterpret_cast<const char*>(plane.data + y * plane.stride),
                           static_cast<std::size_t>(plane.size.width) * picture.sample_bytes());
        }
    }
    return samples;
}

const std::vector<std::string>& straight_decode(const std::string& name) {
    static const FramesByClip decoded =
        from_every_clip("-noautorotate",
                        [](const AwkwardClip& clip) { return same_planes_as(awkward(clip.name)); });
    return decoded.at(name);
}

std::vector<std::uint32_t> straight_checksums(const Path& file) {
    std::vector<std::string> words;
    if (file.extension() == ".webm" && ClipReader({file}).read({0}).value().has_alpha())
        append_words(words, "-c:v libvpx-vp9");
    words.insert(words.end(), {"-i", "file:" + file.string()});
    append_words(words, "-map 0:v:0 -fps_mode passthrough " + same_planes_as(file) +
                            " -c:v rawvideo -f framecrc -");
    std::istringstream lines(ffmpeg("-noautorotate -threads 1", words));
    std::vector<std::uint32_t> checksums;
    for (std::string line; std::getline(lines, line);) {
        if (line.starts_with('#')) continue;
        checksums.push_back(
            static_cast<std::uint32_t>(std::stoul(line.substr(line.find("0x")), nullptr, 16)));
    }
    return checksums;
}

// Adler-32, from 0 as FFmpeg starts it.
std::uint32_t checksum_of(const Picture& picture) {
    constexpr std::uint32_t modulus = 65521;
    std::uint32_t low = 0;
    std::uint32_t high = 0;
    for (const char sample : samples_of(picture)) {
        low = (low + static_cast<unsigned char>(sample)) % modulus;
        high = (high + low) % modulus;
    }
    return high << 16 | low;
}

std::string bytes_in(const Path& file) {
    std::ostringstream bytes;
    bytes << std::ifstream(file, std::ios::binary).rdbuf();
    return bytes.str();
}

bool eventually(const std::function<bool()>& holds) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(60);
    while (!holds()) {
        if (std::chrono::steady_clock::now() > deadline) return false;
        std::this_thread::sleep_for(std::chrono::microseconds(100));
    }
    return true;
}

std::vector<int> three_orders(int count) {
    std::vector<int> forwards(static_cast<std::size_t>(count));
    std::iota(forwards.begin(), forwards.end(), 0);
    std::vector<int> all = forwards;
    all.insert(all.end(), forwards.rbegin(), forwards.rend());
    Shuffler(7).shuffle(forwards);
    all.insert(all.end(), forwards.begin(), forwards.end());
    return all;
}

}  // namespace clipjury::testing
