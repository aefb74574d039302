package org.gatebeat.osc;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.classify.DataOptions.Task;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/**
 * Teaches circuits by example, and answers with them. It keeps its examples and circuits in one folder. Outputs and
 * inputs are numbered from 0. Any thread may call it, and it goes on recording and answering while one trains.
 *
 * <pre>{@code
 * try (Teacher teacher = new Teacher(Path.of("lessons"), Optional.empty())) {
 *     teacher.record(new float[] {0.1f, 0.9f}, new float[] {1});
 *     teacher.record(new float[] {0.8f, 0.2f}, new float[] {2});
 *     teacher.train(Job.seeded(1));
 *     float gesture = teacher.answer(new float[] {0.7f, 0.3f})[0];
 * }
 * }</pre>
 */
public final class Teacher implements AutoCloseable {
    /** The file in the folder that holds the examples. */
    public static final String EXAMPLES = "examples.csv";

    private final Folder folder;
    private final Optional<Task> task;
    private final Examples examples;
    private final SortedMap<Integer, Model> models = new TreeMap<>();
    private final Map<Integer, List<Integer>> selections = new HashMap<>();
    private final BitSet unrecorded = new BitSet();
    private final BitSet frozen = new BitSet();
    private final List<Path> given = new ArrayList<>();

    /** Where this run keeps the latest circuit for each set of outputs. */
    private final Map<List<Integer>, Path> kept = new HashMap<>();

    /** The outputs as they were last answered or set. */
    private float[] current;

    /** Reads the folder's examples, if it has any. With no {@code task}, classes are told from numbers by their values. */
    public Teacher(Path folder, Optional<Task> task) {
        this.folder = new Folder(folder);
        this.task = task;
        examples = new Examples(this.folder);
        current = new float[examples.first().map(Example::outputs).orElse(0)];
    }

    /** How many there are. */
    public synchronized int examples() {
        return examples.size();
    }

    /** Adds an example, which is in the folder's file when this returns. */
    public synchronized void record(float[] inputs, float[] outputs) {
        requireValues("inputs", inputs, Limits.OSC_INPUTS);
        requireValues("outputs", outputs, Limits.OSC_OUTPUTS);
        float[] wanted = outputs.clone();
        unrecorded.stream().filter(output -> output < wanted.length).forEach(output -> wanted[output] = Float.NaN);
        Example example = new Example(inputs, wanted);
        if (example.teachesAny()) {
            examples.add(example);
        }
    }

    /** Sets what is answered for the outputs that have no circuit, or whose circuit is not running. */
    public synchronized void setOutputs(float[] outputs) {
        requireValues("outputs", outputs, Limits.OSC_OUTPUTS);
        current = outputs.clone();
    }

    /** Whether examples from now on teach this output. */
    public synchronized void setRecorded(int output, boolean recorded) {
        unrecorded.set(requireOutput(output), !recorded);
    }

    /** Whether this output follows its circuit, or stays as it is. */
    public synchronized void setRunning(int output, boolean running) {
        frozen.set(requireOutput(output), !running);
    }

    /** Lets an output learn from only these inputs. */
    public synchronized void selectInputs(int output, List<Integer> inputs) {
        Limits.within("The number of inputs selected", inputs.size(), 1, Limits.OSC_INPUTS);
        inputs.forEach(input -> Limits.within("The input's number", input + 1L, 1, Limits.OSC_INPUTS));
        selections.put(
                requireOutput(output), inputs.stream().distinct().sorted().toList());
    }

    /** Deletes them all. Their file is put aside in the folder. */
    public synchronized void deleteExamples() {
        examples.replace(List.of());
    }

    /** Deletes what the examples teach one output, and those that then teach none. */
    public synchronized void deleteExamples(int output) {
        Limits.within(
                "The output's number",
                output + 1L,
                1,
                examples.first().map(Example::outputs).orElse(Limits.OSC_OUTPUTS));
        examples.replace(examples.all().stream()
                .map(example -> example.without(output))
                .filter(Example::teachesAny)
                .toList());
    }

