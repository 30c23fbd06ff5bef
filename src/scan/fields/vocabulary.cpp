#include "scan/fields/vocabulary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

constexpr std::string_view model_keys =
    "model checkpoint ckpt step steps epoch epochs ep e iter iteration cfg guidance gs guide shift "
    "strength lora rank scale denoise lr fps nfe bits temperature stg sampler scheduler "
    "sampler_name sample_solver num_inference_steps guidance_scale guide_scale cfg_scale cfgscale "
    "flow_shift sample_steps weight_dtype quantization base_precision attention_mode";
constexpr std::string_view prompt_keys = "prompt p shot scene case";

constexpr std::string_view model_families =
    "veo sora kling wan ltx ltxv hunyuan hunyuanvideo hailuo minimax seedance pika luma "
    "cogvideo cogvideox vidu pixverse ovi svd animatediff skyreels opensora videocrafter "
    "dynamicrafter modelscope lavie framepack kandinsky haiper moonvalley stepvideo longcat magi "
    "dreamina grok causvid";
// A prompt could be called any of these.
constexpr std::string_view everyday_model_families = "runway mochi gen ray cosmos firefly hy";
constexpr std::string_view run_words =
    "ours base baseline teacher student distill distilled finetune finetuned tuned ft lora ema "
    "vanilla ablation quantized quantised gguf fp32 fp16 bf16 fp8 fp4 nf4 int8 int4 q4 q5 q6 q8 "
    "euler heun ddim ddpm dpm dpmpp unipc lcm teacache";

std::string_view leading_letters(std::string_view word) {
    return word.substr(0, word.find_first_of(digits));
}

bool is_letters(std::string_view word) {
    return !word.empty() && std::ranges::all_of(word, [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
    });
}

std::optional<double> quantity_of(std::string_view word) {
    if (word.empty() || !digits.contains(word.front())) return std::nullopt;
    std::string text(word);
    const bool thousands = text.back() == 'k';
    if (thousands) text.pop_back();
    // "720p" is a size, and "9e41" is more likely a piece of a hash than a number.
    if (!digits.contains(text.back()) || (text.contains('e') && !text.contains("e-")))
        return std::nullopt;
    std::ranges::replace(text, 'p', '.');
    const std::optional<double> number = parse_number(text);
    return number && thousands ? *number * 1000 : number;
}

}  // namespace

std::vector<std::string_view> words_of(std::string_view name) {
    std::vector<std::string_view> words;
    for (const std::string_view word : split(name, word_marks)) {
        const std::string_view before = name.substr(0, offset_in(name, word));
        const bool exponent = before.size() > 2 && before.ends_with("e-") && is_number(word) &&
                              word.size() <= 2 && digits.contains(before[before.size() - 3]);
        if (exponent) {
            words.back() = spanning(words.back(), word);
        } else {
            words.push_back(word);
        }
    }
    return words;
}

bool is_quantity(std::string_view word) { return is_number(word) || quantity_of(word); }

std::string plain_quantity(std::string_view word) {
    if (word.starts_with('-') && is_quantity(word.substr(1)))
        return "-" + plain_quantity(word.substr(1));
    const std::optional<double> number = quantity_of(word);
    return number ? fmt::to_string(*number) : std::string(word);
}

std::vector<KeyedNumber> keyed_numbers(std::string_view name) {
    const std::vector<std::string_view> words = words_of(name);
    std::vector<KeyedNumber> found;
    for (std::size_t i = 0; i < words.size(); ++i) {
        const std::string_view word = words[i];
        const std::string_view letters = leading_letters(word);
        const std::string_view number = word.substr(0, word.find_first_not_of(digits));
        if (is_letters(letters) && is_quantity(word.substr(letters.size()))) {
            found.push_back({fold(letters), word.substr(letters.size()), word, true});
        } else if (is_letters(word) && i + 1 < words.size() && is_quantity(words[i + 1])) {
            // The "-" of "strength_-1" is a sign, and that of "checkpoint-500" is not.
            const std::string_view whole = spanning(word, words[i + 1]);
            const std::string_view rest = whole.substr(word.size());
            const bool negative = rest.size() == words[i + 1].size() + 2 &&
                                  (rest.starts_with("_-") || rest.starts_with("=-"));
            found.push_back({fold(word), negative ? rest.substr(1) : words[i + 1], whole});
        } else if (!number.empty() && listed("step steps fps bit", word.substr(number.size()))) {
            found.push_back({fold(word.substr(number.size())), number, word, true});
        }
    }
    return found;
}

