// Each command, as a user types it.
#include "cli/command.hpp"
#include "study/bakeoff.hpp"
#include "study/child_process.hpp"

namespace clipjury {
namespace {

using namespace testing;

TEST_CASE("bad usage exits with 2, and points to the help") {
    for (const Words& words :
         std::vector<Words>{{"frobnicate"},
                            {"check"},
                            {"report"},
                            {"report", "S", "--format", "pdf"},
                            {"report", "S", "--scores", "a.csv"},
                            {"pack", "S"},
                            {"score", "S", "--cache", "lots"},
                            {"still", "a.mp4", "--frame", "-1", "-o", "a.png"}}) {
        const CommandResult result = clipjury(words);
        CAPTURE(words);
        CHECK(result.status == 2);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, ContainsSubstring("--help"));
    }
}

TEST_CASE("bad input exits with 1, and names the file in plain text") {
    const Bakeoff bakeoff;
#ifdef _WIN32
    const std::string name = "bad\x7f";  // No name there can hold an escape.
#else
    const std::string name = "bad\x1b";
#endif
    const std::string page =
        bakeoff.scratch.write(name + ".mp4", "<html>Not found</html>").string();
    const std::string absent = (bakeoff.scratch / name).string();
    for (const Words& words : std::vector<Words>{{"probe", page},
                                                 {"probe", absent},
                                                 {"still", page, "--frame", "0", "-o", absent},
                                                 {"init", absent},
                                                 {"check", absent},
                                                 {"status", page},
                                                 {"report", "--scores", page}}) {
        const CommandResult result = clipjury(words);
        CAPTURE(words);
        CHECK(result.status == 1);
        CHECK(result.out.empty());
        CHECK_THAT(result.err, ContainsSubstring("bad\uFFFD"));
    }
}

TEST_CASE("the version is the project's") {
    const std::string line = clipjury({"--version"}).out;
    CHECK_THAT(read_text(source_dir() / "CMakeLists.txt"),
               ContainsSubstring("project(clipjury VERSION " + line.substr(9, line.size() - 10)));
}

TEST_CASE("with no command it opens the start screen, or says that it cannot") {
    CHECK(clipjury({}, true).opened == std::vector<Path>{""});
    CHECK(clipjury({"setup", "."}).opened == std::vector<Path>{"."});
    const CommandResult headless = clipjury({});
    CHECK(headless.opened.empty());
    CHECK_THAT(headless.err, ContainsSubstring("no display"));
}

TEST_CASE("bash completes commands, options and their choices") {
    const Scratch scratch;
    const Path script = scratch.write("complete", clipjury({"completion", "bash"}).out);
    const auto offered = [&](const std::string& before, const std::string& word) {
        return output_of({"bash", "-c",
                          R"(. "$0"; COMP_WORDS=(clipjury $1); COMP_CWORD=${#COMP_WORDS[@]}
                             _clipjury clipjury "$2" "${COMP_WORDS[-1]}"; echo ${COMPREPLY[@]})",
                          script, before, word});
    };
    CHECK(offered("", "sc") == "score\n");
    CHECK(offered("reel", "--pre") == "--preview\n");
    CHECK(offered("check --format", "") == "text json\n");
    CHECK_THAT(clipjury({"manual"}).out, ContainsSubstring(".SS compare CLIP..."));
}

TEST_CASE("windows get their clips, their rater and their options") {
    const CommandResult compared =
        clipjury({"compare", "a b.mp4", "c,d.webp", "--cache", "512M", "--fullscreen"});
    CHECK(compared.opened == std::vector<Path>{"a b.mp4", "c,d.webp"});
    CHECK(compared.options.cache_bytes == 536'870'912U);
    CHECK(compared.options.fullscreen);
    CHECK(clipjury({"score", "S", "--rater", "Ann Lee"}).rater == "Ann Lee");
    CHECK_FALSE(clipjury({"score", "S"}).rater);
}

