#include "exchange/web/web_clip_cache.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "core/cache_folder.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

CacheFolder web_clip_folder() {
    return {.folder = platform::user_folder(platform::UserFolder::cache) / "packed",
            .extension = ".clip",
            .most_files = 5000,
            .most_bytes = std::uintmax_t{2} << 30};
}

// Another release may convert a picture differently.
std::string of_this_release(const std::string& key) { return CLIPJURY_VERSION "|" + key; }

}  // namespace

// The file is MessagePack, whose strings may hold any bytes.
std::optional<WebClip> recall_web_clip(const std::string& key) {
    const std::optional<std::string> bytes = web_clip_folder().read(of_this_release(key));
    if (!bytes) return std::nullopt;
    try {
        const auto kept = nlohmann::json::from_msgpack(*bytes);
        if (kept.at("key") != key) return std::nullopt;
        const auto& part = kept.at("part");
        WebClip clip{.size = {kept.at("width"), kept.at("height")},
                     .part = {part.at(0), part.at(1), part.at(2), part.at(3)},
                     .origin = Time(kept.at("origin").get<Time::rep>()),
                     .group = kept.at("group"),
                     .codec = kept.at("codec"),
                     .description = kept.at("description"),
                     .swatch = kept.at("swatch"),
                     .bytes = kept.at("bytes"),
                     .offsets = kept.at("offsets"),
                     .order = kept.at("order")};
        for (const auto& edge : kept.at("edges"))
            clip.times.edges.emplace_back(edge.get<Time::rep>());
        return clip;
    } catch (const nlohmann::json::exception&) {
        return std::nullopt;
    }
}

void remember_web_clip(const std::string& key, const WebClip& clip) {
    std::vector<Time::rep> edges(clip.times.edges.size());
    std::ranges::transform(clip.times.edges, edges.begin(), &Time::count);
    const nlohmann::json kept{
        {"key", key},
        {"width", clip.size.width},
        {"height", clip.size.height},
        {"part", {clip.part.x, clip.part.y, clip.part.width, clip.part.height}},
        {"edges", edges},
        {"origin", clip.origin.count()},
        {"group", clip.group},
        {"codec", clip.codec},
        {"description", clip.description},
        {"swatch", clip.swatch},
        {"bytes", clip.bytes},
        {"offsets", clip.offsets},
        {"order", clip.order}};
    std::string bytes;
    nlohmann::json::to_msgpack(kept, bytes);
    web_clip_folder().write(of_this_release(key), bytes);
}

}  // namespace clipjury
