#include "report/picks/pick_scorecard.hpp"

#include <algorithm>
#include <numeric>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "report/picks/pick_rule.hpp"
#include "report/wording/verdict.hpp"

namespace clipjury {
namespace {

// A vote says nothing of the models that were passed over, once the one that was picked is gone.
std::vector<Vote> votes_among(std::vector<Vote> votes, const std::vector<Entrant>& models) {
    std::vector<Vote> kept;
    for (Vote& vote : votes) {
        const bool had_a_best = std::ranges::any_of(vote.models, &VotedModel::picked);
        std::erase_if(vote.models, [&](const VotedModel& shown) {
            return !std::ranges::binary_search(models, shown.model, {}, &Entrant::name);
        });
        if (vote.models.size() > 1 &&
            had_a_best == std::ranges::any_of(vote.models, &VotedModel::picked)) {
            kept.push_back(std::move(vote));
        }
    }
    return kept;
}

// How many of the values that were tried lie from one model to the other, over all numeric
// settings.
std::size_t steps_apart(const PickEvidence& evidence, const std::string& a, const std::string& b) {
    const auto& settings = evidence.settings;
    if (!settings.contains(a) || !settings.contains(b)) return settings.size();
    std::set<std::pair<std::string, double>> between;
    for (const auto& [key, text] : settings.at(a)) {
        const auto value_in = [&](const auto& own) {
            return own.contains(key) ? parse_number(own.at(key)) : std::nullopt;
        };
        const std::optional<double> from = parse_number(text);
        const std::optional<double> to = value_in(settings.at(b));
        for (const auto& [model, own] : settings) {
            const std::optional<double> value = value_in(own);
            if (from && to && value > std::min(from, to) && value <= std::max(from, to))
                between.emplace(key, *value);
        }
    }
    return between.size();
}

// Models are numbered in the order of their names, which settles ties alike for a study and its
// CSV.
class PickCounter {
public:
    PickCounter(const Evidence& evidence, Scorecard& card)
        : card_(card),
          result_(card.picks.emplace(PickResult{*evidence.picks})),
          entrants_(evidence.models),
          tally_(entrants_.size()),
          trials_(entrants_.size()) {
        std::ranges::sort(entrants_, {}, &Entrant::name);
        result_.evidence.votes = votes_among(std::move(result_.evidence.votes), entrants_);
        if (evidence.baseline) baseline_ = number_of(evidence.baseline->model);
        tally_votes(evidence);
    }

    void add_results() {
        if (entrants_.empty()) return;
        const PickStanding now = pick_standing(tally_, card_.margin);
        std::vector<std::size_t> order(entrants_.size());
        std::iota(order.begin(), order.end(), 0);
        std::ranges::stable_sort(order, std::greater(), [&](std::size_t model) {
            return std::tuple(model == now.choice, trials_[model] > 0, !now.models[model].beaten_by,
                              now.models[model].rating);
        });
        settle_second_place(now, order);
        for (const std::size_t model : order) add_model(now, model);
        if (result_.evidence.votes.empty()) return;
        add_pairs(order);
        add_choice(now, order);
        if (baseline_) add_gates(order);
    }

private:
    [[nodiscard]] std::size_t number_of(const std::string& name) const {
        const auto found = std::ranges::lower_bound(entrants_, name, {}, &Entrant::name);
        if (found == entrants_.end() || found->name != name)
            fail("The baseline, {}, is not among the models of this report.", name);
        return static_cast<std::size_t>(found - entrants_.begin());
    }

    // A clear leader wins every trial, which leaves its rivals in an order that is mostly luck. Of
    // those that could be second, the nearest to it in settings is then the likeliest.
    void settle_second_place(const PickStanding& now, std::vector<std::size_t>& order) const {
        if (order.size() < 3 || now.models[order[1]].close) return;
        const ModelStanding& second = now.models[order[1]];
        const auto nearest_rival =
            std::ranges::min_element(order.begin() + 1, order.end(), {}, [&](std::size_t model) {
                const ModelStanding& own = now.models[model];
                const bool could_be = trials_[model] > 0 && (!own.beaten_by || second.beaten_by) &&
                                      own.rating + own.error >= second.rating;
                return std::pair(!could_be, steps_apart(result_.evidence, entrants_[model].name,
                                                        entrants_[now.choice].name));
            });
        if (trials_[*nearest_rival] > 0)
            std::rotate(order.begin() + 1, nearest_rival, nearest_rival + 1);
    }

    void tally_votes(const Evidence& evidence) {
        std::map<std::pair<std::string, std::string>, std::size_t> cases;
        std::map<std::string, RaterSummary> raters;
        std::set<std::string> prompts;
        for (const Vote& vote : result_.evidence.votes) {
            std::vector<TalliedModel> trial;
            trial.reserve(vote.models.size());
            for (const auto& [name, picked] : vote.models) {
                trial.push_back({number_of(name), picked});
                ++trials_[trial.back().model];
            }
            tally_.add(cases.try_emplace({vote.prompt, vote.seed}, cases.size()).first->second,
                       trial);
            prompts.insert(vote.prompt);
            RaterSummary& rater = raters[vote.rater];
            rater.name = vote.rater;
            rater.required = ++rater.scored;
            if (vote.after_reveal) ++rater.after_reveal;
        }
        result_.cases = cases.size();
        for (auto& [name, rater] : raters) card_.raters.push_back(std::move(rater));
        for (const PromptText& prompt : evidence.prompts) {
            if (prompts.contains(prompt.id)) card_.prompts.push_back(prompt);
        }
    }

