#include "app/file_dialog.hpp"

#include <gtk/gtk.h>

#include <mutex>

#include "core/error.hpp"

namespace clipjury {
namespace {

void run_pending_events() {
    while (g_main_context_iteration(nullptr, FALSE) != 0) {
    }
}

}  // namespace

struct FileDialog::State {
    std::unique_ptr<GtkFileChooserNative, void (*)(gpointer)> dialog{nullptr, g_object_unref};
    std::optional<std::vector<Path>> chosen;

    static void on_response(GtkFileChooser* chooser, int response, State* state) {
        state->chosen.emplace();
        if (response != GTK_RESPONSE_ACCEPT) return;
        GSList* names = gtk_file_chooser_get_filenames(chooser);
        for (const GSList* name = names; name != nullptr; name = name->next)
            state->chosen->emplace_back(static_cast<const char*>(name->data));
        g_slist_free_full(names, g_free);
    }
};

FileDialog::FileDialog(const std::string& title, Choosing what, const Path& start_in)
    : state_(std::make_unique<State>()) {
    static std::once_flag once;
    std::call_once(once, gtk_disable_setlocale);  // A decimal comma must not reach the files.
    if (gtk_init_check(nullptr, nullptr) == 0)
        fail("The system's file dialog cannot open. Drop the files on this window instead.");
    state_->dialog.reset(gtk_file_chooser_native_new(title.c_str(), nullptr,
                                                     what == Choosing::folder
                                                         ? GTK_FILE_CHOOSER_ACTION_SELECT_FOLDER
                                                         : GTK_FILE_CHOOSER_ACTION_OPEN,
                                                     nullptr, nullptr));
    auto* chooser = reinterpret_cast<GtkFileChooser*>(state_->dialog.get());
    gtk_file_chooser_set_select_multiple(chooser, what == Choosing::files ? TRUE : FALSE);
    if (!start_in.empty()) gtk_file_chooser_set_current_folder(chooser, start_in.c_str());
    g_signal_connect(chooser, "response", G_CALLBACK(State::on_response), state_.get());
    gtk_native_dialog_show(reinterpret_cast<GtkNativeDialog*>(chooser));
}

FileDialog::~FileDialog() {
    gtk_native_dialog_destroy(reinterpret_cast<GtkNativeDialog*>(state_->dialog.get()));
    state_->dialog.reset();
    run_pending_events();
    gdk_display_flush(gdk_display_get_default());
}

std::optional<std::vector<Path>> FileDialog::poll() {
    run_pending_events();
    return state_->chosen;
}

}  // namespace clipjury
