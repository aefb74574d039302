package org.gatebeat.audio;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;

/** Writes a WAV file at the sound's own depth. */
final class WavWriter {
    private WavWriter() {}

    static long write(Sound sound, Path file, long byteLimit) throws IOException {
        SoundFormat format = sound.format();
        ByteBuffer bytes = ByteBuffer.allocate(Blocks.FRAMES * format.channels() * Float.BYTES)
                .order(ByteOrder.LITTLE_ENDIAN);
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            out.write(WavHeader.of(format, 0));
            long total = Blocks.each(sound, (block, frames) -> {
                bytes.clear();
                for (int index = 0; index < frames * format.channels(); index++) {
                    put(bytes, block[index], format.bits());
                }
                if (out.getFilePointer() + bytes.position() > byteLimit) {
                    throw new IOException("a WAV file cannot pass 4 GB. Write a .flac file instead");
                }
                out.write(bytes.array(), 0, bytes.position());
            });
            if (out.length() % 2 == 1) {
                out.write(0);
            }
            out.seek(0);
            out.write(WavHeader.of(format, total));
            return total;
        }
    }

    private static void put(ByteBuffer bytes, float sample, int bits) {
        switch (bits) {
            case ByteSound.BITS -> bytes.put((byte) ByteSound.quantise(sample));
            case SoundFormat.FLOAT -> bytes.putFloat(sample);
            default -> Pcm.putLittleEndian(bytes, sample, bits);
        }
    }
}
