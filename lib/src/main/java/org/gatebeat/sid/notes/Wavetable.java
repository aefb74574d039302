package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.gatebeat.job.Limits;

/**
 * A note's waveform and pitch, frame by frame. Clicks, drums, slides and arpeggios are all written so.
 *
 * @param loop the step that follows the last
 */
public record Wavetable(List<Step> steps, int loop, Vibrato vibrato) {
    /** An arpeggio's pitches are this near to semitones, where a slide's or a wobble's are not. */
    private static final double ON_A_SEMITONE = 0.3;

    public Wavetable {
        steps = List.copyOf(steps);
        Limits.within("The number of a wavetable's steps", steps.size(), 1, Limits.WAVETABLE_STEPS);
        Limits.within("A wavetable's loop", loop, 0, steps.size() - 1);
    }

    /** Steps of which the last is held. */
    static Wavetable of(Step... steps) {
        return new Wavetable(List.of(steps), steps.length - 1, Vibrato.NONE);
    }

    Wavetable withVibrato(Vibrato value) {
        return new Wavetable(steps, loop, value);
    }

    /** Whether it sounds the same on any note. */
    public boolean isDrum() {
        return steps.stream().noneMatch(Step::follows);
    }

    /** The semitones above the note that its loop goes round, from the lowest: only 0, unless it is an arpeggio. */
    public List<Integer> chord() {
        List<Step> pitched = looped().filter(Step::follows).toList();
        List<Integer> intervals = pitched.stream()
                .map(step -> (int) Math.round(step.pitch()))
                .distinct()
                .sorted()
                .toList();
        boolean arpeggio = intervals.size() > 1
                && intervals.getLast() - intervals.getFirst() > 2
                && pitched.stream().allMatch(step -> Math.abs(step.pitch() - Math.rint(step.pitch())) < ON_A_SEMITONE);
        return arpeggio ? intervals : List.of(0);
    }

    /** The same sound, going round these intervals. An arpeggio keeps its speed. */
    Wavetable playing(List<Integer> intervals) {
        int waveform = sustained().waveform();
        int dwell = Math.clamp((steps.size() - loop) / chord().size(), chord().size() > 1 ? 1 : 2, 3);
        List<Step> changed = new ArrayList<>();
        steps.stream()
                .limit(Math.min(loop, 2))
                .takeWhile(step -> !step.follows())
                .forEach(changed::add);
        int start = changed.size();
        for (int step = 0; step < intervals.size() * dwell; step++) {
            changed.add(Step.above(waveform, intervals.get(step / dwell)));
        }
        return new Wavetable(changed, start, Vibrato.NONE);
    }

    Wavetable map(UnaryOperator<Step> change) {
        return new Wavetable(steps.stream().map(change).toList(), loop, vibrato);
    }

    /** The last step that sounds the note, or else the last of all. */
    Step sustained() {
        return steps.reversed().stream().filter(Step::follows).findFirst().orElse(steps.getLast());
    }

    Stream<Step> looped() {
        return steps.stream().skip(loop);
    }

    Step step(int frame) {
        return steps.get(frame < loop ? frame : loop + (frame - loop) % (steps.size() - loop));
    }

    /** The MIDI pitch, so many frames into a note. */
    double pitch(int note, int frame) {
        Step step = step(frame);
        return step.fixed() ? step.pitch() : note + step.pitch() + vibrato.at(frame);
    }
}
