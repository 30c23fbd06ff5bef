#include "cli/command.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

TEST_CASE_METHOD(Bakeoff, "offsets go by a clip's letter, and a doubtful one is bad usage",
                 "[tools]") {
    CHECK(clipjury({"compare", "--offset", "b=-3f", "a", "b", "c", "--offset", "C=0.5s"}).offsets ==
          std::vector<std::string>{"0f", "-3f", "0.500000s"});
    for (const char* wrong : {"", "3f", "C=3f", "B=3", "B=9999s"})
        CHECK(clipjury({"compare", "a", "b", "--offset", wrong}).status == 2);
}

TEST_CASE_METHOD(Bakeoff, "measure prints text, JSON and CSV, and names a clip that it refuses",
                 "[tools]") {
    const std::string a = (scratch / "a.mkv").string();
    const std::string b = (scratch / "b.mkv").string();
    ffmpeg("-f lavfi -i testsrc2=s=64x36:r=24:d=0.25 -c:v ffv1", {a});
    ffmpeg("-f lavfi -i testsrc2=s=64x36:r=24:d=0.25 -c:v ffv1 -vf boxblur=enable='eq(n,4)'", {b});
    CHECK(clipjury({"measure", a, b}).out.starts_with("Frames       PSNR"));
    const nlohmann::json clips = clipjury({"measure", a, b, a, "--format", "json"}).json()["clips"];
    CHECK(clips[0]["ssim"]["worst_frame"] == 4);
    CHECK(clips[0]["psnr"]["by_frame"].size() == 6);
    CHECK(clips[1]["psnr"]["overall"].is_null());
    CHECK(clipjury({"measure", a, b, "--format", "csv"}).out.contains(b + ",5,5,inf,1.000000"));
    CHECK(clipjury({"measure", a, b, "--format", "csv", "--offset", "B=2f"})
              .out.contains(b + ",0,2,"));
    const CommandResult refused = clipjury({"measure", a, b, "gone.mp4"});
    CHECK(refused.status == 1);
    CHECK(refused.out.empty());
    CHECK(refused.err.contains("Cannot measure gone.mp4"));
}

}  // namespace
}  // namespace clipjury::testing
