// Housekeeping must neither mix scores nor lose them.
#include "check/findings.hpp"
#include "exchange/collect.hpp"
#include "exchange/pack.hpp"
#include "record/item_finder.hpp"
#include "study/manifest/manifest_text.hpp"
#include "study/shared_drive.hpp"

namespace clipjury {
namespace {

using namespace testing;
namespace fs = std::filesystem;

int likes_veo(const Subject& subject) { return subject.model == "veo" ? 5 : 1; }

Scorecard card_of(const Path& folder) { return make_scorecard(evidence_from(folder)); }

void swap_places(const Path& a, const Path& b) {
    const Path aside = a.parent_path() / "aside";
    fs::rename(a, aside);
    fs::rename(b, a);
    fs::rename(aside, b);
}

// As a released clipjury wrote it.
void forget_identities(const Bakeoff& study) {
    edit_manifest(study.manifest, [](Manifest& manifest) {
        manifest.id.clear();
        for (ManifestClip& clip : manifest.clips) clip.identity = {};
    });
}

TEST_CASE("a new study at an old one's path takes in none of its scores") {
    OneAxis study;
    const bool older = GENERATE(false, true);
    if (older) forget_identities(study);
    OpenWindow(study.folder, "ann").score(always(2));
    const Path may = study.scratch / "may";
    fs::rename(study.folder, may);
    // The very same clips, so that only the study's identity can tell the two apart.
    make_folder(study.folder);
    for (const char* name : {"veo", "wan", "rubric.toml"})
        fs::copy(may / name, study.folder / name);
    study.init();
    study.edit("repeats = 0.1", "repeats = 0");
    if (older) forget_identities(study);

    const Path pack = study.scratch / "pack";
    make_pack(Snapshot::load(study.folder), pack, false, "ann");
    OpenWindow(pack, "ann").score(always(3), 1);
    collect(Snapshot::load(study.folder), std::vector{pack});
    CHECK(record_reveal(Study::load(study.folder), "ann"));
    CHECK(counts_in(study.folder) == only("ann", 2));
    CHECK(counts_in(may) == only("ann", 8));
    if (older) return;
    CHECK_THROWS_WITH(collect(Snapshot::load(study.folder), std::vector{may}),
                      ContainsSubstring("another study"));
    cp(may / "scores/ann.sqlite", study.folder / "scores/old.sqlite");
    CHECK_THROWS_WITH(card_of(study.folder), ContainsSubstring("was scored in another study"));
}

TEST_CASE("a model whose folder is renamed or moved keeps its scores") {
    const OneAxis study;
    if (GENERATE(false, true)) forget_identities(study);
    OpenWindow(study.folder, "ann").score(likes_veo);
    const auto [place, name] = GENERATE(std::pair("veo-3", "veo-3"), std::pair("old/veo", "veo"));
    make_folder((study.folder / place).parent_path());
    fs::rename(study.folder / "veo", study.folder / place);
    CHECK(study.init().new_models.empty());
    const Scorecard card = card_of(study.folder);
    CHECK(card.models.size() == 2);
    CHECK(card.winner == name);
    CHECK(fs::exists(Study::load(study.folder).file_of({0}).path));
    CHECK_THAT(notes_on(study.folder), !ContainsSubstring("added after"));
    CHECK(OpenWindow(study.folder, "ann").session.open_trials().empty());
}

TEST_CASE("a model may take the name that another gave up") {
    const OneAxis study;
    OpenWindow(study.folder, "ann").score(likes_veo);
    const bool veo_first = GENERATE(false, true);
    fs::rename(study.folder / (veo_first ? "veo" : "wan"), study.folder / "sora");
    fs::rename(study.folder / (veo_first ? "wan" : "veo"),
               study.folder / (veo_first ? "veo" : "wan"));
    CHECK(study.init().new_models.empty());
    const Scorecard card = card_of(study.folder);
    CHECK(card.models.size() == 2);
    CHECK(card.winner == (veo_first ? "sora" : "wan"));
    CHECK(OpenWindow(study.folder, "ann").session.open_trials().empty());
}

TEST_CASE("a clip that is replaced as its folder is renamed is asked for again") {
    OneAxis study;
    OpenWindow(study.folder, "ann").score(likes_veo);
    fs::rename(study.folder / "veo", study.folder / "veo-3");
    fs::remove(study.folder / "veo-3/tea_1.mp4");
    study.add_clip("veo-3/tea_1.mp4");
    CHECK(study.init().new_models.empty());
    CHECK(counts_in(study.folder) == only("ann", 7));
}

TEST_CASE("clips that were scored under each other's prompts are asked for again") {
    const OneAxis study;
    OpenWindow(study.folder, "ann").score(likes_veo);
    swap_places(study.folder / "veo/tea_1.mp4", study.folder / "veo/cat_1.mp4");
    CHECK(counts_in(study.folder) == only("ann", 6));
}

TEST_CASE("scores and marks follow the pictures when two models' folders are swapped") {
    const OneAxis study;
    if (GENERATE(false, true)) forget_identities(study);
    {
        OpenWindow window(study.folder, "ann");
        const ItemId item = window.names.find_item({"veo", "tea", "1", "look"}).value();
        window.session.record({.kind = EventKind::mark,
                               .item = item,
                               .clip = window.names.design().item(item).clips.front(),
                               .fault = Fault::limb});
        window.score(likes_veo);
    }
    swap_places(study.folder / "veo", study.folder / "wan");
    if (GENERATE(false, true)) study.init();
    const Scorecard card = card_of(study.folder);
    CHECK(card.winner == "wan");
    CHECK(card.marks.at(0).subject.model == "wan");
    CHECK_THAT(notes_on(study.folder), ContainsSubstring("stayed with the clips"));
    CHECK(OpenWindow(study.folder, "ann").session.open_trials().empty());
}

TEST_CASE("a replaced clip is asked for again, unless it is said to be the same shot") {
    OneAxis study;
    OpenWindow(study.folder, "ann").score(likes_veo);
    fs::remove(study.folder / "veo/tea_1.mp4");
    study.add_clip("veo/tea_1.mp4");
    CHECK(counts_in(study.folder) == only("ann", 7));
    if (GENERATE(false, true)) {
        OpenWindow(study.folder, "ann").score([](const Subject& shown) {
            return shown.model == "veo" ? 2 : 1;
        });
        CHECK(card_of(study.folder).model("veo")->score == (5 + 5 + 5 + 2) / 4.0);
    } else {
        const Snapshot now = Snapshot::load(study.folder);
        const std::vector<Finding> findings = check_study(now, now.study.active_models());
        const auto replaced = std::ranges::find(findings, FindingKind::replaced, &Finding::kind);
        REQUIRE(replaced != findings.end());
        edit_manifest(study.manifest,
                      [&](Manifest& manifest) { apply_remedy(replaced->remedy, manifest); });
        CHECK(card_of(study.folder).model("veo")->score == 5);
    }
    const Snapshot after = Snapshot::load(study.folder);
    CHECK(replaced_clips(after.study, after.records).empty());
}

TEST_CASE("a prompt that is reworded keeps its scores, and the report says so") {
    const OneAxis study;
    study.edit("text = \"\"", "text = \"A cat.\"");
    OpenWindow(study.folder, "ann").score(likes_veo);
    CHECK_THAT(notes_on(study.folder), !ContainsSubstring("reworded"));
    study.edit("A cat.", "A dog.");
    CHECK(counts_in(study.folder) == only("ann", 8));
    CHECK_THAT(notes_on(study.folder), ContainsSubstring("was reworded after it was scored"));
}

TEST_CASE("requirements hold when the clips have been archived") {
    Bakeoff study;
    study.add_model("veo", {"a", "b", "c"}, 1, {.size = {32, 16}});
    study.add_model("wan", {"a", "b", "c"});
    study.init();
    study.set("crop = true");
    study.append("[require]\nheight = 32\n");
    const bool older = GENERATE(false, true);
    if (older) forget_identities(study);
    OpenWindow(study.folder, "ann").score(likes_veo);
    REQUIRE(card_of(study.folder).choice->model == "wan");
    for (const char* model : {"veo", "wan"})
        fs::rename(study.folder / model, study.scratch / model);
    if (older) {
        CHECK_THROWS_WITH(card_of(study.folder), ContainsSubstring("cannot be judged"));
    } else {
        CHECK(card_of(study.folder).choice->model == "wan");
    }
}

// It keeps its own account of which pictures were given which score, by the files' bytes.
class Housekeeper {
public:
    explicit Housekeeper(std::uint64_t seed) : random_(seed) {}

