package org.gatebeat.sid.compose;

import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.Piece;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.sid.Header;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.cpu.Memory;

/**
 * Tunes as the bytes of their programs, which must share their load, init and play addresses.
 *
 * <p>One wrong byte of code usually ends a program. So beside the byte before, the model is given its address and
 * hashes of the last few bytes, with which it can learn a common player by heart.
 */
public final class ProgramBytes implements Representation<ProgramBytes.Program> {
    /** Stands before a program's first byte, and after its last. */
    private static final int BOUNDARY = 256;

    private static final int OFFSETS = 1 << 12;
    private static final int HASHES = (1 << 15) - 1;

    private static final int PIECE_BYTES = 256;
    private static final int JUDGED_PIECES = 512;

    /** A program usually opens with a jump to init and a jump to play, which tell one player from another. */
    private static final int JUMP_BYTES = 6;

    /** A drawn program ends at this length, which nine in ten training programs keep within. */
    private static final String LENGTH = "length";

    private static final String ADDRESSES = "addresses";
    private static final NextToken TOKENS = new NextToken(
            new LstmShape(List.of(BOUNDARY + 1, OFFSETS, HASHES, HASHES), List.of(BOUNDARY + 1), 32, 128, 1),
            (program, offset) -> new int[] {
                offset == 0 ? BOUNDARY : program.at(offset - 1),
                Math.min(offset, OFFSETS - 1),
                offset < OFFSETS ? hash(program, Math.min(offset, JUMP_BYTES), JUMP_BYTES, offset) : Piece.ABSENT,
                hash(program, offset, 4, 0)
            });

    /** The bytes of a tune, and then the boundary. */
    static final class Program implements Study, NextToken.Tokens {
        private final String addresses;
        private final byte[] bytes;

        private Program(Tune tune) {
            Header header = tune.header();
            addresses = String.format(
                    Locale.ROOT, "%04X %04X %04X", header.loadAddress(), header.initAddress(), header.playAddress());
            bytes = tune.program();
        }

        @Override
        public int length() {
            return bytes.length + 1;
        }

        @Override
        public int at(int index) {
            return index < bytes.length ? bytes[index] & 0xFF : BOUNDARY;
        }

        @Override
        public long bytes() {
            return bytes.length;
        }

        @Override
        public int[] units() {
            return IntStream.range(0, bytes.length).map(this::at).toArray();
        }
    }

    @Override
    public String name() {
        return "program";
    }

    @Override
    public String unit() {
        return "bytes";
    }

    /** Leaves out the rare bytes, of which thousands of draws would otherwise hit some. */
    @Override
    public Sampling sampling() {
        return new Sampling(0.7, 0.9);
    }

    @Override
    public boolean packs() {
        return false;
    }

    @Override
    public Program read(Tune tune, int frames) {
        Unusable.requirePlain(tune);
        return new Program(tune);
    }

    /** Keeps those with the commonest addresses. */
    @Override
    public List<Program> select(List<Program> tunes) {
        return Collections.max(
                tunes.stream()
                        .collect(Collectors.groupingBy(tune -> tune.addresses, LinkedHashMap::new, Collectors.toList()))
                        .values(),
                Comparator.comparingInt(List::size));
    }

    @Override
    public Course prepare(Holdout<Program> tunes, Job job) {
        long[] lengths =
                tunes.training().stream().mapToLong(Program::bytes).sorted().toArray();
        long bytes = Arrays.stream(lengths).sum();
        return new Course(
                TOKENS.shape(),
                Map.of(
                        ADDRESSES,
                        tunes.training().getFirst().addresses,
                        LENGTH,
                        String.valueOf(lengths[lengths.length * 9 / 10])),
                TOKENS.pieces(tunes.training(), PIECE_BYTES, Integer.MAX_VALUE),
                TOKENS.pieces(tunes.validation(), PIECE_BYTES, JUDGED_PIECES),
                LstmOptions.of(Math.clamp(bytes / 200, 300, 5000))
                        .withBatch(128)
                        .withUnroll(32)
                        .withLearningRate(0.01));
    }

    /** A prime gives the first half of its bytes, which mostly is its player. */
    @Override
    public Draft generate(Lstm model, Request request, SplittableRandom random, BooleanSupplier stopped) {
        String addresses = model.metadata().getOrDefault(ADDRESSES, "");
        String longest = model.metadata().getOrDefault(LENGTH, "");
        if (!addresses.matches("\\p{XDigit}{4}( \\p{XDigit}{4}){2}") || !longest.matches("\\d{1,5}")) {
            throw new BadInputException("The model does not say where its programs load. Train it again.");
        }
        int[] places = Arrays.stream(addresses.split(" "))
                .mapToInt(hex -> Integer.parseInt(hex, 16))
                .toArray();
        NextToken.Stream stream = TOKENS.stream(model, request.sampling(), random);
        request.prime().ifPresent(tune -> {
            Program prime = new Program(tune);
            if (!prime.addresses.equals(addresses)) {
                throw new BadInputException(
                        "%s: its load, init and play addresses are %s, and the model's are %s. Prime from a tune"
                                + " with the same.",
                        tune.name(), prime.addresses, addresses);
            }
            stream.prime(prime, prime.length() / 2);
        });
        int length = stream.length();
        int room = Math.min(Integer.parseInt(longest), Memory.SIZE - places[0]);
        while (length < room && !stopped.getAsBoolean() && stream.draw() != BOUNDARY) {
            length++;
        }
        byte[] bytes = new byte[Math.max(1, length)];
        IntStream.range(0, length).forEach(index -> bytes[index] = (byte) stream.at(index));
        Tune tune = Tune.ofProgram(places[0], places[1], places[2], bytes, Composer.CREDITS, ChipModel.MOS6581);
        return Draft.of(new Draft.Program(tune), stream.range(0, length));
    }

    @Override
    public Map<String, Double> measure(Lstm model, List<Program> validation, Job job) {
        return Map.of("nats_per_byte", model.loss(TOKENS.whole(validation), job).perTarget());
    }

    private static int hash(NextToken.Tokens program, int end, int count, int seed) {
        long hash = seed;
        for (int index = Math.max(0, end - count); index < end; index++) {
            hash = (hash * 257 + program.at(index) + 1) * 0x9E3779B97F4A7C15L;
        }
        return (int) ((hash >>> Integer.SIZE) % HASHES);
    }
}
