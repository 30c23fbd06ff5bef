// Packs that go out and files that come back.
#include "exchange/collect.hpp"

#include "exchange/pack.hpp"
#include "record/events.hpp"
#include "record/pack_share.hpp"
#include "study/shared_drive.hpp"

namespace clipjury {
namespace {

using namespace testing;
namespace fs = std::filesystem;

struct Organiser : OneAxis {
    using OneAxis::OneAxis;

    Path pack(const std::string& name, const std::string& rater = "") const {
        make_pack(Snapshot::load(folder), scratch / name, false, rater);
        return scratch / name;
    }
    std::vector<Collected> take(const std::vector<Path>& files) const {
        return collect(Snapshot::load(folder), files);
    }
    void add_a_model() {
        add_model("ltx", {"tea", "cat", "sea", "fog"});
        init();
    }
    void change_the_weight() const {
        replace_in(folder / "rubric.toml", "weight = 1", "weight = 2");
    }
    [[nodiscard]] std::string refusal(const std::vector<Path>& files) const {
        const auto before = snapshot(folder);
        std::string error = error_of([&] { take(files); });
        CHECK(snapshot(folder) == before);
        return error;
    }
};

std::ptrdiff_t clips_in(const Path& pack) {
    return std::distance(fs::directory_iterator(pack / "clips"), {});
}

TEST_CASE("making a pack locks the rubric, and cancelling one that is still out unlocks it") {
    const Organiser study;
    const Path pack = study.pack("pack", "r1");
    OpenWindow(pack, "r1").score(always(3));
    const std::string rubric = read_text(study.folder / "rubric.toml");
    study.change_the_weight();
    CHECK_THAT(error_of([&] { const OpenWindow second(study.folder, "r2"); }),
               ContainsSubstring("locked when a pack was made") && ContainsSubstring("--cancel"));
    std::function<void()> put_back;
    try {
        require_locked_rubric(Study::load(study.folder),
                              read_score_folder(Study::load(study.manifest)));
        FAIL("The lock did not hold.");
    } catch (const Error& broken) {
        CHECK_THAT(broken.cause(),
                   ContainsSubstring("was 1 and is now 2") && !ContainsSubstring("`"));
        put_back = broken.remedy().action;
    }

    SECTION("the rubric is put back") {
        put_back();
        CHECK(read_text(study.folder / "rubric.toml") == rubric);
        OpenWindow(study.folder, "r2").score(always(2));
        study.take({pack});
        CHECK(counts_in(study.folder) == std::map<std::string, int>{{"r1", 8}, {"r2", 8}});
        CHECK_THAT(error_of([&] { cancel_pack(Study::load(study.manifest), "r1"); }),
                   ContainsSubstring("has come back"));
    }
    SECTION("the pack is cancelled") {
        CHECK_THROWS_AS(cancel_pack(Study::load(study.manifest), "r9"), Error);
        CHECK(cancel_pack(Study::load(study.manifest), "R1").size() == 1);
        CHECK(read_score_folder(Study::load(study.manifest)).lock() == nullptr);
        OpenWindow(study.folder, "r2").score(always(2));
        CHECK_THAT(study.refusal({pack}), ContainsSubstring("weight of look was 1 and is now 2"));
    }
}

TEST_CASE("a second pack holds what is new beside its rivals, and both count as one rater") {
    Organiser study;
    const Path first = study.pack("first") / "scores/r1.sqlite";
    OpenWindow(study.scratch / "first", "r1").score(always(3));
    enum class Way { collect, same_name, two_names };
    const Way way = GENERATE(Way::collect, Way::same_name, Way::two_names);
    const auto give_back = [&](const Path& file, const char* other_name) {
        if (way == Way::collect) {
            study.take({file});
        } else {
            fs::create_directory(study.folder / "scores");
            cp(file, study.scores_of(way == Way::same_name ? "r1" : other_name));
        }
    };
    give_back(first, "january");
    CHECK_THAT(error_of([&] { study.pack("none", "r1"); }), ContainsSubstring("nothing left"));

    study.add_a_model();
    const Path second = study.pack("second", "R1");
    CHECK(clips_in(second) == 12);
    {
        OpenWindow window(second, "r1");
        CHECK(pack_rater(Study::load(second)) == "r1");
        CHECK(window.score(always(5)).scored() == 12);
    }
    give_back(second / "scores/r1.sqlite", "march");
    CHECK(counts_in(study.folder) == only("r1", 12));
    for (const Rating& rating : evidence_from(study.folder).ratings) {
        CHECK(rating.score == (rating.subject.model == "ltx" ? 5 : 3));
    }

    const auto before = snapshot(study.folder);
    for (const Collected& again : study.take({first, second})) CHECK(again.added == 0);
    CHECK(snapshot(study.folder) == before);
    CHECK(OpenWindow(study.folder, "r1").session.open_trials().empty());
}

TEST_CASE("a rater goes on between the study and packs, one axis of a clip at a time") {
    const Organiser study({"tea", "cat"}, 4);
    write_file(study.folder / "rubric.toml", rubric_of(axis_of("look") + axis_of("motion") +
                                                       axis_of("variance", "scope = 'seeds'")));
    OpenWindow(study.folder, "r1").score(always(2), 9);
    const Path pack = study.pack("pack", "r1");
    CHECK(overview_of(pack, "").total == 16 + 16 + 4 - 18);
    OpenWindow(pack, "their login").score(always(4), 9);
    cp(pack / "scores/their login.sqlite", study.scores_of("r1"));
    study.sit_at("colleague");
    CHECK(counts_in(study.folder) == only("r1", 34));
    CHECK_THAT(notes_on(study.folder), ContainsSubstring("under the name their login") &&
                                           !ContainsSubstring("added") &&
                                           !ContainsSubstring("cannot count"));
    const std::string returned = bytes_of(study.scores_of("r1"));
    CHECK(OpenWindow(study.folder, "r1").score(always(1)).scored() == 36);
    CHECK(bytes_of(study.scores_of("r1")) == returned);
    CHECK(counts_in(study.folder) == only("r1", 36));
}

TEST_CASE("an older, a newer and a repeated file of one pack add each score once") {
    const Organiser study;
    const Path pack = study.pack("pack");
    const Path file = pack / "scores/r1.sqlite";
    const Path older = study.scratch / "older.sqlite";
    OpenWindow window(pack, "r1");
    window.score(always(3), 1);
    cp(file, older);
    window.blind.add_mask(window.session, {0, 0, 0.5, 0.25});
    window.score(always(3), 2);
    const std::vector<Collected> taken = study.take({older, file, older, file});
    CHECK(describe(taken.at(0)) == "older.sqlite added 2 new scores. r1 now has 2 scores.");
    CHECK(describe(taken.at(1)) ==
          "r1.sqlite added 4 new scores and added 1 mask. r1 now has 6 scores.");
    CHECK((taken.at(2).stored.empty() && taken.at(3).stored.empty()));
    CHECK(counts_in(study.folder) == only("r1", 6));
    CHECK(Study::load(study.folder).manifest().masks == std::vector<Region>{{0, 0, 0.5, 0.25}});
}

TEST_CASE("collect refuses a bad file by name, and then takes none") {
    const Organiser other({"tea", "cat"});
    OpenWindow(other.pack("pack"), "r1").score(always(3));
    OpenWindow(other.folder, "r2").score(always(3));
    const Organiser study({"cat", "tea"});  // The same names, for other pictures.
    const Path good = study.pack("pack");
    OpenWindow(good, "r3").score(always(3));

    CHECK_THAT(study.refusal({good, other.scratch / "pack"}), ContainsSubstring("another study"));
    CHECK_THAT(study.refusal({good, other.scores_of("r2")}), ContainsSubstring("another study"));
    CHECK_THAT(study.refusal({good, study.scratch.write("a.sqlite", std::string(900, 'x'))}),
               ContainsSubstring("a.sqlite is damaged"));
    CHECK_THAT(study.refusal({good, study.scratch.write("b.sqlite", "")}),
               ContainsSubstring("b.sqlite is empty"));
    CHECK_THAT(study.refusal({good, study.scratch / "c.sqlite"}), ContainsSubstring("no file"));
    run_sql(good / "scores/r3.sqlite", "UPDATE about SET rater = '../r3'");
    CHECK_THAT(study.refusal({good}), ContainsSubstring("a file's name"));
}

TEST_CASE("clips are fixed by a score or by a pack that is out, and by nothing else") {
    Organiser study;
    const auto fixed = [&] { return fixed_clips(Snapshot::load(study.folder)).size(); };
    OpenWindow window(study.folder, "r1");
    CHECK(fixed() == 0);
    window.score(always(3), 1);
    CHECK(fixed() == 2);
    study.pack("pack", "r1");
    study.add_a_model();
    CHECK(fixed() == 8);
    cancel_pack(Study::load(study.manifest), "r1");
    CHECK(fixed() == 2);
}

TEST_CASE("the first score is refused if its clip was renamed after the window opened") {
    const Organiser study({"tea"});
    OpenWindow window(study.folder, "r1");
    for (int mention = 0; mention < 3; ++mention) study.edit("\"tea\"", "\"chai\"");
    CHECK_THAT(error_of([&] { window.score(always(3)); }), ContainsSubstring("were edited"));
}

// The README beside each format's files says what they hold.
TEST_CASE("a format 1 pack can be collected, and its rater can go on in the study") {
    const Bakeoff bakeoff;
    fs::copy(source_dir() / "tests/fixtures/format1", bakeoff.scratch.path(),
             fs::copy_options::recursive);
    const Path pack = bakeoff.scratch / "pack";
    collect(Snapshot::load(bakeoff.folder), std::vector{pack});
    CHECK(counts_in(bakeoff.folder) ==
          std::map<std::string, int>{{"first", 8}, {"outside", 8}, {"second", 2}});
    CHECK(OpenWindow(bakeoff.folder, "outside").session.open_trials().empty());
    CHECK_THAT(notes_on(bakeoff.folder), !ContainsSubstring("differ"));

    SECTION("a format 1 copy adds nothing to the file that it became") {
        cp(bakeoff.scores_of("second"), bakeoff.scores_of("old"));
        OpenWindow(bakeoff.folder, "second").score(always(3), 1);
        const Study study = Study::load(bakeoff.folder);
        CHECK(count_scores(records_of(study).back().events) == 4);
    }
    SECTION("one of the team with the same name stays another rater") {
        run_sql(bakeoff.scores_of("first"), "UPDATE about SET rater = 'outside'");
        CHECK(counts_in(bakeoff.folder).size() == 3);
    }
}

TEST_CASE("a format 2 study, its pack and its key open whole") {
    const Bakeoff bakeoff;
    fs::copy(source_dir() / "tests/fixtures/format2", bakeoff.scratch.path(),
             fs::copy_options::recursive);
    const Path pack = bakeoff.scratch / "pack";
    CHECK(counts_in(bakeoff.folder) == std::map<std::string, int>{{"first", 8}, {"second", 4}});
    CHECK(OpenWindow(pack, "second").scored() == 4);
    CHECK(collect(Snapshot::load(bakeoff.folder), std::vector{pack}).at(0).added == 4);

    const Evidence evidence = evidence_from(bakeoff.folder);
    CHECK(evidence.ratings.size() == 16);
    for (const Rating& rating : evidence.ratings) {
        const int north = rating.rater == "first" ? 5 : 4;
        CHECK(rating.score == (rating.subject.model == "north" ? north : north - 3));
    }
    CHECK(evidence.marks.at(0).fault == Fault::warp);
    CHECK_THAT(join_words(evidence.notes), ContainsSubstring("north on tea, look (3, then 5)"));
    CHECK(Study::load(bakeoff.folder).manifest().masks.size() == 1);
}

}  // namespace
}  // namespace clipjury
