#include "screens/common/notice.hpp"

#include "core/progress.hpp"
#include "platform/error_cause.hpp"
#include "screens/common/dialogs.hpp"

namespace clipjury {

std::string in_window_words(const Error& error) {
    std::string words = error.cause();
    if (!error.remedy().in_window.empty()) words += ' ' + error.remedy().in_window;
    std::erase(words, '`');
    return words;
}

Outcome guarded(const ScreenEvent& event) {
    try {
        return event();
    } catch (const Error& error) {
        const Error::Remedy& remedy = error.remedy();
        if (!remedy.action) return say(in_window_words(error));
        return ask({"Before you go on", {in_window_words(error)}, remedy.button},
                   [action = remedy.action] {
                       action();
                       return say("That is done. You can go on.");
                   });
    } catch (const Cancelled&) {
        return say("Cancelled. Nothing has changed.");
    } catch (const std::filesystem::filesystem_error& error) {
        return say(fmt::format("A file cannot be reached: {}.", platform::cause_of(error.code())));
    }
}

}  // namespace clipjury
