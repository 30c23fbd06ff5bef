#include <cmath>
#include <nlohmann/json.hpp>

#include "cli/clip_commands.hpp"
#include "cli/terminal.hpp"
#include "core/formats/csv.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

struct MeasuredClip {
    std::string name;
    Measurement measurement;
};

void print_measures_as_text(const std::vector<MeasuredClip>& clips) {
    std::string heading = "Frames";
    for (const Metric metric : all_metrics)
        heading += fmt::format("  {:>9}  {:>9}  {:>6}", name_of(metric), "Worst", "Frame");
    print_line(heading + "  Clip");
    for (const auto& [name, measurement] : clips) {
        std::string line = fmt::format("{:6}", measurement.frames());
        for (const Metric metric : all_metrics) {
            const MetricValues& values = measurement.of(metric);
            line += fmt::format("  {1:9.{0}f}  {2:9.{0}f}  {3:6}", metric == Metric::ssim ? 6 : 3,
                                values.overall, std::ranges::min(values.frames),
                                (measurement.first + values.worst()).value);
        }
        print_line(fmt::format("{}  {}", line, name));
    }
}

void print_measures_as_csv(const std::vector<MeasuredClip>& clips) {
    std::vector<std::string> cells{"clip", "frame", "reference_frame"};
    for (const Metric metric : all_metrics) cells.push_back(fold(name_of(metric)));
    std::string text = csv_line(cells);
    for (const auto& [name, measurement] : clips) {
        for (Frame at; at.value < measurement.frames(); ++at) {
            cells = {csv_cell(name), std::to_string(measurement.first.value + at.value),
                     std::to_string(measurement.of_reference[at.index()].value)};
            for (const MetricValues& values : measurement.metrics)
                cells.push_back(fmt::format("{:.6f}", values.frames[at.index()]));
            text += csv_line(cells);
        }
    }
    print_document(text);
}

// JSON has no infinity, so the library writes the PSNR of equal frames as null.
void print_measures_as_json(const std::string& reference, const std::vector<MeasuredClip>& clips) {
    auto list = nlohmann::ordered_json::array();
    for (const auto& [name, measurement] : clips) {
        nlohmann::ordered_json entry{
            {"clip", name},
            {"frames", measurement.frames()},
            {"first_frame", measurement.first.value},
            {"first_reference_frame", measurement.of_reference.front().value},
            {"notes", measurement.notes}};
        for (const Metric metric : all_metrics) {
            const MetricValues& values = measurement.of(metric);
            entry[fold(name_of(metric))] = {
                {"overall", std::round(values.overall * 1e6) / 1e6},
                {"worst_frame", (measurement.first + values.worst()).value},
                {"by_frame", values.frames}};
        }
        list.push_back(std::move(entry));
    }
    print_line(nlohmann::ordered_json{{"reference", reference}, {"clips", list}}.dump(2));
}

}  // namespace

void measure_command(const std::vector<ComparedClip>& clips, std::string_view format) {
    const std::string reference = printable_line(clips.front().file.string());
    std::vector<MeasuredClip> measured;
    for (std::size_t i = 1; i < clips.size(); ++i) {
        const std::string name = printable_line(clips[i].file.string());
        try {
            measured.push_back({name, measure_against(clips.front(), clips[i], show_progress)});
        } catch (const Error& reason) {
            fail("Cannot measure {} against {}: {}.", name, reference, reason.what());
        }
        for (const std::string& note : measured.back().measurement.notes)
            print_aside(fmt::format("{}: {}", name, note));
    }
    if (format == "json") return print_measures_as_json(reference, measured);
    (format == "csv" ? print_measures_as_csv : print_measures_as_text)(measured);
}

}  // namespace clipjury
