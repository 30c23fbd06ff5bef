"""Debian's Chromium and Firefox, driven through WebDriver BiDi, which both speak.

Needs chromium, chromium-driver, firefox-esr and python3-websocket.
"""

from __future__ import annotations

import base64
import importlib
import json
import os
import re
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

PATIENCE_S = int(os.environ.get("PATIENCE_S", "180"))  # Only a failing test waits this long.

# WebDriver's code points for the keys that have no character.
KEYS = {
    "Backspace": "\ue003",
    "Tab": "\ue004",
    "Enter": "\ue006",
    "Shift": "\ue008",
    "Control": "\ue009",
    "Alt": "\ue00a",
    "Escape": "\ue00c",
    "Space": " ",
    "PageDown": "\ue00f",
    "End": "\ue010",
    "Home": "\ue011",
    "Left": "\ue012",
    "Up": "\ue013",
    "Right": "\ue014",
    "Down": "\ue015",
}


def wait_until(look: Callable[[], Any], what: str, every_s: float = 0.05) -> Any:
    """Gives the first true value of `look()`."""
    deadline = time.monotonic() + PATIENCE_S
    while not (seen := look()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"never saw {what}")
        time.sleep(every_s)
    return seen


def chromium_options(profile: Path, gpu: bool = False) -> list[str]:
    """The GPU is SwiftShader, which draws in software but in a process that can be lost."""
    options = "--use-angle=swiftshader --ignore-gpu-blocklist" if gpu else "--disable-gpu"
    options += " --disable-quic --no-first-run --disable-background-networking"
    options += " --disable-component-update --disable-sync --disable-dev-shm-usage --mute-audio"
    as_root = ["--no-sandbox"] if os.geteuid() == 0 else []
    return [*options.split(), *as_root, f"--user-data-dir={profile}"]


class Browser:
    """A headless browser. Its profile and its downloads are in `home`, and outlast it."""

    def __init__(self, name: str, home: Path, gpu: bool = False) -> None:
        self.downloads = home / "downloads"
        self.events: list[dict[str, Any]] = []
        self._sent = 0
        profile, log = home / "profile", home / "log"
        for folder in (profile, self.downloads):
            folder.mkdir(parents=True, exist_ok=True)
        wanted: dict[str, Any] = {"webSocketUrl": True, "unhandledPromptBehavior": "accept"}
        if name == "chromium":
            command = ["chromedriver", "--port=0"]
            wanted["goog:chromeOptions"] = {
                "binary": shutil.which("chromium"),
                "args": ["--headless", *chromium_options(profile, gpu)],
                "prefs": {
                    "download.default_directory": str(self.downloads),
                    "profile.default_content_setting_values.automatic_downloads": 1,
                },
            }
        else:
            command = ["firefox-esr", "--headless", "--profile", str(profile)]
            command += ["--remote-debugging-port", "0"]
            settings = {
                "browser.download.folderList": 2,
                "browser.download.dir": str(self.downloads),
                "browser.download.alwaysOpenPanel": False,
                # Automation's own settings would give all local files one storage.
                "remote.prefs.recommended": False,
                "security.fileuri.strict_origin_policy": True,
                "focusmanager.testmode": True,
                "browser.aboutwelcome.enabled": False,
                "browser.preonboarding.enabled": False,
                "browser.sessionstore.resume_from_crash": False,
                "datareporting.policy.dataSubmissionEnabled": False,
                "termsofuse.bypassNotification": True,
                "toolkit.startup.max_resumed_crashes": -1,
                "network.dns.disabled": True,
            }
            lines = [f'user_pref("{k}", {json.dumps(v)});' for k, v in settings.items()]
            (profile / "user.js").write_text("\n".join(lines))
        environment = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
        with log.open("w") as output:
            self._process = subprocess.Popen(
                command,
                env={**environment, "HOME": str(home), "TMPDIR": str(home)},
                stdout=output,
                stderr=output,
                start_new_session=True,
            )
        try:
            ready = re.compile(r"(?:successfully on port |BiDi listening on ws://[\d.]+:)(\d+)")
            port = wait_until(lambda: ready.search(log.read_text()), f"{name} start")[1]
            self._socket = importlib.import_module("websocket").create_connection(
                f"ws://127.0.0.1:{port}/session",
                timeout=PATIENCE_S,
                suppress_origin=True,
                skip_utf8_validation=True,
                http_no_proxy=["127.0.0.1"],
            )
            self.send("session.new", capabilities={"alwaysMatch": wanted})
            self.send("session.subscribe", events=["log.entryAdded"])
        except BaseException:
            self._end_processes()
            raise

    def _end_processes(self) -> None:
        os.killpg(self._process.pid, signal.SIGKILL)
        self._process.wait()

    def kill(self) -> None:
        """With no chance to write anything more, as in a crash."""
        self._end_processes()
        self._socket.shutdown()

    def send(self, method: str, /, **params: Any) -> Any:
        self._sent += 1
        self._socket.send(json.dumps({"id": self._sent, "method": method, "params": params}))
        while (message := json.loads(self._socket.recv())).get("id") != self._sent:
            self.events.append(message)
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]

    def open(self, page: Path, before: str = "", size: tuple[int, int] = (1280, 720)) -> Tab:
        """`before` is a script that runs ahead of the page's own."""
        tab = Tab(self, self.send("browsingContext.create", type="tab")["context"])
        tab.resize(*size)
        if before:
            script = f"() => {{ {before} }}"
            self.send("script.addPreloadScript", functionDeclaration=script, contexts=[tab.context])
        tab.send("browsingContext.navigate", url=page.as_uri(), wait="complete")
        tab.send("browsingContext.activate")
        return tab


