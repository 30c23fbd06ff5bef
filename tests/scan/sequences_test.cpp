#include "media/encode/encoder.hpp"
#include "scan/comfy_graphs.hpp"
#include "scan/folder.hpp"

namespace clipjury::testing {
namespace {

// The reader does not look at a chunk's checksum.
std::string png_with(const std::string& png, std::size_t at, const std::string& type,
                     const Graph& graph) {
    const std::string data = std::string("prompt") + '\0' + graph.dump();
    const std::string length{0, 0, static_cast<char>(data.size() >> 8),
                             static_cast<char>(data.size())};
    return std::string(png).insert(at, length + type + data + "crc.");
}

Names files_of(const ScanFolder& folder) {
    Names files;
    for (const Path& clip : clips_in(folder.path()))
        files.push_back(clip.lexically_relative(folder.path()).generic_string());
    return files;
}

TEST_CASE("Each animated PNG is a clip, with the workflow after its pictures") {
    const std::string png = ffmpeg("-f lavfi -i testsrc=s=16x16 -frames:v 2 -f apng -plays 0 -");
    const ScanFolder folder;
    ByName expected;
    for (int i = 0; i < 4; ++i) {
        const std::string name = fmt::format("ComfyUI_0000{}_.png", i + 1);
        const std::string model = i < 2 ? "wan" : "ltx";
        const std::string& text = i % 3 == 0 ? kite : tea;
        folder.add("out/" + name, png_with(png, png.size() - 12, "comf", core_graph(model, text)));
        expected["out/" + name] = fmt::format("{}|{}", model, text);
    }
    CHECK(folder.by_file() == expected);
}

TEST_CASE("The still or the silent twin beside a clip speaks for it") {
    const std::string png =
        ffmpeg("-f lavfi -i testsrc=s=16x16 -frames:v 1 -c:v png -f image2pipe -");
    const ScanFolder folder({"AnimateDiff_00001.mp4", "AnimateDiff_00002-audio.mp4"});
    folder.add("AnimateDiff_00001.png", png_with(png, 33, "tEXt", core_graph("wan", kite)));
    ffmpeg("-f lavfi -i color=s=16x16:d=0.04 -c:v mpeg4 -movflags use_metadata_tags -metadata",
           {"prompt=" + core_graph("ltx", kite).dump(),
            (folder.path() / "AnimateDiff_00002.mp4").string()});
    CHECK(folder.by_file() == ByName{{"AnimateDiff_00001.mp4", "wan|" + kite},
                                     {"AnimateDiff_00002-audio.mp4", "ltx|" + kite}});
}

TEST_CASE("Several runs in a folder are a clip each, and their stills and side pictures are none") {
    const ScanFolder folder;
    for (const char* run :
         {"wan/kite/run_00001", "wan/kite/run_00002", "ltx/kite/run_00001", "ltx/tea/run_00001"}) {
        for (const char* end : {".png", ".001.png", ".002.png", ".001.exr", ".002.exr",
                                "_mask.001.png", "_mask.002.png"})
            folder.add(std::string(run) + end);
    }
    CHECK(files_of(folder) == Names{"ltx/kite", "ltx/tea", "wan/kite/run_00001.%03d.png",
                                    "wan/kite/run_00002.%03d.png"});
    CHECK(folder.read() ==
          Names{"ltx|kite|00001", "ltx|tea|00001", "wan|kite|00001", "wan|kite|00002"});
}

TEST_CASE("A sequence beside videos is a clip, and numbered stills there are not") {
    const ScanFolder folder({"a/tea.mp4", "a/kite.0001.exr", "a/kite.0004.exr",
                             "a/ComfyUI_00001_.png", "a/ComfyUI_00002_.png", "b/tea.mp4",
                             "b/kite.mp4"});
    CHECK(files_of(folder) == Names{"a/tea.mp4", "a/kite.%04d.exr", "b/kite.mp4", "b/tea.mp4"});
    CHECK_THAT(fmt::format("{}", folder.readings().front().doubts),
               ContainsSubstring("missing from a/kite (2)"));
}

TEST_CASE("Packs, reels and reports that clipjury wrote are never clips") {
    const ScanFolder folder(
        {"veo/tea_1.mp4", "inside/clips/9f2c.mp4", "web/media/1.jpg", "web/media/2.jpg"});
    folder.add("inside/study.toml", "format = 2\npack = \"ab12\"\n");
    folder.add("web/index.html", R"(<head><meta name="generator" content="clipjury">)");
    const auto encode = [&](const std::string& name, const std::string& options,
                            const std::string& comment) {
        ffmpeg("-f lavfi -i color=s=16x16:d=0.1 -c:v libx264 -movflags +faststart " + options +
                   " -metadata",
               {"comment=" + comment, (folder.path() / "veo" / name).string()});
    };
    encode("reel_1.mp4", "-preset ultrafast", "Made by clipjury");
    // As the first release exported one.
    Mp4Encoder untagged(folder.path() / "veo/old_reel_1.mp4", {.size = {16, 16}, .quality = 18});
    const std::array<std::uint8_t, 1024> black{};
    untagged.add_rgb({black.data(), 64});
    untagged.finish();
    encode("kite_1.mp4", "-crf 18 -x264-params scenecut=0", "Made by us");
    CHECK(files_of(folder) == Names{"veo/kite_1.mp4", "veo/tea_1.mp4"});
}

}  // namespace
}  // namespace clipjury::testing
