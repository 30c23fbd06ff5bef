#include "platform/file_dialog.hpp"

#include <chrono>
#include <future>

#include "platform/windows/api.hpp"

// They need what is above.
#include <shobjidl.h>
#include <wrl/client.h>

namespace clipjury::platform {
namespace {

using Microsoft::WRL::ComPtr;
using Paths = std::vector<std::filesystem::path>;

void add_path(IShellItem& item, Paths& paths) {
    wchar_t* name = nullptr;
    if (SUCCEEDED(item.GetDisplayName(SIGDN_FILESYSPATH, &name))) paths.emplace_back(name);
    CoTaskMemFree(name);
}

void set_up(IFileDialog& dialog, const FileQuestion& question) {
    FILEOPENDIALOGOPTIONS options = 0;
    dialog.GetOptions(&options);
    options |= FOS_FORCEFILESYSTEM | FOS_NOCHANGEDIR;
    if (question.what == Choosing::folder) options |= FOS_PICKFOLDERS;
    if (question.what == Choosing::files) options |= FOS_ALLOWMULTISELECT;
    dialog.SetOptions(options);
    dialog.SetTitle(wide(question.title).c_str());
    std::filesystem::path folder = question.start;
    if (question.what == Choosing::file_to_save) {
        dialog.SetFileName(folder.filename().c_str());
        if (folder.has_extension()) dialog.SetDefaultExtension(folder.extension().c_str() + 1);
        folder = folder.parent_path();
    }
    if (ComPtr<IShellItem> start; !folder.empty() && SUCCEEDED(SHCreateItemFromParsingName(
                                                         std::filesystem::absolute(folder).c_str(),
                                                         nullptr, IID_PPV_ARGS(&start)))) {
        dialog.SetFolder(start.Get());
    }
}

Paths ask(const FileQuestion& question, HWND owner) {
    const bool saving = question.what == Choosing::file_to_save;
    Paths paths;
    ComPtr<IFileDialog> dialog;
    if (FAILED(CoCreateInstance(saving ? __uuidof(FileSaveDialog) : __uuidof(FileOpenDialog),
                                nullptr, CLSCTX_INPROC_SERVER, IID_PPV_ARGS(&dialog)))) {
        return paths;
    }
    set_up(*dialog.Get(), question);
    if (FAILED(dialog->Show(owner))) return paths;
    ComPtr<IFileOpenDialog> opening;
    ComPtr<IShellItemArray> items;
    ComPtr<IShellItem> item;
    if (SUCCEEDED(dialog.As(&opening)) && SUCCEEDED(opening->GetResults(&items))) {
        for (DWORD i = 0; SUCCEEDED(items->GetItemAt(i, &item)); ++i) add_path(*item.Get(), paths);
    } else if (SUCCEEDED(dialog->GetResult(&item))) {
        add_path(*item.Get(), paths);
    }
    return paths;
}

// The dialog runs a loop of its own, so it has a thread of its own.
class ShellFileDialog final : public FileDialog {
public:
    explicit ShellFileDialog(const FileQuestion& question)
        : answer_(std::async(std::launch::async,
                             [this, question = question, owner = GetActiveWindow()] {
                                 thread_ = GetCurrentThreadId();
                                 CoInitializeEx(nullptr, COINIT_APARTMENTTHREADED);
                                 Paths paths = ask(question, owner);
                                 CoUninitialize();
                                 return paths;
                             })) {}
    ShellFileDialog(const ShellFileDialog&) = delete;
    ShellFileDialog& operator=(const ShellFileDialog&) = delete;
    ~ShellFileDialog() override {
        while (answer_.wait_for(std::chrono::milliseconds(20)) != std::future_status::ready) {
            if (thread_ != 0) EnumThreadWindows(thread_, ask_to_close, 0);
            // The dialog waits for its owner to answer what it has sent.
            MSG message{};
            PeekMessageW(&message, nullptr, 0, 0, PM_NOREMOVE | PM_QS_SENDMESSAGE);
        }
    }

    std::optional<Paths> poll() override {
        if (answer_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return {};
        return answer_.get();
    }

private:
    static BOOL CALLBACK ask_to_close(HWND window, LPARAM /*unused*/) {
        if (IsWindowVisible(window) != 0) PostMessageW(window, WM_CLOSE, 0, 0);
        return TRUE;
    }

    std::atomic<DWORD> thread_ = 0;
    std::shared_future<Paths> answer_;
};

}  // namespace

std::unique_ptr<FileDialog> show_file_dialog(const FileQuestion& question) {
    return std::make_unique<ShellFileDialog>(question);
}

}  // namespace clipjury::platform
