package org.gatebeat.gradient;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** An LSTM in a {@code .safetensors} file, under the names and in the shapes that PyTorch uses. */
final class LstmFile {
    private static final String KIND = "kind";
    private static final String LSTM = "lstm";

    /** Sets the metadata of the model's maker apart from the file's own. */
    private static final String MAKER = "model.";

    /** A matrix, and the same numbers as the file holds them. */
    private record Stored(Matrix live, Matrix copy, boolean transposed) {}

    private LstmFile() {}

    static Map<String, String> describe(LstmShape shape) {
        Map<String, String> sizes = new LinkedHashMap<>();
        sizes.put("fields", join(shape.fields()));
        sizes.put("heads", join(shape.heads()));
        sizes.put("hidden", String.valueOf(shape.hidden()));
        sizes.put("embedding", String.valueOf(shape.embedding()));
        sizes.put("layers", String.valueOf(shape.layers()));
        return sizes;
    }

    static void write(Lstm model, Path file, boolean halved) {
        Map<String, Stored> arrays = arrays(model.parameters);
        arrays.values().forEach(stored -> move(stored.live(), stored.copy(), stored.transposed()));
        Map<String, String> metadata = describe(model.shape());
        metadata.put(KIND, LSTM);
        metadata.put("parameters", String.valueOf(model.shape().parameters()));
        model.metadata().forEach((key, value) -> metadata.put(MAKER + key, value));
        Tensors tensors = tensors(arrays);
        SafetensorsFile.write(file, halved ? tensors.halved() : tensors, metadata);
    }

    static Lstm read(SafetensorsFile file) {
        Map<String, String> metadata = file.metadata();
        if (!LSTM.equals(metadata.get(KIND))) {
            throw new BadInputException(
                    "%s: it is a checkpoint, not a trained model. Give the file that training wrote at its end.",
                    file.name());
        }
        LstmShape shape = shape(file);
        if (shape.parameters() * Short.BYTES > file.arrayBytes()) {
            throw file.damaged("it has fewer weights than its sizes say");
        }
        Limits.requireHeap(file.name() + ": loading it", 3L * Float.BYTES * shape.parameters());
        LstmParameters parameters = new LstmParameters(shape);
        Map<String, Stored> arrays = arrays(parameters);
        file.fill(tensors(arrays));
        arrays.values().forEach(stored -> move(stored.copy(), stored.live(), stored.transposed()));
        for (float value : parameters.values) {
            if (!Float.isFinite(value)) {
                throw file.damaged("a weight is " + value);
            }
        }
        return new Lstm(
                parameters,
                metadata.entrySet().stream()
                        .filter(entry -> entry.getKey().startsWith(MAKER))
                        .collect(Collectors.toMap(
                                entry -> entry.getKey().substring(MAKER.length()), Map.Entry::getValue)));
    }

    private static LstmShape shape(SafetensorsFile file) {
        Map<String, String> sizes = file.metadata();
        try {
            return new LstmShape(
                    split(sizes.getOrDefault("fields", "")),
                    split(sizes.getOrDefault("heads", "")),
                    Integer.parseInt(sizes.getOrDefault("embedding", "")),
                    Integer.parseInt(sizes.getOrDefault("hidden", "")),
                    Integer.parseInt(sizes.getOrDefault("layers", "")));
        } catch (NumberFormatException fault) {
            throw file.damaged("its sizes are not numbers").causedBy(fault);
        } catch (BadInputException fault) {
            throw fault.in(file.name());
        }
    }

    private static Map<String, Stored> arrays(LstmParameters parameters) {
        LstmShape shape = parameters.shape;
        Map<String, Stored> arrays = new LinkedHashMap<>();
        int first = 0;
        for (int field = 0; field < shape.fields().size(); field++) {
            int tokens = shape.fields().get(field);
            arrays.put("embeddings." + field + ".weight", stored(parameters.embeddings.rows(first, tokens), false));
            first += tokens;
        }
        for (int index = 0; index < shape.layers(); index++) {
            LstmParameters.Layer layer = parameters.layers.get(index);
            arrays.put("lstm.weight_ih_l" + index, stored(layer.input(), true));
            arrays.put("lstm.weight_hh_l" + index, stored(layer.recurrent(), true));
            arrays.put("lstm.bias_ih_l" + index, stored(layer.bias(), false));
            // PyTorch has two biases, and uses only their sum.
            arrays.put("lstm.bias_hh_l" + index, stored(Matrix.zeros(1, shape.gates()), false));
        }
        for (int index = 0; index < shape.heads().size(); index++) {
            LstmParameters.Head head = parameters.heads.get(index);
            int classes = shape.classes(index);
            arrays.put("heads." + index + ".weight", stored(head.weights().columns(0, classes), true));
            arrays.put("heads." + index + ".bias", stored(head.bias().columns(0, classes), false));
        }
        return arrays;
    }

    private static Stored stored(Matrix live, boolean transposed) {
        Matrix copy =
                transposed ? Matrix.zeros(live.columns(), live.rows()) : Matrix.zeros(live.rows(), live.columns());
        return new Stored(live, copy, transposed);
    }

    private static Tensors tensors(Map<String, Stored> arrays) {
        Tensors tensors = new Tensors();
        arrays.forEach((name, stored) -> {
            Matrix copy = stored.copy();
            tensors.with(
                    name, copy, name.contains("bias") ? List.of(copy.columns()) : List.of(copy.rows(), copy.columns()));
        });
        return tensors;
    }

    private static void move(Matrix from, Matrix to, boolean transposed) {
        if (transposed) {
            from.transposeInto(to);
        } else {
            from.copyInto(to);
        }
    }

    private static String join(List<Integer> sizes) {
        return sizes.stream().map(String::valueOf).collect(Collectors.joining(" "));
    }

    private static List<Integer> split(String sizes) {
        return Arrays.stream(sizes.split(" ")).map(Integer::valueOf).toList();
    }
}
