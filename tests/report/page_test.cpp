#include "report/formats/html/page.hpp"

#include <cmath>

#include "report/formats/charts.hpp"
#include "report/made_up.hpp"
#include "shims/rapidcheck.hpp"

using namespace clipjury;
using namespace clipjury::testing;

namespace {

std::size_t times_in(const std::string& page, const std::string& words) {
    std::size_t count = 0;
    for (auto at = page.find(words); at != std::string::npos; at = page.find(words, at + 1))
        ++count;
    return count;
}

// Three priced models, of which the last refuses a clip, and a control that did not hold.
Evidence evidence_for_a_page() {
    Evidence evidence = MadeUpStudy{
        .models = {{"a", true, 1, "Alpha"}, {"b", true, 2}, {"c", true, 3}},
        .prompts = 6,
        .undelivered = Undelivered::worst,
        .refused = [](const Delivery& d) {
            return d.model == "c" && d.prompt == "p1";
        }}.evidence();
    score_as(evidence, "ann", [](const Subject& s) { return 3 + (s.model[0] * s.prompt[1]) % 3; });
    evidence.protocol->controls = {{"Duration", false, "One model runs longer."}};
    evidence.conclusion = "We go with it.";
    evidence.marks = {{.rater = "ann",
                       .subject = {"a", "p2", "1", "motion"},
                       .frame = 7,
                       .note = "six fingers",
                       .fault = Fault::limb,
                       .box = Region{0.25, 0.5, 0.125, 0.2}}};
    return evidence;
}

}  // namespace

TEST_CASE("the page gives the decision, then the evidence, and folds the rest away") {
    const Scorecard card = make_scorecard(evidence_for_a_page());
    const std::string page = write_page(card, std::nullopt);
    std::size_t at = page.find("<body>");
    for (const std::string& part : std::vector<std::string>{
             "Made up", "<time>", card.verdict.title, "We go with it.", "Distance from the best",
             "Margin 0.25", "Cost against quality", "Model by model", "six fingers",
             "<summary>Method", "One model runs longer.", "<summary>Notes"}) {
        INFO(part);
        at = page.find(part, at);
        REQUIRE(at != std::string::npos);
    }
    CHECK_THAT(page, ContainsSubstring("<h3>Alpha") && !ContainsSubstring("<details open"));
}

TEST_CASE("the page says nothing twice, and has no word of the terminal") {
    const std::string page = write_page(make_scorecard(evidence_for_a_page()), std::nullopt);
    const std::string body = page.substr(page.find("<body>"));
    for (const char* once : {"One model runs longer.", "six fingers", "We go with it."}) {
        CHECK(times_in(body, once) == 1);
    }
    for (const char* never : {"`", "--", " = ", ".toml", "JSON", "clipjury r"}) {
        CHECK_THAT(body, !ContainsSubstring(never));
    }
}

TEST_CASE("a mark's box lies over its still, and a picture that is missing is said to be") {
    const Scorecard card = make_scorecard(evidence_for_a_page());
    PageMedia media;
    media.stills[{{"a", "p2", "1"}, 7}] = {"foob", {16, 9}};
    media.videos[leader_comparisons(card).at(0).prompt] = {"fooba", {"foobar", {32, 9}}};
    const std::string page = write_page(card, media);
    // The encodings are those of RFC 4648's examples.
    CHECK_THAT(page, ContainsSubstring("src=\"data:image/jpeg;base64,Zm9vYg==\"") &&
                         ContainsSubstring("src=\"data:video/mp4;base64,Zm9vYmE=\"") &&
                         ContainsSubstring("poster=\"data:image/jpeg;base64,Zm9vYmFy\"") &&
                         ContainsSubstring("left:25.0%;top:50.0%;width:12.5%;height:20.0%"));
    CHECK(times_in(page, "No picture") == 4 + 4 + 2);  // The last model has only two scores.
    CHECK(times_in(page, "No video") == 2);
    CHECK_THAT(write_page(card, std::nullopt),
               !ContainsSubstring("base64") && !ContainsSubstring("No picture"));
}

TEST_CASE("the chart of distances holds every bar and the margin") {
    // The differences are 1, 0, 1 and 2: mean 1, spread at its floor of 1, and t(0.975, 3) / 2
    // is 1.591223.
    const auto chart =
        distance_chart(make_scorecard(evidence_from_totals({{4, 4, 4, 5}, {3, 4, 3, 3}})));
    REQUIRE(chart);
    CHECK(chart->rows[0].chosen);
    CHECK(chart->rows[0].behind == 0);
    CHECK(chart->rows[0].at_worst.value() == Approx(0.591223));
    CHECK(chart->rows[1].behind == Approx(1));
    CHECK(chart->rows[1].at_worst.value() == Approx(2.591223));
    CHECK(chart->margin == 0.25);
    CHECK(chart->scale.high == Approx(3));
    CHECK_FALSE(distance_chart(make_scorecard(evidence_from_totals({{4, 4}}))));
}

TEST_CASE("a plot has round ticks") {
    CHECK(scale_covering(1093, 1251).ticks ==
          std::vector<double>{1050, 1100, 1150, 1200, 1250, 1300});
}

#ifdef HAVE_RAPIDCHECK
TEST_CASE("however close five dots are, each has a label that covers nothing") {
    constexpr PlotRoom room{368, 160, 15};
    const bool held = rc::check([&] {
        const auto between = [](int low, int high) {
            return static_cast<double>(*rc::gen::resize(100, rc::gen::inRange(low, high)));
        };
        const double x = between(0, 340);
        const double y = between(0, 140);
        std::vector<ChartDot> dots(5);
        for (ChartDot& dot : dots) dot = {x + between(0, 28), y + between(0, 20), between(10, 150)};
        const std::vector<LabelPlace> places = place_labels(dots, room);
        for (std::size_t i = 0; i < dots.size(); ++i) {
            const double half = dots[i].label_width / 2;
            RC_ASSERT(places[i].shown);
            RC_ASSERT(places[i].x >= half);
            RC_ASSERT(places[i].x + half <= room.width);
            for (std::size_t j = 0; j < dots.size(); ++j) {
                const bool clear_of_dot = std::abs(places[i].x - dots[j].x) >= half + 6 ||
                                          std::abs(places[i].y - dots[j].y) >= 13;
                const bool clear_of_label =
                    i == j || std::abs(places[i].y - places[j].y) >= room.line_height ||
                    std::abs(places[i].x - places[j].x) >= half + dots[j].label_width / 2;
                RC_ASSERT(clear_of_dot);
                RC_ASSERT(clear_of_label);
            }
        }
    });
    REQUIRE(held);
}
#endif
