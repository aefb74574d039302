package org.gatebeat.table;

import org.gatebeat.job.BadInputException;

/** The cells of one row, numbered from 0. */
public interface Row {
    /** The cell's finite number, or NaN if it is missing or is other text. */
    double number(int column);

    /** The cell as text, a number in its plain spelling; empty if it is missing. */
    String text(int column);

    /** Where the row is, for messages. */
    String place();

    /** The cell's number, or NaN if it is missing. Other text is refused, as a fault of the column {@code name}. */
    default double requireNumber(int column, String name) {
        double number = number(column);
        if (Double.isNaN(number) && !text(column).isEmpty()) {
            throw new BadInputException(
                    "%s: '%s' in '%s' is not a number. Correct it or leave the cell empty.",
                    place(), Cells.brief(text(column)), name);
        }
        return number;
    }
}
