// The commands that show results, and so keep them from a rater who is blind.
#include <algorithm>
#include <map>

#include "cli/commands.hpp"
#include "cli/result_commands.hpp"
#include "cli/reveal_gate.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/formats/csv.hpp"
#include "core/text.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "decide/runoff.hpp"
#include "record/records.hpp"
#include "reel/page_media.hpp"
#include "report/compute/race.hpp"
#include "report/formats/formats.hpp"
#include "report/formats/html/page.hpp"
#include "report/input/scores_csv.hpp"
#include "report/picks/votes_csv.hpp"

namespace clipjury {
namespace {

// The baseline that the arguments ask for, or else the one that there is already.
std::optional<Baseline> baseline_for(const ReportArguments& arguments, std::optional<Baseline> own,
                                     const std::vector<std::string>& models) {
    if (arguments.baseline) {
        auto found = std::ranges::find(models, *arguments.baseline);
        if (found == models.end())
            found = std::ranges::find(models, fold(*arguments.baseline), fold);
        if (found == models.end()) {
            fail("There is no model \"{}\" to be the baseline. The models are {}.",
                 *arguments.baseline, join_some(models));
        }
        own = {*found, own.value_or(Baseline{}).test};
    }
    if (arguments.test && !own) fail("--test needs a baseline. Name one with --baseline.");
    if (arguments.test) own->test = *arguments.test;
    return own;
}

void set_baseline(const ReportArguments& arguments, Study& study) {
    const StudyPlan& plan = study.manifest().plan;
    std::vector<std::string> models;
    for (const ModelId id : study.active_models())
        models.push_back(study.manifest().model(id).name);
    const auto own =
        plan.baseline.empty() ? std::nullopt : std::optional(Baseline{plan.baseline, plan.test});
    if (const auto baseline = baseline_for(arguments, own, models))
        study.hold_against(baseline->model, baseline->test);
}

void set_baseline(const ReportArguments& arguments, Evidence& evidence) {
    std::vector<std::string> models(evidence.models.size());
    std::ranges::transform(evidence.models, models.begin(), &Entrant::name);
    evidence.baseline = baseline_for(arguments, {}, models);
}

// Reads studies for one viewer.
class ResultGate : public RevealGate {
public:
    using RevealGate::RevealGate;

