#include "cli/listings.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <nlohmann/json.hpp>

#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "decide/picks/study_picks.hpp"
#include "decide/team.hpp"
#include "record/pack_share.hpp"

namespace clipjury {
namespace {

using ListingJson = nlohmann::ordered_json;

// In ASCII, so that no control or direction code reaches a terminal.
void print_json(const ListingJson& json) {
    print_document(json.dump(2, ' ', true, ListingJson::error_handler_t::replace) + '\n');
}

ListingJson progress_json(std::span<const Axis> axes, const TeamMember& member) {
    ListingJson by_axis = ListingJson::object();
    for (std::size_t i = 0; i < axes.size(); ++i) {
        by_axis[axes[i].id] = {{"scored", member.axes[i].scored}, {"total", member.axes[i].total}};
    }
    return {{"name", member.name},
            {"scored", member.scores.scored},
            {"total", member.scores.total},
            {"revealed", member.revealed},
            {"axes", by_axis}};
}

void print_rater_progress(std::span<const Axis> axes, const TeamMember& member) {
    print_line(fmt::format("{}: {} of {} {}s{}{}", printable_line(member.name),
                           member.scores.scored, member.scores.total, member.noun,
                           member.scores.done() ? ", finished" : "",
                           member.revealed ? ", revealed" : ""));
    if (member.noun != std::string_view("score")) return;
    std::size_t widest = 0;
    for (const Axis& axis : axes) widest = std::max(widest, display_width(axis.name));
    for (std::size_t i = 0; i < axes.size(); ++i) {
        const std::string& name = axes[i].name;
        const Progress& progress = member.axes[i];
        print_line(fmt::format("  {}{}  {}", name, std::string(widest - display_width(name), ' '),
                               progress.total == 0
                                   ? "not in this study"
                                   : fmt::format("{} of {}", progress.scored, progress.total)));
    }
}

ListingJson packs_json(std::span<const PackSummary> packs) {
    ListingJson list = ListingJson::array();
    for (const PackSummary& pack : packs) {
        list.push_back({{"id", pack.id},
                        {"rater", pack.rater.empty() ? ListingJson() : ListingJson(pack.rater)},
                        {"web", pack.web},
                        {"returned", pack.returned},
                        {"cancelled", pack.cancelled}});
    }
    return list;
}

void print_packs_out(std::span<const PackSummary> packs) {
    for (const PackSummary& pack : packs) {
        if (pack.returned || pack.cancelled) continue;
        print_line(printable_line(fmt::format("The pack {}{}{} has not come back.", pack.id,
                                              pack.rater.empty() ? "" : " for ", pack.rater)));
    }
}

}  // namespace

void print_findings(std::span<const Finding> findings, bool json) {
    if (json) {
        ListingJson list = ListingJson::array();
        for (const Finding& finding : findings) {
            list.push_back({{"kind", name_of(finding.kind)},
                            {"severity", name_of(finding.severity)},
                            {"message", terminal_message(finding)},
                            {"remedy", name_of(finding.remedy.kind)}});
        }
        print_json({{"findings", list}});
        return;
    }
    if (findings.empty()) print_line("Nothing was found that would make the comparison unfair.");
    for (const Finding& finding : findings) {
        print_line(fmt::format("{}: {}", name_of(finding.severity),
                               printable_line(terminal_message(finding))));
    }
}

void print_progress(const Snapshot& snapshot, bool json) {
    const std::vector<Axis>& axes = snapshot.study.rubric().axes;
    const std::vector<PackSummary> packs = summarise_packs(snapshot.folder);
    const bool picks = snapshot.study.manifest().plan.picks.has_value();
    const int total = picks ? pick_progress(snapshot, "").total
                            : progress_of(whole_design(snapshot.study), Ledger()).total;
    const TeamView team = team_view(snapshot);
    std::vector<TeamMember> started;
    std::vector<TeamMember> waiting;
    for (const TeamMember& member : team.members) {
        (snapshot.find(member.name) != nullptr ? started : waiting).push_back(member);
    }
    if (json) {
        ListingJson list = ListingJson::array();
        for (const TeamMember& member : started) list.push_back(progress_json(axes, member));
        ListingJson not_started = ListingJson::array();
        for (const TeamMember& member : waiting) {
            not_started.push_back({{"name", member.name}, {"total", member.scores.total}});
        }
        print_json({{"raters", list},
                    {"total", total},
                    {"not_started", not_started},
                    {"race", team.race.empty() ? ListingJson() : ListingJson(team.race)},
                    {"packs", packs_json(packs)}});
        return;
    }
    if (team.members.empty()) {
        print_line(fmt::format("Nobody has started. Each rater has {} to give.",
                               counted(static_cast<std::size_t>(total), picks ? "pick" : "score")));
    }
    for (const TeamMember& member : started) print_rater_progress(axes, member);
    for (const TeamMember& member : waiting) {
        print_line(
            fmt::format("{}: not started, {} to give", printable_line(member.name),
                        counted(static_cast<std::size_t>(member.scores.total), member.noun)));
    }
    for (const TeamMember& member : team.members) {
        if (member.handed_to.empty()) continue;
        print_line(printable_line(
            fmt::format("What {} has not finished goes to {}.", member.name, member.handed_to)));
    }
    if (!team.race.empty()) print_line(printable_line(team.race));
    print_packs_out(packs);
}

void print_clip_facts(const ClipFacts& facts, bool json) {
    const Colour& colour = facts.colour;
    const std::string& writer = facts.matrix_writer;
    if (facts.missing_frames > 0) {
        print_aside(fmt::format("The sequence lacks {}. The frame before each gap is held.",
                                counted(static_cast<std::size_t>(facts.missing_frames), "frame")));
    }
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
                    {"damaged", facts.damaged},
                    {"missing_frames", facts.missing_frames},
                    {"sound_unreadable", facts.sound_unreadable},
                    {"matrix_writer", writer.empty() ? ListingJson() : ListingJson(writer)}});
        return;
    }
    const std::string_view sound = facts.has_sound ? "yes" : "no";
    const std::string guess =
        fmt::format(" (a guess: the file has no colour tags{})",
                    writer.empty() ? "" : fmt::format(", and {} writes this", writer));
    print_line(fmt::format(
        "Frames      {}\nSize        {}x{}\nDuration    {:.3f} s\nFrame rate  {:.5g} fps\n"
        "Sound       {}\nColour      {}{}, {} range, {}, {} bits",
        facts.frames, facts.size.width, facts.size.height, to_seconds(facts.duration), facts.fps,
        facts.sound_unreadable ? "cannot be decoded" : sound, name_of(colour.matrix),
        colour.matrix_guessed ? guess : "", colour.full_range ? "full" : "limited",
        name_of(colour.transfer), facts.bit_depth));
}

}  // namespace clipjury
