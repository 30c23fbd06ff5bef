#include "media/false_tables.hpp"

#include "media/awkward.hpp"

namespace clipjury::testing {
namespace {

// Where the NAL header of the Nth slice is, in an MP4 that has only H.264.
std::size_t slice_offset(const std::string& mp4, int slice) {
    for (std::size_t at = mp4.find("mdat") + 4;;) {
        std::size_t length = 0;
        for (int i = 0; i < 4; ++i) length = length << 8 | static_cast<unsigned char>(mp4.at(at++));
        const int type = mp4.at(at) & 0x1F;
        if ((type == 1 || type == 5) && slice-- == 0) return at;
        at += length;
    }
}

std::vector<FalseTable> make_false_tables(const Scratch& dir) {
    std::vector<FalseTable> clips;
    const auto add = [&](const std::string& name, const Path& file, bool only_in_a_count = false) {
        clips.push_back({name, file, straight_checksums(file), only_in_a_count});
    };
    const std::string source = "-f lavfi -i testsrc2=s=96x64:r=24:d=3 -threads 1 -c:v libx264 ";
    const auto encoded = [&](const std::string& name, const std::string& options) {
        ffmpeg(source + "-g 12 -sc_threshold 0 " + options, {(dir / name).string()});
        return dir / name;
    };
    const auto in_mp4 = [&](const std::string& name, const std::string& stream) {
        ffmpeg("-r 24 -i", {dir.write(name + ".h264", stream).string(), "-c", "copy",
                            (dir / (name + ".mp4")).string()});
        return dir / (name + ".mp4");
    };

    const std::string sound = bytes_in(encoded("sound.mp4", ""));
    const auto spoilt = [&](const char* name, std::size_t at, const std::string& with) {
        return dir.write(name, std::string(sound).replace(at, with.size(), with));
    };
    const std::size_t slice = slice_offset(sound, 18);
    add("a slice that cannot be decoded", spoilt("slice.mp4", slice + 1, "\x80\x01\x01"), true);
    add("a packet with a false length", spoilt("length.mp4", slice - 4, "\x7F"));
    add("a packet that holds no picture", spoilt("filler.mp4", slice, "\x0C"));
    add("every frame listed as a key frame", spoilt("keys.mp4", sound.rfind("stss"), "free"));
    add("intra refresh", encoded("refresh.mp4", "-intra-refresh 1"));
    add("times in the order of decoding", encoded("order.mp4", "-bsf:v setts=pts=DTS"));
    add("two frames at one time",
        encoded("twice.mkv", "-bf 0 -bsf:v setts=ts=if(eq(N\\,30)\\,PREV_OUTPTS\\,PTS)"));

    // The third part can be decoded only with the parameter sets of the second.
    const std::string first = bytes_in(encoded("first.h264", "-bf 0 -qp 20"));
    const std::string second = bytes_in(encoded("second.h264", "-bf 0 -qp 30"));
    const std::string bare =
        bytes_in(encoded("bare.h264", "-bf 0 -qp 30 -bsf:v filter_units=remove_types=7|8"));
    add("parameter sets that change once", in_mp4("settings", first + second + bare));
    return clips;
}

}  // namespace

const std::vector<FalseTable>& false_tables() {
    static const Scratch folder;
    static const std::vector<FalseTable> clips = make_false_tables(folder);
    return clips;
}

}  // namespace clipjury::testing
