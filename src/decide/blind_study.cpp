#include "decide/blind_study.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/random.hpp"
#include "core/text.hpp"
#include "decide/evidence/build_evidence.hpp"
#include "decide/picks/study_picks.hpp"
#include "decide/team.hpp"
#include "decide/work_allocation.hpp"
#include "inspect/presenter.hpp"
#include "record/pack_share.hpp"
#include "record/record_writer.hpp"
#include "study/rater_masks.hpp"

namespace clipjury {

namespace {

// Changes with any edit of study.toml or rubric.toml.
std::uint64_t settings_hash(const StudyPaths& paths) {
    return hash_text(read_text(paths.manifest), hash_text(read_study_rubric(paths).source));
}

StudyNews read_news(const Study& study, const std::string& rater) {
    // Someone else's unreadable file must not stop this rater. The scorecard reports it.
    const Snapshot snapshot(study, Certainty::quick);
    require_locked_rubric(snapshot.study, snapshot.folder);
    const WorkAllocation allocation(snapshot);
    StudyNews news{.work = assign_work(allocation, rater)};
    include_rater_masks(study.paths(), news.masks);
    for (const RaterRecord& record : snapshot.records) {
        if (!record.ledger.started() || rater_key(record.name) == rater_key(rater)) continue;
        news.raters.push_back(rater_progress(allocation, record));
        news.ledgers.push_back(record.ledger);
    }
    return news;
}

}  // namespace

struct BlindStudy::State {
    State(const StudyPaths& paths, const ProgressCallback& progress)
        : opened_settings(settings_hash(paths)),
          opening(Snapshot::load(paths.manifest, Certainty::quick, progress)),
          presenter(study, progress) {}

    std::uint64_t opened_settings;
    std::optional<Snapshot> opening;  // For the first session, which follows at once.
    std::shared_ptr<const Study> shared =
        std::make_shared<const Study>(opening->study);  // With jobs.
    const Study& study = *shared;
    std::string title = blind_title(study);
    Presenter presenter;
    std::map<ClipId, std::string> hashes;
    std::string rater;
    bool revealed = false;
    Assignment work;
    std::optional<PickSetup> picks;
    std::vector<std::string> notices;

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

    // Nothing is locked until the first score, so the study may have been edited since it was
    // opened. Whoever has scored meanwhile did so under what the files say now.
    void require_same_rules(const RubricLock& lock, const Subject& subject) const {
        const StudyPaths& paths = study.paths();
        if (settings_hash(paths) == opened_settings) return;
        const Study now = Study::load(paths.manifest);
        const StudyPlan& opened = study.manifest().plan;
        const StudyPlan& plan = now.manifest().plan;
        if (changes_since(lock, now, paths.rubric()).empty() && plan.margin == opened.margin &&
            plan.race == opened.race && now.find_item(subject)) {
            return;
        }
        fail(
            "Not saved: the rubric or the clips were edited after this window opened, and may be "
            "locked by now. Close this window and open the study again.");
    }

