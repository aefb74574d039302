package org.gatebeat.sid;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.machine.Socket;
import org.gatebeat.sid.machine.Video;

/**
 * A Commodore 64 tune: a 6502 program, the header that says how to run it, and a choice among its subtunes. Immutable.
 *
 * <pre>{@code
 * Tune tune = Tune.read(Path.of("song.sid")).withSubtune(2);
 * WriteLog minute = WriteLog.record(tune, 3000);
 * }</pre>
 */
public final class Tune {
    public static final String EXTENSION = "sid";

    private final String name;
    private final Header header;
    private final byte[] program;
    private final int subtune;

    Tune(String name, Header header, byte[] program, int subtune) {
        TuneFile.requireFits(header.loadAddress(), program.length);
        this.name = name;
        this.header = header;
        this.program = program;
        this.subtune = subtune;
    }

    public static Tune read(Path file) {
        return parse(SafeFiles.read(file, Limits.TUNE_BYTES), file.toString());
    }

    /** The bytes of a PSID or RSID file, which messages call {@code name}. */
    public static Tune parse(byte[] file, String name) {
        return BadInputException.naming(name, () -> TuneFile.parse(file, name));
    }

    /** Whether the file starts as a tune does. */
    public static boolean recognises(Path file) {
        return TuneFile.hasMagic(SafeFiles.head(file, TuneFile.MAGIC_BYTES));
    }

    /** The .sid files in a folder and all below it, in the order of their paths. */
    public static List<Path> find(Path folder) {
        // Ending in "." makes the walk enter a folder that is given as a link.
        try (Stream<Path> files = Files.walk(folder.resolve("."))) {
            return files.filter(file -> SafeFiles.extension(file).equals(EXTENSION) && Files.isRegularFile(file))
                    .map(file -> folder.resolve(folder.resolve(".").relativize(file)))
                    .sorted()
                    .toList();
        } catch (IOException failure) {
            throw BadInputException.reading(folder, failure);
        } catch (UncheckedIOException failure) {
            throw BadInputException.reading(folder, Objects.requireNonNull(failure.getCause()));
        }
    }

    /** A tune of these bytes, which are loaded where the header says. */
    public static Tune of(Header header, byte[] program) {
        return new Tune(header.credits().title(), header, program.clone(), header.defaultSubtune());
    }

    /** A PAL tune for one chip, whose play routine is called once a frame. */
    public static Tune ofProgram(int load, int init, int play, byte[] program, Credits credits, ChipModel model) {
        return of(
                Header.of(load, init, play, credits, Video.PAL, List.of(new Socket(Socket.FIRST, model)), false),
                program);
    }

    /** The same tune, playing this subtune, counted from 1. */
    public Tune withSubtune(int number) {
        if (number < 1 || number > header.subtunes()) {
            throw new BadInputException(
                    "%s: it has no subtune %d. Choose one from 1 to %d.", name, number, header.subtunes());
        }
        return new Tune(name, header, program, number);
    }

    /** What messages call it. */
    public String name() {
        return name;
    }

    public Header header() {
        return header;
    }

    /** The bytes that are loaded, without the load address. */
    public byte[] program() {
        return program.clone();
    }

    public int subtune() {
        return subtune;
    }

    /** Whether it is a PAL tune for one chip, with a play routine that is called once a video frame. */
    public boolean isPlain() {
        return !header.runsFreely()
                && !header.isTimed(subtune)
                && header.video() == Video.PAL
                && header.extraChips().isEmpty();
    }

    /** A .sid file. */
    public byte[] toBytes() {
        return TuneFile.toBytes(header, program);
    }
}
