package org.gatebeat.bytebeat;

import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.InfixExpression;

/** Names a construct that gates might not do as JavaScript does. */
final class Inexact extends RuntimeException {
    private static final long serialVersionUID = 1;

    private transient @Nullable AstNode place;

    Inexact(String construct) {
        super(construct, null, false, false);
    }

    /** Blames {@code node}, unless a part of it has the blame already. */
    Inexact at(AstNode node) {
        place = place == null ? node : place;
        return this;
    }

    /** Where the construct is in the text. */
    int offset() {
        return switch (place) {
            case null -> 0;
            case InfixExpression infix -> Syntax.operator(infix);
            default -> place.getAbsolutePosition();
        };
    }
}
