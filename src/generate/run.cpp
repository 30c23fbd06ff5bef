#include "generate/run.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <list>
#include <thread>

#include "core/error.hpp"
#include "core/random.hpp"
#include "generate/child.hpp"
#include "media/decode/facts.hpp"
#include "study/import/import_source.hpp"
#include "study/manifest/manifest_text.hpp"

namespace clipjury {
namespace {

namespace fs = std::filesystem;

Path logs_folder(const StudyPaths& paths) { return source_folder(paths.folder()) / "logs"; }

// Reads study.toml afresh, so that edits made during a long run are kept.
void record_order(const StudyPaths& paths, const Order& order, const Path& file) {
    ManifestFile manifest(paths.manifest);
    const Study study(paths, manifest.opened(), {});
    const auto model = study.find_model(order.model);
    const auto prompt = study.find_prompt(order.prompt);
    if (!model || !prompt) {
        fail("A model or prompt has left {} during the run. Run this again to go on.",
             paths.manifest.string());
    }
    Manifest edited = manifest.opened();
    const auto known = study.find_clip(*model, *prompt, order.seed);
    ManifestClip& clip = known ? edited.clips[known->index()]
                               : edited.clips.emplace_back(*model, *prompt, order.seed);
    if (known && file.empty()) ++clip.attempts;
    clip.file = file;
    clip.outcome = file.empty() ? ClipOutcome::failed : ClipOutcome::delivered;
    manifest.save(edited);
}

// Some generators add an extension of their own, and LTX-Video takes the path for a folder.
Path sound_output(const Path& asked) {
    std::error_code ignored;
    const std::vector<Path> clips =
        fs::is_regular_file(asked, ignored) ? std::vector{asked} : clips_in(asked.parent_path());
    if (clips.empty() || !fs::is_regular_file(fs::symlink_status(clips.front(), ignored)))
        fail("wrote no video file at {{output}}");
    if (clips.size() > 1) fail("wrote several clips, and none at {{output}}");
    bool damaged = false;
    try {
        damaged = probe_clip({clips.front()}, ProbeDepth::exact).damaged;
    } catch (const Error& error) {
        fail("wrote a file that does not decode: {}", error.what());
    }
    if (damaged) fail("wrote a clip that is damaged or cut short");
    return clips.front();
}

struct RunningOrder {
    const Order* order;
    Path output;
    Path log;
    ChildProcess child;
    std::chrono::steady_clock::time_point since = std::chrono::steady_clock::now();
};

class OrderRunner {
public:
    OrderRunner(const StudyPaths& paths, const RunSettings& settings)
        : paths_(paths),
          settings_(settings),
          folder_(source_folder(paths.folder())),
          unfinished_(logs_folder(paths) / "unfinished") {
        std::error_code ignored;
        fs::remove_all(unfinished_, ignored);
    }

    RunTotals run(const std::vector<Order>& orders) {
        using namespace std::chrono_literals;
        auto next = orders.begin();
        while (true) {
            const bool interrupted = settings_.interrupted();
            running_.remove_if([&](RunningOrder& job) { return settle(job, interrupted); });
            if (running_.empty() && (interrupted || next == orders.end())) return totals_;
            if (next != orders.end() && std::ssize(running_) < settings_.jobs &&
                !settings_.interrupted()) {
                start(*next++);
            } else {
                std::this_thread::sleep_for(10ms);
            }
        }
    }

private:
    void start(const Order& order) {
        const Path output = unfinished_ / random_token() / "clip.mp4";
        const Path log = (logs_folder(paths_) / order.stem.lexically_relative("clips")) += ".log";
        for (const Path& file : {output, log, folder_ / order.stem})
            make_folder(file.parent_path());
        try {
            running_.push_back(
                {&order, output, log, ChildProcess(order.arguments(output), folder_, log)});
        } catch (const Error& error) {
            ++totals_.failed;
            settings_.finished({&order, fmt::format("cannot start: {}", error.what()), log, false});
            return;
        }
        record_order(paths_, order, {});
        totals_.spent += order.price.value_or(0);
        settings_.started(order);
    }

    // False while it goes on.
    bool settle(RunningOrder& job, bool interrupted) {
        const std::optional<ChildEnding> ending = job.child.ending();
        const bool late = std::chrono::steady_clock::now() - job.since > settings_.timeout;
        if (!ending && !late && !interrupted) return false;
        job.child.stop();
        const std::string problem =
            ending ? (ending->succeeded ? deliver(job) : ending->how)
            : late ? fmt::format("was stopped at the time-out of {} s (see --timeout)",
                                 settings_.timeout.count())
                   : "was interrupted";
        ++(problem.empty() ? totals_.made : totals_.failed);
        settings_.finished({job.order, problem, job.log});
        return true;
    }

    // Gives the problem, if there is one. What was paid for then stays until the next run.
    std::string deliver(const RunningOrder& job) {
        Path made;
        try {
            made = sound_output(job.output);
        } catch (const Error& error) {
            return error.what();
        }
        const Path file = Path(job.order->stem) += made.extension();
        std::error_code error;
        fs::rename(made, folder_ / file, error);
        if (error) {
            fail("Cannot move {} into clips/: {}. Put it there before the next run.", made.string(),
                 error.message());
        }
        record_order(paths_, *job.order, file);
        fs::remove_all(job.output.parent_path(), error);
        return {};
    }

    const StudyPaths& paths_;
    const RunSettings& settings_;
    const Path folder_;
    const Path unfinished_;
    std::list<RunningOrder> running_;
    RunTotals totals_;
};

}  // namespace

GenerationLock::GenerationLock(const StudyPaths& paths) {
    make_folder(logs_folder(paths));
    const Path file = logs_folder(paths) / ".lock";
    descriptor_ = open(file.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666);
    if (descriptor_ < 0) fail("Cannot write {}: {}.", file.string(), std::strerror(errno));
    if (flock(descriptor_, LOCK_EX | LOCK_NB) == 0 || errno != EWOULDBLOCK) return;
    close(descriptor_);
    fail(
        "Another `clipjury generate` is at work on {}. Wait for it, so that no clip is paid for "
        "twice.",
        paths.folder().string());
}

GenerationLock::~GenerationLock() { close(descriptor_); }

RunTotals run_orders(const StudyPaths& paths, const GenerationLock& /*lock*/, const Orders& orders,
                     const RunSettings& settings) {
    for (const auto& [order, file] : orders.to_list) record_order(paths, order, file);
    const RunTotals totals = OrderRunner(paths, settings).run(orders.to_make);
    std::error_code ignored;
    fs::remove(logs_folder(paths) / "unfinished", ignored);  // Only if it is empty.
    return totals;
}

}  // namespace clipjury
