package org.gatebeat.export.pru;

import java.util.stream.IntStream;

/** One logic instruction on values that are named by their literals. A NOT has the same {@code a} and {@code b}. */
record Step(Assembly.Alu alu, int result, int a, int b) {
    IntStream operands() {
        return a == b ? IntStream.of(a) : IntStream.of(a, b);
    }
}
