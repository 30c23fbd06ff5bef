#include "decide/planning.hpp"
#include "decide/team.hpp"
#include "study/race_study.hpp"

namespace clipjury::testing {
namespace {

std::set<PromptId> share_in(const RaceStudy& study, const std::string& rater) {
    std::set<PromptId> prompts;
    const Design design = WorkAllocation(study.snapshot()).design_of(rater, Reach::whole_share);
    for (const Item& item : design.items) {
        if (item.active) prompts.insert(item.prompt);
    }
    return prompts;
}

TEST_CASE("listed raters share the prompts, and anyone else is offered them all") {
    const RaceStudy study({"top", "rival"}, 10, {.raters = {{"ann"}, {"bob"}, {"cy"}}});
    const std::set<PromptId> bobs = share_in(study, "BOB");
    CHECK(bobs.size() == 4);
    CHECK(share_in(study, "guest").size() == 10);
    study.sit("ann", close_call);
    study.edit(R"(["ann", "bob", "cy"])", R"(["cy", "bob", "ann"])");
    CHECK(share_in(study, "bob") == bobs);
    study.sit("bob", close_call);
    study.sit("cy", close_call);

    const Scorecard card = study.card();
    CHECK(card.prompts.size() == 10);
    CHECK(card.agreement.at(0).overlap == 4);
    for (const RaterSummary& rater : card.raters) CHECK((rater.scored == 8 && rater.required == 8));
}

TEST_CASE("adding a rater loses no work, and has none done twice") {
    const RaceStudy study({"top", "rival"}, 10, {.raters = {{"ann"}, {"bob"}}});
    std::size_t scores = study.sit("ann", close_call, 1, 2).size();
    study.change([](Manifest& manifest) { add_sharing_rater(manifest.plan, " abe ", 0); });
    for (const char* rater : {"abe", "ann", "bob"}) scores += study.sit(rater, close_call).size();
    CHECK(scores == 24);
    CHECK(study.card().prompts.size() == 10);
}

TEST_CASE("adding a rater moves no prompt that has gone out in a pack") {
    const RaceStudy study({"top", "rival"}, 10, {.raters = {{"ann"}, {"bob"}}});
    const std::set<PromptId> bobs = share_in(study, "bob");
    PackKey key{
        .id = "0123456789abcdef", .rater = "bob", .lock = lock_of(Study::load(study.folder), 1)};
    for (const PromptId id : bobs) key.holds.emplace("top", fmt::format("p{}", id.value + 1));
    register_pack(Study::load(study.folder), key);
    study.change([](Manifest& manifest) { add_sharing_rater(manifest.plan, "abe", 0); });
    CHECK(std::ranges::includes(share_in(study, "bob"), bobs));
}

TEST_CASE("what a missing rater has not finished can be handed to someone else, and back") {
    const RaceStudy study({"top", "rival"}, 10, {.raters = {{"ann"}, {"bob"}}});
    study.sit("ann", close_call);
    study.sit("bob", close_call, 1, 2);
    TeamMember bob = team_view(study.snapshot()).members.at(1);
    CHECK((bob.prompts.scored == 2 && bob.prompts.total == 6 && bob.can_hand_over()));

    study.change([](Manifest& manifest) { hand_over(manifest.plan, "bob", "dee"); });
    CHECK(share_in(study, "bob").size() == 2);
    CHECK(share_in(study, "dee").size() == 4);
    CHECK(team_view(study.snapshot()).members.at(1).handed_to == "dee");
    StudyPlan plan = Study::load(study.folder).manifest().plan;
    CHECK_THROWS_WITH(hand_over(plan, "dee", "Bob"), ContainsSubstring("back to them"));
    CHECK_THROWS_WITH(hand_over(plan, "eve", "ann"), ContainsSubstring("has no share"));

    study.sit("dee", close_call, 1, 1);
    study.change([](Manifest& manifest) { hand_over(manifest.plan, "bob", ""); });
    study.sit("bob", close_call);
    CHECK(study.card().prompts.size() == 10);
}

TEST_CASE("a plan that makes no sense is refused, with its line") {
    const auto refusal = [](const std::string& text) {
        return error_of([&] { parse_manifest("[scoring]\n" + text, "study.toml"); });
    };
    CHECK_THAT(refusal("margin = -0.1"),
               ContainsSubstring("line 2") && ContainsSubstring("from 0 to 4"));
    CHECK_THAT(refusal(R"(raters = ["Ann", " ann"])"), ContainsSubstring("lists ann twice"));
    CHECK_THAT(refusal("raters = [\"a\"]\nminutes = [1, 2]"), ContainsSubstring("more numbers"));
    CHECK_THAT(refusal("raters = [\"a\"]\nminutes = [-1]"), ContainsSubstring("whole numbers"));
    CHECK_THAT(refusal("[require]\nheigth = 720"), ContainsSubstring("heigth"));
    CHECK_THAT(
        refusal("[[handover]]\nfrom = \"a\"\nto = \"b\"\n[[handover]]\nfrom = \"b\"\nto = \"A\""),
        ContainsSubstring("back to its own rater"));
}

TEST_CASE("a plan is saved into a hand-written study, and reads back") {
    const Scratch scratch;
    const Path file = scratch.write("study.toml", "# Mine\ntitle = \"t\"\n");
    ManifestFile study(file);
    Manifest edited = study.opened();
    edited.plan = {true, 0.4, {{"a \"b\"", 30}, {"c"}}, {{"c", "d"}}, {720, 23.976, true}};
    study.save(edited);
    CHECK(ManifestFile(file).opened().plan == edited.plan);
    CHECK(read_text(file).starts_with("# Mine\n"));
}

TEST_CASE("the plan follows the raters' minutes") {
    // Three clips at ten seconds each: two prompts a minute.
    const RaceStudy study({"top", "rival", "weak"}, 30, {.raters = {{"ann", 30}, {"bob", 60}}});
    const auto estimate = [&] { return estimate_plan(study.snapshot()); };
    CHECK(estimate().seconds_per_prompt == Approx(30));
    CHECK(estimate().shares.at(0).prompts == 12);
    CHECK(estimate().suggests_race);
    CHECK(estimate().suggested_round == 0);
    // (t(0.975, 29) + t(0.8, 29)) * 0.45 / sqrt(30).
    CHECK(*estimate().gap == Approx(0.2382).margin(1e-4));

    study.edit("[30, 60]", "[2, 4]");
    CHECK(estimate().reachable_prompts == 10);
    CHECK_FALSE(estimate().suggests_race);
    CHECK(estimate().suggested_round == 4);
}

TEST_CASE("time estimates learn from the pace recorded in the study") {
    const RaceStudy study({"top", "rival"}, 30, {});
    Snapshot now = study.snapshot();
    RaterRecord& slow = now.records.emplace_back(RaterRecord{.name = "ann"});
    for (ItemId id; id < now.study.design().end_item(); ++id) {
        slow.events.push_back({.event = {.at = 1000 + 40.0 * id.value, .item = id}});
    }
    const PlanEstimate estimate = estimate_plan(now);
    CHECK(estimate.pace_learnt);
    CHECK(estimate.seconds_per_prompt == Approx(80).epsilon(0.02));
}

}  // namespace
}  // namespace clipjury::testing
