package org.gatebeat.audio;

import com.jcraft.jogg.Packet;
import com.jcraft.jogg.Page;
import com.jcraft.jogg.StreamState;
import com.jcraft.jorbis.Block;
import com.jcraft.jorbis.Comment;
import com.jcraft.jorbis.DspState;
import com.jcraft.jorbis.Info;
import java.io.IOException;
import java.util.Arrays;
import org.gatebeat.job.Limits;

/** Runs JOrbis on the pages of one Vorbis stream, and trims both ends to the positions that they state. */
final class VorbisStream {
    private static final int HEADERS = 3;
    private static final int COMMENT_HEADER = 1;
    private static final int SETUP_HEADER = 2;

    /** By the number of channels, which Vorbis channel goes to each place of the order that WAV and FLAC use. */
    private static final int[][] SURROUND_ORDER = {
        {},
        {0},
        {0, 1},
        {0, 2, 1},
        {0, 1, 2, 3},
        {0, 2, 1, 3, 4},
        {0, 2, 1, 5, 3, 4},
        {0, 2, 1, 6, 5, 3, 4},
        {0, 2, 1, 7, 5, 6, 3, 4}
    };

    private final StreamState packets = new StreamState();
    private final Packet packet = new Packet();
    private final Info info = new Info();
    private final Comment comment = new Comment();
    private final DspState overlap = new DspState();
    private final Block block = new Block(overlap);
    private float[] samples = {};
    private int filled;
    private long packetsRead;
    private long position;
    private boolean started;
    private boolean over;

    VorbisStream(int serialNumber) {
        packets.init(serialNumber);
        info.init();
    }

    /** Takes one of the first pages, and tells whether the headers are now complete. */
    boolean readHeaders(Page page) throws IOException {
        packets.pagein(page);
        for (; packetsRead < HEADERS && nextPacket(); packetsRead++) {
            if (packetsRead == COMMENT_HEADER) {
                // Nothing here needs the comments, but JOrbis checks that it has seen them.
                comment.vendor = new byte[0];
            } else if ((packetsRead == SETUP_HEADER && !VorbisSetup.isSane(packet))
                    || info.synthesis_headerin(comment, packet) != 0) {
                throw UnreadableException.damaged("a header breaks the rules of Vorbis");
            }
        }
        if (packetsRead == HEADERS) {
            overlap.synthesis_init(info);
        }
        return packetsRead == HEADERS;
    }

    SoundFormat format() {
        return new SoundFormat(info.rate, info.channels, SoundFormat.FLOAT);
    }

    boolean isOver() {
        return over;
    }

    /** The samples that are complete by the end of {@code page}. A page of another stream has none. */
    float[] decode(Page page) throws IOException {
        if (packets.pagein(page) != 0) {
            return new float[0];
        }
        filled = 0;
        while (nextPacket()) {
            decodePacket();
        }
        over = page.eos() != 0;
        int frames = filled / info.channels;
        int from = 0;
        int to = frames;
        if (over && page.granulepos() >= 0) {
            to = Math.clamp(page.granulepos() - position, 0, frames);
        } else if (!started && frames > 0) {
            from = Math.clamp(frames - page.granulepos(), 0, frames);
        }
        if (frames > 0) {
            started = true;
            position = page.granulepos();
        }
        return Arrays.copyOfRange(samples, from * info.channels, to * info.channels);
    }

    private boolean nextPacket() throws IOException {
        int found = packets.packetout(packet);
        if (found < 0) {
            throw UnreadableException.damaged("a page is missing");
        }
        return found > 0;
    }

    private void decodePacket() {
        // Given a position, JOrbis would trim the end itself, though not of a clip that fits one page.
        packet.granulepos = -1;
        if (packet.bytes == 0 || block.synthesis(packet) != 0) {
            return;
        }
        overlap.synthesis_blockin(block);
        float[][][] planes = new float[1][][];
        int[] starts = new int[info.channels];
        int frames = overlap.synthesis_pcmout(planes, starts);
        // The first packet only fills the overlap.
        if (packetsRead++ > HEADERS && frames > 0) {
            append(planes[0], starts[0], frames);
        }
        overlap.synthesis_read(frames);
    }

    private void append(float[][] planes, int start, int frames) {
        int channels = info.channels;
        int needed = filled + frames * channels;
        if (needed > samples.length) {
            Limits.requireHeap("Decoding a page", 4L * Float.BYTES * needed);
            samples = Arrays.copyOf(samples, 2 * needed);
        }
        for (int channel = 0; channel < channels; channel++) {
            float[] plane = planes[channels < SURROUND_ORDER.length ? SURROUND_ORDER[channels][channel] : channel];
            for (int frame = 0; frame < frames; frame++) {
                samples[filled + frame * channels + channel] = plane[start + frame];
            }
        }
        filled = needed;
    }
}
