"""Inference speed beside peers/logic_c.py, through the Java API and the command line."""

import sys

from harness import BENCH, execute, gatebeat, java, mnist, report, scratch, wanted

PEER_ROWS = 9984


def c_rate(width: int) -> float:
    return float(execute(sys.executable, BENCH / "peers/logic_c.py", "--width", width).json["rows_per_second"])


def usual() -> None:
    peer = c_rate(8000)
    with scratch() as folder:
        circuit = folder / "random.gates"
        one = java("PredictSpeed.java", circuit, 8000, 1, PEER_ROWS, 1, 64, 2_000_000).json
        two = java("PredictSpeed.java", circuit, 8000, 2, PEER_ROWS, 2_000_000).json
        narrow = java("PredictSpeed.java", circuit, 8000, 1, PEER_ROWS, options=("-XX:UseAVX=2",)).json
        whole = gatebeat("info", circuit)
    report("usual", one[str(PEER_ROWS)], peer, "rows/s", one[str(PEER_ROWS)] / peer)
    report("usual ready", one["ready"], 1.0, "s", 1 / one["ready"], info_seconds=whole.seconds)
    report("usual avx2", narrow[str(PEER_ROWS)], peer, "rows/s", narrow[str(PEER_ROWS)] / peer)
    # The peer always runs 64 rows, so fewer take it as long.
    for rows in (1, 64, 2_000_000):
        rate = peer * min(1, rows / 64)
        report(f"usual, batches of {rows}", one[str(rows)], rate, "rows/s", one[str(rows)] / rate)
    for size in (str(PEER_ROWS), "2000000"):
        report(f"usual, two threads over one, {size} rows", two[size], one[size], "rows/s", two[size] / one[size])


def command_line() -> None:
    """There is no peer, so this sets the whole process beside a second."""
    images, _, labels, *_ = mnist()
    with scratch() as folder:
        gatebeat("train", images, "--labels", labels, "--epochs", 1, "-o", folder / "m.gates")
        done = gatebeat("predict", folder / "m.gates", images, "-o", folder / "p.csv")
    report("command", done.seconds, 1.0, "s", 1 / done.seconds, rows=done.json["rows"], megabytes=done.megabytes)


def run(arguments: list[str]) -> None:
    if wanted("usual", arguments):
        usual()
    for width in (60, 640, 64000):
        if wanted(f"{width}-wide", arguments):
            # gcc needs many minutes and gigabytes for the widest, so its rate is scaled from a width that it can build.
            built = min(width, 8000)
            peer = c_rate(built) * built / width
            with scratch() as folder:
                ours = java("PredictSpeed.java", folder / "random.gates", width, 1, PEER_ROWS).json[str(PEER_ROWS)]
            report(f"{width}-wide", ours, peer, "rows/s", ours / peer, peer_scaled=built != width)
    if wanted("command", arguments):
        command_line()
