package org.gatebeat.osc;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.classify.DataOptions;
import org.gatebeat.classify.DataOptions.Task;
import org.gatebeat.classify.Dataset;
import org.gatebeat.classify.TrainOptions;
import org.gatebeat.classify.Trainer;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;

/** What one circuit is to learn: an output of classes, or all the continuous outputs that share their examples. */
record Course(Task task, Columns columns, List<Example> examples) {
    // A player is waiting, so the shape is fixed and the run is short, where `train` would compare several.
    private static final int LAYERS = 2;
    private static final int WIRES_PER_CLASS = 128;
    private static final int WIRES_PER_NUMBER = 256;
    private static final double TEMPERATURE = 8;
    private static final int STEPS_FOR_CLASSES = 400;
    private static final int STEPS_FOR_NUMBERS = 1500;
    private static final int LEAST_EPOCHS = 5;
    private static final int BATCH = 128;
    private static final int LEAST_WIRES = 8;
    private static final int MOST_WIDTH = 8192;

    /** Thresholds are shared out among the inputs, within these bounds for each. */
    private static final int THRESHOLDS = 128;

    private static final int LEAST_THRESHOLDS = 16;
    private static final int MOST_THRESHOLDS = 64;

    /** Outputs with equal keys share a circuit. {@code classOutput} keeps outputs of classes apart. */
    private record Key(List<Integer> inputs, BitSet rows, int classOutput) {}

    /**
     * Divides the outputs that have examples among circuits.
     *
     * @param selections for an output that does not use all inputs, those that it does
     */
    static List<Course> plan(List<Example> examples, Optional<Task> task, Map<Integer, List<Integer>> selections) {
        if (examples.stream().noneMatch(Example::teachesAny)) {
            throw new BadInputException("There is nothing to train on. Record some examples first.");
        }
        Example first = examples.getFirst();
        Task chosen = task.orElseGet(() -> guessTask(examples));
        Map<Key, List<Integer>> groups = new LinkedHashMap<>();
        for (int output = 0; output < first.outputs(); output++) {
            BitSet rows = new BitSet();
            for (int row = 0; row < examples.size(); row++) {
                rows.set(row, examples.get(row).teaches(output));
            }
            List<Integer> inputs = selections.getOrDefault(output, Columns.first(first.inputs()));
            if (inputs.stream().anyMatch(input -> input >= first.inputs())) {
                throw new BadInputException(
                        "Output %d selects an input beyond the %d of the examples. Select its inputs again.",
                        output + 1, first.inputs());
            }
            if (!rows.isEmpty()) {
                groups.computeIfAbsent(
                                new Key(inputs, rows, chosen == Task.CLASSIFY ? output : -1), _ -> new ArrayList<>())
                        .add(output);
            }
        }
        return groups.entrySet().stream()
                .map(group -> new Course(
                        chosen,
                        new Columns(group.getKey().inputs(), group.getValue()),
                        group.getKey().rows().stream().mapToObj(examples::get).toList()))
                .toList();
    }

    /** One output of whole numbers is classes, unless they are 0 and 1, the ends of a slider. */
    private static Task guessTask(List<Example> examples) {
        Set<Float> values = valuesOf(examples, 0);
        boolean classes = examples.getFirst().outputs() == 1
                && values.stream().allMatch(value -> value == Math.rint(value))
                && !values.equals(Set.of(0f, 1f));
        return classes ? Task.CLASSIFY : Task.REGRESS;
    }

    private static Set<Float> valuesOf(List<Example> examples, int output) {
        return examples.stream()
                .filter(example -> example.teaches(output))
                .map(example -> example.output(output) + 0f)
                .collect(Collectors.toSet());
    }

    /** The trainer reads files, so the rows pass through one in the folder. */
    Circuit train(Folder folder, Job job) {
        requireVariety();
        List<Example> rows = task == Task.REGRESS ? Gaps.filled(examples, columns.inputs(), job.random(0)) : examples;
        Path file = folder.made().file(".training-" + UUID.randomUUID() + ".csv");
        Dataset data;
        try {
            try {
                Folder.writeCsv(file, columns, rows);
                data = Dataset.read(file, dataOptions());
            } finally {
                Files.deleteIfExists(file);
            }
        } catch (IOException failure) {
            throw BadInputException.writing(folder.path(), failure);
        }
        return Trainer.train(data, trainOptions(data), job).circuit();
    }

    private void requireVariety() {
        int output = columns.outputs().getFirst();
        if (task == Task.CLASSIFY && valuesOf(examples, output).size() < 2) {
            throw new BadInputException(
                    "Output %d is the same in every example. Record some of another class.", output + 1);
        }
        Example first = examples.getFirst();
        if (columns.inputs().stream()
                .allMatch(input -> examples.stream().allMatch(example -> example.input(input) == first.input(input)))) {
            throw new BadInputException("The inputs are the same in every example. Move the sensor, and record more.");
        }
    }

    private DataOptions dataOptions() {
        return DataOptions.DEFAULT
                .withHeader(true)
                .withLabel(columns.outputNames().toArray(String[]::new))
                .withTask(task)
                .withThresholds(Math.clamp(THRESHOLDS / columns.inputs().size(), LEAST_THRESHOLDS, MOST_THRESHOLDS));
    }

    private TrainOptions trainOptions(Dataset data) {
        int groups =
                data.isRegression() ? columns.outputs().size() : data.classes().size();
        int wires =
                Math.clamp(MOST_WIDTH / groups, LEAST_WIRES, data.isRegression() ? WIRES_PER_NUMBER : WIRES_PER_CLASS);
        int steps = data.isRegression() ? STEPS_FOR_NUMBERS : STEPS_FOR_CLASSES;
        int batch = Math.min(BATCH, data.rows());
        return new TrainOptions()
                .layers(LAYERS)
                .width(groups * wires)
                .temperature(data.isRegression() ? null : TEMPERATURE * Math.sqrt((double) wires / WIRES_PER_CLASS))
                .validation(0.0)
                .batch(batch)
                .epochs(Math.max(LEAST_EPOCHS, Math.ceilDiv(steps * batch, data.rows())));
    }
}
