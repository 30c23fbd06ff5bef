// The table of scenarios that the raters' page is held to as well, run against the window.
#include <toml++/toml.h>
#include <algorithm>
#include <sstream>

#include "record/records.hpp"
#include "screens/headless.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {
namespace {

using namespace std::chrono_literals;

class ScenarioWindow : Bakeoff {
public:
    explicit ScenarioWindow(std::vector<std::string> axes)
        : Bakeoff({"aurora", "borealis", "cirrus"}, {"tea", "jam"}, 1), axes_(std::move(axes)) {
        edit("repeats = 0.1", "repeats = 0");
        std::string rubric;
        for (const std::string& axis : axes_) {
            rubric += fmt::format(
                "[[axis]]\nid = \"{0}\"\nweight = 1\nstepping = {1}\nanchors = "
                "[\"{0} 1\", \"{0} 2\", \"{0} 3\", \"{0} 4\", \"{0} 5\"]\n",
                axis, axis == "motion");
        }
        write_file(folder / "rubric.toml", rubric);
        window.clips.look = [](const Path&) { return FakeClip{.frames = 6}; };
        window.go(go::Score{folder, "rita"});
        give("Enter");
    }

    void give(const std::string& input) {
        window.now += 400ms;
        if (input == "watch") {
            window.wait(2s);
        } else if (const std::size_t colon = input.find(':'); colon != std::string::npos) {
            const ui::Point at = place_of(input.substr(colon + 1));
            window.click(at);
            if (input.starts_with("twice")) {
                window.now -= 300ms;  // Leaves 100 ms of the pause that click() makes.
                window.click(at);
            }
        } else {
            window.press(input);
        }
        if (pictures().size() < panes_.size()) return;
        for (std::size_t pane = 0; pane < panes_.size(); ++pane)
            panes_[pane] = frame_in(pictures()[pane].picture).file;
        const std::pair now(axis(), panes_[0]);
        const auto met = std::ranges::find(trials_, now);
        trial = static_cast<int>(met - trials_.begin()) + 1;
        if (met == trials_.end()) trials_.push_back(now);
    }

    [[nodiscard]] const std::vector<PictureDraw>& pictures() const {
        return window.shell.scene().pictures;
    }

    [[nodiscard]] std::string view() const {
        std::string letters;
        for (const PictureDraw& shown : pictures()) {
            const auto pane = std::ranges::find(panes_, frame_in(shown.picture).file);
            letters += static_cast<char>('A' + (pane - panes_.begin()));
        }
        return letters.empty() && window.shows("Start") ? "card" : letters;
    }

    // As they are stored.
    [[nodiscard]] std::string scores() const {
        const Study study = Study::load(folder);
        const Design& design = study.design();
        const Ledger ledger = records_of(study).front().ledger;
        std::string digits;
        for (const Path& file : panes_) {
            for (ItemId id; id < design.end_item(); ++id) {
                const Item& item = design.item(id);
                if (design.axis(item.axis).id != axis() ||
                    study.file_of(item.clips[0]).path != file)
                    continue;
                const auto standing = ledger.standing(id);
                digits += standing ? std::to_string(standing->score()) : "-";
            }
        }
        return digits;
    }

    Headless window;
    int trial = 0;

private:
    [[nodiscard]] std::string axis() const {
        return window.text().contains(axes_.front() + " 1") ? axes_.front() : axes_.back();
    }

    ui::Point place_of(const std::string& thing) {
        if (thing == "PutOff") {
            window.click("Score");
            return window.place_of("Put this trial off");
        }
        const std::size_t dash = thing.find('-');
        if (dash == std::string::npos) return window.place_of(thing);
        if (thing.starts_with("anchor")) return window.place_of(axis() + " " + thing.back());
        const std::size_t pane = view().find(thing[dash + 1]);
        const Rect picture = pictures().at(pane == std::string::npos ? 0 : pane).place;
        if (thing.starts_with("picture"))
            return {picture.x + picture.width / 2.0, picture.y + picture.height / 2.0};
        for (const DrawnText& run : window.drawn) {
            const std::size_t index = run.text.find(thing.back());
            if (index == std::string::npos) continue;
            const ui::Point at = run.places[index];
            if (at.x > picture.x && at.x < picture.right() && at.y < picture.y &&
                at.y > picture.y - 26)
                return at;
        }
        fail("{} is not on the screen, which shows:\n{}", thing, window.text());
    }

    std::vector<std::string> axes_;
    std::vector<Path> panes_{3};
    std::vector<std::pair<std::string, Path>> trials_;
};

TEST_CASE("the window keeps the rules of a trial that the raters' page keeps") {
    const toml::table table =
        toml::parse(read_text(source_dir() / "tests/scoring/trial_scenarios.toml"));
    for (const toml::node& entry : *table["scenario"].as_array()) {
        const toml::table& scenario = *entry.as_table();
        INFO(scenario["name"].value_or(""));
        std::vector<std::string> axes{"look", "motion"};
        if (const toml::array* named = scenario["axes"].as_array()) {
            axes.clear();
            for (const toml::node& axis : *named) axes.emplace_back(axis.value_or(""));
        }
        ScenarioWindow rater(axes);
        for (const toml::node& row : *scenario["steps"].as_array()) {
            const toml::table& step = *row.as_table();
            INFO(step["do"].value_or(""));
            std::istringstream inputs(step["do"].value_or(""));
            for (std::string input; inputs >> input;) rater.give(input);
            if (const auto scores = step["scores"].value<std::string>())
                CHECK(rater.scores() == *scores);
            if (const auto focus = step["focus"].value<std::string>())
                CHECK(rater.window.shows("Scoring " + *focus));
            if (const auto view = step["view"].value<std::string>()) CHECK(rater.view() == *view);
            if (const auto trial = step["trial"].value<int>()) CHECK(rater.trial == *trial);
            if (const auto frame = step["frame"].value<int>())
                CHECK(frame_in(rater.pictures().at(0).picture).frame == *frame);
            if (const auto says = step["says"].value<std::string>())
                CHECK(rater.window.shows(*says));
        }
    }
}

}  // namespace
}  // namespace clipjury::testing
