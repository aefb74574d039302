package org.gatebeat.formula;

/**
 * An integer expression in the syntax that JavaScript and C share, with only the brackets that it needs.
 *
 * @param binding how tightly its outermost operator binds
 */
public record Term(String text, int binding) {
    /** The binary operators, from the loosest. */
    public enum Operator {
        OR("|", 1),
        XOR("^", 2),
        AND("&", 3),
        SHIFT_LEFT("<<", 4),
        SHIFT_RIGHT(">>", 4),
        MINUS("-", 5),
        OVER("/", 6);

        private final String sign;
        private final int binding;

        Operator(String sign, int binding) {
            this.sign = sign;
            this.binding = binding;
        }
    }

    private static final int TIGHTEST = 7;

    public static Term name(String name) {
        return new Term(name, TIGHTEST);
    }

    /** A number that is not negative. */
    public static Term number(long value) {
        return name(Long.toString(value));
    }

    public Term not() {
        return name("~" + bound(TIGHTEST));
    }

    public Term apply(Operator operator, Term right) {
        boolean associative = operator.binding <= Operator.AND.binding;
        return new Term(
                bound(operator.binding) + operator.sign + right.bound(operator.binding + (associative ? 0 : 1)),
                operator.binding);
    }

    /** Moves bit {@code from} to bit {@code to}. */
    public Term moved(int from, int to) {
        return from == to
                ? this
                : apply(from > to ? Operator.SHIFT_RIGHT : Operator.SHIFT_LEFT, number(Math.abs(from - to)));
    }

    private String bound(int needed) {
        return binding >= needed ? text : "(" + text + ")";
    }
}
