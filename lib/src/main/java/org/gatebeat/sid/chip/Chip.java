package org.gatebeat.sid.chip;

import java.util.Arrays;

/**
 * A SID that makes sound, a block of cycles at a time. The voices are exact to the cycle. The filter and the mixer run
 * at an eighth of the clock, and so do the samples that come out. Levels are measured from libsidplayfp's output.
 */
public final class Chip {
    public static final int BLOCK_CYCLES = 4096;
    static final int CYCLES_A_SAMPLE = Track.DECIMATION;
    public static final int BLOCK_SAMPLES = BLOCK_CYCLES / CYCLES_A_SAMPLE;

    /** About a second, for which the filter still runs after its last voice has left. */
    private static final int RINGING_SAMPLES = 1 << 17;

    /** Far below hearing, it keeps a fading filter out of the numbers that processors are slow with. */
    private static final float FLOOR = 1e-9f;

    /**
     * @param span what one voice spans in the output, at full volume
     * @param offset a silent voice's level, in spans; the volume scales it, which is how tunes play samples
     * @param loading the more inputs the mixer has, the less each counts, since its amplifier's gain is only about this
     * @param volumeBend how far the volume's steps shrink towards the top, for the same reason
     */
    private record Mixer(float span, float offset, float loading, float volumeBend) {
        float gain(int inputs, int volume) {
            float share = volume / 15f;
            return span
                    * (Voices.COUNT + loading)
                    / (inputs + loading)
                    * share
                    * (1 + volumeBend)
                    / (1 + volumeBend * share);
        }
    }

    private final Voices voices;
    private final Filter filter;
    private final Mixer mixer;
    private final Amplifier[] amplifiers = new Amplifier[Voices.COUNT];
    private final Track direct = new Track(BLOCK_CYCLES);
    private final Track filtered = new Track(BLOCK_CYCLES);
    private final Track muted = new Track(BLOCK_CYCLES);
    private final float[] samples = new float[BLOCK_SAMPLES];
    private final float[] filterSamples = new float[BLOCK_SAMPLES];
    private final int[] registers = new int[Registers.COUNT];
    private final int[] sourcePhases = new int[Voices.COUNT];

    /** How far into the block the voices have run, and the filter and mixer. */
    private int cycle;

    private int mixed;
    private int ringing;
    private float gain;
    private float directOffset;
    private float filteredOffset;

    /** What the first sample not yet mixed owes to the gains that held for its earlier cycles. */
    private float earlierGain;

    /** A chip just switched on, and turned up as a player does before it starts a tune. */
    public Chip(ChipModel model, double clock) {
        voices = new Voices(model);
        double rate = clock / CYCLES_A_SAMPLE;
        filter = model == ChipModel.MOS6581 ? new Filter6581(rate) : new Filter8580(rate);
        mixer = model == ChipModel.MOS6581
                ? new Mixer(0.182f, 0.33f, 6.4f, 0.21f)
                : new Mixer(0.094f, -0.054f, 200, 0.02f);
        Arrays.setAll(amplifiers, _ -> new Amplifier(model, direct));
        registers[Registers.MODE_VOLUME] = Registers.FULL_VOLUME;
        route();
    }

    /** The output while every voice is silent and none is filtered. */
    public float restingLevel() {
        return gain * directOffset;
    }

    /** Writes a register at a cycle of the block, no earlier than the last. */
    public void write(int at, int register, int value) {
        if (registers[register] == value) {
            return;
        }
        runVoices(at);
        if (register < Registers.CUTOFF_LOW) {
            registers[register] = value;
            voices.write(register, value);
        } else {
            mix(at / CYCLES_A_SAMPLE);
            registers[register] = value;
            float before = gain;
            route();
            earlierGain += (before - gain) * (at % CYCLES_A_SAMPLE) / CYCLES_A_SAMPLE;
        }
    }

    /** Runs to the end of the block, adds its samples to {@code sum}, and starts the next. */
    public void finishBlock(float[] sum) {
        runVoices(BLOCK_CYCLES);
        mix(BLOCK_SAMPLES);
        for (int index = 0; index < BLOCK_SAMPLES; index++) {
            sum[index] += samples[index];
        }
        cycle = 0;
        mixed = 0;
    }

    private void route() {
        int routing = registers[Registers.RESONANCE_ROUTING];
        int mode = registers[Registers.MODE_VOLUME];
        int directVoices = 0;
        for (int voice = 0; voice < Voices.COUNT; voice++) {
            boolean isFiltered = (routing >> voice & 1) != 0;
            boolean isMuted = voice == 2 && (mode & Registers.THIRD_VOICE_OFF) != 0;
            amplifiers[voice].connect(isFiltered ? filtered : isMuted ? muted : direct, cycle);
            directVoices += isFiltered || isMuted ? 0 : 1;
        }
        int filteredVoices = Integer.bitCount(routing & 7);
        directOffset = directVoices * mixer.offset();
        filteredOffset = filteredVoices * mixer.offset() + FLOOR;
        gain = mixer.gain(directVoices + Integer.bitCount(mode & 0x70), mode & 0xF);
        int cutoff = Registers.cutoff(registers[Registers.CUTOFF_LOW], registers[Registers.CUTOFF_HIGH]);
        filter.tune(cutoff, routing >> 4, filteredVoices);
    }

    private void runVoices(int until) {
        while (cycle < until) {
            int span = voices.untilSync(until - cycle);
            int restarts = voices.restartsAfter(span);
            for (int voice = 0; voice < Voices.COUNT; voice++) {
                sourcePhases[voice] = voices.source(voice).phase;
            }
            for (int voice = 0; voice < Voices.COUNT; voice++) {
                amplifiers[voice].run(
                        voices.oscillators[voice],
                        voices.envelopes[voice],
                        sourcePhases[voice],
                        voices.source(voice).step(),
                        cycle,
                        cycle + span);
            }
            voices.restart(restarts);
            cycle += span;
        }
    }

    private void mix(int until) {
        if (until == mixed) {
            return;
        }
        int mode = registers[Registers.MODE_VOLUME];
        direct.decimate(samples, mixed, until, 1 / Amplifier.SPAN, directOffset);
        ringing = (registers[Registers.RESONANCE_ROUTING] & 7) != 0
                ? RINGING_SAMPLES
                : Math.max(0, ringing - (until - mixed));
        if (ringing > 0) {
            filtered.decimate(filterSamples, mixed, until, 1 / Amplifier.SPAN, filteredOffset);
            filter.run(filterSamples, mixed, until, mode >> 4 & 1, mode >> 5 & 1, mode >> 6 & 1);
        } else {
            Arrays.fill(filterSamples, mixed, until, 0);
        }
        float earlier = (samples[mixed] + filterSamples[mixed]) * earlierGain;
        for (int index = mixed; index < until; index++) {
            samples[index] = (samples[index] + filterSamples[index]) * gain;
        }
        samples[mixed] += earlier;
        earlierGain = 0;
        mixed = until;
    }
}
