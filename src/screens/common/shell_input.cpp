// The shell's input: what each key, click and drop goes to, and when.
#include <algorithm>
#include <cmath>

#include "screens/common/help.hpp"
#include "screens/common/notice.hpp"
#include "screens/common/shell.hpp"

namespace clipjury {
namespace {

using ui::Command;

// After this long, a way out no longer waits behind a key that is held back.
constexpr Time patience = std::chrono::seconds(1);
constexpr Time double_click_gap = std::chrono::milliseconds(350);
constexpr double double_click_reach = 12;
constexpr double zoom_step = 0.125;

// They work whatever the screen is doing, and while text is being typed.
bool is_the_windows(Command command) {
    using enum Command;
    return command == quit || command == full_screen || command == larger || command == smaller ||
           command == usual_size;
}

bool is_the_shells(Command command) {
    return is_the_windows(command) || command == Command::home || command == Command::help ||
           command == Command::about;
}

}  // namespace

std::optional<Command> Shell::command_of(const Input& next) const {
    if (const auto* command = std::get_if<Command>(&next)) return *command;
    const auto* key = std::get_if<KeyPress>(&next);
    const ui::CommandInfo* info =
        key != nullptr ? ui::command_for(key->chord, key->text, top().context()) : nullptr;
    if (info == nullptr || (key->held && !info->repeats) ||
        (keys_go_to_imgui() && !is_the_windows(info->command)))
        return std::nullopt;
    return info->command;
}

bool Shell::take_input() {
    if (input.waiting.empty()) {
        held_since_.reset();
        return false;
    }
    // What was opened by the input before must be laid out first, or it would miss this.
    if (std::holds_alternative<ui::PointerState>(input.waiting.front()) ||
        std::holds_alternative<FileDrop>(input.waiting.front()) ||
        std::holds_alternative<KeyPress>(input.waiting.front())) {
        if (!held_since_ && (layouts_owed_ > 0 || toolkit_.unsettled())) {
            const std::size_t waiting = input.waiting.size();
            settle(layouts_owed_);
            if (input.waiting.size() > waiting) return true;
        }
    }
    const Input& next = input.waiting.front();
    const std::optional<Command> command = command_of(next);
    const bool scores = command && ui::is_an_answer(*command);
    if (scores && clock_() < no_scores_until_) {
        input.waiting.pop_front();
        refuse_early_score();
        return true;
    }
    const bool asked = command ? !is_the_shells(*command)
                               : std::holds_alternative<KeyPress>(next) && !keys_go_to_imgui();
    if (asked && !top().accepts(command)) return take_around_the_held();
    held_since_.reset();
    const Input taken = command ? Input(*command) : std::move(input.waiting.front());
    input.waiting.pop_front();
    std::visit([&](const auto& one) { take(one); }, taken);
    if (scores) score_refused_at_ = notice_.empty() ? std::nullopt : std::optional(clock_());
    return true;
}

// The pointer goes on working. So does a way out, once the wait is long: it gives up what is held.
bool Shell::take_around_the_held() {
    if (!held_since_) held_since_ = clock_();
    const auto pointer = std::ranges::find_if(input.waiting, [](const Input& one) {
        return std::holds_alternative<ui::PointerState>(one);
    });
    if (pointer != input.waiting.end()) {
        const auto state = std::get<ui::PointerState>(*pointer);
        input.waiting.erase(pointer);
        take(state);
        return true;
    }
    const auto way_out =
        std::find_if(input.waiting.begin() + 1, input.waiting.end(), [&](const Input& one) {
            const std::optional<Command> command = command_of(one);
            return command == Command::back || command == Command::quit || command == Command::home;
        });
    if (way_out == input.waiting.end() || clock_() - *held_since_ < patience) return false;
    input.waiting.erase(input.waiting.begin(), way_out);
    held_since_.reset();
    return true;
}

void Shell::dismiss_notice() {
    if (notice_seen_) notice_.clear();
    dirty_ = true;
}

void Shell::take(const KeyPress& key) {
    const bool moves_among_widgets = (top().context() & ui::in_viewer) == 0 && !key.chord.control &&
                                     key.chord.key != ui::key::enter &&
                                     key.chord.key != ui::key::escape;
    if (toolkit_.typing() && !key.text.empty()) {
        toolkit_.type(key.text);
    } else if (list_open_ && !toolkit_.typing() && key.chord.key == ui::key::enter) {
        toolkit_.press({' '});  // The key that chooses in ImGui's lists.
    } else if (keys_go_to_imgui() || moves_among_widgets) {
        toolkit_.press(key.chord);
    } else {
        return;
    }
    dirty_ = true;
    settle(1);
    layouts_owed_ = std::max(layouts_owed_, 1);
}

void Shell::take(const ui::PointerState& pointer) {
    pointer_at_ = pointer.at;
    if (pointer.left && !toolkit_.pointer_down() && decisive_click_) {
        const auto [time, at] = *decisive_click_;
        in_second_click_ |= clock_() - time < double_click_gap &&
                            std::hypot(pointer.at.x - at.x, pointer.at.y - at.y) <
                                double_click_reach * metrics_.scale;
    }
    in_second_click_ &= pointer.left;
    if (in_second_click_) return;
    if (pointer.left && !toolkit_.pointer_down()) dismiss_notice();
    toolkit_.point(pointer);
    dirty_ = true;
    settle(1);
    layouts_owed_ = std::max(layouts_owed_, 2);
}

void Shell::take(const FileDrop& dropped) {
    dismiss_notice();
    layouts_owed_ = 2;
    apply([&] {
        std::optional<Outcome> anywhere =
            top().dialog_width() ? std::nullopt : routes_.drop(dropped.files);
        return anywhere ? std::move(*anywhere) : screens_.back()->drop(dropped.files, dropped.at);
    });
}

void Shell::take(Command command) {
    dismiss_notice();
    // A step is drawn from one layout. Anything else may open a field or move a selection.
    const bool plays = (top().context() & ui::in_viewer) != 0 && command != Command::note;
    if (!plays) layouts_owed_ = 2;
    apply([&] { return run(command); });
}

void Shell::take(const PostedEvent& posted) {
    if (posted.from != &top()) return;
    if ((top().context() & ui::in_viewer) == 0) layouts_owed_ = 2;
    apply(posted.event);
}

Outcome Shell::run(Command command) {
    switch (command) {
        case Command::home: return go_to(go::Home{});
        case Command::help: return top().dialog_width() ? go_back() : show_keys(top().context());
        case Command::about: return show_about();
        case Command::quit: desktop_.quit(); return {};
        case Command::full_screen: desktop_.toggle_full_screen(); return {};
        case Command::larger: scale.zoom = std::min(2.0, scale.zoom + zoom_step); break;
        case Command::smaller: scale.zoom = std::max(0.625, scale.zoom - zoom_step); break;
        case Command::usual_size: scale.zoom = 1; break;
        default: return screens_.back()->handle(command);
    }
    const double before = metrics_.scale;
    resize(metrics_.window, scale.display);
    if (command != Command::larger || metrics_.scale > before) return {};
    scale.zoom = std::max(1.0, scale.zoom - zoom_step);
    return say("The window has no room for a larger interface.");
}

}  // namespace clipjury
