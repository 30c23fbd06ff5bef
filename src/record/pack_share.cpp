#include "record/pack_share.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "core/formats/toml_edit.hpp"
#include "core/formats/toml_reader.hpp"

namespace clipjury {
namespace {

std::optional<TomlTable> read_pack_share(const Study& study) {
    const Path file = study.paths().folder() / pack_share_name;
    std::error_code ignored;
    if (!study.is_pack() || !std::filesystem::exists(file, ignored)) return std::nullopt;
    TomlTable root = TomlTable::parse(read_text(file), file.string());
    root.require_format(1);
    return root;
}

}  // namespace

std::string pack_share_text(const std::string& rater, const Design& design,
                            const std::map<ClipId, std::string>& seeds) {
    std::map<AxisId, std::vector<std::string>> wanted;
    for (const Item& item : design.items) {
        if (!item.active) continue;
        for (const ClipId clip : item.clips) wanted[item.axis].push_back(seeds.at(clip));
    }
    std::string text = fmt::format("format = 1\nrater = {}\n", toml_quote(rater));
    for (auto& [axis, aliases] : wanted) {
        std::ranges::sort(aliases);  // The study's order would give the models away.
        text += fmt::format("\n[[axis]]\nid = {}\nseeds = {}\n", toml_quote(design.axis(axis).id),
                            toml_list(aliases));
    }
    return text;
}

std::optional<std::string> pack_rater(const Study& study) {
    const auto share = read_pack_share(study);
    return share ? share->text("rater") : std::nullopt;
}

Design whole_design(const Study& study) {
    Design design = study.design();
    const auto share = read_pack_share(study);
    if (!share) return design;
    std::set<std::pair<std::string, std::string>> wanted;
    for (const TomlTable& axis : share->tables("axis")) {
        const std::string id = axis.required_text("id");
        for (const std::string& seed : axis.texts("seeds")) wanted.emplace(id, seed);
    }
    for (Item& item : design.items) {
        const std::string& axis = design.axis(item.axis).id;
        const std::string& seed = study.manifest().clip(item.clips.front()).seed;
        // In a pack from version 1.0, each clip has a seed of its own.
        item.active = wanted.contains({axis, study.manifest().model(item.model).name + seed}) ||
                      wanted.contains({axis, seed});
    }
    return design;
}

}  // namespace clipjury
