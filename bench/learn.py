"""`learn` and `simplify` beside ABC and Yosys. Every score is worked out here, from the rendered circuit."""

import json
import math
import os
import wave
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from harness import ROOT, data, execute, gatebeat, java, report, scratch, wanted
from lookup_table import best_table, snr, tables
from numpy.typing import NDArray
from synthesis import abc_gates, blif_gates, equivalent, yosys_gates

Samples = NDArray[np.int64]

FIRST = "((t>>10)&42)*t"
BYTEBEATS: dict[str, Callable[[Samples], Samples]] = {
    FIRST: lambda t: (t >> 10 & 42) * t,
    "t*5&t>>7|t*3&t>>10": lambda t: t * 5 & t >> 7 | t * 3 & t >> 10,
    "t*9&t>>4|t*5&t>>7|t*3&t>>10": lambda t: t * 9 & t >> 4 | t * 5 & t >> 7 | t * 3 & t >> 10,
    "t*((t>>12|t>>8)&63&t>>4)": lambda t: t * ((t >> 12 | t >> 8) & 63 & t >> 4),
}
SAMPLES = 1 << 16
BUDGETS = (500, 2000, 8000)
SECONDS = os.environ.get("GATEBEAT_BENCH_SECONDS", "30")

# What torchlogix reached in 60 s. It is not run here.
TORCHLOGIX_EXACT_SHARE = 0.68


@dataclass(frozen=True)
class Learned:
    gates: int
    samples: Samples
    seconds: float
    megabytes: float


def write_wav(file: Path, samples: Samples) -> Path:
    with wave.open(str(file), "wb") as out:
        out.setparams((1, 1, 8000, 0, "NONE", ""))
        out.writeframes(samples.astype(np.uint8).tobytes())
    return file


def read_wav(file: Path) -> Samples:
    with wave.open(str(file)) as sound:
        return np.frombuffer(sound.readframes(sound.getnframes()), np.uint8).astype(np.int64)


def learn(sound: Path, *flags: object) -> Learned:
    """Learns, then counts the gates in the exported BLIF and reads the samples from the side file."""
    with scratch() as folder:
        done = gatebeat("learn", sound, "-o", folder / "x.gates", *flags)
        gatebeat("export", folder / "x.gates", "--to", "blif", "-o", folder / "x.blif")
        return Learned(blif_gates(folder / "x.blif"), read_wav(folder / "x.gates.wav"), done.seconds, done.megabytes)


def gradient(folder: Path) -> None:
    target = BYTEBEATS[FIRST](np.arange(SAMPLES)) & 255
    ours = learn(write_wav(folder / "t.wav", target), "--method", "gradient", "--gates", 1016, "--time", SECONDS)
    share, peer = float((ours.samples == target).mean()), TORCHLOGIX_EXACT_SHARE
    report(f"gradient {FIRST}", share, peer, "exact share", share / peer, gates=ours.gates, seconds=ours.seconds)


def bytebeat(text: str, folder: Path) -> None:
    target = BYTEBEATS[text](np.arange(SAMPLES)) & 255
    ours, peer = learn(write_wav(folder / "t.wav", target), "--time", SECONDS), abc_gates(target)
    exact = bool((ours.samples == target).all())
    report(f"bytebeat {text}", ours.gates, peer, "gates", peer / ours.gates if exact else 0, exact=exact)


def recording(file: Path, folder: Path) -> list[list[float]]:
    """SNR at each budget, ours and the peer's. The ratio is of noise powers."""
    gatebeat("learn", file, "--gates", 1, "--time", 0.01, "--save-target", folder / "t.wav", "-o", folder / "t.gates")
    target = read_wav(folder / "t.wav")
    candidates = tables(target)
    curves: list[list[float]] = [[], []]
    for budget in BUDGETS:
        learned, table = learn(file, "--gates", budget), best_table(candidates, budget)
        ours = snr(target, learned.samples) if learned.gates <= budget else -math.inf
        ratio = 1.0 if ours == table.snr else 10 ** ((ours - table.snr) / 10)
        more = {"gates": learned.gates, "peer_gates": table.gates, "seconds": learned.seconds}
        report(f"recording {file.name} {budget}", ours, table.snr, "dB SNR", ratio, **more)
        curves[0].append(ours)
        curves[1].append(table.snr)
    return curves


def simplify(flags: str, folder: Path) -> None:
    ours = peer = worse = 0
    for seed in range(1, 4):
        gatebeat("random", "--seed", seed, *flags.split(), "-o", folder / "a.gates")
        gatebeat("simplify", folder / "a.gates", "-o", folder / "b.gates")
        for name in "ab":
            gatebeat("export", folder / f"{name}.gates", "--to", "blif", "-o", folder / f"{name}.blif")
        if not equivalent(folder / "a.blif", folder / "b.blif"):
            raise RuntimeError(f"simplify changed the circuit of --seed {seed} {flags}")
        gates, yosys = blif_gates(folder / "b.blif"), yosys_gates(folder / "a.blif")
        ours, peer, worse = ours + gates, peer + yosys, worse + (gates > yosys)
    report(f"simplify {flags}", ours, peer, "gates in 3 circuits", peer / ours, larger_than_peer=worse)


def limits(folder: Path) -> None:
    """The peers here are the project's own limits."""
    seconds = sorted(execute(ROOT / "gatebeat", "--help").seconds for _ in range(5))[2]
    report("limits --help", seconds, 0.5, "s", 0.5 / seconds)
    time = np.arange(1 << 20)
    sweep = 128 + 90 * np.sin(time * (0.05 + time / 8e6)) + np.random.default_rng(1).normal(0, 6, len(time))
    ours = learn(write_wav(folder / "t.wav", np.clip(sweep, 0, 255).astype(np.int64)))
    report("limits 2^20 samples", ours.megabytes, 2000, "MB", 2000 / ours.megabytes, seconds=ours.seconds)


def run(arguments: list[str]) -> None:
    with scratch() as folder:
        if wanted("gradient", arguments):
            gradient(folder)
        for text in BYTEBEATS:
            if wanted(f"bytebeat {text}", arguments):
                bytebeat(text, folder)
        for size in (
            "--gates 650",
            "--gates 650 --bits 32",
            "--gates 3000 --bits 24",
            "--gates 400 --encoding groupsum",
        ):
            if wanted(f"simplify {size}", arguments):
                simplify(size, folder)
        if wanted("limits", arguments):
            limits(folder)
        files = sorted([*data("lofi/audio").iterdir(), *data("birds/field").iterdir()])
        chosen = [file for file in files if file.suffix != ".md" and wanted(f"recording {file.name}", arguments)]
        curves = {file.stem: recording(file, folder) for file in chosen}
        if curves and "GATEBEAT_BENCH_PLOT" in os.environ:
            java("SnrPlot.java", os.environ["GATEBEAT_BENCH_PLOT"], json.dumps({"gates": BUDGETS, "curves": curves}))
