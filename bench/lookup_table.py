"""The peer for recordings: the best downsampled, requantised table that ABC fits into a number of gates."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from synthesis import abc_gates, planes

SILENCE = 128

# ABC's gates per node of a table's decision diagram lie near three and have not been seen under 1.5.
# Tables with more nodes than that allows are not tried.
LEAST_GATES_PER_NODE = 1.5


def snr(target: NDArray[np.int64], result: NDArray[np.int64]) -> float:
    noise = int(((target - result) ** 2).sum())
    return 10 * math.log10(max(1, int(((target - SILENCE) ** 2).sum())) / noise) if noise else math.inf


@dataclass
class Table:
    """Level numbers, each held for `hold` samples. Turning a number into its level is free, in the peer's favour."""

    hold: int
    codes: NDArray[np.int64]
    snr: float

    @cached_property
    def nodes(self) -> int:
        """The size of its decision diagram, with the slowest bit on top and inverses shared."""
        edges, total = planes(self.codes), 0
        while edges.shape[1] > 1:
            low, high = edges[:, 0::2], edges[:, 1::2]
            inverted, splits = low & 1, low != high
            distinct, index = np.unique(((low ^ inverted) << 32 | high ^ inverted)[splits], return_inverse=True)
            edges = low.copy()
            edges[splits] = 2 * (1 + total + index) ^ inverted[splits]
            total += len(distinct)
        return total

    @cached_property
    def gates(self) -> int:
        return abc_gates(self.codes)


def quantisers(means: NDArray[np.float64]) -> Iterator[NDArray[np.int64]]:
    """Each power-of-two step, with silence on a level and between two, at full range and clipped to fewer bits."""
    for step in (1 << shift for shift in range(8)):
        for offset in (0.5, 0.5 / step) if step > 1 else (0.5,):
            levels = np.floor((means - SILENCE) / step + offset).astype(np.int64)
            for half in (1 << bits for bits in range(8) if step << bits <= SILENCE):
                yield np.clip(levels, -half, half - 1) + half
                if half > np.abs(levels).max():
                    break


def tables(target: NDArray[np.int64]) -> list[Table]:
    """Every candidate, the best first. Each number sounds as the mean of the samples that it stands for."""
    size = 1 << (len(target) - 1).bit_length()
    padded = np.pad(target, (0, size - len(target)), constant_values=SILENCE)
    found = {}
    for hold in (1 << shift for shift in range(size.bit_length())):
        for codes in quantisers(padded.reshape(-1, hold).mean(axis=1)):
            held = np.repeat(codes, hold)[: len(target)]
            levels = np.rint(np.bincount(held, target) / np.maximum(1, np.bincount(held))).astype(np.int64)
            found[hold, codes.tobytes()] = Table(hold, codes, snr(target, levels[held]))
    return sorted(found.values(), key=lambda table: (-table.snr, len(table.codes)))


def best_table(candidates: list[Table], gates: int) -> Table:
    return next(table for table in candidates if table.nodes * LEAST_GATES_PER_NODE <= gates and table.gates <= gates)