class Tab:
    def __init__(self, browser: Browser, context: str) -> None:
        self.browser = browser
        self.context = context

    def send(self, method: str, **params: Any) -> Any:
        return self.browser.send(method, context=self.context, **params)

    def resize(self, width: int, height: int) -> None:
        self.send("browsingContext.setViewport", viewport={"width": width, "height": height})

    def _evaluate(self, expression: str) -> Any:
        target = {"context": self.context}
        outcome = self.browser.send(
            "script.evaluate", expression=expression, target=target, awaitPromise=True
        )
        if outcome["type"] == "exception":
            raise RuntimeError(outcome["exceptionDetails"]["text"])
        return outcome["result"]

    def value(self, expression: str) -> Any:
        """Of an expression in the page, which may be a promise."""
        wrapped = f"(async () => JSON.stringify((await ({expression})) ?? null))()"
        return json.loads(self._evaluate(wrapped)["value"])

    def press(self, *chords: str) -> None:
        """Each is a character or a name in KEYS, or several joined as in "Control+s"."""
        actions = []
        for chord in chords:
            keys = [KEYS.get(key, key) for key in chord.split("+")]
            actions += [{"type": "keyDown", "value": key} for key in keys]
            actions += [{"type": "keyUp", "value": key} for key in reversed(keys)]
        self.send("input.performActions", actions=[{"type": "key", "id": "k", "actions": actions}])

    def drag(self, selector: str, *places: tuple[float, float], pointer: str = "mouse") -> None:
        """Presses at the first place and lets go at the last. They are shares of the element."""
        box = self.value(f"document.querySelector({json.dumps(selector)}).getBoundingClientRect()")
        first, *rest = (
            {
                "type": "pointerMove",
                "x": round(box["x"] + x * box["width"]),
                "y": round(box["y"] + y * box["height"]),
            }
            for x, y in places
        )
        down, up = ({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp"))
        source = {"type": "pointer", "id": pointer, "parameters": {"pointerType": pointer}}
        self.send("input.performActions", actions=[{**source, "actions": [first, down, *rest, up]}])

    def choose_file(self, selector: str, file: Path) -> None:
        field = self._evaluate(f"document.querySelector({json.dumps(selector)})")
        self.send("input.setFiles", element={"sharedId": field["sharedId"]}, files=[str(file)])

    def screenshot(self) -> bytes:
        """A PNG."""
        return base64.b64decode(self.send("browsingContext.captureScreenshot")["data"])
