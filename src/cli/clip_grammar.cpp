// The grammar of the commands that take clips.
#include <cmath>
#include <memory>

#include "cli/grammar.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

void add_compare(CLI::App& app, const WindowOpeners& windows) {
    struct Arguments {
        std::vector<std::string> clips;
        WindowOptions window;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command =
        app.add_subcommand("compare", "Step through 1 to 9 clips side by side, named");
    command
        ->add_option("CLIP", given->clips,
                     "A video, an animated image, or a folder of numbered images")
        ->required()
        ->type_name("PATH");
    add_window_options(command, given->window);
    command->callback([given, &windows] {
        if (given->clips.size() > max_compared_clips) {
            throw CLI::ValidationError("compare shows 1 to " + std::to_string(max_compared_clips) +
                                       " clips, and was given " +
                                       std::to_string(given->clips.size()));
        }
        windows.open_compare({given->clips.begin(), given->clips.end()}, given->window);
    });
}

void add_probe(CLI::App& app) {
    struct Arguments {
        Path clip;
        bool json = false;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand("probe", "Say what a clip's file holds");
    add_clip(command, given->clip);
    add_listing_format(command, given->json);
    command->callback([given] { probe_command(given->clip, given->json); });
}

void add_still(CLI::App& app) {
    struct Arguments {
        Path clip;
        std::string frame;
        Path output;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand("still", "Save one frame as a PNG");
    add_clip(command, given->clip);
    command->add_option("--frame", given->frame, "Frames count from 0")->required()->type_name("N");
    add_path(command, "-o,--output", given->output, "The PNG file")->required();
    command->callback([given] {
        // Not CLI11's conversion, which reads "010" as eight.
        const auto number = parse_number(given->frame);
        if (!number || *number < 0 || *number > 1e9 || *number != std::floor(*number)) {
            throw CLI::ValidationError("--frame", "give a whole number, from 0");
        }
        still_command(given->clip, static_cast<int>(*number), given->output);
    });
}

}  // namespace

void add_clip_commands(CLI::App& app, const WindowOpeners& windows) {
    add_compare(app, windows);
    add_probe(app);
    add_still(app);
}

}  // namespace clipjury