    void store(RecordWriter& writer, const Event& event) {
        if (event.kind == EventKind::reveal) require_original(study);
        StoredEvent stored = name_event(study, event);
        const std::vector<ItemId> judged = items_judged(event);
        for (const ItemId item : judged) {
            std::ranges::move(hashes_of(item), std::back_inserter(stored.hashes));
            stored.shown = {presentation_text(presenter.of(study.design().item(item).prompt))};
        }
        if (stored.hashes.size() < judged.size()) stored.hashes.clear();
        std::optional<RubricLock> lock;
        if ((event.kind == EventKind::score || event.kind == EventKind::pick) && !judged.empty() &&
            !writer.locked()) {
            lock = lock_of(study, event.at);
            require_same_rules(*lock, study.subject_of(judged.front()));
        }
        writer.append(std::move(stored), lock);
        revealed = revealed || event.kind == EventKind::reveal;
    }
};

BlindStudy::BlindStudy(const Path& study, const ProgressCallback& progress)
    : state_(std::make_unique<State>(StudyPaths::locate(study), progress)) {
    const Study& loaded = state_->study;
    require_locked_rubric(loaded, state_->opening->folder);
    if (loaded.manifest().plan.picks && pick_field(loaded).cases.empty()) {
        fail("{} has nothing to pick from. That takes two models with clips of the same prompt.",
             loaded.paths().folder().string());
    }
    if (std::ranges::none_of(loaded.design().items, &Item::active)) {
        fail(
            "{} has nothing to score. Add clips to it, bring back a withdrawn model, or add an "
            "axis that needs neither sound nor three seeds.",
            loaded.paths().folder().string());
    }
    state_->presenter.require_choices();
}

BlindStudy::BlindStudy(BlindStudy&&) noexcept = default;
BlindStudy& BlindStudy::operator=(BlindStudy&&) noexcept = default;
BlindStudy::~BlindStudy() = default;

std::string BlindStudy::title() const { return state_->title; }
const std::vector<std::string>& BlindStudy::notices() const { return state_->notices; }
bool BlindStudy::synthetic() const { return state_->study.manifest().synthetic; }
bool BlindStudy::is_pack() const { return state_->study.is_pack(); }
Presentation BlindStudy::presentation(PromptId prompt) const {
    return state_->presenter.of(prompt);
}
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

Session BlindStudy::open_session(const std::string& rater) {
    const Study& study = state_->study;
    std::optional<Snapshot> unused = std::exchange(state_->opening, std::nullopt);
    Snapshot snapshot = unused ? std::move(*unused) : Snapshot(study, Certainty::quick);
    require_locked_rubric(snapshot.study, snapshot.folder);
    RaterRecord record{checked_rater_name(rater)};
    // Another rater's record is left out if it cannot be read, but this one must give the cause.
    const RaterRecord* own = snapshot.find(record.name);
    state_->work = assign_work(WorkAllocation(snapshot), record.name);
    if (study.manifest().plan.picks) state_->picks = pick_setup(snapshot, record.name);
    if (own != nullptr) {
        const auto place = snapshot.records.begin() + (own - snapshot.records.data());
        record = std::move(*place);
        snapshot.records.erase(place);
    }
    state_->rater = record.name;
    state_->revealed = record.ledger.revealed();
    state_->notices.clear();
    if (!state_->work.idle.empty()) state_->notices.push_back(state_->work.idle);

    SessionSetup setup{.design = state_->work.design,
                       .fingerprint = state_->work.fingerprint,
                       .rater_seed = hash_text(fold(record.name)),
                       .write = [state = state_.get(), writer = std::make_shared<RecordWriter>(
                                                           study, snapshot.folder, record)](
                                    const Event& event) { state->store(*writer, event); },
                       .now = seconds_since_1970,
                       .pace = Pace::starting_from(team_pace(snapshot))};
    if (state_->picks) setup.plan.emplace();  // Each trial of picks follows from the one before.
    for (StoredEvent& stored : record.events) setup.record.push_back(std::move(stored.event));
    return Session(std::move(setup));
}

std::optional<PickSession> BlindStudy::open_picks(Session& session) const {
    if (!state_->picks) return std::nullopt;
    return PickSession(session, *state_->picks);
}

void BlindStudy::add_mask(Session& session, Region region) {
    region = add_rater_mask(state_->study.paths(), state_->rater, region, state_->presenter.masks);
    session.record({.kind = EventKind::mask, .box = region});  // So that it comes back from a pack.
}

std::function<StudyNews()> BlindStudy::news_job() const {
    return [study = state_->shared, rater = state_->rater] { return read_news(*study, rater); };
}

bool BlindStudy::take_news(const StudyNews& news, Session& session) {
    for (const Region& mask : news.masks) {
        if (std::ranges::count(state_->presenter.masks, mask) == 0)
            state_->presenter.masks.push_back(mask);
    }
    const bool changed = news.work.fingerprint != state_->work.fingerprint;
    if (changed) session.replan(news.work.design, news.work.fingerprint);
    const std::string notice = race_notice(state_->work, news.work);
    state_->work = news.work;
    state_->notices.clear();
    if (!notice.empty()) state_->notices.push_back(notice);
    if (notice.empty() && !news.work.idle.empty()) state_->notices.push_back(news.work.idle);
    return changed;
}

void BlindStudy::know_hash(ClipId clip, std::string hash) {
    state_->hashes[clip] = std::move(hash);
}

Path BlindStudy::revealed_manifest() const {
    require_original(state_->study);
    if (!state_->revealed) fail("Names and results stay hidden until you reveal.");
    return state_->study.paths().manifest;
}

}  // namespace clipjury
