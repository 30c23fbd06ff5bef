// generate: shows what would run and cost, asks, and reports on each clip.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <functional>
#include <iostream>

#include "cli/making_commands.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "generate/run.hpp"
#include "platform/shell.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

std::string order_label(const Order& order) {
    return printable_line(fmt::format("{}, {}, seed {}", order.model, order.prompt, order.seed));
}

void print_commands(const Orders& orders) {
    for (const std::string& warning : orders.warnings) print_aside(warning);
    for (const Order& order : orders.to_make) {
        std::string line;
        for (const std::string& word : order.arguments(order.stem() += ".mp4"))
            line += " " + platform::shell_word(word);
        print_line(fmt::format("{}:\n {}", order_label(order), printable_line(line)));
    }
}

std::string cost_estimate(const std::vector<Order>& orders, std::string_view currency) {
    double cost = 0;
    std::size_t unpriced = 0;
    for (const Order& order : orders) {
        cost += order.price.value_or(0);
        if (!order.price) ++unpriced;
    }
    if (unpriced == orders.size()) return "The cost is unknown, because no `price` is set.";
    return fmt::format(
        "Estimated cost: {}{}.", show_cost(cost, currency),
        unpriced > 0 ? ", and " + counted(unpriced, "clip") + " with no `price`" : "");
}

void ask_to_run() {
    std::cerr << "Run these commands? [y/N] " << std::flush;
    std::string answer;
    std::getline(std::cin, answer);
    answer = fold(trim(answer));
    if (answer != "y" && answer != "yes")
        fail("Nothing was run. Answer y, or give --yes, to run the commands.");
}

RunSettings reporting_settings(const GenerateArguments& arguments, std::size_t total, bool blind,
                               RunTotals& totals) {
    RunSettings settings{.jobs = arguments.jobs,
                         .timeout = std::chrono::duration<double>(arguments.timeout_seconds)};
    if (!blind)
        settings.started = [](const Order& order) { print_aside("Making " + order_label(order)); };
    settings.finished = [=, &totals](const OrderResult& result) {
        totals.add(result);
        const std::string count = fmt::format("[{}/{}]", totals.made + totals.failed, total);
        if (blind) return print_aside(count + (result.problem.empty() ? " Made" : " Failed"));
        if (result.problem.empty())
            return print_aside(count + " Made " + order_label(*result.order));
        print_aside(fmt::format(
            "{} Failed {}: the command {}. {}", count, order_label(*result.order), result.problem,
            result.attempted ? "See " + result.log.string() : "Correct it in study.toml."));
    };
    return settings;
}

}  // namespace

void generate_command(const GenerateArguments& arguments) {
    const StudyPaths paths = StudyPaths::locate(arguments.study);
    std::optional<GenerationLock> lock;
    if (!arguments.dry_run && !Study::load(paths.manifest).is_pack()) lock.emplace(paths);
    if (lock) {
        await_earlier_commands(
            paths, *lock, std::chrono::duration<double>(arguments.timeout_seconds), [] {
                print_aside(
                    "Commands from an earlier run are still running. Waiting for "
                    "their clips, up to --timeout.");
            });
    }
    const Study study = Study::load(paths.manifest);
    const Orders orders = plan_orders(
        study, arguments.seeds,
        arguments.new_words ? Rewording::send_new_words : Rewording::keep_earlier_words);
    const std::size_t total = orders.to_make.size();
    const std::optional<std::string> blind =
        blind_viewer(Snapshot(study, Certainty::quick), arguments.rater);
    if (blind) {
        print_aside(
            fmt::format("{} is scoring blind, so no model or command is shown. Someone who has no "
                        "scores here sees them with --rater NAME.",
                        *blind));
    } else {
        print_commands(orders);
    }
    if (!orders.reworded.empty()) {
        print_aside(printable_line(
            fmt::format("Reworded since clips were made: {}. The remaining clips are made from the "
                        "earlier words, so that all models get the same prompt. To use the new "
                        "words, delete those clips first, or give --new-words.",
                        blind ? counted(orders.reworded.size(), "prompt")
                              : fmt::to_string(fmt::join(orders.reworded, ", ")))));
    }
    if (!orders.to_list.empty()) {
        print_line(fmt::format("Found {} from an earlier run, to add to the study at no cost.",
                               counted(orders.to_list.size(), "clip")));
    }
    print_line(total > 0 ? fmt::format("{} to make. {}", counted(total, "clip"),
                                       cost_estimate(orders.to_make, study.manifest().currency))
                         : "There is no clip to make.");
    if (arguments.dry_run) return;
    if (total > 0 && !arguments.yes) ask_to_run();

    // The terminal's Ctrl+C does not reach the commands, so it must be passed on to them.
    const CancelOnInterrupt cancel(ignore_progress);  // It prints a line for each clip.
    RunTotals totals;
    try {
        run_orders(paths, *lock, orders,
                   reporting_settings(arguments, total, blind.has_value(), totals),
                   std::ref(cancel));
    } catch (const Cancelled&) {
        // The usual message says that nothing was written, but the clips made so far are kept.
        print_aside("Stopped.");
    }
    if (total == 0) return;
    print_line(fmt::format("Made {} of {}{}.", totals.made, counted(total, "clip"),
                           totals.spent > 0 ? fmt::format(", for {:.2f}", totals.spent) : ""));
    if (const std::size_t left = total - totals.made; left > 0) {
        fail("Run this again to make the {} left.{}", counted(left, "clip"),
             totals.failed == 0
                 ? ""
                 : fmt::format(" {} failed. If a model refuses a prompt, give its clip "
                               "status = \"refused\".",
                               counted(totals.failed, "clip")));
    }
    print_line(fmt::format("Next: `clipjury check {0}`, then `clipjury score {0}`.",
                           platform::shell_word(arguments.study.string())));
}

}  // namespace clipjury
