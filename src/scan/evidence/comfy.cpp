#include "scan/evidence/comfy.hpp"

#include <algorithm>
#include <deque>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/evidence/comfy_graph.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// Inputs that make a node a generator, the surest first. A guider with no negative prompt has only
// "conditioning", and a hosted model only "prompt".
constexpr std::string_view prompt_inputs =
    "positive_prompt positive text_embeds hyvid_embeds guider conditioning prompt prompt_text";
// Further inputs through which the prompt may come to a generator.
constexpr std::string_view passing_inputs =
    "original_text_embeds conditioning_to conditioning_1 cond1 text t5xxl text_g text_positive "
    "user_prompt populated_text value string chosen";
constexpr std::string_view joined_inputs =
    "string_a string_b text_a text_b text_c text_d text1 text2 text3 string1 string2 string_1 "
    "string_2 string_3";
// In an input's name or its node's class, these mark weights that do not generate.
constexpr std::string_view helper_weights =
    "vae clip t5 textencode text_encode llm vision upscal vfi rife interpol audio wav2vec depth "
    "pose segment florence";
constexpr std::string_view named_weights = "unet_name ckpt_name model model_name";
constexpr std::string_view hosted_variants = "model model_name model_version mode quality";

bool mentions_any(std::string_view text, std::string_view words) {
    return std::ranges::any_of(split(words, " "), [&](auto word) { return text.contains(word); });
}

bool is_generator(const ComfyNode& node) {
    return std::ranges::any_of(split(prompt_inputs, " "),
                               [&](auto key) { return !node.input(key).is_null(); });
}

bool saves_video(const ComfyNode& node) {
    return node.kind.contains("videocombine") ||
           (node.kind.contains("save") && mentions_any(node.kind, "video animated webm gif"));
}

// How much of the end of the node's prefix the clip's name has.
std::size_t prefix_match(const ComfyNode& saver, std::string_view clip_name) {
    const std::string prefix = plain_text(saver.input("filename_prefix"));
    const std::vector<std::string_view> asked = split(prefix, "/\\");
    const std::vector<std::string_view> found = split(clip_name, "/");
    if (asked.empty() || found.empty() || !found.back().starts_with(asked.back())) return 0;
    const bool same_folder =
        asked.size() > 1 && found.size() > 1 && asked[asked.size() - 2] == found[found.size() - 2];
    return 2 * asked.back().size() + (same_folder ? 1 : 0);
}

