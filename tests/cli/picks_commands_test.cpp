// Picks on the command line.
#include "cli/command.hpp"
#include "study/pick_study.hpp"

namespace clipjury::testing {
namespace {

TEST_CASE("a study of picks and its own CSV give the same result") {
    const Bakeoff study({"ash", "birch", "cedar"}, {"tea", "jam"}, 2);
    CHECK_THAT(clipjury({"init", study.folder, "--picks"}).out, ContainsSubstring("With 4 cases"));
    CHECK_THAT(clipjury({"status", study.folder}).out, ContainsSubstring("has 4 picks"));
    PickWindow(study.folder, "rita").prefer("cedar");
    CHECK(clipjury({"report", study.folder, "--rater", "rita"}).status == 1);

    const Path votes = study.scratch / "votes.csv";
    REQUIRE(clipjury({"report", study.folder, "--rater", "rita", "--reveal", "-o", votes}).status ==
            0);
    const nlohmann::json json = clipjury({"report", study.folder, "--format", "json"}).json();
    CHECK(json["choice"]["model"] == "cedar");
    CHECK(clipjury({"report", "--votes", votes, "--format", "json"}).json()["picks"] ==
          json["picks"]);
    CHECK_THAT(clipjury({"report", "--votes", votes, "--margin", "1"}).err,
               ContainsSubstring("share of cases"));
    CHECK_THAT(clipjury({"report", "--votes", votes, "-o", votes}).err,
               ContainsSubstring("is made from"));
    CHECK_THAT(clipjury({"runoff", study.folder}).err, ContainsSubstring("no run-off"));
}

TEST_CASE("a study that has scores cannot turn to picks") {
    const Bakeoff study({"ash", "birch"}, {"tea"});
    OpenWindow(study.folder, "rita").score(always(3), 1);
    CHECK_THAT(clipjury({"init", study.folder, "--picks"}).err,
               ContainsSubstring("cannot be changed to picks"));
    CHECK(!Study::load(study.folder).manifest().plan.picks);
}

TEST_CASE("the demo's sweep opens for picking, and nothing in it gives a checkpoint away") {
    const Bakeoff home;
    const CommandResult opened = clipjury({"demo", "--sweep"}, true);
    REQUIRE(opened.opened.size() == 1);
    const Path& sweep = opened.opened.front();
    CHECK(!clipjury({"check", sweep}).out.contains("warning"));
    PickWindow(sweep, "rita").prefer("step-2500");
    CHECK_THAT(clipjury({"report", sweep, "--rater", "rita", "--reveal", "--format", "html"}).out,
               ContainsSubstring("step-2500.</h2>") && ContainsSubstring("By step") &&
                   ContainsSubstring("Synthetic"));
}

}  // namespace
}  // namespace clipjury::testing
