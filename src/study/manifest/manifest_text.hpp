// Writes study.toml, and edits one in a way that keeps its author's comments and layout.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "study/manifest/manifest.hpp"

namespace clipjury {

// A whole file, with comments that explain the settings.
std::string manifest_text(const Manifest& manifest);

// A study.toml that is open for editing. It need not exist yet.
class ManifestFile {
public:
    explicit ManifestFile(Path file);

    [[nodiscard]] bool existed() const { return opened_text_.has_value(); }
    [[nodiscard]] const Manifest& opened() const { return opened_; }

    // `edited` comes from opened(): the entries that stay keep their `line` and their order, and
    // new ones follow them. Where the author's layout cannot be edited by the line, the file is
    // written anew and theirs is kept as study.toml.bak. Throws Error if someone else has changed
    // the file meanwhile.
    void save(const Manifest& edited);

private:
    Path file_;
    std::optional<std::string> opened_text_;
    std::optional<std::string> saved_text_;
    Manifest opened_;
};

// Opens, changes and saves. A change that changes nothing writes nothing.
void edit_manifest(const Path& file, const std::function<void(Manifest&)>& change);

}  // namespace clipjury
