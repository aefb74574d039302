package org.gatebeat.bytebeat;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.File;
import java.io.IOException;
import java.lang.ref.Cleaner;
import java.net.URISyntaxException;
import java.nio.ByteBuffer;
import java.nio.FloatBuffer;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.mozilla.javascript.Script;

/** One pass through a song, read from a {@link SongHost} of its own. */
final class SongProcess implements SoundReader {
    private static final Cleaner CLEANER = Cleaner.create();

    private final String name;
    private final DataInputStream in;
    private final Cleaner.Cleanable ending;
    private final byte[] bytes = new byte[2 * SongHost.FRAMES * Float.BYTES];
    private final FloatBuffer frames = ByteBuffer.wrap(bytes).asFloatBuffer();
    private final boolean eightBit;
    private boolean stereo;

    /** Waits for the first samples, so that a song that cannot start is refused here. */
    SongProcess(Song song, String name, long seed) {
        this.name = name;
        eightBit = song.mode().isEightBit();
        Process process = start();
        ending = CLEANER.register(this, process::destroyForcibly);
        in = new DataInputStream(process.getInputStream());
        try {
            DataOutputStream out = new DataOutputStream(process.getOutputStream());
            out.writeUTF(song.mode().name());
            out.writeDouble(song.rate());
            out.writeLong(seed);
            out.writeInt(song.code().length());
            out.writeChars(song.code());
            out.flush();
        } catch (IOException failure) {
            throw died(failure);
        }
        receive();
    }

    int channels() {
        return stereo ? 2 : 1;
    }

    @Override
    public int read(float[] block, int wanted) {
        for (int frame = 0, at = 0; frame < wanted; frame++) {
            if (!frames.hasRemaining()) {
                receive();
            }
            float left = frames.get();
            float right = frames.get();
            if (stereo) {
                block[at++] = left;
                block[at++] = right;
            } else {
                block[at++] = left == right ? left : mix(left, right);
            }
        }
        return wanted;
    }

    @Override
    public void close() {
        ending.clean();
    }

    /** For stereo that the {@link Scout} missed. */
    private float mix(float left, float right) {
        float mean = (left + right) / 2;
        return eightBit ? (float) Math.floor(mean * ByteSound.SILENCE) / ByteSound.SILENCE : mean;
    }

    private void receive() {
        try {
            int count = in.readInt();
            if (count == SongHost.FAULT) {
                String reason = in.readUTF();
                close();
                throw new BadInputException("%s: %s", name, reason);
            }
            stereo = in.readBoolean();
            in.readFully(bytes, 0, 2 * count * Float.BYTES);
            frames.clear().limit(2 * count);
        } catch (IOException failure) {
            throw died(failure);
        }
    }

    private BadInputException died(IOException failure) {
        close();
        return new BadInputException(
                        "%s: the process that plays it ended early. It may have needed more than %d MB of memory.",
                        name, Limits.SONG_MEGABYTES)
                .causedBy(failure);
    }

    private Process start() {
        ProcessBuilder builder = new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx" + Limits.SONG_MEGABYTES + "m",
                "-XX:MaxMetaspaceSize=" + Limits.SONG_MEGABYTES + "m",
                "-XX:+UseSerialGC",
                // Nearly all that a song makes dies within the sample, so a small nursery halves its memory for free.
                "-Xmn16m",
                "-XX:-UsePerfData",
                // A whole song is one method, often past the size at which the JIT gives up.
                "-XX:-DontCompileHugeMethods",
                "-XX:+DisplayVMOutputToStderr",
                "-Xlog:disable",
                "-cp",
                home(SongHost.class) + File.pathSeparator + home(Script.class),
                SongHost.class.getName());
        // Options meant for the parent could lift the limits or print among the samples.
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"));
        try {
            return builder.redirectError(ProcessBuilder.Redirect.DISCARD).start();
        } catch (IOException failure) {
            throw new BadInputException("%s: cannot start a Java process to play it: %s", name, failure.getMessage())
                    .causedBy(failure);
        }
    }

    private static Path home(Class<?> type) {
        try {
            return Path.of(
                    type.getProtectionDomain().getCodeSource().getLocation().toURI());
        } catch (URISyntaxException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
