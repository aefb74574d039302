package org.gatebeat.bird;

import java.util.List;
import org.gatebeat.audio.Blocks;
import org.gatebeat.audio.SoundReader;

/** Adds a patch's echoes to its direct sound. They fade as the patch ends, so that it does not end on a click. */
final class EchoReader implements SoundReader {
    static final double FADE_SECONDS = 0.005;

    private final SoundReader direct;
    private final Room room;
    private final EchoKernel kernel = new EchoKernel();
    private final float[] fresh = new float[Blocks.FRAMES];

    /** The direct samples that still echo, then the block at hand. */
    private final float[] dry;

    private final float[] wet;
    private long left;

    /** For a mono sound of {@code length} samples at the rate of patches. */
    EchoReader(SoundReader direct, long length, List<Reflection> echoes) {
        this.direct = direct;
        room = new Room(echoes, Patch.RATE);
        dry = new float[room.ring + Blocks.FRAMES];
        wet = new float[dry.length];
        left = length;
    }

    @Override
    public int read(float[] block, int frames) {
        int total = (int) Math.min(frames, left);
        for (int done = 0; done < total; done += Blocks.FRAMES) {
            int count = direct.read(fresh, Math.min(Blocks.FRAMES, total - done));
            Span wanted = new Span(room.ring, room.ring + count);
            System.arraycopy(fresh, 0, dry, room.ring, count);
            wanted.clear(wet);
            room.add(kernel, dry, new Span(0, wanted.to()), wet, wanted);
            for (int index = 0; index < count; index++) {
                float kept = (float) Math.min(1, left-- / (FADE_SECONDS * Patch.RATE));
                block[done + index] = fresh[index] + kept * (wet[room.ring + index] - fresh[index]);
            }
            System.arraycopy(dry, count, dry, 0, room.ring);
        }
        return total;
    }
}
