#include "reel/barcodes.hpp"

#include <fmt/core.h>

#include <sstream>

namespace clipjury::testing {
namespace {

// Magenta, seven bits of frame, four of id (the least significant first), and green.
constexpr int frame_bits = 7;
constexpr int cells = 13;

bool is_magenta(std::array<int, 3> rgb) { return rgb[0] > 170 && rgb[1] < 90 && rgb[2] > 170; }
bool is_green(std::array<int, 3> rgb) { return rgb[0] < 90 && rgb[1] > 170 && rgb[2] < 90; }

}  // namespace

Path make_barcode_clip(const Path& file, const BarcodeClip& clip) {
    const auto level = [&](int first, int last) {
        return fmt::format("'if(eq(X,0),{},if(eq(X,{}),{},255*mod(floor((N+{})/pow(2,X-1)),2)))'",
                           first, cells - 1, last, clip.id << frame_bits);
    };
    std::string graph = fmt::format(
        "color=s=14x2:r={0},format=gbrp,crop={1}:2:0:0,trim=end_frame={2},geq=r={3}:g={4}:b={3},"
        "scale={5}:{6}:flags=neighbor,setsar=1,format=yuv420p",
        clip.fps, cells, clip.frames, level(255, 0), level(0, 255), clip.size.width,
        clip.size.height);
    if (!clip.sound.empty()) {
        graph += fmt::format(";aevalsrc='{}':s=44100,atrim=end={}", clip.sound,
                             clip.frames / std::stod(clip.fps));
    }
    std::filesystem::create_directories(file.parent_path());
    ffmpeg("-filter_complex", {graph, "-c:v", "libx264", "-preset", "veryfast", file});
    return file;
}

std::string stream_facts(const Path& video, const std::string& entries) {
    return output_of(
        {"ffprobe", "-v", "error", "-show_entries", "stream=" + entries, "-of", "csv=p=0", video});
}

Screening::Screening(const Path& video)
    : pixels_(
          ffmpeg("-i", {video, "-vf", "scale=iw/2:ih/2:flags=neighbor+accurate_rnd+full_chroma_int",
                        "-fps_mode", "passthrough", "-pix_fmt", "rgb24", "-f", "rawvideo", "-"})) {
    char comma = 0;
    std::istringstream(stream_facts(video, "width,height")) >> size_.width >> comma >> size_.height;
}

int Screening::frames() const {
    return static_cast<int>(std::ssize(pixels_) / (size_.area() / 4 * 3));
}

std::array<int, 3> Screening::colour(int frame, int x, int y) const {
    const std::size_t at =
        3 * (frame * size_.area() / 4 + std::int64_t{y / 2} * (size_.width / 2) + x / 2);
    const auto level = [&](std::size_t i) {
        return static_cast<unsigned char>(pixels_.at(at + i));
    };
    return {level(0), level(1), level(2)};
}

std::vector<Barcode> Screening::barcodes(int frame) const {
    std::vector<Barcode> found;
    for (int y = 0; y < size_.height; y += 24) {
        for (int x = 0; x < size_.width; x += 2) {
            if (!is_magenta(colour(frame, x, y))) continue;
            Rect place{x, y, 0, 0};
            while (x < size_.width && !is_green(colour(frame, x, y))) x += 2;
            while (x < size_.width && is_green(colour(frame, x, y))) x += 2;
            place.width = x - place.x;
            x -= 2;
            const auto has_it = [&](const Barcode& other) {
                return other.place.contains(place.x + place.width / 2.0, y);
            };
            if (std::ranges::any_of(found, has_it)) continue;

            const auto cell = [&](int i) {
                return place.x + (2 * i + 1) * place.width / cells / 2;
            };
            int bottom = y;
            while (place.y > 0 && is_magenta(colour(frame, cell(0), place.y - 2))) place.y -= 2;
            while (bottom < size_.height && is_magenta(colour(frame, cell(0), bottom))) bottom += 2;
            place.height = bottom - place.y;
            int value = 0;
            for (int bit = 0; bit < cells - 2; ++bit) {
                const int green = colour(frame, cell(bit + 1), place.y + place.height / 4)[1];
                value |= (green > 127 ? 1 : 0) << bit;
            }
            found.push_back({value >> frame_bits, value % (1 << frame_bits), place});
        }
    }
    // Pictures of one row may differ in height, and so be met on different lines.
    std::ranges::sort(found, {}, [](const Barcode& code) {
        return std::pair((code.place.y + code.place.height / 2) / 60, code.place.x);
    });
    return found;
}

std::vector<int> Screening::ids(int frame) const {
    std::vector<int> ids;
    for (const Barcode& code : barcodes(frame)) ids.push_back(code.id);
    return ids;
}

}  // namespace clipjury::testing
