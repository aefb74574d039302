package org.gatebeat.sid.notes;

import org.gatebeat.job.Limits;

/** The shape of a note's loudness, as the chip's four numbers from 0 to 15. */
public record Adsr(int attack, int decay, int sustain, int release) {
    private static final int MOST = 15;

    /** The data sheet's times for a whole decay or release. */
    private static final double[] FALL_SECONDS = {
        .006, .024, .048, .072, .114, .168, .204, .24, .3, .75, 1.5, 2.4, 3, 9, 15, 24
    };

    /** The share of such a fall that passes before it is about 20 dB down. */
    private static final double LOUD_SHARE = 0.45;

    public Adsr {
        Limits.within("An attack", attack, 0, MOST);
        Limits.within("A decay", decay, 0, MOST);
        Limits.within("A sustain", sustain, 0, MOST);
        Limits.within("A release", release, 0, MOST);
    }

    /** From four hexadecimal digits, as trackers show them. */
    static Adsr of(int digits) {
        return new Adsr(digits >> 12, digits >> 8 & MOST, digits >> 4 & MOST, digits & MOST);
    }

    int attackDecay() {
        return attack << 4 | decay;
    }

    int sustainRelease() {
        return sustain << 4 | release;
    }

    /** About how long a note is still heard as such after its gate closes. */
    double ringSeconds() {
        return LOUD_SHARE * FALL_SECONDS[release] * Math.max(sustain, MOST / 3) / MOST;
    }

    /** 1 for the same envelope, and towards 0 for an unlike one. */
    double likeness(Adsr other) {
        int distance = Math.abs(attack - other.attack)
                + Math.abs(decay - other.decay)
                + Math.abs(sustain - other.sustain)
                + Math.abs(release - other.release)
                + ((sustain == 0) == (other.sustain == 0) ? 0 : MOST);
        return 6.0 / (6 + distance);
    }
}
