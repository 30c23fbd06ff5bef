// The file that the page's "Save my scores" makes. assets/web/record.js writes it.
// Reading it checks its form alone: whether it keeps the rules is for the replay to say.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/files.hpp"
#include "core/geometry.hpp"
#include "core/time.hpp"
#include "rubric/fault.hpp"

namespace clipjury {

inline constexpr std::size_t max_returned_bytes = std::size_t{16} << 20;

// `retry` takes up again the trials that were passed over.
enum class PageAction { score, undo, next, pass, retry, put_off, mark, unmark, seen, pick };

struct PageEntry {
    std::string id;
    std::optional<std::size_t> before;  // The position of the entry that it follows.
    PageAction action = PageAction::score;
    double at = 0;  // Seconds since 1970, by the rater's clock.
    int trial = 0;
    std::size_t pane = 0;
    int value = 0;
    std::optional<Fault> fault;
    std::string note;
    std::optional<Region> box;  // Of the picture as the pack shows it.
    std::vector<Frame> frames;
};

struct ReturnedFile {
    std::string pack;  // Hex digits only, so it is safe in a path.
    std::vector<PageEntry> entries;
    // The entries that none follows. There are several if the rater went on in several browsers.
    std::vector<std::size_t> ends;

    // From the first entry to that one.
    [[nodiscard]] std::vector<const PageEntry*> history(std::size_t end) const;
};

// Whether it starts as the page's files do, whatever it is called.
bool looks_like_web_scores(const Path& file);

// Throws Error, naming the file and the cause.
ReturnedFile read_returned_file(const Path& file);

}  // namespace clipjury
