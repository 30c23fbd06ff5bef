// Makes a folder from a list of names, and says in short what a scan makes of it.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <fstream>
#include <map>
#include <optional>
#include <set>

#include "core/error.hpp"
#include "scan/scan.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

using Names = std::vector<std::string>;
using ByName = std::map<std::string, std::string>;

inline const std::string kite = "A red kite rises over a windy beach.";
inline const std::string tea = "Steam curls from a glass of mint tea.";
inline const std::string foxes = "Two foxes cross a frozen lake at dawn.";
inline const std::string tram = "An old tram turns a corner in the rain.";

// "name=role" for each field, with "?" after a guess.
inline std::string table_of(const ScanResult& result) {
    Names rows;
    for (const FieldRole& field : result.fields)
        rows.push_back(
            fmt::format("{}={}{}", field.name, name_of(field.role), field.guessed ? "?" : ""));
    return fmt::format("{}", fmt::join(rows, ", "));
}

// "model|prompt|seed" for each clip.
inline Names places_of(const ScanResult& result) {
    Names places;
    for (const Placement& clip : result.clips)
        places.push_back(clip.model + "|" + clip.prompt + "|" + clip.seed);
    return places;
}

class ScanFolder {
public:
    explicit ScanFolder(const Names& files = {}) {
        for (const std::string& file : files) add(file);
    }

    void add(const Path& file, const std::string& bytes = "x") const {
        std::filesystem::create_directories((path() / file).parent_path());
        std::ofstream(path() / file, std::ios::binary) << bytes;
    }

    [[nodiscard]] Path path() const { return scratch_ / "shoot"; }

    // The reading that is suggested, guess or not. It is good until the next.
    [[nodiscard]] ScanResult suggested(const std::string& pattern = {}) const {
        return scan_.emplace(path(), pattern).read({.pattern = pattern});
    }

    // The same, but it throws if something stands in its way or a role is a guess.
    [[nodiscard]] ScanResult scan(const std::string& pattern = {}) const {
        ScanResult best = suggested(pattern);
        if (!best.obstacle.empty()) throw Error(best.obstacle);
        if (best.has_guess()) fail("It asks: {}", table_of(best));
        return best;
    }

    [[nodiscard]] std::vector<ScanResult> readings() const {
        std::vector<ScanResult> all;
        for (const OfferedReading& offered : scan_.emplace(path(), "").readings({}))
            all.push_back(scan_->read(offered.rules));
        return all;
    }

    // "model|text" for each file, of the best reading.
    [[nodiscard]] std::map<std::string, std::string> by_file() const {
        ScanResult best = scan();
        std::map<std::string, std::string> labels;
        for (const Placement& clip : best.clips) {
            labels[clip.clip->path.lexically_relative(path()).generic_string()] =
                clip.model + "|" + best.prompt_texts[clip.prompt];
        }
        return labels;
    }

    // Those of the best reading, on one line.
    [[nodiscard]] std::string doubts() const {
        return fmt::format("{}", fmt::join(suggested().doubts, " "));
    }

    [[nodiscard]] Names read(const std::string& pattern = {}) const {
        return places_of(scan(pattern));
    }

    // Adds a file for every combination, named by `layout`, and gives what read() should say.
    [[nodiscard]] std::set<std::string> fill(const std::string& layout, const Names& models,
                                             const Names& prompts, const Names& seeds) const {
        std::set<std::string> labels;
        for (const std::string& model : models) {
            for (const std::string& prompt : prompts) {
                for (const std::string& seed : seeds) {
                    add(fmt::format(fmt::runtime(layout), fmt::arg("model", model),
                                    fmt::arg("prompt", prompt), fmt::arg("seed", seed)));
                    labels.insert(fmt::format("{}|{}|{}", model, prompt, seed));
                }
            }
        }
        return labels;
    }

private:
    Scratch scratch_;
    mutable std::optional<FolderScan> scan_;
};

inline std::set<std::string> as_set(const Names& names) { return {names.begin(), names.end()}; }

}  // namespace clipjury::testing
