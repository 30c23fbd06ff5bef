#include "inspect/presenter.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "inspect/logos.hpp"

namespace clipjury {
namespace {

// A quarter, and a little for rounding: 4:3 beside 16:9 loses exactly that.
constexpr double cheap_share = 0.252;

struct Rival {
    ModelId model;
    Size size;
    Time length;
};
using Rivals = std::vector<Rival>;  // One prompt's clips.

// No trim or crop is set where the clips match already. The crop is to the median aspect ratio.
Presentation evened_out(Rivals clips) {
    if (clips.empty()) return {};
    Presentation even;
    const auto [shortest, longest] = std::ranges::minmax(clips, {}, &Rival::length);
    if (shortest.length != longest.length) even.length = shortest.length;
    std::ranges::sort(clips, {}, [](const Rival& clip) { return clip.size.aspect(); });
    if (clips.front().size.aspect() == clips.back().size.aspect()) return even;
    even.shape = clips[clips.size() / 2].size;
    const Size largest =
        std::ranges::max(clips, {}, [](const Rival& clip) { return clip.size.area(); }).size;
    even.shape = fit(*even.shape, largest);
    return even;
}

CutPrice price_of(Cut cut, std::span<const Rivals> prompts, std::optional<ModelId> without = {}) {
    CutPrice dearest;
    for (PromptId prompt; prompt.index() < prompts.size(); ++prompt) {
        Rivals clips = prompts[prompt.index()];
        std::erase_if(clips, [&](const Rival& clip) { return clip.model == without; });
        const Presentation even = evened_out(clips);
        for (const Rival& clip : clips) {
            const Region part = even.part_of(clip.size);
            const double whole = to_seconds(clip.length);
            const double kept = to_seconds(even.length.value_or(clip.length));
            const double share = 1 - (cut == Cut::trim ? kept / whole : part.width * part.height);
            if (share <= dearest.share) continue;
            dearest = {share, prompt,
                       cut == Cut::trim ? fmt::format("cuts {:.3g} s to {:.3g} s", whole, kept)
                                        : fmt::format("cuts {:.0f}% off a picture", 100 * share)};
        }
    }
    return dearest;
}

std::optional<ModelId> odd_model(Cut cut, std::span<const Rivals> prompts,
                                 std::span<const ModelId> models) {
    if (models.size() < 3) return std::nullopt;
    std::optional<ModelId> odd;
    double least = cheap_share;
    for (const ModelId model : models) {
        const double share = price_of(cut, prompts, model).share;
        if (share < least) odd = model;
        least = std::min(least, share);
    }
    return odd;
}

// What a mask hides in one clip must be hidden in all, or the box itself would tell them apart.
void cover(Presentation& presentation, Region region, Size picture) {
    const std::optional<Region> mask = presentation.to_pane(region, picture);
    if (mask && std::ranges::count(presentation.masks, *mask) == 0)
        presentation.masks.push_back(*mask);
}

}  // namespace

Presenter::Presenter(Study study, const ProgressCallback& progress)
    : masks(study.manifest().masks),
      prompts_(study.manifest().prompts.size()),
      manifest_file_(study.paths().manifest) {
    const Manifest& manifest = study.manifest();
    const bool by_default = manifest.blind_by_default && !study.is_pack();
    const bool cuts =
        by_default || study.is_pack() || manifest.trim == true || manifest.crop == true;
    identify_clips(study, cuts ? Certainty::described : Certainty::quick, progress);
    const std::vector<ModelId> models = study.active_models();
    const Inspections clips = listed_clips(study, models);
    std::vector<Rivals> rivals(prompts_.size());
    for (const auto& [id, seen] : clips) {
        const ManifestClip& clip = manifest.clip(id);
        rivals[clip.prompt.index()].push_back({clip.model, seen.facts->size, seen.facts->duration});
    }
    for (const Cut cut : both_cuts) {
        CutPrice& price = prices_[std::to_underlying(cut)] = price_of(cut, rivals);
        price.awaits_choice =
            by_default && !(manifest.*setting_of(cut)) && price.share > cheap_share;
        if (price.awaits_choice) price.odd_model = odd_model(cut, rivals, models);
        price.made = (manifest.*setting_of(cut)).value_or(by_default && !price.awaits_choice);
    }
    std::vector<Logo> logos = by_default ? find_logos(study, clips, progress) : std::vector<Logo>{};
    std::erase_if(logos, [&](const Logo& logo) {
        return is_hidden(logo.overlay, manifest.dismissed) || is_hidden(logo.overlay, masks);
    });
    for (std::size_t i = 0; i < prompts_.size(); ++i) {
        auto& [base, sizes] = prompts_[i];
        base = evened_out(rivals[i]);
        if (!price(Cut::trim).made) base.length.reset();
        if (!price(Cut::crop).made) base.shape.reset();
        base = manifest.prompts[i].presentation.value_or(base);
        for (const Rival& clip : rivals[i]) {
            if (std::ranges::count(sizes, clip.size) == 0) sizes.push_back(clip.size);
            for (const Logo& logo : logos) {
                if (logo.is_on(clip.model, clip.size)) cover(base, logo.overlay.mask, clip.size);
            }
        }
    }
}

Presentation Presenter::of(PromptId prompt) const {
    auto [presentation, sizes] = prompts_[prompt.index()];
    if (!presentation.shape) sizes = {{1, 1}};  // Uncropped, a mask is the same on any picture.
    for (const Region& mask : masks) {
        for (const Size size : sizes) cover(presentation, mask, size);
    }
    return presentation;
}

void Presenter::require_choices() const {
    std::string cause;
    std::string choices;
    bool has_odd_model = false;
    for (const Cut cut : both_cuts) {
        if (!price(cut).awaits_choice) continue;
        const bool trims = cut == Cut::trim;
        cause +=
            fmt::format("Raters could recognise the models by {}, and making the clips match {}. ",
                        trims ? "length" : "shape", price(cut).words);
        choices += fmt::format(
            "\n  {0} = true    {1} them all the same"
            "\n  {0} = false   shows them as they are, and the result says so",
            trims ? "trim" : "crop", trims ? "trims" : "crops");
        has_odd_model = has_odd_model || price(cut).odd_model;
    }
    if (cause.empty()) return;
    if (has_odd_model) {
        choices +=
            "\nOr leave out the model that differs, with withdrawn = true under its [[model]]. "
            "`clipjury check --details` names it.";
    }
    throw Error(cause + "The organiser must choose first.",
                {.in_terminal = fmt::format("Write the choice under [scoring] in {}:{}",
                                            manifest_file_.string(), choices),
                 .in_window = "The choices are in set-up, under Check and start."});
}

}  // namespace clipjury
