#include "generate/command.hpp"

#include "support/support.hpp"

namespace clipjury::testing {
namespace {

TEST_CASE("A value is put in once, and what it holds is never read again") {
    CHECK(fill_command({"gen", "--size={width}*{height}", "{prompt}"},
                       {{"width", "16"}, {"height", "9"}, {"prompt", "a {width} b"}}) ==
          Arguments{"gen", "--size=16*9", "a {width} b"});
}

TEST_CASE("JSON, shell variables and doubled braces pass as they are") {
    CHECK(
        fill_command({R"({"seed": {seed}})", "${home}", "{{seed}}", "{}", "{"}, {{"seed", "7"}}) ==
        Arguments{R"({"seed": 7})", "${home}", "{seed}", "{}", "{"});
}

TEST_CASE("A command that is misspelt is refused") {
    CHECK_THROWS_WITH(require_sound_command({"gen", "{promt}"}), ContainsSubstring("`{promt}`"));
    CHECK_THROWS_WITH(require_sound_command({"gen --prompt {prompt}"}),
                      ContainsSubstring("its own place"));
}

TEST_CASE("A command that would run a prompt as code is refused, by whichever road") {
    const Arguments command = GENERATE(values<Arguments>({
        {"env", "/bin/bash", "-lc", "gen '{prompt}'"},
        {R"(C:\Git\bin\BASH.EXE)", "-c", "gen {prompt}"},
        {"bash", "-o", "pipefail", "-c", "--", "gen {prompt} | tee log"},
        {"docker", "run", "image", "sh", "-c", "{prompt}"},
        {"python3.12", "-c", "gen('{prompt}')"},
        {"python", "-W", "ignore", "-c", "gen('{reference}')"},
        {"node", "--eval=gen(`{prompt}`)"},
        {"su", "gpu", "-c", "gen {prompt}"},
        {"sbatch", "--wait", "--wrap=gen {prompt}"},
        {"some-runner", "gen {prompt} {output}"},
        {"ssh", "gpu", "gen", "--prompt={prompt}"},
        {"gcloud", "compute", "ssh", "gpu", "--", "gen", "{prompt}"},
        {"sh", "-c", "cd x; ssh gpu gen \"$1\"", "sh", "{prompt}"},
        {"wsl.exe", "gen", "{prompt}"},
        {"wsl", "gen", "-e", "{prompt}"},
        {"cmd.exe", "/c", "gen", "{prompt}"},
        {"pwsh", "-Command", "gen", "{prompt}"},
    }));
    CAPTURE(command);
    CHECK_THROWS_WITH(require_sound_command(command), ContainsSubstring("run as code"));
}

TEST_CASE("A command that keeps the prompt as text is taken") {
    const Arguments command = GENERATE(values<Arguments>({
        {"sh", "-c", "gen \"$1\" {seed}", "sh", "{prompt}"},
        {"sh", "gen.sh", "-c", "{prompt}"},
        {"python", "-u", "gen.py", "--prompt", "cinematic, {prompt}"},
        {"python", "-m", "gen", "--prompt={prompt}"},
        {"gen", "--key", "/home/.ssh/id", "-p", "{prompt}, 4k"},
        {"wsl", "-d", "Ubuntu", "--exec", "gen", "{prompt}"},
        {"pwsh", "-NoProfile", "-File", "gen.ps1", "{prompt}"},
        {"sh", "-c", R"(ssh gpu gen < "$1" > "$2")", "sh", "{prompt_file}", "{output}"},
    }));
    CAPTURE(command);
    CHECK_NOTHROW(require_sound_command(command));
}

}  // namespace
}  // namespace clipjury::testing
