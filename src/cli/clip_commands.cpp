// The commands that look into one clip.
#include "cli/commands.hpp"
#include "cli/listings.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "media/clip_reader.hpp"
#include "media/still.hpp"

namespace clipjury {
namespace {

// The media layer leaves the name out of its errors, because a blind rater may read them.
template <typename Read>
auto read_named_clip(const Path& clip, Read read) {
    try {
        return read(ClipFile{.path = clip});
    } catch (const Error& reason) {
        fail("Cannot read {}: {}.", clip.string(), reason.what());
    }
}

void warn_of_damage(const Path& clip) {
    print_aside(fmt::format("{} is damaged or cut short. This is the part that can be decoded.",
                            clip.string()));
}

}  // namespace

void probe_command(const Path& clip, bool json) {
    const ClipFacts facts = read_named_clip(
        clip, [](const ClipFile& file) { return probe_clip(file, ProbeDepth::exact); });
    if (facts.damaged) warn_of_damage(clip);
    print_clip_facts(facts, json);
}

void still_command(const Path& clip, int frame, const Path& output) {
    std::error_code ignored;
    if (std::filesystem::equivalent(clip, output, ignored)) {
        fail("{} is the clip itself. Give -o another name.", output.string());
    }
    int frames = 0;
    const std::optional<Picture> picture = read_named_clip(clip, [&](const ClipFile& file) {
        ClipReader reader(file);
        std::optional<Picture> found = reader.read(Frame{frame});
        if (!found) reader.finish();
        if (reader.damaged()) warn_of_damage(clip);
        frames = reader.times()->frames();
        return found;
    });
    if (!picture) {
        fail("{} has no frame {}. It has {}, from 0 to {}.", clip.string(), frame,
             counted(static_cast<std::size_t>(frames), "frame"), frames - 1);
    }
    write_file(output, encode_png(to_rgba(*picture, picture->display)));
}

}  // namespace clipjury
