#include "study/blind_study.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "report/formats/writers.hpp"
#include "study/results/build_evidence.hpp"
#include "study/results/runoff.hpp"
#include "study/scores/records.hpp"

namespace clipjury {

struct BlindStudy::State {
    Study study;
    std::map<ClipId, std::string> hashes;
    std::string rater;
    bool revealed = false;

    // A score may come before the window has the hash. It must not wait, nor go without one.
    [[nodiscard]] std::vector<std::string> hashes_of(ItemId item) const {
        std::vector<std::string> found;
        try {
            for (const ClipId clip : study.design().item(item).clips) {
                const auto known = hashes.find(clip);
                found.push_back(known != hashes.end() && !known->second.empty()
                                    ? known->second
                                    : content_hash(study.file_of(clip).path));
            }
        } catch (const std::runtime_error&) {
            found.clear();  // The file went away after it was shown, and the error would name it.
        }
        return found;
    }

    void store(ScoreFileWriter& file, const Event& event) {
        if (event.kind == EventKind::reveal) require_original(study);
        StoredEvent stored = name_event(study, event);
        if (gives_a_score(event.kind) && event.item) stored.hashes = hashes_of(*event.item);
        std::optional<RubricLock> lock;
        if (event.kind == EventKind::score && !file.locked()) {
            // Someone else may have given the study's first score since this window opened.
            require_locked_rubric(study, read_roster(study.paths()));
            lock = {study.rubric().source, study.manifest().undelivered, event.at};
        }
        file.append(stored, lock);
        revealed = revealed || event.kind == EventKind::reveal;
    }

    // Someone else's unreadable file must not stop this rater. The scorecard reports it.
    [[nodiscard]] std::vector<RaterRecord> others() const {
        std::vector<RaterRecord> records;
        for (const ScoreFileHead& head : read_roster(study.paths()).files) {
            if (!head.lock || fold(head.rater) == fold(rater)) continue;
            try {
                records.push_back(read_record(study, head));
            } catch (const Error&) {
                continue;
            }
        }
        return records;
    }

