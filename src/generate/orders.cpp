#include "generate/orders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/error.hpp"
#include "core/text.hpp"
#include "decide/next_clips.hpp"
#include "setup/import_source.hpp"

namespace clipjury {
namespace {

bool is_a_number(const std::string& seed) {
    return !seed.empty() && seed.find_first_not_of("0123456789") == std::string::npos;
}

CommandValues spec_values(const ClipSpec& spec) {
    const double fps = spec.fps.value_or(default_generate_fps);
    CommandValues values{{"fps", fmt::to_string(fps)}};
    if (spec.width) values["width"] = fmt::to_string(*spec.width);
    if (spec.height) values["height"] = fmt::to_string(*spec.height);
    if (spec.duration) {
        values["duration"] = fmt::to_string(*spec.duration);
        values["frames"] = fmt::to_string(std::lround(*spec.duration * fps));
    }
    return values;
}

class OrderPlanner {
public:
    OrderPlanner(const Study& study, int seeds, Rewording rewording)
        : study_(study),
          manifest_(study.manifest()),
          folder_(source_folder(study.paths().folder())),
          seeds_(seeds),
          rewording_(rewording),
          spec_(spec_values(manifest_.spec)) {
        for (const ManifestClip& clip : manifest_.clips) {
            entries_[{clip.model, clip.prompt}].push_back(&clip);
            if (clip.delivered()) listed_.insert(clip.file.lexically_normal());
            if (!clip.prompt_text.empty() && !lacks(clip) && !manifest_.model(clip.model).withdrawn)
                words_given_[clip.prompt].push_back(clip.prompt_text);
        }
        for (const Path& file : manifest_.ignored) listed_.insert(file.lexically_normal());
    }

    Orders run() {
        std::vector<ModelId> models = models_with_commands();
        for (const ClipAttempt& attempt : unfinished_attempts(study_.paths())) look_into(attempt);
        std::vector<PromptId> prompts;
        if (const auto next = next_clips(Snapshot(study_, Certainty::quick))) {
            std::erase_if(models,
                          [&](ModelId id) { return std::ranges::count(next->models, id) == 0; });
            prompts = next->prompts;
            orders_.warnings.push_back(next->describe());
        } else {
            for (PromptId id; id < manifest_.end_prompt(); ++id) prompts.push_back(id);
        }
        for (const PromptId prompt : prompts) {
            for (const ModelId model : models) {
                for (const std::string& seed : seeds_to_make(model, prompt))
                    add(model, prompt, seed);
            }
        }
        return std::move(orders_);
    }

private:
    std::vector<ModelId> models_with_commands() {
        std::vector<ModelId> models;
        std::vector<std::string> without;
        for (const ModelId id : study_.active_models()) {
            if (manifest_.model(id).command.empty()) {
                without.push_back(manifest_.model(id).name);
            } else {
                check_command(manifest_.model(id));
                models.push_back(id);
            }
        }
        if (models.empty()) {
            fail(
                "No model in {} has a command. Give each [[model]] one, such as\n  command = "
                R"(["PROGRAM", "--prompt", "{{prompt}}", "--seed", "{{seed}}", "-o", "{{output}}"])",
                study_.paths().manifest.string());
        }
        if (!without.empty())
            orders_.warnings.push_back(fmt::format(
                "There is no command for {}, so those clips are not made.", join_some(without)));
        return models;
    }

    void check_command(const ManifestModel& model) {
        try {
            require_sound_command(model.command);
            for (const char* name : {"duration", "frames", "width", "height"}) {
                if (!command_uses(model.command, name) || spec_.contains(name)) continue;
                fail("has {{{}}}. Set `{}` under [spec], so that every model is asked for the same",
                     name, name == std::string_view("frames") ? "duration" : name);
            }
        } catch (const Error& error) {
            fail("{}, the model on line {}: `command` {}.", study_.paths().manifest.string(),
                 model.line, error.what());
        }
        const bool references = std::ranges::any_of(
            manifest_.prompts,
            [](const ManifestPrompt& prompt) { return !prompt.reference.empty(); });
        for (const std::string_view name : {"prompt", "seed", "output", "reference"}) {
            if (command_uses(model.command, name) || (name == "reference" && !references)) continue;
            if (name == "prompt" && command_uses(model.command, "prompt_file")) continue;
            orders_.warnings.push_back(
                fmt::format("The command of {} has no {{{}}}, so that value is not passed to it.",
                            model.name, name));
        }
    }

