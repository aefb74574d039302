package org.gatebeat.sid.chip;

/** The analogue end of one voice: converts its waveform, multiplies it by its envelope, and adds that to a track. */
final class Amplifier {
    private static final int WAVE_STEPS = 4;
    private static final int ENVELOPE_STEPS = 16;

    /** What a waveform spans on a track, at full envelope. */
    static final float SPAN = (Waveforms.PHASES - 1f) * WAVE_STEPS * 0xFF * ENVELOPE_STEPS;

    private final int[] waves;
    private final int[] gains;

    /** What it has added to its track so far. */
    private int level;

    private int[] changes;

    Amplifier(ChipModel model, Track track) {
        // The waveform that the envelope scales around. Off centre, it makes each note thump.
        int rest = model == ChipModel.MOS6581 ? 0x380 : 0x9C0;
        float[] wave = Ladder.levels(model, Waveforms.BITS);
        float[] envelope = Ladder.levels(model, Byte.SIZE);
        waves = new int[wave.length];
        gains = new int[envelope.length];
        for (int input = 0; input < waves.length; input++) {
            waves[input] = Math.round((wave[input] - wave[rest]) * WAVE_STEPS);
        }
        for (int input = 0; input < gains.length; input++) {
            gains[input] = Math.round(envelope[input] * ENVELOPE_STEPS);
        }
        changes = track.changes;
    }

    void connect(Track track, int cycle) {
        changes[cycle] -= level;
        changes = track.changes;
        changes[cycle] += level;
    }

    /**
     * Runs the voice over these cycles of the block. Its source must still be at {@code sourcePhase} at their start.
     */
    void run(Oscillator oscillator, Envelope envelope, int sourcePhase, int sourceStep, int from, int to) {
        for (int cycle = from; cycle < to; ) {
            int gain = gains[envelope.level()];
            int end = cycle + envelope.advance(to - cycle);
            if (gain == 0) {
                hold(cycle, 0);
                oscillator.advance(end - cycle);
            } else if (oscillator.isSloped()) {
                sweep(oscillator, gain, sourcePhase + (cycle - from) * sourceStep, sourceStep, cycle, end);
            } else {
                for (int edge = cycle; edge < end; ) {
                    hold(edge, waves[oscillator.output(sourcePhase + (edge - from) * sourceStep)] * gain);
                    int steady = Math.min(end - edge, oscillator.steadyCycles());
                    oscillator.advance(steady);
                    edge += steady;
                }
            }
            cycle = end;
        }
    }

    private void hold(int cycle, int value) {
        changes[cycle] += value - level;
        level = value;
    }

    /** {@link Oscillator#output} for a run of cycles, with no branches. */
    private void sweep(Oscillator oscillator, int gain, int sourcePhase, int sourceStep, int from, int to) {
        char[] table = oscillator.table();
        int[] track = changes;
        int[] volts = waves;
        int phase = oscillator.phase;
        int step = oscillator.step();
        int lastLow = oscillator.lowUntil() - 1;
        int ringBit = oscillator.ringBit();
        int inverse = ~sourcePhase;
        int last = level;
        for (int cycle = from; cycle < to; cycle++) {
            int high = (lastLow - (phase >>> 20)) >> 31;
            int value = volts[table[(phase ^ (inverse & ringBit)) >>> 20] & high] * gain;
            track[cycle] += value - last;
            last = value;
            phase += step;
            inverse -= sourceStep;
        }
        level = last;
        oscillator.advance(to - from);
    }
}
