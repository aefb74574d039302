import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.Job;
import org.gatebeat.sid.Dump;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.TuneSound;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.WriteText;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.pack.PackOptions;
import org.gatebeat.sid.pack.Packed;
import org.gatebeat.sid.pack.Packer;

/**
 * Does for many tunes in one process what the commands do for one. Usage: render FOLDER SECONDS, which writes X.wav
 * beside each X.sid; or pack FOLDER FRAMES, which writes X.packed and prints a line of JSON for each.
 */
final class SidTunes {
    private SidTunes() {}

    public static void main(String[] arguments) throws IOException {
        int length = Integer.parseInt(arguments[2]);
        for (Path file : Tune.find(Path.of(arguments[1]))) {
            String stem = file.toString().replaceFirst("\\.sid$", "");
            if (arguments[0].equals("render")) {
                AudioFiles.write(Sounds.take(new TuneSound(Tune.read(file)), length * 44_100L), Path.of(stem + ".wav"));
            } else {
                pack(Tune.read(file), length, Path.of(stem + ".packed"));
            }
        }
    }

    private static void pack(Tune tune, int frames, Path output) throws IOException {
        ByteArrayOutputStream text = new ByteArrayOutputStream();
        new Dump(Dump.Format.WRITES, frames, 1).print(tune, text, Job.seeded(0));
        WriteLog log = WriteText.parse(text.toString(StandardCharsets.US_ASCII), tune.name());
        Packed packed = Packer.pack(log, PackOptions.DEFAULT.withCut(true));
        Files.write(output, packed.sid());
        boolean ordered = Arrays.equals(
                commands(WriteLog.record(tune, packed.frames()), 0),
                commands(WriteLog.record(packed.tune(), packed.frames()), Registers.COUNT));
        System.out.println("{\"seconds\": " + packed.seconds() + ", \"bytes\": " + packed.sid().length
                + ", \"ordered\": " + ordered + ", \"late\": " + packed.lateFrames() + "}");
    }

    /** A packed tune's init first clears the chip, with writes that are skipped here. */
    private static int[] commands(WriteLog log, int skipped) {
        return IntStream.range(0, log.frames())
                .flatMap(frame -> IntStream.range(Math.max(skipped, log.start(frame)), log.end(frame))
                        .map(write -> frame << 16 | log.register(write) << 8 | log.value(write)))
                .toArray();
    }
}
