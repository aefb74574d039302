package org.gatebeat.bytebeat;

import java.util.List;
import java.util.regex.Pattern;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.ForLoop;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.LabeledStatement;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.VariableDeclaration;
import org.mozilla.javascript.ast.VariableInitializer;

/** The {@link Mender}'s work on {@code let}, {@code const} and destructuring, which Rhino gets wrong in silence. */
final class Declarations {
    private static final Pattern ITERABLES =
            Pattern.compile("\\b(Set|Map|yield|matchAll|keys|values|entries|iterator)\\b");

    private final Edits edits;
    private final boolean hasIterables;

    Declarations(Edits edits) {
        this.edits = edits;
        hasIterables = ITERABLES.matcher(edits.original()).find();
    }

    /** Rhino's const belongs to the whole function and is set once, so it has been parsed as let. */
    void mend(VariableDeclaration declaration) {
        int at = declaration.getAbsolutePosition();
        boolean scoped = declaration.getType() == Token.LET;
        if (scoped && edits.original().startsWith("const", at)) {
            edits.replace(at, "const", "let");
        }
        for (VariableInitializer variable : declaration.getVariables()) {
            if (hasDefaults(variable.getTarget())) {
                mendDefaults(variable);
            } else if (variable.getInitializer() != null) {
                mendIteration(variable.getTarget(), variable.getInitializer());
            } else if (scoped && !isHeadOfForIn(declaration)) {
                // It would keep its value from the loop's last turn.
                edits.close(Syntax.end(variable.getTarget()), "=void 0");
            }
        }
    }

    /** Call this before mending the declaration in the loop's head. */
    void mend(Loop loop) {
        AstNode head = loop instanceof ForLoop counted
                ? counted.getInitializer()
                : loop instanceof ForInLoop each ? each.getIterator() : null;
        if (head instanceof VariableDeclaration declaration && declaration.getType() == Token.LET) {
            List<String> names = boundNames(declaration);
            if (loop instanceof ForLoop && readsItself(declaration, names)) {
                hoist(loop, declaration);
            }
            names.forEach(name -> bindEachTurn(loop, name));
        }
    }

    void mend(Assignment assignment) {
        if (hasDefaults(assignment.getLeft()) && !(assignment.getParent() instanceof FunctionNode)) {
            throw wrongDefaults(assignment);
        }
        mendIteration(assignment.getLeft(), assignment.getRight());
    }

    /** Rhino fills {@code [a,b]} by index, which finds nothing in a set or a generator. */
    private void mendIteration(AstNode pattern, AstNode value) {
        if (hasIterables && pattern instanceof ArrayLiteral array && !(value instanceof ArrayLiteral)) {
            String take =
                    "=((from,n,to=[])=>{if(Array.isArray(from))return from;for(var x of from)if(to.push(x)>=n)break;return to})(";
            edits.replace(equalsAfter(pattern), "=", take);
            edits.close(Syntax.end(value), "," + array.getSize() + ")");
        }
    }

    private int equalsAfter(AstNode pattern) {
        return edits.original().indexOf('=', Syntax.end(pattern));
    }

    private static boolean isHeadOfForIn(VariableDeclaration declaration) {
        return declaration.getParent() instanceof ForInLoop loop
                && loop.getIterator().equals(declaration);
    }

    private static boolean readsItself(VariableDeclaration declaration, List<String> names) {
        return declaration.getVariables().stream()
                .filter(variable -> variable.getInitializer() != null)
                .flatMap(variable -> Syntax.all(variable.getInitializer(), Name.class).stream())
                .anyMatch(use -> names.contains(use.getIdentifier()));
    }

    /** In Rhino's {@code for (let i = 0, j = i; ...)}, j does not see this i. It does in a block round the loop. */
    private void hoist(Loop loop, VariableDeclaration declaration) {
        if (loop.getParent() instanceof LabeledStatement) {
            throw new Syntax.Fault(
                    "the JavaScript engine would get this let wrong. Move it above the label",
                    declaration.getAbsolutePosition());
        }
        edits.replace(loop.getAbsolutePosition(), "for", "{");
        edits.replace(loop.getAbsolutePosition() + loop.getLp(), "(", "");
        edits.close(Syntax.end(declaration), ";for(");
        edits.close(Syntax.end(loop), "}");
    }

    /** Rhino's closures share one loop variable. A copy inside the body gives each turn its own. */
    private void bindEachTurn(Loop loop, String name) {
        AstNode body = loop.getBody();
        if (Syntax.all(body, FunctionNode.class).stream()
                .allMatch(closure -> uses(closure, name).isEmpty())) {
            return;
        }
        boolean assigned = uses(body, name).stream().anyMatch(Syntax::isAssigned);
        String before = assigned ? "{let $turn$#=#;try{let #=$turn$#;try{" : "{let $turn$#=#;{let #=$turn$#;";
        String after = assigned ? "}finally{$turn$#=#}}finally{#=$turn$#}}" : "}}";
        edits.open(loop.getAbsolutePosition() + loop.getRp() + 1, before.replace("#", name));
        edits.close(Syntax.end(body), after.replace("#", name));
    }

    private static List<Name> uses(AstNode root, String name) {
        return Syntax.all(root, Name.class).stream()
                .filter(use -> use.getIdentifier().equals(name))
                .toList();
    }

    /** Rhino's defaults work only for parameters, so {@code [a,b=1]=x} becomes a call that returns {@code [a,b]}. */
    private void mendDefaults(VariableInitializer variable) {
        AstNode pattern = variable.getTarget();
        if (variable.getInitializer() == null) {
            throw wrongDefaults(pattern);
        }
        String names = boundNames(pattern).toString();
        edits.open(pattern.getAbsolutePosition(), names + "=(function(");
        edits.replace(equalsAfter(pattern), "=", "){return" + names + "}).call(this,");
        edits.close(Syntax.end(variable.getInitializer()), ")");
    }

    private static Syntax.Fault wrongDefaults(AstNode place) {
        return new Syntax.Fault(
                "the JavaScript engine would get this default value wrong. Set it with ??= afterwards",
                place.getAbsolutePosition());
    }

    private static boolean hasDefaults(AstNode pattern) {
        return parts(pattern).stream().anyMatch(part -> part instanceof Assignment || hasDefaults(part));
    }

    /** The names that a declaration or a pattern declares. */
    static List<String> boundNames(AstNode pattern) {
        return switch (pattern) {
            case Name name -> List.of(name.getIdentifier());
            case Assignment withDefault -> boundNames(withDefault.getLeft());
            default ->
                parts(pattern).stream()
                        .flatMap(part -> boundNames(part).stream())
                        .toList();
        };
    }

    private static List<AstNode> parts(AstNode pattern) {
        return switch (pattern) {
            case VariableDeclaration declaration ->
                declaration.getVariables().stream()
                        .map(VariableInitializer::getTarget)
                        .toList();
            case ArrayLiteral array -> array.getElements();
            case ObjectLiteral object ->
                object.getElements().stream()
                        .map(part -> part instanceof ObjectProperty property ? property.getValue() : part)
                        .toList();
            default -> List.of();
        };
    }
}
