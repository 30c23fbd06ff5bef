#include <algorithm>
#include <atomic>
#include <csignal>
#include <iostream>

#include "cli/clip_commands.hpp"
#include "cli/terminal.hpp"
#include "core/error.hpp"
#include "core/text.hpp"
#include "platform/system.hpp"

namespace clipjury {
namespace {

// While it lives, Ctrl+C is only noted, so that an export can stop and remove its draft.
class InterruptWatch {
public:
    InterruptWatch() {
        seen_ = false;
        for (std::size_t i = 0; i < signals.size(); ++i) {
            before_[i] = std::signal(signals[i], [](int) { seen_ = true; });
            if (before_[i] == SIG_IGN) std::signal(signals[i], SIG_IGN);  // As under nohup.
        }
    }
    InterruptWatch(const InterruptWatch&) = delete;
    InterruptWatch& operator=(const InterruptWatch&) = delete;
    ~InterruptWatch() {
        for (std::size_t i = 0; i < signals.size(); ++i) std::signal(signals[i], before_[i]);
    }

    [[nodiscard]] static bool seen() { return seen_; }

private:
    static constexpr std::array signals{SIGINT, SIGTERM, SIGHUP};
    static inline std::atomic<bool> seen_;  // A signal handler can reach nothing but a global.
    std::array<void (*)(int), signals.size()> before_{};
};

// A percentage that rewrites itself, on a terminal alone.
class PercentLine {
public:
    PercentLine() = default;
    PercentLine(const PercentLine&) = delete;
    PercentLine& operator=(const PercentLine&) = delete;
    ~PercentLine() {
        if (shown_ >= 0) std::cerr << "\r      \r";
    }

    void show(double share) {
        const auto percent = static_cast<int>(100 * share);
        if (percent == shown_ || !platform::is_terminal(stderr)) return;
        shown_ = percent;
        std::cerr << fmt::format("\r{:3}%", percent);
    }

private:
    int shown_ = -1;
};

template <typename Reel, typename Write>
void export_reel(const Reel& reel, const ReelOptions& options, Write write) {
    const ReelOutcome outcome = [&] {
        const InterruptWatch watch;
        PercentLine line;
        return write(reel, options, [&](const WorkDone& done) {
            if (InterruptWatch::seen()) fail("Stopped. No reel was written.");
            line.show(done.share());
        });
    }();
    print_aside(fmt::format("Wrote {}: {}x{}, {:.1f} s.", options.output.string(),
                            outcome.size.width, outcome.size.height, to_seconds(outcome.length)));
    if (!outcome.key.empty()) {
        print_aside(fmt::format("The key to its letters is {}. Send the reel without it.",
                                outcome.key.string()));
    }
    for (const std::string& note : outcome.notes) print_aside(note);
}

// Whoever gets the reel sees these, so a folder is named only where the names alone are alike.
std::vector<ReelClip> labelled(const std::vector<Path>& files) {
    const auto whole = [](const Path& file) {
        return (std::filesystem::absolute(file) / "").lexically_normal().parent_path();
    };
    const auto name = [&](const Path& file) {
        std::error_code ignored;
        return std::filesystem::is_directory(file, ignored) ? whole(file).filename() : file.stem();
    };
    std::vector<ReelClip> clips;
    clips.reserve(files.size());
    for (const Path& file : files) {
        const bool alike = std::ranges::count(files, name(file), name) > 1;
        const Path label = alike ? whole(file).parent_path().filename() / name(file) : name(file);
        clips.push_back({label.string(), {file}});
    }
    return clips;
}

}  // namespace

void clip_reel_command(const std::vector<Path>& clips, const std::string& title,
                       const ReelOptions& options) {
    export_reel(ClipReel{labelled(clips), title}, options, write_clip_reel);
}

void study_reel_command(const StudyReel& reel, const ReelOptions& options) {
    export_reel(reel, options, write_study_reel);
}

}  // namespace clipjury
