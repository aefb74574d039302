"""The Commodore 64 emulator and packer beside sidplayfp, libsidplayfp and siddump, on tunes from HVSC."""

import csv
import hashlib
import json
import shutil
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from statistics import median

import numpy as np
from harness import BENCH, data, execute, gatebeat, java, report, scratch, wanted
from peers.sound_distance import RATE, WINDOWS, Array, decode, log_distance_db, spectrogram
from sid_split import collection

FRAME_RATE = 985248 / 19656
HASHED_FRAMES = 1500
THREE_MINUTES = round(180 * FRAME_RATE + 0.5)
COMMANDO = "C64Music/MUSICIANS/H/Hubbard_Rob/Commando.sid"

# Recorded figures, for peers that are not run here.
TWO_EMULATORS_DB = 2.0
PLAIN_PAIRS_SECONDS = 29
SIDDUMP_SPEED = 13000

# By this share sidplayfp's resampler stretches time at 44.1 kHz: 6 ms in 30 s.
SIDPLAYFP_DRIFT = 2.04e-4


def table(name: str) -> list[dict[str, str]]:
    with data(f"sid/{name}.tsv").open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def hashed() -> list[dict[str, str]]:
    return [row for row in table("tunes") if row["states_sha256"]]


@contextmanager
def gathered(rows: list[dict[str, str]]) -> Iterator[tuple[Path, list[Path]]]:
    """A folder of these tunes, named so that they sort in this order."""
    with scratch() as folder:
        tunes = [folder / f"{number:03}.sid" for number in range(len(rows))]
        for row, tune in zip(rows, tunes, strict=True):
            shutil.copy(collection() / row["path"], tune)
        yield folder, tunes


def dumps(folder: Path, tunes: list[Path], frames: int) -> list[bytes]:
    gatebeat("sid", "dump", folder, "--frames", frames, "-o", folder)
    return [Path(f"{tune}.txt").read_bytes() for tune in tunes]


def sidplayfp(tune: Path, seconds: int, wav: Path) -> float:
    return execute("sidplayfp", "-q", "--delay=0", f"-t{seconds}", f"-f{RATE}", f"-w{wav}", tune).seconds


def hashes() -> None:
    rows = hashed()
    with gathered(rows) as (folder, tunes):
        ours = [hashlib.sha256(text).hexdigest() for text in dumps(folder, tunes, HASHED_FRAMES)]
    same = sum(digest == row["states_sha256"] for digest, row in zip(ours, rows, strict=True))
    report("hashes", same, len(rows), "tunes", same / len(rows))


def awkward() -> None:
    rows = table("awkward")
    with gathered(rows) as (folder, tunes):
        refused = gatebeat("sid", "dump", folder, "--frames", HASHED_FRAMES).json["reasons"]
        playable = []
        for tune in tunes:
            if any(reason.startswith(str(tune)) for reason in refused):
                tune.unlink()
            else:
                playable.append(tune)
        java("SidTunes.java", "render", folder, 10)
        heard = sum(bool(np.diff(decode(str(tune.with_suffix(".wav")))).std() > 1e-3) for tune in playable)
    peer = sum(row["sidplayfp_without_roms"] == "sound" for row in rows)
    report("awkward", heard, peer, "tunes heard", heard / peer, refused=[text.split(": ", 1)[1] for text in refused])


def whole_collection() -> None:
    def kind(file: Path) -> str:
        return file.read_bytes()[:4].decode()

    reasons = gatebeat("sid", "dump", collection(), "--frames", 250).json["reasons"]
    kinds = [kind(file) for file in collection().rglob("*.sid")]
    for name in ("PSID", "RSID"):
        refused = [text for text in reasons if kind(Path(text.split(": ")[0])) == name]
        files = kinds.count(name)
        report(
            f"collection {name}",
            files - len(refused),
            files,
            "tunes",
            1 - len(refused) / files,
            need_basic=sum("BASIC ROM" in text for text in refused),
            need_kernal=sum("KERNAL ROM" in text for text in refused),
            others=[text.removeprefix(f"{collection()}/") for text in refused if "needs the" not in text],
        )


def distance(theirs: Array, targets: list[Array], ours: Array) -> float:
    """The log distance of peers/sound_distance.py, after one shift in time and one change of level."""
    size = 1 << len(ours).bit_length()
    first, second = (np.fft.rfft(np.abs(np.diff(sound)), size) for sound in (theirs, ours))
    lags = np.arange(-500, 500)
    shifted = np.roll(ours, lags[np.fft.irfft(first * second.conj())[lags].argmax()])
    candidates = [spectrogram(shifted, window) for window in WINDOWS]
    level = np.linalg.norm(targets[2]) / np.linalg.norm(candidates[2])
    return float(np.mean([log_distance_db(t, level * c) for t, c in zip(targets, candidates, strict=True)]))


