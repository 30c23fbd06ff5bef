// Score files: nothing is lost, the rubric locks, and names stay hidden.
#include <SQLiteCpp/SQLiteCpp.h>

#include <thread>

#include "decide/evidence/build_evidence.hpp"
#include "record/records.hpp"
#include "study/bakeoff.hpp"
#include "study/child_process.hpp"

namespace clipjury {
namespace {

using namespace testing;
namespace fs = std::filesystem;

Evidence evidence_in(const Path& folder) {
    const Study study = Study::load(folder);
    return build_evidence(Snapshot(study));
}

std::string opening_error(const Path& folder, const std::string& rater) {
    return error_of([&] { const OpenWindow window(folder, rater); });
}

std::string joined_notes(const Evidence& evidence) { return join_words(evidence.notes); }

TEST_CASE("a moved study resumes at the same trial, and its scores are one file") {
    const Bakeoff bakeoff({"veo", "wan", "ltx"}, {"tea", "cat"});
    OpenWindow first(bakeoff.folder, "Ann");
    first.score(always(2), 3);
    CHECK(std::distance(fs::directory_iterator(bakeoff.folder / "scores"), {}) == 1);

#ifdef _WIN32
    const Path moved = bakeoff.scratch / "ré #2 100%";
#else
    const Path moved = bakeoff.scratch / "ré #2 100%?";
#endif
    fs::rename(bakeoff.folder, moved);
    CHECK_THAT(error_of([&] { first.score(always(2), 1); }),
               ContainsSubstring("open the study again"));
    OpenWindow again(moved, "ann");
    CHECK(again.session.plan() == first.session.plan());
    CHECK(again.session.open_trials() == first.session.open_trials());
    CHECK(again.scored() == 9);
    again.score(always(2));
    const Evidence evidence = evidence_in(moved);
    for (const Control& control : evidence.protocol->controls) {
        CHECK_FALSE(control.name.starts_with("Files"));
    }
}

TEST_CASE("scores follow the names when study.toml is rearranged") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow(bakeoff.folder, "ann").score([](const Subject& subject) {
        return subject.model == "veo" ? 5 : 1;
    });
    bakeoff.edit("name = \"wan\"", "name = \"VEO\"");
    bakeoff.edit("name = \"veo\"", "name = \"wan\"");
    const Evidence evidence = evidence_in(bakeoff.folder);
    CHECK(evidence.ratings.size() == 6);
    for (const Rating& rating : evidence.ratings) {
        CHECK(rating.score == (rating.subject.model == "VEO" ? 5 : 1));
    }
    CHECK(OpenWindow(bakeoff.folder, "ann").session.open_trials().empty());

    bakeoff.edit("seed = \"1\"", "seed = \"2\"");
    CHECK(evidence_in(bakeoff.folder).ratings.size() == 6);
    write_file(bakeoff.folder / "veo/tea_1.mp4", "other bytes");
    CHECK_THAT(joined_notes(evidence_in(bakeoff.folder)),
               ContainsSubstring("3 scores by ann cannot count"));
}

TEST_CASE("marks, notes and frames seen come back as they were stored") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    bakeoff.edit("repeats = 0.1", "repeats = 0");
    OpenWindow window(bakeoff.folder, "ann");
    TrialState state(window.score(always(3), 2).session);
    for (const int frame : {7, 0, 1, 2, 5, 8}) state.saw(1, {frame});
    state.save_seen();
    state.set_mark(1, {.frame = {2},
                       .note = "it's 六 fingers",
                       .box = {{0.1, 0.2, 0.3, 0.4}},
                       .fault = Fault::soft_frame});

    OpenWindow again(bakeoff.folder, "ann");
    const TrialState resumed(again.session);
    std::string seen;
    for (Frame frame; frame.value < 10; ++frame) seen += resumed.has_seen(1, frame) ? 'x' : '.';
    CHECK(seen == "xxx..x.xx.");
    CHECK(resumed.marks(0).empty());
    CHECK(resumed.marks(1).at(0).note == "it's 六 fingers");
    CHECK(resumed.marks(1).at(0).fault == Fault::soft_frame);
    CHECK(resumed.marks(1).at(0).box.value().height == 0.4);
}

