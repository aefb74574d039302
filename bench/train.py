"""Training speed beside peers/logic_torch.py, on MNIST and then at other widths and with AVX2 only."""

import sys

from harness import BENCH, execute, gatebeat, mnist, report, scratch, wanted


def torch_rate(width: int, seconds: int, environment: dict[str, str]) -> float:
    flags = ("--compile", "--width", width, "--seconds", seconds)
    done = execute(sys.executable, BENCH / "peers/logic_torch.py", *flags, environment=environment)
    return float(done.json["samples_per_second"])


def case(name: str, width: int, epochs: int, *flags: str, avx2: bool = False) -> None:
    """Ours counts the whole process: starting, reading, judging, simplifying and drawing. The peer's only its steps."""
    shape = ("--layers", 6, "--width", width, "--batch", 100, "--wiring", "fixed", "--epochs", epochs)
    with scratch() as folder:
        options = "-XX:UseAVX=2" if avx2 else ""
        done = gatebeat("train", *mnist(), *shape, *flags, "-o", folder / "m.gates", java_options=options)
    ours = done.json["rows_trained"] / done.seconds
    peer = torch_rate(width, 5, {"ATEN_CPU_CAPABILITY": "avx2"} if avx2 else {})
    more = {"test_accuracy": done.json["test_accuracy"], "megabytes": done.megabytes, "seconds": done.seconds}
    report(name, ours, peer, "rows/s", ours / peer, **more)


def run(arguments: list[str]) -> None:
    if wanted("mnist", arguments):
        case("mnist", 8000, 30)
    if wanted("every-row", arguments):
        case("every-row", 8000, 30, "--every-row")
    if wanted("avx2", arguments):
        case("avx2", 8000, 15, avx2=True)
    for width, epochs in ((60, 200), (640, 100), (64000, 2)):
        if wanted(f"{width}-wide", arguments):
            case(f"{width}-wide", width, epochs)
