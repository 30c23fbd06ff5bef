#include "generate/run.hpp"

#include <cerrno>
#include <cstring>
#include <list>
#include <thread>

#include "core/error.hpp"
#include "core/random.hpp"
#include "media/decode/facts.hpp"
#include "platform/child_process.hpp"
#include "platform/error_cause.hpp"
#include "setup/import_source.hpp"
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
    platform::ChildProcess child;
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

    OrderRunner(const OrderRunner&) = delete;
    OrderRunner& operator=(const OrderRunner&) = delete;
    ~OrderRunner() {
        std::error_code ignored;
        fs::remove(unfinished_, ignored);  // Only if it is empty.
    }

    void run(const std::vector<Order>& orders, const ProgressCallback& progress) {
        using namespace std::chrono_literals;
        for (std::size_t next = 0;;) {
            settle_all(false);
            if (running_.empty() && next == orders.size()) return;
            try {
                progress({"Making the clips", next - running_.size(), orders.size()});
            } catch (...) {
                settle_all(true);
                throw;
            }
            if (next < orders.size() && std::ssize(running_) < settings_.jobs) {
                start(orders[next++]);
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
            running_.push_back({&order, output, log,
                                platform::ChildProcess(order.arguments(output), folder_, log)});
        } catch (const std::runtime_error& error) {
            settings_.finished({&order, fmt::format("cannot start: {}", error.what()), log, false});
            return;
        }
        record_order(paths_, order, {});
        settings_.started(order);
    }

    void settle_all(bool interrupted) {
        running_.remove_if([&](RunningOrder& job) { return settle(job, interrupted); });
    }

    // False while it goes on.
    bool settle(RunningOrder& job, bool interrupted) {
        const std::optional<platform::ChildEnding> ending = job.child.ending();
        const bool late = std::chrono::steady_clock::now() - job.since > settings_.timeout;
        if (!ending && !late && !interrupted) return false;
        job.child.stop();
        const std::string problem =
            ending ? (ending->succeeded ? deliver(job) : ending->how)
            : late ? fmt::format("was stopped at the time-out of {} s (see --timeout)",
                                 settings_.timeout.count())
                   : "was interrupted";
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
        if (const std::error_code error = platform::replace_file(made, folder_ / file)) {
            fail("Cannot move {} into clips/: {}. Put it there before the next run.", made.string(),
                 platform::cause_of(error));
        }
        record_order(paths_, *job.order, file);
        std::error_code ignored;
        fs::remove_all(job.output.parent_path(), ignored);
        return {};
    }

    const StudyPaths& paths_;
    const RunSettings& settings_;
    const Path folder_;
    const Path unfinished_;
    std::list<RunningOrder> running_;
};

}  // namespace

GenerationLock::GenerationLock(const StudyPaths& paths) {
    make_folder(logs_folder(paths));
    const Path file = logs_folder(paths) / ".lock";
    file_ = platform::open_file(file, platform::FileMode::append);
    if (!file_) fail("Cannot write {}: {}.", file.string(), std::strerror(errno));
    if (platform::try_lock(file_.get())) return;
    fail(
        "Another `clipjury generate` is at work on {}. Wait for it, so that no clip is paid for "
        "twice.",
        paths.folder().string());
}

void RunTotals::add(const OrderResult& result) {
    ++(result.problem.empty() ? made : failed);
    if (result.attempted) spent += result.order->price.value_or(0);
}

void run_orders(const StudyPaths& paths, const GenerationLock& /*lock*/, const Orders& orders,
                const RunSettings& settings, const ProgressCallback& progress) {
    for (const auto& [order, file] : orders.to_list) record_order(paths, order, file);
    OrderRunner(paths, settings).run(orders.to_make, progress);
}

}  // namespace clipjury