TEST_CASE("the rubric and `undelivered` lock at the first score, and not before") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    const Path rubric = bakeoff.folder / "rubric.toml";
    OpenWindow early(bakeoff.folder, "bob");
    replace_in(rubric, "weight = 30", "weight = 40");
    OpenWindow(bakeoff.folder, "ann").score(always(3), 1);
    CHECK_THAT(error_of([&] { early.score(always(3), 1); }), ContainsSubstring("locked"));
    CHECK(early.scored() == 0);

    replace_in(rubric, "format = 1", "format = 1 # a comment is no change");
    CHECK(OpenWindow(bakeoff.folder, "ann").scored() == 2);
    SECTION("a weight") {
        replace_in(rubric, "weight = 40", "weight = 50");
        CHECK_THAT(opening_error(bakeoff.folder, "cy"),
                   ContainsSubstring("weight of prompt_adherence was 40 and is now 50") &&
                       ContainsSubstring("clipjury rubric"));
        CHECK_THROWS_AS(evidence_in(bakeoff.folder), Error);
    }
    SECTION("undelivered") {
        bakeoff.edit("undelivered = \"refusals\"", "undelivered = \"worst\"");
        CHECK_THAT(opening_error(bakeoff.folder, "cy"),
                   ContainsSubstring("To go back, write undelivered = \"refusals\""));
    }
}

TEST_CASE("the window gets no name and no result before the reveal") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"}, 2);
    OpenWindow(bakeoff.folder, "bob").score(always(1), 1);
    OpenWindow window(bakeoff.folder, "ann");
    window.score(always(3));
    CHECK_THROWS_AS(window.blind.revealed_manifest(), Error);
    const std::vector<RaterProgress> others = window.blind.news_job()().raters;
    REQUIRE(others.size() == 1);
    CHECK((others[0].name == "bob" && others[0].progress.scored == 2 &&
           others[0].progress.total == 12));

    window.session.reveal();
    const OpenWindow later(bakeoff.folder, "ann");
    CHECK(later.blind.revealed_manifest() == bakeoff.manifest);
}

TEST_CASE("of two windows of one rater, the one that is behind is refused") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow first(bakeoff.folder, "ann");
    OpenWindow second(bakeoff.folder, "ANN");
    first.score(always(2), 1);
    CHECK_THAT(error_of([&] { second.score(always(1)); }), ContainsSubstring("another window"));
    CHECK(second.scored() == 0);
    first.score(always(2));
    for (const Rating& rating : evidence_in(bakeoff.folder).ratings) CHECK(rating.score == 2);
}

TEST_CASE("a score file that cannot be read is named and left alone, and stops no other rater") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow(bakeoff.folder, "ann").score(always(3));
    const Path file = bakeoff.scores_of("ann");
    const auto run_sql = [&](const char* sql) {
        SQLite::Database(file.string(), SQLite::OPEN_READWRITE).exec(sql);
    };
    std::string advice = "move it out of scores/";
    SECTION("not a database") { write_file(file, std::string(5000, 'x')); }
    SECTION("cut short") { fs::resize_file(file, fs::file_size(file) / 2); }
    SECTION("a score of 9") { run_sql("UPDATE events SET value = 9 WHERE kind = 'score'"); }
    SECTION("a newer format") {
        run_sql("PRAGMA user_version = 4");
        advice = "Install a newer clipjury";
    }
    const std::string hash = content_hash(file);
    CHECK_THAT(opening_error(bakeoff.folder, "ann"),
               ContainsSubstring("ann.sqlite") && ContainsSubstring(advice));
    CHECK_THAT(error_of([&] { evidence_in(bakeoff.folder); }), ContainsSubstring("ann.sqlite"));
    CHECK(OpenWindow(bakeoff.folder, "bob").score(always(3)).blind.news_job()().raters.empty());
    CHECK(content_hash(file) == hash);
}

TEST_CASE("a copy of a score file does not make a second rater") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow(bakeoff.folder, "ann").score(always(3), 1);
    fs::copy_file(bakeoff.scores_of("ann"), bakeoff.scores_of("ann (1)"));
    OpenWindow(bakeoff.folder, "ann").score(always(3));
    const Evidence evidence = evidence_in(bakeoff.folder);
    CHECK(evidence.ratings.size() == 6);
}

TEST_CASE("an empty score file is mentioned, and its rater can start") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    write_file(bakeoff.scores_of("ann"), "");
    CHECK_THAT(joined_notes(evidence_in(bakeoff.folder)), ContainsSubstring("ann.sqlite is empty"));
    CHECK(OpenWindow(bakeoff.folder, "ann").score(always(3)).scored() == 6);
}

TEST_CASE("a rater's name cannot lead out of scores/") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    for (const char* name : {"../ann", "", " ", ".ann", "a\nb"}) {
        CHECK_THAT(opening_error(bakeoff.folder, name), ContainsSubstring("a file's name"));
    }
}

