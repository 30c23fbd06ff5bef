#include "app/errands.hpp"

#include <mutex>

#include "app/background.hpp"
#include "app/page_screen.hpp"
#include "core/error.hpp"

namespace clipjury {
namespace {

using ui::Command;

class TextScreen final : public PageScreen {
public:
    TextScreen(Services& services, Question question, std::function<void(const std::string&)> take)
        : PageScreen(services, ui::in_text),
          question_(std::move(question)),
          editor_(question_.answer, question_.answer.size() < long_answer),
          offered_(editor_.text()),
          take_(std::move(take)) {}

    ui::LineEditor* editor() override { return &editor_; }
    void handle(const ui::Action& action) override {
        // The editor has one line. An answer that was not touched keeps its own line breaks.
        if (action.command == Command::confirm)
            take_(editor_.text() == offered_ ? question_.answer : editor_.text());
        services_.leave_screen = true;
    }

private:
    static constexpr std::size_t long_answer = 60;

    [[nodiscard]] ui::PageView page() const override {
        return {.title = question_.title,
                .lead = question_.lead,
                .editor = &editor_,
                .choices = {{Command::confirm, "Done", true}, {Command::back, "Cancel"}}};
    }

    Question question_;
    ui::LineEditor editor_;
    std::string offered_;
    std::function<void(const std::string&)> take_;
};

class DialogScreen final : public PageScreen {
public:
    DialogScreen(Services& services, const std::string& title, Choosing what, const Path& start_in,
                 std::function<void(const std::vector<Path>&)> take)
        : PageScreen(services, ui::in_waiting),
          title_(title),
          dialog_(title, what, start_in),
          take_(std::move(take)) {}

    void handle(const ui::Action& /*action*/) override { services_.leave_screen = true; }
    [[nodiscard]] std::optional<Time> wake_in() const override {
        return std::chrono::milliseconds(8);
    }
    bool update() override {
        const auto chosen = dialog_.poll();
        services_.leave_screen = chosen.has_value();
        if (chosen && !chosen->empty()) take_(*chosen);
        return false;
    }

private:
    [[nodiscard]] ui::PageView page() const override {
        return {.title = title_,
                .lead = "The system's file dialog is open.",
                .choices = {{Command::back, "Cancel"}}};
    }

    std::string title_;
    FileDialog dialog_;
    std::function<void(const std::vector<Path>&)> take_;
};

class WorkScreen final : public PageScreen {
public:
    WorkScreen(Services& services, std::string title,
               std::function<Afterwards(const ProgressCallback&)> work)
        : PageScreen(services, ui::in_waiting), title_(std::move(title)) {
        work_.start(
            [this, work = std::move(work)](const std::stop_token& stop) {
                return work([&](const WorkDone& progress) {
                    if (stop.stop_requested()) fail("Cancelled. Nothing has changed.");
                    const std::scoped_lock lock(mutex_);
                    progress_ = progress;
                });
            },
            services.wake);
    }

    void handle(const ui::Action& /*action*/) override { work_.cancel(); }
    [[nodiscard]] std::optional<Time> wake_in() const override {
        return std::chrono::milliseconds(100);
    }
    bool update() override {
        if (work_.finished()) {
            services_.leave_screen = true;
            if (const Afterwards afterwards = work_.take()) afterwards();
        }
        const std::scoped_lock lock(mutex_);
        return describe(std::exchange(drawn_, progress_)) != describe(progress_);
    }

private:
    [[nodiscard]] ui::PageView page() const override {
        return {.title = title_,
                .lead = drawn_.stage.empty() ? "Starting" : describe(drawn_),
                .progress = drawn_.total > 0 ? static_cast<double>(drawn_.done) /
                                                   static_cast<double>(drawn_.total)
                                             : 0,
                .choices = {{Command::back, "Cancel"}}};
    }

    std::string title_;
    std::mutex mutex_;
    WorkDone progress_;
    WorkDone drawn_;
    Background<Afterwards> work_;
};

}  // namespace

void ask_for_text(Services& services, Question question,
                  std::function<void(const std::string&)> take) {
    services.inner_screen =
        std::make_unique<TextScreen>(services, std::move(question), std::move(take));
}

void ask_for_files(Services& services, const std::string& title, Choosing what,
                   const Path& start_in, std::function<void(const std::vector<Path>&)> take) {
    services.inner_screen =
        std::make_unique<DialogScreen>(services, title, what, start_in, std::move(take));
}

void work_on(Services& services, std::string title,
             std::function<Afterwards(const ProgressCallback&)> work) {
    services.inner_screen =
        std::make_unique<WorkScreen>(services, std::move(title), std::move(work));
}

}  // namespace clipjury
