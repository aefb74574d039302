"""The models of docs/zoo.md, each beside the smallest perceptron that is about as accurate."""

import importlib
import os
import sys
import timeit
import wave
from pathlib import Path
from typing import Any

import mlp
import numpy as np
import zoo_data
from harness import BENCH, ROOT, data, execute, gatebeat, report, scratch, wanted
from zoo_data import Array

HIDDEN = (1, 2, 4, 8, 16, 32, 64, 128)
# How far below the circuit a perceptron's accuracy, and its R squared, may lie and still be alike.
ALIKE_ACCURACY = 0.005
ALIKE_R2 = 0.001
BATCH = 2048

Rows = tuple[Array, Array]


def in_c(file: Path) -> Any:
    """The circuit in the C runtime."""
    sys.path.append(str(ROOT / "hosts/python"))
    return importlib.import_module("gatebeat").Circuit(file)


def heard(circuit: Any, clips: list[Path]) -> Array:
    """The C runtime's log-mel rows of 16-bit mono files."""
    rows = []
    for clip in clips:
        with wave.open(str(clip)) as sound:
            samples = np.frombuffer(sound.readframes(sound.getnframes()), "<i2") / 32768
            rows.append(circuit.clip_row(samples, sound.getframerate()))
    return np.array(rows)


def score(sums: Array, targets: Array) -> float:
    if targets.ndim == 1:
        return float((sums.argmax(1) == targets).mean())
    return float((1 - ((sums - targets) ** 2).mean(0) / targets.var(0)).mean())


def compare(name: str, file: Path, ours: float, training: Rows, test: Rows, **more: object) -> None:
    """If no perceptron is alike, the best stands beside the circuit. Times are in microseconds a prediction."""
    classifies = test[1].ndim == 1
    tried: list[tuple[float, mlp.Perceptron]] = []
    for hidden in HIDDEN:
        model = mlp.train(*training, hidden)
        tried.append((score(model(test[0]), test[1]), model))
        if tried[-1][0] >= ours - (ALIKE_ACCURACY if classifies else ALIKE_R2):
            break
    peer, model = max(tried, key=lambda pair: pair[0])
    rows = np.resize(test[0], (BATCH, test[0].shape[1])).astype(np.float32)
    with scratch() as folder:
        rows.tofile(folder / "rows")
        model.packed().tofile(folder / "mlp")
        flags = ("-O3", "-march=native", "-ffast-math", "-I", ROOT / "hosts/runtime")
        execute(os.environ.get("CC", "cc"), *flags, BENCH / "zoo_timer.c", "-o", folder / "timer")
        sizes = (*model.first.shape, len(model.second_bias))
        times = execute(folder / "timer", file, folder / "rows", folder / "mlp", *sizes).json
    times["mlp_batch"] = min(
        times["mlp_one"], min(timeit.repeat(lambda: model(rows), number=1, repeat=20)) * 1e6 / BATCH
    )
    sizes_too = {"gates": gatebeat("info", file).json["gates"], "bytes": file.stat().st_size}
    peers = {"mlp_hidden": len(model.first_bias), "mlp_bytes": model.packed().nbytes}
    report(
        f"zoo {name}",
        ours,
        peer,
        "accuracy" if classifies else "R2",
        ours / peer,
        **sizes_too,
        **peers,
        **times,
        **more,
    )


def table(file: Path, outputs: int) -> Rows:
    """The last columns are numbers to learn, or with no outputs the last is a class."""
    cells = np.loadtxt(file, delimiter=",", skiprows=1)
    return (cells[:, :-outputs], cells[:, -outputs:]) if outputs else (cells[:, :-1], cells[:, -1].astype(int))


def pen(out: Path) -> None:
    training, test = (data(f"tables/pendigits/{part}.csv") for part in ("train", "test"))
    done = gatebeat("train", training, "--label", "digit", "--test", test, "-o", out).json
    compare("pen", out, done["test_accuracy"], table(training, 0), table(test, 0))


def spoken(out: Path) -> None:
    folders = zoo_data.digits(out.parent)
    done = gatebeat("train", folders[0], "--test", folders[1], "--time", 20, "-o", out).json
    circuit = in_c(out)
    clips = [sorted(folder.glob("*/*.wav")) for folder in folders]
    training, test = ((heard(circuit, some), np.array([int(clip.parent.name) for clip in some])) for some in clips)
    compare("spoken", out, done["test_accuracy"], training, test)


def mapping(out: Path) -> None:
    training, test = zoo_data.tilt(out.parent)
    done = gatebeat("train", training, "--label", "pitch,cutoff,gain", "--test", test, "--front", 16, "-o", out).json
    compare("mapping", out, done["test_r2"], table(training, 3), table(test, 3))


def identity(name: str, out: Path) -> None:
    rows = table(zoo_data.identity(out.parent), 1)
    if name == "positional":
        gatebeat(
            "learn", "--expr", "t", "--samples", 256, "--method", "gradient", "--gates", 200, "--time", 2, "-o", out
        )
        values = 128 * in_c(out).render(256) + 128
    else:
        flags = ("--thresholds", 255, "--shift", 0, "--holdout", 0)
        gatebeat("train", out.parent / "identity.csv", "--label", "y", *flags, "-o", out)
        values = in_c(out).predict(rows[0])
    errors = np.abs(values - rows[1])
    more = {"exact_share": float((errors < 0.5).mean()), "worst_error": float(errors.max())}
    compare(f"identity {name}", out, score(values, rows[1]), rows, rows, **more)


def run(arguments: list[str]) -> None:
    if os.environ.get("OPENBLAS_NUM_THREADS") != "1":
        # NumPy reads this once, as it loads, and the circuits are timed on one thread.
        command = (sys.executable, "-B", BENCH / "main.py", "zoo", "--", *arguments)
        print(execute(*command, environment={"OPENBLAS_NUM_THREADS": "1"}).stdout, end="")
        return
    with scratch() as folder:
        out = folder / "x.gates"
        for model in (pen, mapping):
            if wanted(model.__name__, arguments):
                model(out)
        for name in ("positional", "unary"):
            if wanted(f"identity {name}", arguments):
                identity(name, out)
        if wanted("spoken", arguments):
            spoken(out)
