"""Every command as a whole process, on a small input, a usual one and one ten times that, with peak memory.

`play` is left out, since it takes as long as its sound. `studio` has studio_requests.py.
"""

import shutil
import time
from pathlib import Path

import inputs
import osc_speed
from growth import Case, child_megabytes
from harness import ROOT, execute, scratch, wanted
from inputs import charts, chirps, circuit, midi, patch, song, table, tune

Command = Case[list[object]]


def export(target: str, usual: int) -> Command:
    return Case(lambda n: ["export", circuit(n), "--to", target], "gates", usual // 10, usual)


def write(extension: str) -> Command:
    return Case(lambda n: ["render", chirps(n), "--out-rate", 44_100, "-o", f"o.{extension}"], "s", 1, 30)


def info(recording: inputs.Input) -> Command:
    return Case(lambda n: ["info", recording(n)], "s", 1, 30)


def fixed(*words: object) -> Command:
    return Case(lambda _: [*words])


CASES: dict[str, Command] = {
    "help": fixed("--help"),
    "learn": Case(lambda n: ["learn", chirps(n), "--gates", 2000], "s", 1, 2),
    "learn-spectral": Case(lambda n: ["learn", chirps(n), "--method", "spectral"], "s", 1, 2),
    "random": Case(lambda n: ["random", "--seed", 6, "--gates", n], "gates", 100, 20_000),
    "compile": Case(lambda n: ["compile", song(n)], "terms", 1, 4),
    "simplify": Case(lambda n: ["simplify", circuit(n)], "gates", 100, 2000),
    "bend": Case(lambda n: ["bend", circuit(n), "--hold", "3=1"], "gates", 100, 20_000),
    **{f"export-{target}": export(target, usual) for target, usual in inputs.EXPORTS.items()},
    "import": Case(lambda n: ["import", inputs.netlist(n)], "gates", 100, 20_000),
    "evolve": Case(lambda n: ["evolve", inputs.parity(n), "--first"], "rows", 16, 200),
    "train": Case(lambda n: ["train", table(n)], "rows", 200, 5000),
    "predict": Case(lambda n: ["predict", inputs.classifier(3000), table(n)], "rows", 10, 50_000),
    **{f"info-{kind}": info(recording) for kind, recording in inputs.RECORDINGS.items()},
    **{f"render-to-{extension}": write(extension) for extension in ("wav", "flac", "mp3", "png")},
    "render-gates": Case(lambda n: ["render", circuit(2000), "--seconds", n, "--out-rate", 44_100], "s", 1, 60),
    "render-bits": Case(lambda n: ["render", inputs.program(100), "--seconds", n], "s", 1, 60),
    "render-song": Case(lambda n: ["render", "song:bells", "--seconds", n], "s", 1, 30),
    "render-bird": Case(lambda n: ["render", patch(n)], "s", 1, 10),
    "render-sid": Case(lambda n: ["render", tune(), "--seconds", n], "s", 1, 60),
    "render-midi": Case(lambda n: ["render", midi(n)], "s", 5, 30),
    "bird-fit": Case(lambda n: ["bird", "fit", chirps(n)], "s", 1, 2),
    "bird-breed": Case(lambda n: ["bird", "breed", "--seed", 1, "--count", n], "children", 2, 12),
    "bird-chorus": Case(lambda n: ["bird", "chorus", "--seed", 1, "--seconds", n], "s", 2, 60),
    "bird-cluster": Case(lambda n: ["bird", "cluster", inputs.calls(n)], "calls", 4, 30),
    "bird-export": Case(lambda n: ["bird", "export", patch(n)], "s", 1, 10),
    "lofi-make": Case(lambda n: ["lofi", "make", "--seed", 77, "--seconds", n], "s", 15, 120),
    "lofi-radio": Case(lambda n: ["lofi", "radio", "--seed", 77, "--seconds", n, "--stdout"], "s", 5, 60),
    "lofi-train": Case(lambda n: ["lofi", "train", charts(n)], "charts", 3, 12),
    "sid-dump": Case(lambda n: ["sid", "dump", tune(), "--frames", n], "frames", 10, 9000),
    "sid-pack": Case(lambda n: ["sid", "pack", inputs.writes(n)], "frames", 10, 3000),
    "sid-notes": Case(lambda n: ["sid", "notes", tune(), "--seconds", n], "s", 5, 60),
    "sid-generate": Case(lambda n: ["sid", "generate", "--seed", 1, "--count", n], "tunes", 1, 4),
    "sid-train": Case(lambda n: ["sid", "train", inputs.tunes(12), "--steps", n], "steps", 4, 40),
    **{f"plugin-{host}": fixed("plugin", host) for host in ("pd", "supercollider", "csound", "logger")},
    "package": fixed("package"),
}


def run(arguments: list[str]) -> None:
    for name, case in CASES.items():
        if wanted(name, arguments):
            case.report(name, [cost(case.work(size)) for size in case.sizes])
    if wanted("osc", arguments):
        lessons = Case(inputs.examples, "examples", 50, 500)
        lessons.report("osc", [lesson(lessons.work(size)) for size in lessons.sizes])


def cost(words: list[object]) -> tuple[float, float]:
    """What the command prints is thrown away, and what it writes goes under a name of its own choice."""
    with scratch() as folder:
        done = execute("sh", "-c", 'exec "$@" >/dev/null', "sh", ROOT / "gatebeat", *words, folder=folder)
    return done.seconds, done.megabytes


def lesson(examples: Path) -> tuple[float, float]:
    """From the launch, through a training on examples that were saved, to the first answer."""
    with scratch() as folder:
        shutil.copy(examples, folder / "examples.csv")
        start = time.perf_counter()
        with osc_speed.server("--folder", folder) as link:
            osc_speed.teach(link, [])
            link.send(osc_speed.message(osc_speed.CONTROL + "startRunning"))
            link.send(osc_speed.message("/wek/inputs", 0.5, 0.5))
            link.recv(1024)
            return time.perf_counter() - start, child_megabytes()
