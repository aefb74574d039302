package org.gatebeat.synth;

import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;

/** A way to spell a sample in bits, called planes, most significant first. A state is the sum of their weights. */
sealed interface SampleCode {
    OutputGroup group();

    /** What a high plane adds to the state. */
    int weight(int plane);

    /** The plane's bit in the nearest spelling of {@code sample}. */
    boolean bit(int sample, int plane);

    /** The byte that a state sounds as. */
    int sample(int state);

    /** The group's wires, given the planes' literals. */
    int[] wires(NetlistBuilder logic, int[] planes);

    default int planes() {
        return group().wires();
    }

    /** The state of the nearest spelling of {@code sample}. */
    default int state(int sample) {
        return IntStream.range(0, planes())
                .filter(plane -> bit(sample, plane))
                .map(this::weight)
                .sum();
    }

    /**
     * The digits of a byte.
     *
     * @param gray whether in Gray code. There a wrong plane mirrors the sample about a nearby level, which costs little
     *     where a binary carry would cost much, and quiet passages leave the upper planes constant.
     */
    record Positional(boolean gray) implements SampleCode {
        @Override
        public OutputGroup group() {
            return OutputGroup.positional(ByteSound.BITS);
        }

        @Override
        public int weight(int plane) {
            return ByteSound.SILENCE >> plane;
        }

        @Override
        public boolean bit(int sample, int plane) {
            return ((gray ? sample ^ sample >> 1 : sample) & weight(plane)) != 0;
        }

        @Override
        public int sample(int state) {
            int sample = state;
            for (int shift = 1; gray && shift < ByteSound.BITS; shift *= 2) {
                sample ^= sample >> shift;
            }
            return sample;
        }

        @Override
        public int[] wires(NetlistBuilder logic, int[] planes) {
            int[] wires = new int[planes.length];
            int above = Literal.FALSE;
            for (int plane = 0; plane < planes.length; plane++) {
                above = gray ? logic.xor(above, planes[plane]) : planes[plane];
                wires[planes.length - 1 - plane] = above;
            }
            return wires;
        }
    }

    /** A count of 2^bits - 1 equal wires. */
    record Thermometer(int bits) implements SampleCode {
        @Override
        public OutputGroup group() {
            return OutputGroup.sum((1 << bits) - 1);
        }

        @Override
        public int weight(int plane) {
            return 1;
        }

        /** The planes' levels fan out from silence, as those near it matter most. */
        @Override
        public boolean bit(int sample, int plane) {
            int level = (1 << (bits - 1)) + (plane % 2 == 0 ? -plane / 2 : (plane + 1) / 2);
            return 2 * sample >= sample(2 * level - 1);
        }

        @Override
        public int sample(int state) {
            return state << (ByteSound.BITS - bits);
        }

        @Override
        public int[] wires(NetlistBuilder logic, int[] planes) {
            return planes;
        }
    }
}
