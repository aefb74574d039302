package org.gatebeat.sid;

import java.util.Arrays;
import java.util.List;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.sid.chip.BoardOutput;
import org.gatebeat.sid.chip.Chip;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.machine.Video;
import org.gatebeat.sid.machine.Writes;

/** One pass through a tune's sound: feeds its writes to the chips, each at its cycle, and never ends. */
final class Performance implements SoundReader {
    /** Where the writes come from. */
    interface Source {
        /** The writes of the next frame, which are valid until the next call. */
        Writes nextFrame();

        /** The cycle before which there are no more writes to come. */
        long now();
    }

    private final Source source;
    private final Chip[] chips;
    private final BoardOutput output;

    /** Chips that play different parts add up in power. */
    private final float share;

    private final float[] sum = new float[Chip.BLOCK_SAMPLES];
    private final float[] samples = new float[BoardOutput.MOST_SAMPLES];
    private Writes writes = new Writes();
    private int nextWrite;
    private long blockStart;
    private int ready;
    private int taken;

    Performance(Source source, Video video, List<ChipModel> models) {
        this.source = source;
        chips = models.stream().map(model -> new Chip(model, video.clock())).toArray(Chip[]::new);
        share = (float) (1 / Math.sqrt(chips.length));
        output = new BoardOutput(video.clock(), (float)
                Arrays.stream(chips).mapToDouble(Chip::restingLevel).sum());
    }

    @Override
    public int read(float[] block, int frames) {
        for (int frame = 0; frame < frames; frame++) {
            if (taken == ready) {
                playBlock();
            }
            block[frame] = Math.min(1, Math.max(-1, samples[taken++] * share));
        }
        return frames;
    }

    private void playBlock() {
        long end = blockStart + Chip.BLOCK_CYCLES;
        while (nextWrite < writes.size() ? writes.cycle(nextWrite) < end : source.now() < end) {
            if (nextWrite == writes.size()) {
                writes = source.nextFrame();
                nextWrite = 0;
            } else {
                int register = writes.register(nextWrite);
                int cycle = (int) (writes.cycle(nextWrite) - blockStart);
                chips[register / Registers.SPAN].write(cycle, register % Registers.SPAN, writes.value(nextWrite++));
            }
        }
        Arrays.fill(sum, 0);
        for (Chip chip : chips) {
            chip.finishBlock(sum);
        }
        ready = output.convert(sum, samples);
        taken = 0;
        blockStart = end;
    }
}
