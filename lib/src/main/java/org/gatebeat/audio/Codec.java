package org.gatebeat.audio;

import java.io.IOException;
import java.util.Locale;
import java.util.Optional;

/** The audio formats that are read, and how each is told from its first bytes. */
enum Codec {
    WAV,
    AIFF,
    FLAC,
    MP3,
    OGG;

    private static final int HEAD_BYTES = 64;

    /** Where the first packet of an Ogg file starts, as it has a page to itself. */
    private static final int OGG_PACKET = 28;

    /** Passes any leading tags, and leaves {@code source} where a decoder starts. */
    static Optional<Codec> of(ByteSource source) throws IOException {
        source.skipId3Tags();
        String head = head(source);
        if (head.startsWith("RIFF") && head.startsWith("WAVE", 8)) {
            return Optional.of(WAV);
        }
        if (head.startsWith("FORM") && (head.startsWith("AIFF", 8) || head.startsWith("AIFC", 8))) {
            return Optional.of(AIFF);
        }
        if (head.startsWith("fLaC")) {
            return Optional.of(FLAC);
        }
        if (head.startsWith("OggS") && head.startsWith("\1vorbis", OGG_PACKET)) {
            return Optional.of(OGG);
        }
        // Other containers may hold MP3 frames.
        return foreignName(source).isEmpty() && Mp3Header.skipToFrames(source) ? Optional.of(MP3) : Optional.empty();
    }

    /** The name of a well-known format that is not read. */
    static Optional<String> foreignName(ByteSource source) throws IOException {
        String head = head(source);
        if (head.startsWith("ftyp", 4)) {
            return Optional.of("M4A or MP4");
        }
        return Optional.ofNullable(
                switch (head.substring(0, Math.min(4, head.length()))) {
                    case "RF64", "BW64" -> "RF64";
                    case "riff" -> "Wave64";
                    case "RIFX" -> "big-endian WAV";
                    case "RIFF" -> head.startsWith("AVI", 8) ? "AVI" : "RIFF without WAVE";
                    case "OggS" -> head.startsWith("OpusHead", OGG_PACKET) ? "Opus" : "Ogg without Vorbis";
                    case "caff" -> "CAF";
                    case ".snd" -> "Sun AU";
                    case "wvpk" -> "WavPack";
                    case "\u001aE\u00df\u00a3" -> "WebM or Matroska";
                    case "0&\u00b2u" -> "WMA";
                    default -> null;
                });
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    Decoder decoder(ByteSource source) throws IOException {
        return switch (this) {
            case WAV -> WavHeader.read(source);
            case AIFF -> AiffHeader.read(source);
            case FLAC -> new FlacDecoder(source);
            case MP3 -> new Mp3Decoder(source);
            case OGG -> new VorbisDecoder(source);
        };
    }

    private static String head(ByteSource source) throws IOException {
        return ByteSource.text(source.peek(HEAD_BYTES), 0, HEAD_BYTES);
    }
}
