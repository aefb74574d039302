package org.gatebeat.circuit;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.gatebeat.job.Aligned;
import org.gatebeat.job.Limits;

/**
 * Runs a circuit's gates and sums on {@link #ROWS} rows at once, one bit a row in each vector. Threads may share it; each
 * fills and runs a {@link Tile} of its own.
 *
 * <pre>{@code
 * int[] scores = new Evaluator(circuit).run(bytePerInput, rows, 1);   // a number for each row and output group
 * }</pre>
 */
public final class Evaluator {
    /** The rows of a tile. */
    public static final int ROWS = SliceKernel.WORDS * Long.SIZE;

    /** A block holds a word for each row, or 64 slices. The gap keeps a row's words in different cache sets. */
    private static final int BLOCK = ROWS + SliceKernel.WORDS;

    private static final int ZERO_SLICE = Aligned.LEAD_BYTES / Long.BYTES;
    private static final int FIRST_INPUT = ZERO_SLICE + SliceKernel.WORDS;

    /** The making of one binary digit of a group's number. */
    private record Digit(List<Integer> terms, int place) {}

    private final int inputs;
    private final int inputBlocks;
    private final SliceProgram program;
    private final int carries;
    private final int firstOutput;
    private final int memoryWords;
    private final int[][] digitTerms;
    private final int[] digitPlaces;

    /** For each group, the bit where its number starts among a row's output words, and its mask. */
    private final int[] fieldStarts;

    private final int[] fieldMasks;
    private final Queue<Tile> spareTiles = new ConcurrentLinkedQueue<>();

    public Evaluator(Circuit circuit) {
        List<OutputGroup> groups = circuit.groups();
        inputs = circuit.netlist().inputs();
        inputBlocks = Math.ceilDiv(inputs, Long.SIZE);
        int[] places = IntStream.rangeClosed(0, inputs)
                .map(wire -> wire == 0 ? ZERO_SLICE : slice(FIRST_INPUT, wire - 1))
                .toArray();
        program = new SliceProgram(circuit.heldNetlist().folded(), places, FIRST_INPUT + inputBlocks * BLOCK);
        carries = program.end();
        int widest = groups.stream().mapToInt(OutputGroup::wires).max().orElseThrow();
        firstOutput = carries + (widest / 2 + 1) * SliceKernel.WORDS;

        fieldStarts = new int[groups.size()];
        fieldMasks = new int[groups.size()];
        List<Digit> digits = new ArrayList<>();
        int bit = 0;
        for (int index = 0, wire = 0; index < groups.size(); index++) {
            OutputGroup group = groups.get(index);
            if (bit % Long.SIZE + group.bits() > Long.SIZE) {
                bit += Long.SIZE - bit % Long.SIZE;
            }
            fieldStarts[index] = bit;
            fieldMasks[index] = (int) ((1L << group.bits()) - 1);
            plan(group, wire, bit, digits);
            wire += group.wires();
            bit += group.bits();
        }
        digitTerms = digits.stream()
                .map(digit -> digit.terms().stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
        digitPlaces = digits.stream().mapToInt(Digit::place).toArray();
        memoryWords = firstOutput + Math.ceilDiv(bit, Long.SIZE) * BLOCK;
    }

    /** The 64-bit words that one row's inputs take. */
    public int inputWords() {
        return inputBlocks;
    }

    public int groups() {
        return fieldStarts.length;
    }

    public Tile newTile() {
        return new Tile();
    }

    /**
     * Runs {@code rows} rows given as a byte for each input, zero for low.
     *
     * @return each row's number for each output group, row after row
     */
    public int[] run(byte[] bytes, int rows, int threads) {
        Limits.within("The number of rows", rows, 0, Integer.MAX_VALUE / groups());
        Limits.within("The number of input bytes needed", (long) rows * inputs, 0, bytes.length);
        int[] numbers = new int[rows * groups()];
        int tiles = Math.ceilDiv(rows, ROWS);
        AtomicInteger claimed = new AtomicInteger();
        // The common pool's threads are already running, which matters when a call lasts a millisecond.
        IntStream.range(0, Math.min(Math.max(1, threads), tiles)).parallel().forEach(_ -> {
            Tile tile = Objects.requireNonNullElseGet(spareTiles.poll(), this::newTile);
            for (int index = claimed.getAndIncrement(); index < tiles; index = claimed.getAndIncrement()) {
                tile.run(bytes, index * ROWS, Math.min(ROWS, rows - index * ROWS), numbers);
            }
            spareTiles.add(tile);
        });
        return numbers;
    }

    /** A positional digit is one wire. A sum's digit comes from adding the carries that the digit below it left. */
    private void plan(OutputGroup group, int firstWire, int firstBit, List<Digit> digits) {
        List<Integer> wires = IntStream.range(firstWire, firstWire + group.wires())
                .mapToObj(program::output)
                .toList();
        boolean sum = group.encoding() == OutputGroup.Encoding.GROUP_SUM;
        List<Integer> terms =
                wires.stream().filter(term -> term != ZERO_SLICE).sorted().toList();
        for (int bit = 0; bit < group.bits(); bit++) {
            List<Integer> odd = new ArrayList<>(sum ? terms : List.of(wires.get(bit)));
            if (odd.size() % 2 == 0) {
                odd.add(ZERO_SLICE);
            }
            digits.add(new Digit(odd, slice(firstOutput, firstBit + bit)));
            terms = IntStream.range(0, odd.size() / 2)
                    .mapToObj(carry -> carries + carry * SliceKernel.WORDS)
                    .toList();
        }
    }

    private static int slice(int firstBlock, int bit) {
        return firstBlock + bit / Long.SIZE * BLOCK + bit % Long.SIZE * SliceKernel.WORDS;
    }

    /** The memory for {@link #ROWS} rows. Set every input word of the rows in use, run, then read their numbers. */
    public final class Tile {
        private final long[] memory = Aligned.longs(memoryWords);

        private Tile() {}

        /** Sets inputs {@code 64 * word} and up of a row, the first of them in the lowest bit. */
        public void set(int row, int word, long bits) {
            memory[FIRST_INPUT + word * BLOCK + row] = bits;
        }

        /** Sets all of a row's inputs. */
        public void set(int row, long[] words) {
            for (int word = 0; word < inputBlocks; word++) {
                set(row, word, words[word]);
            }
        }

        /** Runs the circuit. This uses up the inputs. */
        public void run() {
            for (int block = 0; block < inputBlocks; block++) {
                SliceKernel.transpose(memory, FIRST_INPUT + block * BLOCK);
            }
            program.run(memory);
            for (int digit = 0; digit < digitPlaces.length; digit++) {
                SliceKernel.add(memory, digitTerms[digit], digitPlaces[digit], carries);
            }
            for (int block = firstOutput; block < memoryWords; block += BLOCK) {
                SliceKernel.transpose(memory, block);
            }
        }

        /** A group's number for a row, unsigned. */
        public int number(int row, int group) {
            int start = fieldStarts[group];
            return (int) (memory[firstOutput + (start >> 6) * BLOCK + row] >>> start) & fieldMasks[group];
        }

        private void run(byte[] bytes, int firstRow, int rows, int[] numbers) {
            for (int row = 0; row < rows; row++) {
                for (int word = 0; word < inputBlocks; word++) {
                    set(row, word, PackKernel.word(bytes, (firstRow + row) * inputs + word * Long.SIZE));
                }
            }
            run();
            int groups = groups();
            for (int group = 0; group < groups; group++) {
                for (int row = 0; row < rows; row++) {
                    numbers[(firstRow + row) * groups + group] = number(row, group);
                }
            }
        }
    }
}
