package org.gatebeat.bytebeat;

import java.util.List;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Word;
import org.mozilla.javascript.ast.AstNode;

/** What an expression is worth while it is being compiled: a JavaScript value that may depend on the clock. */
sealed interface Value {
    /** What a missing element gives. In arithmetic it acts as NaN does. */
    Fixed MISSING = new Fixed(Word.constant(0), 0, Literal.TRUE);

    /**
     * The number {@code word / 2^scale}, which a double holds exactly.
     *
     * @param missing a literal that is high when it is NaN or undefined instead
     */
    record Fixed(Word word, int scale, int missing) implements Value {
        static Fixed whole(Word word) {
            return new Fixed(word, 0, Literal.FALSE);
        }

        boolean isConstant() {
            return word.isConstant() && missing == Literal.FALSE;
        }

        double constant() {
            return Math.scalb((double) word.least(), -scale);
        }
    }

    /** A division, whose result is rounded and so is only exact once its fraction is dropped. */
    record Quotient(Fixed dividend, Fixed divisor, AstNode place) implements Value {}

    /** True or false, which differs from 1 or 0 only to {@code ===} and as an index. */
    record Truth(int literal) implements Value {}

    record Text(String text) implements Value {}

    record Items(List<Value> items) implements Value {}

    /** {@code condition ? high : low}, kept apart until the two are known to be used as numbers. */
    record Choice(int condition, Value low, Value high) implements Value {}
}
