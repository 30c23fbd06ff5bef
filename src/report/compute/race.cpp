#include "report/compute/race.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <set>
#include <string_view>

#include "report/compute/gates.hpp"
#include "report/compute/totals.hpp"

namespace clipjury {
namespace {

using NameSet = std::set<std::string_view>;

Evidence evidence_for(const Evidence& whole, std::span<const std::string> models) {
    Evidence part{.title = whole.title,
                  .rubric = whole.rubric,
                  .prompts = whole.prompts,
                  .protocol = whole.protocol};
    const NameSet wanted(models.begin(), models.end());
    std::ranges::copy_if(whole.models, std::back_inserter(part.models),
                         [&](const Entrant& model) { return wanted.contains(model.name); });
    std::ranges::copy_if(
        whole.ratings, std::back_inserter(part.ratings),
        [&](const Rating& rating) { return wanted.contains(rating.subject.model); });
    return part;
}

// The part of a race that one set of models runs, until one of them goes out.
class RaceLeg {
public:
    RaceLeg(const Evidence& evidence, const RacePlan& plan, bool pooled, Race& race)
        : race_(race), names_(race.still_in()), field_(evidence, names_, pooled) {
        for (ModelScores& model : race.models) {
            if (!model.out) models_.push_back(&model);
        }
        for (const PromptTally& prompt : field_.tally.prompts) by_id_[prompt.prompt.id] = &prompt;
        lay_out(plan);
    }

    [[nodiscard]] bool can_rank() const {
        return !field_.tally.shared_axes.empty() || field_.tally.raters.empty();
    }

    // Takes the checkpoints that are complete. Gives whether a model went out.
    bool run(const Evidence& evidence) {
        const std::vector<ScorecardAxis> weights = rubric_weights(evidence.rubric);
        while (race_.next()) {
            const Checkpoint checkpoint = race_.schedule[race_.reached];
            std::ranges::copy_if(
                std::span(race_.order).first(checkpoint.prompts).subspan(race_.used().size()),
                std::back_inserter(race_.waiting_for),
                [&](const std::string& id) { return !by_id_.at(id)->counts(); });
            if (!race_.waiting_for.empty()) break;
            ++race_.reached;
            race_.past_the_plan = race_.past_the_plan || checkpoint.prompts >= planned_;
            take_scores();
            const Pairing pairing({models_.begin(), models_.end()}, weights);
            const InterimAnalysis analysis = analyse_checkpoint(
                pairing.leads(), checkpoint, pairing.rules(evidence.field(), evidence.margin));
            const std::vector<std::optional<Elimination>> leaving =
                who_leaves(evidence, pairing, analysis, checkpoint);
            const auto staying =
                std::ranges::count_if(leaving, [](const auto& out) { return !out; });
            const bool decides =
                evidence.baseline ? staying == 1 : analysis.kind != ChoiceKind::open;
            // Whoever adds prompts to a study that had a choice wants that choice put to the test.
            if (decides && race_.run_off && race_.reached == 1) continue;
            race_.decided = decides;
            for (std::size_t model = 0; model < models_.size(); ++model) {
                models_[model]->out = leaving[model];
            }
            if (staying < std::ssize(models_)) return true;
        }
        return false;
    }

private:
    // What the checkpoints so far have used stays in front.
    void lay_out(const RacePlan& plan) {
        race_.order.resize(race_.used().size());
        std::set<std::string> placed(race_.order.begin(), race_.order.end());
        const auto place = [&](const std::string& id) {
            if (!by_id_.contains(id) || !placed.insert(id).second) return;
            if (by_id_.at(id)->counts() || plan.may_come(id, names_)) race_.order.push_back(id);
        };
        const auto used = static_cast<int>(race_.order.size());
        for (const std::string& id : plan.planned) place(id);
        planned_ = static_cast<int>(race_.order.size());
        for (const PromptText& prompt : field_.evidence.prompts) place(prompt.id);
        race_.complete = static_cast<int>(std::ranges::count_if(
            race_.order, [&](const std::string& id) { return by_id_.at(id)->counts(); }));

        race_.schedule.resize(race_.reached);
        std::vector<Checkpoint> points;
        if (!race_.past_the_plan) {
            points =
                plan.run_off ? std::vector<Checkpoint>{{planned_}} : race_checkpoints(planned_);
        }
        std::ranges::copy(run_off_checkpoints(race_.past_the_plan ? used : planned_,
                                              static_cast<int>(race_.order.size())),
                          std::back_inserter(points));
        std::ranges::copy_if(points, std::back_inserter(race_.schedule),
                             [&](const Checkpoint& point) { return point.prompts > used; });
    }

