#include "platform/file_dialog.hpp"

#include <gtk/gtk.h>

#include <mutex>

namespace clipjury::platform {
namespace {

using Chosen = std::optional<std::vector<std::filesystem::path>>;

void run_pending_events() {
    while (g_main_context_iteration(nullptr, FALSE) != 0) {
    }
}

GtkFileChooserAction action_for(Choosing what) {
    if (what == Choosing::folder) return GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER;
    return what == Choosing::file_to_save ? GTK_FILE_CHOOSER_ACTION_SAVE
                                          : GTK_FILE_CHOOSER_ACTION_OPEN;
}

class GtkFileDialog final : public FileDialog {
public:
    explicit GtkFileDialog(const FileQuestion& question)
        : dialog_(gtk_file_chooser_native_new(question.title.c_str(), nullptr,
                                              action_for(question.what), nullptr, nullptr),
                  g_object_unref) {
        auto* chooser = reinterpret_cast<GtkFileChooser*>(dialog_.get());
        gtk_file_chooser_set_select_multiple(chooser,
                                             question.what == Choosing::files ? TRUE : FALSE);
        std::filesystem::path folder = question.start;
        if (question.what == Choosing::file_to_save) {
            gtk_file_chooser_set_do_overwrite_confirmation(chooser, TRUE);
            gtk_file_chooser_set_current_name(chooser, folder.filename().c_str());
            folder = folder.parent_path();
        }
        if (!folder.empty())
            gtk_file_chooser_set_current_folder(chooser, std::filesystem::absolute(folder).c_str());
        g_signal_connect(chooser, "response", G_CALLBACK(on_response), &chosen_);
        gtk_native_dialog_show(reinterpret_cast<GtkNativeDialog*>(chooser));
    }
    GtkFileDialog(const GtkFileDialog&) = delete;
    GtkFileDialog& operator=(const GtkFileDialog&) = delete;
    ~GtkFileDialog() override {
        gtk_native_dialog_destroy(reinterpret_cast<GtkNativeDialog*>(dialog_.get()));
        dialog_.reset();
        run_pending_events();
        gdk_display_flush(gdk_display_get_default());
    }

    Chosen poll() override {
        run_pending_events();
        return chosen_;
    }

private:
    static void on_response(GtkFileChooser* chooser, int response, Chosen* chosen) {
        chosen->emplace();
        if (response != GTK_RESPONSE_ACCEPT) return;
        GSList* names = gtk_file_chooser_get_filenames(chooser);
        for (const GSList* name = names; name != nullptr; name = name->next)
            (*chosen)->emplace_back(static_cast<const char*>(name->data));
        g_slist_free_full(names, g_free);
    }

    Chosen chosen_;
    std::unique_ptr<GtkFileChooserNative, void (*)(gpointer)> dialog_;
};

}  // namespace

std::unique_ptr<FileDialog> show_file_dialog(const FileQuestion& question) {
    static std::once_flag once;
    std::call_once(once, gtk_disable_setlocale);  // A decimal comma must not reach the files.
    if (gtk_init_check(nullptr, nullptr) == 0) return nullptr;
    return std::make_unique<GtkFileDialog>(question);
}

}  // namespace clipjury::platform
