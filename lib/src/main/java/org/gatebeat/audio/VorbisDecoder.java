package org.gatebeat.audio;

import com.jcraft.jogg.Page;
import com.jcraft.jogg.SyncState;
import java.io.EOFException;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Walks the checksummed pages of an Ogg file, through one Vorbis stream or a chain of them. */
final class VorbisDecoder implements Decoder {
    private static final int READ_BYTES = 1 << 13;

    private final ByteSource source;
    private final SyncState pages = new SyncState();
    private final Page page = new Page();
    private final SoundFormat format;
    private VorbisStream stream;

    VorbisDecoder(ByteSource source) throws IOException {
        this.source = source;
        requirePage();
        stream = startStream();
        format = stream.format();
    }

    @Override
    public SoundFormat format() {
        return format;
    }

    @Override
    public float @Nullable [] next() throws IOException {
        if (stream.isOver()) {
            if (!hasNextLink()) {
                return null;
            }
            stream = startStream();
            if (!stream.format().equals(format)) {
                throw new UnreadableException("its rate or channels change");
            }
        }
        requirePage();
        return stream.decode(page);
    }

    private VorbisStream startStream() throws IOException {
        VorbisStream started = new VorbisStream(page.serialno());
        while (!started.readHeaders(page)) {
            requirePage();
        }
        return started;
    }

    private boolean hasNextLink() throws IOException {
        int found;
        do {
            found = readPage();
        } while (found != 0 && (found < 0 || page.bos() == 0));
        return found > 0;
    }

    private void requirePage() throws IOException {
        int found = readPage();
        if (found == 0) {
            throw new EOFException();
        }
        if (found < 0) {
            throw UnreadableException.damaged("a page fails its checksum");
        }
    }

    /** Positive for a page, negative for bytes that are none, and 0 at the end of the file. */
    private int readPage() throws IOException {
        int found = pages.pageout(page);
        while (found == 0 && !source.isAtEnd()) {
            int start = pages.buffer(READ_BYTES);
            pages.wrote(source.readNBytes(pages.data, start, READ_BYTES));
            found = pages.pageout(page);
        }
        return found;
    }
}
