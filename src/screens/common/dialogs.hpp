// Boxes that open over a screen for one thing. Each closes before what it was given is carried out,
// so that an Outcome from there speaks of the screen beneath.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/progress.hpp"
#include "screens/common/screen.hpp"
#include "ui/widgets.hpp"

namespace clipjury {

class Dialog : public Screen {
public:
    [[nodiscard]] ui::Context context() const override { return ui::in_dialog; }
    [[nodiscard]] std::optional<double> dialog_width() const override { return 480; }

protected:
    static void draw_title(Canvas& canvas, std::string_view title);
    static void draw_buttons(Canvas& canvas, const std::vector<ui::CommandButton>& buttons);
};

struct Question {
    std::string title;
    std::vector<std::string> paragraphs;
    std::string yes = "OK";
    std::string no = "Cancel";  // Empty for no such button.
};

// Before something that cannot be taken back.
Outcome ask(Question question, ScreenEvent go_ahead);
Outcome tell(std::string title, std::vector<std::string> paragraphs);
// Says that a file was written, and offers to open its folder.
Outcome tell_saved(std::string title, const Path& file, std::vector<std::string> paragraphs = {});

struct Option {
    std::string title;
    std::string detail;
};
// `take` gets a position in `options`.
Outcome ask_which(Question question, std::vector<Option> options,
                  std::function<Outcome(std::size_t)> take, std::size_t suggested = 0);

// It stays open, with the reason, for as long as `take` throws Error.
Outcome ask_for_text(Question question, std::string suggested,
                     std::function<Outcome(const std::string&)> take, int lines = 1);

// The work runs on its own thread while the screen beneath is still drawn, so it must change
// nothing of that screen's. It gives what the main thread is to do afterwards. Esc cancels it.
using SlowWork = std::function<ScreenEvent(const ProgressCallback&)>;
Outcome work_on(std::string title, SlowWork work);

// For the shell, which has the system's dialog.
Outcome await_files(std::unique_ptr<platform::FileDialog> dialog, FileChoice choice);

}  // namespace clipjury
