package org.gatebeat.music;

import java.util.List;
import java.util.Locale;

/** The twelve notes of the octave, counted in semitones above C, and their names. */
public final class PitchClass {
    public static final int COUNT = 12;

    /** A regular expression for a letter and its accidentals. */
    static final String NAME = "[A-Ga-g][b#♭♯]{0,2}";

    private static final String LETTERS = "C.D.EF.G.A.B";
    private static final List<String> FLATS = List.of("C", "Db", "D", "Eb", "E", "F", "Gb", "G", "Ab", "A", "Bb", "B");
    private static final List<String> SHARPS = List.of("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B");

    private PitchClass() {}

    /** Of a pitch or an interval, which may be negative. */
    public static int of(int semitones) {
        return Math.floorMod(semitones, COUNT);
    }

    /** A set of pitch classes, as a bit for each. */
    public static int set(int... semitones) {
        int set = 0;
        for (int semitone : semitones) {
            set |= 1 << of(semitone);
        }
        return set;
    }

    /** Whether a {@link #set} has the class of this pitch or interval. */
    public static boolean isIn(int set, int semitones) {
        return (set >> of(semitones) & 1) == 1;
    }

    /** A set moved up by so many semitones. */
    public static int transpose(int set, int semitones) {
        int moved = set << of(semitones);
        return (moved | moved >> COUNT) & ((1 << COUNT) - 1);
    }

    /** Reads a name that matches {@link #NAME}. */
    static int parse(String name) {
        int letter = LETTERS.indexOf(name.substring(0, 1).toUpperCase(Locale.ROOT));
        return of(letter
                + name.chars()
                        .skip(1)
                        .map(sign -> sign == '#' || sign == '♯' ? 1 : -1)
                        .sum());
    }

    static String name(int pitchClass, boolean sharp) {
        return (sharp ? SHARPS : FLATS).get(of(pitchClass));
    }
}
