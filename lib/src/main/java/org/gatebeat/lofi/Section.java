package org.gatebeat.lofi;

import java.util.List;
import org.gatebeat.music.Change;

/**
 * A stretch of a track.
 *
 * @param firstBar from 0
 * @param dropsOut whether the drums and bass rest for its last half bar
 */
public record Section(Kind kind, int firstBar, int bars, List<Change> changes, boolean dropsOut) {
    static final int BEATS = 4;

    /** Its part in the form. */
    public enum Kind {
        INTRO("Intro"),
        /** The A loop on the full band, before the melody comes in. */
        GROOVE("A"),
        A("A"),
        B("B"),
        BREAK("Break"),
        OUTRO("Outro"),
        ENDING("Ending");

        private final String label;

        Kind(String label) {
            this.label = label;
        }

        /** Its name in a chart. */
        public String label() {
            return label;
        }

        boolean hasBeat() {
            return this == GROOVE || this == A || this == B;
        }
    }

    public Section {
        changes = List.copyOf(changes);
    }

    /** In beats. */
    public int start() {
        return BEATS * firstBar;
    }

    /** In beats. */
    public int end() {
        return BEATS * (firstBar + bars);
    }

    /** The beat at which the drums and bass stop. */
    int beatEnd() {
        return !kind.hasBeat() ? start() : dropsOut ? end() - BEATS / 2 : end();
    }
}
