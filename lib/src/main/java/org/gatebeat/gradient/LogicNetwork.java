package org.gatebeat.gradient;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Front;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Workers;
import org.jspecify.annotations.Nullable;

/** A differentiable logic gate network (Petersen et al., 2022) with its optimiser and threads. */
public final class LogicNetwork implements Trainee, AutoCloseable {
    /** Rows that are thinned together. The more they are, the fuller are the bands of those that are kept. */
    private static final int MOST_THINNED_ROWS = 1024;

    /** Rows that fill a tile even when they are thinned. */
    private static final int FULL_BAND = 2 * LogicKernel.ROWS;

    /** Gates times rows that repay waking another thread. */
    private static final int LEAST_CELL_WORK = 1 << 15;

    /** Steps that a rival wire has to gain some share before it is replaced. */
    private static final int TRIAL_STEPS = 8;

    /** How far a new gate's table lies from passing its first input on, at most. */
    private static final float START_NOISE = 0.1f;

    private final NetworkShape shape;
    private final Schedule schedule;
    private final Job job;
    private final Wiring wiring;
    private final AdamKernel adam;
    private final Batch batch;
    private final Examples examples;
    final @Nullable SoftFront front;
    private final Workers workers;

    /** Bands of rows that run side by side. Each has its own gradient. */
    private final List<List<Cell>> bands = new ArrayList<>();

    private final List<float[]> gradients = new ArrayList<>();
    private final int bandRows;
    private final int parts;

    public LogicNetwork(NetworkShape shape, Schedule schedule, Examples examples, Job job) {
        this.shape = shape;
        this.schedule = schedule;
        this.job = job;
        this.examples = examples;
        int threads = Math.clamp((long) shape.gates() * schedule.batch() / LEAST_CELL_WORK, 1, job.threads());
        parts = parts(threads, shape.towers(), schedule.batch());
        int abreast = Math.min(threads / parts, Math.ceilDiv(schedule.batch(), LogicKernel.ROW_BUNDLE));
        int mostRows = schedule.thin() ? MOST_THINNED_ROWS : LogicKernel.ROWS;
        int bandCount = abreast * Math.ceilDiv(schedule.batch(), abreast * mostRows);
        bandRows = LogicKernel.ROW_BUNDLE * Math.ceilDiv(schedule.batch(), bandCount * LogicKernel.ROW_BUNDLE);
        long slots = (long) shape.inputs() + shape.groups() + shape.gates() / shape.towers();
        long slotBytes = Float.BYTES
                * (slots * LogicKernel.SLOT + (2L * shape.groups() + shape.inputs() / Integer.SIZE) * bandRows);
        Limits.within("The size of a tile in megabytes", slotBytes >> 20, 0, Limits.TILE_MEGABYTES);
        Limits.requireHeap(
                "Training this network",
                threads * slotBytes + (320L + 24L * abreast) * shape.gates() + 12L * schedule.batch());

        SplittableRandom random = job.random(0);
        wiring = new Wiring(shape, random);
        adam = new AdamKernel(wiring.parameters(), 0, 1);
        for (int index = 0; index < 4 * shape.gates(); index++) {
            float noise = random.nextFloat(START_NOISE);
            adam.parameters[index] = index % 4 < 2 ? noise : 1 - noise;
        }
        batch = new Batch(schedule.batch(), examples.count(), job.chunk(1));
        front = shape.front()
                .map(dense -> new SoftFront(dense, examples, schedule.batch(), parts, random))
                .orElse(null);
        for (int band = 0; band < abreast; band++) {
            float[] gradient = new float[adam.parameters.length];
            gradients.add(gradient);
            bands.add(IntStream.range(0, parts)
                    .mapToObj(part -> new Cell(
                            wiring, new LogicKernel(wiring, adam.parameters, gradient), front, part, parts, bandRows))
                    .toList());
        }
        workers = new Workers(parts * abreast);
    }

    @Override
    public void step(long step, double share) {
        findGradient(step);
        if (front != null) {
            front.step(step, schedule.learningRate(), share);
            front.anneal(share);
        }
        float rate = AdamKernel.corrected(schedule.rate(share), step);
        float push = (float) schedule.push(share);
        int bundles = adam.parameters.length / AdamKernel.BUNDLE;
        workers.run(workers.count(), (chunk, _) -> {
            int from = (int) ((long) bundles * chunk / workers.count()) * AdamKernel.BUNDLE;
            int to = (int) ((long) bundles * (chunk + 1) / workers.count()) * AdamKernel.BUNDLE;
            adam.step(totalGradient(from, to), from, to, rate, push);
        });
        if (wiring.learned && step % TRIAL_STEPS == TRIAL_STEPS - 1) {
            Job draws = job.chunk(2 + step);
            workers.run(shape.towers(), (tower, _) -> replaceLosers(tower, draws.random(tower)));
        }
    }

    @Override
    public int batch() {
        return schedule.batch();
    }

    @Override
    public Map<String, String> settings() {
        return Map.of("shape", shape.toString(), "schedule", schedule.toString());
    }

