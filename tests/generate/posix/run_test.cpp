// Every command here is a real child process.
#include "generate/run.hpp"

#include <fstream>
#include <thread>

#include "core/error.hpp"
#include "study/manifest/manifest_text.hpp"
#include "support/tiny_clips.hpp"

namespace clipjury::testing {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

const std::string writes_a_clip = R"(cp real.mp4 "$3")";

struct Workshop : Scratch {
    Workshop() {
        write("real.mp4", silent_clip());
        manifest.models = {{.name = "veo",
                            .price = 0.5,
                            .command = {"sh", "gen.sh", "{prompt}", "{seed}", "{output}"}}};
        manifest.prompts = {{"tea", "Tea is poured"}};
    }

    // The script gets the prompt, the seed and the output. Each call adds its seed to `calls`.
    RunTotals run(const std::string& script, int seeds = 1) {
        write("gen.sh", "printf %s \"$2\" >> calls\n" + script + "\n");
        if (!fs::exists(path() / "study.toml")) write("study.toml", manifest_text(manifest));
        const Study study = Study::load(path());
        const GenerationLock lock(study.paths());
        RunTotals totals;
        settings.finished = [&](const OrderResult& result) {
            problem = result.problem;
            totals.add(result);
        };
        run_orders(study.paths(), lock, plan_orders(study, seeds), settings, progress);
        return totals;
    }
    [[nodiscard]] std::string calls() const { return read_text(path() / "calls"); }
    [[nodiscard]] std::vector<ManifestClip> clips() const {
        return Study::load(path()).manifest().clips;
    }
    [[nodiscard]] Orders plan() const {
        write("study.toml", manifest_text(manifest));
        return plan_orders(Study::load(path()), default_seeds);
    }

