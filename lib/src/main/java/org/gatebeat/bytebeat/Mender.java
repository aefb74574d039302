package org.gatebeat.bytebeat;

import java.util.*;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.*;

/**
 * Rewrites what Rhino lacks or runs wrongly into JavaScript that it runs rightly, and refuses what cannot be rewritten.
 * Lines keep their numbers.
 *
 * <p>What Rhino cannot parse is first covered by a stand-in of the same length. The tree then shows which of those were
 * code, and not strings or comments, and the edits are made to the original.
 */
final class Mender {
    private static final Pattern CONST = Pattern.compile("\\bconst\\b");
    private static final Pattern ARROW_REST = Pattern.compile("\\.\\.\\.(?=\\s*+[\\p{L}\\w$]++\\s*+\\)\\s*+=>)");
    private static final String DOTS = "...";

    private final Edits edits;
    private final Declarations declarations;
    private final NavigableSet<Integer> spreads = new TreeSet<>();
    private final NavigableSet<Integer> rests = new TreeSet<>();
    private final Set<String> globals = new HashSet<>();
    private final AstRoot tree;
    private final boolean hasBigInts;
    private boolean looksForGlobals;

    Mender(String text) {
        edits = new Edits(text);
        declarations = new Declarations(edits);
        tree = parse(text);
        hasBigInts = text.contains("BigInt") || !Syntax.all(tree, BigIntLiteral.class).isEmpty();
        for (AstNode node : Syntax.all(tree, AstNode.class)) {
            mend(node);
        }
        if (!spreads.isEmpty()) {
            throw new Syntax.Fault("the JavaScript engine cannot spread here. Write out the elements", spreads.first());
        }
    }

    AstRoot tree() {
        return tree;
    }

    String mended() {
        return edits.applied();
    }

    /** The variables that start undefined. There are none in a song that might test whether they exist. */
    Set<String> globals() {
        return looksForGlobals ? Set.of() : globals;
    }

    private AstRoot parse(String original) {
        StringBuilder text = new StringBuilder(CONST.matcher(original).replaceAll("let  "));
        for (Matcher rest = ARROW_REST.matcher(original); rest.find(); ) {
            rests.add(rest.start());
            text.replace(rest.start(), rest.end(), "   ");
        }
        while (true) {
            try {
                return Syntax.parse(text.toString());
            } catch (Syntax.Fault fault) {
                if (!original.startsWith(DOTS, fault.offset()) || !spreads.add(fault.offset())) {
                    throw fault;
                }
                text.replace(fault.offset(), fault.offset() + DOTS.length(), "~~~");
            }
        }
    }

    private void mend(AstNode node) {
        if (node instanceof VariableDeclaration declaration) {
            declarations.mend(declaration);
        } else if (node instanceof Loop loop) {
            declarations.mend(loop);
        } else if (node instanceof Assignment assignment) {
            declarations.mend(assignment);
            if (assignment.getLeft() instanceof Name name && (node.getType() == Token.ASSIGN || node.getType() == Token.ASSIGN_NULLISH || node.getType() == Token.ASSIGN_LOGICAL_OR)) {
                globals.add(name.getIdentifier());
            }
        } else if (node instanceof FunctionNode function) {
            mendRest(function);
        } else if (node instanceof FunctionCall call && node.getType() == Token.CALL) {
            mendSpread(call);
        } else if (node instanceof InfixExpression product && node.getType() == Token.MUL) {
            mendProduct(product);
        }
        looksForGlobals |= node.getType() == Token.TRY || node.getType() == Token.IN;
    }

    /** Rhino multiplies two integers as integers, which loses the sign of a zero. A unary plus makes one a double. */
    private void mendProduct(InfixExpression product) {
        if (!hasBigInts && product.getRight().getType() != Token.EXP) {
            edits.replace(Syntax.operator(product), "*", "*+ ");
        }
    }

    /** Turns {@code (a,...r)=>x} into a plain function that gathers {@code r} and calls {@code (a,r)=>x}. */
    private void mendRest(FunctionNode arrow) {
        List<AstNode> parameters = arrow.getParams();
        if (arrow.getFunctionType() != FunctionNode.ARROW_FUNCTION || parameters.isEmpty()) {
            return;
        }
        int last = parameters.getLast().getAbsolutePosition();
        Integer dots = rests.floor(last);
        if (dots == null || !edits.original().substring(dots + DOTS.length(), Math.max(last, dots + DOTS.length())).isBlank()) {
            return;
        }
        StringBuilder fixed = new StringBuilder();
        for (int index = 1; index < parameters.size(); index++) {
            fixed.append('p').append(index).append(',');
        }
        edits.open(arrow.getAbsolutePosition(), "(f=>function(" + fixed + "...r){return f(" + fixed + "r)})(");
        edits.replace(dots, DOTS, "");
        edits.close(Syntax.end(arrow), ")");
    }

    /** Turns {@code o.f(...a)} into {@code o.f.apply(o,[...a])}, evaluating {@code o} once. */
    private void mendSpread(FunctionCall call) {
        if (spreads.isEmpty() || call.getLp() < 0) {
            return;
        }
        int start = call.getAbsolutePosition();
        int after = start + call.getLp();
        boolean spreading = false;
        for (AstNode argument : call.getArguments()) {
            Integer dots = spreads.ceiling(after);
            spreading |= dots != null && dots < argument.getAbsolutePosition() && spreads.remove(dots);
            after = Syntax.end(argument);
        }
        if (!spreading) {
            return;
        }
        AstNode owner = call.getTarget() instanceof PropertyGet member
                ? member.getTarget()
                : call.getTarget() instanceof ElementGet element ? element.getTarget() : null;
        if (owner != null) {
            // Not plain brackets: at the start of a line they would continue the line before.
            edits.open(start, "Object($self$=");
            edits.close(Syntax.end(owner), ")");
        }
        edits.replace(start + call.getLp(), "(", owner == null ? ".apply(void 0,[" : ".apply($self$,[");
        edits.replace(start + call.getRp(), ")", "])");
    }
}
