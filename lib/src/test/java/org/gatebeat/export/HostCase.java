package org.gatebeat.export;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.testing.Conformance;
import org.gatebeat.testing.Outside;

/** A conformance case as a host sees it: rows of input signals, and rows of results. */
record HostCase(Conformance.Case source) {
    static final Path HOSTS = Outside.ROOT.resolve("hosts");
    static final int RATE = 8000;

    private static final int AU_MAGIC = 0x2E736E64;
    private static final int AU_HEADER = 32;
    private static final int AU_FLOAT = 6;

    static List<HostCase> all() {
        return Conformance.all().stream().map(HostCase::new).toList();
    }

    int steps() {
        return source.steps();
    }

    /** A synth has none, since it plays from its own clock. */
    int inputs() {
        return values().length / steps();
    }

    int outputs() {
        return source.circuit().results();
    }

    double[] values() {
        return switch (source) {
            case Conformance.Synth _ -> new double[0];
            case Conformance.Table table ->
                table.rows().stream().flatMapToDouble(Arrays::stream).toArray();
            case Conformance.Logic _ -> {
                byte[] bits = bits();
                yield IntStream.range(0, bits.length)
                        .mapToDouble(at -> bits[at] == 0 ? 0 : 1)
                        .toArray();
            }
        };
    }

    /** A high bit is any byte but zero. */
    byte[] bits() {
        ByteBuffer bytes =
                ByteBuffer.allocate(steps() * source.circuit().input().bits());
        for (int step = 0; step < steps(); step++) {
            for (boolean bit : source.inputBits(step)) {
                bytes.put((byte) (bit ? 1 + bytes.position() % 255 : 0));
            }
        }
        return bytes.array();
    }

    double[] numbers() {
        return Arrays.stream(source.numbers())
                .mapToDouble(Integer::toUnsignedLong)
                .toArray();
    }

    double[] results() {
        return switch (source) {
            case Conformance.Synth synth -> widen(synth.samples());
            case Conformance.Table table
            when table.circuit().output() instanceof OutputStage.Classes ->
                Arrays.stream(table.classes()).asDoubleStream().toArray();
            case Conformance.Table table -> table.values();
            case Conformance.Logic _ -> numbers();
        };
    }

    /** The results as a host with 32-bit samples holds them. */
    float[] samples() {
        return narrow(results());
    }

    /** Writes case.gates, and the input signals as in.au. */
    void writeTo(Path folder) throws IOException {
        GatesFile.write(source.circuit(), folder.resolve("case.gates"));
        writeAu(folder.resolve("in.au"), inputs(), values());
    }

    @Override
    public String toString() {
        return source.name();
    }

    /** Every host reads and writes Sun's format, and it passes NaN and large numbers untouched. */
    static void writeAu(Path file, int channels, double[] values) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(AU_HEADER + Float.BYTES * values.length);
        bytes.asIntBuffer().put(new int[] {AU_MAGIC, AU_HEADER, Float.BYTES * values.length, AU_FLOAT, RATE, channels});
        bytes.position(AU_HEADER).asFloatBuffer().put(narrow(values));
        Files.write(file, bytes.array());
    }

    /** The first samples of a host's output, which is then deleted so that no later test can pass on it. */
    static float[] takeAu(Path file, int count) throws IOException {
        ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file));
        Files.delete(file);
        float[] samples = new float[count];
        bytes.position(bytes.getInt(Integer.BYTES)).asFloatBuffer().get(samples);
        return samples;
    }

    static byte[] raw(double[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Double.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asDoubleBuffer().put(values);
        return bytes.array();
    }

    static byte[] raw(float[] values) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * values.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(values);
        return bytes.array();
    }

    static double[] takeDoubles(Path file) throws IOException {
        ByteBuffer bytes = take(file);
        double[] values = new double[bytes.capacity() / Double.BYTES];
        bytes.asDoubleBuffer().get(values);
        return values;
    }

    static float[] takeFloats(Path file) throws IOException {
        ByteBuffer bytes = take(file);
        float[] values = new float[bytes.capacity() / Float.BYTES];
        bytes.asFloatBuffer().get(values);
        return values;
    }

    static double[] widen(float[] values) {
        return IntStream.range(0, values.length).mapToDouble(at -> values[at]).toArray();
    }

    static float[] narrow(double[] values) {
        float[] narrow = new float[values.length];
        for (int at = 0; at < values.length; at++) {
            narrow[at] = (float) values[at];
        }
        return narrow;
    }

    private static ByteBuffer take(Path file) throws IOException {
        byte[] bytes = Files.readAllBytes(file);
        Files.delete(file);
        return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    }
}
