#include "cli/listings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

using ListingJson = nlohmann::ordered_json;

// In ASCII, so that no control or direction code reaches a terminal.
void print_json(const ListingJson& json) {
    print_document(json.dump(2, ' ', true, ListingJson::error_handler_t::replace) + '\n');
}

ListingJson progress_json(const Design& design, const RaterRecord& record) {
    const Progress all = progress_of(design, record.ledger);
    ListingJson axes = ListingJson::object();
    for (AxisId axis; axis.index() < design.axes.size(); ++axis) {
        const Progress progress = progress_of(design, record.ledger, axis);
        axes[design.axis(axis).id] = {{"scored", progress.scored}, {"total", progress.total}};
    }
    return {{"name", record.name},
            {"scored", all.scored},
            {"total", all.total},
            {"revealed", record.ledger.revealed()},
            {"axes", axes}};
}

void print_rater_progress(const Design& design, const RaterRecord& record) {
    const Progress all = progress_of(design, record.ledger);
    print_line(fmt::format("{}: {} of {} scores{}{}", printable_line(record.name), all.scored,
                           all.total, all.done() ? ", finished" : "",
                           record.ledger.revealed() ? ", revealed" : ""));
    std::size_t widest = 0;
    for (const Axis& axis : design.axes) widest = std::max(widest, display_width(axis.name));
    for (AxisId axis; axis.index() < design.axes.size(); ++axis) {
        const std::string& name = design.axis(axis).name;
        const Progress progress = progress_of(design, record.ledger, axis);
        print_line(fmt::format("  {}{}  {}", name, std::string(widest - display_width(name), ' '),
                               progress.total == 0
                                   ? "not in this study"
                                   : fmt::format("{} of {}", progress.scored, progress.total)));
    }
}

}  // namespace

void print_findings(std::span<const Finding> findings, bool json) {
    if (json) {
        ListingJson list = ListingJson::array();
        for (const Finding& finding : findings) {
            list.push_back({{"kind", name_of(finding.kind)},
                            {"severity", name_of(finding.severity)},
                            {"message", finding.message}});
        }
        print_json({{"findings", list}});
        return;
    }
    if (findings.empty()) print_line("Nothing was found that would make the comparison unfair.");
    for (const Finding& finding : findings) {
        print_line(
            fmt::format("{}: {}", name_of(finding.severity), printable_line(finding.message)));
    }
}

void print_progress(const Study& study, std::span<const RaterRecord> records, bool json) {
    const Design& design = study.design();
    const int total = progress_of(design, Ledger()).total;
    if (json) {
        ListingJson list = ListingJson::array();
        for (const RaterRecord& record : records) list.push_back(progress_json(design, record));
        print_json({{"raters", list}, {"total", total}});
        return;
    }
    if (records.empty()) {
        print_line(fmt::format("Nobody has started. Each rater has {} to give.",
                               counted(static_cast<std::size_t>(total), "score")));
    }
    for (const RaterRecord& record : records) print_rater_progress(design, record);
}

void print_clip_facts(const ClipFacts& facts, bool json) {
    const Colour& colour = facts.colour;
    if (json) {
        print_json({{"frames", facts.frames},
                    {"width", facts.size.width},
                    {"height", facts.size.height},
                    {"duration", to_seconds(facts.duration)},
                    {"has_sound", facts.has_sound},
                    {"fps", facts.fps},
                    {"matrix", name_of(colour.matrix)},
                    {"matrix_guessed", colour.matrix_guessed},
                    {"full_range", colour.full_range},
                    {"transfer", name_of(colour.transfer)},
                    {"bit_depth", facts.bit_depth},
                    {"damaged", facts.damaged}});
        return;
    }
    print_line(fmt::format(
        "Frames      {}\nSize        {}x{}\nDuration    {:.3f} s\nFrame rate  {:.5g} fps\n"
        "Sound       {}\nColour      {}{}, {} range, {}, {} bits",
        facts.frames, facts.size.width, facts.size.height, to_seconds(facts.duration), facts.fps,
        facts.has_sound ? "yes" : "no", name_of(colour.matrix),
        colour.matrix_guessed ? " (a guess: the file has no colour tags)" : "",
        colour.full_range ? "full" : "limited", name_of(colour.transfer), facts.bit_depth));
}

}  // namespace clipjury
