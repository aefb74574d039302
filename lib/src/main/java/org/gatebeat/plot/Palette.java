package org.gatebeat.plot;

import java.awt.Color;
import java.util.List;

/** The colours of every picture. */
final class Palette {
    static final Color PAPER = Color.WHITE;
    static final Color INK = new Color(0x1F2430);
    static final Color FAINT_INK = new Color(0x596070);
    static final Color FRAME = new Color(0xB4BAC6);
    static final Color GRID = new Color(0xE9EBF0);

    /** From quiet to loud, rising steadily in lightness. */
    static final Ramp HEAT = new Ramp(List.of(0x05041A, 0x35106B, 0x8A2580, 0xDD4A63, 0xFC9A5C, 0xFCF7BD));

    static final Ramp BLUES = new Ramp(List.of(0xFFFFFF, 0x8DBDE6, 0x2F7BC4, 0x0B3A75));

    private static final List<Integer> SERIES =
            List.of(0x1F6FC4, 0xE4671B, 0x14966B, 0xB6439A, 0xC9A100, 0x45B3E0, 0x7A52C7, 0x8A5A3C, 0x4A4F5A);

    /** A scale of colours through evenly spaced stops. */
    record Ramp(List<Integer> stops) {
        int rgb(double share) {
            double place = Math.clamp(share, 0, 1) * (stops.size() - 1);
            int stop = Math.min((int) place, stops.size() - 2);
            int mixed = 0;
            for (int shift = 0; shift < 24; shift += Byte.SIZE) {
                int from = stops.get(stop) >> shift & 0xFF;
                int to = stops.get(stop + 1) >> shift & 0xFF;
                mixed |= (int) Math.round(from + (to - from) * (place - stop)) << shift;
            }
            return mixed;
        }
    }

    private Palette() {}

    static Color series(int index) {
        return new Color(SERIES.get(index % SERIES.size()));
    }

    /** Whether the colours have come round again by this series, so that it needs another mark of difference. */
    static boolean repeats(int index) {
        return index / SERIES.size() % 2 == 1;
    }

    static Color translucent(Color colour, int alpha) {
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), alpha);
    }
}