    Evidence read(const Path& path, const EvidenceRequest& request,
                  const ReportArguments& arguments = {}) {
        Snapshot snapshot = Snapshot::load(path, Certainty::exact, show_progress);
        require_original(snapshot.study);
        require_locked_rubric(snapshot.study, snapshot.folder);
        admit(snapshot);
        set_baseline(arguments, snapshot.study);
        return build_evidence(snapshot, request, show_progress);
    }
};

ReportFormat format_for(const ReportArguments& arguments) {
    if (arguments.format) return *arguments.format;
    const std::map<std::string, ReportFormat> by_extension{
        {".json", ReportFormat::json}, {".csv", ReportFormat::csv},
        {".md", ReportFormat::md},     {".markdown", ReportFormat::md},
        {".html", ReportFormat::html}, {".htm", ReportFormat::html}};
    const auto found = by_extension.find(fold(arguments.output.extension().string()));
    return found == by_extension.end() ? ReportFormat::text : found->second;
}

bool is_a_study(const Path& path) {
    std::error_code ignored;
    return !std::filesystem::is_regular_file(path, ignored) ||
           fold(path.extension().string()) == ".toml";
}

Evidence read_evidence(const ReportArguments& arguments, ResultGate& gate, bool whole = true) {
    if (!arguments.subject.study.empty()) {
        return gate.read(arguments.subject.study,
                         {.models = arguments.models,
                          .controls = whole,
                          .trend = whole,
                          .viewer = arguments.subject.rater},
                         arguments);
    }
    if (!arguments.votes.empty()) {
        Evidence evidence = narrow_to_models(read_votes_csv(arguments.votes), arguments.models);
        evidence.margin = arguments.margin.value_or(default_pick_margin);
        if (evidence.margin > widest_pick_margin)
            fail("The margin of picks is a share of cases, from 0 to {}.", widest_pick_margin);
        set_baseline(arguments, evidence);
        return evidence;
    }
    Rubric rubric = load_rubric(arguments.rubric);
    if (arguments.scores.empty()) return {.title = "Leaderboards", .rubric = std::move(rubric)};
    Evidence evidence = narrow_to_models(read_scores_csv(arguments.scores, rubric, show_progress),
                                         arguments.models);
    evidence.margin = arguments.margin.value_or(default_margin);
    set_baseline(arguments, evidence);
    return arguments.race ? replay_as_race(std::move(evidence)) : evidence;
}

std::string written_report(const ReportArguments& arguments, const Scorecard& card) {
    const ReportFormat format = format_for(arguments);
    if (format != ReportFormat::html || arguments.no_media || arguments.subject.study.empty()) {
        return write_report(card, format);
    }
    const CancelOnInterrupt cancel;
    return write_page(
        card, make_page_media(Study::load(arguments.subject.study), card, std::ref(cancel)));
}

// A slip of the hand must not cost the scores that the report is made from.
void refuse_to_overwrite_input(const ReportArguments& arguments) {
    std::vector<Path> inputs{arguments.scores, arguments.votes, arguments.leaderboard,
                             arguments.against, arguments.rubric};
    if (!arguments.subject.study.empty()) {
        const Study study = Study::load(arguments.subject.study);
        const StudyPaths& paths = study.paths();
        inputs.insert(inputs.end(),
                      {paths.manifest, paths.rubric(), paths.scores() / arguments.output.filename(),
                       paths.packs() / arguments.output.filename()});
        for (const ManifestClip& clip : study.manifest().clips) {
            inputs.push_back(paths.resolve(clip.file));
        }
    }
    for (const Path& input : inputs) {
        std::error_code ignored;
        if (std::filesystem::equivalent(input, arguments.output, ignored)) {
            fail("The report is made from {}, so it cannot be written there. Give -o another name.",
                 arguments.output.string());
        }
    }
}

// Found out before the reveal, and before any slow work.
void check_output(const ReportArguments& arguments) {
    namespace fs = std::filesystem;
    const Path& output = arguments.output;
    std::error_code ignored;
    if (fs::is_directory(output, ignored)) {
        fail("{} is a folder. Give -o the name of a file.", output.string());
    }
    if (fs::exists(output, ignored)) {
        refuse_to_overwrite_input(arguments);
    } else if (!fs::is_directory(fs::absolute(output).parent_path(), ignored)) {
        fail("Cannot write {}: its folder is not there.", output.string());
    }
}

}  // namespace

void report_command(const ReportArguments& arguments) {
    if (!arguments.output.empty()) check_output(arguments);
    ResultGate gate(arguments.subject.rater, arguments.reveal);
    const Evidence evidence = read_evidence(arguments, gate);
    ReportOptions options;
    if (arguments.what_if) options.what_if = parse_what_if(*arguments.what_if, evidence.rubric);
    if (!arguments.leaderboard.empty())
        options.leaderboard = read_leaderboard(arguments.leaderboard);
    if (!arguments.against.empty()) {
        options.against = is_a_study(arguments.against)
                              ? gate.read(arguments.against, {.trend = false})
                              : read_scores_csv(arguments.against, evidence.rubric, show_progress);
    }
    const std::string report = written_report(arguments, make_scorecard(evidence, options));
    gate.open();
    if (arguments.output.empty()) {
        print_document(report);
    } else {
        write_export(arguments.output, report);
        print_aside(fmt::format("Wrote {}.", arguments.output.string()));
    }
}

int gate_command(const ReportArguments& arguments, bool json) {
    constexpr int some_fail = 3;
    constexpr int some_open = 4;
    ResultGate gate(arguments.subject.rater, arguments.reveal);
    const Evidence evidence = read_evidence(arguments, gate, false);
    if (!evidence.baseline)
        fail("There is no baseline to compare the others with. Name one with --baseline.");
    if (evidence.models.size() < 2)
        fail("The baseline is the only model, so there is nothing to compare.");
    const Scorecard card = make_scorecard(evidence);
    gate.open();
    (json ? print_aside : print_line)(printable_line(card.verdict.headline));
    if (json) print_document(gates_as_json(card));
    const auto count = [&](Gate result) {
        return std::ranges::count(card.gates, result, &GateResult::gate);
    };
    if (count(Gate::fail) > 0) return some_fail;
    return count(Gate::pass) + 1 == std::ssize(evidence.models) ? 0 : some_open;
}

void runoff_command(const StudyArguments& arguments, bool reveal, bool confirmed) {
    ResultGate gate(arguments.rater, reveal);
    const Scorecard card = make_scorecard(gate.read(arguments.study, {.trend = false}));
    gate.open();  // Even a refusal may name the winner.
    const Runoff runoff = plan_runoff(card);
    if (confirmed) withdraw_ruled_out(StudyPaths::locate(arguments.study), runoff);
    print_line(describe_runoff(runoff, confirmed));
    print_line(
        "Put them beside the other clips, run `clipjury init` on that folder again, and then "
        "`clipjury score`.");
    if (!confirmed && !runoff.ruled_out.empty())
        print_line("Nothing has changed. --yes starts the run-off.");
}

}  // namespace clipjury
