// A study's folder, read: the manifest, the rubric, and the items that follow from the two.
// Any thread may read it.
#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <utility>
#include <vector>

#include "media/decode/source.hpp"
#include "study/manifest/manifest.hpp"
#include "study/manifest/name_index.hpp"

namespace clipjury {

// Where a study keeps its files.
struct StudyPaths {
    Path manifest;

    // From the study's folder or its study.toml. Throws Error if there is no study there.
    static StudyPaths locate(const Path& study);

    [[nodiscard]] Path folder() const {
        return manifest.has_parent_path() ? manifest.parent_path() : ".";
    }
    [[nodiscard]] Path rubric() const { return folder() / "rubric.toml"; }
    [[nodiscard]] Path scores() const { return folder() / "scores"; }
    [[nodiscard]] Path packs() const { return folder() / "packs"; }
    // A path from study.toml.
    [[nodiscard]] Path resolve(const Path& written) const;
};

// One model's clips for one prompt, in the manifest's order.
struct ClipSet {
    std::vector<ClipId> delivered;
    bool asked = false;    // It has an entry, if only a refusal.
    bool refused = false;  // One of its entries is a refusal.

    [[nodiscard]] bool short_of_seeds() const { return asked && delivered.size() < seeds_shown; }
};

class Study {
public:
    // Opens no clip and no score file.
    static Study load(const Path& study);
    // In a study of picks, the manifest's question takes the place of `rubric`.
    Study(StudyPaths paths, Manifest manifest, Rubric rubric);

    [[nodiscard]] const StudyPaths& paths() const { return paths_; }
    [[nodiscard]] const Manifest& manifest() const { return manifest_; }
    [[nodiscard]] const Rubric& rubric() const { return rubric_; }
    [[nodiscard]] const Design& design() const { return design_; }
    [[nodiscard]] bool is_pack() const { return !manifest_.pack.empty(); }
    // Changes whenever the trials would, and with nothing else.
    [[nodiscard]] std::string fingerprint() const;

    [[nodiscard]] std::vector<ModelId> active_models() const;
    [[nodiscard]] const ClipSet& clips_of(ModelId model, PromptId prompt) const;
    [[nodiscard]] ClipFile file_of(ClipId clip) const;

    [[nodiscard]] Subject subject_of(ItemId item) const;
    [[nodiscard]] std::optional<ModelId> find_model(const std::string& name) const {
        return models_.find(name);
    }
    [[nodiscard]] std::optional<PromptId> find_prompt(const std::string& id) const {
        return prompts_.find(id);
    }
    [[nodiscard]] std::optional<ItemId> find_item(const Subject& subject) const;
    [[nodiscard]] std::optional<ClipId> find_clip(ModelId model, PromptId prompt,
                                                  const std::string& seed) const;

    // None of these changes the items.
    void identify(ClipId clip, ClipIdentity identity) {
        manifest_.clips[clip.index()].identity = std::move(identity);
    }
    void keep_old_presentation() { manifest_.blind_by_default = false; }
    void hold_against(const std::string& baseline, BaselineTest test) {
        manifest_.plan.baseline = baseline;
        manifest_.plan.test = test;
    }
    void adopt_if_unset(Undelivered locked) {
        if (std::exchange(manifest_.undelivered_unset, false)) manifest_.undelivered = locked;
    }

private:
    void add_items(AxisId axis, PromptId prompt);

    StudyPaths paths_;
    Manifest manifest_;
    Rubric rubric_;
    Design design_;
    NameIndex<ModelId> models_;
    NameIndex<PromptId> prompts_;
    std::vector<std::map<ModelId, ClipSet>> sets_;  // By prompt.
    std::map<std::tuple<ModelId, PromptId, std::string>, ClipId> clips_;
    std::map<std::pair<AxisId, ClipId>, ItemId> items_;  // By the first of the item's clips.
};

// The folder's rubric.toml, or else the standard rubric.
Rubric read_study_rubric(const StudyPaths& paths);

// Throws Error, naming the folder and the cause.
void make_folder(const Path& folder);

// Throws Error unless `out` is absent, or an empty folder.
void require_empty_place(const Path& out);

// Copies a file, or a sequence's images into the folder `to`. It replaces nothing. Throws Error.
void copy_clip(const Path& from, const Path& to);

}  // namespace clipjury