    @Override
    public Tensors state() {
        Tensors state = new Tensors()
                .with("parameters", adam.parameters)
                .with("adam.means", adam.means)
                .with("adam.squares", adam.squares)
                .with("sources", wiring.sources)
                .with("rivals", wiring.rivals);
        if (front != null) {
            front.addState(state);
        }
        return state;
    }

    @Override
    public boolean canRun() {
        return wiring.readsOnlyEarlierSlots();
    }

    /** Runs the soft network on all of {@code others}, whose {@code toSlopes} gets the sums. It learns nothing. */
    public void rehearse(Examples others) {
        Batch rows = new Batch(batch.size(), others.count(), job);
        for (long step = 0; step * rows.size() < others.count(); step++) {
            rows.moveTo(step);
            pass(others, rows, (cell, band) -> {
                if (cell.equals(band.getFirst())) {
                    cell.findSlopes(others, rows, band);
                }
            });
        }
    }

    /** The dense layers with a hard thermometer, if the shape has any. */
    public Optional<Front> hardenFront() {
        return Optional.ofNullable(front).map(SoftFront::harden);
    }

    /** Each gate as its likeliest function on its likeliest wires. The outputs come group by group. */
    public Netlist harden() {
        byte[] functions = new byte[shape.gates()];
        int[] sources = new int[2 * functions.length];
        IntStream.Builder[] groups = new IntStream.Builder[shape.groups()];
        Arrays.setAll(groups, _ -> IntStream.builder());
        for (int tower = 0; tower < shape.towers(); tower++) {
            for (int gate = wiring.start(tower, 0); gate < wiring.start(tower + 1, 0); gate++) {
                functions[gate] = (byte) GateFunction.of(
                                isHigh(4 * gate), isHigh(4 * gate + 1), isHigh(4 * gate + 2), isHigh(4 * gate + 3))
                        .number();
                for (int input = 2 * gate; input < 2 * gate + 2; input++) {
                    int slot = wiring.learned && isHigh(wiring.blendAt(input))
                            ? wiring.rivals[input]
                            : wiring.sources[input];
                    sources[input] = 1 + slot + (slot < shape.inputs() ? 0 : wiring.start(tower, 0));
                }
                if (wiring.targets[gate] >= wiring.firstGroup()) {
                    groups[wiring.targets[gate] - wiring.firstGroup()].add(Literal.of(1 + shape.inputs() + gate));
                }
            }
        }
        return new Netlist(
                shape.inputs(),
                functions,
                sources,
                Arrays.stream(groups).flatMapToInt(IntStream.Builder::build).toArray());
    }

    @Override
    public void close() {
        workers.close();
    }

    /**
     * The number of shares into which the towers divide. Each share reads and scores all its rows for itself, so threads
     * divide the rows instead as far as that leaves full bands.
     */
    private static int parts(int threads, int towers, int batch) {
        int abreast = Math.clamp(batch / FULL_BAND, 1, threads);
        while (threads % abreast != 0) {
            abreast--;
        }
        int parts = threads / abreast;
        return towers < 2 * parts && towers != parts ? 1 : parts;
    }

    /** Adds the gradient of a step's batch to the bands' own. */
    void findGradient(long step) {
        batch.moveTo(step);
        pass(examples, batch, (cell, band) -> cell.backward(examples, batch, band, schedule.thin()));
        if (front != null) {
            front.backward();
        }
    }

    /** Runs a batch forward a few bands at a time, and after each has every cell go on with {@code then}. */
    private void pass(Examples source, Batch rows, BiConsumer<Cell, List<Cell>> then) {
        if (front != null) {
            front.forward(source, rows);
        }
        for (int first = 0; first < rows.size(); first += bands.size() * bandRows) {
            int firstRow = first;
            workers.run(
                    workers.count(),
                    (cell, _) -> bands.get(cell / parts)
                            .get(cell % parts)
                            .forward(source, rows, firstRow + cell / parts * bandRows));
            workers.run(
                    workers.count(),
                    (cell, _) -> then.accept(bands.get(cell / parts).get(cell % parts), bands.get(cell / parts)));
        }
    }

    /** Moves a range of every band's gradient into the first, in order, and returns that. */
    float[] totalGradient(int from, int to) {
        float[] total = gradients.getFirst();
        for (float[] part : gradients.subList(1, gradients.size())) {
            for (int index = from; index < to; index++) {
                total[index] += part[index];
            }
            Arrays.fill(part, from, to, 0);
        }
        return total;
    }

    private boolean isHigh(int parameter) {
        return adam.parameters[parameter] > 0.5f;
    }

    /** A wire with no share in its blend has no effect, so another can be tried in its place at no cost. */
    private void replaceLosers(int tower, SplittableRandom random) {
        for (int layer = 0; layer < shape.layers(); layer++) {
            for (int input = 2 * wiring.start(tower, layer); input < 2 * wiring.start(tower, layer + 1); input++) {
                float blend = adam.parameters[wiring.blendAt(input)];
                if (blend == 0 || blend == 1) {
                    (blend == 0 ? wiring.rivals : wiring.sources)[input] = wiring.drawEarlier(tower, layer, random);
                    adam.means[wiring.blendAt(input)] = 0;
                }
            }
        }
    }
}
