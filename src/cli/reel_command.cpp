#include <algorithm>

#include "cli/clip_commands.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "core/whole_path.hpp"

namespace clipjury {
namespace {

template <typename Reel, typename Write>
void export_reel(const Reel& reel, const ReelOptions& options, Write write) {
    const CancelOnInterrupt cancel;
    const ReelOutcome outcome = write(reel, options, std::ref(cancel));
    print_aside(fmt::format("Wrote {}: {}x{}, {:.1f} s.", options.output.string(),
                            outcome.size.width, outcome.size.height, to_seconds(outcome.length)));
    if (!outcome.key.empty()) {
        print_aside(fmt::format("The key to its letters is {}. Send the reel without it.",
                                outcome.key.string()));
    }
    for (const std::string& note : outcome.notes) print_aside(note);
    if (outcome.muted) print_aside("--sound turns keeps the sound.");
}

// Whoever gets the reel sees these, so a folder is named only where the names alone are alike.
std::vector<ReelClip> labelled(const std::vector<ComparedClip>& compared) {
    const auto name = [&](const ComparedClip& clip) {
        const Path& file = clip.file;
        std::error_code ignored;
        return std::filesystem::is_directory(file, ignored) ? whole_path(file).filename()
                                                            : file.stem();
    };
    std::vector<ReelClip> clips;
    clips.reserve(compared.size());
    for (const ComparedClip& clip : compared) {
        const bool alike = std::ranges::count(compared, name(clip), name) > 1;
        const Path label =
            alike ? whole_path(clip.file).parent_path().filename() / name(clip) : name(clip);
        clips.push_back(
            {clip.label.empty() ? label.string() : clip.label, {clip.file}, clip.offset});
    }
    return clips;
}

}  // namespace

void clip_reel_command(const std::vector<ComparedClip>& clips, const std::string& title,
                       const ReelOptions& options) {
    export_reel(ClipReel{labelled(clips), title}, options, write_clip_reel);
}

void study_reel_command(const StudyReel& reel, const ReelOptions& options) {
    const Study study = Study::load(reel.study);
    RevealGate gate(reel.rater, reel.reveal);
    const Snapshot snapshot(study, Certainty::quick);
    if (reel.named && !study.is_pack()) gate.admit(snapshot);
    StudyReel viewed = reel;
    viewed.rater = blind_viewer(snapshot, reel.rater).value_or(reel.rater);
    export_reel(viewed, options, write_study_reel);
    gate.open();
}

}  // namespace clipjury
