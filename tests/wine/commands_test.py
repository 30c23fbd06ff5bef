"""The Windows packages, and the commands in them."""

import json
import shutil
import struct
import tomllib
import zipfile
from pathlib import Path

from barcode import make_clip
from harness import CLIPJURY, wait_until
from under_wine import CHECKOUT, WineTest, on_drive_z

PACKAGE = Path(CLIPJURY).parent
BUILD = PACKAGE.parents[1]


class CommandsTest(WineTest):
    def test_a_double_click_opens_no_console_and_a_terminal_gets_output_and_status(self):
        def subsystem(name):
            image = (PACKAGE / name).read_bytes()
            return struct.unpack_from("<H", image, struct.unpack_from("<I", image, 60)[0] + 92)[0]

        self.assertEqual((subsystem("clipjury.exe"), subsystem("clipjury.com")), (2, 3))
        for name in ("clipjury.exe", "clipjury.com"):
            self.assertRegex(self.wine(PACKAGE / name, "--version").stdout, rb"^clipjury [\d.]+\n$")
            failed = self.wine(PACKAGE / name, "probe", "猫 🙂.mp4")
            self.assertEqual((failed.returncode, failed.stdout), (1, b""))
            self.assertIn("猫 🙂.mp4", failed.stderr.decode())

    def test_a_study_at_a_long_path_with_cjk_is_checked_packed_and_made_into_a_reel(self):
        study = self.folder / ("猫 shots " + "x" * 150) / ("y" * 150)
        for clip_id, name in enumerate(["北/茶_1.mp4", "south/茶_1.mp4"]):
            make_clip(study / name, clip_id, (320, 180), 6, sound=True)
        self.command("init", study)
        clips = tomllib.loads((study / "study.toml").read_text())["clip"]
        self.assertEqual({clip["file"] for clip in clips}, {"北/茶_1.mp4", "south/茶_1.mp4"})
        kinds = {finding["kind"] for finding in self.json("check", study)["findings"]}
        self.assertEqual(kinds & {"missing", "unreadable"}, set())
        self.command("reel", study, "--preview", "-o", study / "reel.mp4")
        self.assertGreaterEqual(self.json("probe", study / "reel.mp4")["frames"], 6)
        self.command("pack", study, "--web", "--for", "Con", "--out", study / "猫.zip")
        names = zipfile.ZipFile(study / "猫.zip").namelist()
        self.assertTrue(any(name.endswith("index.html") for name in names))
        self.assertFalse(any("\\" in name for name in names))

    def test_generate_hands_any_prompt_over_as_one_argument(self):
        # The generator is `still`. It fails, and repeats the prompt as the name of a missing clip.
        prompt = 'a "cat" \\" & calc %PATH% 猫\\'
        command = [on_drive_z(CLIPJURY), "still", "{prompt}", "--frame", "0", "-o", "{output}"]
        (self.folder / "study.toml").write_text(
            f'[[model]]\nname = "aux"\ncommand = {json.dumps(command)}\n'
            f'[[prompt]]\nid = "tea"\ntext = {json.dumps(prompt)}\n'
        )
        self.wine(Path(CLIPJURY), "generate", self.folder, "--seeds", "1", "--yes")
        (log,) = self.folder.glob("logs/aux_*/*.log")
        self.assertIn(f"Cannot read {prompt}: ", log.read_text())

    def test_the_installer_adds_a_start_menu_entry_and_its_uninstaller_leaves_studies(self):
        user = BUILD / "wine/drive_c/users"
        (setup,) = BUILD.glob("clipjury-*-setup.exe")
        self.assertEqual(self.wine(setup, "/S").returncode, 0)
        (program,) = user.glob("*/AppData/Local/Programs/clipjury/clipjury.exe")
        (shortcut,) = user.glob("*/AppData/Roaming/Microsoft/Windows/Start Menu/*/clipjury.lnk")
        self.addCleanup(shutil.rmtree, program.parent)
        shutil.copytree(CHECKOUT / "tests/fixtures/format1/study", program.parent / "study")
        self.assertEqual(self.wine(program, "status", program.parent / "study").returncode, 0)

        self.wine(program.parent / "uninstall.exe", "/S")
        wait_until(lambda: not shortcut.exists(), "the uninstaller's end")
        self.assertEqual([path.name for path in program.parent.iterdir()], ["study"])
        self.assertTrue((program.parent / "study/scores/first.sqlite").exists())
