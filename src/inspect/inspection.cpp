#include "inspect/inspection.hpp"

#include <SQLiteCpp/SQLiteCpp.h>

#include <set>
#include <utility>

#include "core/error.hpp"
#include "core/image_sequence.hpp"
#include "core/parallel.hpp"
#include "inspect/cache_database.hpp"

namespace clipjury {
namespace {

struct InspectionJob {
    ClipFile file;
    std::string stamp;  // Changes when the file does, or the way that it is read. May be empty.
    bool seen_before = false;  // Some file at this path has been.
    Inspection result;
};

InspectionJob job_for(ClipFile file) {
    std::error_code error;
    const Path real = std::filesystem::canonical(file.path, error);
    if (!error) file.path = real;
    InspectionJob job{.file = std::move(file)};
    if (const std::optional<FileStamp> stamp = file_stamp(job.file.path)) {
        job.stamp = fmt::format("{} {} {}", stamp->version, job.file.sequence_fps,
                                job.file.matrix ? name_of(*job.file.matrix) : "");
        job.result.bytes = stamp->bytes;
    }
    return job;
}

class FactsCache {
public:
    void recall(std::vector<InspectionJob>& jobs) {
        cache_.attempt([&](SQLite::Database& database) {
            const SQLite::Transaction one_lock(database);
            SQLite::Statement row(database, "SELECT * FROM facts WHERE path = ?");
            for (InspectionJob& job : jobs) {
                row.bind(1, job.file.path.string());
                job.seen_before = row.executeStep();
                if (job.seen_before && row.getColumn("stamp").getString() == job.stamp)
                    read_row(row, job.result);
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
                "REPLACE INTO facts VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
            for (const InspectionJob* job : jobs) {
                // A failure to read may pass, as when a drive comes back, so it is not kept.
                if (job->result.hash.empty() || job->stamp.empty()) continue;
                const ClipFacts facts = job->result.facts.value_or(ClipFacts{});
                int column = 0;
                const auto bind = [&](const auto&... values) { (row.bind(++column, values), ...); };
                bind(job->file.path.string(), job->stamp, job->result.hash, facts.frames,
                     facts.size.width, facts.size.height, facts.duration.count(), facts.fps,
                     int{facts.has_sound}, int{facts.damaged},
                     std::to_underlying(facts.colour.matrix), int{facts.colour.matrix_guessed},
                     facts.bit_depth, facts.missing_frames, int{facts.sound_unreadable},
                     facts.matrix_writer, job->result.problem,
                     std::to_underlying(facts.colour.transfer));
                row.exec();
                row.reset();
            }
            transaction.commit();
        });
    }

private:
    static void read_row(const SQLite::Statement& row, Inspection& result) {
        result.hash = row.getColumn("hash").getString();
        result.problem = row.getColumn("problem").getString();
        if (!result.problem.empty()) return;
        const auto whole = [&](const char* column) { return row.getColumn(column).getInt(); };
        result.facts = ClipFacts{.frames = whole("frames"),
                                 .size = {whole("width"), whole("height")},
                                 .duration = Time(row.getColumn("ticks").getInt64()),
                                 .fps = row.getColumn("fps").getDouble(),
                                 .has_sound = whole("sound") != 0,
                                 .damaged = whole("damaged") != 0,
                                 .colour = {.matrix = static_cast<Matrix>(whole("matrix")),
                                            .matrix_guessed = whole("guessed") != 0,
                                            .transfer = static_cast<Transfer>(whole("transfer"))},
                                 .bit_depth = whole("depth"),
                                 .missing_frames = whole("gaps"),
                                 .sound_unreadable = whole("bad_sound") != 0,
                                 .matrix_writer = row.getColumn("writer").getString()};
    }

    CacheDatabase cache_;
};

void inspect_file(const ClipFile& file, Inspection& result) {
    std::error_code error;
    // A folder that may not be read gives an error, and its files are not missing.
    if (!std::filesystem::exists(file.path, error) && !error && !clip_exists(file.path)) {
        result = {.missing = true, .problem = "the file is not there"};
        return;
    }
    try {
        result.facts = probe_clip(file, ProbeDepth::quick);
    } catch (const std::runtime_error& reason) {
        result.problem = reason.what();
    }
    try {
        result.hash = content_hash(file.path);
    } catch (const std::runtime_error&) {  // Its cause names the file.
        if (result.facts) result = {.problem = "its bytes cannot all be read"};
    }
}

constexpr std::size_t few_files = 32;
constexpr std::uintmax_t few_bytes = std::uintmax_t{128} << 20;

using JobFilter = std::function<bool(std::size_t position, const InspectionJob&)>;

// It opens the files that are not in the cache. If those are many, `worth_opening` picks some.
std::vector<Inspection> run_jobs(std::size_t count,
                                 const std::function<ClipFile(std::size_t)>& file_at,
                                 const ProgressCallback& progress,
                                 const JobFilter& worth_opening = {}) {
    std::vector<InspectionJob> jobs(count);
    run_in_parallel(count, [&](std::size_t i) { jobs[i] = job_for(file_at(i)); });
    FactsCache cache;
    cache.recall(jobs);
    std::vector<InspectionJob*> unknown;
    std::uintmax_t bytes = 0;
    for (InspectionJob& job : jobs) {
        if (!job.result.hash.empty()) continue;
        unknown.push_back(&job);
        bytes += job.result.bytes;
    }
    if (worth_opening && (unknown.size() > few_files || bytes > few_bytes)) {
        std::erase_if(unknown, [&](const InspectionJob* job) {
            return !worth_opening(static_cast<std::size_t>(job - jobs.data()), *job);
        });
    }
    try {
        run_in_parallel("Opening the clips", unknown.size(), progress,
                        [&](std::size_t i, const ProgressCallback& /*own*/) {
                            inspect_file(unknown[i]->file, unknown[i]->result);
                        });
    } catch (const Cancelled&) {
        cache.remember(unknown);
        throw;
    }
    cache.remember(unknown);
    std::vector<Inspection> results;
    results.reserve(count);
    for (InspectionJob& job : jobs) results.push_back(std::move(job.result));
    return results;
}

std::vector<ClipId> delivered_by(const Study& study, std::span<const ModelId> models) {
    const std::set<ModelId> wanted(models.begin(), models.end());
    std::vector<ClipId> clips;
    for (ClipId id; id < study.manifest().end_clip(); ++id) {
        const ManifestClip& clip = study.manifest().clip(id);
        if (clip.delivered() && wanted.contains(clip.model)) clips.push_back(id);
    }
    return clips;
}

}  // namespace

ClipIdentity Inspection::identity() const {
    if (!facts) return {hash, bytes};
    return {hash, bytes, facts->size, facts->fps, to_seconds(facts->duration), facts->has_sound};
}

std::vector<Inspection> inspect_files(std::span<const ClipFile> files,
                                      const ProgressCallback& progress) {
    return run_jobs(files.size(), [&](std::size_t i) { return files[i]; }, progress);
}

Inspections inspect_clips(const Study& study, std::span<const ClipId> clips,
                          const ProgressCallback& progress) {
    std::vector<Inspection> results =
        run_jobs(clips.size(), [&](std::size_t i) { return study.file_of(clips[i]); }, progress);
    Inspections inspections;
    for (std::size_t i = 0; i < clips.size(); ++i) {
        inspections.emplace(clips[i], std::move(results[i]));
    }
    return inspections;
}

void identify_clips(Study& study, Certainty certainty, const ProgressCallback& progress) {
    std::vector<ClipId> clips;
    for (ClipId id; id < study.manifest().end_clip(); ++id) {
        if (study.manifest().clip(id).delivered()) clips.push_back(id);
    }
    const std::vector<Inspection> results = run_jobs(
        clips.size(), [&](std::size_t i) { return study.file_of(clips[i]); }, progress,
        [&](std::size_t i, const InspectionJob& job) {
            const ClipIdentity& listed = study.manifest().clip(clips[i]).identity;
            return certainty == Certainty::exact || job.seen_before ||
                   (certainty == Certainty::described && !listed.decoded()) ||
                   (!listed.hash.empty() && listed.bytes != job.result.bytes);
        });
    for (std::size_t i = 0; i < clips.size(); ++i) {
        if (!results[i].hash.empty()) study.identify(clips[i], results[i].identity());
    }
}

Inspections listed_clips(const Study& study, std::span<const ModelId> models) {
    Inspections listed;
    for (const ClipId clip : delivered_by(study, models)) {
        const ClipIdentity& known = study.manifest().clip(clip).identity;
        if (!known.decoded()) continue;
        const ClipFacts facts{
            .size = known.size, .duration = from_seconds(known.seconds), .fps = known.fps};
        listed[clip] = {.facts = facts, .hash = known.hash};
    }
    return listed;
}

Inspections inspect_models(const Study& study, std::span<const ModelId> models,
                           const ProgressCallback& progress) {
    return inspect_clips(study, delivered_by(study, models), progress);
}

}  // namespace clipjury
