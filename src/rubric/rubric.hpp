// What is judged: axes, their weights, and the sentence that defines each score.
#pragma once

#include <array>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury {

inline constexpr int lowest_score = 1;
inline constexpr int highest_score = 5;
inline constexpr std::size_t seeds_shown = 3;  // On an axis whose scope is the seeds.

enum class Scope { clip, seeds };

struct Axis {
    std::string id;
    std::string name;
    double weight = 1;
    std::string question;
    std::array<std::string, highest_score> anchors;
    Scope scope = Scope::clip;
    bool stepping = false;     // A 4 or a 5 needs every frame to have been seen.
    bool needs_audio = false;  // Models without audio are left out.
    double usable = 3;         // The lowest mean at which a clip is still usable.

    bool operator==(const Axis&) const = default;
};

struct Rubric {
    std::string name;
    std::vector<Axis> axes;
    std::string source;  // The TOML that it was read from.

    // By id or by name, in any letter case, with spaces, hyphens and underscores alike.
    [[nodiscard]] const Axis* find(std::string_view id_or_name) const;
};

// `label` stands for the file in errors.
Rubric parse_rubric(std::string source, const std::string& label);

Rubric standard_rubric();

// A preset's name ("standard", "silent-product") or the path of a file.
Rubric load_rubric(const std::string& name_or_file);

// One phrase for each difference that could change a score or a total. Comments, layout and the
// rubric's own name are not differences.
std::vector<std::string> rubric_changes(const Rubric& before, const Rubric& after);

}  // namespace clipjury
