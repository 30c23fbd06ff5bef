#include "demo/demo.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/formats/toml_reader.hpp"
#include "core/parallel.hpp"
#include "core/random.hpp"
#include "core/whole_path.hpp"
#include "demo/soundtrack.hpp"
#include "demo/studio.hpp"
#include "media/encode/encoder.hpp"
#include "platform/error_cause.hpp"
#include "platform/system.hpp"
#include "rubric/rubric_edit.hpp"

namespace clipjury {
namespace demo {
namespace {

void write_clip(const Take& take, const Path& file) {
    Mp4Encoder encoder(file, {.size = picture_size,
                              .frame_length = Time(std::chrono::seconds(1)) / frame_rate,
                              .keyframe_interval = frame_count,
                              .quality = 16,
                              .preset = "ultrafast",
                              .threads = 1,
                              .sample_rate = take.maker.audio ? sample_rate : 0,
                              .channels = 1});
    if (take.maker.audio) encoder.add_sound(soundtrack(take));
    Studio studio(take);
    for (int frame = 0; frame < frame_count; ++frame) {
        encoder.add_rgb({reinterpret_cast<const std::uint8_t*>(studio.film(frame).data()),
                         4 * picture_size.width});
    }
    encoder.finish();
}

// `clips` is the way to the clips, as the start of their paths.
std::string prompts_and_clips(const std::vector<Take>& all, const std::string& clips) {
    std::string text;
    for (const Brief& brief : briefs) {
        text += fmt::format("\n[[prompt]]\nid = {}\ntext = {}\n", toml_quote(brief.id),
                            toml_quote(brief.text));
    }
    for (const Take& take : all) {
        text += fmt::format("\n[[clip]]\nmodel = {}\nprompt = {}\nseed = \"{}\"\nfile = {}\n",
                            toml_quote(take.maker.name), toml_quote(take.brief.id), take.seed,
                            toml_quote(clips + take.file()));
    }
    return text;
}

std::string manifest(const std::vector<Take>& all, const char* title, int round,
                     const std::string& clips) {
    std::string text = fmt::format(
        "# clipjury drew these clips, with faults planted in them. The models and prices are made "
        "up.\nformat = 1\ntitle = \"{}\"\nsynthetic = true\ncurrency = \"$\"\n\n"
        "[spec]\nduration = {}\nwidth = {}\nheight = {}\nfps = {}\n\n[scoring]\nrepeats = 0\nround "
        "= {}\n",
        title, static_cast<double>(frame_count) / frame_rate, picture_size.width,
        picture_size.height, frame_rate, round);
    for (const Maker& maker : makers) {
        text += fmt::format("\n[[model]]\nname = {}\naudio = {}\nprice = {:.2f}\n",
                            toml_quote(maker.name), maker.audio, maker.price);
    }
    return text + prompts_and_clips(all, clips);
}

std::string sweep_manifest(const std::vector<Take>& all) {
    std::string text = fmt::format(
        "# clipjury drew these clips. The model and its checkpoints are made up.\n"
        "format = 1\nid = \"{}\"\ntitle = \"Demo: which checkpoint?\"\nsynthetic = true\n\n"
        "[scoring]\nmethod = \"picks\"\nquestion = \"Which is sharpest, with no warping?\"\n"
        "minutes = [3]\n",
        random_token());
    for (const auto& [name, step] : checkpoints) {
        text += fmt::format("\n[[model]]\nname = {}\naudio = false\nsettings = {{ step = {} }}\n",
                            toml_quote(name), step);
    }
    return text + prompts_and_clips(all, "");
}

void write_study(const Path& dir, const std::vector<Take>& all, const std::string& study_toml,
                 const ProgressCallback& progress) {
    namespace fs = std::filesystem;
    std::error_code error;
    if (fs::exists(dir, error) && !(fs::is_directory(dir, error) && fs::is_empty(dir, error))) {
        fail("{} is already there, and is not an empty folder. Choose another place for the demo.",
             dir.string());
    }
    // The real name, because a folder cannot be renamed onto "." or onto a link.
    PendingFile pending(real_path(dir));
    for (const Take& take : all) {
        fs::create_directories(pending.path() / take.maker.name, error);
        if (error) fail("Cannot make the folder {}: {}.", dir.string(), platform::cause_of(error));
    }
    try {
        run_in_parallel("Drawing the synthetic clips", all.size(), progress,
                        [&](std::size_t i, const ProgressCallback& /*own*/) {
                            write_clip(all[i], pending.path() / all[i].file());
                        });
    } catch (const Error& reason) {
        fail("The demo's clips were not written to {}: {}.", dir.string(), reason.what());
    }
    write_file(pending.path() / "study.toml", study_toml);
    pending.commit();
}

}  // namespace
}  // namespace demo

Path demo_folder() { return platform::user_folder(platform::UserFolder::data) / "demo"; }

Path sweep_folder() { return demo_folder().replace_filename("sweep"); }

void make_demo(const Path& dir, const ProgressCallback& progress) {
    const std::vector<demo::Take> all = demo::takes();
    demo::write_study(dir, all, demo::manifest(all, "Demo: product shots", 1, ""), progress);
}

void make_sweep(const Path& dir, const ProgressCallback& progress) {
    const std::vector<demo::Take> all = demo::sweep_takes();
    demo::write_study(dir, all, demo::sweep_manifest(all), progress);
}

void make_tour(const Path& dir, const Path& demo) {
    std::vector<demo::Take> takes = demo::takes();
    // These seeds have the faults of motion that the tour speaks of.
    std::erase_if(takes, [](const demo::Take& take) {
        return take.seed != (take.brief.product == demo::Product::perfume ? 1 : 2);
    });
    std::vector<Axis> axes = standard_rubric().axes;
    std::erase_if(axes,
                  [](const Axis& axis) { return axis.id != "prompt_adherence" && !axis.stepping; });
    PendingFile pending(dir);
    std::filesystem::create_directories(pending.path());
    write_file(pending.path() / "rubric.toml", rubric_text(axes, "tour"));
    write_file(pending.path() / "study.toml",
               demo::manifest(takes, "The tour", 0, "../" + demo.filename().string() + "/"));
    pending.commit();
}

std::vector<DemoScore> demo_scores() {
    std::vector<DemoScore> scores;
    for (const demo::Take& take : demo::takes()) {
        const auto add = [&](std::string seed, const char* axis, auto fault) {
            scores.push_back({std::string(take.maker.name), std::string(take.brief.id),
                              std::move(seed), axis, std::to_underlying(fault)});
        };
        const std::string seed = std::to_string(take.seed);
        add(seed, "prompt_adherence", take.adherence);
        add(seed, "subject_consistency", take.identity);
        add(seed, "motion_artefacts", take.motion);
        if (take.maker.audio) add(seed, "audio_sync", take.sync);
        if (take.seed == 1) add("", "seed_variance", take.spread);
    }
    return scores;
}

}  // namespace clipjury
