package org.gatebeat.bytebeat;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.VariableDeclaration;

/** The variables that a text declares with {@code const}. They run as {@code let}, so assigning to one is mended. */
final class Constants {
    /** Makes a constant a property that throws on being changed. Rhino's {@code ||=} sets even what it leaves as it is. */
    private static final String GUARD = "Object({get #(){return #},"
            + "set #($new){if(!Object.is(#,$new))throw TypeError('# is a const. Declare it with let')}}).";

    private record Binding(@Nullable AstNode scope, String name) {}

    private final Edits edits;

    /** Rhino's own symbols leave out what patterns and catches declare. */
    private final Map<Binding, Boolean> isConstant = new HashMap<>();

    /** Those that are constants somewhere. The others need no search through the scopes. */
    private final Set<String> names = new HashSet<>();

    Constants(AstNode tree, Edits edits) {
        this.edits = edits;
        for (AstNode node : Syntax.all(tree, AstNode.class)) {
            if (node instanceof VariableDeclaration) {
                boolean constant = edits.original().startsWith("const", node.getAbsolutePosition());
                declare(
                        node.getType() == Token.LET ? node.getEnclosingScope() : node.getEnclosingFunction(),
                        node,
                        constant);
            } else if (node instanceof FunctionNode function) {
                function.getParams().forEach(parameter -> declare(function, parameter, false));
                if (function.getFunctionName() != null) {
                    boolean statement = function.getFunctionType() != FunctionNode.FUNCTION_EXPRESSION;
                    declare(statement ? node.getEnclosingScope() : node, function.getFunctionName(), false);
                }
            } else if (node instanceof CatchClause clause && clause.getVarName() != null) {
                declare(clause, clause.getVarName(), false);
            }
        }
    }

    boolean contains(AstNode node) {
        if (!(node instanceof Name name) || !names.contains(name.getIdentifier())) {
            return false;
        }
        for (AstNode scope = node; scope != null; scope = scope.getParent()) {
            Boolean constant = isConstant.get(new Binding(scope, name.getIdentifier()));
            if (constant != null) {
                return constant;
            }
        }
        return false;
    }

    void mend(Name name) {
        if (Syntax.isAssigned(name) && contains(name)) {
            int at = name.getAbsolutePosition();
            boolean shorthand = name.getParent() instanceof ObjectProperty property
                    && property.getKey().getAbsolutePosition() == at;
            edits.open(at, ((shorthand ? "#:" : "") + GUARD).replace("#", name.getIdentifier()));
        }
    }

    private void declare(@Nullable AstNode scope, AstNode pattern, boolean constant) {
        for (String name : Declarations.boundNames(pattern)) {
            isConstant.put(new Binding(scope, name), constant);
            if (constant) {
                names.add(name);
            }
        }
    }
}
