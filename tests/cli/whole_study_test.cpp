// Studies from start to finish: with mishaps, with an outside rater, and from an earlier version.
#include <fstream>
#include <set>

#include "cli/command.hpp"
#include "study/bakeoff.hpp"

namespace clipjury {
namespace {

using namespace testing;
namespace fs = std::filesystem;
using Names = std::vector<std::string>;

nlohmann::json organisers_report(const Path& study, const Names& more = {}) {
    Words words{"report", study, "--rater", "organiser", "--format", "json"};
    words.insert(words.end(), more.begin(), more.end());
    const CommandResult result = clipjury(words);
    REQUIRE(result.err.empty());
    return result.json();
}

double total_of(const nlohmann::json& card, const std::string& model) {
    for (const auto& result : card["models"]) {
        if (result["name"] == model) return result["score"];
    }
    return 0;
}

int arbitrary_score(const std::string& rater, const Subject& of) {
    return 1 + static_cast<int>(hash_text(rater + of.model + of.prompt + of.seed + of.axis) % 5);
}

// Answers differently when shown something again, which must change no total.
Opinion drifting_rater(const std::string& rater) {
    return [rater, met = std::make_shared<std::set<Subject>>()](const Subject& subject) {
        const int score = arbitrary_score(rater, subject);
        return met->insert(subject).second ? score : 1 + score % 5;
    };
}

Subject slipped_clip() { return {"veo", "p1", "2", "prompt_adherence"}; }
Subject disputed_clip() { return {"wan", "p4", "1", "motion_artefacts"}; }
int opposite_of(int score) { return score > 3 ? 1 : 5; }

double expected_mean(const Subject& subject, const Names& raters) {
    double sum = 0;
    for (const std::string& rater : raters) {
        const bool changed = (rater == "ann" && subject == slipped_clip()) ||
                             (rater == "bob" && subject == disputed_clip());
        const int first = arbitrary_score(rater, subject);
        sum += changed ? opposite_of(first) : first;
    }
    return sum / static_cast<double>(raters.size());
}

// The specification's formula, spelt out for the study below. No model has audio.
double expected_total(const std::string& model, bool cy_counts) {
    double total = 0;
    for (const std::string prompt : {"p1", "p2", "p3", "p4", "p5"}) {
        Names raters{"ann", "bob"};
        if (cy_counts && prompt <= "p3") raters.emplace_back("cy");
        Names seeds{"1", "2"};
        if (model != "wan" || prompt != "p2") seeds.emplace_back("3");
        const auto on = [&](const char* axis) {
            double sum = 0;
            for (const auto& seed : seeds)
                sum += expected_mean({model, prompt, seed, axis}, raters);
            return sum / static_cast<double>(seeds.size());
        };
        const double by_clip = 30 * on("prompt_adherence") + 25 * on("subject_consistency") +
                               20 * on("motion_artefacts");
        const double variance = expected_mean({model, prompt, "", "seed_variance"}, raters);
        total += prompt == "p2" ? by_clip / 75 : (by_clip + 10 * variance) / 85;
    }
    return total / 5;
}

TEST_CASE("a study that does not go to plan gets the right totals, and says what happened") {
    const Names prompts{"p1", "p2", "p3", "p4", "p5"};
    Bakeoff bakeoff({"veo", "wan"}, prompts, 3);
    const Path& study = bakeoff.folder;
    bakeoff.edit("round = 0", "round = 1");
    bakeoff.edit("file = \"wan/p2_3.mp4\"", "status = \"failed\"");
    fs::remove(study / "wan/p2_3.mp4");
    const Opinion ann = drifting_rater("ann");
    const Opinion bob = drifting_rater("bob");
    const Opinion cy = drifting_rater("cy");

    OpenWindow(study, "ann")
        .score(ann)
        .look_again(slipped_clip(), TrialState::Purpose::correction,
                    opposite_of(arbitrary_score("ann", slipped_clip())));
    OpenWindow(study, "bob").score(bob);
    OpenWindow hurried(study, "cy");
    while (hurried.session.trial(hurried.session.open_trials().front()).round < 3) {
        hurried.score(cy, 1);
    }
    const auto agreement = organisers_report(study)["agreement"];
    OpenWindow(study, "bob")
        .look_again(disputed_clip(), TrialState::Purpose::second_look,
                    opposite_of(arbitrary_score("bob", disputed_clip())));
    CHECK(organisers_report(study)["agreement"] == agreement);

    // Three axes of 29 clips and 8 sets of seeds; the first three prompts have 17 and 4.
    const auto progress = clipjury({"status", study, "--format", "json"}).json()["raters"][2];
    CHECK((progress["name"] == "cy" && progress["scored"] == 55 && progress["total"] == 95));
    const auto first =
        clipjury({"report", study, "--rater", "ann", "--reveal", "--format", "json"});
    for (const char* model : {"veo", "wan"}) {
        CHECK(total_of(first.json(), model) == Approx(expected_total(model, true)).epsilon(1e-12));
    }

    bakeoff.add_model("ltx", prompts, 3);
    CHECK(clipjury({"init", study}).status == 0);
    // PowerShell needs the list in quotes.
    CHECK_THAT(organisers_report(study)["notes"].back().get<std::string>(),
               Catch::Matchers::Matches(R"(.*--models ("?)veo,wan\1)"));
    OpenWindow(study, "ann").score(ann);
    OpenWindow(study, "bob").score(bob);
    const auto card = organisers_report(study);
    for (const char* model : {"veo", "wan", "ltx"}) {
        CHECK(total_of(card, model) == Approx(expected_total(model, false)).epsilon(1e-12));
    }
    CHECK(total_of(organisers_report(study, {"--models", "veo,wan"}), "wan") ==
          Approx(expected_total("wan", true)).epsilon(1e-12));
    for (const char* mention :
         {"wan delivered 14 of 15", "Seed variance is dropped for all models on p2", "1 correction",
          "1 second look", "cy has not finished", "ltx was added after a reveal",
          "49 scores were given after the reveal", "unannounced repeats"}) {
        CHECK_THAT(card["notes"].dump(), ContainsSubstring(mention));
    }
}

std::string every_name_and_byte(const Path& folder) {
    std::ostringstream all;
    for (const auto& entry : fs::recursive_directory_iterator(folder)) {
        all << entry.path().lexically_relative(folder);
        if (entry.is_regular_file()) all << std::ifstream(entry.path(), std::ios::binary).rdbuf();
    }
    return all.str();
}

TEST_CASE("a pack names no model and cannot reveal, and the file that comes back counts") {
    const Bakeoff bakeoff({"aurora", "borealis"}, {"tea", "aurora-demo"}, 4);
    const Path& study = bakeoff.folder;
    const Path tagged = bakeoff.scratch / "tagged.mp4";
    ffmpeg("-i", {study / "aurora/tea_1.mp4", "-c", "copy", "-metadata", "title=aurora", tagged});
    fs::rename(tagged, study / "aurora/tea_1.mp4");
    bakeoff.edit("title = \"study\"", "title = \"aurora or borealis\"");
    replace_in(study / "rubric.toml", "weight = 30", "weight = 30 # borealis is weak here");
    const Path pack = bakeoff.scratch / "pack";
    REQUIRE(clipjury({"pack", study, "--out", pack}).status == 0);
    CHECK(clipjury({"pack", study, "--out", pack}).status == 1);

    // The outside rater judges by the pictures, which ffmpeg finds in the original clips.
    const auto pictures = [](const Path& clip) {
        return ffmpeg("-i", {clip, "-f", "rawvideo", "-"});
    };
    const std::string favourite = pictures(study / "aurora/tea_1.mp4");
    OpenWindow outside(pack, "ann");
    std::set<std::string> favoured;
    for (ClipId id; id < outside.names.manifest().end_clip(); ++id) {
        const ManifestClip& clip = outside.names.manifest().clip(id);
        if (outside.names.manifest().prompt(clip.prompt).id == "tea" &&
            pictures(outside.names.file_of(id).path) == favourite) {
            favoured.insert(outside.names.manifest().model(clip.model).name + clip.seed);
        }
    }
    outside.score([&](const Subject& subject) {
        return favoured.contains(subject.model + subject.seed) ? 5 : 2;
    });
    CHECK_THROWS_AS(outside.session.reveal(), Error);
    CHECK_THAT(clipjury({"report", pack, "--rater", "ann", "--reveal"}).err,
               ContainsSubstring("no model names to reveal"));
    const std::string everything = every_name_and_byte(pack);
    for (const char* word : {"aurora", "borealis", "x264", "Lavf", "Lavc"}) {
        CAPTURE(word);
        CHECK_FALSE(everything.contains(word));
    }

    fs::copy(pack / "scores", study / "scores");
    const auto card = organisers_report(study);
    // One clip of four has 3 more on 75 of 85, on one prompt of two.
    CHECK(total_of(card, "aurora") == Approx(2 + 3.0 / 4 * 75 / 85 / 2));
    CHECK(total_of(card, "borealis") == Approx(2));
    CHECK(card["prompts"].size() == 2);
    CHECK_THAT(card["notes"].dump(),
               !ContainsSubstring("has changed") && !ContainsSubstring("added"));

    fs::remove_all(study / "packs");
    CHECK_THAT(clipjury({"report", study, "--rater", "boss"}).err, ContainsSubstring("its key"));
}

// The README beside the files says what they hold. They are never made again.
TEST_CASE("a format 1 study, pack and score files still open") {
    const Bakeoff bakeoff;
    fs::copy(source_dir() / "tests/fixtures/format1", bakeoff.scratch.path(),
             fs::copy_options::recursive);
    fs::copy(bakeoff.scratch / "pack/scores", bakeoff.folder / "scores");
    const auto card = organisers_report(bakeoff.folder);
    CHECK(total_of(card, "north") == Approx((3 * 4.5 + 2.5) / 4));
    CHECK(total_of(card, "south") == Approx((3 * 1.5 + 4) / 4));
    CHECK(card["marks"].size() == 1);
    CHECK(card["marks"].at(0)["note"] == "a jump");
    CHECK_THAT(card["notes"].dump(), ContainsSubstring("1 correction") &&
                                         ContainsSubstring("1 second look") &&
                                         !ContainsSubstring("has changed"));
    CHECK(OpenWindow(bakeoff.folder, "first").session.ledger().revealed());
    CHECK(OpenWindow(bakeoff.scratch / "pack", "outside").scored() == 8);

    // Whether or not the plan has changed since, nothing that was scored is asked for again.
    OpenWindow unfinished(bakeoff.folder, "second");
    CHECK(unfinished.scored() == 2);
    CHECK(unfinished.session.open_trials().size() == 3);
    CHECK(unfinished.score(always(3)).scored() == 8);
}

TEST_CASE("a scores CSV is replayed as a race, with a margin that makes sense") {
    const Scratch scratch;
    std::string rows = "rater,model,prompt,axis,score\n";
    for (int prompt = 0; prompt < 12; ++prompt) {
        rows += fmt::format("r,a,{0},prompt_adherence,{1}\nr,b,{0},prompt_adherence,1\n", prompt,
                            4 + prompt % 2);
    }
    const std::string file = scratch.write("scores.csv", rows).string();
    const auto card =
        clipjury({"report", "--scores", file, "--race", "--margin", "0.1", "--format", "json"})
            .json();
    CHECK((card["choice"]["kind"] == "winner" && card["choice"]["prompts"] == 6));
    CHECK(card["choice"]["margin"] == 0.1);
    CHECK(card["models"][1]["out_at"] == 6);
    for (const char* margin : {"-1", "nan", "5", "wide"}) {
        CHECK_THAT(clipjury({"report", "--scores", file, "--margin", margin}).err,
                   ContainsSubstring("from 0 to 4"));
    }
    CHECK(clipjury({"report", "--leaderboard", file, "--race"}).status == 2);
}

}  // namespace
}  // namespace clipjury
