package org.gatebeat.circuit.simplify;

import org.gatebeat.circuit.Literal;

/** A small tree of gates over literals of a {@link Graph}, proposed in place of a node. */
sealed interface Formula {
    Formula notIf(boolean invert);

    record Leaf(int literal) implements Formula {
        @Override
        public Formula notIf(boolean invert) {
            return invert ? new Leaf(Literal.not(literal)) : this;
        }
    }

    /** An XOR or an AND, with its result perhaps inverted. */
    record Gate(boolean xor, Formula a, Formula b, boolean inverted) implements Formula {
        @Override
        public Formula notIf(boolean invert) {
            return invert ? new Gate(xor, a, b, !inverted) : this;
        }
    }
}
