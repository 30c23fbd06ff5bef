#include <nlohmann/json.hpp>

#include "report/formats/formats.hpp"
#include "report/wording/baseline.hpp"
#include "report/wording/wording.hpp"

namespace clipjury {
namespace {

using ReportJson = nlohmann::ordered_json;

template <typename Value>
ReportJson or_null(const std::optional<Value>& value) {
    return value ? ReportJson(*value) : ReportJson();
}

ReportJson or_null(const std::optional<ScoreInterval>& interval) {
    return interval ? ReportJson::array({interval->low, interval->high}) : ReportJson();
}

ReportJson or_null(const std::optional<ClipCount>& clips) {
    return clips ? ReportJson{{"count", clips->count}, {"of", clips->of}} : ReportJson();
}

ReportJson or_null(const std::optional<RaterDrift>& drift) {
    if (!drift) return {};
    return {{"repeats", drift->repeats},
            {"same", drift->same},
            {"shift", drift->shift},
            {"distance", drift->distance}};
}

template <typename Row, typename Convert>
ReportJson json_list(const std::vector<Row>& rows, Convert convert) {
    ReportJson list = ReportJson::array();
    for (const Row& row : rows) list.push_back(convert(row));
    return list;
}

ReportJson subject_json(const Subject& subject, const ReportJson& more) {
    ReportJson json{{"model", subject.model},
                    {"prompt", subject.prompt},
                    {"seed", subject.seed},
                    {"axis", subject.axis}};
    json.update(more);
    return json;
}

ReportJson axis_json(const ScorecardAxis& axis) {
    return {{"id", axis.axis.id},
            {"name", axis.axis.name},
            {"weight", axis.axis.weight},
            {"rubric_weight", axis.rubric_weight},
            {"shared", axis.shared}};
}

ReportJson model_json(const Scorecard& card, const ModelResult& model) {
    ReportJson means = ReportJson::object();
    ReportJson shares = ReportJson::object();
    for (std::size_t i = 0; i < card.axes.size(); ++i) {
        if (!model.axis_means[i]) continue;
        means[card.axes[i].axis.id] = *model.axis_means[i];
        shares[card.axes[i].axis.id] = model.axis_shares[i];
    }
    ReportJson faults = ReportJson::object();
    for (std::size_t kind = 0; kind < fault_kinds.size(); ++kind) {
        faults[std::string(fault_kinds[kind].id)] = model.faults[kind];
    }
    return {{"name", model.name},
            {"display_name", model.display_name},
            {"axes", means},
            {"effective_weights", shares},
            {"dropped_axes", model.dropped_axes},
            {"score", or_null(model.score)},
            {"shared_score", or_null(model.shared_score)},
            {"interval", or_null(model.interval)},
            {"rank", or_null(model.rank)},
            {"behind", or_null(model.behind)},
            {"max_loss", or_null(model.max_loss)},
            {"beaten_by", or_null(model.beaten_by)},
            {"out_at", or_null(model.out_at)},
            {"unmet", model.unmet},
            {"weakest_axis", model.weakest_axis ? ReportJson(card.axes[*model.weakest_axis].axis.id)
                                                : ReportJson()},
            {"usable", or_null(model.usable)},
            {"delivered", or_null(model.delivered)},
            {"refused", model.refused},
            {"price", or_null(model.price)},
            {"price_per_second", or_null(model.price_per_second)},
            {"cost_per_usable_clip", or_null(model.cost_per_usable_clip)},
            {"cost_per_100_usable", or_null(model.cost_per_100_usable())},
            {"marks", model.marks},
            {"faults", faults},
            {"prompt_totals", model.prompt_totals}};
}

ReportJson verdict_json(const Verdict& verdict) {
    std::vector<std::string> sentences = verdict.points;
    sentences.insert(sentences.end(), verdict.folded.begin(), verdict.folded.end());
    return {{"headline", verdict.headline}, {"sentences", sentences}};
}

ReportJson choice_json(const Scorecard& card) {
    if (!card.choice) return {};
    const bool has_rival = !card.choice->rival.empty();
    return {{"kind", name_of(card.choice->kind)},
            {"model", card.choice->model},
            {"display_name", card.shown(card.choice->model)},
            {"margin", card.margin},
            {"prompts", card.choice->prompts},
            {"rival", has_rival ? ReportJson(card.choice->rival) : ReportJson()},
            {"lead", has_rival ? ReportJson(card.choice->lead) : ReportJson()},
            {"cheapest", or_null(card.choice->cheapest)},
            {"more_prompts", or_null(card.choice->more_prompts)}};
}

// Each model's counts and lead are against the baseline, or else against the choice.
ReportJson picks_json(const Scorecard& card) {
    if (!card.picks || !card.choice) return {};
    ReportJson models = ReportJson::object();
    for (std::size_t i = 0; i < card.models.size(); ++i) {
        const PickedModel& model = card.picks->models[i];
        models[card.models[i].name] = {
            {"out", model.out},
            {"close", model.close},
            {"rating", model.rating},
            {"error", model.error},
            {"wins_ties_losses", {model.counts.wins, model.counts.ties, model.counts.losses}},
            {"lead", i == card.picks->reference
                         ? ReportJson()
                         : ReportJson::array({model.lowest_lead, model.highest_lead})}};
    }
    return {{"kind", name_of(card.choice->kind)},
            {"choice", card.choice->model},
            {"max_loss", or_null(card.models.front().max_loss)},
            {"models", models}};
}

ReportJson baseline_json(const std::optional<Baseline>& baseline) {
    if (!baseline) return {};
    return {{"model", baseline->model}, {"test", name_of(baseline->test)}};
}

// A model on which there is no result yet is open.
ReportJson gates_json(const Scorecard& card) {
    if (!card.baseline) return {};
    ReportJson gates = ReportJson::object();
    for (const ModelResult& row : card.models) {
        const std::string& model = row.name;
        if (model == card.baseline->model) continue;
        const auto found = std::ranges::find(card.gates, model, &GateResult::model);
        const GateResult gate = found != card.gates.end() ? *found : GateResult{};
        gates[model] = {
            {"gate", name_of(gate.gate)},
            {"lead",
             gate.bounds ? ReportJson::array({gate.bounds->low, gate.bounds->high}) : ReportJson()},
            {"more_prompts", or_null(gate.more_prompts)}};
    }
    return gates;
}

ReportJson trend_json(const std::optional<Trend>& trend) {
    if (!trend) return {};
    const auto point_json = [](const TrendPoint& point) -> ReportJson {
        return {
            {"study", point.study}, {"score", point.score}, {"interval", or_null(point.interval)}};
    };
    const auto line_json = [&](const TrendLine& line) -> ReportJson {
        return {{"name", line.model}, {"points", json_list(line.points, point_json)}};
    };
    return {{"studies", json_list(trend->studies, [](const auto& study) { return study.title; })},
            {"prompts", trend->prompts},
            {"axes", trend->axes},
            {"models", json_list(trend->lines, line_json)},
            {"notes", trend->notes}};
}

ReportJson race_json(const std::optional<RaceSummary>& race) {
    if (!race) return {};
    return {{"run_off", race->run_off},        {"checkpoints", race->checkpoints},
            {"next", or_null(race->next)},     {"complete", race->complete},
            {"prompts", race->prompts},        {"decided", race->decided},
            {"waiting_for", race->waiting_for}};
}

ReportJson tags_json(const Scorecard& card) {
    ReportJson tags = ReportJson::object();
    for (const PromptText& prompt : card.prompts) {
        if (!prompt.tags.empty()) tags[prompt.id] = prompt.tags;
    }
    return tags;
}

ReportJson pair_json(const PairResult& pair) {
    return {{"a", pair.a},
            {"b", pair.b},
            {"difference", pair.difference},
            {"prompts", pair.prompts},
            {"bounds", or_null(pair.bounds)},
            {"interval", or_null(pair.interval)},
            {"p", or_null(pair.p)},
            {"p_holm", or_null(pair.p_holm)}};
}

ReportJson agreement_json(const Scorecard& card) {
    ReportJson json = ReportJson::object();
    for (const AxisAgreement& axis : card.agreement) {
        json[card.axes[axis.axis].axis.id] = {{"alpha_ordinal", or_null(axis.alpha_ordinal)},
                                              {"alpha_interval", or_null(axis.alpha_interval)},
                                              {"overlap", axis.overlap},
                                              {"reading", axis.reading}};
    }
    return json;
}

ReportJson rater_json(const RaterSummary& rater) {
    return {{"name", rater.name},
            {"scored", rater.scored},
            {"total", rater.required},
            {"prompts_counted", rater.prompts_counted},
            {"lean", or_null(rater.lean)},
            {"drift", or_null(rater.drift)},
            {"corrections", rater.corrections},
            {"second_looks", rater.second_looks},
            {"after_reveal", rater.after_reveal}};
}

ReportJson disagreement_json(const Disagreement& disagreement) {
    ReportJson scores = ReportJson::object();
    for (const auto& [rater, score] : disagreement.scores) scores[rater.text()] = score;
    return subject_json(disagreement.subject.whole(), {{"scores", scores}});
}

ReportJson mark_json(const MarkedFrame& mark) {
    return subject_json(
        mark.subject, {{"rater", mark.rater},
                       {"frame", mark.frame},
                       {"note", mark.note},
                       {"fault", mark.fault ? ReportJson(kind_of(*mark.fault).id) : ReportJson()}});
}

ReportJson control_json(const Control& control) {
    return {{"name", control.name}, {"held", control.held}, {"detail", control.detail}};
}

ReportJson board_json(const BoardResult& board) {
    const auto row_json = [](const BoardRow& row) -> ReportJson {
        return {{"model", row.model},
                {"rating", row.rating},
                {"rank", row.rank},
                {"price", or_null(row.price)},
                {"our_name", row.our_name.empty() ? ReportJson() : ReportJson(row.our_name)},
                {"our_rank", or_null(row.our_rank)}};
    };
    return {{"board", board.name},
            {"date", board.date},
            {"rows", json_list(board.rows, row_json)},
            {"not_in_study", board.not_in_study},
            {"not_on_board", board.not_on_board},
            {"order_differs", board.order_differs}};
}

ReportJson against_json(const std::optional<StudyComparison>& against) {
    if (!against) return {};
    const auto change_json = [](const ModelChange& model) -> ReportJson {
        return {{"name", model.name},
                {"before", or_null(model.before)},
                {"now", or_null(model.now)},
                {"interval", or_null(model.interval)}};
    };
    return {{"title", against->older_title},
            {"prompts", against->prompts},
            {"reworded_prompts", against->reworded_prompts},
            {"models", json_list(against->models, change_json)}};
}

}  // namespace

std::string gates_as_json(const Scorecard& card) {
    const ReportJson json{{"baseline", baseline_json(card.baseline)},
                          {"gates", gates_json(card)},
                          {"headline", card.verdict.headline}};
    return json.dump(2, ' ', true, ReportJson::error_handler_t::replace) + "\n";
}

std::string report_as_json(const Scorecard& card) {
    const auto id_of = [](const auto& prompt) { return prompt.id; };
    const auto tipping_json = [&](const TippingPoint& point) -> ReportJson {
        return {{"axis", card.axes[point.axis].axis.id},
                {"weight", point.weight},
                {"share", point.share},
                {"new_leader", point.new_leader}};
    };
    std::vector<std::string> notes = card.notes;
    notes.insert(notes.end(), card.advice.begin(), card.advice.end());
    const ReportJson json{
        {"title", card.title},
        {"rubric", card.rubric_name},
        {"synthetic", card.synthetic},
        {"what_if", card.what_if},
        {"partial", card.partial},
        {"verdict", verdict_json(card.verdict)},
        {"conclusion", card.conclusion},
        {"choice", choice_json(card)},
        {"picks", picks_json(card)},
        {"baseline", baseline_json(card.baseline)},
        {"gates", gates_json(card)},
        {"trend", trend_json(card.trend)},
        {"race", race_json(card.race)},
        {"currency", card.currency},
        {"winner", or_null(card.winner)},
        {"contenders", card.contenders},
        {"more_prompts", or_null(card.choice ? card.choice->more_prompts : std::nullopt)},
        {"axes", json_list(card.axes, axis_json)},
        {"prompts", json_list(card.prompts, id_of)},
        {"tags", tags_json(card)},
        {"prompts_left_out", json_list(card.prompts_left_out, id_of)},
        {"models",
         json_list(card.models, [&](const auto& model) { return model_json(card, model); })},
        {"pairs", json_list(card.pairs, pair_json)},
        {"tipping_points", json_list(card.tipping_points, tipping_json)},
        {"agreement", agreement_json(card)},
        {"raters", json_list(card.raters, rater_json)},
        {"disagreements", json_list(card.disagreements, disagreement_json)},
        {"marks", json_list(card.marks, mark_json)},
        {"controls", json_list(card.controls, control_json)},
        {"leaderboards", json_list(card.boards, board_json)},
        {"against", against_json(card.against)},
        {"notes", notes}};
    // As ASCII, so that no control or direction code in a name reaches a terminal.
    return json.dump(2, ' ', true, ReportJson::error_handler_t::replace) + "\n";
}

}  // namespace clipjury
