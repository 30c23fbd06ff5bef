#include "screens/common/notice.hpp"

#include "core/progress.hpp"
#include "core/text.hpp"
#include "platform/error_cause.hpp"
#include "record/broken_lock.hpp"
#include "screens/common/dialogs.hpp"

namespace clipjury {

std::string in_window_words(std::string_view message) {
    std::string kept;
    for (std::string_view rest = message; !rest.empty();) {
        const std::size_t stop = rest.find(". ");
        const std::string_view sentence =
            rest.substr(0, stop == std::string_view::npos ? stop : stop + 2);
        // The first sentence gives the cause, so it always stays.
        const bool for_terminal = sentence.contains("`clipjury") || sentence.contains(" --") ||
                                  sentence.starts_with("--");
        if (kept.empty() || !for_terminal) kept += sentence;
        rest.remove_prefix(sentence.size());
    }
    std::erase(kept, '`');
    return std::string(trim(kept));
}

Outcome guarded(const ScreenEvent& event) {
    try {
        return event();
    } catch (const BrokenLock& lock) {
        if (!lock.put_back) return say(lock.plain);
        return ask({"The rules have changed",
                    {lock.plain, "Scores count together only under the same rules."},
                    "Put them back"},
                   [put_back = lock.put_back] {
                       put_back();
                       return say("The locked rules are back.");
                   });
    } catch (const Error& error) {
        return say(in_window_words(error.what()));
    } catch (const Cancelled&) {
        return say("Cancelled. Nothing has changed.");
    } catch (const std::filesystem::filesystem_error& error) {
        return say(fmt::format("A file cannot be reached: {}.", platform::cause_of(error.code())));
    }
}

}  // namespace clipjury
