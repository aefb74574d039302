"""The Java API's entry points, warm, at three sizes, with peak memory. ApiCases.java has the calls.

Each case has a JVM of its own, which runs each size once for the memory, and then again and again for the time.
"""

import os
import subprocess
from pathlib import Path

import inputs
from growth import Case, child_megabytes
from harness import BENCH, execute, scratch, wanted
from inputs import chirps, circuit, classifier, midi, patch, song, table, tune

# Long enough for the JIT to finish.
REPEATED_SECONDS = 0.3

# A call that takes longer warms up as it runs, and is not repeated.
LONG_SECONDS = 2.5


def size_alone(_: int) -> str:
    return ""


# A name is that of a call, and after a space its option. The work is the file that the call is given with the size.
CASES: dict[str, Case[object]] = {
    **{f"Gatebeat.open {kind}": Case(recording, "s", 1, 30) for kind, recording in inputs.RECORDINGS.items()},
    "Gatebeat.open gates": Case(lambda _: circuit(2000), "s", 1, 30),
    "Gatebeat.open bits": Case(lambda _: inputs.program(100), "s", 1, 30),
    "Gatebeat.open js": Case(lambda _: song(4), "s", 1, 30),
    "Gatebeat.open bird": Case(patch, "s", 1, 10),
    "Gatebeat.open sid": Case(lambda _: tune(), "s", 1, 30),
    "Gatebeat.open mid": Case(midi, "s", 5, 30),
    "Gatebeat.describe": Case(circuit, "gates", 100, 20_000),
    **{f"AudioFiles.write {kind}": Case(chirps, "s", 1, 30) for kind in ("wav", "flac", "mp3")},
    "Sounds.resample": Case(chirps, "s", 1, 30),
    "GatesFile.read": Case(circuit, "gates", 100, 20_000),
    "GatesFile.write": Case(circuit, "gates", 100, 20_000),
    "Evaluator.new": Case(circuit, "gates", 100, 20_000),
    "Evaluator.run": Case(lambda _: classifier(3000), "rows", 1, 50_000),
    "Simplifier.simplify": Case(circuit, "gates", 100, 2000),
    "Synths.random": Case(size_alone, "gates", 100, 20_000),
    "Synths.learn search": Case(chirps, "s", 1, 2),
    "Synths.learn spectral": Case(chirps, "s", 1, 2),
    "Likeness.spectralDb": Case(chirps, "s", 1, 2),
    "Compiler.compile": Case(song, "terms", 1, 4),
    "ShareLinks": Case(song, "terms", 4, 400),
    **{f"ExportTarget {name}": Case(circuit, "gates", usual // 10, usual) for name, usual in inputs.EXPORTS.items()},
    "Imports.read": Case(inputs.netlist, "gates", 100, 20_000),
    "Evolver.evolve": Case(inputs.parity, "rows", 16, 200),
    "Dataset.read table": Case(table, "rows", 200, 50_000),
    "Dataset.read clips": Case(inputs.clips, "clips", 10, 100),
    "Trainer.train logic": Case(table, "rows", 200, 5000),
    "Trainer.train hybrid": Case(table, "rows", 200, 5000),
    "Assessment.of": Case(table, "rows", 200, 5000),
    "Predictor.Feed": Case(lambda _: classifier(3000), "rows", 1, 1000),
    "Predictor.listen": Case(lambda _: inputs.listener(10), "s", 1, 2),
    "Teacher": Case(size_alone, "examples", 50, 500),
    "Fitting.fit": Case(chirps, "s", 1, 2),
    "Breeding.brood": Case(lambda _: patch(2), "children", 2, 12),
    "Chorus": Case(lambda _: patch(2), "s", 2, 30),
    "Mix.compose": Case(size_alone, "s", 15, 60),
    "MidiFile": Case(midi, "s", 5, 60),
    "LstmTraining.run": Case(size_alone, "batches", 2, 20),
    "LstmSampler": Case(size_alone, "steps", 10, 1000),
    "WriteLog.record": Case(lambda _: tune(), "frames", 10, 3000),
    "Packer.pack": Case(lambda _: tune(), "frames", 10, 3000),
    "Transcription.of": Case(lambda _: tune(), "s", 5, 60),
    "Arranger.arrange": Case(midi, "s", 5, 60),
}


def run(arguments: list[str]) -> None:
    *java, library = os.environ["GATEBEAT_JAVA"].splitlines()
    with scratch() as folder:
        execute(Path(java[0]).with_name("javac"), "-proc:none", "-cp", library, "-d", folder, BENCH / "ApiCases.java")
        for name, case in CASES.items():
            if wanted(name, arguments):
                command = [*java, f"{folder}{os.pathsep}{library}", "ApiCases", *name.split()]
                case.report(name, costs(command, [f"{size} {case.work(size)}" for size in case.sizes]))


def costs(command: list[str], lines: list[str]) -> list[tuple[float, float]]:
    pipe = subprocess.PIPE
    with (
        scratch() as folder,
        subprocess.Popen(command, cwd=folder, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as jvm,
    ):

        def seconds(line: str, repeated: float) -> float:
            assert jvm.stdin and jvm.stdout and jvm.stderr
            print(repeated, line, file=jvm.stdin, flush=True)
            if not (answer := jvm.stdout.readline()):
                raise RuntimeError(f"{' '.join(command)} failed on {line}:\n{jvm.stderr.read()}")
            return float(answer)

        first = [(line, seconds(line, 0), child_megabytes()) for line in lines]
        # The largest goes first, as it warms the JIT best.
        warm = {line: seconds(line, REPEATED_SECONDS) for line, cold, _ in reversed(first) if cold < LONG_SECONDS}
    return [(warm.get(line, cold), megabytes) for line, cold, megabytes in first]
