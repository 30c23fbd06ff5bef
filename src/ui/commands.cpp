#include "ui/commands.hpp"
#include "platform/keyboard.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <utility>

namespace clipjury::ui {
namespace {

constexpr Chord shift(int key) { return {key, true, false}; }
constexpr Chord control(int key) { return {key, false, true}; }
constexpr Chord control_shift(int key) { return {key, true, true}; }

const CommandInfo* with_chord(Chord chord, Context context) {
    const auto table = command_table();
    const auto found = std::ranges::find_if(table, [&](const CommandInfo& info) {
        return (info.contexts & context) != 0 && std::ranges::count(info.chords, chord) > 0;
    });
    return found == table.end() ? nullptr : &*found;
}

}  // namespace

std::span<const CommandInfo> command_table() {
    using enum Command;
    constexpr Context scoring = in_trial | in_correction;
    constexpr Context marking = in_compare | scoring;
    constexpr Context viewing = in_viewer;
    constexpr Context setting_up = in_grid | in_rubric | in_question | in_plan | in_findings;
    constexpr Context grids = in_sheet | in_results | in_grid;
    constexpr Context lists = grids | in_rubric | in_home | in_findings | in_raters | in_options;
    constexpr Context anywhere = ~0U;
    constexpr bool held = true;
    constexpr bool once = false;
    constexpr bool line = true;
    // clang-format off
    static const std::vector<CommandInfo> table = {
        {fault_limb, "", "Limb", {{'l'}}, in_fault},
        {fault_warp, "", "Warp", {{'w'}}, in_fault},
        {fault_flicker, "", "Flicker", {{'f'}}, in_fault},
        {fault_physics, "", "Physics", {{'p'}}, in_fault},
        {fault_text, "", "Text", {{'t'}}, in_fault},
        {fault_soft_frame, "", "Soft frame", {{'s'}}, in_fault},
        {fault_other, "", "Other", {{'o'}}, in_fault},

        // A Mac keeps Cmd+H and Cmd+M for itself.
        {home, "File", "Home", {platform::mac_keyboard ? control_shift('h') : control('h')}, ~(in_home | in_dialog | in_export | in_keys | in_options)},
        {choose_folder, "File", "Open a folder…", {{'o'}, control('o')}, in_home},
        {choose_list, "File", "Open a list of prompts or a spreadsheet…", {{'l'}}, in_home},
        {choose_clips, "File", "Compare clips…", {{'c'}}, in_home},
        {open_comparison, "File", "Open…", {control_shift('o')}, in_compare, once, line},
        {open_recent, "File", "Recent comparisons…", {control('r')}, in_home | in_compare},
        {save_comparison, "File", "Save the comparison…", {control_shift('s')}, in_compare},
        {demo, "File", "Take the tour", {{'d'}}, in_home},
        {demo_sweep, "File", "Try picks on a sweep of checkpoints", {{'p'}}, in_home},
        {save_view, "File", "Save the view as a picture", {control('s')}, in_compare | in_wall, once, line},
        {save_panes, "File", "Save every pane at full size", {control('p')}, in_compare},
        {export_marks, "File", "Export the marks as CSV…", {control(platform::mac_keyboard ? 'k' : 'm')}, in_compare},
        {export_markers, "File", "Export the marks as an EDL…", {control_shift('m')}, in_compare},
        {export_page, "File", "Save the page…", {control('s')}, in_results, once, line},
        {export_scores, "File", "Save the scores…", {control_shift('s')}, in_results},
        {export_selects, "File", "Export the selects…", {control_shift('e')}, in_results},
        {export_reel, "File", "Export a reel…", {control('e')}, in_compare | in_wall | in_results},
        {quit, "File", "Quit", {control('q')}, anywhere, once, line},

        {confirm, "Study", "Score", {{key::enter}}, in_home},
        {set_up, "Study", "Set up", {{'e'}}, in_home},
        {raters, "Study", "Raters", {{'t'}}, in_home},
        {results, "Study", "Results", {{'r'}}, in_home | in_raters},
        {add_files, "Study", "Add the new clips", {{'a'}}, in_home},
        {forget, "Study", "Remove from this list", {{key::del}}, in_home, once, line},
        {edit_conclusion, "Study", "Write the conclusion", {{'e'}}, in_results},
        {reset_weights, "Study", "Back to the locked weights", {{key::backspace}}, in_results},
        {runoff, "Study", "Start a run-off…", {{'o'}}, in_results},
        {score_shortlist, "Study", "Score the shortlist…", {{'l'}}, in_results},
        {next_study, "Study", "Start the next study…", {{'n'}}, in_results | in_home},
        {star, "Study", "Star this take", {control('d')}, in_evidence},
        {next_item, "Study", "Next in the list", {{key::page_down}}, in_evidence},
        {previous_item, "Study", "Previous in the list", {{key::page_up}}, in_evidence},
        {next_file, "Study", "Next seed", {{'n'}}, in_evidence},
        {next_item, "Study", "Next prompt", {{key::page_down}, {key::down}}, in_wall},
        {previous_item, "Study", "Previous prompt", {{key::page_up}, {key::up}}, in_wall},
        {next_file, "Study", "Next seed", {{'n'}}, in_wall},
        {previous_file, "Study", "Previous seed", {shift('n')}, in_wall},
        {withdraw, "Study", "Leave this model out, or bring it back", {{'x'}, {key::del}}, in_wall, once, line},
        {undo, "Study", "Undo that", {control('z')}, in_wall},
        {choose_clips, "Study", "Mark or measure these clips", {{'c'}}, in_wall, once, line},
        {set_up, "Study", "Set up", {control('u')}, in_results | in_raters | in_wall, once, line},
        {raters, "Study", "Raters", {control('r')}, in_results | setting_up},
        {add_rater, "Raters", "Add a rater", {{'a'}}, in_raters},
        {make_pack, "Raters", "Make their pack…", {{'p'}}, in_raters},
        {copy_message, "Raters", "Copy a covering message", {control('c')}, in_raters},
        {collect, "Raters", "Collect returned scores…", {{'o'}}, in_raters},
        {remove, "Raters", "Cancel their pack", {{'x'}, {key::del}}, in_raters},

        {undo, "Edit", "Undo", {control('z')}, setting_up},
        {add_model, "Edit", "Add a model", {{'m'}}, in_grid, once, line},
        {add_prompt, "Edit", "Add a prompt", {{'p'}}, in_grid},
        {rename, "Edit", "Rename, or merge", {{'n'}}, in_grid},
        {price, "Edit", "The model's price", {{'c'}}, in_grid, once, line},
        {withdraw, "Edit", "Leave the model out, or include it", {{'w'}}, in_grid},
        {edit, "Edit", "The prompt's text", {{'e'}}, in_grid, once, line},
        {copy_text, "Edit", "Copy the prompt's text", {control('c')}, in_grid},
        {reference, "Edit", "Add or remove a reference image", {{'i'}}, in_grid},
        {add_files, "Clips", "Add clips…", {{'a'}}, in_grid},
        {place, "Clips", "Place the chosen file here", {{' '}}, in_grid},
        {refuse, "Clips", "The model refused this prompt", {{'r'}}, in_grid},
        {remove, "Clips", "Leave out", {{'x'}, {key::del}}, in_grid, once, line},
        {empty_grid, "Clips", "Leave every clip out", {shift('x')}, in_grid},
        {swap, "Clips", "Fields and roles", {{'s'}}, in_grid, once, line},
        {preview, "Clips", "Preview this prompt, blind", {{'v'}}, in_grid},
        {wall, "Clips", "See all models side by side, named", {shift('v')}, in_grid},
        {masks, "Clips", "Mask logos…", {{'k'}}, in_grid},
        {choose_clips, "Clips", "Add clips…", {control('o')}, in_compare},
        {remove, "Clips", "Remove this clip", {{key::del}}, in_compare},
        {rename, "Clips", "Relabel this clip…", {shift('n')}, in_compare},
        {move_left, "Clips", "Move this clip left", {control_shift(key::left)}, in_compare, once, line},
        {move_right, "Clips", "Move this clip right", {control_shift(key::right)}, in_compare},
        {earlier, "Clips", "Shift this clip a frame earlier", {shift('['), {'{'}}, in_compare, held, line},
        {later, "Clips", "Shift this clip a frame later", {shift(']'), {'}'}}, in_compare, held},
        {score_these, "Clips", "Score these, blind…", {control(key::enter)}, in_compare, once, line},
        {next_file, "", "Choose the next file", {{key::tab}}, in_grid, held},
        {previous_file, "", "Choose the file before", {shift(key::tab)}, in_grid, held},
        {mask_top_left, "Masks", "Cover the top left", {{'1'}}, in_masks},
        {mask_top_right, "Masks", "Cover the top right", {{'2'}}, in_masks},
        {mask_bottom_left, "Masks", "Cover the bottom left", {{'3'}}, in_masks},
        {mask_bottom_right, "Masks", "Cover the bottom right", {{'4'}}, in_masks},
        {remove, "Masks", "Remove the last", {{'x'}, {key::del}}, in_masks, once, line},
        {show_clip, "Masks", "Show a clip, unnamed", {{key::tab}}, in_masks},
        {edit, "Edit", "Change the field", {{'e'}, {' '}}, in_rubric, once, line},
        {add_axis, "Edit", "Add an axis…", {{'a'}}, in_rubric},
        {remove, "Edit", "Remove this axis", {{'x'}, {key::del}}, in_rubric},
        {preset, "Edit", "Start again from the other preset", {{'p'}}, in_rubric},
        {race, "Edit", "Score as a race", {{'r'}}, in_plan, once, line},
        {require_sound, "Edit", "The choice must make sound", {{'m'}}, in_plan},
        {use_suggestion, "Edit", "Use the suggested plan", {{'u'}}, in_plan},
        {apply_remedy, "Edit", "Do what the finding advises", {{' '}}, in_findings, once, line},
        {details, "Edit", "Show the findings in detail", {{'d'}}, in_findings},
        {rounds, "Edit", "Score in rounds", {{'o'}}, in_findings, once, line},
        {trim, "Edit", "Trim to the shortest clip", {{'t'}}, in_findings},
        {crop, "Edit", "Crop to one shape", {{'c'}}, in_findings},
        {refusal_policy, "Edit", "A refusal scores 1", {{'r'}}, in_findings},

        {score_1, "Score", "Give a 1", {{'1'}}, scoring | in_sheet},
        {score_2, "Score", "Give a 2", {{'2'}}, scoring | in_sheet},
        {score_3, "Score", "Give a 3", {{'3'}}, scoring | in_sheet},
        {score_4, "Score", "Give a 4", {{'4'}}, scoring | in_sheet},
        {score_5, "Score", "Give a 5", {{'5'}}, scoring | in_sheet},
        {score_1, "Score", "A is the best", {{'1'}}, in_pick},
        {score_2, "Score", "B is the best", {{'2'}}, in_pick},
        {score_3, "Score", "C is the best", {{'3'}}, in_pick},
        {score_4, "Score", "D is the best", {{'4'}}, in_pick},
        {no_difference, "Score", "No difference", {{'0'}}, in_pick},
        {confirm, "Score", "Next trial", {{key::enter}}, in_trial, once, line},
        {put_off, "Score", "Put this trial off", {{key::page_down}}, in_trial},
        {undo, "Score", "Undo", {{key::backspace}, control('z')}, in_trial | in_pick | in_card | in_finish},
        {first_unseen, "Score", "First unseen frame", {{'u'}}, scoring},
        {sheet, "Score", "Contact sheet", {{'c'}}, in_trial | in_card | in_finish, once, line},
        {second_look, "Score", "Look again where raters differ", {{'l'}}, in_finish},
        {reveal, "Score", "Reveal the names…", {{'r'}}, in_finish},
        {back, "Score", "Stop, or finish early", {{key::escape}}, in_trial | in_pick | in_card},
        {scroll_prompt, "", "Scroll a long prompt", {{key::page_up}}, scoring | in_pick},

        {next_view, "View", "Next view", {{'v'}}, viewing},
        {view_grid, "View", "Grid", {}, viewing},
        {view_solo, "View", "Solo", {}, viewing},
        {view_wipe, "View", "Wipe", {}, viewing},
        {view_difference, "View", "Difference", {}, viewing},
        {view_onion, "View", "Onion skin", {shift('o')}, viewing},
        {pin, "View", "Pin the first frame or reference", {{'p'}}, viewing},
        {choose_anchor, "View", "Compare the others with this clip", {{'a'}}, viewing, once, line},
        {next_rival, "View", "Compare with the next clip", {shift('a')}, viewing},
        {more_gain, "View", "More difference gain", {{'d'}}, viewing},
        {less_gain, "View", "Less difference gain", {shift('d')}, viewing},
        {focus_next, "View", "Focus the next pane", {{key::tab}}, viewing, once, line},
        {focus_previous, "View", "Focus the pane before", {shift(key::tab)}, viewing},
        {zoom_in, "View", "Zoom in", {{'='}, shift('='), {'+'}}, viewing, held, line},
        {zoom_out, "View", "Zoom out", {{'-'}}, viewing, held},
        {fit, "View", "Fit", {{'f'}}, viewing},
        {actual_size, "View", "1:1", {{'z'}}, viewing},
        {larger, "View", "Larger interface", {control('+'), control('='), control_shift('=')}, anywhere, once, line},
        {smaller, "View", "Smaller interface", {control('-')}, anywhere},
        {usual_size, "View", "Usual interface size", {control('0')}, anywhere},
        {full_screen, "View", "Full screen", {{key::f11}}, anywhere},
        {pan_left, "", "Pan left", {control(key::left)}, viewing, held},
        {pan_right, "", "Pan right", {control(key::right)}, viewing, held},
        {pan_up, "", "Pan up", {control(key::up)}, viewing, held},
        {pan_down, "", "Pan down", {control(key::down)}, viewing, held},
        {wipe_left, "", "Move the wipe or the mix left", {{'q'}}, viewing, held},
        {wipe_right, "", "Move the wipe or the mix right", {{'w'}}, viewing, held},

        {brighter, "Picture", "More exposure", {{'e'}}, viewing, held},
        {darker, "Picture", "Less exposure", {shift('e')}, viewing, held},
        {more_gamma, "Picture", "More gamma", {{'y'}}, viewing, held},
        {less_gamma, "Picture", "Less gamma", {shift('y')}, viewing, held},
        {next_channel, "Picture", "Next channel", {shift('c')}, viewing, once, line},
        {channel_all, "Picture", "All channels", {}, viewing},
        {channel_red, "Picture", "Red", {}, viewing},
        {channel_green, "Picture", "Green", {}, viewing},
        {channel_blue, "Picture", "Blue", {}, viewing},
        {channel_luma, "Picture", "Luma", {}, viewing},
        {channel_alpha, "Picture", "Alpha", {}, viewing},
        {as_it_is, "Picture", "Reset exposure, gamma and channel", {shift('r')}, viewing, once, line},
        {readout, "Picture", "Pixel readout", {shift('p')}, viewing, once, line},
        {histogram, "Picture", "Histogram", {{'h'}}, viewing},

        {next_measure, "Measure", "Next measure, or none", {{'c'}}, in_compare},
        {show_psnr, "Measure", "PSNR", {}, in_compare},
        {show_ssim, "Measure", "SSIM", {}, in_compare},
        {worst_frame, "Measure", "Go to the worst frame", {{'u'}}, in_compare, once, line},

        {play, "Playback", "Play or pause", {{' '}}, viewing},
        {inspect, "Playback", "Inspect every frame in turn", {{'s'}}, viewing},
        {step_back, "Playback", "Step back", {{key::left}, {','}}, viewing, held, line},
        {step_forward, "Playback", "Step forward", {{key::right}, {'.'}}, viewing, held},
        {leap_back, "Playback", "Ten steps back", {shift(key::left), shift(',')}, viewing, held},
        {leap_forward, "Playback", "Ten steps forward", {shift(key::right), shift('.')}, viewing, held},
        {first_stop, "Playback", "Go to the start", {{key::home}}, viewing},
        {last_stop, "Playback", "Go to the end", {{key::end}}, viewing},
        {go_to_frame, "Playback", "Go to a frame…", {control('g')}, in_compare},
        {show_timecode, "Playback", "Timecode", {{'t'}}, in_compare},
        {shuttle_back, "Playback", "Shuttle back", {{'j'}}, viewing, once, line},
        {pause, "Playback", "Pause", {{'k'}}, viewing},
        {shuttle_forward, "Playback", "Shuttle forward", {{'l'}}, viewing},
        {slower, "Playback", "Slower", {{'['}}, viewing},
        {faster, "Playback", "Faster", {{']'}}, viewing},
        {loop_in, "Playback", "Loop from here, or clear", {{'i'}}, viewing, once, line},
        {loop_out, "Playback", "Loop to here, or clear", {{'o'}}, viewing},
        {mute, "Playback", "Mute", {{'m'}}, viewing},

        {mark, "Marks", "Mark this frame, or unmark it", {{'x'}}, marking},
        {note, "Marks", "Write a note on this frame", {{'n'}}, marking},
        {box_view, "Marks", "Box the view (or Shift+drag)", {{'b'}}, marking},
        {previous_mark, "Marks", "Previous mark", {{key::up}}, marking | in_evidence, once, line},
        {next_mark, "Marks", "Next mark", {{key::down}}, marking | in_evidence},
        {previous_hint, "Marks", "Previous suspect frame or sound", {shift('g')}, marking | in_evidence},
        {next_hint, "Marks", "Next suspect frame or sound", {{'g'}}, marking | in_evidence},
        {masks, "Marks", "Mask a logo, for everyone…", {shift('m')}, in_trial | in_pick, once, line},

        {help, "Help", "Keys", {{'?'}, {key::f1}, shift('/')}, ~(in_dialog | in_export | in_options)},
        {about, "Help", "About clipjury", {}, ~(in_dialog | in_export)},

        {reel_layout, "", "Strip, grid or sequence", {{'v'}}, in_export},
        {reel_size, "", "Full size or preview", {{'p'}}, in_export},
        {reel_names, "", "Blind or named", {{'n'}}, in_export},
        {reel_short, "", "Every prompt, or a short version", {{'l'}}, in_export},
        {choose_place, "", "Choose where to save it", {{'s'}}, in_export},
        {open_folder, "", "Open the folder", {{'o'}}, in_dialog},
        {select_left, "", "Left", {{key::left}}, grids, held},
        {select_right, "", "Right", {{key::right}}, grids, held},
        {select_up, "", "Up", {{key::up}}, lists, held},
        {select_down, "", "Down", {{key::down}}, lists, held},
        {page_up, "", "Up a page", {{key::page_up}}, in_results | in_grid | in_findings, held},
        {page_down, "", "Down a page", {{key::page_down}, {' '}}, in_results, held},
        {page_down, "", "Down a page", {{key::page_down}}, in_grid | in_findings, held},
        {next_tab, "", "Next axis", {{key::tab}}, in_sheet | in_rubric},
        {previous_tab, "", "Previous axis", {shift(key::tab)}, in_sheet | in_rubric},
        {next_tab, "", "Next tab", {{key::tab}}, in_results},
        {previous_tab, "", "Previous tab", {shift(key::tab)}, in_results},
        {confirm, "", "Open the clips", {{key::enter}}, in_sheet | in_results},
        {confirm, "", "Go on", {{key::enter}}, ~(in_home | in_trial | in_pick | in_sheet | in_results | in_compare | in_wall | in_fault | in_evidence)},
        {back, "", "Go back", {{key::escape}}, ~(in_trial | in_pick | in_card | in_home | in_fault)},
    };
    // clang-format on
    return table;
}

std::optional<int> score_of(Command command) {
    if (command < Command::score_1 || command > Command::score_5) return std::nullopt;
    return std::to_underlying(command) - std::to_underlying(Command::score_1) + 1;
}

Command command_for_score(int score) {
    return static_cast<Command>(std::to_underlying(Command::score_1) + score - 1);
}

const CommandInfo* find_command(Command command, Context context) {
    const auto table = command_table();
    const auto found = std::ranges::find_if(table, [&](const CommandInfo& info) {
        return info.command == command && (info.contexts & context) != 0;
    });
    return found == table.end() ? nullptr : &*found;
}

const CommandInfo* command_for(Chord chord, std::string_view typed, Context context) {
    // AZERTY needs Shift for a digit, and its users will press it.
    if (chord.key >= '0' && chord.key <= '9') chord.shift = false;
    if (const CommandInfo* info = with_chord(chord, context)) return info;
    const bool sign = typed.size() == 1 && std::ispunct(static_cast<unsigned char>(typed[0])) != 0;
    return sign ? with_chord({typed[0]}, context) : nullptr;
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
    return (chord.control ? std::string(platform::control_key_name) + "+" : "") +
           (chord.shift ? "Shift+" : "") + name;
}

std::string keys_of(const CommandInfo& info) {
    return info.chords.empty() ? "" : name_of(info.chords.front());
}

}  // namespace clipjury::ui
