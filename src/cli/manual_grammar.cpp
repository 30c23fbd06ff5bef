// The manual page and the shells' completions, which are written from the grammar itself.
#include <kainjow/mustache.hpp>
#include <memory>

#include "cli/grammar.hpp"
#include "cli/terminal.hpp"
#include "core/embedded.hpp"

namespace clipjury {
namespace {

using Template = kainjow::mustache::mustache;
using TemplateData = kainjow::mustache::data;

TemplateData text_or_false(const std::string& text) {
    return text.empty() ? TemplateData(false) : TemplateData(text);
}

TemplateData describe_option(const CLI::Option& option) {
    // CLI11 gives a set of choices as "TEXT:{a,b}".
    const std::string type = option.get_type_name();
    const std::size_t set = type.find('{');
    std::string choices =
        set == std::string::npos ? "" : type.substr(set + 1, type.find('}') - set - 1);
    std::ranges::replace(choices, ',', ' ');
    const bool takes_value = option.get_items_expected_max() > 0;
    return kainjow::mustache::object{
        {"operand", option.get_single_name()},
        {"long", option.get_single_name()},
        {"short", text_or_false(option.get_snames().empty() ? "" : option.get_snames().front())},
        {"value", text_or_false(takes_value ? type.substr(0, type.find(':')) : "")},
        {"choices", text_or_false(choices)},
        {"many", TemplateData(option.get_items_expected_max() > 1)},
        {"help", option.get_description()}};
}

TemplateData describe_grammar(const CLI::App& app) {
    TemplateData commands(TemplateData::type::list);
    for (const CLI::App* command : app.get_subcommands({})) {
        TemplateData operands(TemplateData::type::list);
        TemplateData options(TemplateData::type::list);
        for (const CLI::Option* option : command->get_options()) {
            if (option == command->get_help_ptr()) continue;
            (option->get_positional() ? operands : options).push_back(describe_option(*option));
        }
        commands.push_back(kainjow::mustache::object{{"command", command->get_name()},
                                                     {"help", command->get_description()},
                                                     {"operands", operands},
                                                     {"options", options}});
    }
    return kainjow::mustache::object{{"version", app.version()}, {"commands", commands}};
}

std::string escaped_for(const std::string& reader, const std::string& text) {
    std::string escaped;
    for (const char c : text) {
        if (c == '\'' && reader == "zsh") escaped += "'\\'";
        if ((c == '\'' && reader == "fish") || (c == '-' && reader == "man")) escaped += '\\';
        escaped += c;
    }
    return escaped;
}

void print_grammar(const CLI::App& app, const std::string& reader) {
    Template page{std::string(embedded("assets/manual/" + reader + ".mustache"))};
    page.set_custom_escape([&](const std::string& text) { return escaped_for(reader, text); });
    print_document(page.render(describe_grammar(app)));
}

}  // namespace

void add_manual_commands(CLI::App& app) {
    app.add_subcommand("manual", "Print the manual page, for man")->callback([&app] {
        print_grammar(app, "man");
    });
    const auto shell = std::make_shared<std::string>();
    CLI::App* command =
        app.add_subcommand("completion", "Print a script that completes commands in a shell");
    command->add_option("SHELL", *shell, "One of bash, fish and zsh")
        ->required()
        ->check(CLI::IsMember({"bash", "fish", "zsh"}));
    command->callback([&app, shell] { print_grammar(app, *shell); });
}

}  // namespace clipjury
