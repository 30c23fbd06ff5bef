#include "generate/run.hpp"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <list>
#include <thread>

#include "core/error.hpp"
#include "inspect/inspection.hpp"
#include "platform/child_process.hpp"
#include "platform/error_cause.hpp"
#include "setup/import_source.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

constexpr std::chrono::milliseconds poll_interval{10};

// Reads study.toml afresh, so that edits made during a long run are kept.
void record_order(const StudyPaths& paths, const ClipRequest& request, const Path& file = {},
                  const ClipIdentity& identity = {}) {
    ManifestFile manifest(paths.manifest);
    const Study study(paths, manifest.opened(), {});
    const auto model = study.find_model(request.model);
    const auto prompt = study.find_prompt(request.prompt);
    if (!model || !prompt)
        fail("A model or prompt was removed from {} during the run.", paths.manifest.string());
    Manifest edited = manifest.opened();
    const auto known = study.find_clip(*model, *prompt, request.seed);
    ManifestClip& clip = known ? edited.clips[known->index()]
                               : edited.clips.emplace_back(*model, *prompt, request.seed);
    if (known && file.empty()) ++clip.attempts;
    if (!request.text.empty()) clip.prompt_text = request.text;
    clip.file = file;
    clip.outcome = file.empty() ? ClipOutcome::failed : ClipOutcome::delivered;
    clip.identity = identity;
    manifest.save(edited);
}

void take_in(const StudyPaths& paths, const FoundClip& found) {
    const Path listed = found.request.stem() += found.file.extension();
    record_order(paths, found.request, listed,
                 inspect_files(std::vector<ClipFile>{{found.file}}).front().identity());
    if (found.folder.empty()) return;
    const Path target = source_folder(paths.folder()) / listed;
    make_folder(target.parent_path());
    if (const std::error_code error = platform::replace_file(found.file, target))
        fail("Cannot move {} into clips/: {}.", found.file.string(), platform::cause_of(error));
    std::error_code ignored;
    std::filesystem::remove_all(found.folder, ignored);
}

struct RunningOrder {
    const Order* order;
    ClipAttempt attempt;
    platform::ChildProcess child;
    std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
};

class OrderRunner {
public:
    OrderRunner(const StudyPaths& paths, const RunSettings& settings)
        : paths_(paths), settings_(settings) {}

    void run(const std::vector<Order>& orders, const ProgressCallback& progress) {
        for (std::size_t next = 0;;) {
            settle_all(false);
            const bool more = next < orders.size() && trouble_.empty();
            if (running_.empty() && !more) break;
            try {
                progress({"Making the clips", next - running_.size(), orders.size()});
            } catch (...) {
                settle_all(true);
                throw;
            }
            if (more && std::ssize(running_) < settings_.jobs) {
                const Order& order = orders[next++];
                note_trouble([&] { start(order); });
            } else {
                std::this_thread::sleep_for(poll_interval);
            }
        }
        if (!trouble_.empty())
            fail("{}\nFix that, and run this again. The finished clips are then added at no cost.",
                 trouble_);
    }

private:
    // An error must not end the commands that are running, because they are paid for.
    void note_trouble(const std::function<void()>& step) {
        try {
            step();
        } catch (const Error& error) {
            if (trouble_.empty()) trouble_ = error.what();
        }
    }

    void start(const Order& order) {
        const ClipAttempt attempt = ClipAttempt::begin(paths_, order);
        const Path log = order.log(paths_);
        try {
            running_.push_back({&order, attempt,
                                platform::ChildProcess(order.arguments(attempt.output()),
                                                       source_folder(paths_.folder()), log)});
        } catch (const std::runtime_error& error) {
            attempt.set_aside(paths_);
            settings_.finished({&order, fmt::format("cannot start: {}", error.what()), log, false});
            return;
        }
        settings_.started(order);
        record_order(paths_, order);
    }

    void settle_all(bool interrupted) {
        running_.remove_if([&](RunningOrder& job) { return settle(job, interrupted); });
    }

    // False while the command is still running.
    bool settle(RunningOrder& job, bool interrupted) {
        const std::optional<platform::ChildEnding> ending = job.child.ending();
        const bool late = std::chrono::steady_clock::now() - job.since > settings_.timeout;
        if (!ending && !late && !interrupted) return false;
        job.child.stop();
        const std::string problem =
            ending ? (ending->succeeded ? deliver(job.attempt) : ending->how)
            : late ? fmt::format("was stopped at the time-out of {} s (see --timeout)",
                                 settings_.timeout.count())
                   : "was interrupted";
        if (!problem.empty()) job.attempt.set_aside(paths_);
        settings_.finished({job.order, problem, job.order->log(paths_)});
        return true;
    }

    // Gives the problem, if the command made no clip.
    std::string deliver(const ClipAttempt& attempt) {
        Path made;
        try {
            made = attempt.finished_clip();
        } catch (const Error& error) {
            return error.what();
        }
        note_trouble([&] { take_in(paths_, {attempt.request, made, attempt.folder}); });
        return {};
    }

    const StudyPaths& paths_;
    const RunSettings& settings_;
    std::list<RunningOrder> running_;
    std::string trouble_;  // The first.
};

}  // namespace

GenerationLock::GenerationLock(const StudyPaths& paths) {
    make_folder(logs_folder(paths));
    const Path file = logs_folder(paths) / ".lock";
    file_ = platform::open_file(file, platform::FileMode::append);
    if (!file_) fail("Cannot write {}: {}.", file.string(), std::strerror(errno));
    if (platform::try_lock(file_.get())) return;
    fail(
        "Another `clipjury generate` is running on {}. Wait for it, so that no clip is paid for "
        "twice.",
        paths.folder().string());
}

void RunTotals::add(const OrderResult& result) {
    ++(result.problem.empty() ? made : failed);
    if (result.attempted) spent += result.order->price.value_or(0);
}

void await_earlier_commands(const StudyPaths& paths, const GenerationLock& /*lock*/,
                            std::chrono::duration<double> timeout,
                            const std::function<void()>& waiting) {
    const auto at_work = [&](const ClipAttempt& attempt) {
        std::error_code error;
        const auto began =
            std::filesystem::last_write_time(prompt_file_beside(attempt.output()), error);
        return !error && std::filesystem::file_time_type::clock::now() - began < timeout &&
               platform::is_log_in_use(attempt.request.log(paths));
    };
    const std::vector<ClipAttempt> attempts = unfinished_attempts(paths);
    if (std::ranges::any_of(attempts, at_work)) waiting();
    while (std::ranges::any_of(attempts, at_work)) std::this_thread::sleep_for(10 * poll_interval);
}

void run_orders(const StudyPaths& paths, const GenerationLock& /*lock*/, const Orders& orders,
                const RunSettings& settings, const ProgressCallback& progress) {
    for (const FoundClip& found : orders.to_list) take_in(paths, found);
    for (const ClipAttempt& attempt : orders.came_to_nothing) attempt.set_aside(paths);
    OrderRunner(paths, settings).run(orders.to_make, progress);
}

}  // namespace clipjury
