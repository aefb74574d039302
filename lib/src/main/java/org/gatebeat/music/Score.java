package org.gatebeat.music;

import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;

/**
 * A piece as notes, which is what a MIDI file holds.
 *
 * @param beatsPerBar quarter notes in a bar, so 3 for both 3/4 and 6/8
 * @param beats the length, which is raised to the end of the last note
 * @param controls the bends and changes of level, which are put in order of their beat
 */
public record Score(List<Part> parts, Tempo tempo, double beatsPerBar, double beats, List<Control> controls) {
    public Score {
        if (!(beatsPerBar > 0 && beats >= 0 && Double.isFinite(beatsPerBar + beats))) {
            throw new BadInputException(
                    "A score has %s beats, and %s to a bar, but a bar must have some and neither may be negative.",
                    beats, beatsPerBar);
        }
        parts = List.copyOf(parts);
        controls = controls.stream()
                .sorted(Comparator.comparingDouble(Control::beat))
                .toList();
        beats = parts.stream()
                .flatMap(part -> part.notes().stream())
                .mapToDouble(Note::end)
                .reduce(beats, Math::max);
    }

    /** A piece with no bends or changes of level. */
    public Score(List<Part> parts, Tempo tempo, double beatsPerBar, double beats) {
        this(parts, tempo, beatsPerBar, beats, List.of());
    }

    /** A piece in 4/4 at a steady tempo, which ends with its last note. */
    public static Score of(List<Part> parts, double bpm) {
        return new Score(parts, Tempo.of(bpm), 4, 0);
    }

    public double seconds() {
        return tempo.seconds(beats);
    }

    /** The notes of every part but the drums. */
    public Stream<Note> pitchedNotes() {
        return parts.stream().filter(part -> !part.isDrums()).flatMap(part -> part.notes().stream());
    }

    /** The notes of the drums. */
    public Stream<Note> drumNotes() {
        return parts.stream().filter(Part::isDrums).flatMap(part -> part.notes().stream());
    }
}
