// Picks that go out in a browser pack, and come back.
#include "exchange/pack.hpp"
#include "study/pick_study.hpp"
#include "study/web_page.hpp"

namespace clipjury::testing {
namespace {

nlohmann::json page_pick(int trial, int value) {
    return {{"kind", "pick"}, {"trial", trial}, {"value", value}};
}

TEST_CASE("picks from a page count once, without those that were undone") {
    const PickStudy study;
    WebPage page(study, "pack");
    CHECK(page.pack["trials"].size() == 6);
    CHECK(!read_text(page.folder / "files/pack.js").contains("birch"));
    const Path older = page.add(page_pick(0, 1)).add(page_pick(1, 2)).save("older.json");
    CHECK(collect_one(study, older).added == 2);
    page.add({{"kind", "undo"}, {"trial", 1}}).add(page_pick(1, 0)).add(page_pick(2, 3));
    CHECK(describe(collect_one(study, page.save())) ==
          "scores.json added 2 new picks and removed 1 pick. Rita now has 3 picks.");
    CHECK(collect_one(study, older).stored.empty());
    const std::vector<Vote> votes = study.card().picks->evidence.votes;
    REQUIRE(votes.size() == 3);
    CHECK(votes[0].models[0].picked);
    CHECK(std::ranges::none_of(votes[1].models, &VotedModel::picked));
    CHECK(PickWindow(study.folder, "Rita").picks.picks_made() == 3);
}

TEST_CASE("a returned file that picks out of turn, or a pane that is not there, is refused") {
    const PickStudy study;
    for (const nlohmann::json& entry : {page_pick(1, 1), page_pick(0, 4)}) {
        WebPage page(study, random_token());
        CHECK_THROWS_WITH(collect_one(study, page.add(entry).save()),
                          ContainsSubstring("breaks the rules of picking"));
    }
    CHECK(study.card().picks->evidence.votes.empty());
}

TEST_CASE("in a pack too, equal clips tie in their turn without being shown") {
    const PickStudy study({"full", "small"});
    for (const char* clip : {"tea_1.mp4", "jam_1.mp4"})
        std::filesystem::copy_file(study.folder / "full" / clip, study.folder / "small" / clip,
                                   std::filesystem::copy_options::overwrite_existing);
    WebPage page(study, "pack");
    CHECK(page.pack["trials"].size() == 4);
    CHECK(collect_one(study, page.add(page_pick(0, 1)).save()).added == 1);
    CHECK(study.card().picks->models.at(1).counts.ties == 2);
}

TEST_CASE("picks go out only in a pack for a browser") {
    const PickStudy study;
    CHECK_THROWS_WITH(
        make_pack(Snapshot::load(study.folder), study.scratch / "pack", false, "Rita"),
        ContainsSubstring("--web"));
}

}  // namespace
}  // namespace clipjury::testing
