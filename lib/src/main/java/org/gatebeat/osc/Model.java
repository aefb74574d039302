package org.gatebeat.osc;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.classify.Predictor;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.table.Cells;

/** A circuit between messages. One that was taught here knows its places in them; any other takes them in order. */
final class Model {
    /** In place of an output: those that the circuit was taught for, or else the first. */
    static final int ANYWHERE = -1;

    /** Enough for the JIT to have compiled the path of an answer before a player is listening. */
    private static final int REHEARSALS = 300;

    private static final long REHEARSED_GATES = 1_000_000;

    private final Circuit circuit;
    private final Predictor predictor;
    private final Predictor.Feed feed;
    private final List<String> classes;
    private final boolean numbered;
    private final boolean inputsInOrder;
    private final List<Integer> inputs;
    private final List<Integer> outputs;
    private final int inputsNeeded;

    /** Its outputs start at {@code output}, unless it was taught here and holds that one or that is {@link #ANYWHERE}. */
    Model(Circuit circuit, int output) {
        this.circuit = circuit;
        predictor = new Predictor(circuit);
        feed = predictor.newFeed();
        classes = circuit.output() instanceof OutputStage.Classes stage ? stage.names() : List.of();
        numbered = classes.stream().map(Cells::number).allMatch(Double::isFinite);
        List<Integer> named = Columns.places(predictor.inputNames(), Columns.INPUT);
        inputsInOrder = named.isEmpty();
        inputs = inputsInOrder ? Columns.first(predictor.inputNames().size()) : named;
        inputsNeeded = 1 + inputs.stream().mapToInt(Integer::intValue).max().orElse(0);
        Limits.within("The circuit's number of inputs", inputsNeeded, 1, Limits.OSC_INPUTS);
        List<Integer> own = Columns.places(outputNames(circuit), Columns.OUTPUT);
        outputs = own.contains(output) || (output == ANYWHERE && !own.isEmpty())
                ? own
                : Columns.first(classes.isEmpty() ? circuit.groups().size() : 1).stream()
                        .map(place -> Math.max(0, output) + place)
                        .toList();
        Limits.within("The circuit's last output", 1L + Collections.max(outputs), 1, Limits.OSC_OUTPUTS);
    }

    Circuit circuit() {
        return circuit;
    }

    /** The places of its answers. */
    List<Integer> outputs() {
        return outputs;
    }

    /** This model, once it has answered a few times on the side. */
    Model rehearsed() {
        Predictor.Feed spare = predictor.newFeed();
        List<Float> zeros = Collections.nCopies(inputs.size(), 0f);
        long runs = Math.clamp(REHEARSED_GATES / (1 + circuit.netlist().size()), 1, REHEARSALS);
        for (int run = 0; run < runs; run++) {
            spare.next(zeros);
        }
        return this;
    }

    /** A number for each of its {@link #outputs}. A class is its name if all are numbers, or else its place from 1. */
    List<Double> answer(float[] message) {
        if (inputsInOrder ? message.length != inputsNeeded : message.length < inputsNeeded) {
            throw new BadInputException("Got %d inputs, but the circuit takes %d.", message.length, inputsNeeded);
        }
        List<Float> row = new ArrayList<>(inputs.size());
        for (int place : inputs) {
            row.add(message[place]);
        }
        Predictor.Prediction prediction = feed.next(row);
        if (classes.isEmpty()) {
            return prediction.values();
        }
        return List.of(numbered ? Cells.number(prediction.label()) : classes.indexOf(prediction.label()) + 1);
    }

    @Override
    public String toString() {
        String what = classes.isEmpty()
                ? outputs.size() + (outputs.size() == 1 ? " continuous output" : " continuous outputs")
                : classes.size() + " classes";
        return what + " in " + circuit.gateCount() + " gates";
    }

    private static List<String> outputNames(Circuit circuit) {
        return switch (circuit.output()) {
            case OutputStage.Classes stage -> List.of(stage.label());
            case OutputStage.Numbers stage ->
                stage.quantities().stream().map(OutputStage.Quantity::name).toList();
            default -> List.of();
        };
    }
}