    void require_reveal() const {
        require_original(study);
        if (!revealed) fail("Names and results stay hidden until you reveal.");
    }
};

BlindStudy::BlindStudy(const Path& study) : state_(std::make_unique<State>(Study::load(study))) {
    const Study& loaded = state_->study;
    require_locked_rubric(loaded, read_roster(loaded.paths()));
    if (std::ranges::none_of(loaded.design().items, &Item::active)) {
        fail(
            "{} has nothing to score. Add clips with `clipjury init`, or take `withdrawn` off a "
            "model.",
            loaded.paths().manifest.string());
    }
}

BlindStudy::BlindStudy(BlindStudy&&) noexcept = default;
BlindStudy& BlindStudy::operator=(BlindStudy&&) noexcept = default;
BlindStudy::~BlindStudy() = default;

bool BlindStudy::synthetic() const { return state_->study.manifest().synthetic; }
bool BlindStudy::is_pack() const { return state_->study.is_pack(); }
const std::vector<Region>& BlindStudy::masks() const { return state_->study.manifest().masks; }
bool BlindStudy::trim_to_shortest() const { return state_->study.manifest().trim; }
ClipFile BlindStudy::file_of(ClipId clip) const { return state_->study.file_of(clip); }

bool BlindStudy::sound_plays_on(const Axis& axis) const {
    return axis.needs_audio ||
           std::ranges::all_of(state_->study.manifest().models, [](const ManifestModel& model) {
               return model.audio || model.withdrawn;
           });
}

PromptCard BlindStudy::prompt(PromptId prompt) const {
    const ManifestPrompt& entry = state_->study.manifest().prompt(prompt);
    PromptCard card{.text = entry.text.empty() ? entry.id : entry.text};
    if (!entry.reference.empty()) card.reference = state_->study.paths().resolve(entry.reference);
    return card;
}

std::vector<ClipId> BlindStudy::clips_of(PromptId prompt) const {
    std::vector<ClipId> clips;
    for (const ModelId model : state_->study.active_models()) {
        std::ranges::copy(state_->study.clips_of(model, prompt).delivered,
                          std::back_inserter(clips));
    }
    return clips;
}

Session BlindStudy::open_session(const std::string& rater) {
    const Study& study = state_->study;
    const Roster roster = read_roster(study.paths());
    const ScoreFileHead* existing = roster.find(rater);
    if (existing != nullptr && existing->pack != study.manifest().pack) {
        fail(
            "{} was scored in another copy of this study. Go on there and send the file again, or "
            "score here under another name.",
            existing->path.string());
    }
    ScoreFileHead head = existing != nullptr ? *existing : new_score_file(study, rater);
    RaterRecord record = existing != nullptr ? read_record(study, head) : RaterRecord{};
    head.events = static_cast<int>(record.events.size());

    SessionSetup setup{
        .design = study.design(),
        .fingerprint = study.fingerprint(),
        .rater_seed = hash_text(fold(head.rater)),
        .write = [state = state_.get(), file = std::make_shared<ScoreFileWriter>(head)](
                     const Event& event) { state->store(*file, event); },
        .now = seconds_since_1970};
    for (StoredEvent& stored : record.events) setup.record.push_back(std::move(stored.event));
    state_->rater = head.rater;
    state_->revealed = record.ledger.revealed();
    return Session(std::move(setup));
}

void BlindStudy::know_hash(ClipId clip, std::string hash) {
    state_->hashes[clip] = std::move(hash);
}

std::vector<RaterProgress> BlindStudy::other_raters() const {
    std::vector<RaterProgress> raters;
    for (const RaterRecord& record : state_->others()) {
        raters.push_back({record.name, progress_of(state_->study.design(), record.ledger),
                          record.ledger.revealed()});
    }
    return raters;
}

std::vector<Ledger> BlindStudy::other_ledgers() const {
    std::vector<Ledger> ledgers;
    for (RaterRecord& record : state_->others()) ledgers.push_back(std::move(record.ledger));
    return ledgers;
}

std::function<Scorecard()> BlindStudy::scorecard_job() const {
    state_->require_reveal();
    // Read afresh, so that the job shares nothing with this object and sees a run-off.
    return [manifest = state_->study.paths().manifest] {
        const Study study = Study::load(manifest);
        return make_scorecard(
            build_evidence(study, read_roster(study.paths()), {.thumbnails = true}));
    };
}

std::vector<NamedClip> BlindStudy::named_clips(const std::string& model,
                                               const std::string& prompt) const {
    state_->require_reveal();
    const Study study = Study::load(state_->study.paths().manifest);  // As the scorecard has it.
    const auto prompt_id = study.find_prompt(prompt);
    std::vector<NamedClip> clips;
    for (ModelId id; prompt_id && id < study.manifest().end_model(); ++id) {
        const ManifestModel& entry = study.manifest().model(id);
        if (model.empty() ? entry.withdrawn : study.find_model(model) != id) continue;
        for (const ClipId clip : study.clips_of(id, *prompt_id).delivered) {
            const std::string& seed = study.manifest().clip(clip).seed;
            clips.push_back(
                {entry.name + (seed.empty() ? "" : ", seed " + seed), study.file_of(clip)});
            if (model.empty()) break;
        }
    }
    if (std::ssize(clips) > max_panes) clips.resize(max_panes);
    return clips;
}

std::string BlindStudy::start_runoff(const Scorecard& card) {
    state_->require_reveal();
    const Runoff runoff = plan_runoff(card);
    withdraw_ruled_out(state_->study.paths(), runoff);
    return describe_runoff(runoff, true);
}

Path BlindStudy::folder() const {
    state_->require_reveal();
    return state_->study.paths().folder();
}

Path BlindStudy::save_report(const Scorecard& card) const {
    Path file = folder() / "report.html";
    write_file(file, write_report(card, ReportFormat::html));
    return file;
}

}  // namespace clipjury
