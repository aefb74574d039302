package org.gatebeat.robustness;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Every reader of Gatebeat. Its samples are the files in {@link #SAMPLES} whose names end with its suffix. The tests
 * here, {@code bench/run fuzz} and {@code bench/run stress} all start from this list.
 */
@SuppressWarnings("ImmutableEnumChecker") // Its functions are static methods.
enum Reader {
    WAV(".wav", Guard.LENGTH, Readings::recording),
    AIFF(".aiff", Guard.LENGTH, Readings::recording),
    FLAC(".flac", Guard.CHECKSUM, Readings::recording),
    MP3(".mp3", Guard.LENGTH, Readings::recording),
    OGG(".ogg", Guard.CHECKSUM, Readings::recording, Checksums::ogg),
    GATES(".gates", Guard.CHECKSUM, Readings::circuit, Checksums::gates),
    BITS(".bits", Guard.CHECKSUM, Readings::program, Checksums::bits),
    BIRD(".bird", Guard.LENGTH, Readings::patch),
    SID(".sid", Guard.NONE, Readings::tune),
    WRITES(".writes.txt", Guard.NONE, Readings::writes),
    MIDI(".mid", Guard.LENGTH, Readings::score),
    CHART(".chart.txt", Guard.NONE, Readings::charts),
    TRUTH(".truth", Guard.NONE, Readings::truthTable),
    PLA(".pla", Guard.NONE, Readings::truthTable),
    PLU(".plu", Guard.NONE, Readings::truthTable),
    CSV(".csv", Guard.NONE, Readings::table),
    GZIP(".csv.gz", Guard.LENGTH, Readings::table),
    IDX(".idx", Guard.LENGTH, Readings::table),
    NUMPY(".npy", Guard.LENGTH, Readings::table),
    BLIF(".blif", Guard.NONE, Readings::imported),
    SAVED_MODEL(".json", Guard.LENGTH, Readings::imported),
    LOFI_MODEL(".lofi.safetensors", Guard.CHECKSUM, Readings::lofiModel, Checksums::safetensors),
    SID_MODEL(".sid.safetensors", Guard.CHECKSUM, Readings::sidModel, Checksums::safetensors),
    CHECKPOINT(".checkpoint.safetensors", Guard.CHECKSUM, Readings::checkpoint, Checksums::safetensors),
    SONG(".js", Guard.NONE, Readings::song),
    LINK(".link.txt", Guard.NONE, Readings::link),
    POSTFIX(".postfix.txt", Guard.NONE, Readings::postfix),
    OSC(".osc", Guard.NONE, Readings::packet);

    /** What a format has to tell damage by. */
    enum Guard {
        NONE,
        /** A cut is noticed. */
        LENGTH,
        /** So is any change that would alter what is read. */
        CHECKSUM
    }

    static final Path SAMPLES =
            Path.of(System.getProperty("gatebeat.root"), "lib/src/test/resources/org/gatebeat/robustness/samples");

    final String suffix;
    final Guard guard;
    private final BiConsumer<Path, Transcript> reading;
    private final UnaryOperator<byte[]> sealing;

    Reader(String suffix, Guard guard, BiConsumer<Path, Transcript> reading) {
        this(suffix, guard, reading, UnaryOperator.identity());
    }

    Reader(String suffix, Guard guard, BiConsumer<Path, Transcript> reading, UnaryOperator<byte[]> sealing) {
        this.suffix = suffix;
        this.guard = guard;
        this.reading = reading;
        this.sealing = sealing;
    }

    /** The reader that a file of this name is meant for. */
    static Reader of(Path file) {
        return Arrays.stream(values())
                .filter(reader -> file.toString().endsWith(reader.suffix))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(file + " has no reader"));
    }

    static List<Path> filesIn(Path folder) {
        try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    List<Path> samples() {
        return filesIn(SAMPLES).stream().filter(file -> of(file) == this).toList();
    }

    /** Saves {@code content} in the folder, reads it, puts what was read to use, and tells what came of it. */
    String read(byte[] content, Path folder) throws IOException {
        Transcript transcript = new Transcript();
        reading.accept(Files.write(file(folder), content), transcript);
        return transcript.toString();
    }

    Path file(Path folder) {
        return folder.resolve("input" + suffix);
    }

    /** The content with its checksums made right, so that damage reaches the code behind them. */
    byte[] sealed(byte[] content) {
        return sealing.apply(content.clone());
    }

    /** Whether it takes the other's files too, since it goes by content. */
    boolean isAkinTo(Reader other) {
        return Stream.of(
                        List.of(this),
                        List.of(WAV, AIFF, FLAC, MP3, OGG),
                        List.of(CSV, GZIP, IDX, NUMPY),
                        List.of(BLIF, SAVED_MODEL))
                .anyMatch(family -> family.contains(this) && family.contains(other));
    }
}
