package org.gatebeat.circuit;

import java.util.List;
import java.util.Set;
import org.gatebeat.job.BadInputException;

/** How one column of a table becomes bits. */
public sealed interface Column {
    String name();

    int bits();

    /**
     * A number as a thermometer: bit {@code i} is high when the number is above threshold {@code i}.
     *
     * @param thresholds ascending
     * @param least the smallest value that training saw
     * @param most the largest
     * @param fill the value that stands in for a missing one
     * @param flagsMissing whether one more bit follows, high when the value is missing
     */
    record Thermometer(
            String name, List<Double> thresholds, double least, double most, double fill, boolean flagsMissing)
            implements Column {
        public Thermometer {
            thresholds = List.copyOf(thresholds);
            boolean sound = Double.isFinite(least) && Double.isFinite(most) && Double.isFinite(fill);
            double below = Double.NEGATIVE_INFINITY;
            for (double threshold : thresholds) {
                sound &= threshold > below && Double.isFinite(threshold);
                below = threshold;
            }
            if (!sound) {
                throw new BadInputException("Column '%s' needs finite numbers and ascending thresholds.", name);
            }
        }

        @Override
        public int bits() {
            return thresholds.size() + (flagsMissing ? 1 : 0);
        }
    }

    /** A category as one bit for each that training saw. Any other sets no bit. Empty text stands for "missing". */
    record OneHot(String name, List<String> categories) implements Column {
        public OneHot {
            categories = List.copyOf(categories);
            if (Set.copyOf(categories).size() != categories.size()) {
                throw new BadInputException("Column '%s' lists a category twice.", name);
            }
        }

        @Override
        public int bits() {
            return categories.size();
        }
    }
}
