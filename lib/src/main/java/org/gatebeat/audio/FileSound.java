package org.gatebeat.audio;

import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** A recording, decoded from its file each time it is read. Every fault of a decoder is put into words here. */
record FileSound(Path file, SoundFormat format) implements Sound {
    /** Decodes the first frame, so that most faults show at once. */
    static FileSound of(Path file) {
        try (Reader reader = new Reader(file)) {
            SoundFormat format = reader.decoder.format();
            if (reader.read(new float[format.channels()], 1) == 0) {
                throw new BadInputException("%s: it holds no samples. Record or export it again.", file);
            }
            return new FileSound(file, format);
        }
    }

    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public SoundReader open() {
        Reader reader = new Reader(file);
        if (!reader.decoder.format().equals(format)) {
            reader.close();
            throw new BadInputException("%s: it changed while it was in use. Try again.", file);
        }
        return reader;
    }

    private static final class Reader implements SoundReader {
        private final Path file;
        private final ByteSource source;
        private final Decoder decoder;
        private float[] decoded = {};
        private int used;
        private long samplesGiven;
        private boolean ended;

        Reader(Path file) {
            this.file = file;
            source = new ByteSource(SafeFiles.open(file));
            try {
                decoder = recognise(source).decoder(source);
            } catch (IOException | RuntimeException failure) {
                close();
                throw explain(failure, "in its header");
            }
        }

        @Override
        public int read(float[] block, int frames) {
            int channels = decoder.format().channels();
            int filled = 0;
            try {
                for (; filled < frames * channels && hasSample(); samplesGiven++) {
                    float sample = decoded[used++];
                    if (!(Math.abs(sample) <= Limits.SAMPLE_PEAK)) {
                        throw new BadInputException(
                                "sample %,d is %s, but full scale is -1 to 1. Repair it in an editor, or export it"
                                        + " again as 24-bit WAV.",
                                samplesGiven / channels, sample);
                    }
                    block[filled++] = sample;
                }
            } catch (IOException | RuntimeException failure) {
                throw explain(failure, "at sample " + samplesGiven / channels);
            }
            return filled / channels;
        }

        @Override
        public void close() {
            try {
                source.close();
            } catch (IOException failure) {
                throw BadInputException.reading(file, failure);
            }
        }

        private boolean hasSample() throws IOException {
            while (used == decoded.length && !ended) {
                float[] more = decoder.next();
                ended = more == null;
                decoded = more == null ? new float[0] : more;
                used = 0;
            }
            return !ended;
        }

        private static Codec recognise(ByteSource source) throws IOException {
            if (source.isAtEnd()) {
                throw new BadInputException("it is empty. Record or export it again.");
            }
            Optional<Codec> kind = Codec.of(source);
            if (kind.isEmpty()) {
                throw new BadInputException(
                        "it is %snot WAV, AIFF, FLAC, MP3 or Ogg Vorbis. Convert it with: ffmpeg -i FILE sound.flac",
                        Codec.foreignName(source).map(name -> name + ", ").orElse(""));
            }
            return kind.get();
        }

        private BadInputException explain(Exception failure, String place) {
            return switch (failure) {
                case BadInputException explained -> explained.in(file);
                case EOFException _ -> unreadable(place, "it is cut short", failure);
                case UnreadableException _ -> unreadable(place, String.valueOf(failure.getMessage()), failure);
                case IOException unread -> BadInputException.reading(file, unread);
                // The codec libraries meet nonsense by running off the end of an array.
                default -> unreadable(place, "it is damaged", failure);
            };
        }

        private BadInputException unreadable(String place, String cause, Exception failure) {
            return new BadInputException(
                            "%s, %s: %s. Get another copy, or convert what can be read with: ffmpeg -i FILE sound.flac",
                            file, place, cause)
                    .causedBy(failure);
        }
    }
}
