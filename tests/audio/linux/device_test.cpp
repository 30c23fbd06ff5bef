// The system's output here is OpenAL Soft's wave writer. It reports a disconnection when it cannot
// write, so a link to /dev/full is a device that is unplugged as soon as it plays.
#include <dlfcn.h>
#include <unistd.h>

#include <cstdlib>
#include <thread>

#include "audio/speaker.hpp"
#include "platform/file_access.hpp"
#include "support/support.hpp"

namespace clipjury {
namespace {

using namespace std::chrono_literals;

// OpenAL reads its settings once, at its first use by any test.
struct WaveOutput : testing::Scratch {
    WaveOutput() {
        const Path settings = write("alsoft.conf", "[wave]\nfile = " + link.string() + "\n");
        setenv("ALSOFT_CONF", settings.c_str(), 1);
        setenv("ALSOFT_DRIVERS", "wave", 1);
        setenv("ALSOFT_LOGLEVEL", "0", 1);
    }
    void lead_to(const Path& target) const {
        std::filesystem::create_symlink(target, path() / "next");
        std::filesystem::rename(path() / "next", link);
    }

    Path link = path() / "output";
};
const WaveOutput wave_output;

// Drives the speaker as the viewer does, until `done`.
bool play_until(Speaker& speaker, const std::function<bool()>& done) {
    static const Cue cue{.sound = std::make_shared<Sound>(), .loop_end = 100s};
    for (int turn = 0; turn < 4000; ++turn) {
        speaker.feed();
        if (speaker.playing() != cue) speaker.play(cue, 5s);
        if (done()) return true;
        std::this_thread::sleep_for(5ms);
    }
    return false;
}

TEST_CASE("an unplugged device is no clock, and sound comes back when one is plugged in") {
    wave_output.lead_to("/dev/full");
    const auto speaker = Speaker::open();
    REQUIRE(speaker);
    wave_output.lead_to(wave_output / "no such folder/out.wav");
    REQUIRE(play_until(*speaker, [&] { return !speaker->connected(); }));

    int turns = 0;
    play_until(*speaker, [&] { return speaker->heard() || ++turns == 40; });
    CHECK(turns == 40);
    speaker->burst({.sound = std::make_shared<Sound>()}, 1s, 2s);
    CHECK_FALSE(speaker->playing());

    wave_output.lead_to(wave_output / "out.wav");
    CHECK(play_until(*speaker, [&] { return speaker->heard() > 5100ms; }));
    CHECK(speaker->connected());
}

TEST_CASE("once a speaker has been opened, ALSA says nothing about a device that is not there") {
    wave_output.lead_to(wave_output / "out.wav");
    REQUIRE(Speaker::open());
    void* alsa = dlopen("libasound.so.2", RTLD_NOW);
    REQUIRE(alsa != nullptr);
    const auto open_pcm =
        reinterpret_cast<int (*)(void**, const char*, int, int)>(dlsym(alsa, "snd_pcm_open"));

    const Path said = wave_output / "said";
    const int terminal = dup(STDERR_FILENO);
    dup2(fileno(platform::open_file(said, platform::FileMode::write).get()), STDERR_FILENO);
    void* pcm = nullptr;
    const int result = open_pcm(&pcm, "no_such_device", 0, 0);
    dup2(terminal, STDERR_FILENO);
    close(terminal);
    CHECK(result < 0);
    CHECK(read_text(said).empty());
}

}  // namespace
}  // namespace clipjury
