// A study of picks on disk: the record, the locks, and what follows when its clips change.
#include <SQLiteCpp/SQLiteCpp.h>

#include "core/text.hpp"
#include "decide/picks/study_picks.hpp"
#include "record/wall_looks.hpp"
#include "report/picks/votes_csv.hpp"
#include "study/pick_study.hpp"

namespace clipjury::testing {
namespace {

void copy_clips(const PickStudy& study, const std::string& from, const std::string& to) {
    std::filesystem::copy(study.folder / from, study.folder / to,
                          std::filesystem::copy_options::overwrite_existing |
                              std::filesystem::copy_options::recursive);
}

TEST_CASE("a pick needs every pane to have been on screen") {
    const PickStudy study;
    PickWindow rita(study.folder, "rita");
    rita.picks.shown(0);
    rita.picks.shown(1);
    CHECK_THAT(rita.picks.pick(0).error(), ContainsSubstring("C has not been on screen"));
    CHECK(!rita.picks.pick(std::nullopt));
    rita.picks.shown(2);
    CHECK(!rita.picks.pick(3));
    CHECK(rita.picks.pick(0));
    CHECK(is_blind(Snapshot::load(study.folder), "rita"));
}

TEST_CASE("an undo or a restart brings the same trial back, and the next one was foreseen") {
    const PickStudy study({"a", "b", "c", "d", "e", "f"});
    std::optional<PickTrial> before;
    {
        PickWindow rita(study.folder, "rita");
        before = rita.prefer("c", 3).picks.trial();
        const std::vector<PickTrial> likely = rita.picks.likely_next();
        CHECK(std::ranges::count(likely, rita.prefer("c", 1).picks.trial()) == 1);
        REQUIRE(rita.picks.undo());
        CHECK(rita.picks.trial() == before);
    }
    PickWindow rita(study.folder, "rita");
    CHECK(rita.picks.trial() == before);
    CHECK(study.card().picks->evidence.votes.size() == 3);
    rita.session.reveal();
    CHECK_THAT(rita.picks.undo().error(), ContainsSubstring("frozen"));
}

TEST_CASE("raters share the work of picks, and stop once it is settled") {
    const PickStudy study({"ash", "birch"}, 6);
    PickWindow(study.folder, "rita").prefer("birch", 4);
    PickWindow omar(study.folder, "omar");
    CHECK(omar.prefer("birch").picks.picks_made() == 2);
    CHECK(omar.picks.settled());
    CHECK(study.card().choice->kind == ChoiceKind::safe);
    CHECK(pick_progress(Snapshot::load(study.folder), "rita").done());
}

TEST_CASE("picks follow their clips when two folders are swapped, and a new clip is asked again") {
    const PickStudy study;
    PickWindow(study.folder, "rita").prefer("ash");
    std::filesystem::rename(study.folder / "ash", study.scratch / "aside");
    std::filesystem::rename(study.folder / "cedar", study.folder / "ash");
    std::filesystem::rename(study.scratch / "aside", study.folder / "cedar");
    CHECK(study.card().choice->model == "cedar");

    PickStudy other;
    PickWindow(other.folder, "rita").prefer("ash");
    other.add_clip("ash/tea_1.mp4");
    CHECK(other.card().picks->cases == 5);
    CHECK_THAT(other.card().notes.at(0), ContainsSubstring("1 trial by rita showed a clip"));
    CHECK(PickWindow(other.folder, "rita").prefer("ash").picks.picks_made() == 7);
}

TEST_CASE("a new checkpoint joins in, and the earlier picks stand") {
    PickStudy study;
    PickWindow(study.folder, "rita").prefer("ash");
    study.add_model("damson", {"tea", "jam"}, 3);
    study.init();
    CHECK_THAT(study.card().verdict.points.at(0), ContainsSubstring("No trial has shown damson"));
    PickWindow(study.folder, "rita").prefer("damson");
    const Scorecard card = study.card();
    CHECK(card.choice->model == "damson");
    CHECK(card.picks->evidence.votes.size() >= 12);
}

TEST_CASE("clips with the same bytes share a pane, and tie without being shown") {
    const PickStudy study;
    copy_clips(study, "ash", "birch");
    {
        PickWindow rita(study.folder, "rita");
        CHECK(rita.picks.trial()->panes.size() == 2);
        rita.picks.shown(0);
        rita.picks.shown(1);
        REQUIRE(rita.picks.pick(rita.picks.trial()->models.back().second));
    }
    const Scorecard card = study.card();
    CHECK(card.picks->models.at(1).counts.ties == 1);
    CHECK(card.picks->models.at(2).counts.losses == 1);
}

TEST_CASE("equal files cannot settle a study before the files that differ have their turn") {
    PickStudy study({"full", "small"}, 30);
    copy_clips(study, "full", "small");
    study.add_model("small", {"tea"}, 30);
    PickWindow rita(study.folder, "rita");
    REQUIRE(rita.picks.trial());
    CHECK(rita.prefer("full").picks.settled());
    CHECK(study.card().choice->model == "full");
    CHECK(study.card().picks->models.at(1).counts.ties <= rita.picks.picks_made());
}

TEST_CASE("the question, the method and the margin lock at the first pick") {
    const PickStudy study;
    PickWindow(study.folder, "rita").prefer("ash", 1);
    const std::string locked = read_text(study.manifest);
    study.edit("Which is best?", "Which is worst?");
    CHECK_THROWS_WITH(study.card(), ContainsSubstring("question = \"Which is best?\""));
    write_file(study.manifest, locked);
    study.edit("[scoring]", "[scoring]\nmargin = 0.5");
    CHECK_THROWS_WITH(study.card(), ContainsSubstring("it was 0.2 and is now 0.5"));
    edit_manifest(study.manifest, [](Manifest& edited) { edited.plan.ask(std::nullopt); });
    CHECK_THROWS_WITH(study.card(), ContainsSubstring("method = \"picks\""));
}

TEST_CASE("a score file takes format 3 with its first pick") {
    const PickStudy study;
    const auto format = [&] {
        return SQLite::Database(study.scores_of("rita").string())
            .execAndGet("PRAGMA user_version")
            .getInt();
    };
    PickWindow rita(study.folder, "rita");
    CHECK(format() == 2);
    rita.prefer("ash", 2);
    CHECK(format() == 3);
}

TEST_CASE("a format 3 study opens whole") {
    const Bakeoff bakeoff;
    std::filesystem::copy(source_dir() / "tests/fixtures/format3/study", bakeoff.folder,
                          std::filesystem::copy_options::recursive);
    CHECK(votes_as_csv(make_scorecard(build_evidence(Snapshot::load(bakeoff.folder)))) ==
          "trial,rater,prompt,seed,model,picked\n"
          "1,first,tea,1,south,0\n1,first,tea,1,west,1\n1,first,tea,1,north,0\n"
          "2,first,tea,2,west,0\n2,first,tea,2,north,0\n2,first,tea,2,south,0\n");
    CHECK(PickWindow(bakeoff.folder, "first").prefer("west").picks.picks_made() == 3);
}

TEST_CASE("the report says who saw the wall before picking") {
    const PickStudy study;
    record_wall_look(StudyPaths::locate(study.folder), "rita");
    PickWindow(study.folder, "rita").prefer("ash", 1);
    CHECK_THAT(study.card().notes.at(0), ContainsSubstring("rita saw the clips under"));
}

TEST_CASE("a pick keeps the presentation that it was made under") {
    const PickStudy study;
    edit_manifest(study.manifest, [](Manifest& edited) { edited.masks = {{0, 0, 0.1, 0.1}}; });
    PickWindow(study.folder, "rita").prefer("ash", 1);
    edit_manifest(study.manifest, [](Manifest& edited) { edited.masks.clear(); });
    CHECK_THAT(join_words(study.card().notes),
               ContainsSubstring("Raters saw the clips masked alike"));
}

TEST_CASE("minutes without a name are everyone's, and survive an edit of the study") {
    const PickStudy study;
    study.edit("minutes = [10]", "raters = [\"rita\"]\nminutes = [4, 7]");
    edit_manifest(study.manifest, [](Manifest& edited) { edited.plan.raters.push_back({"lee"}); });
    const Snapshot snapshot = Snapshot::load(study.folder);
    CHECK(pick_setup(snapshot, "Rita").minutes == 4);
    CHECK(pick_setup(snapshot, "lee").minutes == 7);
    CHECK(pick_setup(snapshot, "omar").minutes == 7);
}

}  // namespace
}  // namespace clipjury::testing
