"""Bytebeats beside Yosys and node. Cases: circuits, class-b, minute, and library=FOLDER.

The folder is a checkout of SthephanShinkufag/bytebeat-composer. `part=K/N` takes every Nth song, from the Kth.
"""

import ast
import gzip
import json
import os
import sys
from pathlib import Path
from statistics import median
from typing import Any

import numpy as np
from harness import BENCH, MissingError, data, execute, gatebeat, java, report, scratch, wanted
from synthesis import yosys_gates

Song = dict[str, Any]

MODES = {"Bytebeat": "BYTE", "Signed Bytebeat": "SIGNED", "Floatbeat": "FLOAT", "Funcbeat": "FUNC"}
OPERATORS = {
    ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Mod: "%", ast.BitAnd: "&", ast.BitOr: "|", ast.BitXor: "^",
    ast.LShift: "<<", ast.RShift: ">>>", ast.USub: "-", ast.UAdd: "+", ast.Invert: "~",
}  # fmt: skip
LIBRARY_FRAMES = 2048
FLOAT_TOLERANCE = 1e-6
TIMED_SONGS = 15


def verilog(node: ast.expr) -> str:
    """Class a has Python's syntax. Yosys gets 32-bit integers, which are cheaper than JavaScript's doubles."""
    match node:
        case ast.BinOp(left, ast.LShift() | ast.RShift() as shift, right):
            return f"({verilog(left)} {OPERATORS[type(shift)]} ({verilog(right)} & 31))"
        case ast.BinOp(left, operator, right):
            return f"({verilog(left)} {OPERATORS[type(operator)]} {verilog(right)})"
        case ast.UnaryOp(sign, operand):
            return f"({OPERATORS[type(sign)]}{verilog(operand)})"
        case ast.Constant(int(number)):
            return f"32'sh{number & 0xFFFFFFFF:x}"
    return "t"


def peer_gates(song: Song, folder: Path) -> int:
    value = verilog(ast.parse(f"({song['code']}\n)", mode="eval").body)
    (folder / "song.v").write_text(
        "module song(input [15:0] clock, output [7:0] y);\n"
        f"wire signed [31:0] t = clock; wire signed [31:0] value = {value}; assign y = value[7:0];\nendmodule\n"
    )
    return yosys_gates(folder / "song.v")


def listed(songs: list[Song], folder: Path) -> Path:
    (folder / "songs.json").write_text(json.dumps([song | {"ours": MODES[song["mode"]]} for song in songs]))
    return folder / "songs.json"


def compiled(songs: list[Song], folder: Path, *, shrink: bool) -> list[dict[str, float]]:
    return [json.loads(line) for line in java("SongCircuits.java", listed(songs, folder), shrink).stdout.splitlines()]


def circuits(songs: list[Song], folder: Path) -> None:
    ours = compiled(songs, folder, shrink=True)
    node = [
        float(line) for line in execute("node", BENCH / "peers/songs.js", "speed", listed(songs, folder)).stdout.split()
    ]
    gates, yosys = sum(one["gates"] for one in ours), sum(peer_gates(song, folder) for song in songs)
    report("class-a gates", gates, yosys, "gates", yosys / gates, songs=len(songs))
    rates = [one["rate"] for one in ours]
    ratios = [rate / peer for rate, peer in zip(rates, node, strict=True)]
    report("class-a speed", median(rates), median(node), "samples/s", median(ratios), slower=sum(r < 1 for r in ratios))


def minute(songs: list[Song], folder: Path) -> None:
    """Evenly spread songs of all classes, each at its own rate. The peer is the time allowed."""
    seconds = []
    for song in songs[:: max(1, len(songs) // TIMED_SONGS)]:
        (folder / "song.js").write_text(song["code"], encoding="utf-8")
        flags = ["--mode", MODES[song["mode"]], "--rate", song["rate"], "--seconds", 60]
        seconds.append(gatebeat("render", folder / "song.js", *flags, "-o", folder / "song.wav").seconds)
    report("minute", median(seconds), 1.5, "seconds", 1.5 / median(seconds), slowest=max(seconds))


def library_songs(checkout: Path) -> list[Song]:
    index = checkout / "data/library/all.gz"
    if not index.exists():
        raise MissingError(f"{index} is absent")
    songs = []
    for author in json.loads(gzip.decompress(index.read_bytes())):
        for entry in author["songs"]:
            files = (
                checkout / f"data/songs/{form}/{entry['hash']}.js" for form in ("original", "minified", "formatted")
            )
            code = (
                entry.get("code")
                or entry.get("codeMin")
                or next((f.read_text("utf-8") for f in files if f.exists()), "")
            )
            if code:
                songs.append(
                    {
                        "id": entry["hash"],
                        "code": code,
                        "mode": entry.get("mode", "Bytebeat"),
                        "rate": float(entry["sampleRate"]),
                    }
                )
    return songs


def verdict(stem: Path) -> str:
    if stem.with_suffix(".refused").exists():
        return "refused"
    if not stem.with_suffix(".node").exists():
        return "node_fails"
    ours, node = (np.fromfile(stem.with_suffix(suffix), "<f4") for suffix in (".ours", ".node"))
    return "same" if np.abs(ours - node).max() <= FLOAT_TOLERANCE else "differs"


def library(songs: list[Song], folder: Path) -> None:
    """A song counts if its first samples are node's. Those that do not are listed on stderr."""
    execute("node", BENCH / "peers/songs.js", "play", listed(songs, folder), LIBRARY_FRAMES)
    # The player is not public, so this program is compiled into its package.
    launcher, *options, jars = os.environ["GATEBEAT_JAVA"].splitlines()
    execute(Path(launcher).with_name("javac"), "-cp", jars, "-d", folder, BENCH / "SongLibrary.java")
    while left := [s for s in songs if not any((folder / (s["id"] + end)).exists() for end in (".ours", ".refused"))]:
        main = "org.gatebeat.bytebeat.SongLibrary"
        execute(launcher, *options, f"{jars}{os.pathsep}{folder}", main, listed(left, folder), LIBRARY_FRAMES)
    verdicts = [verdict(folder / song["id"]) for song in songs]
    for song, found in zip(songs, verdicts, strict=True):
        if found != "same":
            reason = (folder / f"{song['id']}.refused").read_text("utf-8")[:120] if found == "refused" else ""
            print(song["id"], found, ascii(reason), file=sys.stderr)
    same, node = verdicts.count("same"), len(list(folder.glob("*.node")))
    counts = {found: verdicts.count(found) for found in ("differs", "refused", "node_fails")}
    report("library", same, node, "songs", same / node, songs=len(songs), **counts)


def run(arguments: list[str]) -> None:
    settings = dict(word.split("=", 1) for word in arguments if "=" in word)
    first, step = map(int, settings.get("part", "1/1").split("/"))
    cases = [word for word in arguments if not word.startswith("part=")]
    known = [json.loads(line) for line in data("bytebeat/songs.jsonl").read_text("utf-8").splitlines()]
    songs = known[first - 1 :: step]
    with scratch() as folder:
        if wanted("circuits", cases):
            circuits([song for song in songs if song["class"] == "a"], folder)
        if wanted("class-b", cases):
            results = compiled([song for song in songs if song["class"] == "b"], folder, shrink=False)
            count = sum(map(bool, results))
            report("class-b compiled", count, len(results), "songs", count / len(results))
        if wanted("minute", cases):
            minute(songs, folder)
        if "library" in settings:
            library(library_songs(Path(settings["library"]))[first - 1 :: step], folder)