// "KlingTextToVideoNode" with the mode "pro mode / 5s duration / kling-v1" is "kling-v1 pro mode".
std::string hosted_model(const ComfyNode& node) {
    std::string name;
    for (const std::string_view key : split(hosted_variants, " ")) {
        const std::string value = plain_text(node.input(key));
        std::string words;
        for (const std::string_view piece : split(value, "/")) {
            if (!piece.contains("duration")) words.insert(0, " " + std::string(trim(piece)));
        }
        name += words;
    }
    std::string maker = node.class_type;
    if (const std::size_t at = maker.find("Node"); at != std::string::npos) maker.erase(at, 4);
    if (name.empty()) return maker;
    maker = maker.substr(0, maker.find_first_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789", 3));
    return fold(name).contains(fold(maker)) ? std::string(trim(name)) : maker + name;
}

class OutputReader {
public:
    // With no `saver`, every node counts.
    OutputReader(const ComfyGraph& graph, const ComfyNode* saver)
        : graph_(graph), from_saver_(saver != nullptr) {
        if (saver != nullptr) {
            walk_back(*saver);
        } else {
            for (const auto& [id, node] : graph.nodes()) makers_.push_back(&node);
        }
    }

    Provenance read() {
        Provenance found{.model = model(), .text = positive_text()};
        for (const ComfyNode* node : makers_) {
            for (const char* key : {"seed", "noise_seed"}) {
                // The second half of a sampler adds no noise, and has 0 for its seed.
                if (found.seed.empty() || found.seed == "0") {
                    const std::string seed = plain_text(graph_.value_of(node->input(key)));
                    if (!seed.empty()) found.seed = seed;
                }
            }
        }
        for (const ComfyNode* node : makers_) {
            for (const auto& [key, input] : node->inputs) {
                const std::string value = setting_text(key, graph_.value_of(*input));
                if (value.empty()) continue;
                // Two samplers may each have a cfg.
                std::string& setting = found.settings[key];
                if (setting != value) setting += (setting.empty() ? "" : "+") + value;
            }
        }
        for (const ComfyNode* node : from_saver_ ? image_makers_ : makers_) {
            if (found.image.empty() && node->kind.contains("loadimage"))
                found.image = plain_text(node->input("image"));
        }
        return found;
    }

private:
    void walk_back(const ComfyNode& saver) {
        enum class Side { after_generator, generator, input_image };
        std::deque<std::pair<const ComfyNode*, Side>> queue{{&saver, Side::after_generator}};
        std::set<std::pair<const ComfyNode*, bool>> seen;
        for (; !queue.empty(); queue.pop_front()) {
            auto [node, side] = queue.front();
            if (side == Side::after_generator && is_generator(*node)) side = Side::generator;
            (side == Side::input_image ? image_makers_ : makers_).push_back(node);
            for (const auto& [key, value] : node->inputs) {
                const ComfyNode* source = graph_.linked(*value);
                // Sound that is added afterwards has a prompt and a model of its own.
                if (source == nullptr || key == "audio") continue;
                const bool image = side == Side::generator && !key.contains("embeds") &&
                                   !key.contains("latent") && mentions_any(key, "image frame");
                const Side next = image ? Side::input_image : side;
                // The first frame is the input image, and the last frame is not.
                const bool last = image && mentions_any(key, "end last tail");
                if (!last && seen.emplace(source, next == Side::input_image).second)
                    queue.emplace_back(source, next);
            }
        }
    }

    std::string text_behind(const Json& input, int depth = 0) {
        constexpr int longest_chain = 200;
        std::string text = input.is_string() ? plain_text(input) : "";
        budget_ -= step_cost + std::ssize(text);
        const ComfyNode* node = graph_.linked(input);
        if (node == nullptr || depth > longest_chain || budget_ < 0) return text;
        for (const std::string_view keys : {prompt_inputs, passing_inputs}) {
            for (const std::string_view key : split(keys, " ")) {
                if (!node->input(key).is_null()) return text_behind(node->input(key), depth + 1);
            }
        }
        const Json& given = node->input("delimiter");
        const std::string delimiter = given.is_string() ? given.get<std::string>() : " ";
        for (const std::string_view key : split(joined_inputs, " ")) {
            if (node->input(key).is_null()) continue;
            const std::string piece = text_behind(node->input(key), depth + 1);
            if (piece.empty()) continue;
            budget_ -= std::ssize(delimiter);
            text.append(text.empty() ? "" : delimiter).append(piece);
        }
        return text;
    }

    std::string positive_text() {
        for (const std::string_view key : split(prompt_inputs, " ")) {
            std::set<std::string> texts;
            for (const ComfyNode* node : makers_) {
                if (node->input(key).is_null()) continue;
                std::string text = text_behind(node->input(key));
                if (budget_ < 0) fail("its prompt is put together in more steps than the limit");
                if (text.empty()) continue;
                if (from_saver_) return text;
                texts.insert(std::move(text));
            }
            if (!texts.empty()) return texts.size() == 1 ? *texts.begin() : "";
        }
        return {};
    }

    [[nodiscard]] double strength_of(const ComfyNode& node, const std::string& key) const {
        // A node that stacks several numbers each file and its strength alike.
        const std::string number = key.substr(key.find_last_not_of("_0123456789") + 1);
        for (const char* name : {"strength_model", "strength", "model_weight", "lora_wt"}) {
            const Json& strength = graph_.value_of(node.input(name + number));
            if (strength.is_number()) return strength.get<double>();
        }
        return 1;
    }

    [[nodiscard]] std::string model() const {
        std::vector<std::string> weights;
        std::vector<std::pair<std::string, double>> loras;
        for (const ComfyNode* node : makers_) {
            for (const auto& [key, value] : node->inputs) {
                const std::string file = plain_text(*value);
                if (value->is_object() && member(*value, "on") == true) {  // Power Lora Loader.
                    const Json& strength = member(*value, "strength");
                    loras.emplace_back(first_text(*value, "lora"),
                                       strength.is_number() ? strength.get<double>() : 1);
                } else if (key.contains("lora") || node->kind.contains("lora")) {
                    if (is_weights_file(file)) loras.emplace_back(file, strength_of(*node, key));
                } else if ((is_weights_file(file) ||
                            (!file.empty() && node->kind.contains("load") &&
                             listed(named_weights, key))) &&
                           !mentions_any(key + " " + node->kind, helper_weights)) {
                    weights.push_back(file);
                }
            }
        }
        if (!weights.empty()) return model_name(weights, loras);
        const auto hosted = std::ranges::find_if(makers_, [](const ComfyNode* node) {
            return !node->kind.contains("encode") &&
                   !(node->input("prompt").is_null() && node->input("prompt_text").is_null());
        });
        return hosted == makers_.end() ? "" : printable_line(hosted_model(**hosted));
    }

    // Nodes that join texts could double them at each step, so steps and bytes share a budget.
    static constexpr std::ptrdiff_t step_cost = 64;
    std::ptrdiff_t budget_ = 1 << 20;
    const ComfyGraph& graph_;
    bool from_saver_;
    std::vector<const ComfyNode*> makers_;  // The nearest to the saver first, as in the next.
    std::vector<const ComfyNode*> image_makers_;
};

}  // namespace

