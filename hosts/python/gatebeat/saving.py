"""Saves a live difflogic or torchlogix dense model for `gatebeat import`.

    gatebeat.saving.save(model, "digits.json", rows)

Neither package is imported, nor PyTorch: layers are known by what they hold.
"""

import json
import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]

_PASSING = ("Flatten", "Identity", "Dropout", "DummyBinarization")


def save(
    model: Any,
    path: str | os.PathLike[str],
    rows: Any = None,
    *,
    columns: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    quantities: Sequence[str] | None = None,
) -> None:
    """Writes the hardened gates of a Sequential: a binarization if any, logic layers, then a GroupSum.

    `rows` is a batch of the model's inputs. It gives their shape and range, and a binarization needs it.
    Without a binarization, an input is high when it is above 0.5. `columns` names the inputs, in flattened order.
    The result is a classifier, unless there is one output or `quantities` names them.
    """
    training = [(module, module.training) for module in model.modules()]
    model.eval()
    try:
        saved = _describe(list(_layers(model)), None if rows is None else _array(rows), columns)
        saved |= _outputs(list(_layers(model))[-1], classes, quantities)
    finally:
        for module, mode in training:
            module.training = mode
    draft = Path(f"{os.fspath(path)}.part")
    draft.write_text(json.dumps(saved, allow_nan=False, separators=(",", ":")), encoding="ascii")
    draft.replace(path)


def _layers(module: Any) -> Iterator[Any]:
    if any(kind.__name__ == "Sequential" for kind in type(module).__mro__):
        for child in module:
            yield from _layers(child)
    elif type(module).__name__ not in _PASSING:
        yield module


def _array(tensor: Any) -> Array:
    """By way of a list, which works on any device and with gradients attached."""
    return np.array(tensor.tolist() if hasattr(tensor, "tolist") else tensor)


def _describe(layers: list[Any], rows: Array | None, names: Sequence[str] | None) -> dict[str, Any]:
    binarization = layers.pop(0) if layers and hasattr(layers[0], "get_thresholds") else None
    if len(layers) < 2 or type(layers[-1]).__name__ != "GroupSum":
        raise ValueError("the model must be a Sequential of logic layers that ends in a GroupSum")
    gates = [_gates(layer) for layer in layers[:-1]]
    if binarization is None:
        features = np.arange(layers[0].in_dim)
        thresholds = np.full(len(features), 0.5)
    elif rows is None:
        raise ValueError("the model has a binarization, so pass a batch of its inputs as `rows`")
    else:
        features, thresholds = _bits(binarization, rows.shape[1:])
    count = int(features.max()) + 1
    if len(features) != layers[0].in_dim or (rows is not None and rows[0].size != count):
        raise ValueError(f"the rows do not give the {layers[0].in_dim} bits that the first layer takes")

    # Gatebeat lists each column's thresholds once, ascending, so the first layer is rewired to that order.
    tests, places = np.unique(np.stack([features, _float32_edges(thresholds)], axis=1), axis=0, return_inverse=True)
    gates[0] |= {side: places.ravel()[gates[0][side]] for side in "ab"}
    steps = np.split(tests[:, 1], np.flatnonzero(np.diff(tests[:, 0])) + 1)
    seen = np.array([[0.0] * count, [1.0] * count]) if rows is None else rows.reshape(len(rows), -1).astype(float)
    names = _names(names, [f"x{index}" for index in range(count)], "columns")
    return {
        "format": "gatebeat-logic-network",
        "version": 1,
        "columns": [
            {"name": name, "thresholds": step.tolist(), "least": cells.min(), "most": cells.max(), "fill": cells.mean()}
            for name, step, cells in zip(names, steps, seen.T, strict=True)
        ],
        "layers": [{key: values.tolist() for key, values in layer.items()} for layer in gates],
    }


def _gates(layer: Any) -> dict[str, Array]:
    kind = type(layer).__name__
    if kind == "LogicLayer":
        a, b = map(_array, layer.indices)
        return {"a": a, "b": b, "functions": _array(layer.weights).argmax(axis=-1)}
    if kind != "LogicDense" or layer.lut_rank != 2:
        raise ValueError(f"only dense layers of two-input gates can be saved, and this {kind} is not one")
    sources = _array(layer.connections.indices)
    if hasattr(layer.connections, "weights"):
        sources = np.take_along_axis(sources, _array(layer.connections.weights.argmax(0))[None], axis=0)[0]
    return {"a": sources[0], "b": sources[1], "functions": _array(layer.get_luts()).astype(int) @ [8, 4, 2, 1]}


def _bits(binarization: Any, shape: tuple[int, ...]) -> tuple[Array, Array]:
    """Each input bit's feature and threshold, in the order that torchlogix lays them out."""
    features = np.arange(np.prod(shape)).reshape(1, *shape, 1)
    thresholds = _array(binarization.get_thresholds())
    if thresholds.ndim == 2 and features.ndim == 5:
        thresholds = thresholds[:, None, None, :]
    after = binarization.feature_dim % features.ndim + 1
    features, thresholds = (np.moveaxis(part, -1, after).ravel() for part in np.broadcast_arrays(features, thresholds))
    return features, thresholds


def _float32_edges(thresholds: Array) -> Array:
    """The model compares float32s, and a double rounds to above a threshold from halfway to the next one."""
    single = thresholds.astype(np.float32)
    edges: Array = (single.astype(float) + np.nextafter(single, np.float32(np.inf)).astype(float)) / 2
    return edges


def _outputs(group_sum: Any, classes: Sequence[str] | None, quantities: Sequence[str] | None) -> dict[str, Any]:
    if quantities is None and (group_sum.k > 1 or classes is not None):
        return {"outputs": _names(classes, [str(index) for index in range(group_sum.k)], "classes")}
    return {
        "outputs": _names(quantities, [f"y{index}" for index in range(group_sum.k)], "quantities"),
        "offset": float(getattr(group_sum, "beta", 0) / group_sum.tau),
        "step": float(1 / group_sum.tau),
    }


def _names(given: Sequence[str] | None, usual: list[str], what: str) -> list[str]:
    names = usual if given is None else [str(name) for name in given]
    if len(names) != len(usual) or len(set(names)) != len(names):
        raise ValueError(f"`{what}` must have {len(usual)} different names")
    return names
