// Works out each prompt's Presentation, so that no model can be told by its length, its shape or
// its logo. docs/reference/blindness.md gives the rules for users.
#pragma once

#include <array>
#include <span>
#include <utility>

#include "core/presentation.hpp"
#include "inspect/inspection.hpp"

namespace clipjury {

enum class Cut { trim, crop };
inline constexpr std::array both_cuts{Cut::trim, Cut::crop};

// The manifest's `trim` or `crop`.
constexpr auto setting_of(Cut cut) { return cut == Cut::trim ? &Manifest::trim : &Manifest::crop; }

// What a cut takes from the clip that loses most by it.
struct CutPrice {
    double share = 0;
    PromptId prompt;
    std::string words;  // Such as "cuts 8 s to 2 s". They name no model.
    bool made = false;
    // The cut is neither set nor cheap, so it is not made, and scoring and packing must wait.
    bool awaits_choice = false;
    std::optional<ModelId> odd_model;  // With that: the one without which it would be cheap.
};

class Presenter {
public:
    // Give it a Snapshot's study. The first time, it may have to look into clips.
    explicit Presenter(Study study, const ProgressCallback& progress = ignore_progress);

    [[nodiscard]] Presentation of(PromptId prompt) const;
    [[nodiscard]] const CutPrice& price(Cut cut) const { return prices_[std::to_underlying(cut)]; }
    // Throws Error, with the prices and how to choose, if a cut awaits a choice.
    void require_choices() const;

    // The study's and its raters', in fractions of the whole picture. More may be added.
    std::vector<Region> masks;

private:
    struct PromptClips {
        Presentation base;  // With the masks of the logos that were found.
        std::vector<Size> sizes;
    };

    std::vector<PromptClips> prompts_;
    std::array<CutPrice, 2> prices_;
    Path manifest_file_;
};

}  // namespace clipjury
