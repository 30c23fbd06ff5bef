#include <fmt/core.h>

#include <map>
#include <set>

#include "core/formats/csv.hpp"
#include "record/record_writer.hpp"
#include "reel/barcodes.hpp"
#include "reel/reel.hpp"
#include "reel/study_script.hpp"

namespace clipjury {
namespace {

const std::vector<std::string> makers{"kestrel", "osprey", "merlin"};

// Three models on two prompts. A clip's id is 4 times its prompt plus its model, and kestrel's
// clips last 4 frames where the others last 6.
struct BarcodeStudy {
    testing::Scratch dir;
    testing::Scratch private_copies;
    ReelOptions options{.output = dir / "reel.mp4", .preview = true};
    StudyReel reel{.study = dir / "study", .rater = "ana"};

    explicit BarcodeStudy(const std::string& settings = "", bool all_have_sound = true) {
        static const testing::Scratch clips;
        std::string text = "format = 1\n" + settings;
        for (const std::string& name : makers) {
            text += fmt::format("[[model]]\nname = '{}'\naudio = {}\n", name,
                                all_have_sound || name != "osprey");
        }
        for (int prompt = 0; prompt < 2; ++prompt) {
            text += fmt::format("[[prompt]]\nid = 'p{0}'\ntext = 'Shot {0}'\n", prompt);
            for (int model = 0; model < 3; ++model) {
                const Path name = fmt::format("{}_{}.mp4", makers[model], prompt);
                if (!std::filesystem::exists(clips / name)) {
                    testing::make_barcode_clip(clips / name, {.id = 4 * prompt + model,
                                                              .frames = model == 0 ? 4 : 6,
                                                              .sound = "sin(3000*t)/2"});
                }
                std::filesystem::create_directories(reel.study);
                std::filesystem::copy_file(clips / name, reel.study / name);
                text += fmt::format("[[clip]]\nmodel = '{}'\nprompt = 'p{}'\nfile = '{}'\n",
                                    makers[model], prompt, name.string());
            }
        }
        dir.write("study/study.toml", text);
    }

    void start_scoring() const {
        platform::set_environment("XDG_DATA_HOME", private_copies.path().string());
        const Study study = Study::load(reel.study);
        const Event score{.kind = EventKind::score, .item = ItemId{0}, .panes = 3, .value = 3};
        RecordWriter(study, {}, {"ana"}).append(name_event(study, score), lock_of(study, 1));
    }

    [[nodiscard]] bool ana_is_blind() const {
        const Study study = Study::load(reel.study);
        return is_blind(Snapshot(study), "ana");
    }

