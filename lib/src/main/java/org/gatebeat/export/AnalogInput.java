package org.gatebeat.export;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.BadInputException;

/** The Bela pin that feeds a column, whose value is {@code low} when the pin reads 0 and {@code high} at 1. */
record AnalogInput(String name, int pin, double low, double high) {
    private static final int PINS = 8;

    /** A pin as the logger records it. */
    static AnalogInput unscaled(int pin) {
        return new AnalogInput("analog" + pin, pin, 0, 1);
    }

    static List<AnalogInput> allUnscaled() {
        return IntStream.range(0, PINS).mapToObj(AnalogInput::unscaled).toList();
    }

    /** A column that the logger named keeps its pin. Any other takes the next free one, over its range in training. */
    static List<AnalogInput> of(InputStage stage) {
        if (!(stage instanceof InputStage.Columns table)) {
            return allUnscaled().subList(0, requirePins(stage.bits()));
        }
        requirePins(table.columns().size());
        List<String> logged = allUnscaled().stream().map(AnalogInput::name).toList();
        List<String> names = table.columns().stream().map(Column::name).toList();
        Iterator<Integer> free = IntStream.range(0, PINS)
                .filter(pin -> !names.contains(logged.get(pin)))
                .iterator();
        List<AnalogInput> inputs = new ArrayList<>();
        for (Column column : table.columns()) {
            int pin = logged.indexOf(column.name());
            inputs.add(pin >= 0 ? unscaled(pin) : spanning(column, free.next()));
        }
        return inputs;
    }

    /** Categories get equal shares of the pin's range, since the runtime rounds to the nearest. */
    private static AnalogInput spanning(Column column, int pin) {
        return switch (column) {
            case Column.Thermometer scale -> new AnalogInput(column.name(), pin, scale.least(), scale.most());
            case Column.OneHot choice -> new AnalogInput(column.name(), pin, -0.5, choice.bits() - 0.501);
        };
    }

    private static int requirePins(int count) {
        if (count < 1 || count > PINS) {
            throw new BadInputException(
                    "it has %,d inputs, but Bela's analog pins give 1 to %d. Train on so many columns, or use"
                            + " `--to c` and feed it yourself.",
                    count, PINS);
        }
        return count;
    }
}
