"""Disturbs each writer. Afterwards every file must be the old one or a whole new one."""

import os
import signal
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from harness import scratch
from stress_process import CAP_SECONDS, Case, Ended, Run, contents, require, words

OLD = b"what was there before"
NOBODY = 65534
DRAFTS = ".gatebeat-*.part"
TAPS = "@taps.csv --layers 1 --width 8 --epochs 4 --holdout 0 --threads 1"


@dataclass(frozen=True)
class Writer:
    """A command that gives the same bytes each time, and what follows its -o."""

    name: str
    command: str
    output: str

    @property
    def arguments(self) -> list[str]:
        return words(f"{self.command} -o {self.output}")


# One for each way of filling a file. Exports that are one string share the way of "verilog".
WRITERS = (
    Writer("wav", "render @v1-clock-holds.gates", "out.wav"),
    Writer("flac", "render @v1-clock-holds.gates", "out.flac"),
    Writer("mp3", "render @v1-clock-holds.gates --seconds 5", "out.mp3"),
    Writer("png", "render @v1-clock-holds.gates --seconds 1", "out.png"),
    Writer("gates", "random --seed 7", "out.gates"),
    Writer("bits", "evolve @adder.truth --first --threads 1", "out.bits"),
    Writer("checkpoint", f"train {TAPS}", "out.gates"),
    Writer("csv", "predict @v1-front.gates @taps.csv", "out.csv"),
    Writer("blif", "export @v1-clock-holds.gates --to blif", "out.blif"),
    Writer("verilog", "export @v1-clock-holds.gates --to verilog", "out.v"),
    Writer("scorecard", "export @v1-clock-holds.gates --to scorecard", "out.png"),
    Writer("folder", "export @v1-clock-holds.gates --to bela", "out"),
    Writer("bird", "bird export @v1.bird", "out.bird"),
    Writer("sid", "sid pack @bar.writes.txt", "out.sid"),
    Writer("dump", "sid dump @psid1.sid --frames 500", "out.txt"),
    Writer("midi", "sid notes @psid2.sid --seconds 2", "out.mid"),
)


@cache
def whole(writer: Writer) -> dict[str, bytes]:
    """What an undisturbed run writes."""
    with scratch() as folder:
        Run(writer.arguments, folder).end().require_success()
        return contents(folder)


def put_old_files(writer: Writer, folder: Path) -> None:
    for name in whole(writer):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(OLD)


def require_old_or_whole(writer: Writer, folder: Path) -> None:
    now = contents(folder)
    require(now.keys() == whole(writer).keys(), f"it left {sorted(now)}")
    for name, content in now.items():
        require(content in (OLD, whole(writer)[name]), f"{name} is neither the old file nor the whole new one")


def is_writing(folder: Path) -> bool:
    with suppress(FileNotFoundError):
        return any(draft.stat().st_size for draft in folder.rglob(DRAFTS))
    return False


def signal_while_writing(writer: Writer, folder: Path, number: int) -> Ended:
    """Sends the signal once a draft has bytes in it. A small file may be finished before that is seen."""
    put_old_files(writer, folder)
    run = Run(writer.arguments, folder)
    deadline = time.monotonic() + CAP_SECONDS
    while run.process.poll() is None and time.monotonic() < deadline and not is_writing(folder):
        time.sleep(0.0005)
    run.process.send_signal(number)
    return run.end()


def killed(writer: Writer, folder: Path) -> str:
    signal_while_writing(writer, folder, signal.SIGKILL)
    drafts = list(folder.rglob(DRAFTS))
    for name in whole(writer):
        require((folder / name).read_bytes() in (OLD, whole(writer)[name]), f"{name} is half written")
    if not drafts:
        return "it had finished the file"
    for draft in drafts:
        os.utime(draft, (0, 0))
    Run(writer.arguments, folder).end().require_success()
    require(contents(folder) == whole(writer), "a later run did not clear the draft away")
    return "killed in mid-write"


def interrupted(writer: Writer, folder: Path) -> str:
    """What is kept may be shorter than the whole, so it has only to open."""
    ended = signal_while_writing(writer, folder, signal.SIGINT)
    require(ended.status in (0, 130), f"it exited {ended.status}: {ended.stderr}")
    now = contents(folder)
    require(now.keys() == whole(writer).keys(), f"it left {sorted(now)}")
    for name, content in now.items():
        if content not in (OLD, whole(writer)[name]):
            Run(["info", name], folder).end().require_success()
    return f"exit {ended.status}"


def full_disk(writer: Writer, folder: Path) -> str:
    """Room for all but the last byte, which is often written by a close whose failure is easily lost."""
    put_old_files(writer, folder)
    sizes = {name: len(content) for name, content in whole(writer).items()}
    room = sizes.get(writer.output, max(sizes.values())) - 1
    message = Run(writer.arguments, folder, through=("prlimit", f"--fsize={room}")).end().require_refusal("out")
    require_old_or_whole(writer, folder)
    return message


def read_only(writer: Writer, folder: Path) -> str:
    """Root ignores modes, so root runs it as nobody."""
    whole(writer)
    folder.chmod(0o555)
    as_nobody = ("setpriv", f"--reuid={NOBODY}", f"--regid={NOBODY}", "--clear-groups")
    message = Run(writer.arguments, folder, through=as_nobody if os.geteuid() == 0 else ()).end().require_refusal("out")
    require("permission denied" in message and not contents(folder), message)
    return message


def twice(writer: Writer, folder: Path) -> str:
    for ended in [run.end() for run in [Run(writer.arguments, folder) for _ in range(2)]]:
        ended.require_success()
    require(contents(folder) == whole(writer), "the files differ from those of a lone run")
    return "the same as a lone run"


def twice_unnamed(command: str, pattern: str, folder: Path) -> str:
    """Two runs that choose their own names must not choose the same."""
    for ended in [run.end() for run in [Run(words(command), folder) for _ in range(2)]]:
        ended.require_success()
    names = sorted(file.name for file in folder.rglob(pattern))
    require(len(names) == 2, f"two runs left {names}")
    return " ".join(names)


def interrupted_search(command: str, output: str, folder: Path) -> str:
    """Ctrl-C at the first line of progress must keep the best so far."""
    run = Run(words(f"{command} --time 600 -o {output}"), folder)
    next((line for line in run.process.stderr or () if b"%" in line), None)
    run.process.send_signal(signal.SIGINT)
    ended = run.end()
    require(ended.status == 130, f"it exited {ended.status}: {ended.stderr}")
    require(not list(folder.rglob(DRAFTS)), "it left a draft")
    Run(["info", output], folder).end().require_success()
    return "kept " + output


def cases() -> Iterator[Case]:
    for writer in WRITERS:
        for mishap in (killed, interrupted, full_disk, read_only, twice):
            yield f"{mishap.__name__.replace('_', '-')} {writer.name}", partial(mishap, writer)
    for name, command, pattern in (
        ("evolve", "evolve @chirp.flac --time 2", "*.*s"),
        ("sid-generate", "sid generate --count 1 --seconds 5 -o album", "*.sid"),
    ):
        yield f"twice-unnamed {name}", partial(twice_unnamed, command, pattern)
    for name, command, output in (
        ("learn", "learn @chirp.flac --method gradient --gates 50", "out.gates"),
        ("evolve", "evolve @chirp.flac", "out.bits"),
        ("lofi-train", "lofi train @two.chart.txt --epochs 1000000", "out.safetensors"),
    ):
        yield f"interrupted-search {name}", partial(interrupted_search, command, output)
