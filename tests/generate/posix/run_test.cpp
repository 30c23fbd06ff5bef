// Every command here is a real child process.
#include "generate/run.hpp"

#include <fstream>
#include <thread>

#include "core/error.hpp"
#include "platform/child_process.hpp"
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
        await_earlier_commands(study.paths(), lock, settings.timeout, waiting);
        RunTotals totals;
        settings.finished = [&](const OrderResult& result) {
            problem = result.problem;
            totals.add(result);
        };
        run_orders(study.paths(), lock, plan_orders(study, seeds, rewording), settings, progress);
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
    Rewording rewording = Rewording::keep_earlier_words;
    std::function<void()> waiting = [] {};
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
    CHECK(clips().at(2).identity.hash == content_hash(path() / "real.mp4"));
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

TEST_CASE_METHOD(Workshop,
                 "Of a killed run's attempts, only those with no whole clip are paid for again") {
    const auto leave = [&](const std::string& seed, const std::string& bytes) {
        write_file(
            ClipAttempt::begin({path() / "study.toml"}, {"veo", "tea", seed, "Tea is poured"})
                .output(),
            bytes);
    };
    leave("1", silent_clip());
    leave("2", silent_clip().substr(0, 200));
    leave("7", silent_clip());  // More than this run asks for.
    CHECK(run(writes_a_clip, 2).made == 1);
    CHECK(calls() == "2");
    CHECK(std::ranges::count_if(clips(), &ManifestClip::delivered) == 3);
    CHECK(fs::exists(path() / "clips/veo/tea_7.mp4"));
    CHECK(fs::is_empty(path() / "logs/unfinished"));
}

TEST_CASE_METHOD(Workshop, "A command that has outlived its run is waited for") {
    const StudyPaths paths{path() / "study.toml"};
    const auto attempt = ClipAttempt::begin(paths, {"veo", "tea", "1", "Tea is poured"});
    const platform::ChildProcess orphan(
        {"sh", "-c", R"(until [ -e go ]; do sleep 0.02; done; cp real.mp4 "$0")", attempt.output()},
        path(), attempt.request.log(paths));
    waiting = [&] { write("go", ""); };
    CHECK(run(writes_a_clip).made == 0);
    CHECK(clips().at(0).delivered());
}

TEST_CASE_METHOD(Workshop, "A typing error in study.toml during a run costs no clip") {
    settings.jobs = 2;
    settings.timeout = 60s;
    // The first command breaks the file and ends. The second is still at work when that is found.
    progress = [&](const WorkDone& work) {
        if (work.done == 1) write("go", "");
    };
    const std::string script =
        "if [ $2 = 1 ]; then until grep -q 'seed = \"2\"' study.toml; do sleep 0.02; done\n"
        "cp study.toml good; echo oops >> study.toml\n"
        "else until [ -e go ]; do sleep 0.02; done; fi\n";
    CHECK_THROWS_WITH(run(script + writes_a_clip, 3), ContainsSubstring("at no cost"));
    fs::rename(path() / "good", path() / "study.toml");
    CHECK(run(writes_a_clip, 3).made == 1);
    CHECK(calls().size() == 3);
    CHECK(std::ranges::count_if(clips(), &ManifestClip::delivered) == 3);
}

TEST_CASE_METHOD(Workshop, "A clip whose model has left the study is kept") {
    const auto attempt = ClipAttempt::begin({path() / "study.toml"}, {"gone", "tea", "1", "Tea"});
    write_file(attempt.output(), silent_clip());
    CHECK_THAT(plan().warnings.at(0), ContainsSubstring("no free place"));
    run(writes_a_clip);
    CHECK(fs::exists(attempt.output()));
}

TEST_CASE_METHOD(Workshop, "After a rewording, a late model gets the words that the others got") {
    run(writes_a_clip);
    edit_manifest(path() / "study.toml", [](Manifest& edited) {
        edited.prompts[0].text = "Coffee is poured";
        edited.models.push_back({.name = "wan", .command = edited.models[0].command});
    });
    std::string expected = "Tea is poured";
    SECTION("by default") {}
    SECTION("unless the new ones are asked for") {
        rewording = Rewording::send_new_words;
        expected = "Coffee is poured";
    }
    SECTION("unless the earlier clips are deleted") {
        fs::remove(path() / "clips/veo/tea_1.mp4");
        expected = "Coffee is poured";
    }
    run("printf %s \"$1\" > given\n" + writes_a_clip);
    CHECK(read_text(path() / "given") == expected);
    CHECK(clips().at(1).prompt_text == expected);
}

TEST_CASE_METHOD(Workshop, "A command can read the prompt from a file") {
    manifest.models[0].command[2] = "{prompt_file}";
    CHECK(run("cp \"$1\" given\n" + writes_a_clip).made == 1);
    CHECK(read_text(path() / "given") == "Tea is poured");
}

TEST_CASE_METHOD(Workshop, "Two runs cannot work on one study") {
    const GenerationLock first({path() / "study.toml"});
    CHECK_THROWS_WITH(run(writes_a_clip), ContainsSubstring("paid for twice"));
}

}  // namespace
}  // namespace clipjury::testing
