// Seeded, bounded fuzzing: a parser is fed damaged copies of good samples.
// CLIPJURY_MUTATIONS=100 in the environment makes a hundred times as many.
#pragma once

#include <fstream>
#include <functional>

#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"
#include "support/support.hpp"

namespace clipjury::testing {

struct Mutations {
    std::vector<std::string> samples;
    std::vector<std::string> words;  // That mean something to the parser, to drop in anywhere.
    int count = 2000;

    // `read` may return or throw Error; anything else fails the test. Gives the errors' texts.
    std::vector<std::string> feed(const std::function<void(const std::string&)>& read) const {
        for (const std::string& sample : samples) read(sample);
        const auto times = parse_number(platform::environment("CLIPJURY_MUTATIONS")).value_or(1);
        const auto total = static_cast<std::size_t>(count * times);
        std::vector<std::string> errors;
        for (std::size_t seed = 0; seed < total; ++seed) {
            Shuffler random(seed);
            std::string input = samples[seed % samples.size()];
            for (std::size_t edits = 1 + random.below(3); edits > 0; --edits) edit(input, random);
            CAPTURE(seed, input);
            try {
                read(input);
            } catch (const Error& error) {
                errors.emplace_back(error.what());
            } catch (const std::exception& other) {
                FAIL(other.what());
            }
        }
        // Damage that is always refused reaches nothing deep.
        CHECK(errors.size() < total);
        return errors;
    }

private:
    void edit(std::string& text, Shuffler& random) const {
        const std::size_t at = random.below(text.size() + 1);
        const std::size_t length = 1 + random.below(random.below(4) == 0 ? 64 : 4);
        const std::string& other = samples[random.below(samples.size())];
        const std::string& word = words[random.below(words.size())];
        switch (random.below(7)) {
            case 0: text.replace(at, 1, 1, static_cast<char>(random.below(256))); break;
            case 1: text.erase(at, length); break;
            case 2: text.insert(at, other.substr(random.below(other.size()), length)); break;
            case 3: text.insert(at, word); break;
            case 4: text.replace(at, length, word); break;
            case 5: text.replace(at, word.size(), word); break;
            default: text.resize(at);
        }
    }
};

inline void check_all_mention(const std::vector<std::string>& errors, const std::string& text) {
    CHECK_FALSE(errors.empty());
    for (const std::string& error : errors) {
        if (!error.contains(text)) FAIL(error << " does not mention " << text);
    }
}

// Without write_file's wait for the disk.
inline Path saved_quickly(const Path& file, const std::string& bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
    return file;
}

inline std::vector<std::string> awkward_numbers() {
    return {"0", "-1", "1e308", "1e-320", "nan", "inf", "2147483648", "99999999999999999999"};
}

}  // namespace clipjury::testing
