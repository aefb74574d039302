package org.gatebeat.sid.compose.writes;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.compose.Draft;
import org.gatebeat.sid.compose.NextToken;
import org.gatebeat.sid.compose.Request;
import org.gatebeat.sid.compose.Study;
import org.gatebeat.sid.compose.Unusable;

/** A tune as register writes and frame marks. A write is {@code register << 8 | value}. */
final class Commands implements Study, NextToken.Tokens {
    static final int REGISTERS = Registers.COUNT;
    static final int VALUES = 256;

    /** The register of a frame mark, whose value is 0. */
    static final int FRAME = REGISTERS;

    static final int FRAME_MARK = FRAME * VALUES;

    /** More than this many writes a frame, on average, play samples and not notes. */
    private static final int MOST_WRITES_A_FRAME = 100;

    /**
     * A drawn frame ends after this many writes, which a packed tune can still play in time. The first may have twice.
     */
    private static final int MOST_DRAWN_WRITES = 60;

    private static final int OPENING_FRAMES = 750;

    private final short[] commands;
    private final int frames;

    Commands(int[] commands) {
        this.commands = new short[commands.length];
        for (int index = 0; index < commands.length; index++) {
            this.commands[index] = (short) commands[index];
        }
        frames = (int)
                Arrays.stream(commands).filter(command -> command == FRAME_MARK).count();
    }

    /** Plays the tune, and keeps every write in order, those of its init routine too. */
    static Commands of(Tune tune, int frames) {
        Unusable.requirePlain(tune);
        WriteLog log = WriteLog.record(tune, frames);
        if (log.size() == 0) {
            throw Unusable.because("no writes to the chip");
        }
        if (log.size() > (long) MOST_WRITES_A_FRAME * (frames + REGISTERS)) {
            throw Unusable.because("too many writes a frame");
        }
        int[] commands = new int[log.size() + log.frames()];
        for (int frame = 0; frame < log.frames(); frame++) {
            for (int write = log.start(frame); write < log.end(frame); write++) {
                commands[write + frame] = log.register(write) * VALUES + log.value(write);
            }
            commands[log.end(frame) + frame] = FRAME_MARK;
        }
        return new Commands(commands);
    }

    /** What a model hears of the request's prime. */
    static Optional<Commands> prime(Request request) {
        return request.prime().map(tune -> of(tune, OPENING_FRAMES));
    }

    /** Draws a tune. After an opening, it starts by putting the chip into the state that the opening left. */
    static Draft drawn(NextToken.Writer writer, Optional<Commands> opening, Request request, BooleanSupplier stopped) {
        IntStream.Builder drawn = IntStream.builder();
        opening.ifPresent(heard -> {
            int[] state = new int[REGISTERS + 1];
            state[Registers.MODE_VOLUME] = Registers.FULL_VOLUME;
            for (int command : heard.commands) {
                writer.force(command);
                state[command / VALUES] = command % VALUES;
            }
            IntStream.range(0, REGISTERS).forEach(register -> drawn.add(register * VALUES + state[register]));
        });
        for (int frame = 0; frame == 0 || (frame < request.frames() && !stopped.getAsBoolean()); frame++) {
            int room = (frame == 0 ? 2 : 1) * MOST_DRAWN_WRITES;
            for (int command = writer.draw(); command != FRAME_MARK; command = writer.draw()) {
                drawn.add(command);
                if (--room == 0) {
                    writer.force(FRAME_MARK);
                    break;
                }
            }
            drawn.add(FRAME_MARK);
        }
        Commands tune = new Commands(drawn.build().toArray());
        ChipModel chip = request.prime().map(prime -> prime.header().model()).orElse(ChipModel.MOS6581);
        return Draft.of(new Draft.Log(tune.log(), chip), tune.units());
    }

    /** The loss of a model that spends {@code nats} on the tunes, by the command and by the frame. */
    static Map<String, Double> figures(double nats, List<Commands> tunes) {
        return Map.of(
                "nats_per_command",
                        nats / tunes.stream().mapToLong(Commands::length).sum(),
                "nats_per_frame",
                        nats / tunes.stream().mapToLong(tune -> tune.frames).sum());
    }

    @Override
    public int length() {
        return commands.length;
    }

    @Override
    public int at(int index) {
        return commands[index];
    }

    /** The commands of the first frames, as many as a prime has. */
    int[] opening() {
        int end = 0;
        for (int frame = 0; frame < Math.min(frames, OPENING_FRAMES); end++) {
            frame += commands[end] == FRAME_MARK ? 1 : 0;
        }
        return IntStream.range(0, end).map(this::at).toArray();
    }

    private WriteLog log() {
        WriteLog.Builder log = new WriteLog.Builder();
        for (int command : commands) {
            if (command == FRAME_MARK) {
                log.frame();
            } else {
                log.poke(command / VALUES, command % VALUES);
            }
        }
        return log.build();
    }

    @Override
    public long bytes() {
        return (long) Short.BYTES * commands.length;
    }

    /** A hash of the registers after each frame that changes them, so that shared silence counts for nothing. */
    @Override
    public int[] units() {
        int[] hashes = new int[frames];
        int count = 0;
        byte[] state = new byte[REGISTERS];
        for (int command : commands) {
            if (command != FRAME_MARK) {
                state[command / VALUES] = (byte) command;
            } else {
                hashes[count] = Arrays.hashCode(state);
                count += count == 0 || hashes[count] != hashes[count - 1] ? 1 : 0;
            }
        }
        return Arrays.copyOf(hashes, count);
    }
}
