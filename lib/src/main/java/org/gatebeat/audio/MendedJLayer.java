package org.gatebeat.audio;

import java.lang.reflect.Field;
import javazoom.jl.decoder.Bitstream;
import javazoom.jl.decoder.DecoderException;
import javazoom.jl.decoder.FrameDecoder;
import javazoom.jl.decoder.Header;

/**
 * JLayer with one number put right. At 24 kHz it starts a band at line 330, as some other decoders do, but LAME encodes
 * with 332, and bright sounds come out garbled.
 */
final class MendedJLayer extends javazoom.jl.decoder.Decoder {
    private static final int RATE = 24000;
    private static final int TABLE = 1;
    private static final int BAND = 18;
    private static final int FIRST_LINE = 332;

    private boolean mended;

    @Override
    protected FrameDecoder retrieveDecoder(Header header, Bitstream stream, int layer) throws DecoderException {
        FrameDecoder decoder = super.retrieveDecoder(header, stream, layer);
        if (!mended && header.frequency() == RATE) {
            Object bands = ((Object[]) field(decoder, "sfBandIndex"))[TABLE];
            ((int[]) field(bands, "l"))[BAND] = FIRST_LINE;
            mended = true;
        }
        return decoder;
    }

    private static Object field(Object owner, String name) {
        try {
            Field field = owner.getClass().getDeclaredField(name);
            field.setAccessible(true);
            return field.get(owner);
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("This JLayer has no " + name, failure);
        }
    }
}
