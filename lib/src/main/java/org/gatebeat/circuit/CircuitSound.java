package org.gatebeat.circuit;

import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.job.BadInputException;

/** A synth circuit as a sound: it loops without end at its own rate, with no filter or limiter. */
public final class CircuitSound implements Sound {
    private final InputStage.Clock clock;
    private final boolean signed;
    private final int[] widths;
    private final Evaluator evaluator;
    private final SoundFormat format;

    public CircuitSound(Circuit circuit) {
        this(circuit, clockOf(circuit).rate());
    }

    /** Runs the circuit's clock at {@code rate} in place of its own. */
    public CircuitSound(Circuit circuit, double rate) {
        clock = clockOf(circuit);
        signed = ((OutputStage.Audio) circuit.output()).signed();
        widths = circuit.groups().stream().mapToInt(OutputGroup::bits).toArray();
        evaluator = new Evaluator(circuit);
        int widest = circuit.groups().stream().mapToInt(OutputGroup::bits).max().orElseThrow();
        format = new SoundFormat(rate, widths.length, Math.ceilDiv(widest, Byte.SIZE) * Byte.SIZE);
    }

    /** The clock of a synth. Any other circuit is refused. */
    public static InputStage.Clock clockOf(Circuit circuit) {
        if (circuit.input() instanceof InputStage.Clock clock) {
            return clock;
        }
        throw new BadInputException(
                "it is a %s circuit, which has no clock and makes no sound. Give a synth circuit.", circuit.role());
    }

    @Override
    public SoundFormat format() {
        return format;
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public SoundReader open() {
        return new Reader();
    }

    private final class Reader implements SoundReader {
        private final Evaluator.Tile tile = evaluator.newTile();
        private int nextRow = Evaluator.ROWS;
        private long time;

        @Override
        public int read(float[] block, int frames) {
            for (int done = 0; done < frames; ) {
                if (nextRow == Evaluator.ROWS) {
                    runTile();
                }
                int count = Math.min(frames - done, Evaluator.ROWS - nextRow);
                for (int channel = 0; channel < widths.length; channel++) {
                    copy(channel, count, block, done * widths.length + channel);
                }
                nextRow += count;
                done += count;
            }
            return frames;
        }

        private void runTile() {
            for (int row = 0; row < Evaluator.ROWS; ) {
                int first = row;
                int end = (int) Math.min(Evaluator.ROWS, first + clock.loop() - time);
                long offset = time - first;
                for (; row < end; row++) {
                    tile.set(row, 0, offset + row);
                }
                time = (offset + end) % clock.loop();
            }
            tile.run();
            nextRow = 0;
        }

        private void copy(int channel, int count, float[] block, int at) {
            int half = 1 << (widths[channel] - 1);
            int signBit = signed ? half : 0;
            float step = 1f / half;
            for (int frame = 0; frame < count; frame++) {
                block[at + frame * widths.length] = ((tile.number(nextRow + frame, channel) ^ signBit) - half) * step;
            }
        }
    }
}
