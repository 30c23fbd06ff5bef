#include "exchange/web/web_pack.hpp"

#include <fmt/format.h>

#include <set>

#include "exchange/web/packed_trials.hpp"
#include "platform/system.hpp"
#include "record/score_folder.hpp"
#include "study/web_page.hpp"

namespace clipjury::testing {
namespace {

std::set<std::string> prompts_packed(const WebPage& page) {
    std::set<std::string> texts;
    for (const nlohmann::json& prompt : page.pack["prompts"]) texts.insert(prompt["text"]);
    return texts;
}

std::string bytes_of_page_file(const WebPage& page, const std::string& name) {
    const Path script = page.folder / "files" / (name + ".js");
    return output_of({"sh", "-c", "cut -d '\"' -f 4 \"$0\" | base64 -d", script.string()});
}

TEST_CASE("no name, path or tag of a model is in any byte of a browser pack") {
    Bakeoff bakeoff;
    for (const std::string model : {"sequoia", "juniper"}) {
        std::filesystem::create_directories(bakeoff.folder / model);
        ffmpeg(fmt::format(
                   "-f lavfi -i testsrc=s=64x36:d=0.2 -f lavfi -i sine=d=0.2 -pix_fmt yuv420p "
                   "-bsf:v h264_metadata=sei_user_data=086f3693-b7b3-4f2c-9653-21492feee5b8+{0} "
                   "-metadata title={0}",
                   model),
               {(bakeoff.folder / model / "like-sequoia_1.mp4").string()});
    }
    bakeoff.init();
    const WebPage page(bakeoff, "pack");
    std::string everything;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(page.folder)) {
        everything += entry.path().filename().string();
        if (entry.is_regular_file()) everything += read_text(entry.path());
    }
    for (const nlohmann::json& clip : page.pack["clips"]) {
        everything += bytes_of_page_file(page, clip["pictures"]);
        everything += bytes_of_page_file(page, clip["sound"]);
    }
    REQUIRE(everything.contains("fLaC"));  // So the clips' own bytes are in it.
    CHECK_FALSE(everything.contains("threads="));
    CHECK_FALSE(everything.contains("sequoia"));
    CHECK_FALSE(everything.contains("juniper"));
}

TEST_CASE("what is under a mask makes no difference to any byte of a packed clip") {
    Bakeoff bakeoff;
    for (const std::string colour : {"red", "white"}) {
        std::filesystem::create_directories(bakeoff.folder / colour);
        ffmpeg("-f lavfi -i testsrc=s=64x64:d=0.2 -qp 0 -pix_fmt yuv444p -vf drawbox=32:48:32:16:" +
                   colour + ":fill",
               {(bakeoff.folder / colour / "tea_1.mp4").string()});
    }
    bakeoff.init();
    const auto clips_are_alike = [&](const std::string& name) {
        const WebPage page(bakeoff, name);
        return bytes_of_page_file(page, page.pack["clips"][0]["pictures"]) ==
               bytes_of_page_file(page, page.pack["clips"][1]["pictures"]);
    };
    CHECK_FALSE(clips_are_alike("open"));
    bakeoff.append("\n[[mask]]\nx = 0.5\ny = 0.75\nwidth = 0.5\nheight = 0.25\n");
    CHECK(clips_are_alike("masked"));
}

TEST_CASE("a second rater's pack encodes only the clips that would come out differently") {
    Bakeoff bakeoff({"ash", "birch"}, {"tea"});
    const auto kept = [&] {
        return std::vector<Path>(std::filesystem::directory_iterator(
                                     platform::user_folder(platform::UserFolder::cache) / "packed"),
                                 {});
    };
    const auto clips_for = [&](const std::string& rater) {
        const WebPage page(bakeoff, rater, rater);
        std::set<nlohmann::json> clips;
        for (nlohmann::json clip : page.pack["clips"]) {
            clip["pictures"] = bytes_of_page_file(page, clip["pictures"]);
            clips.insert(clip);
        }
        return clips;
    };
    const auto first = clips_for("Ann");
    REQUIRE(kept().size() == 2);

    // A clip that is encoded is written anew, which would part its file from this link.
    const Path one = kept().front();
    std::filesystem::create_hard_link(one, bakeoff.scratch / "link");
    std::filesystem::resize_file(kept().back(), 100);
    CHECK((clips_for("Bob") == first));
    CHECK(std::filesystem::equivalent(one, bakeoff.scratch / "link"));

    bakeoff.add_clip("ash/tea_1.mp4");
    CHECK(std::ranges::count_if(clips_for("Cy"),
                                [&](const auto& clip) { return first.contains(clip); }) == 1);
}

TEST_CASE("trim and crop are burnt into a browser pack") {
    Bakeoff bakeoff;
    bakeoff.add_model("ash", {"tea"}, 1, {.size = {64, 32}, .frames = 12, .sound = true});
    bakeoff.add_model("birch", {"tea"}, 1,
                      {.size = {32, 32}, .frames = 2, .fps = 8, .sound = true});
    bakeoff.init();
    bakeoff.set("crop = true");
    bakeoff.set("trim = true");
    const WebPage page(bakeoff, "pack");
    std::set<std::array<std::size_t, 3>> shapes;
    for (const nlohmann::json& clip : page.pack["clips"]) {
        shapes.insert({clip["width"], clip["height"], clip["offsets"].size() - 1});
        CHECK(clip["edges"].back() == Time::period::den / 4);
        const Path sound =
            bakeoff.scratch.write("sound.flac", bytes_of_page_file(page, clip["sound"]));
        CHECK(ffmpeg("-i", {sound, "-f", "s16le", "-"}).size() ==
              48'000);  // A quarter of a second.
    }
    CHECK(shapes == std::set<std::array<std::size_t, 3>>{{64, 32, 6}, {32, 16, 2}});
}

TEST_CASE("where only some models have sound, a browser pack plays it on the audio axis alone") {
    Bakeoff bakeoff;
    bakeoff.add_model("ash", {"tea"}, 1, {.sound = true});
    bakeoff.add_model("birch", {"tea"}, 1, {.sound = true});
    bakeoff.add_model("cedar", {"tea"});
    bakeoff.init();
    const WebPage page(bakeoff, "pack");
    std::set<std::pair<bool, bool>> heard;
    for (const nlohmann::json& trial : page.pack["trials"]) {
        for (const nlohmann::json& pane : trial["panes"]) {
            heard.emplace(page.pack["axes"][trial["axis"].get<int>()]["needsAudio"],
                          pane["gain"] > 0);
        }
    }
    CHECK(heard == std::set<std::pair<bool, bool>>{{false, false}, {true, true}});
}

TEST_CASE("a later browser pack holds only what is new") {
    Bakeoff bakeoff({"ash", "birch"}, {"tea"});
    use_one_axis(bakeoff, false);
    const auto add_prompt = [&](const std::string& prompt) {
        for (const char* model : {"ash", "birch"}) bakeoff.add_model(model, {prompt});
        bakeoff.init();
    };
    WebPage first(bakeoff, "first");
    collect_one(bakeoff, first.score_trials(1).save());
    CHECK_THROWS_WITH(WebPage(bakeoff, "none"), ContainsSubstring("nothing left to score"));

    add_prompt("jam");
    CHECK(prompts_packed(WebPage(bakeoff, "second")) == std::set<std::string>{"jam"});
    add_prompt("pie");
    CHECK(prompts_packed(WebPage(bakeoff, "third")) == std::set<std::string>{"pie"});
    CHECK(prompts_packed(WebPage(bakeoff, "in place of both")) ==
          std::set<std::string>{"jam", "pie"});
    CHECK(prompts_packed(WebPage(bakeoff, "another's", "Sam")).size() == 3);
}

TEST_CASE("a later browser pack leaves out a model that the race has dropped") {
    Bakeoff bakeoff({"top", "rival", "weak"},
                    {"p1", "p2", "p3", "p4", "p5", "p6", "p7", "p8", "p9"});
    use_one_axis(bakeoff, false);
    bakeoff.edit("[scoring]\n", "[scoring]\nrace = true\nraters = ['Rita']\nminutes = [4]\n");
    const Study study = Study::load(bakeoff.folder);
    const auto trials_of = [&](const WebPage& page) {
        return read_packed_trials(packed_trials_path(study.paths(), page.outcome.id),
                                  study.rubric().axes);
    };
    WebPage first(bakeoff, "first");
    const PackedTrials packed = trials_of(first);
    for (int position = 0; const Trial& trial : packed.plan) {
        for (int pane = 0; const Pane& shown : trial.panes) {
            // The two leaders take turns to be ahead, so the race between them stays open.
            const Subject& subject = packed.subjects[shown.item.index()];
            const bool ahead = (subject.model == "top") == (subject.prompt.back() % 2 == 1);
            first.score(position, pane++, subject.model == "weak" ? 1 : ahead ? 5 : 4);
        }
        first.add({{"kind", "next"}, {"trial", position++}});
    }
    collect_one(bakeoff, first.save());

    const WebPage second(bakeoff, "second");
    std::set<std::string> models;
    for (const Subject& subject : trials_of(second).subjects) models.insert(subject.model);
    CHECK(models == std::set<std::string>{"rival", "top"});
    CHECK(first.pack["prompts"].size() == 7);
    CHECK(second.pack["prompts"].size() == 2);
}

TEST_CASE("a browser pack that is cancelled at any stage, or fails, leaves nothing") {
    const Bakeoff bakeoff({"ash", "birch"}, {"tea"});
    const Study study = Study::load(bakeoff.folder);
    const Path out = bakeoff.scratch / "out";
    std::filesystem::create_directory(out);
    for (const std::string_view stage : {"Encoding the clips", "Zipping"}) {
        const auto cancel = [&](const WorkDone& progress) {
            if (progress.stage == stage && progress.share() > 0.3) throw Cancelled();
        };
        CHECK_THROWS_AS(make_web_pack(Snapshot(study), {"Rita", out / "pack.zip"}, cancel),
                        Cancelled);
    }
    write_file(bakeoff.folder / "birch/tea_1.mp4", "<html>Not found</html>");
    CHECK_THROWS_WITH(
        make_web_pack(Snapshot(study), {.rater = "Rita", .out = out / "pack", .blind = true}),
        ContainsSubstring("A clip of the prompt tea") && !ContainsSubstring("birch"));
    CHECK(std::filesystem::is_empty(out));
    CHECK(read_score_folder(study).packs.empty());
}

}  // namespace
}  // namespace clipjury::testing
