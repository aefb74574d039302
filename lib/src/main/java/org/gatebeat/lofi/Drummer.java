package org.gatebeat.lofi;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.gatebeat.lofi.Section.Kind;
import org.gatebeat.music.Note;

/** Plays a two-bar beat with a late snare, ghost notes, and a fill or a drop-out at the end of each section. */
final class Drummer {
    /** The force of each sixteenth of half a bar, from the calmest pattern to the busiest. */
    private static final List<String> HATS =
            List.of("70507050", "80508052", "60806083", "80538050", "80508353", "83638363");

    private static final int STEPS = Grooves.STEPS;
    private static final int LAST_BEAT = 0xF000;
    private static final double STROKE_BEATS = 0.12;

    private final Grooves grooves;
    private final Mood mood;
    private final Feel feel;
    private final SplittableRandom random;

    /** Two bars of the bass drum, with a bit for each sixteenth. */
    private final int kicks;

    private final String hats;
    private final Drum backbeatInA;
    private final double lateSeconds;
    private final List<Note> notes = new ArrayList<>();

    Drummer(Grooves grooves, Mood mood, Feel feel, SplittableRandom random) {
        this.grooves = grooves;
        this.mood = mood;
        this.feel = feel;
        this.random = random;
        int first = grooves.kick(mood.energy > 0.6 ? 4 : 3, random);
        kicks = first | grooves.answer(first, random) << STEPS;
        hats = HATS.get((int) (3 * mood.energy) + random.nextInt(3));
        backbeatInA = Chance.of(0.6 - 0.5 * mood.energy, random) ? Drum.RIM : Drum.SNARE;
        lateSeconds = random.nextDouble(0.012, 0.028);
    }

    /** Whether the beat has the bass drum on this sixteenth of the track. */
    boolean kicksAt(int step) {
        return (kicks >> (step % (2 * STEPS)) & 1) == 1;
    }

    List<Note> play(List<Section> sections) {
        for (Section section : sections) {
            int end = 4 * section.end();
            Kind kind = section.kind();
            if (kind.hasBeat()) {
                int fill = section.dropsOut() ? 0 : grooves.fill(random);
                int fillFrom = fill == 0 ? 4 * section.beatEnd() : end - STEPS + Integer.numberOfTrailingZeros(fill);
                for (int step = 4 * section.start(); step < fillFrom; step++) {
                    keepTime(step, kind);
                }
                fill(fill, end);
                if (kind == Kind.B) {
                    strike(4 * section.start(), Drum.CYMBAL, 62);
                }
            } else if (kind == Kind.OUTRO) {
                tick(4 * section.start(), 4 * section.start() + STEPS * Math.ceilDiv(section.bars(), 2));
            } else if (kind != Kind.ENDING) {
                tick(end - (kind == Kind.BREAK ? 2 * STEPS : STEPS), end - 4);
                fill(grooves.fill(random) & LAST_BEAT, end);
            }
        }
        return notes;
    }

    private void keepTime(int step, Kind kind) {
        int place = step % STEPS;
        boolean lifted = kind == Kind.B;
        if (kicksAt(step)) {
            strike(step, Drum.KICK, place == 0 ? 108 : place % 2 == 0 ? 98 : 80);
        }
        if (place % 8 == 4) {
            strike(step, lifted ? Drum.SNARE : backbeatInA, 100);
        } else if ((place == 7 || place == 9 || place == 15)
                && !kicksAt(step)
                && Chance.of(0.2 * mood.energy, random)) {
            strike(step, Drum.SNARE, 36);
        }
        int force = hats.charAt(step % 8) - '0';
        if (step % (4 * STEPS) == 4 * STEPS - 2 && Chance.of(0.4 + mood.energy / 2, random)) {
            strike(step, Drum.OPEN_HAT, 72);
        } else if (force > 0 && !Chance.of(0.04, random)) {
            strike(step, Drum.HAT, 22 + 8 * force);
        }
        if (lifted && step % 4 != 0 && (step % 4 == 2 || mood.energy > 0.2)) {
            strike(step, Drum.SHAKER, step % 2 == 0 ? 74 : 52);
        }
    }

    /** The hi-hat alone. */
    private void tick(int from, int to) {
        for (int step = from; step < to; step += 2) {
            strike(step, Drum.HAT, step % 4 == 0 ? 68 : 50);
        }
    }

    /** Swells through a pattern in the bar before {@code end}, on the snare or down the toms. */
    private void fill(int pattern, int end) {
        boolean toms = Chance.of(0.35, random);
        for (int place = 0; place < STEPS; place++) {
            if ((pattern >> place & 1) == 1) {
                Drum drum = !toms || place <= 12 ? Drum.SNARE : place == 15 ? Drum.LOW_TOM : Drum.HIGH_TOM;
                strike(end - STEPS + place, drum, place == 12 ? 92 : 28 + 3 * place + (place % 2 == 0 ? 8 : 0));
            }
        }
    }

    private void strike(int step, Drum drum, int velocity) {
        double late = drum == Drum.KICK ? 0.003 : drum.isBeaten() ? lateSeconds : lateSeconds / 2;
        notes.add(feel.play(step / 4.0, step / 4.0 + STROKE_BEATS, drum.pitch(), velocity, late));
    }
}
