// The system's dialog for choosing files. The main thread only.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace clipjury::platform {

enum class Choosing { folder, file, files, file_to_save };

struct FileQuestion {
    std::string title;
    Choosing what = Choosing::file;
    std::filesystem::path start;  // A folder; or, for saving, the file that is suggested.
};

class FileDialog {
public:
    virtual ~FileDialog() = default;
    // Lets the dialog work; call it often. Once it has closed, what was chosen, if anything.
    virtual std::optional<std::vector<std::filesystem::path>> poll() = 0;
};

// Null if it cannot be shown.
std::unique_ptr<FileDialog> show_file_dialog(const FileQuestion& question);

}  // namespace clipjury::platform