std::optional<Role> role_of_key(std::string_view key) {
    if (listed(model_keys, key)) return Role::model;
    if (listed(prompt_keys, key)) return Role::prompt;
    return key == "seed" ? std::optional(Role::seed) : std::nullopt;
}

bool is_counting_key(std::string_view key) {
    return listed("sample take run batch try attempt s", key);
}

bool is_plain_name(std::string_view name) {
    const std::string folded = fold(name);
    return std::ranges::all_of(words_of(folded), [](std::string_view word) {
        return is_counting_key(word) ||
               listed(
                   "clip clips video videos vid out output outputs render renders result results "
                   "downloads sample samples models prompts generated generation generations test "
                   "eval "
                   "val validation images raw comfyui animatediff wanvideowrapper",
                   word);
    });
}

double names_a_model_family(std::string_view name) {
    const std::string folded = fold(name);
    const bool numbered = folded.find_first_of(digits) != std::string::npos;
    double likeness = 0;
    for (const std::string_view word : split(folded, "_- ./")) {
        const std::string_view letters = leading_letters(word);
        // "modelA" is a model, but "fashion_model" is a prompt.
        if (letters.starts_with("model") && letters.size() <= 6) {
            if (word.data() == folded.data()) return 1;
        } else if (listed(model_families, letters)) {
            return 1;
        } else if (listed(everyday_model_families, letters)) {
            likeness = numbered ? 1 : 0.5;
        }
    }
    return likeness;
}

bool is_variant_word(std::string_view word) {
    const std::string folded = fold(word);
    const std::string_view letters = leading_letters(folded);
    return (letters.size() < folded.size() && (letters.empty() || letters == "v")) ||
           listed("t2v i2v ti2v fast pro turbo lite mini master standard distilled dev", folded);
}

bool reads_as_variant(std::string_view name) {
    const std::string folded = fold(name);
    const std::vector<std::string_view> words = words_of(folded);
    if (words.empty() || reads_as_prompt(name)) return false;
    const std::size_t dot = name.find('.', 1);
    const bool decimal =
        dot < name.size() - 1 && digits.contains(name[dot - 1]) && digits.contains(name[dot + 1]);
    const auto is_run_word = [](std::string_view word) {
        return listed(run_words, word) || listed("360p 480p 540p 720p 1080p", word);
    };
    const auto is_setting = [](const KeyedNumber& one) {
        return role_of_key(one.key) == Role::model;
    };
    return decimal || std::ranges::any_of(words, is_run_word) ||
           (words.size() > 1 && !is_number(words.back()) && is_variant_word(words.back())) ||
           std::ranges::any_of(keyed_numbers(name), is_setting);
}

bool reads_as_prompt(std::string_view name) {
    const std::string folded = fold(name);
    const std::vector<std::string_view> words = words_of(folded);
    const std::vector<KeyedNumber> keyed = keyed_numbers(folded);
    if (!keyed.empty() && role_of_key(keyed.front().key) == Role::prompt) return true;
    if (words.size() < 3 || names_a_model_family(name) == 1) return false;
    // "ours_no_attention" has three words too, but no spaces and no article.
    return std::ranges::count(name, ' ') >= 2 || words.size() >= 6 ||
           std::ranges::any_of(words.begin(), words.end() - 1, [](std::string_view word) {
               return listed("a an the of in on at over under", word);
           });
}

}  // namespace clipjury::scan
