package org.gatebeat.bird;

import java.util.stream.Collectors;
import org.gatebeat.job.Limits;

/** Writes a patch as a Csound document. */
final class CsoundCode {
    /** An opcode takes fewer than 2,000 arguments. */
    private static final int MOST_POINTS = 990;

    private final StringBuilder orchestra = new StringBuilder();
    private final StringBuilder score = new StringBuilder();
    private int tables;

    private CsoundCode() {}

    static String of(Patch patch, String name) {
        CsoundCode code = new CsoundCode();
        for (int index = 0; index < patch.syllables().size(); index++) {
            code.add(patch.syllables().get(index), index + 1);
        }
        return BirdExport.template("bird.csd", patch, name)
                .replace("@ECHOES@", echoes(patch))
                .replace("@INSTRUMENTS@", code.orchestra.toString().strip())
                .replace("@NOTES@", code.score.toString().strip());
    }

    /** A delay line has no tap at zero. */
    private static String echoes(Patch patch) {
        return Reflection.taps(patch.echoes()).stream()
                .map(tap -> "  aechoes += " + BirdExport.numbers("", tap.gain()) + " * "
                        + (tap.frames() == 0
                                ? "gadirect"
                                : "deltapn(round(" + tap.frames() + " * sr / " + Patch.RATE + "))")
                        + "\n")
                .collect(Collectors.joining());
    }

    private void add(Syllable syllable, int instrument) {
        orchestra.append("instr ").append(instrument).append('\n');
        line("kclock = (timek() - 1) / kr");
        line("ktime = kclock - p2");
        line("ksum = 0");
        syllable.voices().forEach(voice -> add(voice, syllable.seconds()));
        for (Band band : syllable.noise()) {
            String level = curve(band.level().gated(syllable.seconds()));
            line("ksum += " + level + " * Band(kclock, " + BirdExport.numbers(", ", band.centre(), band.width()) + ")");
        }
        line("aout = ksum * p4");
        line("gadirect += aout");
        orchestra.append("endin\n\n");
        for (Repeat take : syllable.takes()) {
            score.append("i ")
                    .append(BirdExport.numbers(
                            " ",
                            instrument,
                            syllable.start() + take.delay(),
                            syllable.seconds(),
                            take.gain(),
                            take.semitones()))
                    .append('\n');
        }
    }

    private void add(Voice voice, double seconds) {
        line("khertz = " + curve(voice.pitch()) + " * 2 ^ (p5 / 12)" + wobble(voice.vibrato()));
        line("kangle Angle ktime, khertz");
        line("kwave = 0");
        for (int harmonic = 1; harmonic <= voice.harmonics().size(); harmonic++) {
            line("kwave += Partial(kangle, khertz, " + harmonic + ") * ("
                    + curve(voice.harmonics().get(harmonic - 1)) + ")");
        }
        Roughness rough = voice.roughness();
        line("ksum += kwave * " + curve(voice.level().gated(seconds)) + wobble(voice.tremolo())
                + (rough.isPresent()
                        ? " * Rough(kclock, " + BirdExport.numbers(", ", rough.width(), rough.depth()) + ")"
                        : ""));
    }

    private static String wobble(Wobble wobble) {
        return wobble.isPresent()
                ? " * Wobble(ktime, " + BirdExport.numbers(", ", wobble.rate(), wobble.depth(), wobble.phase()) + ")"
                : "";
    }

    /** Writes the envelope's table, if it needs one, and returns the expression that reads it. */
    private String curve(Envelope envelope) {
        if (envelope.size() == 1) {
            return BirdFile.number(envelope.value(0));
        }
        Limits.within("For Csound, the number of points of an envelope", envelope.size(), 1, MOST_POINTS);
        String table = "ipoints" + ++tables;
        line(table + "[] fillarray " + BirdExport.points(", ", envelope));
        return "Curve(ktime, " + table + ")";
    }

    private void line(String text) {
        orchestra.append("  ").append(text).append('\n');
    }
}
