#include "rubric/rubric.hpp"

#include "support/support.hpp"

using namespace clipjury;

namespace {

Rubric edited(const std::string& from, const std::string& to) {
    std::string source = standard_rubric().source;
    return parse_rubric(source.replace(source.find(from), from.size(), to), "rubric.toml");
}

std::vector<double> weights(const Rubric& rubric) {
    std::vector<double> all;
    all.reserve(rubric.axes.size());
    for (const Axis& axis : rubric.axes) all.push_back(axis.weight);
    return all;
}

}  // namespace

TEST_CASE("the presets have the published weights") {
    CHECK(weights(standard_rubric()) == std::vector<double>{30, 25, 20, 15, 10});
    CHECK(weights(load_rubric("silent-product")) == std::vector<double>{30, 35, 20, 10});
}

TEST_CASE("an axis is found by id or by name, however it is typed") {
    const Rubric rubric = standard_rubric();
    CHECK(rubric.find("AUDIO SYNC") == &rubric.axes[3]);
    CHECK(rubric.find("audio") == nullptr);
}

TEST_CASE("a faulty rubric is refused with its line") {
    CHECK_THROWS_WITH(edited("weight = 30", "wieght = 30"), ContainsSubstring("line 8: `wieght`"));
    CHECK_THROWS_WITH(edited("weight = 30", "weight = 0"), ContainsSubstring("above 0"));
    CHECK_THROWS_WITH(edited("weight = 30", "weight = nan"), ContainsSubstring("line 8"));
    CHECK_THROWS_WITH(edited("anchors = [", "anchors = ['x',"), ContainsSubstring("exactly five"));
    CHECK_THROWS_WITH(edited("format = 1", "format = 2"), ContainsSubstring("newer"));
    CHECK_THROWS_WITH(edited("\"audio_sync\"", "\"motion_artefacts\""), ContainsSubstring("same"));
}

TEST_CASE("a change of weight or anchor is named, and a comment is no change") {
    CHECK(rubric_changes(standard_rubric(), edited("weight = 30", "weight = 30.0 # ok")).empty());
    CHECK(rubric_changes(standard_rubric(), edited("weight = 30", "weight = 40")) ==
          std::vector<std::string>{"the weight of prompt_adherence was 30 and is now 40"});
    CHECK_THAT(rubric_changes(standard_rubric(), edited("Clear drift", "Drift")).at(0),
               ContainsSubstring("anchor 2 of subject_consistency"));
}

TEST_CASE("a rubric may have 100 axes, and no more") {
    std::string source;
    const auto add_axis = [&](int id) {
        source += "[[axis]]\nid = " + std::to_string(id) +
                  "\nweight = 1\nanchors = ['a', 'b', 'c', 'd', 'e']\n";
    };
    for (int id = 0; id < 100; ++id) add_axis(id);
    CHECK(parse_rubric(source, "rubric.toml").axes.size() == 100);
    add_axis(100);
    CHECK_THROWS_WITH(parse_rubric(source, "rubric.toml"),
                      ContainsSubstring("line 401: `axis` is past the limit of 100"));
}

TEST_CASE("an axis whose name is empty goes by its id") {
    const Rubric rubric = parse_rubric(
        "[[axis]]\nid = 'look'\nname = ' '\nweight = 1\nanchors = ['a', 'b', 'c', 'd', 'e']", "r");
    CHECK(rubric.axes.at(0).name == "look");
}
