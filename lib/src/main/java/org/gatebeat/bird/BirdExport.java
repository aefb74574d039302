package org.gatebeat.bird;

import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Collectors;

/**
 * The forms in which a patch is written. In Csound and in Snd it gives the samples that it does here, noise included.
 */
public enum BirdExport {
    /** A Csound document with an instrument for each syllable and a note for each sounding. */
    CSOUND("csd"),
    /** Scheme for Snd that defines {@code (NAME-bird start amplitude)}. */
    SND("scm"),
    /** The patch itself. */
    BIRD(BirdFile.EXTENSION);

    private static final int LONGEST_NAME = 40;

    private final String extension;

    BirdExport(String extension) {
        this.extension = extension;
    }

    public static Optional<BirdExport> byExtension(String extension) {
        return Arrays.stream(values())
                .filter(form -> form.extension.equals(extension))
                .findFirst();
    }

    public String extension() {
        return extension;
    }

    /** Of {@code name}, only ASCII letters and digits reach the code. */
    public String text(Patch patch, String name) {
        String words =
                name.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]+", "-").replaceAll("^[-0-9]+", "");
        words = words.substring(0, Math.min(words.length(), LONGEST_NAME)).replaceAll("-$", "");
        String identifier = (words.isEmpty() ? "my" : words) + "-bird";
        return switch (this) {
            case CSOUND -> CsoundCode.of(patch.tidied(), identifier);
            case SND -> SndCode.of(patch.tidied(), identifier);
            case BIRD -> BirdFile.text(patch);
        };
    }

    /** A template with the constants of the synthesis, and the times of the whole patch, filled in. */
    static String template(String resource, Patch patch, String name) {
        return Aviary.resource(resource)
                .replace("@NAME@", name)
                .replace("@SECONDS@", numbers("", (double) patch.frames() / Patch.RATE))
                .replace("@ECHO_FADE@", BirdFile.number(EchoReader.FADE_SECONDS))
                .replace("@RING@", numbers("", Reflection.ring(patch.echoes())))
                .replace("@RATE@", BirdFile.number(Patch.RATE))
                .replace("@FADE_FROM@", BirdFile.number(Synth.FADE_FROM))
                .replace("@FADE_TO@", BirdFile.number(Synth.FADE_TO))
                .replace("@TABLE_SIZE@", BirdFile.number(Noise.TABLE_SIZE))
                .replace("@MULTIPLIER@", BirdFile.number(Noise.MULTIPLIER))
                .replace("@MODULUS@", BirdFile.number(Noise.MODULUS))
                .replace("@HEIGHT@", BirdFile.number(Noise.HEIGHT))
                .replace("@STRIDE@", BirdFile.number(Noise.STRIDE));
    }

    /** Each rounded to nine decimals, with a separator between them. */
    static String numbers(String separator, double... values) {
        return Arrays.stream(values)
                .mapToObj(value -> BirdFile.number(Math.rint(value * 1e9) / 1e9))
                .collect(Collectors.joining(separator));
    }

    /** Time, value, time, value and so on. */
    static String points(String separator, Envelope envelope) {
        return numbers(separator, envelope.pairs());
    }
}
