#include "screens/setup/preview_screen.hpp"

#include <algorithm>

#include "core/random.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/viewing/mask_screen.hpp"
#include "screens/viewing/viewer_screen.hpp"
#include "study/rater_masks.hpp"
#include "ui/widgets.hpp"

namespace clipjury {
namespace {

class PreviewScreen final : public ViewerScreen {
public:
    PreviewScreen(Playback& playback, ViewerSetup setup, std::string caption,
                  std::optional<CutOffer> offer)
        : caption_(std::move(caption)), offer_(std::move(offer)) {
        const ClockStyle clock =
            setup.files.size() > 1 ? ClockStyle::blind : ClockStyle::blind_one_model;
        show(playback, std::move(setup), clock);
    }

    [[nodiscard]] ui::Context context() const override { return ui::in_preview; }
    [[nodiscard]] std::string status() const override {
        return "A blind preview: the clips are shuffled, and nothing is scored";
    }

    Outcome handle(ui::Command command) override {
        if (command == ui::Command::confirm && offer_) return after_leaving(offer_->accept());
        return command == ui::Command::back || command == ui::Command::confirm
                   ? go_back()
                   : panel().handle(command).value_or(Outcome{});
    }

    void draw(Canvas& canvas, Rect area) override {
        ViewerScreen::draw(canvas, area);
        std::vector<ui::CommandButton> buttons{
            {ui::Command::back, "Back to set-up", ui::Emphasis::primary}};
        if (offer_) {
            buttons = {{ui::Command::confirm, offer_->cut == Cut::trim ? "Trim them" : "Crop them",
                        ui::Emphasis::primary},
                       {ui::Command::back, "Cancel"}};
        }
        ui::footer(canvas, area, buttons, caption_);
    }

private:
    [[nodiscard]] Rect panel_area(const ui::Metrics& metrics) const override {
        Rect area = metrics.body();
        ui::cut_bottom(area, ui::footer_height(metrics));
        return area;
    }

    std::string caption_;
    std::optional<CutOffer> offer_;
};

ViewerSetup preview_setup(const Study& study, PromptId prompt, Presentation presentation) {
    const Manifest& manifest = study.manifest();
    ViewerSetup setup{
        .presentation = std::move(presentation), .blind = true, .suspects = false, .onsets = false};
    Shuffler random(hash_text(random_token()));
    for (const ModelId model : study.active_models()) {
        const std::vector<ClipId>& clips = study.clips_of(model, prompt).delivered;
        if (!clips.empty()) setup.files.push_back(study.file_of(clips[random.below(clips.size())]));
        // Where only some models have sound, it would tell them apart.
        setup.sound = setup.sound && manifest.model(model).audio;
    }
    if (setup.files.empty()) fail("This prompt has no clip yet.");
    random.shuffle(setup.files);
    setup.files.resize(
        std::min(setup.files.size(), static_cast<std::size_t>(manifest.scoring.panes)));
    return setup;
}

Outcome preview(Playback& playback, const Draft& draft, PromptId asked,
                const std::optional<CutOffer>& offer) {
    const auto prepare = [&playback, draft, asked,
                          offer](const ProgressCallback& progress) -> ScreenEvent {
        Manifest manifest = draft.manifest();
        include_rater_masks(draft.paths(), manifest.masks);
        if (offer) manifest.*setting_of(offer->cut) = true;
        const Snapshot snapshot({draft.paths(), manifest, draft.rubric()}, Certainty::quick,
                                progress);
        const Presenter presenter(snapshot.study, progress);
        const PromptId prompt = offer ? presenter.price(offer->cut).prompt : asked;
        if (offer && presenter.price(offer->cut).share == 0) return offer->accept;
        return
            [&playback, offer, setup = preview_setup(snapshot.study, prompt, presenter.of(prompt)),
             caption = offer ? fmt::format("This prompt is cut the most. The change {}.",
                                           presenter.price(offer->cut).words)
                             : manifest.prompt(prompt).text] {
                return open_over(std::make_unique<PreviewScreen>(playback, setup, caption, offer));
            };
    };
    return work_on("Preparing the preview", prepare);
}

}  // namespace

Outcome open_preview(Playback& playback, const Draft& draft, PromptId prompt) {
    return preview(playback, draft, prompt, std::nullopt);
}

Outcome offer_cut(Playback& playback, const Draft& draft, const CutOffer& offer) {
    return preview(playback, draft, {}, offer);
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
