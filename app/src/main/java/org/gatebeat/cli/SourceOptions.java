package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.List;
import org.gatebeat.OpenOptions;
import org.gatebeat.Source;
import org.gatebeat.bird.Aviary;
import org.gatebeat.bytebeat.Presets;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Names a sound: a file, or a bytebeat in any of its forms. */
class SourceOptions {
    private static final String SOUND_HELP =
            "A WAV, AIFF, FLAC, MP3 or Ogg Vorbis recording; a ${bundle:machines} file; a"
                    + " bytebeat's share link, in quotes; song:NAME (" + Presets.LISTED + "); or bird:NAME ("
                    + Aviary.LISTED
                    + ").";

    @Parameters(arity = "0..1", paramLabel = "SOUND", description = SOUND_HELP)
    @Nullable
    String named;

    @Option(names = "--expr", order = 98, paramLabel = "TEXT", description = "A bytebeat, in place of SOUND.")
    @Nullable
    String expression;

    @Option(
            names = "--mode",
            order = 99,
            paramLabel = "KIND",
            description = "Of a bytebeat: byte, signed, float or func. Default: its own, or else byte.")
    @Nullable
    Mode mode;

    @Option(
            names = "--rate",
            order = 100,
            paramLabel = "HZ",
            converter = Numbers.Positive.class,
            description = "The clock of a machine. A recording is resampled to it.")
    @Nullable
    Double rate;

    final boolean isGiven() {
        return named != null || expression != null;
    }

    final Source source() {
        BadUsage.notBoth("SOUND", named, "--expr", expression);
        if (expression != null) {
            return Source.of(Song.parse(expression), "--expr");
        }
        if (named == null) {
            throw new BadUsage("Missing required parameter: 'SOUND'");
        }
        return Source.parse(named);
    }

    /** The files that must not be overwritten. */
    static List<Path> inputs(Source source) {
        return source.file().stream().toList();
    }

    /** What the flags ask, all of which must suit {@code source}. */
    final OpenOptions optionsFor(Source source) {
        OpenOptions options = asked();
        // Looking at the file comes first, since a fault there is no fault of the flags.
        source.requireSuited(OpenOptions.PLAIN);
        return BadUsage.blamingFlags(() -> {
            source.requireSuited(options);
            return options;
        });
    }

    OpenOptions asked() {
        OpenOptions options = mode == null ? OpenOptions.PLAIN : OpenOptions.PLAIN.withMode(mode);
        return rate == null ? options : options.withRate(rate);
    }
}
