#include "exchange/timeline.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <nlohmann/json.hpp>

#include "core/image_sequence.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

using Otio = nlohmann::ordered_json;

std::string percent_encoded(std::string_view name) {
    std::string url;
    for (const char letter : name) {
        const auto byte = static_cast<unsigned char>(letter);
        const bool plain =
            byte < 0x80 && (std::isalnum(byte) != 0 || std::string_view("-._~").contains(letter));
        url += plain ? std::string(1, letter) : fmt::format("%{:02X}", byte);
    }
    return url;
}

Otio whole_range(const ClipFacts& facts) {
    const auto time = [&](int frames) {
        return Otio{{"OTIO_SCHEMA", "RationalTime.1"},
                    {"rate", facts.fps},
                    {"value", static_cast<double>(frames)}};
    };
    return {{"OTIO_SCHEMA", "TimeRange.1"},
            {"duration", time(nearest(to_seconds(facts.duration) * facts.fps))},
            {"start_time", time(0)}};
}

Otio otio_item(std::string_view schema, const std::string& name, Otio range) {
    return {{"OTIO_SCHEMA", schema},
            {"metadata", Otio::object()},
            {"name", name},
            {"source_range", std::move(range)},
            {"effects", Otio::array()},
            {"markers", Otio::array()},
            {"enabled", true}};
}

Otio media_reference(const TimelineClip& clip) {
    Otio reference{{"OTIO_SCHEMA", "ExternalReference.1"},
                   {"metadata", Otio::object()},
                   {"name", clip.name},
                   {"available_range", whole_range(clip.facts)},
                   {"available_image_bounds", nullptr}};
    if (clip.images.empty()) {
        reference["target_url"] = percent_encoded(clip.file);
        return reference;
    }
    const ImageRun run = image_runs(clip.images).front();
    const std::string first = clip.images.front().filename().string();
    const std::string number =
        first.substr(run.before.size(), first.size() - run.before.size() - run.after.size());
    reference.update({{"OTIO_SCHEMA", "ImageSequenceReference.1"},
                      {"target_url_base", percent_encoded(clip.file) + "/"},
                      {"name_prefix", percent_encoded(run.before)},
                      {"name_suffix", percent_encoded(run.after)},
                      {"start_frame", static_cast<std::int64_t>(parse_number(number).value_or(0))},
                      {"frame_step", 1},
                      {"rate", clip.facts.fps},
                      {"frame_zero_padding", number.size()},
                      {"missing_frame_policy", "hold"}});
    return reference;
}

// Clip.2 needs OpenTimelineIO 0.15 or later.
Otio otio_track(const std::string& kind, std::span<const TimelineClip> clips) {
    Otio track = otio_item("Track.1", kind, nullptr);
    track["kind"] = kind;
    for (const TimelineClip& clip : clips) {
        if (kind == "Audio" && !clip.facts.has_sound) {
            track["children"].push_back(otio_item("Gap.1", "", whole_range(clip.facts)));
            continue;
        }
        Otio item = otio_item("Clip.2", clip.name, whole_range(clip.facts));
        item["media_references"]["DEFAULT_MEDIA"] = media_reference(clip);
        item["active_media_reference_key"] = "DEFAULT_MEDIA";
        track["children"].push_back(std::move(item));
    }
    return track;
}

}  // namespace

std::string otio_timeline(const std::string& name, std::span<const TimelineClip> clips) {
    Otio tracks = otio_item("Stack.1", "tracks", nullptr);
    tracks["children"].push_back(otio_track("Video", clips));
    if (std::ranges::any_of(clips, [](const TimelineClip& clip) { return clip.facts.has_sound; }))
        tracks["children"].push_back(otio_track("Audio", clips));
    const Otio timeline{{"OTIO_SCHEMA", "Timeline.1"},
                        {"metadata", Otio::object()},
                        {"name", name},
                        {"global_start_time", nullptr},
                        {"tracks", std::move(tracks)}};
    return timeline.dump(4, ' ', false, Otio::error_handler_t::replace) + '\n';
}

}  // namespace clipjury
