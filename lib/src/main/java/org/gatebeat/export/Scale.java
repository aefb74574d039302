package org.gatebeat.export;

import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.OutputStage;

/** What an output group's number stands for: {@code offset + step * (number ^ flip)}. */
record Scale(double offset, double step, int flip) {
    /** A channel's sample, a quantity, or else the number itself. */
    static Scale of(Circuit circuit, int group) {
        return switch (circuit.output()) {
            case OutputStage.Audio audio -> {
                int half = 1 << (circuit.groups().get(group).bits() - 1);
                yield new Scale(-1, 1.0 / half, audio.signed() ? half : 0);
            }
            case OutputStage.Numbers numbers -> {
                OutputStage.Quantity quantity = numbers.quantities().get(group);
                yield new Scale(quantity.offset(), quantity.step(), 0);
            }
            case OutputStage.Classes _, OutputStage.Words _ -> new Scale(0, 1, 0);
        };
    }
}
