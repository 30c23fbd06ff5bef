// A study on a shared drive: stale copies, late journals and sync conflicts lose no score.
#include "study/shared_drive.hpp"

#include "exchange/collect.hpp"
#include "study/rater_masks.hpp"

namespace clipjury {
namespace {

using namespace testing;
namespace fs = std::filesystem;

TEST_CASE("a stale copy put back under an open window loses no score") {
    const OneAxis study;
    const Path file = study.scores_of("r1");
    const Path aside = study.scratch / "aside";
    std::optional<OpenWindow> window(std::in_place, study.folder, "r1");
    window->score(always(3), 1);
    cp(file, aside);
    window->score(always(3), 2);
    cp(aside, file);

    int acknowledged = 6;
    SECTION("one more trial is scored") {
        window->score(always(3), 1);
        acknowledged = 8;
    }
    SECTION("the rater quits at once") { window.reset(); }
    SECTION("the window is killed, and the rater opens the study again") {
        window.reset();
        cp(aside, file);
        CHECK(counts_in(study.folder) == only("r1", 6));
        CHECK_THAT(notes_on(study.folder), ContainsSubstring("lacks 4 scores"));
        CHECK(bytes_of(file) == bytes_of(aside));
        window.emplace(study.folder, "r1");
        CHECK(window->session.open_trials().size() == 1);
    }
    SECTION("the copy is cut short") {
        fs::resize_file(file, 5000);
        window->score(always(3), 1);
        acknowledged = 8;
    }
    SECTION("the file is deleted") {
        fs::remove(file);
        window->score(always(3), 1);
        acknowledged = 8;
    }
    SECTION("the file is emptied after the window has closed") {
        window.reset();
        write_file(file, "");
        window.emplace(study.folder, "r1");
    }
    study.sit_at("colleague");
    CHECK(counts_in(study.folder) == only("r1", acknowledged));
    CHECK_THAT(notes_on(study.folder), !ContainsSubstring("r1"));
}

TEST_CASE("a stale journal takes no score back, and reading changes no byte") {
    const OneAxis study;
    const bool format_1 = GENERATE(false, true);
    const Path file = study.scores_of("r1");
    const Path early = study.scratch / "early.sqlite";
    OpenWindow(study.folder, "r1").score(always(3), 1);
    cp(file, early);
    OpenWindow(study.folder, "r1").score(always(3), 2);
    if (format_1) {
        make_format_1(early);
        make_format_1(file);
    }
    study.sit_at("no private copy");
    const std::string journal = journal_for(early);
    write_file(file.string() + "-journal", journal);

    // SQLite by itself would lose four scores to it.
    cp(file, early);
    write_file(early.string() + "-journal", journal);
    REQUIRE(SQLite::Database(early.string(), SQLite::OPEN_READWRITE)
                .execAndGet("SELECT count(*) FROM events WHERE kind = 'score'")
                .getInt() == 2);

    const auto before = snapshot(study.folder);
    CHECK(counts_in(study.folder) == only("r1", 6));
    CHECK(snapshot(study.folder) == before);
    OpenWindow(study.folder, "r2").score(always(1), 1);
    CHECK(snapshot(study.folder).at(file) == before.at(file));

    CHECK(OpenWindow(study.folder, "r1").scored() == 6);
    CHECK_FALSE(fs::exists(file.string() + "-journal"));
    study.sit_at("a third");
    CHECK(counts_in(study.folder).at("r1") == 6);
}

TEST_CASE("a file that a kill left half written is read through its journal, and not changed") {
    const OneAxis study;
    const Path file = study.scores_of("r1");
    OpenWindow(study.folder, "r1").score(always(3), 3);
    const std::string journal = journal_for(file);
    std::string torn = bytes_of(file);
    constexpr std::size_t page = 4096;
    torn.replace(2 * page, page, page, '\x7F');  // The events' first page.
    write_file(file, torn);
    write_file(file.string() + "-journal", journal);
    study.sit_at("colleague");
    const auto before = snapshot(study.folder);
    CHECK(counts_in(study.folder) == only("r1", 6));
    CHECK(snapshot(study.folder) == before);
}

TEST_CASE("two copies of a rater's file that went different ways count in full") {
    const OneAxis study;
    const bool format_1 = GENERATE(false, true);
    const Path laptop = study.scratch / "laptop";
    const Path conflict = study.scores_of("r1 (conflicted copy)");
    OpenWindow(study.folder, "r1").score(always(3), 0);
    fs::copy(study.folder, laptop, fs::copy_options::recursive);
    OpenWindow(study.folder, "r1").score(always(3), 2);
    const auto bring_back = [&] {
        cp(laptop / "scores/r1.sqlite", conflict);
        study.sit_at("colleague");
        if (!format_1) return;
        make_format_1(conflict);
        make_format_1(study.scores_of("r1"));
    };

    SECTION("on other trials") {
        OpenWindow away(laptop, "r1");
        away.session.put_off().value();
        away.session.put_off().value();
        away.score(always(5), 2);
        bring_back();
        CHECK(counts_in(study.folder) == only("r1", 8));
        CHECK_THAT(notes_on(study.folder),
                   ContainsSubstring("count as one rater") && !ContainsSubstring("differ"));
        CHECK(OpenWindow(study.folder, "r1").session.open_trials().empty());
        fs::remove(conflict);  // Opening has put its scores in the rater's own file.
        study.sit_at("a third");
        CHECK(counts_in(study.folder) == only("r1", 8));
    }
    SECTION("on the same trial, where the later counts") {
        if (GENERATE(false, true)) replace_in(laptop / "study.toml", "panes = 4", "panes = 3");
        OpenWindow(laptop, "r1").score([](const Subject& subject) {
            return subject.model == "veo" ? 5 : 3;
        });
        bring_back();
        const Evidence evidence = evidence_from(study.folder);
        REQUIRE(evidence.ratings.size() == 8);
        for (const Rating& rating : evidence.ratings) {
            CHECK(rating.score == (rating.subject.model == "veo" ? 5 : 3));
        }
        CHECK(evidence.repeats.empty());
        CHECK_THAT(join_words(evidence.notes),
                   ContainsSubstring("differ on 2 scores, and the later one counts") &&
                       ContainsSubstring("(3, then 5)"));
    }
    SECTION("and an undo in one takes back only its own score") {
        OpenWindow away(laptop, "r1");
        away.score(always(5), 1).session.undo().value();
        bring_back();
        std::multiset<double> scores;
        for (const Rating& rating : evidence_from(study.folder).ratings)
            scores.insert(rating.score);
        CHECK(scores == std::multiset<double>{3, 3, 3, 5});
    }
}

TEST_CASE("changing one's mind within one copy is no conflict") {
    const OneAxis study;
    OpenWindow window(study.folder, "r1");
    TrialState state(window.session);
    OpenWindow::give(state, 2);
    state.focus_on(std::size_t{0});
    OpenWindow::give(state, 4);
    window.score(always(3)).look_again({"veo", "tea", "1", "look"}, TrialState::Purpose::correction,
                                       1);
    if (GENERATE(false, true)) make_format_1(study.scores_of("r1"));
    study.sit_at("colleague");
    CHECK_THAT(notes_on(study.folder), !ContainsSubstring("differ"));
}

TEST_CASE("a clock that has gone back cannot put a correction before its score") {
    const OneAxis study({"tea"});
    OpenWindow(study.folder, "r1").score(always(3));
    run_sql(study.scores_of("r1"),
            "UPDATE events SET at = at + 1e6, clock = clock + 1000000000000");
    study.sit_at("slow clock");
    OpenWindow(study.folder, "r1")
        .look_again({"veo", "tea", "1", "look"}, TrialState::Purpose::correction, 5);
    CHECK(evidence_from(study.folder).ratings.at(0).score == 5);
}

TEST_CASE(
    "a format 1 file with a hole, as a stale copy under an open window left it, still counts") {
    const OneAxis study;
    OpenWindow(study.folder, "r1").score(always(3));
    const Path file = study.scores_of("r1");
    make_format_1(file);
    const Path whole = study.scratch / "whole";
    cp(file, whole);
    run_sql(file, "DELETE FROM events WHERE position BETWEEN 4 AND 9");
    study.sit_at("colleague");
    CHECK(counts_in(study.folder) == only("r1", 4));
    CHECK_THAT(notes_on(study.folder), ContainsSubstring("Part of r1.sqlite is missing"));
    cp(whole, study.scores_of("backup"));
    CHECK(counts_in(study.folder) == only("r1", 8));
}

TEST_CASE("a rater whose file is taken out is left out, and can be put back from their machine") {
    const OneAxis study;
    OpenWindow(study.folder, "r1").score(always(3), 3);
    const Path kept = read_score_folder(Study::load(study.manifest)).raters.at(0).files.back().path;
    SECTION("deleted") {
        fs::remove(study.scores_of("r1"));
        CHECK(counts_in(study.folder).empty());
        CHECK_THAT(read_score_folder(Study::load(study.manifest)).advice.at(0),
                   ContainsSubstring("6 scores by r1") && ContainsSubstring(kept.string()));
    }
    SECTION("damaged") {
        write_file(study.scores_of("r1"), std::string(5000, 'x'));
        CHECK_THAT(error_of([&] { counts_in(study.folder); }), ContainsSubstring(kept.string()));
        fs::remove(study.scores_of("r1"));
    }
    collect(Snapshot::load(study.folder), std::vector{kept});
    study.sit_at("colleague");
    CHECK(counts_in(study.folder) == only("r1", 6));
}

TEST_CASE("scoring goes on in an account that has nowhere to keep a private copy") {
    const OneAxis study;
    write_file(study.scratch / "a file", "");
    study.sit_at("a file");
    OpenWindow(study.folder, "r1").score(always(3), 1);
    CHECK(OpenWindow(study.folder, "r1").score(always(3)).scored() == 8);
}

TEST_CASE("a reveal from another copy stops an open window from changing frozen scores") {
    const OneAxis study;
    OpenWindow window(study.folder, "r1");
    window.score(always(3), 1);
    study.sit_at("laptop");
    CHECK(record_reveal(Study::load(study.folder), "r1"));
    CHECK_THAT(error_of([&] { window.session.undo().value(); }), ContainsSubstring("Not saved"));
    CHECK(counts_in(study.folder) == only("r1", 2));
}

TEST_CASE("a seed-variance score is asked for again when its three clips change") {
    OneAxis study({"tea"}, 3);
    const std::string seeds = axis_of("variance", "scope = 'seeds'");
    const bool with_a_clip_axis = GENERATE(true, false);
    write_file(study.folder / "rubric.toml",
               rubric_of(with_a_clip_axis ? axis_of("look") + seeds : seeds));
    OpenWindow(study.folder, "r1").score(always(3));
    if (GENERATE(false, true)) make_format_1(study.scores_of("r1"));
    study.sit_at("another");
    const auto scored = [&](const char* model) {
        const OpenWindow window(study.folder, "r1");
        const ItemId item = window.names.find_item({model, "tea", "", "variance"}).value();
        return window.session.ledger().standing(item).has_value();
    };
    CHECK(scored("veo"));

    const std::string before = read_text(study.manifest);
    study.add_clip("veo/tea_9.mp4");
    study.edit("seed = \"1\"", "seed = \"9\"");
    study.edit("veo/tea_1.mp4", "veo/tea_9.mp4");
    CHECK_FALSE(scored("veo"));
    CHECK(scored("wan"));
    OpenWindow(study.folder, "r1").score(always(1));
    const auto variance_of_veo = [&] {
        for (const Rating& rating : evidence_from(study.folder).ratings) {
            if (rating.subject == Subject{"veo", "tea", "", "variance"}) return rating.score;
        }
        return 0.0;
    };
    CHECK(variance_of_veo() == 1);
    write_file(study.manifest, before);
    CHECK(variance_of_veo() == 3);
}

TEST_CASE("a mask that a rater adds reaches everyone, and leaves study.toml alone") {
    const OneAxis study;
    const std::string manifest = read_text(study.manifest);
    OpenWindow ann(study.folder, "ann");
    OpenWindow bob(study.folder, "bob");
    const Region corner{0.75, 0.5, 0.25, 0.5};
    const Region top{0, 0, 1, 0.125};
    ann.blind.add_mask(ann.session, {0.75, 0.5, 0.5, 0.75});
    bob.blind.add_mask(bob.session, top);
    CHECK_THROWS_AS(bob.blind.add_mask(bob.session, {1, 0, 0.5, 0.5}), Error);
    CHECK(ann.blind.presentation({}).masks == std::vector{corner});

    CHECK_FALSE(ann.blind.take_news(ann.blind.news_job()(), ann.session));
    CHECK(ann.blind.presentation({}).masks == std::vector{corner, top});
    CHECK(Study::load(study.folder).manifest().masks.size() == 2);
    CHECK(read_text(study.manifest) == manifest);
    fs::remove(read_rater_masks({study.manifest}).at(0).file);
    CHECK(Study::load(study.folder).manifest().masks.size() == 1);
}

TEST_CASE("the overview says who is blind here, and names no model") {
    const OneAxis study;
    study.edit("title = \"study\"", "title = \"Veo against the rest\"");
    OpenWindow(study.folder, "ann").score(always(3), 1);
    study.sit_at("bob's");
    OpenWindow(study.folder, "bob").score(always(3));
    const Path moved = study.scratch / "moved";
    fs::rename(study.folder, moved);

    const StudyOverview overview = overview_of(moved, "");
    CHECK(overview.title == "moved");
    CHECK(overview.blind == std::vector<std::string>{"bob"});
    CHECK(overview.raters.at(0).progress.scored == 2);
    CHECK(overview.raters.at(1).progress.done());
    CHECK(overview_of(moved, "ANN").blind == std::vector<std::string>{"ann", "bob"});
}

}  // namespace
}  // namespace clipjury