bool is_weights_file(std::string_view name) {
    return name.contains('.') && listed(".safetensors .sft .ckpt .gguf .pt .pth .bin",
                                        fold(name.substr(name.rfind('.'))));
}

std::string setting_text(std::string_view key, const Json& value) {
    constexpr std::size_t longest = 40;
    if (key == "value" ||
        mentions_any(key, "seed prompt text string file path prefix image date time control_after"))
        return {};
    if (value.is_number_float()) return fmt::format("{:g}", value.get<double>());
    const std::string text = value.is_boolean() ? value.dump() : plain_text(value);
    return text.size() > longest || is_weights_file(text) ? "" : printable_line(text);
}

bool is_comfy_graph(const Json& value) {
    return member(value, "nodes").is_array() || std::ranges::any_of(value, [](const Json& node) {
               return member(node, "inputs").is_object();
           });
}

Provenance read_comfy_graph(const Json& graph_json, std::string_view clip_name) {
    constexpr std::size_t most_outputs = 32;
    const ComfyGraph graph(graph_json);
    std::vector<const ComfyNode*> savers;
    std::size_t best_match = 0;
    bool saves_stills = false;
    for (const auto& [id, node] : graph.nodes()) {
        saves_stills = saves_stills || node.kind == "saveimage";
        if (!saves_video(node)) continue;
        const std::size_t match = prefix_match(node, clip_name);
        if (match > best_match) savers.clear();
        if (match >= best_match) savers.push_back(&node);
        best_match = std::max(best_match, match);
    }
    // A picture of the clip's name may be its input, which another workflow made.
    if (savers.empty()) return saves_stills ? Provenance{} : OutputReader(graph, nullptr).read();
    if (savers.size() > most_outputs)
        fail("it has more outputs of one name than the limit of {}", most_outputs);
    Provenance found = OutputReader(graph, savers.front()).read();
    for (std::size_t i = 1; i < savers.size(); ++i) {
        const Provenance other = OutputReader(graph, savers[i]).read();
        for (const auto field :
             {&Provenance::model, &Provenance::text, &Provenance::seed, &Provenance::image}) {
            if (found.*field != other.*field) (found.*field).clear();
        }
        if (found.settings != other.settings) found.settings.clear();
    }
    return found;
}

}  // namespace clipjury::scan
