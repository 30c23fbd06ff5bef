#include "cli/web_commands.hpp"

#include <fmt/core.h>

#include "cli/terminal.hpp"
#include "core/text.hpp"
#include "exchange/web/web_pack.hpp"
#include "scoring/pace.hpp"

namespace clipjury {

void web_pack_command(const Snapshot& snapshot, const std::string& for_rater, const Path& out,
                      bool blind, const std::string& return_to) {
    const CancelOnInterrupt cancel;
    const WebPackOutcome outcome =
        make_web_pack(snapshot, {for_rater, out, return_to, blind}, std::ref(cancel));
    for (const std::string& warning : outcome.warnings) print_aside(warning);
    print_line(fmt::format(
        "Packed {} in {} ({:.1f} MB): {} for {}, {}.\n"
        "They open its index.html in a browser, and send one file back. Give that file to "
        "`clipjury collect`.",
        counted(outcome.clips, "clip"), out.string(), static_cast<double>(outcome.bytes) / 1e6,
        counted(outcome.trials, "trial"), outcome.rater, rough_duration(outcome.seconds)));
}

}  // namespace clipjury
