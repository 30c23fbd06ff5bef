#include "app/export_screen.hpp"

#include <fmt/core.h>

#include <atomic>
#include <utility>

#include "app/background.hpp"
#include "app/page_screen.hpp"
#include "ui/timeline.hpp"

namespace clipjury {
namespace {

using ui::Command;

class ExportScreen final : public PageScreen {
public:
    ExportScreen(Services& services, std::variant<ClipReel, StudyReel> reel, Path output)
        : PageScreen(services, ui::in_export),
          reel_(std::move(reel)),
          options_{.output = std::move(output)} {}

    void handle(const ui::Action& action) override {
        if (work_.running()) {
            if (action.command == Command::back) work_.cancel();
            return;
        }
        const bool closes =
            action.command == Command::back || (outcome_ && action.command == Command::confirm);
        services_.leave_screen = closes;
        if (closes || outcome_) return;
        auto* study = std::get_if<StudyReel>(&reel_);
        switch (action.command) {
            case Command::confirm: return start();
            case Command::reel_layout:
                options_.layout =
                    static_cast<ReelLayout>((static_cast<int>(options_.layout) + 1) % 3);
                return;
            case Command::reel_size: options_.preview = !options_.preview; return;
            case Command::reel_names:
                if (study != nullptr) study->named = !study->named;
                return;
            default: return;
        }
    }

    bool update() override {
        if (!work_.running()) return false;
        if (!work_.finished()) {
            const int percent = percent_;
            return std::exchange(percent_drawn_, percent) != percent;
        }
        outcome_ = work_.take();
        if (!outcome_) services_.notice = "The export was cancelled. No file was written.";
        return true;
    }

private:
    void start() {
        percent_ = 0;
        work_.start(
            [this](const std::stop_token& stop) {
                const auto progress = [&](const WorkDone& done) {
                    if (stop.stop_requested())
                        fail("The export was cancelled. No file was written.");
                    const int percent = nearest(100 * done.share());
                    if (percent_.exchange(percent) != percent) services_.wake();
                };
                if (const auto* study = std::get_if<StudyReel>(&reel_))
                    return write_study_reel(*study, options_, progress);
                return write_clip_reel(std::get<ClipReel>(reel_), options_, progress);
            },
            services_.wake);
    }

    [[nodiscard]] ui::PageView page() const override {
        ui::PageView view = outcome_          ? outcome_page()
                            : work_.running() ? progress_page()
                                              : options_page();
        view.eyebrow = "REEL";
        return view;
    }

    [[nodiscard]] ui::PageView options_page() const {
        constexpr std::array layouts{"Strip", "Grid", "Sequence"};
        constexpr std::array meanings{"The clips play side by side.", "The clips play in a grid.",
                                      "The clips play one after another."};
        const auto layout = static_cast<std::size_t>(options_.layout);
        ui::PageView view{
            .title = "Export a reel",
            .lead = fmt::format("One MP4 to send, saved as {}", options_.output.string()),
            .paragraphs = {meanings.at(layout)},
            .choices = {{Command::confirm, "Export", true},
                        {Command::reel_layout, layouts.at(layout)},
                        {Command::reel_size, options_.preview ? "Preview size" : "Full size"}}};
        if (const auto* study = std::get_if<StudyReel>(&reel_)) {
            view.paragraphs.emplace_back(
                study->named ? "Each clip carries its model's name."
                             : "Clips are lettered and shuffled. The key is a separate file.");
            view.choices.push_back({Command::reel_names, study->named ? "Named" : "Blind"});
        }
        view.choices.push_back({Command::back, "Back"});
        return view;
    }

    [[nodiscard]] ui::PageView progress_page() const {
        return {.title = "Exporting…",
                .lead = options_.output.string(),
                .progress = percent_drawn_ / 100.0,
                .choices = {{Command::back, "Cancel"}}};
    }

    [[nodiscard]] ui::PageView outcome_page() const {
        ui::PageView view{.title = "The reel is saved",
                          .lead = fmt::format("{}  ·  {}×{}  ·  {}", options_.output.string(),
                                              outcome_->size.width, outcome_->size.height,
                                              ui::timecode(outcome_->length)),
                          .paragraphs = outcome_->notes,
                          .choices = {{Command::confirm, "Done", true}}};
        if (!outcome_->key.empty()) {
            view.paragraphs.push_back(
                fmt::format("Keep this back, as it names the models: {}", outcome_->key.string()));
        }
        return view;
    }

    // The worker reads these two, so they change only while there is none.
    std::variant<ClipReel, StudyReel> reel_;
    ReelOptions options_;
    std::atomic<int> percent_ = 0;
    int percent_drawn_ = 0;
    std::optional<ReelOutcome> outcome_;
    Background<std::optional<ReelOutcome>> work_;
};

}  // namespace

std::unique_ptr<Screen> export_screen(Services& services, std::variant<ClipReel, StudyReel> reel,
                                      Path output) {
    return std::make_unique<ExportScreen>(services, std::move(reel), std::move(output));
}

}  // namespace clipjury
