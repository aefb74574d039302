package org.gatebeat.plot;

import org.gatebeat.audio.Sound;

/**
 * A small spectrogram as numbers, for a page to draw.
 *
 * @param levels column after column, each from 0 Hz up. An unsigned byte is how many decibels that cell lies below
 *     full scale
 */
@SuppressWarnings("ArrayRecordComponent") // JSON carries an array of bytes as compact text.
public record Sonogram(int columns, int rows, double seconds, double hertz, byte[] levels) {
    private static final int COLUMNS = 480;
    private static final int ROWS = 192;
    private static final int FAINTEST_DB = 255;

    /** Of a finite sound, which is read once. */
    public static Sonogram of(Sound sound) {
        Portrait portrait = new Portrait(sound);
        double step = portrait.seconds() / COLUMNS;
        byte[] levels = new byte[COLUMNS * ROWS];
        for (int column = 0; column < COLUMNS; column++) {
            double[] power = portrait.spectrum(column * step, (column + 1) * step);
            for (int row = 0; row < ROWS; row++) {
                double below = -10 * Math.log10(Spectrogram.strongest(power, row, (power.length - 1.0) / ROWS));
                levels[column * ROWS + row] = (byte) Math.clamp(Math.round(below), 0, FAINTEST_DB);
            }
        }
        return new Sonogram(COLUMNS, ROWS, portrait.seconds(), portrait.rate() / 2, levels);
    }
}
