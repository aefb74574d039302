package org.gatebeat.bird;

/**
 * A factor of {@code 1 + depth * sin(2 pi (phase + rate * t))}, where t counts from the start of the syllable.
 *
 * @param rate in Hz
 * @param phase in turns
 */
public record Wobble(double rate, double depth, double phase) {
    public static final Wobble NONE = new Wobble(0, 0, 0);

    public boolean isPresent() {
        return rate > 0;
    }
}
