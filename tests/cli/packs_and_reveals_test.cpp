// pack, collect and status as they are typed, and who gets to see names.
#include <fcntl.h>

#include "cli/command.hpp"
#include "study/child_process.hpp"
#include "study/shared_drive.hpp"

namespace clipjury {
namespace {

using namespace testing;

#ifndef _WIN32
// While it lives, standard output is a terminal.
class OnATerminal {
public:
    OnATerminal() {
        REQUIRE((master_ >= 0 && grantpt(master_) == 0 && unlockpt(master_) == 0));
        const int terminal = open(ptsname(master_), O_RDWR | O_NOCTTY);
        std::cout.flush();
        dup2(terminal, STDOUT_FILENO);
        close(terminal);
    }
    OnATerminal(const OnATerminal&) = delete;
    OnATerminal& operator=(const OnATerminal&) = delete;
    ~OnATerminal() {
        dup2(before_, STDOUT_FILENO);
        close(before_);
        close(master_);
    }

private:
    int master_ = posix_openpt(O_RDWR | O_NOCTTY);
    int before_ = dup(STDOUT_FILENO);
};

CommandResult typed(const Words& words) {
    const OnATerminal terminal;
    return clipjury(words);
}

// Whatever this test's own output is connected to.
std::string piped(const Words& words) {
    return ChildProcess([&](const auto& send) {
               dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
               send(clipjury(words).out);
           })
        .all_it_sent();
}

bool has_revealed(const Path& study, std::size_t rater) {
    return clipjury({"status", study, "--format", "json"}).json()["raters"][rater]["revealed"];
}

TEST_CASE("whoever scored on this machine is kept blind on a terminal, and in a pipe") {
    OneAxis study;
    study.add_clip("wan/tea_1.mp4", {.frames = 5});  // Something for check to find.
    study.sit_at("elsewhere");
    OpenWindow(study.folder, "a colleague").score(always(2));
    study.sit_at("here");
    OpenWindow(study.folder, "some-name").score(always(3));

    const CommandResult refused = typed({"report", study.folder});
    CHECK(refused.status == 1);
    CHECK(refused.out.empty());
    CHECK_THAT(refused.err,
               ContainsSubstring("some-name has started") && !ContainsSubstring("a colleague"));
    CHECK(typed({"runoff", study.folder}).err == refused.err);
    CHECK(typed({"reel", study.folder, "--named", "-o", study.scratch / "a.mp4"}).err ==
          refused.err);
    CHECK_THAT(typed({"check", study.folder}).out, !ContainsSubstring("wan"));
    CHECK_THAT(piped({"check", study.folder}), !ContainsSubstring("wan"));
    CHECK(piped({"report", study.folder}).empty());
    CHECK_THAT(typed({"report", study.folder, "--rater", "boss", "--reveal"}).out,
               ContainsSubstring("wan"));
    CHECK_FALSE(has_revealed(study.folder, 1));

    const Words reveal{"report", study.folder, "--reveal"};
    CHECK_THAT(GENERATE(true, false) ? typed(reveal).out : piped(reveal), ContainsSubstring("wan"));
    CHECK(has_revealed(study.folder, 1));
    CHECK_FALSE(has_revealed(study.folder, 0));
    CHECK(typed({"report", study.folder}).status == 0);
}
#endif

TEST_CASE("a pack is made for a rater, followed in status, cancelled and collected") {
    const OneAxis study;
    const Path pack = study.scratch / "pack";
    CHECK(clipjury({"pack", study.folder, "--for", "r1"}).status == 2);
    CHECK(clipjury({"pack", study.folder, "--for", "", "--out", pack}).status == 1);
    CHECK(clipjury({"pack", study.folder, "--cancel", "r1", "--out", pack}).status == 2);
    CHECK(clipjury({"collect", study.folder}).status == 2);
    CHECK_THAT(clipjury({"pack", study.folder, "--for", "r1", "--out", pack}).out,
               ContainsSubstring("8 clips, for 8 scores"));
    CHECK_THAT(clipjury({"status", study.folder}).out,
               ContainsSubstring("for r1 has not come back"));

    const auto packs = [&] {
        return clipjury({"status", study.folder, "--format", "json"}).json()["packs"];
    };
    CHECK_THAT(
        clipjury({"pack", study.folder, "--cancel", packs()[0]["id"].get<std::string>()}).out,
        ContainsSubstring("not locked"));
    CHECK(packs()[0]["cancelled"] == true);

    OpenWindow(pack, "r1").score(always(3));
    const Path file = pack / "scores/r1.sqlite";
    CHECK_THAT(clipjury({"collect", study.folder, file}).out, ContainsSubstring("8 new scores"));
    const CommandResult again = clipjury({"collect", study.folder, file});
    CHECK(again.status == 0);
    CHECK_THAT(again.out, ContainsSubstring("no new score"));
    CHECK(packs()[0]["returned"] == true);
    CHECK(clipjury({"collect", pack, file}).status == 1);
}

TEST_CASE("in a race with shares, a pack and an open window both follow the checkpoints") {
    std::vector<std::string> prompts;
    for (char letter = 'a'; letter < 'm'; ++letter) prompts.push_back(std::string("shot") + letter);
    const OneAxis study(prompts);
    study.edit("repeats = 0", "repeats = 0\nrace = true\nraters = ['ann', 'bob']");
    const auto status = [&] {
        return clipjury({"status", study.folder, "--format", "json"}).json();
    };
    CHECK(status()["not_started"].size() == 2);
    const auto opinion = [given = 0](bool better) mutable { return better ? 4 + given++ % 2 : 1; };

    OpenWindow ann(study.folder, "ann");
    ann.score([judge = opinion](const Subject& one) mutable { return judge(one.model == "veo"); });
    CHECK(ann.scored() < 12);  // The first checkpoint is at six prompts, and some are bob's.
    CHECK(ann.blind.take_news(ann.blind.news_job()(), ann.session));
    CHECK_FALSE(ann.session.open_trials().empty());  // She may go on to the next.

    const Path pack = study.scratch / "pack";
    REQUIRE(clipjury({"pack", study.folder, "--for", "bob", "--out", pack}).status == 0);
    const PackKey key = read_score_folder(Study::load(study.manifest)).packs.at(0);
    CHECK(key.scores > 12);  // It goes past the checkpoint, since it cannot ask for more.
    OpenWindow(pack, "bob").score([&, judge = opinion](const Subject& one) mutable {
        return judge(key.models.at(one.model) == "veo");
    });
    REQUIRE(clipjury({"collect", study.folder, pack}).status == 0);
    ann.blind.take_news(ann.blind.news_job()(), ann.session);
    CHECK_THAT(ann.blind.notices().at(0), ContainsSubstring("decided"));
    CHECK(ann.session.open_trials().empty());
    CHECK(status()["race"] == "The study is decided, at 6 prompts.");
    CHECK_THAT(
        clipjury({"pack", study.folder, "--for", "bob", "--out", study.scratch / "late"}).err,
        ContainsSubstring("decided"));
}

}  // namespace
}  // namespace clipjury
