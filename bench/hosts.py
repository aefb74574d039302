"""The C runtime beside straight-line C, the cost of a synth on Bela's CPU, and the C export's compile time."""

import re
import runpy
import struct
import sys
import zlib
from pathlib import Path

from harness import BENCH, ROOT, execute, gatebeat, report, scratch, wanted

PEER = BENCH / "peers/logic_c.py"
INPUTS, WIDTH, LAYERS, CLASSES = 784, 8000, 6, 10
LOAD_MILLISECONDS, COMPILE_SECONDS, CORE_PERCENT = 50, 5, 5
AUDIO_RATE, BELA_BLOCK, BELA_HERTZ = 44100, 16, 1e9
BELA_FLAGS = "-O3 -ffast-math -ftree-vectorize -march=armv7-a -mtune=cortex-a8 -mfpu=neon -mfloat-abi=hard"


def section(tag: bytes, numbers: list[int]) -> bytes:
    payload = bytearray()
    for number in numbers:
        while number > 127:
            payload.append(number & 127 | 128)
            number >>= 7
        payload.append(number)
    framed = tag + struct.pack("<I", len(payload)) + payload
    return framed + struct.pack("<I", zlib.crc32(framed))


def write_network(file: Path) -> Path:
    """The peer's own network, gate for gate, read from the C that it generates."""
    peer = runpy.run_path(str(PEER))
    wires = {f"in[{bit}]": 1 + bit for bit in range(INPUTS)}
    name = r"in\[\d+\]|w\d+_\d+"
    gates = []
    for target, value in re.findall(r"(\S+) = (.*);", peer["network_source"](INPUTS, WIDTH, LAYERS)):
        wire = wires[target] = 1 + len(wires)
        a, b, *_ = [wires[source] for source in re.findall(name, value)] + [0, 0]
        gates += [peer["GATES"].index(re.sub(name, "B", re.sub(name, "A", value, count=1))), wire - a, wire - b]
    outputs = [2 * wires[f"out[{gate}]"] for gate in range(WIDTH)]
    sections = {
        b"BITS": [INPUTS],
        b"GATE": [WIDTH * LAYERS, *gates, WIDTH, *outputs],
        b"HOLD": [0],
        b"GRPS": [CLASSES, *[1, WIDTH // CLASSES] * CLASSES],
        b"WORD": [],
        b"END ": [],
    }
    file.write_bytes(b"GATEBEAT" + struct.pack("<I", 1) + b"".join(section(*each) for each in sections.items()))
    return file


def runtime(folder: Path) -> None:
    network, timer = write_network(folder / "network.gates"), folder / "timer"
    peer = execute(sys.executable, PEER).json["rows_per_second"]
    for name, flags in {"runtime 6x8000": [], "runtime 6x8000 without AVX": ["-DGB_NO_DISPATCH"]}.items():
        execute("gcc", "-O3", *flags, "-I", ROOT / "hosts/runtime", BENCH / "hosts_timer.c", "-o", timer)
        ours = execute(timer, network).json
        report(name, ours["rows_per_second"], peer, "rows/s", ours["rows_per_second"] / peer)
    report("load 6x8000", ours["load_ms"], LOAD_MILLISECONDS, "ms", LOAD_MILLISECONDS / ours["load_ms"])


def compiling(folder: Path) -> None:
    gatebeat("export", write_network(folder / "network.gates"), "--to", "c", "-o", folder / "network.c")
    seconds = execute("gcc", "-O3", "-c", "network.c", folder=folder).seconds
    report("compile the C export of 48,000 gates", seconds, COMPILE_SECONDS, "s", COMPILE_SECONDS / seconds)


def instructions(project: Path, blocks: int) -> int:
    """Single-stepped and unchained, QEMU logs a line for each instruction."""
    trace = ("-singlestep", "-d", "exec,nochain", "-D", "trace")
    execute("qemu-arm", "-cpu", "cortex-a8", *trace, "board", AUDIO_RATE, blocks, 0.5, 0.5, 0.2, folder=project)
    with (project / "trace").open() as lines:
        return sum(line.startswith("Trace") for line in lines)


def arm(folder: Path) -> None:
    """Counts the whole Bela project, in stereo with a finger on the pad. Two lengths cancel the loading."""
    synth, project, board = folder / "synth.gates", folder / "project", ROOT / "hosts/tests/bela"
    gates = gatebeat("random", "--seed", 1, "--gates", 2700, "--bits", 24, "--rate", AUDIO_RATE, "-o", synth).json
    gatebeat("export", synth, "--to", "bela", "-o", project)
    sources = ("-static", "-I", board, "render.cpp", board / "board.cpp")
    execute("arm-linux-gnueabihf-g++", *BELA_FLAGS.split(), *sources, "-o", "board", folder=project)
    each = (instructions(project, 144) - instructions(project, 16)) / (128 * BELA_BLOCK)
    share = 100 * each * AUDIO_RATE / BELA_HERTZ
    more = {"gates": gates["gates"], "instructions_per_sample": each}
    report("arm synth at 44.1 kHz", share, CORE_PERCENT, "% of 1 GHz", CORE_PERCENT / share, **more)


def run(arguments: list[str]) -> None:
    """Where there is no peer program, `peer` is the bound that the figure must stay under."""
    for name, case in {"runtime": runtime, "compile": compiling, "arm": arm}.items():
        if wanted(name, arguments):
            with scratch() as folder:
                case(folder)
