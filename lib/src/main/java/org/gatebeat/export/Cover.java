package org.gatebeat.export;

import java.util.ArrayList;
import java.util.List;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.job.BadInputException;

/** The table of one BLIF {@code .names}: the patterns of its sources for which it is high, or those for which it is low. */
final class Cover {
    private final List<String> sources;
    private final int line;
    private final List<String> patterns = new ArrayList<>();
    private boolean listsLow;

    Cover(List<String> sources, int line) {
        this.sources = List.copyOf(sources);
        this.line = line;
    }

    List<String> sources() {
        return sources;
    }

    int line() {
        return line;
    }

    void addRow(List<String> words, int rowLine) {
        String pattern = String.join("", words.subList(0, words.size() - 1));
        boolean low = words.getLast().equals("0");
        if (pattern.length() != sources.size()
                || !pattern.chars().allMatch(sign -> sign == '0' || sign == '1' || sign == '-')
                || !(low || words.getLast().equals("1"))) {
            throw new BadInputException(
                    "line %d: a row of this table needs a 0, 1 or - for each of its %d inputs, a space, and 0 or 1.",
                    rowLine, sources.size());
        }
        if (!patterns.isEmpty() && low != listsLow) {
            throw new BadInputException("line %d: the table has rows for both 0 and 1. Keep one kind.", rowLine);
        }
        listsLow = low;
        patterns.add(pattern);
    }

    /** A table of two inputs becomes one gate, and a wider one a sum of products. */
    int build(NetlistBuilder logic, int[] literals) {
        if (literals.length == 2) {
            GateFunction function = GateFunction.of(at(logic, 0, 0), at(logic, 0, 1), at(logic, 1, 0), at(logic, 1, 1));
            return logic.apply(function, literals[0], literals[1]);
        }
        return sumOfProducts(logic, literals);
    }

    /** Constants fold away, so this adds no gate. */
    private boolean at(NetlistBuilder logic, int a, int b) {
        return sumOfProducts(logic, new int[] {a, b}) == Literal.TRUE;
    }

    private int sumOfProducts(NetlistBuilder logic, int[] literals) {
        int sum = Literal.FALSE;
        for (String pattern : patterns) {
            int product = Literal.TRUE;
            for (int place = 0; place < literals.length; place++) {
                if (pattern.charAt(place) != '-') {
                    product = logic.and(product, Literal.notIf(literals[place], pattern.charAt(place) == '0'));
                }
            }
            sum = logic.or(sum, product);
        }
        return Literal.notIf(sum, listsLow);
    }
}
