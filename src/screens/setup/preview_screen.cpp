#include "screens/setup/preview_screen.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "screens/viewing/mask_screen.hpp"
#include "screens/viewing/viewer_screen.hpp"
#include "study/rater_masks.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class PreviewScreen final : public ViewerScreen {
public:
    PreviewScreen(Playback& playback, ViewerSetup setup, std::string prompt)
        : prompt_(std::move(prompt)) {
        const ClockStyle clock =
            setup.files.size() > 1 ? ClockStyle::blind : ClockStyle::blind_one_model;
        show(playback, std::move(setup), clock);
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_preview; }
    [[nodiscard]] std::string status() const override {
        return "A blind preview: the clips are shuffled, and nothing is scored";
    }

    Outcome handle(ui::Command command) override {
        return command == ui::Command::back || command == ui::Command::confirm
                   ? go_back()
                   : panel().handle(command).value_or(Outcome{});
    }

    void draw(Canvas& canvas, Rect area) override {
        ViewerScreen::draw(canvas, area);
        ui::footer(canvas, area, {{ui::Command::back, "Back to set-up", ui::Emphasis::primary}},
                   prompt_);
    }

private:
    [[nodiscard]] Rect panel_area(const ui::Metrics& metrics) const override {
        Rect area = metrics.body();
        ui::cut_bottom(area, ui::footer_height(metrics));
        return area;
    }

    std::string prompt_;
};

}  // namespace

std::unique_ptr<Screen> preview_screen(Playback& playback, const Study& study, PromptId prompt) {
    const Manifest& manifest = study.manifest();
    // Where only some models have sound, it would tell them apart.
    ViewerSetup setup{.trim = manifest.trim,
                      .crop = manifest.crop,
                      .masks = manifest.masks,
                      .blind = true,
                      .suspects = false,
                      .onsets = false};
    include_rater_masks(study.paths(), setup.masks);
    Shuffler random(hash_text(random_token()));
    for (const ModelId model : study.active_models()) {
        const std::vector<ClipId>& clips = study.clips_of(model, prompt).delivered;
        if (!clips.empty()) setup.files.push_back(study.file_of(clips[random.below(clips.size())]));
        setup.sound = setup.sound && manifest.model(model).audio;
    }
    if (setup.files.empty()) fail("This prompt has no clip yet.");
    random.shuffle(setup.files);
    if (setup.trim || setup.crop) setup.peers = setup.files;
    setup.files.resize(
        std::min(setup.files.size(), static_cast<std::size_t>(manifest.scoring.panes)));
    return std::make_unique<PreviewScreen>(playback, std::move(setup),
                                           manifest.prompt(prompt).text);
}

std::unique_ptr<Screen> setup_mask_screen(Playback& playback, const std::shared_ptr<Draft>& draft) {
    const Study study = draft->study();
    MaskSetup setup{.editable = study.manifest().masks};
    include_rater_masks(study.paths(), setup.editable);
    for (ClipId id; id < study.manifest().end_clip(); ++id) {
        if (study.manifest().clip(id).delivered()) setup.clips.push_back(study.file_of(id));
    }
    Shuffler(hash_text(random_token())).shuffle(setup.clips);
    const auto keep = [draft, raters = read_rater_masks(study.paths())](std::vector<Region> masks) {
        for (const RaterMask& mask : raters) {
            if (std::erase(masks, mask.region) == 0) std::filesystem::remove(mask.file);
        }
        if (masks != draft->manifest().masks)
            draft->edit([&](EditableStudy& edited) { edited.manifest.masks = masks; });
    };
    return mask_screen(playback.clips, std::move(setup), keep);
}

}  // namespace clipjury