    /**
     * Trains on the examples so far, answers with the new circuits from then on, and keeps them in the folder. A job
     * that is cancelled changes nothing.
     *
     * @return what each circuit is, by its file
     */
    public Map<Path, String> train(Job job) {
        return plan().run(job);
    }

    /** A training whose examples are settled, whatever is recorded or deleted before it runs. */
    interface Training {
        Map<Path, String> run(Job job);
    }

    synchronized Training plan() {
        List<Example> all = examples.all();
        Map<Integer, List<Integer>> selected = Map.copyOf(selections);
        return job -> {
            List<Model> trained = new ArrayList<>();
            List<Course> courses = Course.plan(all, task, selected);
            for (Course course : courses) {
                Circuit circuit = course.train(folder, job.share(1.0 / (courses.size() - trained.size())));
                if (job.isCancelled()) {
                    return Map.of();
                }
                trained.add(new Model(circuit, course.columns().outputs().getFirst()));
            }
            return adopt(trained, all.getFirst().outputs());
        };
    }

    /** The outputs for these inputs, or none before there is a circuit. */
    public synchronized float[] answer(float[] inputs) {
        requireValues("inputs", inputs, Limits.OSC_INPUTS);
        if (models.isEmpty()) {
            return new float[0];
        }
        float[] answer = Arrays.copyOf(current, Math.max(current.length, models.lastKey() + 1));
        for (Model model : new LinkedHashSet<>(models.values())) {
            List<Double> values = model.answer(inputs);
            for (int index = 0; index < values.size(); index++) {
                int output = model.outputs().get(index);
                if (models.get(output) == model && !frozen.get(output)) {
                    answer[output] = values.get(index).floatValue();
                }
            }
        }
        current = answer;
        return answer.clone();
    }

    /** Answers with a circuit from anywhere, whose file will never be overwritten. Returns what it is, in words. */
    public String start(Path file) {
        Model model = read(file, Model.ANYWHERE);
        synchronized (this) {
            given.add(file);
            install(model);
        }
        return model.toString();
    }

    /** Gives an output, and any others that were saved with it, a circuit from the folder. Returns its file. */
    public Path load(int output, String name) {
        Path file = folder.circuit(name);
        install(read(file, requireOutput(output)));
        return file;
    }

    /** Saves the circuit that holds an output in the folder, and returns its file. */
    public synchronized Path save(int output, String name) {
        Model model = models.get(requireOutput(output));
        if (model == null) {
            throw new BadInputException("Output %d has no circuit to save. Train it first.", output + 1);
        }
        Path file = folder.made().circuit(name);
        SafeFiles.requireWritable(file, given);
        GatesFile.write(model.circuit(), file);
        return file;
    }

    @Override
    public synchronized void close() {
        examples.close();
    }

    Folder folder() {
        return folder;
    }

    /** The files are written outside the lock, so that answers do not wait for the disk. */
    private Map<Path, String> adopt(List<Model> trained, int outputs) {
        synchronized (this) {
            models.tailMap(outputs).clear();
            current = Arrays.copyOf(current, outputs);
            trained.forEach(this::install);
        }
        Map<Path, String> files = new TreeMap<>();
        synchronized (kept) {
            for (Model model : trained) {
                String stem = trained.size() == 1
                        ? "trained"
                        : "trained-output-" + (model.outputs().getFirst() + 1);
                Path file = kept.computeIfAbsent(model.outputs(), _ -> folder.unused(stem, GatesFile.EXTENSION));
                GatesFile.write(model.circuit(), file);
                files.put(file, model.toString());
            }
        }
        return files;
    }

    private synchronized void install(Model model) {
        model.outputs().forEach(output -> models.put(output, model));
    }

    private static Model read(Path file, int output) {
        return BadInputException.naming(file, () -> new Model(GatesFile.read(file), output).rehearsed());
    }

    private static int requireOutput(int output) {
        return Limits.within("The output's number", output + 1L, 1, Limits.OSC_OUTPUTS) - 1;
    }

    private static void requireValues(String what, float[] values, int most) {
        Limits.within("The number of " + what, values.length, 1, most);
        for (float value : values) {
            if (!Float.isFinite(value)) {
                throw new BadInputException("The %s hold %s. Send finite numbers.", what, value);
            }
        }
    }
}
