package org.gatebeat.classify;

import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Evaluator;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.circuit.OutputStage.Quantity;
import org.gatebeat.job.BadInputException;

/** Every output stage seen alike: a quantity for each group, which is a class's score if there are classes. */
record Readout(List<String> labelNames, List<String> classes, List<Quantity> quantities) {
    static Readout of(Circuit circuit) {
        return switch (circuit.output()) {
            case OutputStage.Classes classes ->
                new Readout(
                        List.of(classes.label()),
                        classes.names(),
                        classes.names().stream()
                                .map(name -> new Quantity("score_" + name, 0, 1))
                                .toList());
            case OutputStage.Numbers numbers -> of(numbers.quantities());
            case OutputStage.Words _ ->
                of(IntStream.rangeClosed(1, circuit.groups().size())
                        .mapToObj(group -> new Quantity("output_" + group, 0, 1))
                        .toList());
            case OutputStage.Audio _ ->
                throw new BadInputException("The circuit is a synth, which takes no rows. Use render or play.");
        };
    }

    double value(Evaluator.Tile tile, int row, int group) {
        return quantities.get(group).value(tile.number(row, group));
    }

    /** The class with the highest score, and of equals the first. */
    int winner(Evaluator.Tile tile, int row) {
        long best = 0;
        for (int group = 0; group < classes.size(); group++) {
            best = Math.max(best, Integer.toUnsignedLong(tile.number(row, group)) << 31 | (Integer.MAX_VALUE - group));
        }
        return Integer.MAX_VALUE - (int) (best & Integer.MAX_VALUE);
    }

    private static Readout of(List<Quantity> quantities) {
        return new Readout(quantities.stream().map(Quantity::name).toList(), List.of(), quantities);
    }
}
