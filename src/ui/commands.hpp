// Everything that a user can ask for by name, in one table. Keys, menus, buttons, tooltips and the
// list of keys all come from it. A command carries no value: what the pointer does with a place or
// a thing is an event of the screen's own.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace clipjury::ui {

// A key that types a character is that character, in lower case. The others follow.
namespace key {
enum : int {
    enter = 0x110000,
    escape,
    tab,
    backspace,
    del,
    left,
    right,
    up,
    down,
    home,
    end,
    page_up,
    page_down,
    f1,
    f11
};
}  // namespace key

struct Chord {
    int key = 0;
    bool shift = false;
    bool control = false;

    bool operator==(const Chord&) const = default;
};

// clang-format off
enum class Command {
    // Anywhere
    confirm, back, home, help, about, full_screen, larger, smaller, usual_size, quit,
    // Lists, grids and tabs
    select_left, select_right, select_up, select_down, page_up, page_down, next_tab, previous_tab,
    // Scoring
    score_1, score_2, score_3, score_4, score_5, no_difference, put_off, undo, focus_next, focus_previous,
    first_unseen, sheet, second_look, reveal, scroll_prompt,
    // Moving
    step_back, step_forward, leap_back, leap_forward, first_stop, last_stop, play, shuttle_back,
    pause, shuttle_forward, slower, faster, inspect, loop_in, loop_out, earlier, later, mute,
    // Looking
    next_view, view_grid, view_solo, view_wipe, view_difference, view_onion, pin, zoom_in, zoom_out,
    fit, actual_size, pan_left, pan_right, pan_up, pan_down, wipe_left, wipe_right, choose_anchor,
    next_rival, more_gain, less_gain, readout, histogram,
    // Adjusting. The channels are in the order of Channel.
    brighter, darker, more_gamma, less_gamma, next_channel, channel_all, channel_red, channel_green,
    channel_blue, channel_luma, channel_alpha, as_it_is,
    // Comparing. The measures are in the order of Metric.
    move_left, move_right, go_to_frame, show_timecode, next_measure, show_psnr, show_ssim,
    worst_frame, score_these, open_comparison, open_recent, save_comparison, save_panes, export_marks,
    export_markers, wall,
    // Marking. The faults are in the order of Fault.
    mark, note, box_view, previous_mark, next_mark, previous_hint, next_hint,
    fault_limb, fault_warp, fault_flicker, fault_physics, fault_text, fault_soft_frame, fault_other,
    // Results
    runoff, score_shortlist, next_study, star, export_selects,
    edit_conclusion, reset_weights, next_item, previous_item,
    // Saving
    save_view, export_page, export_scores, export_reel, reel_layout, reel_size, reel_names, reel_short,
    choose_place, open_folder,
    // Home
    choose_folder, choose_list, choose_clips, demo, demo_sweep, set_up, results, raters, forget,
    // Setting up
    add_model, add_prompt, add_axis, add_files, next_file, previous_file, place, remove, empty_grid,
    rename, edit, copy_text, reference, price, refuse, withdraw, swap, preview, masks, mask_top_left,
    mask_top_right, mask_bottom_left, mask_bottom_right, show_clip, preset, rounds, trim, crop,
    refusal_policy, details, apply_remedy, race, require_sound, use_suggestion,
    // Raters
    add_rater, make_pack, copy_message, collect,
};
// clang-format on

// From 1 to 5, for the commands that give a score.
std::optional<int> score_of(Command command);
Command command_for_score(int score);
// Whether it judges the clips on screen. Among picks, a score's command picks that pane.
inline bool is_an_answer(Command command) {
    return score_of(command) || command == Command::no_difference;
}

// The screens that a command belongs to. A screen may be in several.
using Context = unsigned;
inline constexpr Context in_compare = 1U << 0;
inline constexpr Context in_trial = 1U << 1;
inline constexpr Context in_correction = 1U << 2;  // From the contact sheet, or a second look.
inline constexpr Context in_preview = 1U << 3;     // Unnamed clips, from set-up.
inline constexpr Context in_fault = 1U << 4;  // Beside another, while a mark asks what is wrong.
inline constexpr Context in_card = 1U << 5;
inline constexpr Context in_sheet = 1U << 6;
inline constexpr Context in_finish = 1U << 7;
inline constexpr Context in_results = 1U << 8;
inline constexpr Context in_evidence = 1U << 9;  // Clips opened from the results.
inline constexpr Context in_dialog = 1U << 10;
inline constexpr Context in_export = 1U << 11;
inline constexpr Context in_home = 1U << 12;
inline constexpr Context in_grid = 1U << 13;
inline constexpr Context in_masks = 1U << 14;
inline constexpr Context in_rubric = 1U << 15;
inline constexpr Context in_plan = 1U << 16;
inline constexpr Context in_findings = 1U << 17;
inline constexpr Context in_raters = 1U << 18;
inline constexpr Context in_keys =
    1U << 19;  // Beside in_dialog, so that the key which opens it closes it.
inline constexpr Context in_options = 1U << 20;  // Beside in_dialog, for one with a list.
inline constexpr Context in_wall = 1U << 24;
inline constexpr Context in_pick = 1U << 28;
inline constexpr Context in_question = 1U << 29;  // Set-up's step for picks.
// Where clips play, every key is the table's. Elsewhere ImGui moves among widgets with the rest.
inline constexpr Context in_viewer =
    in_compare | in_trial | in_pick | in_correction | in_preview | in_evidence | in_wall;

struct CommandInfo {
    Command command;
    std::string_view menu;  // Empty for a key that only moves about a screen.
    const char* label;
    std::vector<Chord> chords;
    Context contexts = 0;
    bool repeats = false;       // While its key is held.
    bool starts_group = false;  // A menu has a line above it.
};

// Where two rows have one key, the first that applies has it.
std::span<const CommandInfo> command_table();
// Null if the command is not offered there.
const CommandInfo* find_command(Command command, Context context);

// What a key does on a screen. Where the key itself means nothing, the sign that it typed counts,
// because every layout has its own place for such as "]" and "=".
const CommandInfo* command_for(Chord chord, std::string_view typed, Context context);

std::string name_of(Chord chord);
// Its first key; empty if it has none.
std::string keys_of(const CommandInfo& info);

}  // namespace clipjury::ui
