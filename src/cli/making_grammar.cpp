// The grammar of the commands that make a study.
#include <algorithm>
#include <memory>

#include "cli/grammar.hpp"
#include "cli/making_commands.hpp"
#include "core/error.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

void add_demo(CLI::App& app, const WindowOpeners& windows) {
    struct Arguments {
        Path out;
        bool sweep = false;
        WindowOptions window;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand("demo", "Make a study of synthetic clips, and open it");
    add_path(command, "--out", given->out, "Make it in this folder, and open no window");
    command->add_flag("--sweep", given->sweep, "Pick the best of eight synthetic checkpoints");
    add_window_options(command, given->window);
    command->callback([given, &windows] {
        (given->sweep ? sweep_demo_command : demo_command)(given->out, given->window, windows);
    });
}

std::pair<std::string, Role> field_and_role(const std::string& given) {
    const std::size_t equals = given.rfind('=');
    for (const Role role : all_roles) {
        if (equals != std::string::npos && fold(given.substr(equals + 1)) == name_of(role))
            return {given.substr(0, equals), role};
    }
    throw CLI::ValidationError(
        "--field", "write NAME=ROLE, where the role is model, prompt, seed, tag or ignore");
}

void add_init(CLI::App& app) {
    const auto given = std::make_shared<InitRequest>();
    const auto rater = std::make_shared<std::string>();
    CLI::App* command =
        app.add_subcommand("init", "Make a study from a folder of clips, or add what is new there");
    add_path(command, "DIR", given->clips,
             "The folder of clips, a .csv that lists them, or a list of prompts")
        ->required();
    add_path(command, "--out", given->out, "The study's folder; by default, DIR");
    add_text(command, "--pattern", given->pattern,
             "How clips are named, such as '{model}/{prompt}_{seed}'");
    command
        ->add_option("--reading", given->reading,
                     "Read the folder in this way, by its number in the list that init prints")
        ->check(CLI::Range(1, 100))
        ->type_name("N");
    const auto fields = std::make_shared<std::vector<std::string>>();
    command
        ->add_option("--field", *fields,
                     "Give a field its role: model, prompt, seed, tag or ignore")
        ->allow_extra_args(false)
        ->type_name("NAME=ROLE");
    command->add_flag("--dry-run", given->dry_run,
                      "Show the fields and their roles, and write nothing");
    add_text(command, "--rubric", given->rubric,
             "standard (the default), silent-product, or a TOML file");
    command->add_flag("--picks", given->picks, "Judge by picking the best clip, not by a rubric")
        ->excludes("--rubric");
    command->add_option("--models", given->models, "Models to add, though they have no clips yet")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->type_name("A,B");
    add_viewer(command, *rater);
    command->callback([given, fields, rater] {
        std::ranges::transform(*fields, std::back_inserter(given->fields), field_and_role);
        std::error_code ignored;
        const bool file = std::filesystem::is_regular_file(given->clips, ignored);
        if (given->out.empty()) given->out = file ? given->clips.parent_path() : given->clips;
        if (given->out.empty()) given->out = ".";
        init_command(*given, *rater);
    });
}

void add_setup(CLI::App& app, const WindowOpeners& windows) {
    struct Arguments {
        Path source;
        WindowOptions window;
    };
    const auto given = std::make_shared<Arguments>();
    CLI::App* command = app.add_subcommand("setup", "Make or change a study in the window");
    add_path(command, "DIR", given->source,
             "A study, a folder of clips, a .csv that lists them, or a .txt of prompts")
        ->required();
    add_window_options(command, given->window);
    command->callback([given, &windows] {
        if (!std::filesystem::exists(given->source))
            fail("There is no {}.", given->source.string());
        windows.open_start(given->source, given->window);
    });
}

void add_generate(CLI::App& app) {
    const auto given = std::make_shared<GenerateArguments>();
    CLI::App* command =
        app.add_subcommand("generate", "Make the missing clips with each model's own command");
    add_study(command, given->study)->required();
    command->add_flag("--dry-run", given->dry_run,
                      "Show the commands and the cost, and run nothing");
    command->add_flag("-y,--yes", given->yes, "Run the commands without asking");
    command->add_flag(
        "--new-words", given->new_words,
        "Send a reworded prompt, though other clips were made from its earlier words");
    command->add_option("--seeds", given->seeds, "Clips for each model and prompt; by default, 3")
        ->check(CLI::Range(1, 100));
    command->add_option("-j,--jobs", given->jobs, "Commands to run at once; by default, 1")
        ->check(CLI::Range(1, 64));
    command
        ->add_option("--timeout", given->timeout_seconds,
                     "Seconds that one command may take; by default, 1800")
        ->check(CLI::Range(0.1, 604800.0));
    add_viewer(command, given->rater);
    command->callback([given] { generate_command(*given); });
}

}  // namespace

void add_making_commands(CLI::App& app, const WindowOpeners& windows) {
    add_demo(app, windows);
    add_init(app);
    add_setup(app, windows);
    add_generate(app);
}

}  // namespace clipjury
