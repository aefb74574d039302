package org.gatebeat.export;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.InputStage;

/**
 * One input bit as a test on one cell of a row. A one-hot column's cell is the place of its category.
 *
 * @param value what the cell is compared with
 * @param whenMissing the bit for a missing cell
 */
record RowBit(int column, Test test, double value, boolean whenMissing) {
    enum Test {
        ABOVE,
        EQUAL,
        NEVER
    }

    /** The bits of one row, in the order of the input wires. */
    static List<RowBit> of(InputStage.Columns table) {
        List<RowBit> bits = new ArrayList<>();
        for (int index = 0; index < table.columns().size(); index++) {
            switch (table.columns().get(index)) {
                case Column.Thermometer scale -> {
                    for (double threshold : scale.thresholds()) {
                        bits.add(new RowBit(index, Test.ABOVE, threshold, scale.fill() > threshold));
                    }
                    if (scale.flagsMissing()) {
                        bits.add(new RowBit(index, Test.NEVER, 0, true));
                    }
                }
                case Column.OneHot hot -> {
                    for (int place = 0; place < hot.bits(); place++) {
                        bits.add(new RowBit(
                                index,
                                Test.EQUAL,
                                place,
                                hot.categories().get(place).isEmpty()));
                    }
                }
            }
        }
        return bits;
    }
}