    // The most that any rival which is still in can be ahead.
    [[nodiscard]] double max_loss_of(const PickStanding& now, std::size_t model) const {
        double loss = 0;
        for (std::size_t rival = 0; rival < entrants_.size() && loss < 1; ++rival) {
            if (rival == model || now.models[rival].beaten_by) continue;
            loss = std::max(loss, bounds_of(rival, model).high);
        }
        return loss;
    }

    [[nodiscard]] ScoreInterval bounds_of(std::size_t model, std::size_t rival) const {
        return lead_bounds(tally_.counts(model, rival), claims_among(entrants_.size()));
    }

    void add_model(const PickStanding& now, std::size_t model) {
        const Entrant& entrant = entrants_[model];
        const ModelStanding& standing = now.models[model];
        ModelResult& row = card_.models.emplace_back(
            ModelResult{.name = entrant.name, .display_name = entrant.shown_name()});
        if (standing.beaten_by) row.beaten_by = entrants_[*standing.beaten_by].name;
        if (!result_.evidence.votes.empty()) {
            row.rank = static_cast<int>(card_.models.size());
            row.max_loss = max_loss_of(now, model);
            if (!standing.beaten_by) card_.contenders.push_back(entrant.name);
        }
        const std::size_t reference = baseline_.value_or(now.choice);
        if (model == reference) result_.reference = result_.models.size();
        const CaseCounts& counts = tally_.counts(model, reference);
        const ScoreInterval bounds =
            baseline_ ? lead_bounds(counts, entrants_.size() - 1) : bounds_of(model, reference);
        result_.models.push_back({standing.beaten_by.has_value(), standing.close, standing.rating,
                                  standing.error, trials_[model], counts, bounds.low, bounds.high});
    }

    void add_pairs(const std::vector<std::size_t>& order) {
        for (auto a = order.begin(); a != order.end(); ++a) {
            for (auto b = a + 1; b != order.end(); ++b) {
                const CaseCounts& counts = tally_.counts(*a, *b);
                if (counts.played() == 0) continue;
                card_.pairs.push_back({.a = entrants_[*a].name,
                                       .b = entrants_[*b].name,
                                       .difference = counts.lead(),
                                       .prompts = nearest(counts.played()),
                                       .bounds = bounds_of(*a, *b)});
            }
        }
    }

    void add_choice(const PickStanding& now, const std::vector<std::size_t>& order) {
        card_.choice = {.kind = now.kind,
                        .model = entrants_[now.choice].name,
                        .prompts = static_cast<int>(card_.prompts.size())};
        if (now.kind == ChoiceKind::winner) card_.winner = card_.choice->model;
        const auto rival = std::ranges::find_if(order, [&](std::size_t model) {
            return tally_.counts(now.choice, model).played() > 0;
        });
        if (rival == order.end()) return;
        card_.choice->rival = entrants_[*rival].name;
        card_.choice->lead = tally_.counts(now.choice, *rival).lead();
    }

    void add_gates(const std::vector<std::size_t>& order) {
        for (std::size_t place = 0; place < order.size(); ++place) {
            if (order[place] == baseline_) continue;
            const PickedModel& model = result_.models[place];
            card_.gates.push_back({.model = entrants_[order[place]].name,
                                   .gate = pick_gate(tally_, order[place], *baseline_,
                                                     card_.baseline->test, card_.margin),
                                   .lead = model.counts.lead(),
                                   .bounds = ScoreInterval{model.lowest_lead, model.highest_lead}});
        }
    }

    Scorecard& card_;
    PickResult& result_;
    std::vector<Entrant> entrants_;
    PickTally tally_;
    std::vector<int> trials_;
    std::optional<std::size_t> baseline_;
};

}  // namespace

Scorecard make_pick_scorecard(const Evidence& evidence, const ReportOptions& options) {
    if (!options.what_if.empty() || !options.leaderboard.empty() || options.against) {
        fail(
            "Picks give no scores, so there is nothing to weigh anew, or to hold against a "
            "leaderboard or an older study.");
    }
    Scorecard card{.title = evidence.title,
                   .synthetic = evidence.synthetic,
                   .notes = evidence.notes,
                   .advice = evidence.advice,
                   .margin = evidence.margin,
                   .baseline = evidence.baseline,
                   .conclusion = evidence.conclusion};
    PickCounter(evidence, card).add_results();
    if (evidence.protocol) card.controls = evidence.protocol->controls;
    card.labels = word_labels(card);
    card.verdict = word_verdict(card);
    return card;
}

std::vector<std::string> shortlist_of(const Scorecard& card) {
    std::vector<std::string> names;
    for (std::size_t i = 0; card.choice && i < card.models.size(); ++i) {
        const PickedModel& model = card.picks->models[i];
        if (i < 2 || (model.close && model.trials > 0)) names.push_back(card.models[i].name);
    }
    constexpr std::size_t longest = 4;  // As many as a trial of scores usually shows.
    names.resize(std::min(names.size(), longest));
    return names;
}

}  // namespace clipjury
