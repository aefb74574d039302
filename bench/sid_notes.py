"""How well SID tunes are transcribed into notes, and how tunes composed from notes compare with real ones."""

import math
import os
import statistics
import wave
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from harness import ROOT, execute, gatebeat, java, report, scratch, wanted
from sid_split import split

TUNES = 50
SECONDS = 60
TRAINING_SECONDS = 300
LEAST_PITCH_KEPT = 0.9
LONGEST_SILENCE = 2.0
WINDOWS_A_SECOND = 20
SILENT_DBFS = -45
TRAITS = {"key-share": "keyShare", "notes-a-second": "notesPerSecond", "bar-repetition": "barRepetition"}


def gated_pitches(states: bytes) -> list[float | None]:
    """Semitones for each frame and voice whose gate is open on a waveform with a pitch, from the registers alone."""
    pitches: list[float | None] = []
    for frame in range(0, len(states), 25):
        for voice in (frame, frame + 7, frame + 14):
            frequency, control = states[voice] | states[voice + 1] << 8, states[voice + 4]
            pitched = frequency and control & 0x70 and control & 0x89 == 1
            pitches.append(12 * math.log2(frequency) if pitched else None)
    return pitches


def transcription(validation: Path) -> None:
    tunes = java("SidNotes.java", "replay", validation).json
    kept, frames = (sum(tune["fidelity"][key] for tune in tunes) for key in ("kept", "frames"))
    shares = [tune["fidelity"]["kept"] / tune["fidelity"]["frames"] for tune in tunes]
    more = {
        "tunes": len(tunes),
        "worst_tune": min(shares),
        "most_instruments": max(tune["instruments"] for tune in tunes),
        "median_instruments": statistics.median(tune["instruments"] for tune in tunes),
        "median_row_frames": statistics.median(tune["row_frames"] for tune in tunes),
        "median_seconds": statistics.median(tune["seconds"] for tune in tunes),
    }
    ours = kept / frames
    report("notes-transcription", ours, LEAST_PITCH_KEPT, "share of sounding frames", ours / LEAST_PITCH_KEPT, **more)
    ours = statistics.mean(
        after is not None and abs(after - before) <= 0.5
        for file in validation.glob("*.before")
        for before, after in zip(
            gated_pitches(file.read_bytes()), gated_pitches(file.with_suffix(".after").read_bytes()), strict=True
        )
        if before is not None
    )
    report("notes-transcription-gated", ours, LEAST_PITCH_KEPT, "share of gated frames", ours / LEAST_PITCH_KEPT)


def longest_silence(tune: Path) -> float:
    """Seconds, as sidplayfp plays it."""
    import numpy as np

    sound = tune.with_suffix(".wav")
    execute("sidplayfp", "-q", "--delay=0", f"-t{SECONDS}", "-f44100", "-m", "-ri", f"-w{sound}", tune)
    with wave.open(str(sound)) as file:
        samples = np.frombuffer(file.readframes(SECONDS * file.getframerate()), dtype="<i2") / 32768
    sound.unlink()
    loud = samples.reshape(SECONDS * WINDOWS_A_SECOND, -1).std(axis=1) > 10 ** (SILENT_DBFS / 20)
    return float(np.diff(np.flatnonzero([True, *loud, True])).max() - 1) / WINDOWS_A_SECOND


def composing(name: str, model: list[Path], real: list[Path], **more: object) -> None:
    with scratch() as folder:
        made = gatebeat("sid", "generate", *model, "--count", TUNES, "--seconds", SECONDS, "--seed", 1, "-o", folder)
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            silences = list(pool.map(longest_silence, sorted(folder.glob("*.sid"))))
        picture = ROOT / ".build" / f"{name}.png"
        generated, *others = java("SidNotes.java", "traits", picture, folder, *real).json
    worst = max(silences)
    more |= {"tunes": len(silences), "longest_shared_rows": made.json["longest_shared_passage"]}
    more |= {"generating_seconds": made.seconds, "picture": str(picture)}
    report(f"{name}-silence", worst, LONGEST_SILENCE, "seconds", LONGEST_SILENCE / max(worst, 0.05), **more)
    for case, key in TRAITS.items():
        ours = statistics.median(tune[key] for tune in generated)
        low, *_, high = deciles = statistics.quantiles([tune[key] for tunes in others for tune in tunes], n=10)
        inside = low <= ours <= high
        report(f"{name}-{case}", ours, deciles[4], "median", ours / deciles[4], low=low, high=high, inside=inside)


def cases(arguments: list[str]) -> None:
    with split() as (training, validation):
        if wanted("notes-transcription", arguments):
            transcription(validation)
        if wanted("notes-trained", arguments):
            with scratch() as folder:
                model = folder / "notes.safetensors"
                done = gatebeat("sid", "train", training, "--validation", validation, "--seed", 1, "-o", model)
                losses = {key: done.json[key] for key in ("nats_per_action", "nats_per_pitch")}
                report(
                    "notes-trained",
                    done.seconds,
                    TRAINING_SECONDS,
                    "seconds",
                    TRAINING_SECONDS / done.seconds,
                    **losses,
                )
                composing("notes-trained", [model], [training, validation])
        if wanted("notes-bundled", arguments):
            composing("notes-bundled", [], [training, validation])
