package org.gatebeat.audio;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import javazoom.jl.decoder.Bitstream;
import javazoom.jl.decoder.Header;
import javazoom.jl.decoder.JavaLayerException;
import javazoom.jl.decoder.Obuffer;

/** Runs JLayer on one frame at a time, and catches its samples before they are cut to 16 bits. */
final class Mp3Synthesis extends Obuffer {
    /** What JLayer multiplies every sample by. */
    private static final float SCALE = 32700;

    private final Feed feed = new Feed();
    private final Bitstream stream = new Bitstream(feed);
    private final MendedJLayer decoder = new MendedJLayer();
    private int[] framesFilled = {};
    private float[] samples = {};

    /** A frame that leans on bytes from before the start of the file gives silence. */
    float[] decode(byte[] frame) throws IOException {
        Mp3Header shape = Mp3Header.at(frame, 0);
        boolean isFirst = samples.length == 0;
        samples = new float[shape.samples() * shape.channels()];
        framesFilled = new int[shape.channels()];
        feed.load(frame);
        try {
            Header header = stream.readFrame();
            // JLayer builds its shared tables on a first frame, without a lock of its own.
            synchronized (isFirst ? Mp3Synthesis.class : this) {
                decoder.setOutputBuffer(this);
                decoder.decodeFrame(header, stream);
            }
            stream.closeFrame();
        } catch (JavaLayerException _) {
            throw UnreadableException.damaged("a frame breaks the rules of MP3");
        }
        return samples;
    }

    @Override
    public void appendSamples(int channel, float[] values) {
        for (float value : values) {
            samples[framesFilled[channel]++ * framesFilled.length + channel] = value / SCALE;
        }
    }

    @Override
    public void append(int channel, short value) {
        appendSamples(channel, new float[] {value});
    }

    @Override
    public void write_buffer(int unused) {}

    @Override
    public void clear_buffer() {}

    @Override
    public void set_stop_flag() {}

    @Override
    public void close() {}

    private static final class Feed extends ByteArrayInputStream {
        Feed() {
            super(new byte[0]);
        }

        void load(byte[] frame) {
            buf = frame;
            pos = 0;
            count = frame.length;
        }
    }
}
