package org.gatebeat.sid.pack;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.Header;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.cpu.Assembler;
import org.gatebeat.sid.cpu.Assembler.Program;
import org.gatebeat.sid.machine.Socket;

/**
 * Makes a playable tune from register writes. Every write is kept, in its frame and its order; repeats are stored once.
 *
 * <pre>{@code
 * Packed packed = Packer.pack(WriteText.read(Path.of("song.txt")), PackOptions.DEFAULT);
 * Files.write(Path.of("song.sid"), packed.sid());
 * }</pre>
 */
public final class Packer {
    /** Where BASIC programs load. */
    private static final int LOAD = 0x0801;

    /** Where the devices start. LOAD would write to them. */
    private static final int END = 0xD000;

    /** Sizes of the shortest phrase, from the quickest to play to the smallest. */
    private static final int[] LEAST_PHRASES = {24, 10, 4};

    /** A log is tried at this many writes first, and then at twice as many, so that a huge one is refused quickly. */
    private static final int FIRST_TRY_WRITES = 1 << 18;

    private static final String SOURCE = source();

    private final WriteLog log;
    private final PackOptions options;
    private final int chips;
    private final boolean timed;

    private Packer(WriteLog log, PackOptions options) {
        this.log = log;
        this.options = options;
        chips = log.chips();
        timed = log.frameCycles() != log.video().frameCycles();
    }

    public static Packed pack(WriteLog log, PackOptions options) {
        if (log.frames() == 0) {
            throw new BadInputException("There are no frames to pack. Give at least one.");
        }
        for (int frame = 0; frame < log.frames(); frame++) {
            if (log.end(frame) - log.start(frame) > Limits.PACKED_FRAME_WRITES) {
                throw new BadInputException(
                        "Frame %,d has %,d writes, but the player takes %,d at most. Spread them over more frames.",
                        frame + 1, log.end(frame) - log.start(frame), Limits.PACKED_FRAME_WRITES);
            }
        }
        return new Packer(log, options).fit();
    }

    /**
     * Size grows with length, if not quite steadily, so the longest that fits is found by doubling and then halving.
     */
    private Packed fit() {
        Optional<Packed> best = Optional.empty();
        int fits = 0;
        int tooLong = log.frames() + 1;
        long firstTry = (long) FIRST_TRY_WRITES * log.frames() / (log.size() + log.frames());
        while (tooLong - fits > 1 + (tooLong > log.frames() ? 0 : fits / 100)) {
            int frames = tooLong > log.frames()
                    ? Math.clamp(Math.max(firstTry, 2L * fits), 1, log.frames())
                    : (fits + tooLong) / 2;
            Optional<Packed> packed = attempt(log.first(frames));
            if (packed.isPresent()) {
                fits = frames;
                best = packed;
            } else {
                tooLong = frames;
            }
        }
        if (fits < log.frames() && !options.cut()) {
            throw new BadInputException(
                    "Only %,d of the %,d frames (%.0f s of %.0f s) fit in the machine's memory. Shorten it, or keep"
                            + " those with --cut.",
                    fits, log.frames(), fits / log.frameRate(), log.seconds());
        }
        return best.orElseThrow();
    }

    private Optional<Packed> attempt(WriteLog part) {
        Limits.requireHeap("Packing", 40L * (part.size() + part.frames()));
        Streams streams = new Streams(part, chips, options.loop());
        Program player = player(streams);
        Grammar grammar = new Grammar(streams.toArrays());
        for (int leastBytes : LEAST_PHRASES) {
            ByteArrayOutputStream program = new ByteArrayOutputStream();
            program.writeBytes(player.bytes());
            program.writeBytes(streams.openingRegisters());
            program.writeBytes(streams.openingValues());
            program.writeBytes(Phrases.layOut(grammar, player.address("data"), leastBytes));
            if (LOAD + program.size() <= END) {
                return Optional.of(
                        new Packed(Tune.of(header(player), program.toByteArray()), part.frames(), part.seconds()));
            }
        }
        return Optional.empty();
    }

    private Program player(Streams streams) {
        return Assembler.assemble(
                LOAD,
                SOURCE,
                Map.ofEntries(
                        Map.entry("ORDER", 2 * Streams.ORDER),
                        Map.entry("STREAMS", streams.count()),
                        Map.entry("CHIP_BYTES", chips * Registers.SPAN),
                        Map.entry("MORE", Streams.MORE),
                        Map.entry("END_OF_TUNE", Streams.END_OF_TUNE),
                        Map.entry("FIRST_RUN", Phrases.FIRST_RUN),
                        Map.entry("OPENING_WRITES", streams.openingValues().length),
                        Map.entry("OPENING_MARK", streams.openingMark()),
                        Map.entry("LOOPS", options.loop() ? 1 : 0),
                        Map.entry("TIMED", timed ? 1 : 0),
                        Map.entry("LATCH", log.frameCycles() - 1)));
    }

    private Header header(Program player) {
        List<Socket> sockets = IntStream.range(0, chips)
                .mapToObj(chip -> new Socket(Socket.FIRST + chip * Registers.SPAN, options.model()))
                .toList();
        return Header.of(
                LOAD, player.address("init"), player.address("play"), options.credits(), log.video(), sockets, timed);
    }

    private static String source() {
        try (InputStream in = Objects.requireNonNull(Packer.class.getResourceAsStream("player.s"))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
