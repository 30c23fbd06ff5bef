#include "app/entry_points.hpp"
#include "cli/cli.hpp"
#include "platform/system.hpp"

int main(int argc, char** argv) {
    using namespace clipjury;
    platform::prepare_process();
    return run_command_line(
        argc, argv,
        {display_available, open_compare, open_scoring, open_start, open_tour, open_wall});
}
