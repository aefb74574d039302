import java.nio.file.Path;
import java.util.Collections;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Evaluator;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.Deck;

/**
 * Times a network of random gates, drawn as peers/logic_c.py draws its own, from a byte for each input to class counts.
 * Arguments: a file to save it in, its width, the threads, and batch sizes. Prints rows a second for each, as JSON.
 */
final class PredictSpeed {
    private static final int INPUTS = 784;
    private static final int LAYERS = 6;
    private static final int CLASSES = 10;
    private static final double SECONDS = 1.5;

    private PredictSpeed() {}

    public static void main(String[] arguments) {
        SplittableRandom random = new SplittableRandom(0);
        Path file = Path.of(arguments[0]);
        GatesFile.write(network(Integer.parseInt(arguments[1]), random), file);
        int threads = Integer.parseInt(arguments[2]);

        long start = System.nanoTime();
        Evaluator evaluator = new Evaluator(GatesFile.read(file));
        evaluator.run(new byte[INPUTS], 1, 1);
        StringBuilder json = new StringBuilder("{\"ready\": " + since(start));
        for (int index = 3; index < arguments.length; index++) {
            int rows = Integer.parseInt(arguments[index]);
            byte[] bytes = new byte[rows * INPUTS];
            random.nextBytes(bytes);
            for (int at = 0; at < bytes.length; at++) {
                bytes[at] &= 1;
            }
            rate(evaluator, bytes, rows, threads); // Lets the JIT finish, as gcc has for the peer.
            json.append(", \"" + rows + "\": " + rate(evaluator, bytes, rows, threads));
        }
        System.out.println(json + "}");
    }

    private static double rate(Evaluator evaluator, byte[] bytes, int rows, int threads) {
        long start = System.nanoTime();
        long done = 0;
        while (since(start) < SECONDS) {
            done += evaluator.run(bytes, rows, threads).length / CLASSES;
        }
        return done / since(start);
    }

    private static double since(long start) {
        return (System.nanoTime() - start) / 1e9;
    }

    private static Circuit network(int width, SplittableRandom random) {
        byte[] functions = new byte[LAYERS * width];
        int[] sources = new int[2 * functions.length];
        for (int layer = 0; layer < LAYERS; layer++) {
            Deck wires = layer == 0 ? new Deck(1, INPUTS, random) : new Deck(1 + INPUTS + (layer - 1) * width, width, random);
            for (int gate = layer * width; gate < (layer + 1) * width; gate++) {
                functions[gate] = (byte) random.nextInt(GateFunction.COUNT);
                sources[2 * gate] = wires.deal();
                sources[2 * gate + 1] = wires.deal();
            }
        }
        int[] outputs = IntStream.range(functions.length - width, functions.length).map(gate -> Literal.of(1 + INPUTS + gate)).toArray();
        return new Circuit(
                new InputStage.Bits(INPUTS),
                new Netlist(INPUTS, functions, sources, outputs),
                Collections.nCopies(CLASSES, OutputGroup.sum(width / CLASSES)),
                new OutputStage.Words());
    }
}
