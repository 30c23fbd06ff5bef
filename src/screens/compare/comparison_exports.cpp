#include "screens/compare/comparison_exports.hpp"

#include <algorithm>

#include "comparison/as_study.hpp"
#include "core/formats/csv.hpp"
#include "core/pane_letter.hpp"
#include "core/text.hpp"
#include "media/encode/still.hpp"
#include "platform/system.hpp"
#include "screens/common/dialogs.hpp"
#include "screens/common/export_reel.hpp"
#include "screens/common/unused_file.hpp"

namespace clipjury {

Outcome ask_where_to_save(std::string title, const Path& suggested,
                          std::function<Outcome(const Path&)> save) {
    const auto take = [extension = suggested.extension().string(),
                       save = std::move(save)](const std::vector<Path>& chosen) {
        Path file = chosen.front();
        if (fold(file.extension().string()) == extension) return save(file);
        file += extension;
        if (!std::filesystem::exists(file)) return save(file);
        // The system's dialog asked only about the name as it was typed.
        return ask({"Replace this file?", {file.string()}, "Replace"}, [=] { return save(file); });
    };
    return {.choose =
                FileChoice{{std::move(title), platform::Choosing::file_to_save, suggested}, take}};
}

Outcome export_marks(const Comparison& comparison, ClipFrameNames names, MarkList kind) {
    std::size_t count = 0;
    for (std::size_t i = 0; i < comparison.clips.size(); ++i)
        count += comparison.marks_of(i).size();
    if (count == 0) return say("There are no marks yet. X marks a frame.");
    const bool edl = kind == MarkList::edl;
    const std::string text = (edl ? marks_edl : marks_csv)(comparison, names);
    return ask_where_to_save(
        "Export the marks",
        unused_file(std::filesystem::current_path(), "marks", edl ? "edl" : "csv"),
        [text, edl](const Path& file) {
            write_export(file, text);
            std::vector<std::string> advice;
            if (edl) {
                advice.emplace_back(
                    "In DaVinci Resolve, right-click a timeline that starts at 01:00:00:00, and "
                    "choose Timelines › Import › Timeline Markers from EDL. They fit a timeline "
                    "that starts at 01:00:00:00, with the clips shifted as they are here.");
            }
            return tell_saved("The marks are saved", file, advice);
        });
}

Outcome save_panes(const Comparison& comparison, std::vector<std::optional<Frame>> frames) {
    if (std::ranges::count(frames, std::optional<Frame>{}) == std::ssize(frames))
        return say("There is no picture to save.");
    return work_on(
        "Saving the panes",
        [clips = comparison.clips,
         frames = std::move(frames)](const ProgressCallback& progress) -> ScreenEvent {
            const Path folder = unused_file(std::filesystem::current_path(), "clipjury-panes", "");
            PendingFile pending(folder);
            std::filesystem::create_directory(pending.path());
            for (std::size_t i = 0; i < clips.size(); ++i) {
                if (!frames[i]) continue;
                ClipReader reader({.path = clips[i].file, .on_all_cores = true});
                const std::optional<Picture> picture = reader.read(
                    *frames[i], {},
                    [&](const WorkDone&) { progress({"Decoding the frames", i, clips.size()}); });
                if (!picture) fail("Clip {} has changed since it was opened.", pane_letter(i));
                write_file(pending.path() / fmt::format("{}.png", pane_letter(i)),
                           encode_png(to_rgba(*picture, picture->display)));
            }
            pending.commit();
            return [folder] { return say(fmt::format("Saved every pane in {}", folder.string())); };
        });
}

Outcome export_comparison_reel(const Comparison& comparison) {
    ClipReel reel;
    const std::vector<std::string> labels = comparison.labels();
    for (std::size_t i = 0; i < labels.size(); ++i)
        reel.clips.push_back({labels[i], {comparison.clips[i].file}, comparison.clips[i].offset});
    return export_reel(reel, unused_file(std::filesystem::current_path(), "clipjury", "mp4"));
}

Outcome score_comparison(const Comparison& comparison) {
    if (comparison.clips.size() < 2)
        return say("Add another clip first. Scoring needs two or more.");
    Question question{"Score these, blind",
                      {"This makes a study in which each clip is a model. They are then shuffled, "
                       "and shown without their names."},
                      "Score"};
    if (std::ranges::count(comparison.clips, Offset{}, &ComparedClip::offset) <
        std::ssize(comparison.clips))
        question.paragraphs.emplace_back(
            "A study has no offsets, so the clips will start together.");
    question.paragraphs.emplace_back("What were the clips meant to show?");
    const auto make = [comparison](const std::string& prompt) {
        return work_on("Making the study", [=](const ProgressCallback& progress) -> ScreenEvent {
            const Path folder = unused_file(
                platform::user_folder(platform::UserFolder::data) / "studies", "Comparison", "");
            write_as_study(comparison, std::string(trim(prompt)), folder, progress);
            return [folder] { return after_leaving(go_to(go::Score{folder})); };
        });
    };
    return ask_for_text(std::move(question), "", make, 3);
}

}  // namespace clipjury
