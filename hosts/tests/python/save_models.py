"""Saves stand-ins for difflogic's and torchlogix's models into this folder, with rows and the scores that they give."""

from collections.abc import Iterator
from types import SimpleNamespace
from typing import Any

import numpy as np
from gatebeat.saving import save

RANDOM = np.random.default_rng(1)


class Sequential(list[Any]):
    training = True

    def modules(self) -> Iterator[Any]:
        yield self

    def eval(self) -> None:
        self.training = False


def layer(kind: str, **parts: Any) -> Any:
    return type(kind, (SimpleNamespace,), {})(**parts)


def apply(bits: Any, sources: Any, tables: Any) -> Any:
    return tables[np.arange(len(tables)), 2 * bits[:, sources[0]] + bits[:, sources[1]]]


def write(name: str, model: Sequential, rows: Any, outputs: Any, **names: Any) -> None:
    save(model, f"{name}.json", rows, **names)
    assert model.training
    np.savetxt(f"{name}.rows", rows.reshape(len(rows), -1), fmt="%.1f")
    np.savetxt(f"{name}.scores", outputs.reshape(len(rows), model[-1].k, -1).sum(axis=-1), fmt="%d")


def difflogic() -> None:
    rows = bits = RANDOM.integers(2, size=(50, 9))
    model = Sequential([layer("Flatten")])
    for width in (20, 12):
        sources, weights = RANDOM.integers(bits.shape[1], size=(2, width)), RANDOM.normal(size=(width, 16))
        model.append(layer("LogicLayer", in_dim=bits.shape[1], indices=tuple(sources), weights=weights))
        bits = apply(bits, sources, weights.argmax(axis=1)[:, None] >> np.array([3, 2, 1, 0]) & 1)
    model.append(layer("GroupSum", k=3, tau=2))
    write("difflogic", model, rows, bits, classes=["a", 'b"', "é"])


def torchlogix() -> None:
    """Images of two channels, thresholds that are out of order and repeated, and learned wiring."""
    rows = RANDOM.integers(10, size=(50, 2, 2, 3)) / 10
    thresholds = np.array([[0.7, 0.1, 0.7], [0.2, 0.3, 0.9]], dtype=np.float32)
    planes = [rows[:, channel].astype(np.float32) > step for channel in range(2) for step in thresholds[channel]]
    bits = np.stack(planes, axis=1).reshape(50, -1).astype(int)
    candidates, tables = RANDOM.integers(36, size=(2, 2, 40)), RANDOM.integers(2, size=(40, 4))
    wiring = SimpleNamespace(indices=candidates, weights=RANDOM.normal(size=candidates.shape))
    model = Sequential(
        [
            layer("FixedBinarization", get_thresholds=lambda: thresholds, feature_dim=1),
            layer("LogicDense", in_dim=36, lut_rank=2, connections=wiring, get_luts=lambda: tables),
            layer("GroupSum", k=1, tau=4, beta=2),
        ]
    )
    sources = np.where(wiring.weights[0] > wiring.weights[1], candidates[0], candidates[1])
    write("torchlogix", model, rows, apply(bits, sources, tables))


difflogic()
torchlogix()
