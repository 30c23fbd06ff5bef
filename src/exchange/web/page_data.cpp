#include "exchange/web/page_data.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <nlohmann/json.hpp>

#include "audio/levels.hpp"
#include "decide/picks/pick_plan.hpp"
#include "playback/stops.hpp"
#include "report/formats/base64.hpp"
#include "rubric/fault.hpp"
#include "scoring/pace.hpp"

namespace clipjury {
namespace {

nlohmann::json page_axis(const Axis& axis) {
    return {{"name", axis.name},         {"question", axis.question},
            {"anchors", axis.anchors},   {"seeds", axis.scope == Scope::seeds},
            {"stepping", axis.stepping}, {"needsAudio", axis.needs_audio}};
}

nlohmann::json page_clip(const PageClip& clip) {
    const WebClip& coded = clip.coded;
    std::vector<Time::rep> edges(coded.times.edges.size());
    std::ranges::transform(coded.times.edges, edges.begin(), &Time::count);
    return {{"pictures", clip.pictures_file},
            {"sound", clip.sound_file},
            {"codec", coded.codec},
            {"description", to_base64(coded.description)},
            {"swatch", to_base64(coded.swatch)},
            {"width", coded.size.width},
            {"height", coded.size.height},
            {"group", coded.group},
            {"offsets", coded.offsets},
            {"order", coded.order},
            {"edges", edges}};
}

nlohmann::json page_stops(const PageContents& contents, const Trial& trial) {
    std::vector<FrameTimes> times;
    times.reserve(trial.panes.size());
    for (const Pane& pane : trial.panes) {
        times.push_back(contents.clips[pane.clip.index()].coded.times);
    }
    const Stops stops(std::move(times));
    nlohmann::json data{{"end", stops.end().count()}};
    for (Stop stop; stop <= stops.last(); ++stop) {
        data["positions"].push_back(stops.position(stop).count());
        data["starts"].push_back(stops.start(stop).count());
    }
    return data;
}

nlohmann::json page_panes(const PageContents& contents, const Trial& trial) {
    std::vector<std::shared_ptr<const Sound>> sounds;
    sounds.reserve(trial.panes.size());
    for (const Pane& pane : trial.panes) sounds.push_back(contents.clips[pane.clip.index()].level);
    const std::vector<float> gains = level_gains(sounds);
    nlohmann::json panes;
    for (std::size_t i = 0; i < trial.panes.size(); ++i) {
        const bool heard = contents.heard[trial.axis.index()] && sounds[i];
        panes.push_back({{"clip", trial.panes[i].clip.value}, {"gain", heard ? gains[i] : 0}});
    }
    return panes;
}

}  // namespace

std::string page_data_script(const PageContents& contents, const Design& design,
                             const std::vector<Trial>& plan) {
    nlohmann::json data{{"id", contents.id},
                        {"rater", contents.rater},
                        {"returnTo", contents.return_to},
                        {"synthetic", contents.synthetic},
                        {"picks", contents.picks},
                        {"ticksPerSecond", Time::period::den},
                        {"sampleRate", sound_rate}};
    for (const FaultKind& kind : fault_kinds) {
        data["faults"].push_back(
            {{"id", kind.id}, {"label", kind.label}, {"key", std::string(1, kind.key)}});
    }
    for (const Axis& axis : design.axes) data["axes"].push_back(page_axis(axis));
    for (const PagePrompt& prompt : contents.prompts) {
        data["prompts"].push_back({{"text", prompt.text}, {"reference", prompt.reference}});
    }
    for (const PageClip& clip : contents.clips) data["clips"].push_back(page_clip(clip));
    std::map<nlohmann::json, std::size_t> distinct_stops;
    for (const Trial& trial : plan) {
        const auto [stops, is_new] =
            distinct_stops.emplace(page_stops(contents, trial), distinct_stops.size());
        if (is_new) data["stops"].push_back(stops->first);
        data["trials"].push_back(
            {{"axis", trial.axis.value},
             {"prompt", trial.prompt.value},
             {"round", trial.round},
             {"stops", stops->second},
             {"seconds", contents.picks ? typical_pick_seconds : Pace().seconds_for(design, trial)},
             {"oneModel", trial.panes.front().item == trial.panes.back().item},
             {"panes", page_panes(contents, trial)}});
    }
    // In ASCII, because a host may declare any encoding for a script.
    return fmt::format("window.clipjuryPack = {};\n",
                       data.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace));
}

std::string page_file_script(const std::string& name, std::string_view bytes) {
    return fmt::format("clipjuryFile(\"{}\", () => {{/*\"{}\"*/}});\n", name, to_base64(bytes));
}

}  // namespace clipjury
