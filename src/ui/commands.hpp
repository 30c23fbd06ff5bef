// Everything that a user can do, in one table. Keys, buttons and the help all come from it.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "core/geometry.hpp"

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
    f11,
};
}  // namespace key

struct Chord {
    int key = 0;
    bool shift = false;
    bool control = false;

    bool operator==(const Chord&) const = default;
};

enum class Command {
    // Scoring
    score,
    confirm,
    put_off,
    undo,
    focus_next,
    focus_previous,
    first_unseen,
    inspect,
    sheet,
    back,
    // Moving
    step_back,
    step_forward,
    leap_back,
    leap_forward,
    first_stop,
    last_stop,
    play,
    shuttle_back,
    pause,
    shuttle_forward,
    slower,
    faster,
    loop_in,
    loop_out,
    // Looking
    next_view,
    pin,
    zoom_in,
    zoom_out,
    fit,
    actual_size,
    pan_left,
    pan_right,
    pan_up,
    pan_down,
    wipe_left,
    wipe_right,
    earlier,
    later,
    save,
    // Marking
    mark,
    note,
    box_view,
    previous_mark,
    next_mark,
    previous_lead,
    next_lead,
    // Pages
    select_left,
    select_right,
    select_up,
    select_down,
    page_up,
    page_down,
    previous_axis,
    next_axis,
    reveal,
    second_look,
    runoff,
    // Exporting
    export_reel,
    reel_layout,
    reel_size,
    reel_names,
    // Setting up
    choose_folder,
    demo,
    add_model,
    add_prompt,
    add_axis,
    add_files,
    place,
    remove,
    empty_grid,
    rename,
    edit,
    copy_text,
    reference,
    price,
    refuse,
    withdraw,
    swap,
    masks,
    corner,
    preset,
    rounds,
    trim,
    details,
    // Anywhere
    mute,
    help,
    full_screen,
    quit,
    // The pointer's own
    select,
    choose,
    open,
    scrub,
    zoom_at,
    pan,
    box,
    wipe_to,
    scroll,
};

// The screens that a command belongs to.
enum Context : unsigned {
    in_compare = 1,
    in_trial = 2,
    in_card = 4,
    in_sheet = 8,
    in_finish = 16,
    in_results = 32,
    in_text = 64,
    in_review = 128,  // One clip, opened from the contact sheet or for a second look.
    in_question = 256,
    in_export = 512,
    in_start = 1 << 10,
    in_grid = 1 << 11,
    in_masks = 1 << 12,
    in_rubric = 1 << 13,
    in_findings = 1 << 14,
    in_waiting = 1 << 15,
};

struct Action {
    Command command = Command::back;
    int value = 0;          // A score, a pane, a stop or a cell.
    Region at;              // The pointer's place and its movement, or a box.
    bool repeated = false;  // From a key that is being held.
};

struct CommandInfo {
    Command command;
    std::string_view group;
    std::string_view label;
    std::vector<Chord> chords;
    unsigned contexts = 0;
    bool repeats = false;  // While its key is held.

    // Its keys are digits, and the action carries the one that was pressed.
    [[nodiscard]] bool numbered() const { return chords.front().key == '1'; }
};

std::span<const CommandInfo> command_table();
const CommandInfo& info_of(Command command, Context context);

// What a key does on a screen. A held key gives nothing unless its command repeats.
std::optional<Action> action_for(Chord chord, Context context, bool held);

std::string name_of(Chord chord);
std::string keys_of(const CommandInfo& info);

}  // namespace clipjury::ui