    // With fewer models, more raters may be complete on a prompt, so a leg reads them all again.
    void take_scores() {
        const std::span<const std::string> used = race_.used();
        for (ModelScores* model : models_) model->prompts.resize(used.size());
        for (; read_ < used.size(); ++read_) {
            const PromptTally& prompt = *by_id_.at(used[read_]);
            if (!prompt.counts()) continue;
            PromptMeans means = prompt_means(field_.evidence, prompt, prompt.complete_raters);
            for (std::size_t model = 0; model < models_.size(); ++model) {
                models_[model]->prompts[read_] = std::move(means[model]);
            }
        }
        const std::vector<ClipLedger> clips = clips_so_far();
        for (std::size_t model = 0; model < models_.size(); ++model) {
            models_[model]->clips = clips[model];
        }
    }

    // Also on the prompts that the race had to pass over: a refusal was paid for.
    [[nodiscard]] std::vector<ClipLedger> clips_so_far() const {
        const NameSet used(race_.used().begin(), race_.used().end());
        const NameSet usable(race_.order.begin(), race_.order.end());
        std::vector<ClipLedger> clips(models_.size());
        std::vector<const PromptTally*> passed;
        for (const PromptTally& prompt : field_.tally.prompts) {
            if (!usable.contains(prompt.prompt.id)) passed.push_back(&prompt);
            if (!used.contains(prompt.prompt.id)) continue;
            enter_clips(field_.evidence, field_.tally, prompt, clips);
            for (const PromptTally* skipped : passed) enter_refusals(*skipped, clips);
            passed.clear();
        }
        return clips;
    }

    [[nodiscard]] std::vector<std::optional<Elimination>> who_leaves(
        const Evidence& evidence, const Pairing& pairing, const InterimAnalysis& analysis,
        const Checkpoint& checkpoint) const {
        std::vector<std::optional<Elimination>> leaving(models_.size());
        for (std::size_t model = 0; model < models_.size(); ++model) {
            const ModelRisk& risk = analysis.risks[model];
            Elimination out{checkpoint, risk.behind, risk.max_loss};
            if (risk.beaten_by) out.beaten_by = names_[*risk.beaten_by];
            if (evidence.baseline && names_[model] != evidence.baseline->model) {
                out.gate = hold_against(pairing, model, find_baseline(pairing, evidence), evidence,
                                        checkpoint)
                               .gate;
            }
            if (evidence.baseline ? out.gate != Gate::open : out.beaten_by.has_value())
                leaving[model] = std::move(out);
        }
        return leaving;
    }

    Race& race_;
    std::vector<std::string> names_;
    RaceField field_;
    std::vector<ModelScores*> models_;
    std::map<std::string_view, const PromptTally*> by_id_;
    int planned_ = 0;  // How many prompts of the order the plan accounts for.
    std::size_t read_ = 0;
};

}  // namespace

RaceField::RaceField(const Evidence& whole, std::span<const std::string> models, bool pooled)
    : evidence(evidence_for(whole, models)), tally(make_tally(evidence, pooled)) {}

std::vector<std::string> Race::still_in() const {
    std::vector<std::string> names;
    for (const ModelScores& model : models) {
        if (!model.out) names.push_back(model.entrant.name);
    }
    return names;
}

std::span<const std::string> Race::used() const {
    return std::span(order).first(reached > 0 ? schedule[reached - 1].prompts : 0);
}

std::optional<int> Race::next() const {
    if (decided || reached == schedule.size()) return std::nullopt;
    return schedule[reached].prompts;
}

std::optional<Race> run_race(const Evidence& evidence, const RacePlan& plan) {
    if (evidence.models.size() < 2) return std::nullopt;
    const bool pooled = !evidence.protocol && make_tally(evidence).pooled;
    Race race{.run_off = plan.run_off, .planned = plan.planned};
    for (const Entrant& model : evidence.models) race.models.push_back({.entrant = model});
    while (true) {
        RaceLeg leg(evidence, plan, pooled, race);
        if (race.reached == 0 && (race.schedule.size() < 2 || !leg.can_rank())) return std::nullopt;
        if (!leg.run(evidence)) return race;
    }
}

Evidence replay_as_race(Evidence evidence) {
    RacePlan plan;
    std::map<std::string, std::size_t> position;
    for (const PromptText& prompt : evidence.prompts) {
        position[prompt.id] = plan.planned.size();
        plan.planned.push_back(prompt.id);
    }
    std::map<std::string, std::size_t> last_scored;
    for (const Rating& rating : evidence.ratings) {
        std::size_t& last = last_scored[rating.subject.model];
        last = std::max(last, position[rating.subject.prompt]);
    }

    // In the scores of a real race, a model's rows stop where it went out. So the prompts after a
    // model's last row are first taken to be part of the race, and passed over only if it stays in.
    plan.may_come = [&](const std::string& prompt, std::span<const std::string> in) {
        return std::ranges::any_of(
            in, [&](const std::string& model) { return last_scored[model] < position[prompt]; });
    };
    std::optional<Race> race = run_race(evidence, plan);
    if (race && race->next()) {
        plan.may_come = [](const auto&, const auto&) { return false; };
        race = run_race(evidence, plan);
    }
    if (race) evidence.race = std::make_shared<Race>(std::move(*race));
    return evidence;
}

}  // namespace clipjury
