import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.OptionalInt;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.bytebeat.Compiler;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** For each song of a JSON file, compiles it as `compile --bits 16` does and times the circuit on one thread. */
public final class SongCircuits {
    private static final int LOOP = 1 << 16;
    private static final int BLOCK = 4096;
    private static final int LOOPS = 64;

    public static void main(String[] arguments) throws Exception {
        boolean shrink = Boolean.parseBoolean(arguments[1]);
        for (JsonNode entry : JsonMapper.shared().readTree(Files.readString(Path.of(arguments[0])))) {
            Song song = new Song(
                    entry.get("code").asString(), Mode.valueOf(entry.get("ours").asString()), 8000);
            Map<String, Number> result = Map.of();
            try {
                Circuit circuit = shrink
                        ? Compiler.compile(song, OptionalInt.of(16), Job.seeded(1))
                        : Compiler.translate(song, OptionalInt.of(16));
                result = Map.of("gates", circuit.gateCount(), "rate", shrink ? samplesASecond(circuit) : 0);
            } catch (BadInputException _) {
                // An empty object marks a refusal.
            }
            System.out.println(JsonMapper.shared().writeValueAsString(result));
        }
    }

    private static double samplesASecond(Circuit circuit) {
        float[] block = new float[BLOCK];
        long best = Long.MAX_VALUE;
        try (SoundReader reader = new CircuitSound(circuit).open()) {
            for (int round = 0; round < 5; round++) {
                long start = System.nanoTime();
                for (int done = 0; done < LOOP * LOOPS; done += BLOCK) {
                    reader.read(block, BLOCK);
                }
                best = Math.min(best, System.nanoTime() - start);
            }
        }
        return 1e9 * LOOP * LOOPS / best;
    }
}
