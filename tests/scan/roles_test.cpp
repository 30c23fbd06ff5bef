// Sweeps, and the rule that a folder is read rightly or the user is asked.
#include "core/random.hpp"
#include "scan/folder.hpp"

namespace clipjury::testing {
namespace {

TEST_CASE("A sweep's fields get their roles, and only guesses are asked about") {
    const auto [layout, models, prompts, seeds, roles] =
        GENERATE(table<std::string, Names, Names, Names, std::string>({
            {"checkpoint-{model}/{prompt}",
             {"500", "1000"},
             {"tea", "kite"},
             {""},
             "checkpoint=model, name=prompt"},
            {"checkpoint-{model}/sample_{prompt}_{seed}",
             {"500", "1000"},
             {"0", "1", "2"},
             {"42", "1234"},
             "checkpoint=model, first number=prompt?, second number=seed?"},
            {"step_{model}_{prompt}",
             {"000500", "001000"},
             {"0", "1"},
             {""},
             "step=model, number=prompt"},
            {"{model}/{prompt}",
             {"base", "checkpoint-500", "final"},
             {"tea", "kite"},
             {""},
             "folder=model, name=prompt"},
            {"{model}/{prompt}_{seed}",
             {"A", "B"},
             {"tea"},
             {"1", "2", "3"},
             "folder=model, name=prompt, number=seed"},
            {"{model}/{prompt}_cfg{seed}",
             {"wan", "ltx"},
             {"tea", "kite"},
             {"3", "4.5"},
             "folder=model, name=prompt, cfg=model"},
            {"{model}/{prompt}{seed}",
             {"wan", "ltx"},
             {"tea", "kite"},
             {"", "_fp8"},
             "folder=model, name part 1=prompt, name part 2=model"},
            {"{model}/{prompt}_{seed}",
             {"wan", "ltx"},
             {"tea", "kite"},
             {"500", "1000"},
             "folder=model, name=prompt, number=model?"},
            {"{model}/{prompt}_eta_{seed}",
             {"wan", "ltx"},
             {"tea", "kite"},
             {"1", "2"},
             "folder=model, name=prompt?, eta=model?"},
            {"{model}/{prompt}_{seed}_42",
             {"wan", "ltx"},
             {"tea", "kite"},
             {"3", "7"},
             "folder=model, name=prompt, first number=seed?, second number=ignore"},
        }));
    INFO(layout);
    const ScanFolder folder;
    std::ignore = folder.fill(layout + ".mp4", models, prompts, seeds);
    CHECK_THAT(roles, Catch::Matchers::StartsWith(table_of(folder.suggested())));
}

TEST_CASE("The keys of a model's fields are its settings, as plain numbers") {
    const ScanFolder folder;
    std::ignore = folder.fill("wan_cfg{seed}/step_{model}/{prompt}.mp4", {"000500", "10k"},
                              {"tea", "kite"}, {"3", "4p5"});
    CHECK(folder.scan().settings.at("cfg3 step_000500") == ByName{{"cfg", "3"}, {"step", "500"}});
    CHECK(folder.scan().settings.at("cfg4p5 step_10k") ==
          ByName{{"cfg", "4.5"}, {"step", "10000"}});
}

TEST_CASE("A setting keeps its minus sign, and a hyphen is none") {
    const ScanFolder folder;
    std::ignore =
        folder.fill("strength_{model}/{prompt}.mp4", {"-0.5", "0.5"}, {"tea", "kite"}, {""});
    CHECK(folder.scan().settings.at("strength_-0.5") == ByName{{"strength", "-0.5"}});
    CHECK(folder.scan().settings.at("strength_0.5") == ByName{{"strength", "0.5"}});
    const ScanFolder hyphens({"step-5/tea.mp4", "step-9/tea.mp4"});
    CHECK(hyphens.scan().settings.at("step-5") == ByName{{"step", "5"}});
}

TEST_CASE("A given role stands, and the only model and prompt change places") {
    const ScanFolder folder({"veo/tea.mp4", "veo/cat.mp4", "wan/tea.mp4", "wan/cat.mp4"});
    const FolderScan scan(folder.path(), "");
    const ScanResult first = scan.read({});
    const FolderRules turned = with_role(first.rules, first.fields, "Folder", Role::prompt);
    CHECK(table_of(scan.read(turned)) == "folder=prompt, name=model");
    CHECK_THROWS_WITH(with_role({}, first.fields, "cfg", Role::model),
                      ContainsSubstring("folder and name"));
}

// One thing that varies: what it really is, and how each of its values is written.
struct Varying {
    Role role;
    Names written;
};

class RandomFolder {
public:
    explicit RandomFolder(std::uint64_t seed) : random_(seed) {
        std::vector<Varying> parts{{Role::model, models()}, {Role::prompt, prompts()}};
        if (random_.below(3) > 0) parts.push_back({Role::seed, seeds()});
        if (random_.below(3) == 0)
            parts.push_back({Role::model, settings(parts[1].written.front() == "0")});
        // The docs promise that names with no cue are MODEL/PROMPT, so only then is the order
        // fixed.
        for (std::size_t i = parts.size(); i > (nameless_ ? 2 : 1); --i)
            std::swap(parts[i - 1],
                      parts[(nameless_ ? 2 : 0) + random_.below(i - (nameless_ ? 2 : 0))]);
        const std::string mark = one_of({"_", "_", "-", "__", " - "});
        struct Partial {
            std::string name, model, prompt;
        };
        std::vector<Partial> clips{{one_of({"", "", "outputs/"})}};
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const std::string after = i + 1 == parts.size()   ? ".mp4"
                                      : random_.below(2) == 0 ? "/"
                                                              : mark;
            std::vector<Partial> longer;
            for (const Partial& clip : clips) {
                for (const std::string& value : parts[i].written) {
                    longer.push_back(
                        {fmt::format("{}{}{}", clip.name, value, after),
                         clip.model + (parts[i].role == Role::model ? value + "|" : ""),
                         clip.prompt + (parts[i].role == Role::prompt ? value : "")});
                }
            }
            clips = std::move(longer);
        }
        if (clips.size() > 8 && random_.below(3) == 0)
            clips.erase(clips.begin() + static_cast<std::ptrdiff_t>(random_.below(clips.size())));
        for (const Partial& clip : clips) {
            folder.add(clip.name);
            truth_[clip.name] = {clip.model, clip.prompt};
        }
    }

