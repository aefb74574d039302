package org.gatebeat.bytebeat;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.EmptyExpression;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NumberLiteral;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.StringLiteral;
import org.mozilla.javascript.ast.UnaryExpression;

/** Rewrites that change no sample of a song, and spare Rhino work that it would do again for each. */
final class Shortcuts {
    /** A shorter array is made as quickly as it is found. */
    private static final int LEAST_TABLE = 5;

    /** Rhino has registers for about five times as many. */
    private static final int MOST_LOCALS = 100;

    /** Names and properties through which a song could reach its variables as members of the global object. */
    private static final Set<String> REFLECTIVE =
            Set.of("eval", "Function", "constructor", "window", "globalThis", "arguments");

    private Shortcuts() {}

    /**
     * Makes each table of constants only once: {@code [1,2][i]} becomes {@code ($table0??=[1,2])[i]}.
     *
     * @return the names of the tables, which must start undefined
     */
    static List<String> keepTables(AstRoot tree, Edits edits) {
        List<String> names = new ArrayList<>();
        for (ArrayLiteral array : Syntax.all(tree, ArrayLiteral.class)) {
            if (isTable(array, lookUps(array))
                    && Syntax.all(array, AstNode.class).size() > LEAST_TABLE) {
                names.add("$table" + names.size());
                edits.open(array.getAbsolutePosition(), "(" + names.getLast() + "??=");
                edits.close(Syntax.end(array), ")");
            }
        }
        return names;
    }

    /** How many indices in a row are applied to {@code node} only to read. */
    private static int lookUps(AstNode node) {
        if (!(node.getParent() instanceof ElementGet element)
                || !element.getTarget().equals(node)) {
            return 0;
        }
        boolean called = element.getParent() instanceof FunctionCall call
                && call.getTarget().equals(element);
        return called || Syntax.isAssigned(element) ? 0 : 1 + lookUps(element);
    }

    /** Whether {@code node} is constant, and no array in it can be got at with {@code lookUps} indices. */
    private static boolean isTable(AstNode node, int lookUps) {
        return switch (node) {
            case ArrayLiteral array ->
                lookUps > 0 && array.getElements().stream().allMatch(element -> isTable(element, lookUps - 1));
            case NumberLiteral _, StringLiteral _, EmptyExpression _ -> true;
            case ParenthesizedExpression inner -> isTable(inner.getExpression(), 0);
            case UnaryExpression unary -> isTable(unary.getOperand(), 0);
            case Assignment _, PropertyGet _ -> false;
            case InfixExpression infix -> isTable(infix.getLeft(), 0) && isTable(infix.getRight(), 0);
            default -> false;
        };
    }

    /**
     * In a song that is one plain expression, makes {@code t} and the {@link Temporaries} local variables, which Rhino
     * can hold as bare doubles. It would look each up by name and box it.
     */
    static void makeLocals(AstRoot tree, Edits edits) {
        AstNode result = Source.result(tree);
        if (result.getParent().getNext() != null
                || !Syntax.all(result, AstNode.class).stream().allMatch(Shortcuts::isPlain)) {
            return;
        }
        StringBuilder locals = new StringBuilder("var " + Source.TIME + "=$time*1");
        Temporaries.of(result).stream()
                .filter(name -> !Source.FIXED_NAMES.contains(name))
                .limit(MOST_LOCALS)
                .forEach(name -> locals.append(',').append(name));
        FunctionNode function = result.getEnclosingFunction();
        edits.replace(function.getParams().getLast().getAbsolutePosition(), Source.TIME, "$time");
        edits.open(result.getParent().getAbsolutePosition(), locals + ";");
    }

    private static boolean isPlain(AstNode node) {
        return switch (node.getType()) {
            case Token.FUNCTION, Token.THIS, Token.DELPROP, Token.QUESTION_DOT -> false;
            default -> !(node instanceof Name name && REFLECTIVE.contains(name.getIdentifier()));
        };
    }
}
