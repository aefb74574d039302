"""What the benchmarks share: running programs, finding data, and printing results."""

import json
import math
import os
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

BENCH = Path(__file__).resolve().parent
ROOT = BENCH.parent


class MissingError(Exception):
    """A program or a data set that the user has to supply."""


@dataclass(frozen=True)
class Finished:
    """A process that exited 0."""

    stdout: str
    seconds: float
    megabytes: float

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)


def execute(*command: object, folder: Path | None = None, environment: dict[str, str] | None = None) -> Finished:
    """Runs a whole process, measuring its wall time and its peak resident memory."""
    words = [str(word) for word in command]
    if not shutil.which(words[0]):
        raise MissingError(f"{words[0]} is not installed")
    with tempfile.NamedTemporaryFile("r") as figures:
        measured = [sys.executable, "-IS", str(BENCH / "measure.py"), figures.name, *words]
        variables = os.environ | (environment or {})
        done = subprocess.run(measured, cwd=folder, env=variables, capture_output=True, text=True, check=True)
        status, seconds, megabytes = figures.read().split()
    if int(status):
        raise RuntimeError(f"{' '.join(words)} exited {status}:\n{done.stderr}")
    return Finished(done.stdout, float(seconds), float(megabytes))


def gatebeat(*arguments: object, java_options: str = "") -> Finished:
    """Runs the command line as a user does, with --json."""
    environment = {"GATEBEAT_JAVA_OPTIONS": java_options} if java_options else None
    return execute(ROOT / "gatebeat", *arguments, "--json", environment=environment)


def java(source: str, *arguments: object, options: tuple[str, ...] = ()) -> Finished:
    """Runs a one-file Java program of this folder against the library."""
    return execute(*os.environ["GATEBEAT_JAVA"].splitlines(), *options, BENCH / source, *arguments)


def data(name: str) -> Path:
    """A file or folder of the public data."""
    path = ROOT / os.environ.get("GATEBEAT_DATA", "../shared/data") / name
    if not path.exists():
        raise MissingError(f"{path} is absent; set GATEBEAT_DATA")
    return path


def mnist() -> list[object]:
    """The arguments that train on MNIST and test on its test set."""
    if "GATEBEAT_MNIST" not in os.environ:
        raise MissingError("set GATEBEAT_MNIST to the folder of MNIST's four IDX files")
    folder = Path(os.environ["GATEBEAT_MNIST"])
    training = [folder / "train-images-idx3-ubyte", "--labels", folder / "train-labels-idx1-ubyte"]
    return [*training, "--test", folder / "t10k-images-idx3-ubyte", "--test-labels", folder / "t10k-labels-idx1-ubyte"]


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="gatebeat-bench-") as folder:
        yield Path(folder)


def wanted(case: str, arguments: list[str]) -> bool:
    """Arguments after `--` pick the cases whose names contain one of them."""
    return not arguments or any(part in case for part in arguments)


def report(name: str, ours: float, peer: float, unit: str, ratio: float, **more: object) -> None:
    """Prints one case. A ratio above 1 is in Gatebeat's favour. JSON has no infinity, so that prints as null."""
    figures = {"ours": ours, "peer": peer, "unit": unit, "ratio": ratio} | more
    print(json.dumps({"name": name} | {key: _rounded(value) for key, value in figures.items()}), flush=True)


def _rounded(value: object) -> object:
    if not isinstance(value, float):
        return value
    return None if not math.isfinite(value) else round(value) if abs(value) >= 1000 else float(f"{value:.4g}")
