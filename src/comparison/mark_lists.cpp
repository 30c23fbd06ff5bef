#include "comparison/mark_lists.hpp"

#include <algorithm>
#include <array>

#include "core/formats/csv.hpp"
#include "core/pane_letter.hpp"
#include "core/text.hpp"
#include "playback/stops.hpp"
#include "reel/timing.hpp"

namespace clipjury {
namespace {

struct Marker {
    std::size_t pane = 0;
    std::string name;
    std::string note;
};

// A bar would start another field, and a line break another event.
std::string edl_words(std::string_view text) {
    std::string line = printable_line(text);
    std::ranges::replace(line, '|', '/');
    return line;
}

}  // namespace

std::string marks_csv(const Comparison& comparison, ClipFrameNames names) {
    std::string text =
        csv_line(std::vector<std::string>{"pane", "label", "file", "frame", "timecode", "seconds",
                                          "note", "box_x", "box_y", "box_width", "box_height"});
    const std::vector<std::string> labels = comparison.labels();
    for (std::size_t pane = 0; pane < labels.size(); ++pane) {
        const std::optional<FrameNames>& own = names[pane];
        for (const Mark& mark : comparison.marks_of(pane)) {
            std::vector<std::string> cells{
                pane_letter(pane),
                csv_cell(labels[pane]),
                csv_cell(comparison.clips[pane].file.string()),
                std::to_string(own ? own->number(mark.frame) : mark.frame.value),
                own ? own->timecode(mark.frame) : "",
                own ? fmt::format("{:.3f}", to_seconds(own->start(mark.frame))) : "",
                csv_cell(mark.note)};
            const Region box = mark.box.value_or(Region{});
            for (const double edge : {box.x, box.y, box.width, box.height})
                cells.push_back(mark.box ? fmt::format("{:.4f}", edge) : "");
            text += csv_line(cells);
        }
    }
    return text;
}

std::string marks_edl(const Comparison& comparison, ClipFrameNames names) {
    const std::vector<std::string> labels = comparison.labels();
    std::vector<Time> offsets(labels.size());
    Time earliest = Time::max();
    Time length = std::chrono::seconds(1);
    for (std::size_t pane = 0; pane < labels.size(); ++pane) {
        if (!names[pane]) continue;
        offsets[pane] = reel::time_of(comparison.clips[pane].offset, *names[pane]->times());
        earliest = std::min(earliest, offsets[pane]);
        length = std::min(length, names[pane]->frame_length());
    }
    // Resolve holds one marker on a frame, so marks that meet are joined.
    std::map<int, Marker> markers;
    for (std::size_t pane = 0; pane < labels.size(); ++pane) {
        if (!names[pane]) continue;
        for (const Mark& mark : comparison.marks_of(pane)) {
            const Time time = names[pane]->start(mark.frame) + offsets[pane] - earliest;
            const auto count =
                static_cast<int>((time - rounding_slack + length - Time{1}) / length);
            Marker& marker = markers.try_emplace(count, Marker{pane}).first->second;
            // Each starts with its letter, so that no line can be taken for an event's number.
            const auto add = [&](std::string& to, std::string_view words) {
                to += fmt::format("{}{}: {}", to.empty() ? "" : "; ", pane_letter(pane),
                                  edl_words(words));
            };
            add(marker.name, labels[pane]);
            if (!mark.note.empty()) add(marker.note, mark.note);
        }
    }
    constexpr std::array colours{"Blue", "Green",  "Yellow",  "Red", "Cyan",
                                 "Pink", "Purple", "Fuchsia", "Rose"};
    const TimecodeRate rate{nearest(1 / to_seconds(length))};
    const int hour = 3600 * rate.frames_a_second;
    std::string text = "TITLE: clipjury marks\r\nFCM: NON-DROP FRAME\r\n\r\n";
    for (int event = 1; const auto& [count, marker] : markers) {
        text += fmt::format("{0:03}  001      V     C        {1} {2} {1} {2}  \r\n", event++,
                            rate.label(hour + count), rate.label(hour + count + 1));
        text += fmt::format("{} |C:ResolveColor{} |M:{} |D:1\r\n\r\n", marker.note,
                            colours.at(marker.pane % colours.size()), marker.name);
    }
    return text;
}

}  // namespace clipjury
