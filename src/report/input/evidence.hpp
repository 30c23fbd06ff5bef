// Everything that a report is computed from, as plain data. It comes from a study's files or from
// a scores CSV.
#pragma once

#include <algorithm>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/geometry.hpp"
#include "report/picks/votes.hpp"
#include "rubric/fault.hpp"
#include "rubric/rubric.hpp"
#include "rubric/subject.hpp"
#include "rubric/verdict_rules.hpp"

namespace clipjury {

struct Race;  // In report/compute/race.hpp.

struct Rating {
    Name rater;
    SmallSubject subject;
    double score = 0;     // What counts in the totals.
    int corrections = 0;  // Changes made on the contact sheet.
    // Set where the rater took a second look: agreement is computed from this one.
    std::optional<std::uint8_t> first_score;
    bool after_reveal = false;  // Given after this rater had seen the names.
};

// The same rater's second score for a subject that was shown again unannounced.
struct Repeat {
    std::string rater;
    Subject subject;
    int first = 0;
    int again = 0;
};

struct Entrant {
    std::string name;
    bool audio = true;
    std::optional<double> price;             // For one attempt.
    std::string display_name;                // Empty where `name` is to be shown.
    std::optional<double> price_per_second;  // Of each attempt, on top of `price`.
    std::vector<std::string> unmet;          // The requirements that it misses, such as "sound".

    [[nodiscard]] const std::string& shown_name() const {
        return display_name.empty() ? name : display_name;
    }
};

// A clip that was asked for, whether or not it came.
struct Delivery {
    std::string model;
    std::string prompt;
    std::string seed;
    bool delivered = true;
    int attempts = 1;
    std::optional<double> seconds;  // Its length.
    bool refused = false;           // Else a clip that was not delivered failed.
};

struct PromptText {
    std::string id;
    std::string text;
    bool incomplete = false;  // A scores CSV says so: it does not count, however whole it looks.
    std::vector<std::string> tags;
};

struct MarkedFrame {
    std::string rater;
    Subject subject;
    int frame = 0;
    std::string note;
    std::optional<Fault> fault;  // A mark from format 1 has none.
    std::optional<Region> box;
};

// One thing that should be the same for every model, such as the duration.
struct Control {
    std::string name;
    bool held = true;
    std::string detail;  // A sentence that says how it did not hold.
    std::string tell;    // What then gives a model away to a rater, such as "length". May be empty.
};

// What a study knows and a scores CSV does not.
struct Protocol {
    // What a rater must score for a prompt to be complete. It has no undelivered clip, no audio
    // axis for a model without audio, and no seeds axis on a prompt where that was dropped.
    std::vector<Subject> required;
    std::vector<Delivery> deliveries;
    Undelivered undelivered = Undelivered::refusals;
    std::vector<Control> controls;
    // How many scores each rater has yet to give, where they are not asked for all of `required`.
    std::map<std::string, int> owed;
};

struct Evidence {
    std::string title;
    bool synthetic = false;  // The clips or the scores are made up; every format must say so.
    Rubric rubric;
    std::vector<Entrant> models;  // Only those to be ranked. Other models' ratings are ignored.
    std::vector<PromptText> prompts;
    std::vector<Rating> ratings;  // At most one for each rater and subject.
    std::vector<Repeat> repeats;
    std::vector<MarkedFrame> marks;
    std::optional<Protocol> protocol;
    std::vector<std::string> notes;  // Sentences about the study that the report passes on.
    std::string conclusion;          // The team's own words.
    // Sentences that name a command, a flag or a key of a file, and so are for a terminal alone.
    std::vector<std::string> advice;
    double margin = default_margin;
    std::string currency;              // Such as "$" or "EUR"; may be empty.
    std::shared_ptr<const Race> race;  // None in a fixed study.
    // How many models were in at the start of a race or a run-off, if some have been withdrawn.
    std::size_t starters = 0;
    std::optional<Baseline> baseline;   // One of `models`.
    std::optional<PickEvidence> picks;  // In place of ratings. `margin` is then a lead.
    double began = 0;  // When the rubric locked, in seconds since 1970; 0 if that is not known.
    std::vector<Evidence> earlier;  // The studies that this one repeats, the latest first.

    [[nodiscard]] std::size_t field() const { return std::max(starters, models.size()); }
};

}  // namespace clipjury
