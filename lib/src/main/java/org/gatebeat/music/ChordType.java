package org.gatebeat.music;

import java.util.Optional;
import org.gatebeat.job.BadInputException;

/**
 * What follows the root in a chord's name, and what it means.
 *
 * @param tones the semitones above the root, as a {@link PitchClass#set}
 */
public record ChordType(String symbol, int tones) {
    /** Reads a symbol such as {@code m7}, {@code Δ9} or {@code 7(b9,#11)}, if it is one. */
    public static Optional<ChordType> parse(String symbol) {
        return ChordSymbol.tones(symbol).map(tones -> new ChordType(symbol, tones));
    }

    /** The same, for a symbol that must be one. */
    public static ChordType of(String symbol) {
        return parse(symbol).orElseThrow(() -> new BadInputException("'%s' is not a kind of chord.", symbol));
    }

    /** Whether it has the tone so many semitones above the root. */
    public boolean has(int semitones) {
        return PitchClass.isIn(tones, semitones);
    }

    /** The family that it falls into. */
    public Quality quality() {
        if (has(3) && !has(4)) {
            return minorQuality();
        }
        if (!has(4) && (has(5) || has(2))) {
            return Quality.SUSPENDED;
        }
        if (has(11)) {
            return Quality.MAJOR_SEVENTH;
        }
        if (has(10)) {
            return has(1) || has(3) || has(8) || (has(6) && !has(7)) ? Quality.ALTERED : Quality.DOMINANT;
        }
        return has(8) && !has(7) ? Quality.AUGMENTED : has(9) ? Quality.SIXTH : Quality.MAJOR;
    }

    private Quality minorQuality() {
        if (has(6) && !has(7)) {
            return has(10) ? Quality.HALF_DIMINISHED : Quality.DIMINISHED;
        }
        if (has(10) || has(11)) {
            return has(10) ? Quality.MINOR_SEVENTH : Quality.MINOR_MAJOR_SEVENTH;
        }
        return has(9) ? Quality.MINOR_SIXTH : Quality.MINOR;
    }
}
