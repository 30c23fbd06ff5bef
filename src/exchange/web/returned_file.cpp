#include "exchange/web/returned_file.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <fstream>
#include <limits>
#include <map>
#include <nlohmann/json.hpp>
#include <utility>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clipjury {
namespace {

constexpr std::string_view returned_file_format = "\"clipjury-scores\"";
constexpr int returned_file_version = 1;
constexpr std::ptrdiff_t max_returned_brackets = 500'000;  // Each costs the parser memory.
constexpr std::size_t max_note_bytes = 4000;
constexpr int box_units = 10'000;

constexpr std::array<std::string_view, 10> action_names{
    "score", "undo", "next", "pass", "retry", "put_off", "mark", "unmark", "seen", "pick"};

// Thrown with a phrase, to which the file's name is added in one place.
struct Malformed {
    std::string cause;
};

std::int64_t whole_number(const nlohmann::json& value,
                          std::uint64_t most = std::numeric_limits<int>::max()) {
    if (!value.is_number_unsigned() || value.get<std::uint64_t>() > most) {
        throw Malformed{"a number is out of range"};
    }
    return value.get<std::int64_t>();
}

int small_number(const nlohmann::json& entry, const char* field) {
    return entry.contains(field) ? static_cast<int>(whole_number(entry[field])) : 0;
}

std::string hex_token(const nlohmann::json& value) {
    const auto& text = value.get_ref<const std::string&>();
    if (text.size() != 16 || text.find_first_not_of("0123456789abcdef") != std::string::npos) {
        throw Malformed{"an id was not made by the page"};
    }
    return text;
}

// Writing JSON recurses, so deeply nested input must be refused before the checksum is computed.
void require_flat(const nlohmann::json& entries) {
    for (const nlohmann::json& entry : entries.get_ref<const nlohmann::json::array_t&>()) {
        for (const auto& [name, field] : entry.get_ref<const nlohmann::json::object_t&>()) {
            if (std::ranges::any_of(field, &nlohmann::json::is_structured)) {
                throw Malformed{"an entry has the wrong form"};
            }
        }
    }
}

// FNV-1a of the entries written plainly, so an editor or a mail program may lay the file out anew.
std::uint32_t entries_checksum(const nlohmann::json& entries) {
    std::uint32_t sum = 2166136261U;
    for (const char byte : entries.dump()) {
        sum = (sum ^ static_cast<std::uint8_t>(byte)) * 16777619U;
    }
    return sum;
}

Region box_from(const nlohmann::json& box) {
    const auto share = [&](std::size_t at, std::int64_t used) {
        return static_cast<double>(whole_number(box.at(at), box_units - used)) / box_units;
    };
    return {share(0, 0), share(1, 0), share(2, whole_number(box.at(0))),
            share(3, whole_number(box.at(1)))};
}

PageEntry page_entry_from(const nlohmann::json& entry) {
    constexpr std::uint64_t latest_milliseconds = 32'503'680'000'000;  // The year 3000.
    const auto* name = std::ranges::find(action_names, entry.at("kind").get<std::string>());
    if (name == action_names.end()) throw Malformed{"an entry is of no known kind"};
    PageEntry read{
        .id = fmt::format("{}-{}", hex_token(entry.at("by")), whole_number(entry.at("n"))),
        .action = static_cast<PageAction>(name - action_names.begin()),
        .at = static_cast<double>(whole_number(entry.at("at"), latest_milliseconds)) / 1000,
        .trial = small_number(entry, "trial"),
        .pane = static_cast<std::size_t>(small_number(entry, "pane")),
        .value = small_number(entry, "value"),
        .note = entry.value("note", "")};
    if (read.note.size() > max_note_bytes) throw Malformed{"a note is too long"};
    if (const std::string fault = entry.value("fault", ""); !fault.empty()) {
        read.fault = fault_with_id(fault);
        if (!read.fault) throw Malformed{"a mark is of no known kind"};
    }
    if (entry.contains("box")) read.box = box_from(entry["box"]);
    for (const nlohmann::json& frame : entry.value("frames", nlohmann::json::array())) {
        read.frames.push_back({static_cast<int>(whole_number(frame))});
    }
    return read;
}

ReturnedFile returned_file_from(const nlohmann::json& root) {
    const nlohmann::json& entries = root.at("entries");
    require_flat(entries);
    if (root.at("checksum") != entries_checksum(entries)) {
        throw Malformed{"it has changed since the page saved it"};
    }
    ReturnedFile file{.pack = hex_token(root.at("pack"))};
    std::map<std::string, std::size_t> positions;
    std::vector<bool> followed(entries.size());
    for (const nlohmann::json& entry : entries) {
        PageEntry read = page_entry_from(entry);
        if (const int number = small_number(entry, "n"); number != 1) {
            const auto before =
                positions.find(fmt::format("{}-{}", hex_token(entry.at("after")), number - 1));
            if (before == positions.end()) throw Malformed{"an entry is missing"};
            read.before = before->second;
            followed[before->second] = true;
        }
        if (!positions.emplace(read.id, file.entries.size()).second) {
            throw Malformed{"an entry comes twice"};
        }
        file.entries.push_back(std::move(read));
    }
    for (std::size_t i = 0; i < followed.size(); ++i) {
        if (!followed[i]) file.ends.push_back(i);
    }
    return file;
}

[[noreturn]] void fail_as_damaged(const std::string& label, std::string_view cause) {
    fail("{} is damaged: {}. Ask the rater to save their scores again, and to send the new file.",
         label, cause);
}

[[noreturn]] void refuse_as_no_scores(const std::string& label) {
    fail("{} is not a file of scores. Ask the rater for the one that Save my scores makes.", label);
}

}  // namespace

std::vector<const PageEntry*> ReturnedFile::history(std::size_t end) const {
    std::vector<const PageEntry*> found;
    for (std::optional<std::size_t> at = end; at; at = entries[*at].before) {
        found.push_back(&entries[*at]);
    }
    std::ranges::reverse(found);
    return found;
}

bool looks_like_web_scores(const Path& file) {
    std::string start(256, ' ');
    std::ifstream(file, std::ios::binary).read(start.data(), std::ssize(start));
    return start.contains(returned_file_format);
}

ReturnedFile read_returned_file(const Path& file) {
    const std::string label = file.string();
    std::error_code ignored;
    if (std::filesystem::file_size(file, ignored) > max_returned_bytes && !ignored) {
        fail("{} is larger than the limit of {} MiB, so it is not a file that the page saved.",
             label, max_returned_bytes >> 20);
    }
    // A rater who sends the pack back must not be told to save it as text.
    if (fold(file.extension().string()) == ".zip") refuse_as_no_scores(label);
    const std::string text = read_text(file);
    if (!text.contains(returned_file_format)) refuse_as_no_scores(label);
    const auto is_bracket = [](char letter) { return letter == '[' || letter == '{'; };
    if (std::ranges::count_if(text, is_bracket) > max_returned_brackets) {
        fail_as_damaged(label, "it holds more than any rater could have done");
    }
    const auto root = nlohmann::json::parse(text, nullptr, false);
    if (root.is_discarded()) fail_as_damaged(label, "it is cut short or garbled");
    try {
        if (whole_number(root.at("version")) > returned_file_version) {
            fail("{} is from the pack of a newer clipjury. Use that one to collect it.", label);
        }
        return returned_file_from(root);
    } catch (const Malformed& malformed) {
        fail_as_damaged(label, malformed.cause);
    } catch (const nlohmann::json::exception&) {
        fail_as_damaged(label, "a part of it is missing, or has the wrong form");
    }
}

}  // namespace clipjury
