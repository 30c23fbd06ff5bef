#include "screens/common/notice.hpp"

#include "core/progress.hpp"
#include "core/text.hpp"
#include "study/scores/roster.hpp"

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
        return say(lock.plain);
    } catch (const Error& error) {
        return say(in_window_words(error.what()));
    } catch (const Cancelled&) {
        return say("Cancelled. Nothing has changed.");
    } catch (const std::filesystem::filesystem_error& error) {
        return say(fmt::format("A file cannot be reached: {}.", error.code().message()));
    }
}

}  // namespace clipjury
