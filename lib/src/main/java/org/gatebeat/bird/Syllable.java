package org.gatebeat.bird;

import java.util.List;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.gatebeat.job.Limits;

/**
 * One note of a call, and its repeats.
 *
 * @param start seconds from the start of the patch
 * @param voices at most two
 */
public record Syllable(double start, double seconds, List<Voice> voices, List<Band> noise, List<Repeat> repeats) {
    static final int VOICES = 2;
    static final double SHORTEST_SECONDS = 0.004;

    public Syllable {
        Limits.within("The number of voices", voices.size(), 0, VOICES);
        voices = List.copyOf(voices);
        noise = List.copyOf(noise);
        repeats = List.copyOf(repeats);
    }

    /** One voice, sounded once. */
    public static Syllable of(double start, double seconds, Voice voice) {
        return new Syllable(start, seconds, List.of(voice), List.of(), List.of());
    }

    /** The time at which its last repeat ends. */
    public double end() {
        return start
                + seconds
                + takes().stream().mapToDouble(Repeat::delay).max().orElse(0);
    }

    /** Every sounding, the first included. */
    public List<Repeat> takes() {
        return Stream.concat(Stream.of(Repeat.FIRST), repeats.stream()).toList();
    }

    boolean isEmpty() {
        return voices.isEmpty() && noise.isEmpty();
    }

    /** The numbers that it takes in a file. */
    int parameters() {
        return isEmpty() ? 0 : Numbers.count(this);
    }

    /** The partials and bands that rendering it once takes. */
    int oscillators() {
        return noise.size()
                + voices.stream().mapToInt(voice -> voice.harmonics().size()).sum();
    }

    Syllable at(double newStart) {
        return new Syllable(newStart, seconds, voices, noise, repeats);
    }

    Syllable withVoices(List<Voice> others) {
        return new Syllable(start, seconds, others, noise, repeats);
    }

    /** With a voice replaced, or just past the last added. */
    Syllable withVoice(int index, Voice voice) {
        return withVoices(Lists.with(voices, index, voice));
    }

    Syllable withEachVoice(UnaryOperator<Voice> change) {
        return withVoices(voices.stream().map(change).toList());
    }

    Syllable withNoise(List<Band> others) {
        return new Syllable(start, seconds, voices, others, repeats);
    }

    Syllable withRepeats(List<Repeat> others) {
        return new Syllable(start, seconds, voices, noise, others);
    }

    /** With its envelopes drawn out or squeezed to this length. */
    Syllable fitted(double newSeconds) {
        return Numbers.inOrder(
                Numbers.map(this, (role, value) -> role == Role.TIME ? value / seconds * newSeconds : value));
    }

    /** One sounding as a syllable of its own. */
    Syllable alone(Repeat take) {
        double ratio = take.ratio();
        return Numbers.map(withRepeats(List.of()), (role, value) -> switch (role) {
            case START -> value + take.delay();
            case LEVEL -> value * take.gain();
            case PITCH -> value * ratio;
            default -> value;
        });
    }
}