TEST_CASE("probe and still agree with ffmpeg") {
    const Scratch scratch;
    const std::string clip = (scratch / "count.mkv").string();
    const std::string png = (scratch / "frame.png").string();
    ffmpeg("-f lavfi -i testsrc=size=64x48:rate=10:duration=1.2 -c:v png", {clip});
    const auto facts = clipjury({"probe", clip, "--format", "json"}).json();
    CHECK((facts["frames"] == 12 && facts["width"] == 64 && facts["height"] == 48));
    CHECK((facts["duration"] == 1.2 && facts["has_sound"] == false));

    REQUIRE(clipjury({"still", clip, "--frame", "010", "-o", png}).status == 0);
    const std::string all = ffmpeg("-i", {clip, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"});
    const std::size_t frame_bytes = all.size() / 12;
    CHECK((ffmpeg("-i", {png, "-f", "rawvideo", "-pix_fmt", "rgb24", "-"}) ==
           all.substr(10 * frame_bytes, frame_bytes)));
    CHECK_THAT(clipjury({"still", clip, "--frame", "12", "-o", png}).err,
               ContainsSubstring("from 0 to 11"));
}

TEST_CASE("with no display, the demo says so and prints a scorecard labelled as synthetic") {
    const Bakeoff bakeoff;
    const CommandResult tour = clipjury({"demo"});
    CHECK(tour.status == 0);
    CHECK(tour.opened.empty());
    CHECK_THAT(tour.err, ContainsSubstring("no display"));
    CHECK_THAT(tour.out, ContainsSubstring("Check of the demo") && ContainsSubstring("Synthetic"));

    CHECK(clipjury({"demo"}, true).toured);
    const Path kept = bakeoff.scratch / "data/clipjury/demo";
    CHECK(clipjury({"status", kept, "--format", "json"}).json()["raters"].empty());
}

TEST_CASE("results stay hidden from a rater until they reveal, and the organiser sees them") {
    Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    bakeoff.add_clip("wan/tea_1.mp4", {.frames = 3, .fps = 16});
    const std::string study = bakeoff.folder.string();
    CHECK_THAT(clipjury({"check", study}).out, !ContainsSubstring("fps"));
    CHECK_THAT(clipjury({"report", study}).out,
               ContainsSubstring("Frame rate") && !ContainsSubstring("fps"));
    CHECK_THAT(clipjury({"check", study, "--details"}).out, ContainsSubstring("wan 16 fps"));
    OpenWindow(study, "ann").score(always(3));
    const auto leaks = [](const CommandResult& result) {
        const std::string text = result.out + result.err;
        return text.contains("veo") || text.contains("wan") || text.contains("fps");
    };
    for (const char* command : {"report", "runoff"}) {
        const CommandResult refused = clipjury({command, study, "--rater", "ANN"});
        CHECK((refused.status == 1 && !leaks(refused)));
        CHECK_THAT(refused.err, ContainsSubstring("--reveal"));
    }
    const std::string csv = (bakeoff.scratch / "scores.csv").string();
    CHECK(clipjury({"report", study, "--rater", "organiser", "-o", csv}).status == 0);
    CHECK(clipjury({"report", "--scores", csv, "--against", study, "--rater", "ann"}).status == 1);
    const CommandResult checked = clipjury({"check", study, "--rater", "ann"});
    CHECK((checked.status == 0 && checked.out.contains("frame rate") && !leaks(checked)));
    CHECK(leaks(clipjury({"check", study, "--rater", "organiser", "--details"})));
    CHECK_FALSE(leaks(clipjury({"status", study})));

    // A reveal cannot be taken back, so a command that fails does not make one.
    for (const Words& slip : std::vector<Words>{{"--what-if", "colour=3"},
                                                {"-o", bakeoff.scratch / "no/such/folder.txt"}}) {
        CHECK(clipjury({"report", study, "--rater", "ann", "--reveal", slip[0], slip[1]}).status ==
              1);
        CHECK(clipjury({"report", study, "--rater", "ann"}).status == 1);
    }
    CHECK(leaks(clipjury({"report", study, "--rater", "ann", "--reveal"})));
    CHECK(leaks(clipjury({"report", study, "--rater", "ann"})));
    CHECK(OpenWindow(study, "ann").session.ledger().revealed());
}

TEST_CASE("a changed rubric is refused, and the way back that is named works") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    const std::string study = bakeoff.folder.string();
    OpenWindow(study, "ann").score(always(3));
    replace_in(bakeoff.folder / "rubric.toml", "weight = 25", "weight = 5");
    const CommandResult refused = clipjury({"report", study, "--rater", "organiser"});
    CHECK(refused.status == 1);
    CHECK_THAT(refused.err, ContainsSubstring("was 25 and is now 5"));

    write_file(bakeoff.folder / "rubric.toml", "");  // As a shell's > does first.
    write_file(bakeoff.folder / "rubric.toml", clipjury({"rubric", study}).out);
    const auto card = clipjury({"report", study, "--rater", "organiser", "--format", "json",
                                "--what-if", "subject_consistency=5"})
                          .json();
    CHECK(card["what_if"] == true);
}

TEST_CASE("a report takes its format from the file's name, and never overwrites its input") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    const std::string study = bakeoff.folder.string();
    OpenWindow window(study, "ann");
    TrialState(window.session).set_mark(0, {.frame = {2}, .note = "six <fingers>"});
    window.score(always(3)).session.reveal();
    const Path page = bakeoff.scratch / "result.HTML";
    CHECK(clipjury({"report", study, "-o", page}).status == 0);
    CHECK_THAT(read_text(page), ContainsSubstring("data:image/jpeg;base64,/9j/") &&
                                    ContainsSubstring("six &lt;fingers&gt;"));
    for (const Path& input :
         {bakeoff.manifest, bakeoff.scores_of("ann"), bakeoff.folder / "veo/tea_1.mp4"}) {
        CHECK_THAT(clipjury({"report", study, "-o", input}).err,
                   ContainsSubstring("Give -o another name"));
    }
}

