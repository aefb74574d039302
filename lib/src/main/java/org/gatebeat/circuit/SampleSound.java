package org.gatebeat.circuit;

import static org.gatebeat.circuit.SliceKernel.WORDS;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.job.Aligned;

/** A synth circuit whose groups are its samples. */
final class SampleSound implements Sound {
    /** The samples of a tile. One starts at a multiple of this, so the clock's low bits are the same in all. */
    private static final int TILE = WORDS * Long.SIZE;

    private static final int TILE_BITS = Integer.numberOfTrailingZeros(TILE);

    private final InputStage.Clock clock;
    private final SliceProgram program;

    /** A plane is eight slices. Each channel has one for each byte of its sample, from the top byte down. */
    private final int planes;

    private final boolean signed;
    private final SoundFormat format;

    SampleSound(Circuit circuit, double rate) {
        clock = CircuitSound.clockOf(circuit);
        int widest = circuit.groups().stream().mapToInt(OutputGroup::bits).max().orElseThrow();
        int depth = Math.ceilDiv(widest, Byte.SIZE);
        format = new SoundFormat(rate, circuit.groups().size(), depth * Byte.SIZE);
        int[] places =
                IntStream.rangeClosed(0, clock.bits()).map(SampleSound::slice).toArray();
        planes = format.channels() * depth;
        signed = ((OutputStage.Audio) circuit.output()).signed();
        IntStream.Builder targets = IntStream.builder();
        for (int channel = 0; channel < format.channels(); channel++) {
            for (int down = circuit.groups().get(channel).bits() - 1; down >= 0; down--) {
                targets.add(plane(channel * depth + down / Byte.SIZE) + (Byte.SIZE - 1 - down % Byte.SIZE) * WORDS);
            }
        }
        program = new SliceProgram(
                circuit, Slicing.VECTORS, places, targets.build().toArray(), plane(planes + 1));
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

    /** Where wire 0 or a bit of the clock lies in a reader's memory. */
    private static int slice(int wire) {
        return Aligned.LEAD_BYTES / Long.BYTES + wire * WORDS;
    }

    /** Where a plane lies. The one after the last is room to work in. */
    private int plane(int index) {
        return slice(1 + clock.bits() + index * Byte.SIZE);
    }

    /** It writes the clock as slices and reads only the samples' slices, which spares {@link Evaluator}'s transposes. */
    private final class Reader implements SoundReader {
        private final long[] memory = Aligned.longs(program.end());
        private final byte[] bytes = new byte[planes * TILE];

        /** The time at which the tile in {@link #bytes} starts. At first it differs from any in every bit. */
        private long tileStart = -1;

        private long time;

        Reader() {
            int sliceBytes = WORDS * Long.BYTES;
            for (int sample = 0; sample < TILE; sample++) {
                int place = sample % sliceBytes * Byte.SIZE + sample / sliceBytes;
                for (int bit = 0; bit < Math.min(TILE_BITS, clock.bits()); bit++) {
                    memory[slice(1 + bit) + place / Long.SIZE] |= (long) (sample >> bit & 1) << place;
                }
            }
        }

        @Override
        public int read(float[] block, int frames) {
            for (int done = 0; done < frames; ) {
                int first = (int) time & (TILE - 1);
                if (time - first != tileStart) {
                    runTile(time - first);
                }
                int count = (int) Math.min(Math.min(frames - done, TILE - first), clock.loop() - time);
                if (planes == 1) {
                    SampleKernel.toFloats(bytes, first, count, block, done);
                } else {
                    copyFrames(first, count, block, done);
                }
                done += count;
                time = time + count == clock.loop() ? 0 : time + count;
            }
            return frames;
        }

        private void runTile(long start) {
            long changed = (start ^ tileStart) & ((1L << clock.bits()) - 1) & -TILE;
            for (; changed != 0; changed &= changed - 1) {
                int bit = Long.numberOfTrailingZeros(changed);
                Arrays.fill(memory, slice(1 + bit), slice(2 + bit), -(start >> bit & 1));
            }
            tileStart = start;
            program.run(memory);
            for (int plane = 0; plane < planes; plane++) {
                boolean offset = !signed && plane % (planes / format.channels()) == 0;
                SampleKernel.toBytes(memory, plane(plane), plane(planes), offset, bytes, plane * TILE);
            }
        }

        private void copyFrames(int first, int count, float[] block, int at) {
            int channels = format.channels();
            int depth = planes / channels;
            float step = Math.scalb(1f, 1 - format.bits());
            for (int channel = 0; channel < channels; channel++) {
                for (int frame = 0; frame < count; frame++) {
                    int top = channel * depth * TILE + first + frame;
                    int sample = bytes[top];
                    for (int lower = 1; lower < depth; lower++) {
                        sample = sample << Byte.SIZE | Byte.toUnsignedInt(bytes[top + lower * TILE]);
                    }
                    block[(at + frame) * channels + channel] = sample * step;
                }
            }
        }
    }
}
