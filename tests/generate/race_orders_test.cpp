#include "generate/orders.hpp"
#include "study/race_study.hpp"

namespace clipjury::testing {
namespace {

using Wanted = std::set<std::pair<std::string, std::string>>;

Wanted orders_for(const RaceStudy& study) {
    Wanted wanted;
    for (const Order& order : plan_orders(Study::load(study.folder), 1).to_make) {
        wanted.emplace(order.model, order.prompt);
    }
    return wanted;
}

TEST_CASE("A race is given only its next checkpoint's clips, from the models still in") {
    const RaceStudy study({"top", "rival", "weak"}, 12, {.race = true});
    const std::vector<std::string> order = study.order();
    const std::vector<ManifestClip> all = Study::load(study.folder).manifest().clips;
    study.change([](Manifest& manifest) {
        manifest.clips.clear();
        manifest.spec.duration = 5;
        for (ManifestModel& model : manifest.models) {
            model.command = {"make", "{prompt}", "{seed}", "{output}"};
            model.price = 1;
            model.price_per_second = 0.5;
        }
    });
    const Wanted first = orders_for(study);
    CHECK(first.size() == 18);
    CHECK(plan_orders(Study::load(study.folder), 1).to_make.front().price == 3.5);

    study.change([&](Manifest& manifest) {
        for (const ManifestClip& clip : all) {
            if (first.contains(
                    {manifest.model(clip.model).name, manifest.prompt(clip.prompt).id})) {
                manifest.clips.push_back(clip);
            }
        }
    });
    CHECK(orders_for(study).empty());
    study.sit("ann", close_call);
    CHECK(orders_for(study) == Wanted{{"top", order[6]},
                                      {"top", order[7]},
                                      {"top", order[8]},
                                      {"rival", order[6]},
                                      {"rival", order[7]},
                                      {"rival", order[8]}});
}

TEST_CASE("In a race, an outage of any length loses no prompt, and only its clips are asked for") {
    const RaceStudy study({"top", "rival"}, 12, {.race = true});
    study.keep_first_clips();
    study.sit("ann", close_call);
    const std::vector<std::string> order = study.order();
    study.deliver();
    Wanted failed;
    study.change([&](Manifest& manifest) {
        for (ManifestModel& model : manifest.models) model.command = {"make", "{prompt}"};
        for (ManifestClip& clip : manifest.clips) {
            const std::string& prompt = manifest.prompt(clip.prompt).id;
            const auto place = std::ranges::find(order, prompt) - order.begin();
            if (manifest.model(clip.model).name != "rival" || place < 6 || place >= 9) continue;
            clip = {clip.model, clip.prompt, clip.seed, {}, ClipOutcome::failed, 5};
            failed.emplace("rival", prompt);
        }
    });
    REQUIRE(failed.size() == 3);
    CHECK(orders_for(study) == failed);
}

}  // namespace
}  // namespace clipjury::testing
