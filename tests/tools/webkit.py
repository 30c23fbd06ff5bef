"""Debian's WebKitGTK behind the calls of browsers.Browser. Needs webkit2gtk-driver and xvfb.

Its driver has little of BiDi, so each call is put into classic WebDriver. It has no downloads, log
or preload scripts either, and small scripts stand in for those. Its storage ends with its session.
"""

from __future__ import annotations

import json
import os
import signal
import socket
import subprocess
import urllib.error
import urllib.request
from pathlib import Path
from typing import Any

from browsers import PATIENCE_S, Browser, Tab, wait_until

ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's key for a reference to one.
WATCH = """
  window.watched = {files: [], errors: []};
  addEventListener("error", (event) => watched.errors.push(event.message));
  addEventListener("unhandledrejection", (event) => watched.errors.push(String(event.reason)));
  let blob;
  URL.createObjectURL = (made) => { blob = made; return ""; };
  HTMLAnchorElement.prototype.click = () => watched.files.push(blob.text());
"""
EVALUATE = """return (async () => {
  const value = await (%s);
  return [value, await Promise.all(watched.files.splice(0)), watched.errors.splice(0)];
})()"""


class WebKit(Browser):
    def __init__(self, home: Path) -> None:
        self.downloads = home / "downloads"
        self.downloads.mkdir(parents=True, exist_ok=True)
        self.events = []
        self._sent = 0
        self._window = ""
        with socket.create_server(("127.0.0.1", 0)) as unused:
            port = unused.getsockname()[1]
        self._address = f"http://127.0.0.1:{port}"
        screen = ["xvfb-run", "--auto-servernum", "-s", "-screen 0 1920x1200x24"]
        environment = {k: v for k, v in os.environ.items() if not k.startswith("XDG_")}
        self._process = subprocess.Popen(
            [*screen, "WebKitWebDriver", f"--port={port}"],
            env={**environment, "HOME": str(home), "TMPDIR": str(home)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
        try:
            wait_until(self._listens, "WebKit's driver start")
            timeouts = {"script": PATIENCE_S * 1000}
            wanted = {"unhandledPromptBehavior": "accept", "timeouts": timeouts}
            session = self._ask("/session", {"capabilities": {"alwaysMatch": wanted}})
            self._address += f"/session/{session['sessionId']}"
        except BaseException:
            self.kill()
            raise

    def _listens(self) -> bool:
        try:
            return bool(self._ask("/status", method="GET"))
        except urllib.error.URLError:
            return False

    def _ask(self, path: str, body: Any = None, method: str = "POST") -> Any:
        data = None if body is None else json.dumps(body).encode()
        request = urllib.request.Request(self._address + path, data, method=method)
        direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
        try:
            return json.load(direct.open(request, timeout=PATIENCE_S))["value"]
        except urllib.error.HTTPError as error:
            raise RuntimeError(f"{path}: {error.read().decode()}") from None

    def _run(self, script: str) -> Any:
        return self._ask("/execute/sync", {"script": script, "args": []})

    def kill(self) -> None:
        os.killpg(self._process.pid, signal.SIGTERM)  # So that Xvfb gives its display back.
        self._process.wait()

    def open(self, page: Path, before: str = "", size: tuple[int, int] = (1280, 720)) -> Tab:
        tab = Tab(self, self._ask("/window/new", {"type": "window"})["handle"])
        tab.resize(*size)
        if before:
            page.with_name("before.js").write_text(before)
            first = '<script src="before.js"></script>'
            text = page.read_text().replace("<script", first + "<script", 1)
            page = page.with_name("after.html")
            page.write_text(text)
        self._ask("/url", {"url": page.as_uri()})
        self._run(WATCH)
        return tab

    def _evaluate(self, expression: str) -> Any:
        value, files, errors = self._run(EVALUATE % expression)
        self.events += [{"params": {"level": "error", "text": text}} for text in errors]
        for text in files:
            self._sent += 1
            (self.downloads / f"scores-{self._sent}.json").write_text(text, encoding="utf-8")
        result = {"sharedId": value[ELEMENT]} if isinstance(value, dict) else {"value": value}
        return {"type": "success", "result": result}

    def send(self, method: str, /, **params: Any) -> Any:
        window = params.get("target", params).get("context", self._window)
        if window != self._window:
            self._ask("/window", {"handle": window})
            self._window = window
        match method:
            case "script.evaluate":
                return self._evaluate(params["expression"])
            case "input.performActions":
                return self._ask("/actions", {"actions": params["actions"]})
            case "input.setFiles":
                field = params["element"]["sharedId"]
                return self._ask(f"/element/{field}/value", {"text": params["files"][0]})
            case "browsingContext.setViewport":
                toolbar = self._run("return outerHeight - innerHeight")
                width, height = params["viewport"].values()
                self._ask("/window/rect", {"width": width, "height": height + toolbar})
                return wait_until(lambda: self._run("return innerWidth") == width, "the new size")
            case "browsingContext.captureScreenshot":
                return {"data": self._ask("/screenshot", method="GET")}
            case "browsingContext.close":
                self._window = self._ask("/window", method="DELETE")[0]
                return self._ask("/window", {"handle": self._window})
            case "browsingContext.activate" | "session.status":
                return None
        raise NotImplementedError(method)
