// The system's panels, through AppleScript, which needs no Cocoa headers.
#include "platform/file_dialog.hpp"

#include <unistd.h>

#include <fstream>
#include <stdexcept>

#include "platform/child_process.hpp"

namespace clipjury::platform {
namespace {

namespace fs = std::filesystem;

// The title and the paths are arguments of the script, so none of them is run as code.
std::string script_for(Choosing what) {
    const std::string panel = what == Choosing::folder ? "choose folder"
                              : what == Choosing::file_to_save
                                  ? "choose file name default name suggested"
                                  : "choose file";
    return "on run {question, place, suggested}\n"
           "activate\n"
           "set chosen to " +
           panel + " with prompt question default location (POSIX file place as alias)" +
           (what == Choosing::files ? " with multiple selections allowed\n" : "\n") +
           "set listed to \"\"\n"
           "repeat with entry in (chosen as list)\n"
           "set listed to listed & POSIX path of entry & linefeed\n"
           "end repeat\n"
           "return listed\n"
           "end run";
}

std::vector<std::string> command_for(const FileQuestion& question) {
    const fs::path folder =
        question.what == Choosing::file_to_save ? question.start.parent_path() : question.start;
    return {"/usr/bin/osascript",
            "-e",
            script_for(question.what),
            "--",
            question.title,
            fs::absolute(folder.empty() ? "." : folder).string(),
            question.start.filename().string()};
}

class ScriptedFileDialog final : public FileDialog {
public:
    explicit ScriptedFileDialog(const FileQuestion& question)
        : script_(command_for(question), "/", answer_) {}
    ScriptedFileDialog(const ScriptedFileDialog&) = delete;
    ScriptedFileDialog& operator=(const ScriptedFileDialog&) = delete;
    ~ScriptedFileDialog() override {
        std::error_code ignored;
        fs::remove(answer_, ignored);
    }

    std::optional<std::vector<fs::path>> poll() override {
        const std::optional<ChildEnding> ending = script_.ending();
        if (!ending) return std::nullopt;
        std::vector<fs::path> chosen;
        std::ifstream lines(answer_);
        for (std::string line; ending->succeeded && std::getline(lines, line);) {
            if (line.size() > 1 && line.ends_with('/')) line.pop_back();
            if (line.starts_with('/')) chosen.emplace_back(line);  // The rest are its warnings.
        }
        return chosen;
    }

private:
    fs::path answer_ = fs::temp_directory_path() / ("clipjury-dialog-" + std::to_string(getpid()));
    ChildProcess script_;
};

}  // namespace

std::unique_ptr<FileDialog> show_file_dialog(const FileQuestion& question) {
    try {
        return std::make_unique<ScriptedFileDialog>(question);
    } catch (const std::runtime_error&) {
        return nullptr;
    }
}

}  // namespace clipjury::platform
