"""The logic synthesis peers, ABC and Yosys."""

import re
from pathlib import Path

import numpy as np
from harness import BENCH, execute, scratch
from numpy.typing import NDArray

ABC_SCRIPT = "read_truth -xf f.truth; collapse; strash; dc2; dc2; dch; amap -m; unmap; write_blif abc.blif"
YOSYS_SCRIPT = (
    "synth -flatten -auto-top; abc -g AND,NAND,OR,NOR,XOR,XNOR,ANDNOT,ORNOT; opt_clean; write_blif yosys.blif"
)


def blif_gates(blif: Path) -> int:
    """The two-input nodes of a netlist."""
    return len(re.findall(r"^\.names( \S+){3}$", blif.read_text(), re.MULTILINE))


def planes(words: NDArray[np.int64]) -> NDArray[np.int64]:
    """A row for each of the low eight bits of a table that is not constant."""
    bits = words[None, :] >> np.arange(8)[:, None] & 1
    return np.asarray(bits[bits.min(axis=1) != bits.max(axis=1)])


def abc_gates(words: NDArray[np.int64]) -> int:
    """ABC's size for a table whose length is a power of two."""
    rows = planes(words)
    if not len(rows) or len(words) < 4:
        return 0
    with scratch() as folder:
        lines = [(row[::-1] + ord("0")).astype(np.uint8).tobytes() + b"\n" for row in rows]
        (folder / "f.truth").write_bytes(b"".join(lines))
        (folder / "gates.genlib").write_text((BENCH / "peers/gates.genlib").read_text())
        execute("berkeley-abc", "-q", "read_library gates.genlib; " + ABC_SCRIPT, folder=folder)
        return blif_gates(folder / "abc.blif")


def yosys_gates(design: Path) -> int:
    """Yosys's size for a BLIF or Verilog file."""
    with scratch() as folder:
        execute("yosys", "-q", "-p", YOSYS_SCRIPT, design, folder=folder)
        return blif_gates(folder / "yosys.blif")


def equivalent(one: Path, other: Path) -> bool:
    """ABC exits 0 whatever it finds, so this reads its verdict."""
    return "Networks are equivalent" in execute("berkeley-abc", "-q", f'cec "{one}" "{other}"').stdout
