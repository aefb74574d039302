package org.gatebeat.bird;

/**
 * One more sounding of a syllable.
 *
 * @param delay seconds from the start of the syllable itself
 * @param gain times its level
 * @param semitones added to the pitch of its voices
 */
public record Repeat(double delay, double gain, double semitones) {
    /** The syllable itself. */
    static final Repeat FIRST = new Repeat(0, 1, 0);

    /** That one takes in a file. */
    static final int NUMBERS = 3;

    double ratio() {
        return ratio(semitones);
    }

    static double ratio(double semitones) {
        return StrictMath.pow(2, semitones / 12);
    }
}
