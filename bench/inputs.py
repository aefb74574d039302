"""Made-up inputs of any size, which nothing was tuned to. Each is made once in a run."""

import json
import math
import random
import tempfile
import wave
from collections.abc import Callable
from functools import cache
from pathlib import Path

import numpy as np
from harness import execute, gatebeat

RATE = 22_050
FOLDER = tempfile.TemporaryDirectory(prefix="gatebeat-inputs-")

Input = Callable[[int], Path]


def made(extension: str) -> Callable[[Callable[[Path, int], object]], Input]:
    """Turns a function that writes a path at some size into one that gives the path for a size."""

    def decorate(write: Callable[[Path, int], object]) -> Input:
        @cache
        def at(size: int) -> Path:
            path = Path(FOLDER.name, f"{write.__name__}-{size}{extension}")
            write(path, size)
            return path

        return at

    return decorate


def whistle(path: Path, seconds: float, seed: int) -> None:
    """Gliding whistles in a little hiss."""
    draw = np.random.default_rng(seed)
    samples = draw.normal(0, 20, int(seconds * RATE))
    start = 0
    while start < len(samples):
        length, pitch, glide = int(draw.integers(1500, 5000)), draw.uniform(0.4, 1), draw.uniform(-0.2, 0.2)
        at = np.arange(min(length, len(samples) - start))
        samples[start + at] += 15_000 * np.sin(np.pi * at / length) * np.sin(at * (pitch + glide * at / length / 2))
        start += int(length + draw.integers(500, 3000))
    with wave.open(str(path), "wb") as file:
        file.setparams((1, 2, RATE, 0, "NONE", ""))
        file.writeframes(samples.astype("<i2").tobytes())


@made(".wav")
def chirps(path: Path, seconds: int) -> None:
    whistle(path, seconds, 0)


def recording(extension: str) -> Input:
    @made("." + extension)
    def encoded(path: Path, seconds: int) -> None:
        execute("ffmpeg", "-nostdin", "-y", "-i", chirps(seconds), path)

    return encoded


RECORDINGS = {"wav": chirps} | {kind: recording(kind) for kind in ("aiff", "flac", "mp3", "ogg")}


@made("")
def calls(path: Path, count: int) -> None:
    path.mkdir()
    for seed in range(count):
        whistle(path / f"{seed}.wav", 0.5, seed)


@made("")
def clips(path: Path, count: int) -> None:
    """Two classes: short calls and long ones."""
    for kind, seconds in enumerate((0.2, 0.5)):
        (path / str(kind)).mkdir(parents=True)
        for seed in range(kind, count, 2):
            whistle(path / f"{kind}/{seed}.wav", seconds, seed)


@made(".csv")
def table(path: Path, rows: int) -> None:
    cells = np.random.default_rng(1).normal(size=(rows, 12))
    labelled = np.column_stack([cells, cells[:, 0] * cells[:, 1] > cells[:, 2]])
    np.savetxt(path, labelled, "%.3f," * 12 + "kind%d", header=",".join([*"cdefghijklmn", "label"]), comments="")


@made(".csv")
def examples(path: Path, rows: int) -> None:
    """Places on a pad, and which of four rings each lies in."""
    places = np.random.default_rng(1).random((rows, 2))
    taught = np.column_stack([places, 1 + np.hypot(*places.T) // 0.36])
    np.savetxt(path, taught, "%.4f,%.4f,%d", header="input_1,input_2,output_1", comments="")


@made(".truth")
def parity(path: Path, rows: int) -> None:
    path.write_text("".join(str(row.bit_count() % 2) for row in range(1 << round(math.log2(rows)))) + "\n")


@made(".txt")
def charts(path: Path, count: int) -> None:
    draw = random.Random(1)
    chords = ["Cmaj7", "Dm7", "Em7", "Fmaj7", "G7", "Am7", "A7", "Bb7"]
    path.write_text("".join(f"| {' | '.join(draw.choices(chords, k=16))} |\n\n" for _ in range(count)))


@made(".js")
def song(path: Path, terms: int) -> None:
    path.write_text("+".join(f"(t*{3 + 2 * term}&t>>{4 + term % 9})" for term in range(terms)))


@made(".bird")
def patch(path: Path, seconds: int) -> None:
    """Four syllables a second."""
    draw = random.Random(1)

    def syllable(start: float) -> object:
        pitch = [[at / 20, draw.randrange(2000, 6000)] for at in range(4)]
        return {"start": start, "seconds": 0.2, "voices": [{"pitch": pitch, "level": 0.3, "partials": [1, 0.2]}]}

    syllables = [syllable(index / 4) for index in range(4 * seconds)]
    path.write_text(json.dumps({"format": "gatebeat-bird", "version": 1, "syllables": syllables}))


@made(".gates")
def circuit(path: Path, gates: int) -> None:
    gatebeat("random", "--seed", 5, "--gates", gates, "-o", path)


@made(".blif")
def netlist(path: Path, gates: int) -> None:
    gatebeat("export", circuit(gates), "-o", path)


@made(".gates")
def classifier(path: Path, gates: int) -> None:
    gatebeat("train", table(500), "--layers", 3, "--width", gates // 3, "--epochs", 1, "-o", path)


@made(".gates")
def listener(path: Path, count: int) -> None:
    gatebeat("train", clips(count), "--epochs", 1, "-o", path)


@made(".gates")
def lesson(path: Path, rows: int) -> None:
    gatebeat("train", examples(rows), "--epochs", 1, "-o", path)


@made(".bits")
def program(path: Path, evaluations: int) -> None:
    gatebeat("evolve", chirps(1), "--evaluations", evaluations, "-o", path)


@made("")
def tunes(path: Path, count: int) -> None:
    gatebeat("sid", "generate", "--seed", 3, "--count", count, "--seconds", 10, "-o", path)


@made(".sid")
def looping(path: Path, _: int) -> None:
    gatebeat("sid", "pack", "-o", path)


def tune() -> Path:
    return looping(0)


@made(".txt")
def writes(path: Path, frames: int) -> None:
    gatebeat("sid", "dump", tune(), "--format", "writes", "--frames", frames, "-o", path)


@made(".mid")
def midi(path: Path, seconds: int) -> None:
    gatebeat("sid", "notes", tune(), "--seconds", seconds, "-o", path)


# The usual gates for each target of an export. A QR code and a PRU hold little.
EXPORTS = dict.fromkeys(("blif", "bytebeat", "c", "bela", "verilog", "faust", "wasm", "html"), 5000) | dict.fromkeys(
    ("scorecard", "pru", "bela-pru"), 80
)
