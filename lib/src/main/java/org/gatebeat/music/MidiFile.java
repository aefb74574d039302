package org.gatebeat.music;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import javax.sound.midi.InvalidMidiDataException;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.Sequence;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/**
 * Reads Standard MIDI Files of types 0, 1 and 2, bare or in a RIFF wrapper, and writes type 1.
 *
 * <pre>{@code
 * Score score = MidiFile.read(Path.of("song.mid"));
 * System.out.println(Key.of(score));
 * }</pre>
 *
 * <p>The sustain pedal lengthens notes. Pitch bends, tuning, volume and expression become the score's {@link Control}s.
 * Other controllers are passed over.
 */
public final class MidiFile {
    /** The extensions that MIDI files go by. */
    public static final List<String> EXTENSIONS = List.of("mid", "midi", "kar", "rmi", "smf");

    static final int TRACK_NAME = 0x03;
    static final int END_OF_TRACK = 0x2F;
    static final int SET_TEMPO = 0x51;
    static final int TIME_SIGNATURE = 0x58;
    static final double MICROSECONDS_A_MINUTE = 60e6;

    private static final int RIFF_HEADER = 12;
    private static final int CHUNK_HEADER = 8;
    private static final int HEADER = 14;
    private static final int TYPE_AT = 8;
    private static final int TRACKS_AT = 10;

    /** The JDK keeps several objects for each event, which may be two bytes. */
    private static final int HEAP_PER_BYTE = 100;

    private MidiFile() {}

    /** Whether the file starts as a MIDI file does. */
    public static boolean recognises(Path file) {
        if (!Files.isRegularFile(file)) {
            return false;
        }
        byte[] head = SafeFiles.head(file, RIFF_HEADER);
        return says(head, 0, "MThd") || isWrapped(head);
    }

    public static Score read(Path file) {
        byte[] bytes = SafeFiles.read(file, Limits.MUSIC_FILE_BYTES);
        return BadInputException.naming(file, () -> parse(bytes));
    }

    /** Reads the bytes of a file. */
    public static Score parse(byte[] file) {
        Limits.requireHeap("Reading it", (long) HEAP_PER_BYTE * file.length);
        ByteBuffer bytes = ByteBuffer.wrap(isWrapped(file) ? unwrap(file) : file.clone());
        if (bytes.limit() < HEADER || !says(bytes.array(), 0, "MThd")) {
            throw new BadInputException("it is not a MIDI file, which starts with MThd. Export it as one.");
        }
        requireWholeTracks(bytes.array());
        // The JDK refuses type 2, which differs from type 1 only in that its tracks play in turn.
        boolean inTurn = bytes.getShort(TYPE_AT) == 2;
        if (inTurn) {
            bytes.putShort(TYPE_AT, (short) 1);
        }
        Sequence sequence;
        try {
            sequence = MidiSystem.getSequence(new ByteArrayInputStream(bytes.array()));
        } catch (InvalidMidiDataException | IOException | RuntimeException failure) {
            throw new BadInputException("its MIDI header or events are damaged. Export it again.").causedBy(failure);
        }
        return MidiReader.score(sequence, inTurn);
    }

    public static void write(Score score, Path file) {
        SafeFiles.write(file, draft -> Files.write(draft, bytes(score)));
    }

    /** The file that {@link #write} writes: a track for the tempo, then one for each part. */
    public static byte[] bytes(Score score) {
        return MidiWriter.bytes(score);
    }

    /** The JDK would drop a track that is cut short without a word. */
    private static void requireWholeTracks(byte[] file) {
        ByteBuffer bytes = ByteBuffer.wrap(file);
        int tracks = bytes.getChar(TRACKS_AT);
        long at = 0;
        for (int track = 0; track < tracks; ) {
            long start = at;
            at += CHUNK_HEADER;
            at += at > bytes.limit() ? 0 : Integer.toUnsignedLong(bytes.getInt((int) start + 4));
            if (at > bytes.limit()) {
                throw new BadInputException(
                        "it ends at byte %,d, before the end of track %d of %d. Copy or export it again.",
                        bytes.limit(), track + 1, tracks);
            }
            track += says(file, (int) start, "MTrk") ? 1 : 0;
        }
    }

    private static boolean isWrapped(byte[] bytes) {
        return says(bytes, 0, "RIFF") && says(bytes, CHUNK_HEADER, "RMID");
    }

    private static byte[] unwrap(byte[] riff) {
        ByteBuffer bytes = ByteBuffer.wrap(riff).order(ByteOrder.LITTLE_ENDIAN);
        for (long at = RIFF_HEADER; at + CHUNK_HEADER <= riff.length; ) {
            long size = Integer.toUnsignedLong(bytes.getInt((int) at + 4));
            long start = at + CHUNK_HEADER;
            if (says(riff, (int) at, "data")) {
                return Arrays.copyOfRange(riff, (int) start, (int) Math.min(riff.length, start + size));
            }
            at = start + size + size % 2;
        }
        throw new BadInputException("its RIFF wrapper holds no MIDI data. Export it again.");
    }

    private static boolean says(byte[] bytes, int at, String tag) {
        return at + tag.length() <= bytes.length
                && tag.equals(new String(bytes, at, tag.length(), StandardCharsets.US_ASCII));
    }
}
