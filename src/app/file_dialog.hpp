// The system's dialog for choosing files: the only user of GTK. The main thread only.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"

namespace clipjury {

enum class Choosing { folder, file, files };

class FileDialog {
public:
    // Shows it. Throws Error if it cannot.
    FileDialog(const std::string& title, Choosing what, const Path& start_in);
    ~FileDialog();

    // Lets the dialog work; call it often. Once it has closed, what was chosen, if anything.
    std::optional<std::vector<Path>> poll();

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace clipjury
