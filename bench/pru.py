"""PRU instructions for each gate, beside ABC's mapping of the same gates onto AND, OR, XOR and NOT.

Ours counts loads, stores and spills too. The peer needs none: it is as if registers had no end.
"""

from pathlib import Path

from harness import data, execute, gatebeat, report, scratch, wanted

CELLS = """GATE zero 0 O=CONST0;
GATE one 0 O=CONST1;
GATE buf 0 O=a; PIN * NONINV 1 999 1 0 1 0
GATE inv 1 O=!a; PIN * INV 1 999 1 0 1 0
GATE and 1 O=a*b; PIN * NONINV 1 999 1 0 1 0
GATE or 1 O=a+b; PIN * NONINV 1 999 1 0 1 0
GATE xor 1 O=a*!b+!a*b; PIN * UNKNOWN 1 999 1 0 1 0
"""


def cases() -> dict[str, list[object]]:
    return {
        "random-100": ["random", "--seed", 1, "--gates", 100],
        "random-1000": ["random", "--seed", 1, "--gates", 1000],
        "groupsum-1000": ["random", "--seed", 2, "--gates", 1000, "--encoding", "groupsum"],
        "killdeer-500": ["learn", data("birds/snd/killdeer.flac"), "--gates", 500, "--time", 5],
        "cardinal-1500": ["learn", data("birds/snd/cardinal.flac"), "--gates", 1500, "--time", 8],
        "pendigits-600": ["train", data("tables/pendigits/train.csv"), "--gates", 600, "--time", 5],
    }


def abc_cells(folder: Path) -> int:
    gatebeat("export", folder / "x.gates", "-o", folder / "x.blif")
    (folder / "cells.genlib").write_text(CELLS)
    script = "read_library cells.genlib; read x.blif; strash; dch; amap -m; write_blif mapped.blif"
    execute("berkeley-abc", "-q", script, folder=folder)
    lines = (folder / "mapped.blif").read_text().splitlines()
    return sum(line.startswith((".gate inv", ".gate and", ".gate or", ".gate xor")) for line in lines)


def run(arguments: list[str]) -> None:
    for name, command in cases().items():
        if not wanted(name, arguments):
            continue
        with scratch() as folder:
            gatebeat(*command, "-o", folder / "x.gates")
            pru = gatebeat("export", folder / "x.gates", "-o", folder / "x.s").json
            ours, gates = pru["instructions_per_gate"], pru["compiled_gates"]
            peer = abc_cells(folder) / gates
            cycles = pru["cycles_per_sample"]
            report(f"pru/{name}", ours, peer, "instructions a gate", peer / ours, gates=gates, cycles_per_sample=cycles)
