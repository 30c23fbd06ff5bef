#include "scan/evidence/bounded_json.hpp"

#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"
#include "scan/names.hpp"

namespace clipjury::scan {
namespace {

// The string at the front of `text`, with its quotation marks.
std::string_view quoted_front(std::string_view text) {
    std::size_t end = 1;
    while (end < text.size() && text[end] != '"') end += text[end] == '\\' ? 2 : 1;
    return text.substr(0, end + 1);
}

}  // namespace

Json parse_json(std::string_view text, std::vector<std::string>* top_keys) {
    std::string strict;
    strict.reserve(text.size());
    std::string_view last_string;
    for (int depth = 0; !text.empty();) {
        std::string_view token = text.substr(0, 1);
        if (token == "\"") token = last_string = quoted_front(text);
        // JSON has neither, and ComfyUI marks a node as changed with NaN.
        for (const std::string_view word : {"NaN", "Infinity"}) {
            if (text.starts_with(word)) token = word;
        }
        if ((token == "[" || token == "{") && ++depth > max_json_depth)
            fail("it is nested more than {} deep, which is the limit", max_json_depth);
        if ((token == "]" || token == "}") && --depth < 0) return Json::value_t::discarded;
        if (token == ":" && depth == 1 && top_keys != nullptr) {
            const Json key = Json::parse(std::exchange(last_string, {}), nullptr, false);
            if (key.is_string()) top_keys->push_back(key.get<std::string>());
        }
        strict += token == "NaN" || token == "Infinity" ? "0.0" : token;
        text.remove_prefix(token.size());
    }
    return Json::parse(strict, nullptr, false);
}

const Json& member(const Json& object, std::string_view key) {
    static const Json none;
    const auto found = object.find(key);
    return found == object.end() ? none : *found;
}

std::string plain_text(const Json& value) {
    if (value.is_string()) return std::string(trim(value.get_ref<const std::string&>()));
    return value.is_number_integer() ? value.dump() : "";
}

std::string first_text(const Json& object, std::string_view keys) {
    for (const std::string_view key : split(keys, " ")) {
        std::string text = plain_text(member(object, key));
        if (!text.empty()) return text;
    }
    return {};
}

}  // namespace clipjury::scan
