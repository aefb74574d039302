"""Teaching `gatebeat osc` pen gestures, and timing its answers. bench/instruments.py runs this."""

import csv
import json
import socket
import struct
import subprocess
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles

from harness import ROOT, data, report, scratch

EXAMPLES = 500
SEEDS = range(1, 6)
CONTROL = "/wekinator/control/"
LOOPBACK = "127.0.0.1"


def padded(text: str) -> bytes:
    return text.encode() + bytes(4 - len(text) % 4)


def message(address: str, *values: float) -> bytes:
    return padded(address) + padded("," + "f" * len(values)) + struct.pack(f">{len(values)}f", *values)


def gestures(name: str) -> list[list[float]]:
    with data(f"tables/pendigits/{name}.csv").open() as file:
        return [[float(cell) for cell in row] for row in list(csv.reader(file))[1:]]


def teach(link: socket.socket, rows: list[list[float]]) -> float:
    """The seconds from asking for a training to hearing that it is done."""
    link.send(message(CONTROL + "startRecording"))
    for *inputs, digit in rows:
        link.send(message(CONTROL + "outputs", digit + 1))
        link.send(message("/wek/inputs", *inputs))
        time.sleep(0.001)
    link.send(message(CONTROL + "stopRecording"))
    start = time.perf_counter()
    link.send(message(CONTROL + "train"))
    link.recv(1024)
    return time.perf_counter() - start


def play(link: socket.socket, rows: list[list[float]]) -> tuple[float, list[float]]:
    """The accuracy, and the milliseconds from each input to its output, the very first among them."""
    link.send(message(CONTROL + "startRunning"))
    right, delays = 0, []
    for *inputs, digit in rows:
        packet = message("/wek/inputs", *inputs)
        start = time.perf_counter()
        link.send(packet)
        answer = link.recv(1024)
        delays.append(1000 * (time.perf_counter() - start))
        right += struct.unpack(">f", answer[-4:])[0] == digit + 1
    return right / len(rows), delays


@contextmanager
def server(*arguments: object) -> Iterator[socket.socket]:
    """A socket that talks to a new server, from the moment that says it is listening."""
    with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as link:
        link.bind((LOOPBACK, 0))
        link.settimeout(30)
        words = (ROOT / "gatebeat", "osc", *arguments, "--port", 0, "--send", link.getsockname()[1], "--json")
        with subprocess.Popen(list(map(str, words)), stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as process:
            try:
                assert process.stdout
                link.connect((LOOPBACK, json.loads(process.stdout.readline())["port"]))
                yield link
            finally:
                process.terminate()


def lesson(folder: Path, seed: int) -> tuple[float, float, list[float]]:
    """A server's first training, on the next 500 rows of the training file."""
    rows = gestures("train")[(seed - 1) * EXAMPLES : seed * EXAMPLES]
    with server("--folder", folder, "--seed", seed) as link:
        return teach(link, rows), *play(link, gestures("test"))


def report_delays(name: str, delays: list[float]) -> None:
    usual, rare = median(delays), quantiles(delays, n=100)[-1]
    report(name, usual, 1.0, "ms", 1 / usual)
    report(f"{name} p99", rare, 5.0, "ms", 5 / rare, slowest=max(delays))


def measure_osc() -> None:
    """There is no peer, so each figure is set beside what a player needs."""
    with scratch() as folder:
        lessons = [lesson(folder / str(seed), seed) for seed in SEEDS]
        with server(folder / "1/trained.gates", "--folder", folder / "1") as link:
            _, unattended = play(link, gestures("test"))
    times = [seconds for seconds, _, _ in lessons]
    accuracies = [accuracy for _, accuracy, _ in lessons]
    report("osc training", median(times), 1.0, "s", 1 / median(times), slowest=max(times))
    report("osc accuracy", median(accuracies), 0.9, "share", median(accuracies) / 0.9, lowest=min(accuracies))
    report_delays("osc latency", [delay for _, _, each in lessons for delay in each])
    report_delays("osc latency from a saved circuit", unattended)
