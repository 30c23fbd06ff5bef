#include "exchange/web/replay.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "core/error.hpp"
#include "exchange/web/packed_picks.hpp"
#include "record/events.hpp"
#include "scoring/trial_state.hpp"

namespace clipjury {
namespace {

// These limits bound the time that a replay takes, whatever a file holds.
constexpr std::size_t max_entries_replayed = 1'000'000;
constexpr int max_scores_in_a_trial = 1000;

Attempt page_refusal(const char* sentence) { return std::unexpected(sentence); }

class PageReplay {
public:
    PageReplay(const PackedTrials& trials, const std::string& pack, double packed_at)
        : trials_(trials),
          pack_(pack),
          id_("plan-" + pack),
          now_(packed_at),
          scores_(trials.plan.size()) {
        open_session();
    }

    Attempt follow(const PageEntry& entry) {
        id_ = entry.id;
        now_ = entry.at;
        const std::deque<int>& open = session_->open_trials();
        if (entry.action == PageAction::retry) {
            if (!open.empty())
                return page_refusal("It was tried again before the others were done.");
            open_session();
            return {};
        }
        if (entry.action == PageAction::undo) {
            state_.reset();
            const auto item = session_->undo(Session::Reach::any_axis);
            if (!item) return std::unexpected(item.error());
        }
        if (open.empty() || open.front() != entry.trial)
            return page_refusal("It was scored out of order.");
        if (entry.action == PageAction::undo) return {};
        if (!state_ || state_->position() != entry.trial) open_trial();
        if (entry.pane >= state_->trial().panes.size()) return page_refusal("It has no such pane.");
        return follow_in_trial(entry);
    }

    [[nodiscard]] std::vector<StoredEvent> take_events() { return std::move(events_); }

private:
    // A session that is opened again takes up the trials that were passed over.
    void open_session() {
        state_.reset();
        std::vector<Event> record(events_.size());
        std::ranges::transform(events_, record.begin(), &StoredEvent::event);
        session_.emplace(SessionSetup{.design = trials_.design,
                                      .fingerprint = "browser " + pack_,
                                      .record = std::move(record),
                                      .write = [this](const Event& event) { store(event); },
                                      .now = [this] { return now_; },
                                      .plan = trials_.plan});
    }

    void open_trial() {
        state_.emplace(*session_);
        for (std::size_t pane = 0; pane < state_->trial().panes.size(); ++pane) {
            state_->know(pane, {.frames = clip_in(pane).frames});
            state_->shown(pane);
        }
    }

    [[nodiscard]] const PackedClip& clip_in(std::size_t pane) const {
        return trials_.clips[state_->trial().panes[pane].clip.index()];
    }

    Attempt follow_in_trial(const PageEntry& entry) {
        const PackedClip& clip = clip_in(entry.pane);
        const auto is_beyond = [&](Frame frame) { return frame.value >= clip.frames; };
        const bool marks = entry.action == PageAction::mark || entry.action == PageAction::unmark;
        if (std::ranges::any_of(entry.frames, is_beyond) || (marks && is_beyond({entry.value}))) {
            return page_refusal("Its clip has no such frame.");
        }
        switch (entry.action) {
            case PageAction::score:
                if (++scores_[static_cast<std::size_t>(entry.trial)] > max_scores_in_a_trial) {
                    return page_refusal("It was scored more often than anyone could.");
                }
                state_->focus_on(entry.pane);
                return state_->score(entry.value);
            case PageAction::seen:
                for (const Frame frame : entry.frames) state_->saw(entry.pane, frame);
                state_->save_seen();
                return {};
            case PageAction::mark:
                state_->set_mark(entry.pane, mark_of(entry, clip.part));
                return {};
            case PageAction::unmark: return state_->remove_mark(entry.pane, {entry.value});
            case PageAction::pick: return page_refusal("It takes scores.");
            case PageAction::put_off: return session_->put_off();
            default: return finish_trial(entry.action == PageAction::pass);
        }
    }

    // The record's boxes are parts of the whole picture, of which the pack may show a crop.
    static Mark mark_of(const PageEntry& entry, Region part) {
        Mark mark{.frame = {entry.value}, .note = entry.note, .fault = entry.fault};
        if (const auto box = entry.box) {
            mark.box = {part.x + box->x * part.width, part.y + box->y * part.height,
                        box->width * part.width, box->height * part.height};
        }
        return mark;
    }

    Attempt finish_trial(bool passed_over) {
        for (std::size_t pane = 0; passed_over && pane < state_->trial().panes.size(); ++pane) {
            if (!state_->score_of(pane)) state_->know(pane, {.readable = false});
        }
        Attempt finished = state_->finish();
        state_.reset();
        return finished;
    }

    void store(const Event& event) {
        StoredEvent& stored = events_.emplace_back(StoredEvent{.event = event});
        stored.id = id_;
        if (event.clip) stored.clip_seed = trials_.clips[event.clip->index()].seed;
        if (!event.item) return;
        stored.subject = trials_.subjects[event.item->index()];
        const Item& item = trials_.design.item(*event.item);
        for (const ClipId id : item.clips) {
            const PackedClip& clip = trials_.clips[id.index()];
            if (gives_a_score(event.kind)) stored.hashes.push_back(clip.hash);
            if (trials_.design.axis(item.axis).scope == Scope::seeds) {
                stored.seeds.push_back(clip.seed);
            }
        }
    }

    const PackedTrials& trials_;
    std::string pack_;
    std::string id_;  // Of the entry in hand, which makes one event at most.
    double now_;
    std::vector<int> scores_;  // By trial.
    std::vector<StoredEvent> events_;
    std::optional<Session> session_;
    std::optional<TrialState> state_;
};

}  // namespace

std::vector<StoredEvent> replay_returned(const ReturnedFile& file, const PackedTrials& trials,
                                         double packed_at, const std::string& label) {
    std::vector<StoredEvent> all;
    std::size_t replayed = 0;
    for (const std::size_t end : file.ends) {
        PageReplay replay(trials, file.pack, packed_at);
        const std::vector<const PageEntry*> history = file.history(end);
        replayed += trials.subjects.size() + all.size();
        for (const PageEntry* entry : history) {
            replayed +=
                entry->action == PageAction::retry ? history.size() + trials.subjects.size() : 1;
            if (replayed > max_entries_replayed) {
                fail("{} holds more than any rater could have done, so it was not read.", label);
            }
            if (!trials.picks.empty()) continue;
            if (const Attempt taken = replay.follow(*entry); !taken) {
                fail("{} breaks the rules of scoring in trial {}, so none of it counts. {}", label,
                     std::int64_t{entry->trial} + 1, taken.error());
            }
        }
        std::vector<StoredEvent> events =
            trials.picks.empty() ? replay.take_events()
                                 : replay_picks(history, trials, file.pack, packed_at, label);
        link_history(events);
        add_events(all, events);
    }
    return all;
}

}  // namespace clipjury
