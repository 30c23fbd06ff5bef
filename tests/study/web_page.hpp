// A browser pack on disk, and the file that its page would save.
#pragma once

#include <nlohmann/json.hpp>

#include "exchange/collect.hpp"
#include "exchange/web/web_pack.hpp"
#include "exchange/web/web_scores.hpp"
#include "study/bakeoff.hpp"

namespace clipjury::testing {

class WebPage {
public:
    WebPage(const Bakeoff& bakeoff, const std::string& name, const std::string& rater = "Rita")
        : folder(bakeoff.scratch / name),
          outcome(make_web_pack(Snapshot::load(bakeoff.folder), {.rater = rater, .out = folder})) {
        const std::string script = read_text(folder / "files/pack.js");
        const std::size_t start = script.find('{');
        pack = nlohmann::json::parse(script.substr(start, script.rfind(';') - start));
    }

    // `action` is as in assets/web/types.js.
    WebPage& add(nlohmann::json action) {
        const std::string origin = "0123456789abcdef";
        action.update({{"by", origin},
                       {"after", entries.empty() ? "" : origin},
                       {"n", entries.size() + 1},
                       {"at", 1'800'000'000'000 + 1000 * entries.size()}});
        entries.push_back(std::move(action));
        return *this;
    }

    WebPage& score(int trial, int pane, int value) {
        return add({{"kind", "score"}, {"trial", trial}, {"pane", pane}, {"value", value}});
    }

    // From the start, with a score that needs no stepping.
    WebPage& score_trials(std::size_t count, int value = 3) {
        for (int trial = 0; trial < static_cast<int>(count); ++trial) {
            const auto panes = static_cast<int>(pack["trials"][trial]["panes"].size());
            for (int pane = 0; pane < panes; ++pane) score(trial, pane, value);
            add({{"kind", "next"}, {"trial", trial}});
        }
        return *this;
    }

    [[nodiscard]] std::string text_with(const nlohmann::json& listed) const {
        std::uint32_t sum = 0x811c9dc5;
        for (const unsigned char byte : listed.dump()) sum = (sum ^ byte) * 0x01000193;
        return fmt::format(
            R"({{"format":"clipjury-scores","version":1,"pack":{},"checksum":{},"entries":{}}})",
            pack["id"].dump(), sum, listed.dump());
    }

    [[nodiscard]] Path save(const std::string& name = "scores.json") const {
        write_file(folder / name, text_with(entries));
        return folder / name;
    }

    Path folder;
    WebPackOutcome outcome;
    nlohmann::json pack;
    nlohmann::json entries = nlohmann::json::array();
};

inline Collected collect_one(const Bakeoff& bakeoff, const Path& file) {
    return collect(Snapshot::load(bakeoff.folder), std::span(&file, 1)).at(0);
}

inline void use_one_axis(const Bakeoff& bakeoff, bool stepping) {
    write_file(
        bakeoff.folder / "rubric.toml",
        fmt::format("[[axis]]\nid = \"look\"\nname = \"Look\"\nquestion = \"?\"\nweight = 1\n"
                    "anchors = [\"a\", \"b\", \"c\", \"d\", \"e\"]\nstepping = {}\n",
                    stepping));
}

}  // namespace clipjury::testing
