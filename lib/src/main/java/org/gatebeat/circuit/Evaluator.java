package org.gatebeat.circuit;

import java.util.Map;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.gatebeat.job.Limits;

/**
 * Runs a circuit's gates and sums on up to {@link #ROWS} rows at once, one bit a row in each vector. Threads may share
 * it; each fills and runs a {@link Tile} of its own.
 *
 * <pre>{@code
 * int[] scores = new Evaluator(circuit).run(bytePerInput, rows, 1);   // a number for each row and output group
 * }</pre>
 */
public final class Evaluator {
    /** The rows of a full tile. */
    public static final int ROWS = SliceKernel.WORDS * Long.SIZE;

    private final Circuit circuit;
    private final int inputs;

    /** Each is compiled when it is first needed. */
    private final Map<Slicing, Tiles> kinds = new ConcurrentHashMap<>();

    private record Tiles(TileLayout layout, Queue<Tile> spare) {}

    public Evaluator(Circuit circuit) {
        this.circuit = circuit;
        inputs = circuit.netlist().inputs();
    }

    /** The 64-bit words that one row's inputs take. */
    public int inputWords() {
        return Math.ceilDiv(inputs, Long.SIZE);
    }

    public int groups() {
        return circuit.groups().size();
    }

    /** A full tile. */
    public Tile newTile() {
        return newTile(ROWS);
    }

    /** A tile for so many rows, up to {@link #ROWS}. One for 64 or fewer runs sooner. */
    public Tile newTile(int rows) {
        return new Tile(
                tilesFor(Limits.within("The rows of a tile", rows, 1, ROWS)).layout());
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
        Tiles tiles = tilesFor(rows);
        int count = Math.ceilDiv(rows, ROWS);
        AtomicInteger claimed = new AtomicInteger();
        Runnable work = () -> {
            Tile tile = Objects.requireNonNullElseGet(tiles.spare().poll(), () -> new Tile(tiles.layout()));
            for (int index = claimed.getAndIncrement(); index < count; index = claimed.getAndIncrement()) {
                tile.run(bytes, index * ROWS, Math.min(ROWS, rows - index * ROWS), numbers);
            }
            tiles.spare().add(tile);
        };
        if (threads <= 1 || count <= 1) {
            work.run();
        } else {
            // The common pool's threads are already running, which matters when a call lasts a millisecond.
            IntStream.range(0, Math.min(threads, count)).parallel().forEach(_ -> work.run());
        }
        return numbers;
    }

    private Tiles tilesFor(int rows) {
        return kinds.computeIfAbsent(
                rows <= Long.SIZE ? Slicing.ONE_WORD : Slicing.VECTORS,
                slicing -> new Tiles(new TileLayout(circuit, slicing), new ConcurrentLinkedQueue<>()));
    }

    /** The memory for some rows. Set every input word of the rows in use, run, then read their numbers. */
    public final class Tile {
        private final TileLayout layout;
        private final long[] memory;

        private Tile(TileLayout layout) {
            this.layout = layout;
            memory = layout.newMemory();
        }

        /** Sets inputs {@code 64 * word} and up of a row, the first of them in the lowest bit. */
        public void set(int row, int word, long bits) {
            memory[layout.inputWords[word] + Objects.checkIndex(row, layout.rows) * layout.rowStep] = bits;
        }

        /** Sets all of a row's inputs. */
        public void set(int row, long[] words) {
            for (int word = 0; word < layout.inputWords.length; word++) {
                set(row, word, words[word]);
            }
        }

        /** Runs the circuit. This uses up the inputs. */
        public void run() {
            layout.run(memory);
        }

        /** A group's number for a row, unsigned. */
        public int number(int row, int group) {
            long word = memory[layout.numberWords[group] + Objects.checkIndex(row, layout.rows) * layout.rowStep];
            return (int) (word >>> layout.numberShifts[group]) & layout.numberMasks[group];
        }

        private void run(byte[] bytes, int firstRow, int rows, int[] numbers) {
            PackKernel.pack(bytes, firstRow * inputs, inputs, rows, memory, layout);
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
