#include "screens/common/dialogs.hpp"

#include <utility>

#include "screens/common/notice.hpp"
#include "screens/common/task.hpp"
#include "ui/text_field.hpp"

namespace clipjury {
namespace {

using ui::Command;
using ui::Emphasis;

class QuestionDialog : public Dialog {
public:
    QuestionDialog(Question question, ScreenEvent go_ahead)
        : question_(std::move(question)), go_ahead_(std::move(go_ahead)) {}

    Outcome handle(Command command) override {
        if (command == Command::confirm) return after_leaving(guarded(go_ahead_));
        return command == Command::back ? go_back() : Outcome{};
    }

    void draw(Canvas& canvas, Rect /*area*/) final {
        draw_title(canvas, question_.title);
        for (const std::string& words : question_.paragraphs) ui::paragraph(canvas, words);
        std::vector<ui::CommandButton> buttons{
            {Command::confirm, question_.yes, Emphasis::primary}};
        if (!question_.no.empty()) buttons.push_back({Command::back, question_.no});
        draw_body(canvas, buttons);
        draw_buttons(canvas, buttons);
    }

private:
    virtual void draw_body(Canvas& /*canvas*/, std::vector<ui::CommandButton>& /*buttons*/) {}

    Question question_;
    ScreenEvent go_ahead_;
};

class SavedDialog final : public QuestionDialog {
public:
    SavedDialog(Question question, Path file)
        : QuestionDialog(std::move(question), [] { return Outcome{}; }), file_(std::move(file)) {}

    Outcome handle(Command command) override {
        if (command != Command::open_folder) return QuestionDialog::handle(command);
        return {.leave = 1, .show = std::filesystem::absolute(file_).parent_path()};
    }

private:
    void draw_body(Canvas& /*canvas*/, std::vector<ui::CommandButton>& buttons) override {
        buttons.push_back({Command::open_folder, "Open the folder"});
    }

    Path file_;
};

class OptionsDialog final : public QuestionDialog {
public:
    OptionsDialog(Question question, std::vector<Option> options,
                  std::function<Outcome(std::size_t)> take, std::size_t suggested)
        : QuestionDialog(std::move(question),
                         [this, take = std::move(take)] { return take(chosen_); }),
          options_(std::move(options)),
          chosen_(suggested) {}

    [[nodiscard]] ui::Context context() const override { return ui::in_dialog | ui::in_options; }
    [[nodiscard]] std::optional<double> dialog_width() const override { return 560; }

    Outcome handle(Command command) override {
        if (command == Command::select_up && chosen_ > 0) --chosen_;
        if (command == Command::select_down && chosen_ + 1 < options_.size()) ++chosen_;
        return QuestionDialog::handle(command);
    }

private:
    void draw_body(Canvas& canvas, std::vector<ui::CommandButton>& /*buttons*/) override {
        for (std::size_t i = 0; i < options_.size(); ++i) {
            ImGui::PushID(static_cast<int>(i));
            bool clicked = ImGui::RadioButton("", i == chosen_);
            ImGui::SameLine();
            ImGui::BeginGroup();
            ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
            ui::label(canvas, options_[i].title);
            ui::paragraph(canvas, options_[i].detail, ui::Face::small, ui::ink::dim);
            ImGui::PopStyleVar();
            ImGui::EndGroup();
            clicked |= ImGui::IsItemHovered() && ImGui::IsMouseReleased(ImGuiMouseButton_Left);
            if (clicked) canvas.post([this, i] { chosen_ = i; });
            ImGui::PopID();
        }
    }

    std::vector<Option> options_;
    std::size_t chosen_;
};

class TextDialog final : public QuestionDialog {
public:
    TextDialog(Question question, std::string suggested,
               std::function<Outcome(const std::string&)> take, int lines)
        : QuestionDialog(std::move(question), {}),
          text_(std::move(suggested)),
          take_(std::move(take)),
          lines_(lines) {}

    Outcome handle(Command command) override {
        if (command != Command::confirm) return QuestionDialog::handle(command);
        focus_ = true;
        return after_leaving(take_(text_));
    }

private:
    void draw_body(Canvas& canvas, std::vector<ui::CommandButton>& /*buttons*/) override {
        const ui::FieldResult typed = ui::text_field(
            canvas, "answer", text_, {.lines = lines_, .focus = std::exchange(focus_, false)});
        if (typed.text) canvas.post([this, text = *typed.text] { text_ = text; });
        if (typed.entered) canvas.post(Command::confirm);
        if (typed.cancelled) canvas.post(Command::back);
    }

    std::string text_;
    std::function<Outcome(const std::string&)> take_;
    int lines_;
    bool focus_ = true;
};

class WorkDialog final : public Dialog {
public:
    WorkDialog(std::string title, SlowWork work) : title_(std::move(title)) {
        task_.start(std::move(work));
    }