def distances(tune: Path) -> tuple[float, float]:
    """From sidplayfp to our sound beside the tune: as it is, and slowed to sidplayfp's pace."""
    ours = decode(str(tune.with_suffix(".wav")))
    sidplayfp(tune, len(ours) // RATE, tune.with_suffix(".theirs.wav"))
    theirs = decode(str(tune.with_suffix(".theirs.wav")))[: len(ours)]
    targets = [spectrogram(theirs, window) for window in WINDOWS]
    slowed = ours[(np.arange(len(ours)) / (1 + SIDPLAYFP_DRIFT)).astype(int)]
    return distance(theirs, targets, ours), distance(theirs, targets, slowed)


def compare(rows: list[dict[str, str]]) -> list[tuple[float, float]]:
    with gathered(rows) as (folder, tunes), ThreadPoolExecutor(2) as pool:
        java("SidTunes.java", "render", folder, 30)
        return list(pool.map(distances, tunes))


def likeness() -> None:
    """On validation tunes, none of which the filter was fitted to."""
    plain, paced = zip(*compare([row for row in table("tunes") if row["split"] == "validation"][:30]), strict=True)
    for name, scores in (("likeness", plain), ("likeness at sidplayfp's pace", paced)):
        report(name, median(scores), TWO_EMULATORS_DB, "dB", TWO_EMULATORS_DB / median(scores), worst=max(scores))


def packing() -> None:
    with gathered(hashed()) as (folder, tunes):
        execute("g++", "-O2", BENCH / "peers" / "regdump.cpp", "-o", folder / "regdump", "-lsidplayfp")
        lines = java("SidTunes.java", "pack", folder, THREE_MINUTES).stdout.splitlines()
        results = [json.loads(line) for line in lines]
        largest = sorted(range(len(tunes)), key=lambda index: results[index]["bytes"])[-3:]
        exact = 0
        for index, (tune, states) in enumerate(zip(tunes, dumps(folder, tunes, THREE_MINUTES), strict=True)):
            # libsidplayfp is slow, so only the largest are followed to their end.
            frames = round(results[index]["seconds"] * FRAME_RATE) if index in largest else 500
            replayed = execute(folder / "regdump", tune.with_suffix(".packed"), frames).stdout
            exact += replayed.splitlines() == states.decode().splitlines()[:frames]
    seconds = median(result["seconds"] for result in results)
    report("packing replay", exact, len(tunes), "tunes", exact / len(tunes), ordered=sum(r["ordered"] for r in results))
    report(
        "packing three minutes",
        seconds,
        PLAIN_PAIRS_SECONDS,
        "s that fit",
        seconds / PLAIN_PAIRS_SECONDS,
        whole=sum(result["seconds"] >= 180 for result in results),
        median_bytes=median(result["bytes"] for result in results),
        late_frames=sum(result["late"] for result in results),
    )


def render_speed() -> None:
    """Whole processes, start-up included. The second tune keeps the 6581's filter busy, which is our slowest case."""
    seconds = 180
    for path in (COMMANDO, table("tunes")[0]["path"]):
        with scratch() as folder:
            tune = collection() / path
            peer = seconds / sidplayfp(tune, seconds, folder / "theirs.wav")
            ours = seconds / gatebeat("render", tune, "--seconds", seconds, "-o", folder / "ours.wav").seconds
        report(f"render speed, {tune.stem}", ours, peer, "times real time", ours / peer)


def dump_speed() -> None:
    """Three minutes of each of the 400 tunes, to files, start-up included. siddump runs on one tune at a time."""
    with gathered(table("tunes")) as (folder, tunes):
        done = gatebeat("sid", "dump", folder, "--frames", 9000, "--threads", 2, "-o", folder / "dumps")
        peer = float(SIDDUMP_SPEED)
        if shutil.which("siddump"):
            peer = done.json["seconds"] / sum(execute("siddump", tune, "-t180").seconds for tune in tunes)
    ours = done.json["seconds"] / done.seconds
    report("dump speed", ours, peer, "times real time", ours / peer, peer_was_run=bool(shutil.which("siddump")))


def run(arguments: list[str]) -> None:
    for case in (hashes, awkward, likeness, packing, render_speed, dump_speed, whole_collection):
        if wanted(case.__name__.replace("_", "-"), arguments):
            case()
