#include "inspect/inspection.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/random.hpp"
#include "inspect/batches.hpp"
#include "inspect/cache_database.hpp"

namespace clipjury {
namespace {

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
        std::uint64_t inside = 0;
        if (fs::is_directory(file.path)) {
            for (const auto& entry : fs::directory_iterator(file.path))
                inside += hash_text(describe(entry));
        } else if (is_sequence(file.path)) {
            for (const Path& image : numbered_images(file.path))
                inside += hash_text(describe(fs::directory_entry(image)));
        } else {
            inside = hash_text(describe(fs::directory_entry(file.path)));
        }
        return fmt::format("{} {} {}", inside, file.sequence_fps,
                           file.matrix ? name_of(*file.matrix) : "");
    } catch (const fs::filesystem_error&) {
        return {};
    }
}

class FactsCache {
public:
    void recall(std::vector<InspectionJob>& jobs) {
        cache_.attempt([&](SQLite::Database& database) {
            const SQLite::Transaction one_lock(database);
            SQLite::Statement row(database, "SELECT * FROM facts WHERE path = ? AND stamp = ?");
            for (InspectionJob& job : jobs) {
                row.bind(1, job.file.path.string());
                row.bind(2, job.stamp);
                if (row.executeStep()) job.result = from_row(row);
                row.reset();
            }
        });
    }

    void remember(std::span<InspectionJob* const> jobs) {
        if (jobs.empty()) return;
        cache_.attempt([&](SQLite::Database& database) {
            SQLite::Transaction transaction(database);
            SQLite::Statement row(
                database,
                "REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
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
                     facts.bit_depth, facts.missing_frames, int{facts.sound_unreadable},
                     facts.matrix_writer);
                row.exec();
                row.reset();
            }
            transaction.commit();
        });
    }

private:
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
                                   .bit_depth = whole("depth"),
                                   .missing_frames = whole("gaps"),
                                   .sound_unreadable = whole("bad_sound") != 0,
                                   .matrix_writer = row.getColumn("writer").getString()},
                .hash = row.getColumn("hash").getString()};
    }

    // Change the name whenever the table, or what a probe gives for the same file, changes.
    CacheDatabase cache_{"facts-2.sqlite",
                         "facts (path TEXT PRIMARY KEY, stamp, hash, frames, width, height, ticks, "
                         "fps, sound, damaged, matrix, guessed, depth, gaps, bad_sound, writer)"};
};

Inspection inspect_file(const ClipFile& file) {
    std::error_code error;
    // A folder that may not be read gives an error, and its files are not missing.
    if (!std::filesystem::exists(file.path, error) && !error && !clip_exists(file.path)) {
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
