#include "report/review/leaders.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <set>

#include "core/text.hpp"
#include "report/compute/statistics.hpp"

namespace clipjury {
namespace {

std::optional<double> mean_over(const ModelResult& model, const std::set<std::size_t>& prompts) {
    std::vector<double> totals;
    for (const std::size_t prompt : prompts) {
        const auto total = total_on(model, prompt);
        if (!total) return std::nullopt;
        totals.push_back(*total);
    }
    return mean_of(totals);
}

TagLeader leader_over(const Scorecard& card, std::string tag,
                      const std::set<std::size_t>& prompts) {
    std::multimap<double, std::size_t, std::greater<>> by_score;
    for (std::size_t model = 0; model < card.models.size(); ++model) {
        if (const auto mean = mean_over(card.models[model], prompts))
            by_score.emplace(*mean, model);
    }
    TagLeader leader{.tag = std::move(tag), .prompts = prompts.size()};
    for (const auto& [score, model] : by_score) {
        if (leader.models.empty()) leader.score = score;
        if (leader.score - score > tie_tolerance) {
            leader.next = model;
            leader.lead = leader.score - score;
            break;
        }
        leader.models.push_back(model);
    }
    return leader;
}

}  // namespace

std::optional<double> total_on(const ModelResult& model, std::size_t prompt) {
    if (prompt >= model.shown_totals.size()) return std::nullopt;
    return model.shown_totals[prompt];
}

std::size_t chosen_model(const Scorecard& card) {
    if (!card.choice) return 0;
    return static_cast<std::size_t>(card.model(card.choice->model) - card.models.data());
}

std::vector<std::size_t> leading_models(const Scorecard& card) {
    if (!card.ranked()) return {};
    std::vector<std::size_t> leaders{chosen_model(card)};
    for (std::size_t model = 0; model < card.models.size() && leaders.size() < 3; ++model) {
        const bool contends = std::ranges::count(card.contenders, card.models[model].name) > 0;
        if (model != leaders.front() && (leaders.size() == 1 || contends)) leaders.push_back(model);
    }
    return leaders;
}

std::vector<std::size_t> separating_prompts(const Scorecard& card, std::size_t most) {
    const std::vector<std::size_t> leaders = leading_models(card);
    std::multimap<double, std::size_t, std::greater<>> by_gap;
    for (std::size_t prompt = 0; prompt < card.prompts.size(); ++prompt) {
        std::vector<double> totals;
        for (const std::size_t model : leaders) {
            if (const auto total = total_on(card.models[model], prompt)) totals.push_back(*total);
        }
        if (totals.empty() || totals.size() < leaders.size()) continue;
        const auto [low, high] = std::ranges::minmax(totals);
        if (high - low > tie_tolerance) by_gap.emplace(high - low, prompt);
    }
    std::vector<std::size_t> prompts;
    for (const auto& [gap, prompt] : by_gap) {
        if (prompts.size() < most) prompts.push_back(prompt);
    }
    return prompts;
}

std::vector<TagLeader> tag_leaders(const Scorecard& card) {
    std::vector<std::string> tags;
    std::map<std::string, std::set<std::size_t>> tagged;
    for (std::size_t prompt = 0; prompt < card.prompts.size(); ++prompt) {
        for (const std::string& tag : card.prompts[prompt].tags) {
            std::set<std::size_t>& prompts = tagged[fold(tag)];
            if (prompts.empty()) tags.push_back(tag);
            prompts.insert(prompt);
        }
    }
    std::vector<TagLeader> leaders;
    for (const std::string& tag : tags) {
        TagLeader leader = leader_over(card, tag, tagged.at(fold(tag)));
        if (!leader.models.empty()) leaders.push_back(std::move(leader));
    }
    return leaders;
}

}  // namespace clipjury
