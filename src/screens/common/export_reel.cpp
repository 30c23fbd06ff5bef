#include "screens/common/export_reel.hpp"

#include <array>

#include "core/text.hpp"
#include "screens/common/dialogs.hpp"

namespace clipjury {
namespace {

using ui::Command;
using AnyReel = std::variant<ClipReel, StudyReel>;

Outcome encode(const AnyReel& reel, const ReelOptions& options) {
    return work_on(
        "Exporting the reel", [reel, options](const ProgressCallback& progress) -> ScreenEvent {
            const auto* study = std::get_if<StudyReel>(&reel);
            ReelOutcome made = study != nullptr
                                   ? write_study_reel(*study, options, progress)
                                   : write_clip_reel(std::get<ClipReel>(reel), options, progress);
            if (!made.key.empty())
                made.notes.push_back(fmt::format(
                    "Do not send this file, as it names the models: {}", made.key.string()));
            return [file = options.output, notes = made.notes] {
                return tell_saved("The reel is saved", file, notes);
            };
        });
}

class ExportDialog final : public Dialog {
public:
    ExportDialog(AnyReel reel, Path output)
        : reel_(std::move(reel)), options_{.output = std::move(output)} {}

    [[nodiscard]] ui::Context context() const override { return ui::in_export; }

    Outcome handle(Command command) override {
        auto* study = std::get_if<StudyReel>(&reel_);
        switch (command) {
            case Command::confirm: return after_leaving(encode(reel_, options_));
            case Command::back: return go_back();
            case Command::choose_place:
                return {.choose = FileChoice{
                            {"Save the reel", platform::Choosing::file_to_save, options_.output},
                            [this](const std::vector<Path>& chosen) {
                                options_.output = chosen.front();
                                if (fold(options_.output.extension().string()) != ".mp4")
                                    options_.output += ".mp4";
                                return Outcome{};
                            }}};
            case Command::reel_layout:
                options_.layout =
                    static_cast<ReelLayout>((static_cast<int>(options_.layout) + 1) % 3);
                break;
            case Command::reel_size: options_.preview = !options_.preview; break;
            case Command::reel_names:
                if (study == nullptr) break;
                study->named = !study->named;
                study->short_version = false;
                break;
            case Command::reel_short:
                if (study != nullptr && study->named) study->short_version = !study->short_version;
                break;
            default: break;
        }
        return {};
    }

    void draw(Canvas& canvas, Rect /*area*/) override {
        draw_title(canvas, "Export a reel");
        constexpr std::array layouts{"Side by side", "In a grid", "One after another"};
        for (std::size_t i = 0; i < layouts.size(); ++i) {
            const auto layout = static_cast<ReelLayout>(i);
            if (i > 0) ImGui::SameLine(0, canvas.pxf(18));
            if (ImGui::RadioButton(layouts[i], options_.layout == layout))
                canvas.post([this, layout] { options_.layout = layout; });
            ui::command_tooltip(canvas, Command::reel_layout);
        }
        ui::command_checkbox(canvas, Command::reel_size, "A small, quick preview",
                             options_.preview);
        if (const auto* study = std::get_if<StudyReel>(&reel_)) {
            ui::command_checkbox(canvas, Command::reel_names, "Name the models", study->named);
            if (study->named)
                ui::command_checkbox(canvas, Command::reel_short,
                                     "Only the prompts that separate the leaders",
                                     study->short_version);
            if (!study->named)
                ui::paragraph(canvas,
                              "The clips are lettered and shuffled. Their key is a separate file.",
                              ui::Face::small, ui::ink::dim);
        }
        ui::space(canvas, 2);
        ui::caption(canvas, "Save as");
        ui::paragraph(canvas, options_.output.string());
        draw_buttons(canvas, {{Command::confirm, "Export", ui::Emphasis::primary},
                              {Command::back, "Cancel"},
                              {Command::choose_place, "Save elsewhere…"}});
    }

private:
    AnyReel reel_;
    ReelOptions options_;
};

}  // namespace

Outcome export_reel(std::variant<ClipReel, StudyReel> reel, Path suggested) {
    return open_over(std::make_unique<ExportDialog>(std::move(reel), std::move(suggested)));
}

}  // namespace clipjury
