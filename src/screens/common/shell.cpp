// The shell's screens: opening and closing them, and laying them out.
#include "screens/common/shell.hpp"

#include <algorithm>
#include <ranges>

#include "screens/common/dialogs.hpp"
#include "screens/common/notice.hpp"
#include "screens/common/window_frame.hpp"
#include "shims/imgui.hpp"

namespace clipjury {
namespace {

using namespace std::chrono_literals;

constexpr Time task_poll = 25ms;
constexpr Time drag_interval = 60ms;  // So that a drag which rests beyond a list's end scrolls it.
constexpr int most_layouts = 12;      // For one refresh, so that a long drag is still drawn.

bool is_decisive(ui::Command command) {
    using enum ui::Command;
    return ui::is_an_answer(command) || command == confirm || command == undo || command == put_off;
}

bool is_dialog(const std::unique_ptr<Screen>& screen) { return screen->dialog_width().has_value(); }

}  // namespace

Shell::Shell(Desktop& desktop, ui::Typefaces typefaces, Routes routes, std::function<Time()> clock)
    : desktop_(desktop),
      routes_(std::move(routes)),
      clock_(std::move(clock)),
      toolkit_(desktop, std::move(typefaces)) {}

void Shell::apply(const ScreenEvent& event) {
    carry_out(guarded(event));
    dirty_ = true;
}

void Shell::resize(Size window, double display_scale) {
    scale.display = display_scale;
    const ui::Metrics metrics = ui::Metrics::of(window, scale);
    if (std::exchange(metrics_, metrics) == metrics) return;
    dirty_ = true;
    layouts_owed_ = 2;
}

void Shell::refocused() {
    apply([&] {
        screens_.back()->resumed();
        return Outcome{};
    });
}

void Shell::close_top() {
    std::unique_ptr<Screen> screen = std::move(screens_.back());
    screens_.pop_back();
    const Outcome failure = guarded([&] {
        screen->covered();
        screen->closing();
        return Outcome{};
    });
    if (!failure.notice.empty()) notice_ = failure.notice;
    std::erase_if(input.waiting, [&](const Input& one) {
        const auto* posted = std::get_if<PostedEvent>(&one);
        return posted != nullptr && posted->from == screen.get();
    });
    if (screen->working()) closed_.push_back(std::move(screen));
}

bool Shell::carry_out(Outcome outcome) {
    dirty_ |= outcome.redraw || !outcome.notice.empty() || outcome.save_view;
    if (outcome.redraw && !screens_.empty() && (top().context() & ui::in_viewer) == 0)
        layouts_owed_ = std::max(layouts_owed_, 1);
    if (!outcome.notice.empty()) {
        notice_ = std::move(outcome.notice);
        notice_seen_ = false;
    }
    if (outcome.copy) desktop_.set_clipboard(*outcome.copy);
    if (outcome.save_view) save_view_ = outcome.save_view;

    const bool home = outcome.go && std::holds_alternative<go::Home>(*outcome.go);
    const bool moves =
        outcome.leave > 0 || outcome.next || outcome.go || outcome.choose || screens_.empty();
    for (int left = outcome.leave; !screens_.empty() && (left > 0 || home); --left) close_top();
    if (outcome.next) {
        if (!screens_.empty()) screens_.back()->covered();
        screens_.push_back(std::move(outcome.next));
    } else if (outcome.go) {
        carry_out(guarded([&] { return routes_.open(*outcome.go); }));
    } else if (outcome.choose) {
        carry_out(await_files(desktop_.choose_files(outcome.choose->question), *outcome.choose));
    } else if (outcome.leave > 0 && !screens_.empty()) {
        screens_.back()->resumed();
    }
    if (outcome.show) {
        apply([&] {
            desktop_.show(*outcome.show);
            return Outcome{};
        });
    }
    if (!moves) return false;
    if (std::ranges::all_of(screens_, is_dialog))
        screens_.insert(screens_.begin(), routes_.open(go::Home{}).next);
    if (toolkit_.typing()) shims::stop_editing();
    dirty_ = true;
    layouts_owed_ = 2;
    return true;
}

void Shell::catch_up() {
    do {
        while (carry_out(guarded([&] { return screens_.back()->update(metrics_); }))) {
        }
    } while (take_input());
}

void Shell::lay_out() {
    const Time now = clock_();
    toolkit_.begin_layout(metrics_, now);
    Canvas canvas(toolkit_, metrics_);
    Screen& screen = **std::ranges::find_if_not(screens_ | std::views::reverse, is_dialog);
    list_open_ = draw_window(
        canvas, {screen, is_dialog(screens_.back()) ? screens_.back().get() : nullptr, notice_});
    toolkit_.end_layout();
    layouts_owed_ = std::max(0, layouts_owed_ - 1);
    scene_ = std::move(canvas.scene);
    if (toolkit_.pointer_down() && (top().context() & ui::in_viewer) == 0)
        canvas.wake_in = drag_interval;
    redraw_at_ = canvas.wake_in ? std::optional(now + *canvas.wake_in) : std::nullopt;

    // They follow from input that has been taken, so they go before the rest, unless that was
    // first.
    auto at = held_since_ ? input.waiting.end() : input.waiting.begin();
    for (auto& posted : canvas.posted) {
        auto* event = std::get_if<ScreenEvent>(&posted);
        if (event == nullptr && is_decisive(std::get<ui::Command>(posted)))
            decisive_click_ = {now, pointer_at_};
        at = input.waiting.insert(at, event != nullptr
                                          ? Input(PostedEvent{std::move(*event), &top()})
                                          : Input(std::get<ui::Command>(posted))) +
             1;
        dirty_ = true;
        layouts_owed_ = std::max(layouts_owed_, 1);
    }
}

void Shell::settle(int layouts) {
    for (int done = 0; done < most_layouts && (done < layouts || toolkit_.unsettled()); ++done)
        lay_out();
}

bool Shell::advance(bool in_sight) {
    std::erase_if(closed_, [](const auto& screen) { return !screen->working(); });
    catch_up();
    if (redraw_at_ && clock_() >= *redraw_at_) {
        dirty_ = true;
        layouts_owed_ = std::max(layouts_owed_, 2);
        redraw_at_.reset();
    }
    if (!dirty_ || !in_sight) return false;
    for (int done = 1;; ++done) {
        const std::size_t waiting = input.waiting.size();
        lay_out();
        const bool out_of_date =
            input.waiting.size() > waiting || layouts_owed_ > 0 || toolkit_.unsettled();
        if (!out_of_date || done == most_layouts) break;
        catch_up();
    }
    dirty_ = top().about_to_change();
    return !dirty_;
}

void Shell::presented() {
    notice_seen_ = true;
    if (!screens_.back()->presented()) return;
    const std::size_t dropped = std::erase_if(input.waiting, [&](const Input& one) {
        const std::optional<ui::Command> command = command_of(one);
        return command && ui::is_an_answer(*command);
    });
    constexpr Time burst = std::chrono::milliseconds(700);
    const std::optional<Time> refused = std::exchange(score_refused_at_, {});
    if (dropped > 0 || (refused && clock_() - *refused < burst))
        no_scores_until_ = clock_() + burst;
    if (dropped > 0) refuse_early_score();
}

void Shell::refuse_early_score() {
    carry_out(say("The clips were not on screen yet, so that score was not recorded."));
}

std::optional<Time> Shell::wake_in() const {
    std::optional<Time> wake = top().wake_in();
    const auto by = [&](Time time) { wake = std::min(wake.value_or(time), time); };
    if (top().working() || !closed_.empty()) by(task_poll);
    if (redraw_at_) by(*redraw_at_ - clock_());
    if (held_since_ && input.waiting.size() > 1) by(4 * task_poll);
    return wake;
}

void Shell::close() {
    input.waiting.clear();
    held_since_.reset();
    if (toolkit_.typing()) {
        shims::stop_editing();
        lay_out();
        catch_up();
    }
    while (!screens_.empty()) close_top();
}

}  // namespace clipjury
