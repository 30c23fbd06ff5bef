// The parsers that take text out of packets and images, on damaged input.
#include "media/strip/bitstream.hpp"
#include "media/strip/images.hpp"
#include "support/mutations.hpp"

namespace clipjury::strip {
namespace {

using namespace testing;
using namespace std::string_literals;

std::vector<std::string> binary_words() {
    return {"\0"s,      "\0\0\0\0"s,      "\0\0\1"s, "\0\0\3"s, "\1",
            "\6",       "\x7F",           "\x80",    "\xFF",    "\xFF\xFF\xFF\xFF",
            "\xFF\xE1", "Exif\0\0II*\0"s, "eXIf",    "EXIF",    "ANMF",
            "VP8X",     "!\xFE"};
}

// The header goes first, after its length, so that one mutation can damage either.
std::string header_and_packet(const AVCodecParameters& stream, const AVPacket& packet) {
    std::string bytes;
    append_big_endian(bytes, static_cast<std::size_t>(stream.extradata_size), 2);
    return bytes.append(as_chars(stream.extradata, stream.extradata_size))
        .append(as_chars(packet.data, packet.size));
}

TEST_CASE("a damaged header or packet is refused, or is cleaned and does not grow") {
    const std::string picture = "-f lavfi -i testsrc=size=64x64 -frames:v 1 ";
    const auto [arguments, name] = GENERATE_REF(table<std::string, std::string>({
        {picture + "-c:v libx264 -crf 50", "a.mp4"},
        {picture + "-c:v libx264 -crf 50", "a.h264"},
        {picture + "-c:v libx265 -crf 50 -x265-params log-level=none", "a.mp4"},
        {picture + "-c:v libaom-av1 -cpu-used 8 -crf 60", "a.mp4"},
        {picture + "-c:v prores", "a.mov"},
        {"-f lavfi -i sine=duration=0.05 -c:a aac", "a.mp4"},
    }));
    CAPTURE(arguments, name);
    const Scratch scratch;
    ffmpeg(arguments, {scratch / name});
    const av::Input input = av::open_input(scratch / name);
    const av::Packet first = av::new_packet();
    REQUIRE(av_read_frame(input.get(), first.get()) == 0);
    const AVCodecParameters& original = *input->streams[0]->codecpar;

    const Mutations mutations{{header_and_packet(original, *first)}, binary_words(), 3000};
    mutations.feed([&](const std::string& bytes) {
        const std::size_t split = std::min(2 + big_endian(bytes, 0, 2), bytes.size());
        // In blocks of their own, so that a sanitiser sees a read past either end.
        std::vector<std::uint8_t> header(bytes.data() + 2, bytes.data() + split);
        std::vector<std::uint8_t> data(bytes.data() + split, bytes.data() + bytes.size());
        AVCodecParameters stream = original;
        stream.extradata = header.data();
        stream.extradata_size = static_cast<int>(header.size());
        AVPacket packet{};
        packet.data = data.data();
        packet.size = static_cast<int>(data.size());
        // Start codes go from three bytes to four.
        const int cleaned = BitstreamCleaner(stream).clean(packet)->size;
        REQUIRE(cleaned <= packet.size * 5 / 4 + 1);
    });
}

TEST_CASE("a damaged image is refused, or is stripped to one that has nothing more to lose") {
    const std::string format = GENERATE("-c:v png -f image2pipe", "-f apng", "-f gif", "-f mjpeg",
                                        "-c:v libwebp_anim -f webp");
    CAPTURE(format);
    const std::string image =
        ffmpeg("-f lavfi -i testsrc=size=16x16:rate=1 -frames:v 2 " + format, {"-"});
    const auto errors = Mutations{{image}, binary_words(), 3000}.feed([](const std::string& bytes) {
        const std::string bare = bare_image(bytes).bytes;
        REQUIRE(bare_image(bare).bytes == bare);
    });
    check_all_mention(errors, "damaged");
}

}  // namespace
}  // namespace clipjury::strip
