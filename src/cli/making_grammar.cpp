// The grammar of the commands that make a study.
#include <memory>

#include "cli/grammar.hpp"

namespace clipjury {
namespace {

void add_demo(CLI::App& app, const WindowOpeners& windows) {
    struct Arguments {
        Path out;
        WindowOptions window;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand("demo", "Make a study of synthetic clips, and open it");
    add_path(command, "--out", given->out, "Only make it, in this folder");
    add_window_options(command, given->window);
    command->callback([given, &windows] { demo_command(given->out, given->window, windows); });
}

void add_init(CLI::App& app) {
    const auto given = std::make_shared<InitRequest>();
    CLI::App* command =
        app.add_subcommand("init", "Make a study from a folder of clips, or add what is new there");
    add_path(command, "DIR", given->clips, "The folder of clips")->required();
    add_path(command, "--out", given->out, "The study's folder; by default, DIR");
    add_text(command, "--pattern", given->pattern,
             "How clips are named, such as '{model}/{prompt}_{seed}'");
    add_text(command, "--rubric", given->rubric,
             "standard (the default), silent-product, or a TOML file");
    command->callback([given] {
        if (given->out.empty()) given->out = given->clips;
        init_command(*given);
    });
}

}  // namespace

void add_making_commands(CLI::App& app, const WindowOpeners& windows) {
    add_demo(app, windows);
    add_init(app);
}

}  // namespace clipjury