    void step() {
        const std::size_t action = random_.below(9);
        log += fmt::format("{} ", action);
        Path& one = folders_[random_.below(2)];
        switch (action) {
            case 0: move(one, one.parent_path() / fmt::format("model{}", ++names_)); break;
            case 1: move(one, Path(fmt::format("sub{}", ++names_)) / one.filename()); break;
            case 2: swap_places(study_.folder / folders_[0], study_.folder / folders_[1]); break;
            case 3: replace(one / (random_.below(2) == 0 ? "tea_1.mp4" : "cat_1.mp4")); break;
            case 4: init(); break;
            default: score();
        }
        check();
    }

    void archive() {
        init();
        const std::map<std::string, int> before = counts_in(study_.folder);
        for (const Path& folder : folders_) fs::remove_all(study_.folder / folder);
        CHECK(counts_in(study_.folder) == before);
    }

    std::string log;

private:
    void init() const { init_study({.clips = study_.folder, .out = study_.folder}); }

    // A study has to see a file before it can know it again in another place.
    void move(Path& folder, const Path& to) {
        init();
        make_folder((study_.folder / to).parent_path());
        fs::rename(study_.folder / folder, study_.folder / to);
        folder = to;
        init();
    }

    void replace(const Path& clip) {
        fs::remove(study_.folder / clip);
        study_.add_clip(clip);
    }

    static std::string bytes_shown(const Study& study, ItemId item) {
        return bytes_of(study.file_of(study.design().item(item).clips.front()).path);
    }

    void score() {
        OpenWindow window(study_.folder, "ann");
        window.score(
            [&](const Subject& subject) {
                const int value = 1 + static_cast<int>(random_.below(5));
                const ItemId item = window.names.find_item(subject).value();
                // A clip that has its score may be shown again beside one that has none.
                given_.emplace(bytes_shown(window.names, item), value);
                return value;
            },
            1);
    }

    void check() const {
        CAPTURE(log);
        const Snapshot now = Snapshot::load(study_.folder);
        REQUIRE(now.study.design().items.size() == 8);
        for (ItemId id; id < now.study.design().end_item(); ++id) {
            const auto given = given_.find(bytes_shown(now.study, id));
            const auto standing = now.record_of("ann").ledger.standing(id);
            CHECK((standing ? standing->score() : 0) ==
                  (given == given_.end() ? 0 : given->second));
        }
    }

    OneAxis study_;
    Shuffler random_;
    std::array<Path, 2> folders_{"veo", "wan"};
    std::map<std::string, int> given_;
    int names_ = 0;
};

TEST_CASE("any run of renaming, moving, swapping, replacing and archiving keeps scores in place") {
    for (std::uint64_t seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Housekeeper keeper(seed);
        for (int step = 0; step < 20; ++step) keeper.step();
        keeper.archive();
    }
}

}  // namespace
}  // namespace clipjury
