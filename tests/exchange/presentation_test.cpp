// What raters see by default, what is recorded of it, and what the report says.
#include <set>

#include "check/findings.hpp"
#include "core/text.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "exchange/pack.hpp"
#include "study/manifest/manifest_text.hpp"
#include "study/web_page.hpp"

namespace clipjury::testing {
namespace {

using namespace std::chrono_literals;

// Two models of one second at 64x36, and an odd one.
struct OddOneOut : Bakeoff {
    explicit OddOneOut(const ClipLook& odd) {
        for (const char* model : {"ash", "birch"})
            add_model(model, {"tea", "cat"}, 1, {.size = {64, 36}, .frames = 8, .fps = 8});
        add_model("cedar", {"tea", "cat"}, 1, odd);
        init();
        use_one_axis(*this, false);
    }

    [[nodiscard]] Presentation shown() const { return BlindStudy(folder).presentation({}); }
    [[nodiscard]] std::string verdict() const {
        return join_words(make_scorecard(build_evidence(Snapshot::load(folder))).verdict.points);
    }
    [[nodiscard]] std::string notes() const {
        std::string all;
        for (const std::string& note : build_evidence(Snapshot::load(folder)).notes) all += note;
        return all;
    }
};

TEST_CASE("length and shape are evened out unasked where no clip loses more than a quarter") {
    const OddOneOut study({.size = {48, 36}, .frames = 6, .fps = 8});
    CHECK(study.shown() == Presentation{750ms, Size{64, 36}});
    make_pack(Snapshot::load(study.folder), study.scratch / "pack", false, "");
    CHECK(BlindStudy(study.scratch / "pack").presentation({}) == study.shown());

    WebPage page(study, "page");
    collect_one(study, page.score_trials(2).save());
    CHECK_THAT(study.notes(),
               ContainsSubstring("Raters saw the clips trimmed to one length on every prompt") &&
                   ContainsSubstring("Raters saw the clips cropped"));
    CHECK_THAT(study.verdict(), !ContainsSubstring("blind"));
}

TEST_CASE("a dearer cut makes scoring and packing wait, and each of three choices ends the wait") {
    const OddOneOut study({.size = {64, 36}, .frames = 2, .fps = 8});
    CHECK_THROWS_WITH(study.shown(),
                      ContainsSubstring("cuts 1 s to 0.25 s") && !ContainsSubstring("cedar"));
    CHECK_THROWS_WITH(WebPage(study, "page"), ContainsSubstring("trim = false"));
    CHECK_THROWS_WITH(make_pack(Snapshot::load(study.folder), study.scratch / "pack", false, ""),
                      ContainsSubstring("withdrawn = true"));

    const Snapshot snapshot = Snapshot::load(study.folder);
    std::map<RemedyKind, Remedy> choices;
    for (const Finding& finding : blinded(check_study(snapshot, snapshot.study.active_models()))) {
        if (is_automatic(finding.remedy.kind))
            CHECK(choices.emplace(finding.remedy.kind, finding.remedy).second);
        for (const Remedy& other : finding.alternatives) choices.emplace(other.kind, other);
    }
    const RemedyKind chosen =
        GENERATE(RemedyKind::trim, RemedyKind::withdraw, RemedyKind::keep_lengths);
    edit_manifest(study.manifest,
                  [&](Manifest& edited) { apply_remedy(choices.at(chosen), edited); });
    CHECK(study.shown().length ==
          (chosen == RemedyKind::trim ? std::optional<Time>(250ms) : std::nullopt));
    CHECK(Study::load(study.folder).manifest().models.at(2).withdrawn ==
          (chosen == RemedyKind::withdraw));
    OpenWindow(study.folder, "ann").score(always(3));
    CHECK(study.verdict().contains("not blind") == (chosen == RemedyKind::keep_lengths));
}

TEST_CASE("the report describes what raters saw, and not what the study says now") {
    const OddOneOut study({.size = {36, 36}, .frames = 8, .fps = 8});
    study.set("crop = false");
    OpenWindow(study.folder, "ann").score(always(3));
    study.edit("crop = false", "crop = true");
    CHECK_THAT(study.notes(), !ContainsSubstring("cropped"));
    CHECK_THAT(study.verdict(), ContainsSubstring("apart by shape"));
    std::filesystem::remove_all(study.folder / "cedar");
    CHECK_THAT(study.verdict(), ContainsSubstring("apart by shape"));
}

TEST_CASE("a study that was locked by version 1.0 gets no cut that it did not set") {
    const OddOneOut study({.size = {48, 36}, .frames = 2, .fps = 8});
    study.set("trim = false");
    const Path key = make_pack(Snapshot::load(study.folder), study.scratch / "pack", false, "").key;
    study.edit("trim = false", "");
    replace_in(key, "blind_by_default = true", "");
    CHECK(study.shown() == Presentation{});
}

TEST_CASE("a late model is packed beside its rivals, whose first scores stand") {
    Bakeoff bakeoff({"ash", "birch"}, {"tea"});
    use_one_axis(bakeoff, false);
    OpenWindow(bakeoff.folder, "Sam").score(always(1));
    bakeoff.add_model("cedar", {"tea"});
    bakeoff.init();
    WebPage page(bakeoff, "page", "Sam");
    CHECK(page.pack["trials"][0]["panes"].size() == 3);
    collect_one(bakeoff, page.score_trials(1).save());
    const Evidence evidence = build_evidence(Snapshot::load(bakeoff.folder));
    REQUIRE(evidence.ratings.size() == 3);
    for (const Rating& rating : evidence.ratings)
        CHECK((rating.score == 1) == (rating.subject.model != "cedar"));
    CHECK(evidence.repeats.size() == 2);
}

TEST_CASE("clips of one seed are shown together and none alone, in a study and in its pack") {
    Bakeoff bakeoff({"ash", "birch", "cedar"}, {"tea", "cat"}, 2);
    bakeoff.add_clip("cedar/tea_3.mp4");
    bakeoff.init();
    use_one_axis(bakeoff, false);
    bakeoff.edit("panes = 4", GENERATE("panes = 4", "panes = 2"));
    make_pack(Snapshot::load(bakeoff.folder), bakeoff.scratch / "pack", false, "Sam");
    for (const Path& folder : {bakeoff.folder, bakeoff.scratch / "pack"}) {
        const OpenWindow window(folder, "Sam");
        std::set<std::set<std::string>> mixed;
        std::set<ClipId> shown;
        for (const Trial& trial : window.session.plan()) {
            CHECK(trial.panes.size() > 1);
            std::set<std::string> seeds;
            for (const Pane& pane : trial.panes) {
                seeds.insert(window.names.manifest().clip(pane.clip).seed);
                shown.insert(pane.clip);
            }
            if (seeds.size() > 1) mixed.insert(seeds);
        }
        CHECK(shown.size() == 13);
        CHECK(mixed.size() == 1);  // The extra take.
    }
}

TEST_CASE("a listed rater who looks before scoring has revealed, and their scores say so") {
    const Bakeoff bakeoff({"ash", "birch"}, {"tea"});
    bakeoff.set("raters = ['Ann']");
    CHECK(blind_viewers(Snapshot::load(bakeoff.folder), "ann").size() == 1);
    CHECK(blind_viewers(Snapshot::load(bakeoff.folder), "boss").empty());
    CHECK(record_reveal(Study::load(bakeoff.folder), "Ann"));
    CHECK(blind_viewers(Snapshot::load(bakeoff.folder), "ann").empty());
    OpenWindow(bakeoff.folder, "Ann").score(always(3));
    CHECK(build_evidence(Snapshot::load(bakeoff.folder)).ratings.at(0).after_reveal);
}

}  // namespace
}  // namespace clipjury::testing
