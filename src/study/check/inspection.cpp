#include "study/check/inspection.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/random.hpp"
#include "platform/system.hpp"
#include "study/check/batches.hpp"

namespace clipjury {
namespace {

// Change the name whenever the table, or what a probe gives for the same file, changes.
constexpr const char* facts_cache_name = "facts-1.sqlite";

struct InspectionJob {
    ClipId clip;
    ClipFile file;
    std::string stamp;
    Inspection result;
};

// Changes when the file does, or the way that it is read. Empty if it cannot be told.
std::string stamp_of(const ClipFile& file) {
    namespace fs = std::filesystem;
    const auto describe = [](const fs::directory_entry& entry) {
        return fmt::format("{} {} {}", entry.path().filename().string(),
                           entry.is_regular_file() ? entry.file_size() : 0,
                           entry.last_write_time().time_since_epoch().count());
    };
    try {
        const fs::directory_entry top(file.path);
        std::uint64_t inside = 0;
        if (top.is_directory()) {
            for (const auto& entry : fs::directory_iterator(top))
                inside += hash_text(describe(entry));
        }
        return fmt::format("{} {} {} {}", describe(top), inside, file.sequence_fps,
                           file.matrix ? name_of(*file.matrix) : "");
    } catch (const fs::filesystem_error&) {
        return {};
    }
}

// It only saves time, so after any failure the work goes on without it.
class FactsCache {
public:
    FactsCache() {
        const Path folder = platform::user_folder(platform::UserFolder::cache);
        std::error_code ignored;
        std::filesystem::create_directories(folder, ignored);
        attempt([&] {
            database_.emplace((folder / facts_cache_name).string(),
                              SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, 1000);
            database_->exec(
                "CREATE TABLE IF NOT EXISTS facts (path TEXT PRIMARY KEY, stamp, hash, frames, "
                "width, height, ticks, fps, sound, damaged, matrix, guessed, depth)");
        });
    }

    void recall(std::vector<InspectionJob>& jobs) {
        if (!database_) return;
        attempt([&] {
            const SQLite::Transaction one_lock(*database_);
            SQLite::Statement row(*database_, "SELECT * FROM facts WHERE path = ? AND stamp = ?");
            for (InspectionJob& job : jobs) {
                row.bind(1, job.file.path.string());
                row.bind(2, job.stamp);
                if (row.executeStep()) job.result = from_row(row);
                row.reset();
            }
        });
    }

    void remember(std::span<InspectionJob* const> jobs) {
        if (!database_ || jobs.empty()) return;
        attempt([&] {
            SQLite::Transaction transaction(*database_);
            SQLite::Statement row(
                *database_, "REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
            for (const InspectionJob* job : jobs) {
                // A failure may pass, as when a drive comes back, so it is not kept.
                if (!job->result.facts || job->stamp.empty()) continue;
                const ClipFacts& facts = *job->result.facts;
                int column = 0;
                const auto bind = [&](const auto&... values) { (row.bind(++column, values), ...); };
                bind(job->file.path.string(), job->stamp, job->result.hash, facts.frames,
                     facts.size.width, facts.size.height, facts.duration.count(), facts.fps,
                     int{facts.has_sound}, int{facts.damaged},
                     std::to_underlying(facts.colour.matrix), int{facts.colour.matrix_guessed},
                     facts.bit_depth);
                row.exec();
                row.reset();
            }
            transaction.commit();
        });
    }

private:
    template <typename Work>
    void attempt(Work work) {
        try {
            work();
        } catch (const SQLite::Exception&) {
            database_.reset();
        }
    }

    static Inspection from_row(const SQLite::Statement& row) {
        const auto whole = [&](const char* column) { return row.getColumn(column).getInt(); };
        return {.facts = ClipFacts{.frames = whole("frames"),
                                   .size = {whole("width"), whole("height")},
                                   .duration = Time(row.getColumn("ticks").getInt64()),
                                   .fps = row.getColumn("fps").getDouble(),
                                   .has_sound = whole("sound") != 0,
                                   .damaged = whole("damaged") != 0,
                                   .colour = {.matrix = static_cast<Matrix>(whole("matrix")),
                                              .matrix_guessed = whole("guessed") != 0},
                                   .bit_depth = whole("depth")},
                .hash = row.getColumn("hash").getString()};
    }

    std::optional<SQLite::Database> database_;
};

Inspection inspect_file(const ClipFile& file) {
    std::error_code error;
    if (!std::filesystem::exists(file.path, error) && !error) {
        return {.missing = true, .problem = "the file is not there"};
    }
    try {
        return {.facts = probe_clip(file, ProbeDepth::quick), .hash = content_hash(file.path)};
    } catch (const std::runtime_error& reason) {
        return {.problem = reason.what()};
    }
}

}  // namespace

Inspections inspect_clips(const Study& study, std::span<const ClipId> clips,
                          const ProgressCallback& progress) {
    std::vector<InspectionJob> jobs;
    jobs.reserve(clips.size());
    for (const ClipId clip : clips) {
        ClipFile file = study.file_of(clip);
        std::error_code error;
        const Path real = std::filesystem::canonical(file.path, error);
        if (!error) file.path = real;
        jobs.push_back({.clip = clip, .file = file, .stamp = stamp_of(file)});
    }
    FactsCache cache;
    cache.recall(jobs);
    std::vector<InspectionJob*> unknown;
    for (InspectionJob& job : jobs) {
        if (!job.result.facts) unknown.push_back(&job);
    }
    try {
        run_in_batches("Opening the clips", unknown.size(), progress,
                       [&](std::size_t i) { unknown[i]->result = inspect_file(unknown[i]->file); });
    } catch (const Cancelled&) {
        cache.remember(unknown);
        throw;
    }
    cache.remember(unknown);

    Inspections inspections;
    for (InspectionJob& job : jobs) inspections.emplace(job.clip, std::move(job.result));
    return inspections;
}

Inspections inspect_models(const Study& study, std::span<const ModelId> models,
                           const ProgressCallback& progress) {
    const std::set<ModelId> wanted(models.begin(), models.end());
    std::vector<ClipId> clips;
    for (ClipId id; id < study.manifest().end_clip(); ++id) {
        const ManifestClip& clip = study.manifest().clip(id);
        if (clip.delivered() && wanted.contains(clip.model)) clips.push_back(id);
    }
    return inspect_clips(study, clips, progress);
}

}  // namespace clipjury
