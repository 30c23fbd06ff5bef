// Whatever is done to a rater's files, every score that a window acknowledged counts once.
#include "exchange/collect.hpp"
#include "exchange/pack.hpp"
#include "record/events.hpp"
#include "study/shared_drive.hpp"

namespace clipjury {
namespace {

using namespace testing;
namespace fs = std::filesystem;

// One rater with a copy of the study on each of two computers, and a pack now and then.
class Mishaps {
public:
    Mishaps(const OneAxis& original, std::uint64_t seed) : random_(seed) {
        for (std::size_t i = 0; i < desks_.size(); ++i) {
            desks_[i].folder = scratch_ / fmt::format("study{}", i);
            fs::copy(original.folder, desks_[i].folder, fs::copy_options::recursive);
        }
    }

    void step() {
        const std::size_t at = random_.below(desks_.size());
        Desk& desk = sit_at(at);
        const Path other = desks_[1 - at].file();
        const std::size_t action = random_.below(14);
        log += fmt::format("{}:{} ", at, action);
        switch (action) {
            case 0: desk.window.reset(); break;
            case 1: kill_window(desk); break;
            case 2: remember(desk.file()); break;
            case 3: overwrite(desk); break;
            case 4: copy_if_there(other, desk.file()); break;
            case 5: copy_if_there(other, desk.folder / "scores" / fresh_name()); break;
            case 6: collect_if_there(other, desk); break;
            case 7: leave_a_journal(desk); break;
            case 8: score_a_pack(); break;
            case 9: std::ignore = open(desk).session.put_off(); break;
            default: score(open(desk), random_.below(6) == 0);
        }
    }

    // The rater opens the second copy once more, and sends its files to the first.
    void check() {
        for (std::size_t at = 0; at < desks_.size(); ++at) {
            Desk& desk = sit_at(at);
            kill_window(desk);
            open(desk);
        }
        sit_at(2);  // Someone who has no private copy.
        const Study study = Study::load(desks_[0].folder);
        for (const fs::path& file : fs::directory_iterator(desks_[1].folder / "scores")) {
            if (file.extension() == ".sqlite") cp(file, study.paths().scores() / fresh_name());
        }
        const auto before = snapshot(desks_[0].folder);
        const std::vector<RaterRecord> records = records_of(study);
        REQUIRE(records.size() == 1);
        CHECK(count_scores(records[0].events) == acknowledged_);
        std::map<Subject, int> counted;
        for (ItemId id; id < study.design().end_item(); ++id) {
            const auto standing = records[0].ledger.standing(id);
            if (standing) counted[study.subject_of(id)] = standing->score();
        }
        CHECK((counted == latest_));
        CHECK(snapshot(desks_[0].folder) == before);

        // Nothing that is still to score has dropped out of the trials.
        OpenWindow last(desks_[0].folder, "r1");
        CHECK(last.score(always(3)).scored() == study.design().end_item().value);
    }

    std::string log;

private:
    struct Desk {
        Path folder;
        std::optional<OpenWindow> window;

        [[nodiscard]] Path file() const { return folder / "scores/r1.sqlite"; }
    };

    Desk& sit_at(std::size_t at) {
        platform::set_environment("XDG_DATA_HOME", (scratch_ / fmt::format("home{}", at)).string());
        return desks_[at % desks_.size()];
    }
    std::string fresh_name() { return fmt::format("copy {}.sqlite", ++names_); }

    static OpenWindow& open(Desk& desk) {
        if (!desk.window) desk.window.emplace(desk.folder, "r1");
        return *desk.window;
    }

    // Closing mends the file, and a kill does not.
    void kill_window(Desk& desk) {
        const Path saved = scratch_ / fresh_name();
        copy_if_there(desk.file(), saved);
        desk.window.reset();
        copy_if_there(saved, desk.file());
    }

    static void copy_if_there(const Path& from, const Path& to) {
        if (!fs::exists(from)) return;
        fs::create_directories(to.parent_path());
        cp(from, to);
    }

    static void collect_if_there(const Path& file, const Desk& desk) {
        if (fs::exists(file)) collect(Snapshot::load(desk.folder), std::vector{file});
    }

    void remember(const Path& file) {
        if (fs::exists(file)) cp(file, stale_.emplace_back(scratch_ / fresh_name()));
    }

    void overwrite(const Desk& desk) {
        if (!stale_.empty()) copy_if_there(stale_[random_.below(stale_.size())], desk.file());
    }

    void leave_a_journal(const Desk& desk) {
        if (stale_.empty() || !fs::exists(desk.file())) return;
        write_file(journal_of(desk.file()), journal_for(stale_[random_.below(stale_.size())]));
    }

    void score(OpenWindow& window, bool then_undo, const PackKey& key = {}) {
        if (window.session.open_trials().empty()) return;
        TrialState state(window.session);
        if (state.complete()) {
            state.finish().value();
            return;
        }
        const ItemId item = state.trial().panes[state.focus()].item;
        const bool is_a_repeat = window.session.ledger().standing(item).has_value();
        const int value = 1 + static_cast<int>(random_.below(5));
        OpenWindow::give(state, value);
        ++acknowledged_;
        if (then_undo) {
            window.session.undo().value();
        } else if (!is_a_repeat) {
            StoredEvent named{.subject = window.names.subject_of(item)};
            key.translate(named);
            if (!key.companions.contains(*named.subject)) latest_[*named.subject] = value;
        }
    }

    void score_a_pack() {
        const Study study = Study::load(sit_at(0).folder);
        const Path pack = scratch_ / fmt::format("pack{}", ++names_);
        PackOutcome made;
        if (error_of([&] {
                made = make_pack(Snapshot(study), pack, false, "r1");
            }).contains("nothing left")) {
            return;
        }
        OpenWindow window(pack, "r1");
        for (int keys = 0; keys < 3; ++keys) score(window, false, read_pack_key(made.key));
        collect(Snapshot(study), std::vector{pack, pack});
    }

    Scratch scratch_;
    Shuffler random_;
    std::array<Desk, 2> desks_;
    std::vector<Path> stale_;
    int names_ = 0;
    std::size_t acknowledged_ = 0;
    std::map<Subject, int> latest_;
};

TEST_CASE(
    "any run of scoring, copying, overwriting, forking and collecting counts each score once") {
    const OneAxis study({"tea", "cat", "sea", "fog", "owl"});
    for (std::uint64_t seed = 0; seed < 25; ++seed) {
        Mishaps mishaps(study, seed);
        for (int step = 0; step < 40; ++step) mishaps.step();
        CAPTURE(seed, mishaps.log);
        mishaps.check();
    }
}

}  // namespace
}  // namespace clipjury