    Manifest manifest;
    RunSettings settings;
    ProgressCallback progress = ignore_progress;
    std::string problem;
};

// An orphan that has ended stays in the table until something reaps it.
bool has_ended(const std::string& process) {
    std::string line;
    std::getline(std::ifstream("/proc/" + process + "/stat"), line);
    return line.empty() || line.contains(") Z");
}

TEST_CASE_METHOD(Workshop, "Every model is asked for the same, at three seeds and 25 fps") {
    manifest.spec = {.duration = 5, .width = 1280, .height = 720};
    manifest.models[0].command = {"gen",      "{prompt}", "{seed}",   "{duration}", "{width}",
                                  "{height}", "{fps}",    "{frames}", "{output}"};
    manifest.models.push_back({.name = "wan", .command = manifest.models[0].command});
    manifest.models.push_back({.name = "out", .withdrawn = true, .command = {"gen"}});
    const Orders orders = plan();
    REQUIRE(orders.to_make.size() == 6);
    for (std::size_t i = 0; i < 6; ++i) {
        CHECK(orders.to_make[i].arguments("o.mp4") ==
              Arguments{"gen", "Tea is poured", std::to_string(i % 3 + 1), "5", "1280", "720", "25",
                        "125", "o.mp4"});
    }
}

TEST_CASE_METHOD(Workshop, "Nothing is planned for a study that cannot say what to ask for") {
    SECTION("no size") {
        manifest.models[0].command.emplace_back("{width}");
        CHECK_THROWS_WITH(plan(), ContainsSubstring("Set `width` under [spec]"));
    }
    SECTION("no text") {
        manifest.prompts[0].text.clear();
        CHECK_THROWS_WITH(plan(), ContainsSubstring("has no text"));
    }
    SECTION("no reference") {
        manifest.prompts[0].reference = "gone.png";
        CHECK_THROWS_WITH(plan(), ContainsSubstring("reference image that is missing"));
    }
    SECTION("a pack") {
        manifest.pack = "1234";
        CHECK_THROWS_WITH(plan(), ContainsSubstring("runs no commands"));
    }
}

TEST_CASE_METHOD(Workshop, "Clips are made once, and a refusal is not asked for again") {
    manifest.clips = {{.seed = "2", .outcome = ClipOutcome::refused}};
    const RunTotals totals = run(writes_a_clip, 3);
    CHECK(totals.made == 2);
    CHECK(totals.spent == 1.0);
    CHECK(clips().at(2).file == "clips/veo/tea_3.mp4");
    CHECK(content_hash(path() / "clips/veo/tea_3.mp4") == content_hash(path() / "real.mp4"));
    CHECK(run(writes_a_clip, 3).made == 0);
    CHECK(calls() == "13");
}

TEST_CASE_METHOD(Workshop, "A failure is recorded, and the next run makes only that clip") {
    const auto [script, reason] = GENERATE(table<std::string, std::string>({
        {R"(cp real.mp4 "$3"; exit 3)", "exited with status 3"},
        {"kill -KILL $$", "signal 9"},
        {"exit 0", "wrote no video file"},
        {R"(echo '{"error": "quota"}' > "$3"; exit 0)", "does not decode"},
    }));
    const RunTotals totals = run("if [ $2 = 2 ]; then " + script + "; fi\n" + writes_a_clip, 2);
    CHECK(totals.failed == 1);
    CHECK_THAT(problem, ContainsSubstring(reason));
    CHECK(clips().at(1).outcome == ClipOutcome::failed);

    CHECK(run(writes_a_clip, 2).made == 1);
    CHECK(calls() == "122");
    CHECK(clips().at(0).attempts == 1);
    CHECK(clips().at(1).attempts == 2);
    CHECK(clips().at(1).delivered());
}

TEST_CASE_METHOD(Workshop, "A program that is not there costs nothing") {
    manifest.models[0].command = {"./no-such-generator"};
    CHECK(run("").spent == 0);
    CHECK_THAT(problem, ContainsSubstring("cannot start"));
    CHECK(clips().empty());
}

TEST_CASE_METHOD(Workshop, "A command that hangs is stopped at the time-out") {
    settings.timeout = 100ms;
    CHECK(run("sleep 600").failed == 1);
    CHECK_THAT(problem, ContainsSubstring("time-out"));
}

TEST_CASE_METHOD(Workshop, "An interruption ends all that a command started, and starts no more") {
    progress = [&](const WorkDone&) {
        if (fs::exists(path() / "sleeper")) throw Cancelled();
    };
    CHECK_THROWS_AS(run("trap '' TERM; sleep 600 & printf $! > id; mv id sleeper; wait", 3),
                    Cancelled);
    CHECK(problem == "was interrupted");
    CHECK(calls() == "1");
    CHECK(clips().at(0).outcome == ClipOutcome::failed);
    const std::string sleeper = read_text(path() / "sleeper");
    for (int i = 0; i < 3000 && !has_ended(sleeper); ++i) std::this_thread::sleep_for(10ms);
    CHECK(has_ended(sleeper));
}

TEST_CASE_METHOD(Workshop, "With three jobs, three commands run at once") {
    settings.jobs = 3;
    settings.timeout = 60s;
    CHECK(run("until [ $(wc -c < calls) = 3 ]; do sleep 0.02; done\n" + writes_a_clip, 3).made ==
          3);
}

TEST_CASE_METHOD(Workshop, "A hostile prompt arrives as one argument, and names stay in clips/") {
    const std::string text = "-rf '; touch ran; \" $(touch ran) `touch ran` {output} %s * \\\n猫";
    manifest.prompts = {{"../../tea", text}};
    manifest.models[0].name = "../a b";
    CHECK(run("printf %s \"$1\" > given; echo $# > count\n" + writes_a_clip).made == 1);
    CHECK(read_text(path() / "given") == text);
    CHECK(read_text(path() / "count") == "3\n");
    CHECK_FALSE(fs::exists(path() / "ran"));
    CHECK(fs::canonical(path() / clips().at(0).file).parent_path().parent_path() ==
          fs::canonical(path() / "clips"));
}

TEST_CASE_METHOD(Workshop, "A generator may add an extension, or take the output for a folder") {
    const std::string script = GENERATE(as<std::string>(), R"(cp real.mp4 "$3.mov")",
                                        R"(mkdir "$3"; cp real.mp4 "$3/video_0.mov")");
    CHECK(run(script).made == 1);
    CHECK(clips().at(0).file == "clips/veo/tea_1.mov");
}

TEST_CASE_METHOD(Workshop, "A clip that a killed run left unlisted is not paid for again") {
    manifest.clips = {{.seed = "1", .outcome = ClipOutcome::failed}};
    write("clips/veo/tea_1.mp4", silent_clip());
    CHECK(run(writes_a_clip).spent == 0);
    CHECK_FALSE(fs::exists(path() / "calls"));
    CHECK(clips().at(0).delivered());
    CHECK(clips().at(0).attempts == 1);
}

TEST_CASE_METHOD(Workshop, "Two runs cannot work on one study") {
    const GenerationLock first({path() / "study.toml"});
    CHECK_THROWS_WITH(run(writes_a_clip), ContainsSubstring("paid for twice"));
}

}  // namespace
}  // namespace clipjury::testing
