package org.gatebeat.bytebeat;

import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ConditionalExpression;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.PropertyGet;

/** Finds the variables that an expression always sets before it reads them, and so carries to no later sample. */
final class Temporaries {
    /** Operators that may skip their right side. */
    private static final Set<Integer> LAZY = Set.of(
            Token.AND,
            Token.OR,
            Token.NULLISH_COALESCING,
            Token.ASSIGN_LOGICAL_AND,
            Token.ASSIGN_LOGICAL_OR,
            Token.ASSIGN_NULLISH);

    private final Set<String> written = new LinkedHashSet<>();
    private final Set<String> carried = new HashSet<>();

    private Temporaries() {}

    /** {@code expression} has no functions and no {@code ?.}, so the rest of it runs in the order of its text. */
    static List<String> of(AstNode expression) {
        Temporaries found = new Temporaries();
        found.walk(expression, new HashSet<>());
        return found.written.stream()
                .filter(name -> !found.carried.contains(name))
                .toList();
    }

    /** {@code set} has the variables that are certain to have been set by now. */
    private void walk(AstNode node, Set<String> set) {
        switch (node) {
            case Name name -> {
                if (!set.contains(name.getIdentifier())) {
                    carried.add(name.getIdentifier());
                }
            }
            case Assignment assignment
            when node.getType() == Token.ASSIGN && assignment.getLeft() instanceof Name target -> {
                walk(assignment.getRight(), set);
                set.add(target.getIdentifier());
                written.add(target.getIdentifier());
            }
            case PropertyGet member -> walk(member.getTarget(), set);
            case InfixExpression infix
            when LAZY.contains(node.getType()) -> {
                walk(infix.getLeft(), set);
                walk(infix.getRight(), new HashSet<>(set));
            }
            case ConditionalExpression choice -> {
                walk(choice.getTestExpression(), set);
                walk(choice.getTrueExpression(), new HashSet<>(set));
                walk(choice.getFalseExpression(), new HashSet<>(set));
            }
            default ->
                node.visit(part -> {
                    if (!part.equals(node)) {
                        walk(part, set);
                    }
                    return part.equals(node);
                });
        }
    }
}