    [[nodiscard]] std::ptrdiff_t files_written() const {
        return std::distance(std::filesystem::directory_iterator(dir.path()), {}) - 1;
    }
};

// With no files, since a cast opens none.
Study study_of(int models, int prompts) {
    Manifest manifest;
    for (int i = 0; i < models; ++i) manifest.models.push_back({.name = fmt::format("m{}", i)});
    for (PromptId prompt; prompt.value < prompts; ++prompt) {
        manifest.prompts.push_back({.id = fmt::format("p{}", prompt.value)});
        for (ModelId model; model.value < models; ++model) {
            for (const char* seed : {"1", "2"})
                manifest.clips.push_back({model, prompt, seed, "x"});
        }
    }
    return {{}, manifest, standard_rubric()};
}

}  // namespace

TEST_CASE("a study's key says which model is in each pane, and the reel does not") {
    const BarcodeStudy study;
    const ReelOutcome outcome = write_study_reel(study.reel, study.options);
    REQUIRE(outcome.key == study.dir / "reel.key.csv");
    const CsvTable key(read_text(outcome.key), "key", {{"scene", "letter", "model", "prompt"}});
    REQUIRE(key.size() == 6);
    const testing::Screening reel(study.options.output);
    REQUIRE(reel.frames() == 12);
    for (std::size_t row = 0; row < key.size(); ++row) {
        const int scene = std::stoi(key.text(row, "scene")) - 1;
        const int id = reel.ids(6 * scene + 5).at(key.text(row, "letter")[0] - 'A');
        CHECK(key.text(row, "model") == makers.at(id % 4));
        CHECK(key.text(row, "prompt") == fmt::format("p{}", id / 4));
    }
    const std::string bytes = testing::output_of({"cat", study.options.output});
    for (const std::string& name : makers) CHECK_FALSE(bytes.contains(name));
    CHECK(testing::stream_facts(study.options.output, "codec_name") == "h264\naac\n");
}

TEST_CASE("every clip is shown once, and no model favours a pane") {
    const Study study = study_of(4, 6);
    const reel::Cast cast = reel::blind_cast(study);
    std::map<std::pair<int, std::size_t>, int> places;
    std::set<ClipId> shown;
    std::set<std::vector<int>> orders;
    for (const reel::CastScene& scene : cast) {
        std::vector<int> order;
        for (const reel::CastPlace& place : scene.places) {
            const ClipId clip = place.clip.value();
            const int model = study.manifest().clip(clip).model.value;
            ++places[{model, order.size()}];
            order.push_back(model);
            shown.insert(clip);
        }
        orders.insert(order);
    }
    CHECK(cast.size() == 12);
    CHECK(shown.size() == 48);
    CHECK(orders.size() > 4);
    for (const auto& [place, count] : places) CHECK(count == 3);
    CHECK(reel::blind_cast(study) == cast);
}

TEST_CASE("a withdrawn model and a refused clip are left out, and a crowd is split evenly") {
    Manifest manifest = study_of(12, 1).manifest();
    manifest.models[0].withdrawn = true;
    for (const int clip : {3, 5}) manifest.clips[clip].outcome = ClipOutcome::refused;
    std::vector<std::size_t> sizes;
    for (const auto& scene : reel::blind_cast({{}, manifest, standard_rubric()})) {
        sizes.push_back(scene.places.size());
    }
    CHECK(sizes == std::vector<std::size_t>{6, 5, 9});
}

TEST_CASE("a blind reel shows one seed at a time, and an extra take beside rivals") {
    Manifest manifest = study_of(2, 1).manifest();
    std::swap(manifest.clips[0].seed, manifest.clips[1].seed);
    manifest.clips.push_back({{0}, {0}, "3", "x"});
    using Seeds = std::multiset<std::string>;
    std::vector<Seeds> seeds;
    for (const auto& scene : reel::blind_cast({{}, manifest, standard_rubric()})) {
        seeds.emplace_back();
        for (const auto& place : scene.places) seeds.back().insert(manifest.clip(*place.clip).seed);
    }
    CHECK(seeds == std::vector{Seeds{"2", "2"}, Seeds{"1", "1"}, Seeds{"2", "3"}});
}

TEST_CASE("a study's masks and trim hold in its reel") {
    const BarcodeStudy study(
        "[scoring]\ntrim = true\n[[mask]]\nx = 0.2\ny = 0.6\nwidth = 0.6\nheight = 0.3\n");
    write_study_reel(study.reel, study.options);
    const testing::Screening reel(study.options.output);
    CHECK(reel.frames() == 8);
    REQUIRE(reel.barcodes(7).size() == 3);
    for (const testing::Barcode& code : reel.barcodes(7)) {
        CHECK(code.frame == 3);
        for (const double x : {0.21, 0.5, 0.66, 0.79}) {
            for (const double y : {0.62, 0.88}) {
                const Rect at = pixels_of({x, y, 0.001, 0.001}, code.place);
                CHECK(reel.colour(7, at.x, at.y)[1] == Approx(48).margin(8));
            }
        }
    }
}

TEST_CASE("a blind reel is silent where sound would tell the models apart") {
    BarcodeStudy study("[scoring]\ntrim = false\n", false);
    CHECK_THAT(write_study_reel(study.reel, study.options).notes.at(0),
               ContainsSubstring("only some models have sound"));
    CHECK(testing::stream_facts(study.options.output, "codec_name") == "h264\n");
    study.options.sound = ReelSound{};
    CHECK(write_study_reel(study.reel, study.options).notes.empty());
    CHECK(testing::stream_facts(study.options.output, "codec_name") == "h264\naac\n");
}

TEST_CASE("names are drawn only when asked for, and then there is no key") {
    BarcodeStudy study;
    const auto ink_beside_the_letter = [&] {
        const testing::Screening reel(study.options.output);
        const Rect pane = reel.barcodes(0).at(0).place;
        int ink = 0;
        for (int y = pane.y - 24; y < pane.y - 4; y += 2) {
            for (int x = 30; x < 200; x += 2) ink += reel.colour(0, pane.x + x, y)[1] > 90 ? 1 : 0;
        }
        return ink;
    };
    study.reel.named = true;
    CHECK(write_study_reel(study.reel, study.options).key.empty());
    CHECK(study.files_written() == 1);
    CHECK(ink_beside_the_letter() > 10);
    study.reel.named = false;
    write_study_reel(study.reel, study.options);
    CHECK(ink_beside_the_letter() == 0);
}

TEST_CASE("a rater who has started sees names only by revealing") {
    BarcodeStudy study;
    study.start_scoring();
    study.reel.named = true;
    CHECK_THROWS_WITH(write_study_reel(study.reel, study.options), ContainsSubstring("--reveal"));

    study.reel.reveal = true;
    const auto cancel_late = [](const WorkDone& done) {
        if (done.share() > 0.9) throw Cancelled();
    };
    CHECK_THROWS_AS(write_study_reel(study.reel, study.options, cancel_late), Cancelled);
    CHECK(study.files_written() == 0);
    CHECK(study.ana_is_blind());

    CHECK_NOTHROW(write_study_reel({study.reel.study, "ben", true, true}, study.options));
    CHECK(study.ana_is_blind());
    CHECK_NOTHROW(write_study_reel(study.reel, study.options));
    CHECK_FALSE(study.ana_is_blind());
}

TEST_CASE("an error names no model to a blind rater, and leaves no key") {
    const BarcodeStudy study;
    study.dir.write("study/osprey_1.mp4", "");
    CHECK_THROWS_WITH(write_study_reel(study.reel, study.options),
                      ContainsSubstring("osprey_1.mp4"));
    study.start_scoring();
    CHECK_THROWS_WITH(write_study_reel(study.reel, study.options),
                      ContainsSubstring("on line") && !ContainsSubstring("osprey"));
    CHECK(study.files_written() == 0);
}

}  // namespace clipjury
