#include "report/compute/gates.hpp"

#include <algorithm>

#include "report/compute/statistics.hpp"

namespace clipjury {

Gate judge_lead(ScoreInterval bounds, BaselineTest test, double margin) {
    const bool better = test == BaselineTest::better;
    if (better ? bounds.low > 0 : bounds.low >= -margin) return Gate::pass;
    return (better ? bounds.high <= margin : bounds.high < 0) ? Gate::fail : Gate::open;
}

GateResult hold_against(const Pairing& pairing, std::size_t model, std::size_t baseline,
                        const Evidence& evidence, const Checkpoint& checkpoint,
                        std::span<const Checkpoint> to_come) {
    const Entrant& entrant = pairing.model(model).entrant;
    const std::vector<double> differences = pairing.differences(model, baseline);
    GateResult result{.model = entrant.name,
                      .gate = entrant.unmet.empty() ? Gate::open : Gate::fail,
                      .lead = mean_of(differences)};
    if (differences.size() < 2) return result;
    const auto bounds_at = [&, spread = standard_deviation(differences)](const Checkpoint& at) {
        const double half = half_width(spread, at, evidence.field());
        return ScoreInterval{result.lead - half, result.lead + half};
    };
    const auto gate_at = [&](const Checkpoint& at) {
        return judge_lead(bounds_at(at), evidence.baseline->test, evidence.margin);
    };
    result.bounds = bounds_at(checkpoint);
    if (result.gate == Gate::open) result.gate = gate_at(checkpoint);
    if (result.gate != Gate::open) return result;
    const auto settled = std::ranges::find_if(
        to_come, [&](const Checkpoint& later) { return gate_at(later) != Gate::open; });
    if (settled != to_come.end()) result.more_prompts = settled->prompts - checkpoint.prompts;
    return result;
}

std::size_t find_baseline(const Pairing& pairing, const Evidence& evidence) {
    std::size_t position = 0;
    while (pairing.model(position).entrant.name != evidence.baseline->model) ++position;
    return position;
}

}  // namespace clipjury
