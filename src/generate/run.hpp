// Runs the commands, and keeps study.toml true at every moment:
//
//   1. A command gets a folder of its own, which says what was asked for.
//   2. Once it has started, its clip is listed as failed, with one more attempt.
//   3. If it succeeds and the whole file decodes, the entry gets the file.
//   4. The file moves into clips/, and the folder is removed.
//
// So a run that is killed has counted what it paid for, and the next one takes in every clip that
// is finished in such a folder instead of paying for it again.
#pragma once

#include <chrono>
#include <functional>
#include <string>

#include "core/progress.hpp"
#include "generate/orders.hpp"
#include "platform/file_access.hpp"

namespace clipjury {

// While one lives, no other can be made for the study, in any process. Take it before planning.
class GenerationLock {
public:
    explicit GenerationLock(const StudyPaths& paths);

private:
    platform::OpenFile file_;
};

struct OrderResult {
    const Order* order = nullptr;
    std::string problem;  // A phrase that follows "the command"; empty if the clip was made.
    Path log;
    bool attempted = true;  // Else the command could not start, and cost nothing.
};

struct RunSettings {
    int jobs = 1;
    std::chrono::duration<double> timeout = std::chrono::minutes(30);
    std::function<void(const Order&)> started = [](const Order&) {};
    std::function<void(const OrderResult&)> finished = [](const OrderResult&) {};
};

struct RunTotals {
    std::size_t made = 0;
    std::size_t failed = 0;
    double spent = 0;  // On the attempts that have a price.

    void add(const OrderResult& result);
};

// Commands outlive a run that is killed. Call this before planning, so that their clips are not
// asked for again. It gives each `timeout` from its start, and calls `waiting` once if it must
// wait.
void await_earlier_commands(const StudyPaths& paths, const GenerationLock& lock,
                            std::chrono::duration<double> timeout,
                            const std::function<void()>& waiting);

// Returns when no command is running. If study.toml cannot be kept up to date, it starts no more,
// lets those that are running finish for the next run to take in, and then throws Error.
// `progress` is called many times a second. If it throws, the commands that are running are stopped
// and reported as finished first; the clips that were made stay, since they are paid for.
void run_orders(const StudyPaths& paths, const GenerationLock& lock, const Orders& orders,
                const RunSettings& settings, const ProgressCallback& progress);

}  // namespace clipjury
