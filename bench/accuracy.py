"""Test accuracy of hardened circuits, with default settings, beside published figures."""

import gzip
import random
import statistics
from collections.abc import Callable
from functools import partial
from pathlib import Path

from harness import data, gatebeat, mnist, report, scratch, wanted

SEEDS = range(1, 11)

# Accuracy and gates from Petersen et al. 2022, arXiv 2210.08277.
PAPER = {
    "monk-1": (1.0, 144),
    "monk-2": (0.909, 72),
    "monk-3": (0.977, 72),
    "adult": (0.848, 1280),
    "breast-cancer": (0.761, 640),
}
PAPER_MNIST = 0.9769
LILOGICNET_MNIST = 0.9845
MLP_PENDIGITS = 0.970


def complete_rows(file: Path) -> list[str]:
    """The paper drops rows with missing values."""
    text = gzip.decompress(file.read_bytes()).decode() if file.suffix == ".gz" else file.read_text()
    return [line for line in text.splitlines() if "," in line and "?" not in line]


def saved(folder: Path, training: list[str], test: list[str]) -> list[object]:
    (folder / "train.csv").write_text("\n".join(training))
    (folder / "test.csv").write_text("\n".join(test))
    return [folder / "train.csv", "--test", folder / "test.csv"]


def inputs(task: str, seed: int, folder: Path) -> list[object]:
    if task == "adult":
        return saved(folder, *(complete_rows(data(f"tables/adult/adult.{part}.gz")) for part in ("data", "test")))
    if task == "breast-cancer":
        rows = complete_rows(data("tables/breast-cancer/breast-cancer.data"))
        random.Random(seed).shuffle(rows)
        return [*saved(folder, rows[: len(rows) * 3 // 4], rows[len(rows) * 3 // 4 :]), "--label", 1]
    if task == "pendigits":
        return [data("tables/pendigits/train.csv"), "--test", data("tables/pendigits/test.csv"), "--label", "digit"]
    stem = f"tables/monk/monks-{task[-1]}"
    return [data(f"{stem}.train"), "--test", data(f"{stem}.test"), "--label", 1]


def case(name: str, peer: float, seeds: range, flags: Callable[[int, Path], list[object]], **more: object) -> None:
    with scratch() as folder:
        runs = [gatebeat("train", *flags(seed, folder), "--seed", seed, "-o", folder / "x.gates") for seed in seeds]
    scores = [done.json["test_accuracy"] for done in runs]
    if len(scores) > 1:
        more |= {"standard_error": statistics.stdev(scores) / len(scores) ** 0.5, "worst": min(scores)}
    ours = statistics.fmean(scores)
    gates = round(statistics.fmean(done.json["gates"] for done in runs))
    report(name, ours, peer, "accuracy", ours / peer, gates=gates, seconds=max(done.seconds for done in runs), **more)


def run(arguments: list[str]) -> None:
    for gates, seconds, peer in ((48000, 60, PAPER_MNIST), (8000, 120, LILOGICNET_MNIST)):
        if wanted(name := f"mnist {gates} gates", arguments):
            flags = [*mnist(), "--gates", gates, "--time", seconds]
            case(name, peer, SEEDS[:1], partial(lambda given, _seed, _folder: given, flags))
    for task, (peer, gates) in PAPER.items():
        if wanted(task, arguments):
            case(task, peer, SEEDS, partial(inputs, task), peer_gates=gates)
    if wanted("pendigits", arguments):
        case("pendigits", MLP_PENDIGITS, SEEDS, partial(inputs, "pendigits"))
