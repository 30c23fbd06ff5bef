#include "cli/clip_commands.hpp"
#include "cli/reveal_gate.hpp"
#include "comparison/wall.hpp"
#include "core/error.hpp"

namespace clipjury {

void wall_command(const std::shared_ptr<Draft>& draft, const WallRequest& request,
                  const WindowOpeners& windows, const WindowOptions& options) {
    require_clips_for_wall(draft->manifest());
    RevealGate gate(request.rater, request.reveal, RevealGate::Shown::wall);
    if (draft->saved()) gate.admit(Snapshot(draft->study(), Certainty::quick));
    if (request.reveal && !windows.display_available())
        fail("There is no display to open a window on, so nothing was revealed.");
    gate.open();
    windows.open_wall(draft, request.rater, options);
}

}  // namespace clipjury
