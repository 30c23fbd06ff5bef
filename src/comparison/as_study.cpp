#include "comparison/as_study.hpp"

#include "core/whole_path.hpp"
#include "media/decode/facts.hpp"
#include "setup/import_source.hpp"
#include "study/manifest/manifest_text.hpp"
#include "study/study.hpp"

namespace clipjury {

void write_as_study(const Comparison& comparison, const std::string& prompt, const Path& folder,
                    const ProgressCallback& progress) {
    const std::vector<std::string> labels = comparison.labels();
    // Raters read the title and the prompt's id, so neither comes from a file's name.
    Manifest manifest{.title = folder.filename().string(), .prompts = {{"shot", prompt}}};
    NameIndex<ModelId> names;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        progress({"Opening the clips", i, labels.size()});
        const Path file = whole_path(comparison.clips[i].file);
        const ModelId model = manifest.end_model();
        if (!names.add(labels[i], model))
            fail("Two clips are labelled {}. Relabel one of them first.", labels[i]);
        try {
            if (!is_utf8(file)) fail("its path is not UTF-8");
            manifest.models.push_back({labels[i], probe_clip({file}, ProbeDepth::quick).has_sound});
        } catch (const Error& reason) {
            fail("{} cannot be scored: {}.", labels[i], reason.what());
        }
        manifest.clips.push_back({model, {}, "1", file});
    }
    make_folder(whole_path(folder).parent_path());
    PendingFile pending(folder);
    const StudyPaths paths{pending.path() / "study.toml"};
    make_folder(paths.scores());
    write_file(paths.rubric(), read_study_rubric(paths).source);
    write_file(paths.manifest, manifest_text(manifest));
    pending.commit();
}

}  // namespace clipjury
