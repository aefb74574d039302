package org.gatebeat.circuit;

import static org.gatebeat.circuit.SliceKernel.WORDS;

import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.job.Aligned;

/**
 * Where a tile's rows lie in memory, and the program that runs on them. Rows come and go as 64-bit words, in blocks that
 * one transpose turns into slices and back. A wide tile fills a block with one word of 1,024 rows, and a narrow one with
 * 16 words of 64.
 */
final class TileLayout {
    /** The gap keeps a row's words in different cache sets. */
    private static final int BLOCK = Long.SIZE * WORDS + WORDS;

    private static final int ZERO_SLICE = Aligned.LEAD_BYTES / Long.BYTES;
    private static final int FIRST_INPUT = ZERO_SLICE + WORDS;

    final int rows;

    /** Where each input word of row 0 lies. */
    final int[] inputWords;

    /** For each group, where the word with its number lies for row 0, and the number's first bit and its mask. */
    final int[] numberWords;

    final int[] numberShifts;
    final int[] numberMasks;

    /** From a word to the same one of the next row. It is also how many of a row's words share a block. */
    final int rowStep;

    private final int firstOutput;
    private final int endOutput;
    private final SliceProgram program;

    TileLayout(Circuit circuit, Slicing slicing) {
        rows = Long.SIZE * slicing.words();
        rowStep = WORDS / slicing.words();
        int inputs = circuit.netlist().inputs();
        inputWords = IntStream.range(0, Math.ceilDiv(inputs, Long.SIZE))
                .map(word -> slice(FIRST_INPUT, word * Long.SIZE))
                .toArray();
        firstOutput = after(FIRST_INPUT, inputs);
        List<OutputGroup> groups = circuit.groups();
        numberWords = new int[groups.size()];
        numberShifts = new int[groups.size()];
        numberMasks = new int[groups.size()];
        IntStream.Builder digits = IntStream.builder();
        int bit = 0;
        for (int group = 0; group < groups.size(); group++) {
            int bits = groups.get(group).bits();
            if (bit % Long.SIZE + bits > Long.SIZE) {
                bit += Long.SIZE - bit % Long.SIZE;
            }
            numberShifts[group] = bit % Long.SIZE;
            numberWords[group] = slice(firstOutput, bit - numberShifts[group]);
            numberMasks[group] = (int) ((1L << bits) - 1);
            for (int end = bit + bits; bit < end; bit++) {
                digits.add(slice(firstOutput, bit));
            }
        }
        endOutput = after(firstOutput, bit);
        int[] places = IntStream.rangeClosed(0, inputs)
                .map(wire -> wire == 0 ? ZERO_SLICE : slice(FIRST_INPUT, wire - 1))
                .toArray();
        program = new SliceProgram(circuit, slicing, places, digits.build().toArray(), endOutput);
    }

    long[] newMemory() {
        return Aligned.longs(program.end());
    }

    void run(long[] memory) {
        for (int block = FIRST_INPUT; block < firstOutput; block += BLOCK) {
            SliceKernel.transpose(memory, block);
        }
        program.run(memory);
        for (int block = firstOutput; block < endOutput; block += BLOCK) {
            SliceKernel.transpose(memory, block);
        }
    }

    /** The slice of one of the bits that the blocks from {@code first} hold for each row. */
    private int slice(int first, int bit) {
        int word = bit / Long.SIZE;
        return first + word / rowStep * BLOCK + word % rowStep + bit % Long.SIZE * WORDS;
    }

    private int after(int first, int bits) {
        return first + Math.ceilDiv(bits, Long.SIZE * rowStep) * BLOCK;
    }
}