    // Quick work never shows its box, and keys that are typed meanwhile are for what follows it.
    [[nodiscard]] std::optional<double> dialog_width() const override { return slow_ ? 420 : 0; }
    [[nodiscard]] bool accepts(std::optional<Command> command) const override {
        return slow_ || command == Command::back;
    }
    [[nodiscard]] bool working() const override { return task_.working(); }
    [[nodiscard]] std::optional<Time> wake_in() const override {
        return std::chrono::milliseconds(slow_ ? 50 : 5);
    }
    void closing() override { task_.cancel(); }

    Outcome handle(Command command) override {
        if (command == Command::back) task_.cancel();
        return {};
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        if (task_.finished()) return after_leaving(guarded([&] { return task_.take()(); }));
        // Without a GPU, drawing any oftener takes a core from the work.
        const auto now = std::chrono::steady_clock::now();
        if (now - looked_ < std::chrono::milliseconds(300)) return {};
        looked_ = now;
        const WorkDone before = std::exchange(shown_, task_.progress());
        return {.redraw = !std::exchange(slow_, true) || describe(before) != describe(shown_)};
    }

    void draw(Canvas& canvas, Rect /*area*/) override {
        draw_title(canvas, title_);
        ui::label(canvas, shown_.stage.empty() ? "Starting" : describe(shown_), ui::Face::body,
                  ui::ink::soft);
        ImGui::ProgressBar(static_cast<float>(shown_.share()), {-1, canvas.pxf(6)}, "");
        draw_buttons(canvas, {{Command::back, "Cancel"}});
    }

private:
    std::string title_;
    std::chrono::steady_clock::time_point looked_ = std::chrono::steady_clock::now();
    bool slow_ = false;
    WorkDone shown_;
    Task<ScreenEvent> task_;
};

class FilesDialog final : public Dialog {
public:
    FilesDialog(std::unique_ptr<platform::FileDialog> dialog, FileChoice choice)
        : dialog_(std::move(dialog)), choice_(std::move(choice)) {}

    [[nodiscard]] std::optional<Time> wake_in() const override {
        return std::chrono::milliseconds(8);
    }
    Outcome handle(Command command) override {
        return command == Command::back ? go_back() : Outcome{};
    }

    Outcome update(const ui::Metrics& /*metrics*/) override {
        const auto chosen = dialog_->poll();
        if (!chosen) return {};
        return after_leaving(
            guarded([&] { return chosen->empty() ? Outcome{} : choice_.take(*chosen); }));
    }

    void draw(Canvas& canvas, Rect /*area*/) override {
        draw_title(canvas, choice_.question.title);
        ui::paragraph(canvas, "The system's file dialog is open.");
        draw_buttons(canvas, {{Command::back, "Cancel"}});
    }

private:
    std::unique_ptr<platform::FileDialog> dialog_;
    FileChoice choice_;
};

}  // namespace

void Dialog::draw_title(Canvas& canvas, std::string_view title) {
    ui::paragraph(canvas, title, ui::Face::title, ui::ink::text);
}

void Dialog::draw_buttons(Canvas& canvas, const std::vector<ui::CommandButton>& buttons) {
    ui::space(canvas, 6);
    ui::command_buttons_right(canvas, buttons);
}

Outcome ask(Question question, ScreenEvent go_ahead) {
    return open_over(std::make_unique<QuestionDialog>(std::move(question), std::move(go_ahead)));
}

Outcome tell(std::string title, std::vector<std::string> paragraphs) {
    return ask({std::move(title), std::move(paragraphs), "OK", ""}, [] { return Outcome{}; });
}

Outcome tell_saved(std::string title, const Path& file, std::vector<std::string> paragraphs) {
    paragraphs.insert(paragraphs.begin(), file.string());
    return open_over(std::make_unique<SavedDialog>(
        Question{std::move(title), std::move(paragraphs), "Done", ""}, file));
}

Outcome ask_which(Question question, std::vector<Option> options,
                  std::function<Outcome(std::size_t)> take, std::size_t suggested) {
    return open_over(std::make_unique<OptionsDialog>(std::move(question), std::move(options),
                                                     std::move(take), suggested));
}

Outcome ask_for_text(Question question, std::string suggested,
                     std::function<Outcome(const std::string&)> take, int lines) {
    return open_over(std::make_unique<TextDialog>(std::move(question), std::move(suggested),
                                                  std::move(take), lines));
}

Outcome work_on(std::string title, SlowWork work) {
    return open_over(std::make_unique<WorkDialog>(std::move(title), std::move(work)));
}

Outcome await_files(std::unique_ptr<platform::FileDialog> dialog, FileChoice choice) {
    if (!dialog)
        return say("The system's file dialog cannot open. Drop the files on this window instead.");
    return open_over(std::make_unique<FilesDialog>(std::move(dialog), std::move(choice)));
}

}  // namespace clipjury
