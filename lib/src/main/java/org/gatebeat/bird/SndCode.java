package org.gatebeat.bird;

import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Writes a patch as Scheme for Snd: a list of syllables, and the few functions that play it. */
final class SndCode {
    private SndCode() {}

    static String of(Patch patch, String name) {
        return BirdExport.template("bird.scm", patch, name)
                .replace(
                        "@ECHOES@",
                        each(
                                        Reflection.taps(patch.echoes()),
                                        "\n",
                                        tap -> list((double) tap.frames() / Patch.RATE, tap.gain()))
                                .indent(10)
                                .strip())
                .replace(
                        "@SYLLABLES@",
                        each(patch.syllables(), "\n", SndCode::syllable)
                                .indent(10)
                                .strip());
    }

    private static String syllable(Syllable syllable) {
        double seconds = syllable.seconds();
        return "(" + BirdExport.numbers(" ", syllable.start(), seconds)
                + "\n (" + each(syllable.voices(), "\n  ", voice -> voice(voice, seconds))
                + ")\n ("
                + each(
                        syllable.noise(),
                        "\n  ",
                        band -> "(" + BirdExport.numbers(" ", band.centre(), band.width()) + " "
                                + curve(band.level().gated(seconds)) + ")")
                + ")\n (" + each(syllable.takes(), " ", take -> list(take.delay(), take.gain(), take.semitones()))
                + "))";
    }

    private static String voice(Voice voice, double seconds) {
        return "(" + curve(voice.pitch()) + "\n   " + curve(voice.level().gated(seconds)) + "\n   ("
                + each(voice.harmonics(), " ", SndCode::curve) + ")\n   " + wobble(voice.vibrato()) + " "
                + wobble(voice.tremolo()) + " "
                + list(voice.roughness().width(), voice.roughness().depth()) + ")";
    }

    private static String wobble(Wobble wobble) {
        return list(wobble.rate(), wobble.depth(), wobble.phase());
    }

    private static String curve(Envelope envelope) {
        return envelope.size() == 1 ? BirdFile.number(envelope.value(0)) : "(" + BirdExport.points(" ", envelope) + ")";
    }

    private static String list(double... values) {
        return "(" + BirdExport.numbers(" ", values) + ")";
    }

    private static <T> String each(List<T> items, String separator, Function<T, String> text) {
        return items.stream().map(text).collect(Collectors.joining(separator));
    }
}
