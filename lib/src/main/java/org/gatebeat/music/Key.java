package org.gatebeat.music;

import java.util.Arrays;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;

/**
 * A major or minor key.
 *
 * @param tonic in semitones above C
 */
public record Key(int tonic, boolean minor) {
    private static final Pattern NAME =
            Pattern.compile("(" + PitchClass.NAME + ")[ _]*(?:M|(?i:maj|major)|(m|-|(?i:-?min|-?minor))|-major)?");

    private static final int MAJOR_SCALE = PitchClass.set(0, 2, 4, 5, 7, 9, 11);

    /** How often each degree is heard in a key: Temperley's profiles, from the Kostka-Payne corpus. */
    private static final double[] MAJOR =
            centred(new double[] {.748, .06, .488, .082, .67, .46, .096, .715, .104, .366, .057, .4});

    private static final double[] MINOR =
            centred(new double[] {.712, .084, .474, .618, .049, .46, .105, .747, .404, .067, .133, .33});

    /** The major keys whose signature has sharps. */
    private static final int SHARP_KEYS = PitchClass.set(7, 2, 9, 4, 11);

    /** C# and F#, which lead upwards even in a key of flats. */
    private static final int USUALLY_SHARP = PitchClass.set(1, 6);

    public Key {
        tonic = PitchClass.of(tonic);
    }

    /** Reads a name such as {@code Eb}, {@code F#m} or {@code C minor}. */
    public static Key parse(String name) {
        Matcher parts = NAME.matcher(name.strip());
        if (!parts.matches()) {
            throw new BadInputException("'%s' is not a key. Write one as Eb, F#m or C minor.", name);
        }
        return new Key(PitchClass.parse(parts.group(1)), parts.group(2) != null);
    }

    /** The key that best explains how long each pitch class sounds, drums apart. */
    public static Key of(Score score) {
        double[] weights = new double[PitchClass.COUNT];
        score.pitchedNotes().forEach(note -> weights[PitchClass.of(note.pitch())] += note.length());
        return of(weights);
    }

    /** The key that best explains twelve weights, one for each pitch class from C. With none it is C major. */
    public static Key of(double[] weights) {
        if (weights.length != PitchClass.COUNT) {
            throw new IllegalArgumentException(weights.length + " weights for twelve pitch classes");
        }
        return best(key -> key.fit(weights));
    }

    static Key best(ToDoubleFunction<Key> merit) {
        List<Key> keys = IntStream.range(0, 2 * PitchClass.COUNT)
                .mapToObj(index -> new Key(index, index >= PitchClass.COUNT))
                .toList();
        double[] merits = keys.stream().mapToDouble(merit).toArray();
        return keys.get(
                IntStream.range(0, merits.length).reduce(0, (best, next) -> merits[next] > merits[best] ? next : best));
    }

    /** The pitch classes of its scale, natural if minor, as a {@link PitchClass#set}. */
    public int scale() {
        return PitchClass.transpose(MAJOR_SCALE, relativeMajor());
    }

    /** The tonic of the major key that has the same scale. */
    public int relativeMajor() {
        return PitchClass.of(minor ? tonic + 3 : tonic);
    }

    /** Whether a pitch lies on its {@link #scale}. */
    public boolean contains(int pitch) {
        return PitchClass.isIn(scale(), pitch);
    }

    /** The name that a pitch has here: by the signature on the scale, and mostly flattened off it. */
    public String spell(int pitch) {
        int degree = PitchClass.of(pitch - relativeMajor());
        boolean sharps = PitchClass.isIn(SHARP_KEYS, relativeMajor());
        boolean leads = degree == 6 || (minor && degree == 8);
        return PitchClass.name(
                pitch, contains(pitch) ? sharps : leads && (sharps || PitchClass.isIn(USUALLY_SHARP, pitch)));
    }

    /** Such as "Eb major". */
    @Override
    public String toString() {
        return spell(tonic) + (minor ? " minor" : " major");
    }

    /** The correlation of the weights with this key's profile, from -1 to 1. */
    double fit(double[] weights) {
        double[] profile = minor ? MINOR : MAJOR;
        double[] heard = centred(weights);
        return IntStream.range(0, PitchClass.COUNT)
                .mapToDouble(degree -> profile[degree] * heard[PitchClass.of(tonic + degree)])
                .sum();
    }

    private static double[] centred(double[] values) {
        double mean = Arrays.stream(values).average().orElse(0);
        double norm = Math.sqrt(Arrays.stream(values)
                .map(value -> (value - mean) * (value - mean))
                .sum());
        return Arrays.stream(values)
                .map(value -> norm == 0 ? 0 : (value - mean) / norm)
                .toArray();
    }
}
