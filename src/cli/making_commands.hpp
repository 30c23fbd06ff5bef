// The commands that make a study's clips and entries. A failure is an Error.
#pragma once

#include <string>

#include "generate/orders.hpp"
#include "setup/init.hpp"

namespace clipjury {

void init_command(InitRequest request, const std::string& rater);

struct GenerateArguments {
    Path study;
    std::string rater;
    int seeds = default_seeds;
    int jobs = 1;
    double timeout_seconds = 30 * 60;
    bool yes = false;
    bool dry_run = false;
    bool new_words = false;
};

void generate_command(const GenerateArguments& arguments);

}  // namespace clipjury
