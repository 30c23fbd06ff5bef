// JSON as Python writes it, read within limits. docs/reference/init.md lists them for users.
#pragma once

#include <cstddef>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

namespace clipjury::scan {

using Json = nlohmann::json;

inline constexpr int max_json_depth = 64;

// A discarded value if the text is no JSON. Throws Error, with a phrase, if it is nested too
// deeply. A Json object sorts its keys, so `top_keys` gets those of the outermost in the file's
// order.
Json parse_json(std::string_view text, std::vector<std::string>* top_keys = nullptr);

// Null where there is no such member, or no object.
const Json& member(const Json& object, std::string_view key);

// A string without the space around it, or a whole number's digits. Else empty.
std::string plain_text(const Json& value);

// The first of the members named in `keys`, which are separated by spaces, that has such a text.
std::string first_text(const Json& object, std::string_view keys);

}  // namespace clipjury::scan