TEST_CASE("a rater with the name of a Windows device has a file that Windows can open") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow(bakeoff.folder, "Con").score(always(3), 1);
    CHECK(OpenWindow(bakeoff.folder, "Con").score(always(3)).scored() == 6);
    const auto files = fs::directory_iterator(bakeoff.folder / "scores");
    CHECK(std::vector<Path>(begin(files), end(files)) == std::vector{bakeoff.scores_of("Con_")});
}

#ifndef _WIN32
TEST_CASE("a full disk refuses the score, and scoring goes on once there is space") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow window(bakeoff.folder, "ann");
    window.score(always(3), 1);
    const std::string error = error_of([&] {
        const FullDisk full(1000);
        window.score(always(1));
    });
    CHECK_THAT(error, ContainsSubstring("Not saved") && ContainsSubstring("space"));
    CHECK(window.scored() == 2);
    window.score(always(3));
    const Evidence evidence = evidence_in(bakeoff.folder);
    CHECK(evidence.ratings.size() == 6);
    for (const Rating& rating : evidence.ratings) CHECK(rating.score == 3);
}

TEST_CASE("a read-only study can be reported on, and says why it cannot be scored") {
    const Bakeoff bakeoff({"veo", "wan"}, {"tea"});
    OpenWindow(bakeoff.folder, "ann").score(always(3), 1);
    const auto write_bits = fs::perms::owner_write | fs::perms::group_write;
    fs::permissions(bakeoff.folder / "scores", write_bits, fs::perm_options::remove);
    ChildProcess child([&](const auto& send) {
        constexpr uid_t nobody = 65534;  // Permissions do not bind root.
        if (getuid() == 0 && setuid(nobody) != 0) return;
        send(std::to_string(evidence_in(bakeoff.folder).ratings.size()) + " ratings|");
        send(opening_error(bakeoff.folder, "bob") + "|");
        send(error_of([&] { OpenWindow(bakeoff.folder, "ann").score(always(3)); }) + "|");
    });
    const std::string said = child.all_it_sent();
    fs::permissions(bakeoff.folder / "scores", write_bits, fs::perm_options::add);
    CHECK_THAT(said, ContainsSubstring("2 ratings|"));
    CHECK_THAT(said, ContainsSubstring("bob.sqlite: the file or its folder is read-only"));
    CHECK_THAT(said, ContainsSubstring("ann.sqlite: the file or its folder is read-only"));
}

// Scores without end. It sends "." when it starts, and each score's digit once that is taken.
void score_until_killed(const Path& folder, Shuffler random, const ChildProcess::Send& send) {
    send(".");
    OpenWindow window(folder, "ann");
    while (!window.session.open_trials().empty()) {
        TrialState state(window.session);
        while (!state.complete()) {
            const int score = 1 + static_cast<int>(random.below(5));
            OpenWindow::give(state, score);
            send(std::to_string(score));
        }
        state.finish().value();
    }
}

TEST_CASE("no acknowledged score is lost when the process is killed at 200 seeded moments") {
    const Bakeoff bakeoff({"veo", "wan", "ltx"}, {"tea", "cat", "sea"}, 3);
    Shuffler random(2024);
    std::string kept;
    std::size_t acknowledged = 0;
    for (int moment = 0; moment < 200; ++moment) {
        if (moment % 10 == 0) {  // So that some kills come while the file is being made.
            fs::remove_all(bakeoff.folder / "scores");
            kept.clear();
        }
        ChildProcess child(
            [&](const auto& send) { score_until_killed(bakeoff.folder, Shuffler(moment), send); });
        child.listen(1 + random.below(4));
        std::this_thread::sleep_for(std::chrono::microseconds(random.below(4000)));
        child.kill_it();
        const std::string taken = child.all_it_sent().substr(1);
        acknowledged += taken.size();

        std::string stored;
        const Study study = Study::load(bakeoff.folder);
        for (const RaterRecord& record : records_of(study)) {
            for (const StoredEvent& row : record.events) {
                if (row.event.kind == EventKind::score) stored += std::to_string(row.event.value);
            }
        }
        CAPTURE(moment, kept, taken, stored);
        REQUIRE(stored.starts_with(kept + taken));
        REQUIRE(stored.size() <= kept.size() + taken.size() + 1);
        kept = stored;
    }
    CHECK(acknowledged > 200);
    OpenWindow(bakeoff.folder, "ann").score(always(3), 1);
    CHECK(std::distance(fs::directory_iterator(bakeoff.folder / "scores"), {}) == 1);
}
#endif

}  // namespace
}  // namespace clipjury
