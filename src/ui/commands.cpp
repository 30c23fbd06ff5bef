#include "ui/commands.hpp"

#include <algorithm>
#include <array>
#include <cctype>

namespace clipjury::ui {
namespace {

constexpr Chord shift(int key) { return {key, true, false}; }
constexpr Chord control(int key) { return {key, false, true}; }

}  // namespace

std::span<const CommandInfo> command_table() {
    using enum Command;
    constexpr unsigned scoring = in_trial | in_review;
    constexpr unsigned viewing = in_compare | scoring;
    constexpr unsigned grids = in_sheet | in_results;
    constexpr unsigned lists = grids | in_grid | in_rubric | in_start;
    constexpr unsigned anywhere = ~unsigned{in_text};
    // clang-format off
    static const std::vector<CommandInfo> table = {
        {score, "Score", "Score the focused clip", {{'1'}, {'2'}, {'3'}, {'4'}, {'5'}}, scoring | in_sheet},
        {confirm, "Score", "Next trial", {{key::enter}}, in_trial},
        {confirm, "Score", "Go on", {{key::enter}}, in_card | in_finish | in_text | in_review | in_question},
        {put_off, "Score", "Put this off", {{key::page_down}}, in_trial},
        {page_up, "Score", "Scroll a long prompt", {{key::page_up}}, scoring},
        {undo, "Score", "Undo", {{key::backspace}, control('z')}, in_trial | in_finish},
        {focus_next, "Score", "Focus the next pane", {{key::tab}}, viewing},
        {focus_previous, "Score", "Focus the pane before", {shift(key::tab)}, viewing},
        {inspect, "Score", "Inspect: step by itself", {{'s'}}, viewing},
        {first_unseen, "Score", "First unseen frame", {{'u'}}, scoring},
        {sheet, "Score", "Contact sheet", {{'c'}}, in_trial | in_card | in_finish},
        {second_look, "Score", "Look again where raters differ", {{'l'}}, in_finish},
        {reveal, "Score", "Reveal the names", {{'r'}}, in_finish},
        {back, "Score", "Stop, or finish early", {{key::escape}}, in_trial | in_card},

        {step_back, "Move", "Step back", {{key::left}, {','}}, viewing, true},
        {step_forward, "Move", "Step forward", {{key::right}, {'.'}}, viewing, true},
        {leap_back, "Move", "Ten stops back", {shift(key::left), shift(',')}, viewing, true},
        {leap_forward, "Move", "Ten stops forward", {shift(key::right), shift('.')}, viewing, true},
        {first_stop, "Move", "First stop", {{key::home}}, viewing},
        {last_stop, "Move", "Last stop", {{key::end}}, viewing},
        {play, "Move", "Play or pause", {{' '}}, viewing},
        {shuttle_back, "Move", "Shuttle back", {{'j'}}, viewing},
        {pause, "Move", "Pause", {{'k'}}, viewing},
        {shuttle_forward, "Move", "Shuttle forward", {{'l'}}, viewing},
        {slower, "Move", "Slower", {{'['}}, viewing},
        {faster, "Move", "Faster", {{']'}}, viewing},
        {loop_in, "Move", "Loop from here, or clear", {{'i'}}, viewing},
        {loop_out, "Move", "Loop to here, or clear", {{'o'}}, viewing},
        {earlier, "Move", "Shift this clip a frame earlier", {shift('[')}, in_compare, true},
        {later, "Move", "Shift this clip a frame later", {shift(']')}, in_compare, true},

        {next_view, "Look", "Grid, solo, wipe, difference", {{'v'}}, viewing},
        {pin, "Look", "Pin the first frame or reference", {{'p'}}, viewing},
        {zoom_in, "Look", "Zoom in (or the wheel)", {{'='}, shift('=')}, viewing, true},
        {zoom_out, "Look", "Zoom out", {{'-'}}, viewing, true},
        {fit, "Look", "Fit", {{'f'}}, viewing},
        {actual_size, "Look", "1:1", {{'z'}}, viewing},
        {pan_left, "Look", "Pan left (or drag)", {control(key::left)}, viewing, true},
        {pan_right, "Look", "Pan right", {control(key::right)}, viewing, true},
        {pan_up, "Look", "Pan up", {control(key::up)}, viewing, true},
        {pan_down, "Look", "Pan down", {control(key::down)}, viewing, true},
        {wipe_left, "Look", "Move the wipe left", {{'q'}}, viewing, true},
        {wipe_right, "Look", "Move the wipe right", {{'w'}}, viewing, true},
        {save, "Look", "Save the view as a PNG", {control('s')}, in_compare},
        {export_reel, "Look", "Export a reel", {control('e')}, in_compare},

        {mark, "Mark", "Mark this frame, or unmark", {{'x'}}, viewing},
        {note, "Mark", "Note on this frame", {{'n'}}, viewing},
        {box_view, "Mark", "Box the view (or Shift+drag)", {{'b'}}, viewing},
        {previous_mark, "Mark", "Previous mark", {{key::up}}, viewing},
        {next_mark, "Mark", "Next mark", {{key::down}}, viewing},
        {next_lead, "Mark", "Next suspect frame, or sound", {{'g'}}, viewing},
        {previous_lead, "Mark", "Previous suspect, or sound", {shift('g')}, viewing},

        {confirm, "Choose", "Open the clips", {{key::enter}}, grids},
        {select_left, "Choose", "Left", {{key::left}}, grids | in_grid, true},
        {select_right, "Choose", "Right", {{key::right}}, grids | in_grid, true},
        {select_up, "Choose", "Up", {{key::up}}, lists, true},
        {select_down, "Choose", "Down", {{key::down}}, lists, true},
        {page_up, "Choose", "Scroll up", {{key::page_up}}, in_results, true},
        {page_down, "Choose", "Scroll down", {{key::page_down}, {' '}}, in_results, true},
        {next_axis, "Choose", "Next axis", {{key::tab}}, in_sheet | in_rubric},
        {previous_axis, "Choose", "Previous axis", {shift(key::tab)}, in_sheet | in_rubric},
        {save, "Choose", "Save the report", {control('s')}, in_results},
        {runoff, "Choose", "Start a run-off", {{'o'}}, in_results},
        {export_reel, "Choose", "Export a reel", {control('e')}, in_results},

        {confirm, "Export", "Export", {{key::enter}}, in_export},
        {reel_layout, "Export", "Strip, grid or sequence", {{'v'}}, in_export},
        {reel_size, "Export", "Full size or preview", {{'p'}}, in_export},
        {reel_names, "Export", "Blind or named", {{'n'}}, in_export},

        {choose_folder, "Start", "Choose a folder", {{'o'}}, in_start},
        {add_files, "Start", "Choose a list or a spreadsheet", {{'l'}}, in_start},
        {demo, "Start", "Try the demo", {{'d'}}, in_start},
        {confirm, "Start", "Score the recent study", {{key::enter}}, in_start},
        {edit, "Start", "Set up the recent study", {{'e'}}, in_start},

        {confirm, "Set up", "Go on", {{key::enter}}, in_grid | in_masks | in_rubric | in_findings},
        {undo, "Set up", "Undo", {control('z')}, in_grid | in_rubric},
        {add_model, "Set up", "Add a model", {{'m'}}, in_grid},
        {add_prompt, "Set up", "Add a prompt", {{'p'}}, in_grid},
        {rename, "Set up", "Rename, or merge", {{'n'}}, in_grid},
        {edit, "Set up", "The prompt's text", {{'e'}}, in_grid},
        {copy_text, "Set up", "Copy the prompt's text", {control('c')}, in_grid},
        {reference, "Set up", "The prompt's reference image", {{'i'}}, in_grid},
        {price, "Set up", "The model's price", {{'c'}}, in_grid},
        {withdraw, "Set up", "Withdraw the model, or not", {{'w'}}, in_grid},
        {swap, "Set up", "Swap models and prompts", {{'s'}}, in_grid},
        {masks, "Set up", "Masks", {{'k'}}, in_grid},
        {page_down, "Set up", "More of the list", {{key::page_down}}, in_grid | in_findings},
        {corner, "Set up", "Mask a corner", {{'1'}, {'2'}, {'3'}, {'4'}}, in_masks},
        {focus_next, "Set up", "Show a clip", {{key::tab}}, in_masks},
        {remove, "Set up", "Remove", {{'x'}, {key::del}}, in_masks | in_rubric},
        {edit, "Set up", "Change the field", {{'e'}, {' '}}, in_rubric},
        {add_axis, "Set up", "Add an axis", {{'a'}}, in_rubric},
        {preset, "Set up", "Start from a preset", {{'p'}}, in_rubric},
        {details, "Set up", "The findings in detail", {{'d'}}, in_findings},
        {rounds, "Set up", "Rounds", {{'o'}}, in_findings},
        {trim, "Set up", "Trim to the shortest", {{'t'}}, in_findings},
        {refuse, "Set up", "What a refusal scores", {{'r'}}, in_findings},

        {add_files, "Clips", "Add clips", {{'a'}}, in_grid},
        {focus_next, "Clips", "Choose the next file", {{key::tab}}, in_grid, true},
        {focus_previous, "Clips", "Choose the file before", {shift(key::tab)}, in_grid, true},
        {place, "Clips", "Place the chosen file here", {{' '}}, in_grid},
        {remove, "Clips", "Take out, or remove", {{'x'}, {key::del}}, in_grid},
        {empty_grid, "Clips", "Take every clip out", {shift('x')}, in_grid},
        {refuse, "Clips", "The model refused", {{'r'}}, in_grid},

        {back, "Window", "Go back", {{key::escape}}, ~unsigned{in_trial | in_card | in_start}},
        {mute, "Window", "Mute", {{'m'}}, viewing},
        {help, "Window", "All keys", {{'?'}, {key::f1}, shift('/')}, anywhere},
        {full_screen, "Window", "Full screen", {{key::f11}}, ~0U},
        {quit, "Window", "Quit", {control('q')}, ~0U},
    };
    // clang-format on
    return table;
}

const CommandInfo& info_of(Command command, Context context) {
    const auto table = command_table();
    const auto here = std::ranges::find_if(table, [&](const CommandInfo& info) {
        return info.command == command && (info.contexts & context) != 0;
    });
    return here != table.end() ? *here : *std::ranges::find(table, command, &CommandInfo::command);
}

std::optional<Action> action_for(Chord chord, Context context, bool held) {
    // AZERTY needs Shift for a digit, and its users will press it.
    const bool digit = chord.key >= '0' && chord.key <= '9';
    if (digit || chord.key == '?') chord.shift = false;
    for (const CommandInfo& info : command_table()) {
        if ((info.contexts & context) == 0 || std::ranges::count(info.chords, chord) == 0) continue;
        if (held && !info.repeats) break;
        return Action{
            .command = info.command, .value = digit ? chord.key - '0' : 0, .repeated = held};
    }
    return std::nullopt;
}

std::string name_of(Chord chord) {
    constexpr std::array names{"Enter", "Esc",  "Tab", "Backspace", "Delete",    "←",  "→",  "↑",
                               "↓",     "Home", "End", "Page Up",   "Page Down", "F1", "F11"};
    std::string name = "Space";
    if (chord.key >= key::enter) {
        name = names.at(static_cast<std::size_t>(chord.key - key::enter));
    } else if (chord.key != ' ') {
        name = std::string(1, static_cast<char>(std::toupper(chord.key)));
    }
    return std::string(chord.control ? "Ctrl+" : "") + (chord.shift ? "Shift+" : "") + name;
}

std::string keys_of(const CommandInfo& info) {
    const std::string first = name_of(info.chords.front());
    return info.numbered() ? first + " to " + name_of(info.chords.back()) : first;
}

}  // namespace clipjury::ui
