// `compare` with many clips, a folder or a study.
#include "cli/command.hpp"
#include "setup/draft.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {

TEST_CASE("compare takes 48 clips, whose letters go on past Z", "[wall]") {
    const Bakeoff bakeoff;
    Words words{"compare", "--offset", "aa=2f", "--offset", "AV=-1f"};
    for (int clip = 0; clip < 48; ++clip) words.push_back(fmt::format("{}.mp4", clip));
    const CommandResult result = clipjury(words);
    REQUIRE(result.opened.size() == 48);
    CHECK(result.offsets[26] == "2f");
    CHECK(result.offsets[47] == "-1f");
    words.emplace_back("48.mp4");
    CHECK(clipjury(words).status == 2);
    CHECK_THAT(clipjury(words).err, ContainsSubstring("1 to 48 clips, and was given 49"));
}

TEST_CASE("a folder opens as a wall, as its clips or as a sequence, by what it holds", "[wall]") {
    Bakeoff bakeoff;
    for (const char* model : {"kling", "veo"}) bakeoff.add_model(model, {"cat", "dog", "tea"});
    const CommandResult sweep = clipjury({"compare", bakeoff.folder.string()});
    REQUIRE(sweep.wall);
    CHECK(sweep.wall->manifest().models.size() == 2);
    CHECK(!std::filesystem::exists(bakeoff.manifest));

    bakeoff.add_clip("one/only.mp4");
    const Path one = bakeoff.folder / "one";
    CHECK(clipjury({"compare", one.string()}).opened == std::vector{one / "only.mp4"});
    for (int frame = 1; frame <= 12; ++frame)
        write_file(one / fmt::format("shot.{:04}.png", frame), "");
    CHECK(clipjury({"compare", one.string()}).opened == std::vector{one});
}

TEST_CASE("the wall is kept from a blind rater, even in a pipe, until they reveal", "[wall]") {
    const Bakeoff bakeoff({"kling", "veo"}, {"cat", "dog"});
    const std::string study = bakeoff.folder.string();
    CHECK(clipjury({"compare", study}).wall);
    OpenWindow(bakeoff.folder, "ana").score(always(3), 1);
    for (const Words& words : std::vector<Words>{{"compare", study},
                                                 {"compare", bakeoff.manifest.string()},
                                                 {"compare", study, "--rater", "Ana"},
                                                 {"compare", study, "--reveal"}}) {
        const CommandResult refused = clipjury(words);
        CHECK(refused.status == 1);
        CHECK(!refused.wall);
        CHECK_THAT(refused.err, !ContainsSubstring("kling"));
    }
    CHECK(clipjury({"compare", study, "--rater", "ben"}).rater == "ben");
    CHECK(is_blind(Snapshot::load(bakeoff.folder), "ana"));
    CHECK(clipjury({"compare", study, "--reveal"}, true).wall);
    CHECK(!is_blind(Snapshot::load(bakeoff.folder), "ana"));
}

}  // namespace clipjury::testing