    [[nodiscard]] Path stem_of(ModelId model, PromptId prompt, const std::string& seed) const {
        return ClipRequest{manifest_.model(model).name, manifest_.prompt(prompt).id, seed}.stem();
    }

    // A finished clip is added to the study whether or not this run would have asked for it.
    void look_into(const ClipAttempt& attempt) {
        const ClipRequest& request = attempt.request;
        Path file;
        try {
            file = attempt.finished_clip();
        } catch (const Error&) {
            orders_.came_to_nothing.push_back(attempt);
            return;
        }
        const auto model = study_.find_model(request.model);
        const auto prompt = study_.find_prompt(request.prompt);
        const auto known =
            model && prompt ? study_.find_clip(*model, *prompt, request.seed) : std::nullopt;
        if (!model || !prompt || (known && !lacks(manifest_.clip(*known))) ||
            !made_file(request.stem()).empty() || !found_.insert(request.stem()).second) {
            orders_.warnings.push_back(fmt::format(
                "The study has no free place for the clip of {} on {}, seed {}, so it stays at {}.",
                request.model, request.prompt, request.seed, file.string()));
            return;
        }
        words_given_[*prompt].push_back(request.text);
        orders_.to_list.push_back({request, file, attempt.folder});
    }

    // Deleting a generated clip asks for it again. Any other file may only be out of reach.
    [[nodiscard]] bool lacks(const ManifestClip& clip) const {
        std::error_code error;
        return clip.outcome == ClipOutcome::failed ||
               (Path(clip.file).replace_extension() ==
                    stem_of(clip.model, clip.prompt, clip.seed) &&
                !std::filesystem::exists(folder_ / clip.file, error) && !error);
    }

    // The seeds that failed, and then the lowest unused ones.
    std::vector<std::string> seeds_to_make(ModelId model, PromptId prompt) {
        std::vector<std::string> seeds;
        std::size_t settled = 0;
        for (const ManifestClip* clip : entries_[{model, prompt}]) {
            if (!lacks(*clip)) ++settled;
            if (lacks(*clip) && is_a_number(clip->seed)) seeds.push_back(clip->seed);
        }
        const std::size_t wanted = seeds_ - std::min(settled, seeds_);
        const auto take = [&](const std::string& seed) {
            const bool ignored = listed_.contains(made_file(stem_of(model, prompt, seed)));
            if (!study_.find_clip(model, prompt, seed) && !ignored &&
                std::ranges::count(seeds, seed) == 0)
                seeds.push_back(seed);
        };
        // A newcomer gets the baseline's seeds, so that the two can be shown together.
        if (const auto baseline = study_.find_model(manifest_.plan.baseline)) {
            for (const ManifestClip* clip : entries_[{*baseline, prompt}]) {
                if (is_a_number(clip->seed)) take(clip->seed);
            }
        }
        for (int number = 1; seeds.size() < wanted; ++number) take(std::to_string(number));
        seeds.resize(wanted);
        return seeds;
    }

    // The file that has this stem; empty if there is none.
    const Path& made_file(const Path& stem) {
        if (folders_read_.insert(stem.parent_path()).second) {
            std::error_code ignored;
            for (const auto& entry :
                 std::filesystem::directory_iterator(folder_ / stem.parent_path(), ignored)) {
                if (looks_like_clip(entry.path()))
                    made_[stem.parent_path() / entry.path().stem()] =
                        stem.parent_path() / entry.path().filename();
            }
        }
        return made_[stem];
    }

