#include "report/input/race_record.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

namespace clipjury {
namespace {

using RaceJson = nlohmann::json;

constexpr int race_entry_format = 1;
constexpr int most_strictness = 100;

RaceJson checkpoint_model_json(const CheckpointModel& model, const Rubric& rubric) {
    RaceJson prompts = RaceJson::array();
    for (const AxisMeans& means : model.means) {
        RaceJson by_axis = RaceJson::object();
        for (std::size_t axis = 0; axis < means.size(); ++axis) {
            if (means[axis]) by_axis[rubric.axes[axis].id] = *means[axis];
        }
        prompts.push_back(std::move(by_axis));
    }
    return {{"name", model.name},
            {"means", std::move(prompts)},
            {"usable", model.clips.usable},
            {"clips", model.clips.clips},
            {"attempts", model.clips.attempts}};
}

CheckpointModel read_checkpoint_model(const RaceJson& json, const Rubric& rubric) {
    CheckpointModel model{.name = json.at("name"),
                          .clips = {json.at("usable"), json.at("clips"), json.at("attempts")}};
    for (const RaceJson& by_axis : json.at("means")) {
        AxisMeans& means = model.means.emplace_back(rubric.axes.size());
        for (std::size_t axis = 0; axis < means.size(); ++axis) {
            const auto found = by_axis.find(rubric.axes[axis].id);
            if (found != by_axis.end()) means[axis] = found->get<double>();
        }
    }
    return model;
}

// Whether every model has a total on every prompt.
bool is_whole(const Checkpoint& checkpoint, const RaceStart& start, const Rubric& rubric) {
    const auto has_a_total = [&](const AxisMeans& means) {
        bool ranked = false;
        for (std::size_t axis = 0; axis < means.size(); ++axis) {
            if (!means[axis]) continue;
            if (*means[axis] < lowest_score || *means[axis] > highest_score) return false;
            ranked = ranked || std::ranges::count(start.axes, rubric.axes[axis].id) > 0;
        }
        return ranked;
    };
    return !checkpoint.prompts.empty() && !checkpoint.models.empty() &&
           checkpoint.strictness >= 1 && checkpoint.strictness <= most_strictness &&
           std::ranges::all_of(checkpoint.models, [&](const CheckpointModel& model) {
               return model.means.size() == checkpoint.prompts.size() &&
                      std::ranges::all_of(model.means, has_a_total);
           });
}

}  // namespace

std::string race_entry_text(const RaceEntry& entry, const Rubric& rubric) {
    const RaceStart& start = entry.start;
    RaceJson json{{"format", race_entry_format},
                  {"at", entry.at},
                  {"start",
                   {{"models", start.models},
                    {"ineligible", start.ineligible},
                    {"field", start.field},
                    {"axes", start.axes},
                    {"margin", start.margin},
                    {"run_off", start.run_off},
                    {"planned", start.planned}}}};
    if (entry.checkpoint) {
        RaceJson models = RaceJson::array();
        for (const CheckpointModel& model : entry.checkpoint->models) {
            models.push_back(checkpoint_model_json(model, rubric));
        }
        json["checkpoint"] = {{"prompts", entry.checkpoint->prompts},
                              {"strictness", entry.checkpoint->strictness},
                              {"last", entry.checkpoint->last},
                              {"models", std::move(models)}};
    }
    return json.dump() + "\n";
}

std::optional<RaceEntry> parse_race_entry(std::string_view text, const Rubric& rubric) try {
    const RaceJson json = RaceJson::parse(text);
    if (json.at("format").get<int>() != race_entry_format) return std::nullopt;
    RaceEntry entry{.at = json.at("at")};
    const RaceJson& start = json.at("start");
    start.at("models").get_to(entry.start.models);
    start.at("ineligible").get_to(entry.start.ineligible);
    start.at("field").get_to(entry.start.field);
    start.at("axes").get_to(entry.start.axes);
    start.at("margin").get_to(entry.start.margin);
    start.at("run_off").get_to(entry.start.run_off);
    start.at("planned").get_to(entry.start.planned);
    const auto taken = json.find("checkpoint");
    if (taken == json.end()) return entry;

    Checkpoint checkpoint{.strictness = taken->at("strictness"), .last = taken->at("last")};
    taken->at("prompts").get_to(checkpoint.prompts);
    for (const RaceJson& model : taken->at("models")) {
        checkpoint.models.push_back(read_checkpoint_model(model, rubric));
    }
    if (!is_whole(checkpoint, entry.start, rubric)) return std::nullopt;
    entry.checkpoint = std::move(checkpoint);
    return entry;
} catch (const RaceJson::exception&) {
    return std::nullopt;
}

}  // namespace clipjury