#ifndef _WIN32
std::map<Path, std::string> hashes_under(const Path& folder) {
    std::map<Path, std::string> hashes;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
        const bool cached = entry.path().string().contains("/cache/");
        if (entry.is_regular_file() && !cached) hashes[entry.path()] = content_hash(entry.path());
    }
    return hashes;
}

TEST_CASE("on a full disk a command fails, and leaves every file as it was") {
    Bakeoff bakeoff({"ltx", "veo", "wan"}, {"a", "b", "c"});
    const std::string study = bakeoff.folder.string();
    OpenWindow(study, "ann").score([](const Subject& subject) {
        if (subject.model == "ltx") return 1;
        return (subject.model == "veo") == (subject.prompt == "a") ? 5 : 4;
    });
    bakeoff.add_model("veo", {"d"});
    const std::string old = bakeoff.scratch.write("old", "the last one").string();
    const std::string fresh = (bakeoff.scratch / "fresh").string();
    const auto before = hashes_under(bakeoff.scratch.path());
    for (const Words& words :
         std::vector<Words>{{"report", study, "--rater", "boss", "-o", old},
                            {"report", study, "--rater", "ann", "--reveal"},
                            {"runoff", study, "--rater", "boss", "--yes"},
                            {"pack", study, "--out", fresh},
                            {"init", study},
                            {"init", study, "--out", fresh},
                            {"still", bakeoff.folder / "veo/a_1.mp4", "--frame", "0", "-o", old}}) {
        const CommandResult result = [&] {
            const FullDisk full(200);
            return clipjury(words);
        }();
        CAPTURE(words, result.err);
        CHECK(result.status == 1);
        CHECK(result.out.empty());
        CHECK(hashes_under(bakeoff.scratch.path()) == before);
    }
}
#endif

TEST_CASE("a file that is no clip exits with 1, and is named with the cause") {
    Bakeoff bakeoff;
    const Scratch& dir = bakeoff.scratch;
    bakeoff.add_clip("good.mp4");
    const Path no_index = dir / "no-index.mp4";
    ffmpeg("-i", {bakeoff.folder / "good.mp4", "-c", "copy", no_index});
    std::filesystem::resize_file(no_index, 500);
    ffmpeg("-f lavfi -i sine=duration=0.1", {dir / "sound.mp4"});
    const std::vector<std::pair<Path, std::string>> files{
        {dir.write("empty.mp4", ""), "empty"},
        {dir.write("page.mp4", "<!DOCTYPE html><html>403 Forbidden</html>"), "not a video"},
        {no_index, "index"},
        {dir / "sound.mp4", "no picture"},
        {dir / "absent.mp4", "missing"},
        {dir.write("list.mp4", "ffconcat version 1.0\nfile study/good.mp4\n"), "a playlist"}};
    for (const auto& [file, cause] : files) {
        for (const Words& words : std::vector<Words>{
                 {"probe", file}, {"still", file, "--frame", "0", "-o", dir / "frame.png"}}) {
            const CommandResult result = clipjury(words);
            CAPTURE(words);
            CHECK((result.status == 1 && result.out.empty()));
            const std::size_t name = result.err.find(file.string());
            REQUIRE(name != std::string::npos);
            CHECK_THAT(result.err.substr(name + file.string().size()), ContainsSubstring(cause));
        }
    }
    CHECK_FALSE(std::filesystem::exists(dir / "frame.png"));
}

TEST_CASE("a run-off withdraws those who are ruled out, and keeps their scores") {
    const Bakeoff bakeoff({"ltx", "veo", "wan"}, {"a", "b", "c", "d"});
    const std::string study = bakeoff.folder.string();
    OpenWindow(study, "ann").score([](const Subject& subject) {
        if (subject.model == "ltx") return 1;
        return (subject.model == "veo") == (subject.prompt < "c") ? 5 : 4;
    });
    const std::string before = read_text(bakeoff.manifest);
    CHECK_THAT(clipjury({"runoff", study, "--rater", "boss"}).out,
               ContainsSubstring("ltx would be withdrawn"));
    CHECK(read_text(bakeoff.manifest) == before);

    CHECK(clipjury({"runoff", study, "--rater", "boss", "--yes"}).status == 0);
    const Words report{"report", study, "--rater", "boss", "--format", "json"};
    CHECK(clipjury(report).json()["models"].size() == 2);
    CHECK_THAT(clipjury(report).out, ContainsSubstring("ltx is withdrawn"));
    const auto card =
        clipjury({"report", study, "--rater", "boss", "--format", "json", "--models", "ltx,veo"})
            .json();
    CHECK((card["models"][1]["name"] == "ltx" && card["models"][1]["score"] == 1.0));
    CHECK(OpenWindow(study, "ann").session.open_trials().empty());
}

}  // namespace
}  // namespace clipjury