    // A price per second needs the duration in [spec].
    [[nodiscard]] std::optional<double> price_of(const ManifestModel& model) const {
        if (!model.price_per_second) return model.price;
        if (!manifest_.spec.duration) return std::nullopt;
        return model.price.value_or(0) + *model.price_per_second * *manifest_.spec.duration;
    }

    void add(ModelId model_id, PromptId prompt_id, const std::string& seed) {
        const ManifestModel& model = manifest_.model(model_id);
        const ManifestPrompt& prompt = manifest_.prompt(prompt_id);
        if (found_.contains(stem_of(model_id, prompt_id, seed))) return;
        Order order{{model.name, prompt.id, seed}, price_of(model), model.command, spec_};
        if (const Path& file = made_file(order.stem()); file.empty()) {
            order.text = words_for(prompt_id);
            order.values["prompt"] = order.text;
            order.values["seed"] = seed;
            order.values["reference"] = reference_of(prompt).string();
            orders_.to_make.push_back(std::move(order));
        } else if (listed_.contains(file)) {
            refuse(prompt,
                   "would have a new clip take the place of a file that another entry lists. Move "
                   "that file out of clips/, or give the failed clip another seed");
        } else {
            orders_.to_list.push_back({{model.name, prompt.id, seed}, folder_ / file});
        }
    }

    [[noreturn]] void refuse(const ManifestPrompt& prompt, std::string_view reason) const {
        fail("{}: the prompt on line {} {}.", study_.paths().manifest.string(), prompt.line,
             reason);
    }

    // Every model gets the same words, so a rewording waits until no clip has the earlier ones.
    const std::string& words_for(PromptId id) {
        const ManifestPrompt& prompt = manifest_.prompt(id);
        const std::vector<std::string>& given = words_given_[id];
        if (given.empty() || std::ranges::count(given, prompt.text) > 0 ||
            rewording_ == Rewording::send_new_words)
            return text_of(prompt);
        orders_.reworded.insert(prompt.id);
        return given.back();
    }

    [[nodiscard]] const std::string& text_of(const ManifestPrompt& prompt) const {
        if (prompt.text.empty()) refuse(prompt, "has no text to give the models. Add `text`");
        if (prompt.text.contains('\0'))
            refuse(prompt, "holds a zero byte, which no program can be given. Remove it");
        return prompt.text;
    }

    [[nodiscard]] Path reference_of(const ManifestPrompt& prompt) const {
        if (prompt.reference.empty()) return {};
        Path file = listed_as(study_.paths().resolve(prompt.reference));
        std::error_code ignored;
        if (!std::filesystem::exists(file, ignored))
            refuse(prompt,
                   "has a reference image that is missing. Put it back, or correct `reference`");
        return file;
    }

    const Study& study_;
    const Manifest& manifest_;
    const Path folder_;
    const std::size_t seeds_;
    const Rewording rewording_;
    const CommandValues spec_;
    std::map<std::pair<ModelId, PromptId>, std::vector<const ManifestClip*>> entries_;
    std::set<Path> listed_;  // Or ignored.
    std::set<Path> folders_read_;
    std::map<Path, Path> made_;  // By stem.
    std::set<Path> found_;       // The stems of the clips that unfinished attempts have made.
    std::map<PromptId, std::vector<std::string>> words_given_;
    Orders orders_;
};

}  // namespace

Arguments Order::arguments(const Path& output) const {
    CommandValues all = values;
    all["output"] = output.string();
    all["prompt_file"] = prompt_file_beside(output).string();
    return fill_command(command, all);
}

Orders plan_orders(const Study& study, int seeds, Rewording rewording) {
    if (study.is_pack()) {
        fail("{} is a pack, which runs no commands. Generate in the original study.",
             study.paths().folder().string());
    }
    return OrderPlanner(study, seeds, rewording).run();
}

}  // namespace clipjury
