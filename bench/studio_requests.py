"""Every request that the studio serves, at three sizes, with the server's peak memory.

Each case has a server of its own, which answers the small request once before it is timed.
"""

import json
import subprocess
import time
import urllib.error
import urllib.parse
import urllib.request
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import inputs
from growth import Case, child_megabytes
from harness import ROOT, wanted
from inputs import chirps, circuit, midi, patch, song, tune

PLAY_RATE = 48_000
POLL_SECONDS = 0.02
OPENER = urllib.request.build_opener(urllib.request.ProxyHandler({}))


@dataclass(frozen=True)
class Call:
    """A request, and how far the page follows it."""

    route: str
    upload: Path | None = None
    body: bytes = b""
    heard: int = 0  # The seconds to read of a sound, or 0 for the whole reply.
    offer: str = ""  # What to fetch from the task that it starts, once that is done.
    stop: bool = False


def parents(seconds: int) -> bytes:
    return json.dumps([patch(seconds).read_text()] * 2).encode()


LEARN = "learn/start?method=search&gates=2000"

CASES: dict[str, Case[Call]] = {
    "page": Case(lambda _: Call("")),
    "opened": Case(lambda _: Call("opened")),
    "task-stop": Case(lambda n: Call(LEARN, chirps(n), stop=True), "s", 1, 2),
    "learn-start": Case(lambda n: Call(LEARN, chirps(n), offer="circuit"), "s", 1, 2),
    "bend-random": Case(
        lambda n: Call(f"bend/random?bits=16&rate=8000&output=positional&gates={n}"), "gates", 24, 2000
    ),
    "bend-compile": Case(lambda n: Call("bend/compile", song(n)), "terms", 1, 4),
    "bend-play": Case(lambda n: Call("bend/play", song(4), heard=n), "s", 1, 30),
    "bend-export": Case(lambda n: Call("bend/export?target=bela", circuit(n), offer="file"), "gates", 100, 5000),
    "birds-fit": Case(lambda n: Call("birds/fit?loss=spectral", chirps(n), offer="call"), "s", 1, 2),
    "birds-view": Case(lambda n: Call("birds/view", patch(n)), "s", 1, 10),
    "birds-play": Case(lambda n: Call("birds/play", patch(n)), "s", 1, 10),
    "birds-export": Case(lambda n: Call("birds/export?extension=csd", patch(n)), "s", 1, 10),
    "birds-breed": Case(lambda n: Call("birds/breed?mutation=0.3", body=parents(n)), "s", 1, 10),
    "birds-morph": Case(lambda n: Call("birds/morph", body=parents(n)), "s", 1, 10),
    "birds-chorus": Case(lambda n: Call("birds/chorus", body=parents(2), heard=n), "s", 1, 30),
    "lofi-track": Case(lambda _: Call("lofi/track")),
    "lofi-radio": Case(lambda n: Call("lofi/radio", heard=n), "s", 1, 60),
    "lofi-download": Case(lambda n: Call(f"lofi/download?format=wav&length={n}", offer="file"), "s", 15, 60),
    "lofi-files": Case(lambda n: Call("lofi/files?role=ambience", chirps(n)), "s", 1, 10),
    "sid-compose": Case(lambda n: Call(f"sid/compose?temperature=1&seconds={n}", offer="sid"), "s", 10, 30),
    "sid-open-tune": Case(lambda _: Call("sid/open", tune(), offer="mid")),
    "sid-open-midi": Case(lambda n: Call("sid/open", midi(n), offer="sid"), "s", 5, 30),
    "sid-wav": Case(lambda n: Call(f"sid/wav?seconds={n}", tune(), offer="file"), "s", 1, 60),
    "teach-train": Case(
        lambda n: Call("teach/train?task=classify&file=examples.csv", inputs.examples(n)), "examples", 50, 500
    ),
    "teach-open": Case(lambda _: Call("teach/open", inputs.lesson(500))),
}


@dataclass(frozen=True)
class Studio:
    address: str
    token: str

    def time(self, call: Call) -> float:
        values = {"name": "made-up", "seed": 7} | ({"file": call.upload.name} if call.upload else {})
        body = call.upload.read_bytes() if call.upload else call.body
        start = time.perf_counter()
        reply = self._ask(call.route, values, body, call.heard)
        if call.offer or call.stop:
            self._follow(json.loads(reply), call)
        return time.perf_counter() - start

    def _follow(self, task: dict[str, Any], call: Call) -> None:
        if call.stop:
            self._ask("task/stop", task)
        status = {"done": False, "version": 0}
        while not status["done"]:
            time.sleep(POLL_SECONDS)
            status = json.loads(self._ask("task/status", task | {"seen": status["version"]}))
        if call.offer:
            if "error" in status:
                raise RuntimeError(f"{call.route}: {status['error']}")
            self._ask("task/offer", task | {"name": call.offer})

    def _ask(self, route: str, values: dict[str, Any], body: bytes = b"", heard: int = 0) -> bytes:
        path, _, own = route.partition("?")
        query = urllib.parse.urlencode(values | {"playRate": PLAY_RATE} | dict(urllib.parse.parse_qsl(own)))
        call = urllib.request.Request(f"{self.address}api/{path}?{query}", body, {"Studio-Token": self.token})
        try:
            with OPENER.open(call if path else self.address) as reply:
                return bytes(reply.read(heard * PLAY_RATE * 4 * int(reply.headers["Channels"]) if heard else None))
        except urllib.error.HTTPError as refusal:
            raise RuntimeError(f"{route}: {refusal.read().decode()}") from refusal


@contextmanager
def studio() -> Iterator[Studio]:
    command = [str(ROOT / "gatebeat"), "studio", str(circuit(2000)), "--no-open", "--port", "0", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            assert server.stdout
            yield Studio(*json.loads(server.stdout.readline())["address"].split("?token="))
        finally:
            server.terminate()


def run(arguments: list[str]) -> None:
    for name, case in CASES.items():
        if wanted(name, arguments):
            calls = [case.work(size) for size in case.sizes]
            with studio() as server:
                server.time(calls[0])
                case.report(name, [(server.time(call), child_megabytes()) for call in calls])
