#include "app/start_screen.hpp"

#include "app/compare_screen.hpp"
#include "app/errands.hpp"
#include "app/page_screen.hpp"
#include "app/recent.hpp"
#include "app/scoring_pages.hpp"
#include "app/setup_screens.hpp"
#include "core/error.hpp"
#include "core/window_options.hpp"
#include "demo/demo.hpp"

namespace clipjury {
namespace {

using ui::Command;

class StartScreen final : public PageScreen {
public:
    explicit StartScreen(Services& services) : PageScreen(services, ui::in_start) {}

    void handle(const ui::Action& action) override {
        switch (action.command) {
            case Command::choose_folder:
                return choose("Choose a folder of clips", Choosing::folder);
            case Command::add_files:
                return choose("Choose a list of prompts, or a spreadsheet", Choosing::file);
            case Command::demo: return open_demo();
            default: break;
        }
        if (recent_.empty()) return;
        switch (action.command) {
            case Command::select_up: selected_ = std::max(selected_ - 1, 0); return;
            case Command::select_down:
                selected_ = std::min(selected_ + 1, static_cast<int>(recent_.size()) - 1);
                return;
            case Command::open: selected_ = action.value; [[fallthrough]];
            case Command::confirm: return score(recent_[static_cast<std::size_t>(selected_)]);
            case Command::edit:
                return open_setup_over(services_, recent_[static_cast<std::size_t>(selected_)]);
            default: return;
        }
    }

    void drop(const std::vector<Path>& files, ui::Point /*at*/) override {
        if (!std::ranges::all_of(files, looks_like_clip)) {
            if (files.size() > 1) fail("Drop one folder, one list of prompts, or only clips.");
            return open(files.front());
        }
        if (files.size() > max_compared_clips)
            fail("At most {} clips can be compared. To score them, drop their folder.",
                 max_compared_clips);
        services_.inner_screen = compare_screen(services_, named_by_path(files));
    }

    bool update() override {
        std::vector<Path> latest = recent_studies();
        if (latest == recent_) return false;
        recent_ = std::move(latest);
        selected_ = 0;
        return true;
    }

private:
    void choose(const std::string& title, Choosing what) {
        ask_for_files(services_, title, what, {},
                      [this](const auto& files) { open(files.front()); });
    }

    void score(const Path& study) {
        services_.inner_screen = name_screen(services_, std::make_shared<BlindStudy>(study));
        remember_study(study);
    }

    // Set-up names the models, so a study that is under way opens for scoring.
    void open(const Path& source) {
        const bool is_study =
            source.filename() == "study.toml" || std::filesystem::exists(source / "study.toml");
        if (is_study) {
            const Study study = Study::load(source);
            if (study.is_pack() || read_roster(study.paths()).lock() != nullptr)
                return score(source);
        }
        open_setup_over(services_, source);
    }

    void open_demo() {
        work_on(services_, "Drawing the demo's synthetic clips…",
                [this](const ProgressCallback& progress) {
                    progress({"This takes a few seconds, the first time"});
                    if (!std::filesystem::exists(demo_folder() / "study.toml"))
                        make_demo(demo_folder());
                    progress({});
                    return [this] { score(demo_folder()); };
                });
    }

    [[nodiscard]] ui::PageView page() const override {
        ui::PageView view{
            .eyebrow = "CLIPJURY",
            .title = "Drop a folder of clips here",
            .lead =
                "It becomes a blind bake-off, and no file is moved or renamed. A list of prompts "
                "or a spreadsheet will do too. Drop up to nine clips just to compare them.",
            .choices = {{Command::choose_folder, "Choose a folder", true},
                        {Command::add_files, "Choose a list"},
                        {Command::demo, "Try the demo"}},
            .list = {.title = "RECENT STUDIES",
                     .selected = selected_,
                     .choices = {{Command::confirm, "Score"}, {Command::edit, "Set up"}}}};
        for (const Path& folder : recent_)
            view.list.rows.push_back({folder.filename().string(), folder.parent_path().string()});
        return view;
    }

    std::vector<Path> recent_;
    int selected_ = 0;
};

}  // namespace

std::unique_ptr<Screen> start_screen(Services& services) {
    return std::make_unique<StartScreen>(services);
}

}  // namespace clipjury