    // Whether it has every clip, and two are of one model, or one prompt, just where they should
    // be.
    [[nodiscard]] bool is_right(const ScanResult& result) const {
        std::set<std::pair<std::string, std::string>> models;
        std::set<std::pair<std::string, std::string>> prompts;
        for (const Placement& clip : result.clips) {
            const auto& [model, prompt] = truth_.at(clip.clip->name + clip.clip->extension);
            models.emplace(model, clip.model);
            prompts.emplace(prompt, clip.prompt);
        }
        const auto one_to_one = [](const auto& pairs) {
            std::set<std::string> real;
            std::set<std::string> found;
            return std::ranges::all_of(pairs, [&](const auto& pair) {
                return real.insert(pair.first).second && found.insert(pair.second).second;
            });
        };
        return result.clips.size() == truth_.size() && one_to_one(models) && one_to_one(prompts);
    }

    [[nodiscard]] std::string example() const {
        return truth_.begin()->first + " ... " + truth_.rbegin()->first;
    }

    ScanFolder folder;

private:
    std::string one_of(const Names& choices) { return choices[random_.below(choices.size())]; }

    Names some_of(Names pool, const std::string& form = "{}") {
        const std::size_t count = std::min<std::size_t>(2 + random_.below(2), pool.size());
        for (std::size_t i = 0; i < count; ++i) {
            std::swap(pool[i], pool[i + random_.below(pool.size() - i)]);
            pool[i] = fmt::format(fmt::runtime(form), pool[i]);
        }
        pool.resize(count);
        return pool;
    }

    Names models() {
        switch (random_.below(5)) {
            case 0:
                return some_of(
                    {"Wan2.2_5B", "kling-2.1", "sora-2", "veo3_1_fast", "ltx", "hunyuan"});
            case 1:
                return some_of({"baseline", "ours", "ours_no_attn", "teacher", "student_4step"});
            case 2:
                return some_of(
                    {"250", "500", "1000", "1500"},
                    one_of({"checkpoint-{}", "step_{:0>6}", "ckpt{}", "clay_e{:0>6}", "iter={}"}));
            case 3:
                return some_of({"cogvideox_2b", "cogvideox_5b", "mochi", "wan_14B", "wan_1.3B"});
            default: nameless_ = true; return some_of({"north", "south", "amber", "falcon_x"});
        }
    }

    Names prompts() {
        switch (random_.below(4)) {
            case 0: return some_of({"tea", "kite", "foxes", "old_tram", "paper-boats", "café"});
            case 1:
                return some_of({"a red kite rises", "two_foxes_on_a_lake", "The old tram turns",
                                "a_candle_in_the_dark"});
            case 2: return some_of({"0", "1", "2"}, one_of({"prompt_{}", "p{:0>2}", "scene{}"}));
            default:
                return one_of({"plain", "padded"}) == "plain" ? Names{"0", "1", "2"}
                                                              : Names{"001", "002", "003"};
        }
    }

    Names seeds() {
        const std::string form = one_of({"{}", "{}", "seed{}", "seed_{}", "seed={}", "take{}"});
        return random_.below(2) == 0 ? some_of({"0", "1"}, form)
                                     : some_of({"42", "1234", "77", "90210"}, form);
    }

    // Beside bare numbers, "dark" and "sharp" would be the prompts of a promised layout.
    Names settings(bool numbered_prompts) {
        switch (random_.below(numbered_prompts ? 3 : 4)) {
            case 0: return some_of({"3", "4.5", "7"}, one_of({"cfg{}", "cfg_{}", "shift={}"}));
            case 1: return some_of({"4", "8", "16"}, one_of({"eta{}", "window_{}"}));
            case 2: return some_of({"euler", "unipc", "fp8"});
            default: return some_of({"dark", "sharp", "smooth"});
        }
    }

    Shuffler random_;
    bool nameless_ = false;  // The models' names give no cue.
    std::map<std::string, std::pair<std::string, std::string>> truth_;
};

TEST_CASE("A random folder is read rightly, or the user is asked") {
    constexpr int folders = 300;
    int asked = 0;
    int answerable = 0;
    for (int seed = 0; seed < folders; ++seed) {
        const RandomFolder made(static_cast<std::uint64_t>(seed));
        const ScanResult result = made.folder.suggested();
        if (!result.has_guess() && result.obstacle.empty()) {
            if (!made.is_right(result)) FAIL_CHECK(made.example() << " gives " << table_of(result));
            continue;
        }
        ++asked;
        if (std::ranges::any_of(made.folder.readings(),
                                [&](const auto& one) { return made.is_right(one); }))
            ++answerable;
    }
    // Asking every time would pass too, and so would a question with no right answer.
    CHECK(asked < folders / 3);
    CHECK(answerable > asked * 9 / 10);
}

}  // namespace
}  // namespace clipjury::testing
