#include "report/formats/base64.hpp"
#include "report/formats/html/values.hpp"
#include "report/review/evidence_words.hpp"
#include "report/review/leaders.hpp"
#include "report/wording/wording.hpp"

namespace clipjury::html {
namespace {

Value picture_value(const PageStill& still) {
    return Object{{"jpeg", to_base64(still.jpeg)},
                  {"width", std::to_string(still.size.width)},
                  {"height", std::to_string(still.size.height)}};
}

Value still_value(const std::optional<PageMedia>& media, const FrameName& name) {
    if (!media || !media->stills.contains(name)) return false;
    return picture_value(media->stills.at(name));
}

Value box_value(const std::optional<Region>& box) {
    if (!box) return false;
    return Object{{"left", number(box->x * 100)},
                  {"top", number(box->y * 100)},
                  {"across", number(box->width * 100)},
                  {"down", number(box->height * 100)}};
}

Object mark_value(const MarkedFrame& mark, Value still) {
    return {{"still", std::move(still)},
            {"box", box_value(mark.box)},
            {"fault", text(mark.fault ? kind_of(*mark.fault).label : "")},
            {"note", text(mark.note)},
            {"place", text(word_marked_frame(mark))},
            {"rater", text(mark.rater)}};
}

void add_marks(const Scorecard& card, const ModelProfile& profile,
               const std::optional<PageMedia>& media, Object& model) {
    List shown;
    List others;
    for (const std::size_t position : profile.marks) {
        const MarkedFrame& mark = card.marks[position];
        if (shown.size() < most_pictured_marks) {
            shown.emplace_back(
                mark_value(mark, still_value(media, {clip_of(mark.subject), mark.frame})));
        } else {
            others.emplace_back(mark_value(mark, false));
        }
    }
    model["marks"] = shown;
    model["more"] = text(others.empty() ? "" : counted(others.size(), "more mark"));
    model["other_marks"] = others;
}

List shot_values(const Scorecard& card, const ModelProfile& profile,
                 const std::optional<PageMedia>& media) {
    List shots;
    const auto add = [&](const std::vector<ProfileShot>& some, const char* kind,
                         const char* second) {
        for (const ProfileShot& shot : some) {
            shots.emplace_back(Object{{"still", still_value(media, {shot.clip})},
                                      {"box", false},
                                      {"kind", &shot == &some.front() ? kind : second},
                                      {"total", show_score(shot.total)},
                                      {"step", std::to_string(heat_step(shot.total))},
                                      {"place", text(word_clip(shot.clip))},
                                      {"prompt", text(card.prompts[shot.prompt].text)}});
        }
    };
    add(profile.best,
        !profile.worst.empty()       ? "Best"
        : profile.prompts_scored > 1 ? "On every prompt"
                                     : "Only shot",
        "Next best");
    add(profile.worst, "Worst", "Next worst");
    return shots;
}

List balance_values(const Scorecard& card, const ModelProfile& profile) {
    if (!card.ranked() || card.models.size() < 2) return {};
    const auto side = [](const char* style, const Balance& balance) {
        const auto line = [](const BalanceLine& each) {
            return Object{{"on", text(each.on)}, {"gap", text(each.gap)}};
        };
        return Object{
            {"style", style}, {"summary", balance.summary}, {"lines", list(balance.lines, line)}};
    };
    return {side("wins", word_wins(card, profile)), side("losses", word_losses(card, profile))};
}

Value video_value(const std::map<std::size_t, PageVideo>& videos, std::size_t prompt) {
    if (!videos.contains(prompt)) return false;
    Value video = picture_value(videos.at(prompt).poster);
    video.set("mp4", to_base64(videos.at(prompt).mp4));
    return video;
}

}  // namespace

List comparison_values(const Scorecard& card, const std::optional<PageMedia>& media) {
    return list(leader_comparisons(card), [&](const LeaderComparison& comparison) {
        const auto side_value = [&](std::size_t model) {
            const double total = total_on(card.models[model], comparison.prompt).value();
            return Object{{"name", text(card.models[model].display_name)},
                          {"total", show_score(total)},
                          {"step", std::to_string(heat_step(total))}};
        };
        return Object{
            {"id", text(card.prompts[comparison.prompt].id)},
            {"prompt", text(card.prompts[comparison.prompt].text)},
            {"video", media ? video_value(media->videos, comparison.prompt) : false},
            {"stacked", media ? video_value(media->stacked_videos, comparison.prompt) : false},
            {"sides", list(comparison.models, side_value)}};
    });
}

List model_values(const Scorecard& card, const std::optional<PageMedia>& media) {
    List models;
    const std::vector<ModelProfile> profiles = model_profiles(card);
    for (std::size_t i = 0; i < profiles.size(); ++i) {
        const ModelProfile& profile = profiles[i];
        if (profile.best.empty() && profile.marks.empty()) continue;
        Object model{{"name", text(card.models[i].display_name)},
                     {"chosen", card.choice && i == chosen_model(card)},
                     {"standing", text(standing_of(card, card.models[i]))},
                     {"balance", balance_values(card, profile)},
                     {"shots", shot_values(card, profile, media)},
                     {"faults", text(profile.marks.empty() ? "" : word_faults(card.models[i]))}};
        add_marks(card, profile, media, model);
        models.emplace_back(model);
    }
    return models;
}

}  // namespace clipjury::html
