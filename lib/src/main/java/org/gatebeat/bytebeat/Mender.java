package org.gatebeat.bytebeat;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.BigIntLiteral;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Loop;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NewExpression;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.UpdateExpression;
import org.mozilla.javascript.ast.VariableDeclaration;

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
    private static final char FIRST_IDEOGRAPH = 0x4E00;
    private static final String DOTS = "...";
    private static final Set<Integer> CREATING_ASSIGNMENTS =
            Set.of(Token.ASSIGN, Token.ASSIGN_NULLISH, Token.ASSIGN_LOGICAL_OR);

    private final Edits edits;
    private final Declarations declarations;
    private final Constants constants;
    private final NavigableSet<Integer> spreads = new TreeSet<>();
    private final NavigableSet<Integer> rests = new TreeSet<>();
    private final Set<String> globals = new HashSet<>();
    private final List<String> tables = new ArrayList<>();
    private final AstRoot tree;
    private final boolean hasBigInts;
    private boolean looksForGlobals;

    /** Mends the song's {@link Source} and takes its {@link Shortcuts}. A fault has its offset in the source's text. */
    static Mender of(Song song) {
        Mender mender = of(new Source(song).text());
        mender.tables.addAll(Shortcuts.keepTables(mender.tree, mender.edits));
        if (song.mode() != Mode.FUNC && !mender.hasBigInts) {
            Shortcuts.makeLocals(mender.tree, mender.edits);
        }
        return mender;
    }

    /** A fault that it throws has its offset in {@code text}. */
    static Mender of(String text) {
        String current = text;
        try {
            while (true) {
                try {
                    return new Mender(current);
                } catch (Syntax.Fault fault) {
                    if (!String.valueOf(fault.getMessage()).endsWith("reserved word: class")) {
                        throw fault;
                    }
                    current = Classes.rewrite(current, fault.offset());
                }
            }
        } catch (Syntax.Fault fault) {
            throw fault.movedTo(current, text);
        }
    }

    private Mender(String text) {
        edits = new Edits(text);
        declarations = new Declarations(edits);
        tree = parse(text);
        constants = new Constants(tree, edits);
        hasBigInts = text.contains("BigInt")
                || !Syntax.all(tree, BigIntLiteral.class).isEmpty();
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

    /** The variables that start undefined. They are not the song's own if it might test whether they exist. */
    List<String> globals() {
        return Stream.concat(tables.stream(), looksForGlobals ? Stream.empty() : globals.stream())
                .toList();
    }

    private AstRoot parse(String original) {
        StringBuilder text = new StringBuilder(CONST.matcher(original).replaceAll("let  "));
        // Rhino counts a surrogate pair as one place, so each half stands in as a letter.
        for (int at = 0; at < text.length(); at++) {
            if (Character.isSurrogate(text.charAt(at))) {
                text.setCharAt(at, (char) (text.charAt(at) - Character.MIN_SURROGATE + FIRST_IDEOGRAPH));
            }
        }
        for (Matcher rest = ARROW_REST.matcher(original); rest.find(); ) {
            rests.add(rest.start());
            text.replace(rest.start(), rest.end(), "   ");
        }
        while (true) {
            try {
                return Syntax.parse(text.toString());
            } catch (Syntax.Fault fault) {
                if (!original.startsWith(DOTS, fault.offset()) || !spreads.add(fault.offset())) {
                    throw explained(fault, original);
                }
                text.replace(fault.offset(), fault.offset() + DOTS.length(), "~~~");
            }
        }
    }

    /** Rhino calls some valid JavaScript a syntax error. */
    private static Syntax.Fault explained(Syntax.Fault fault, String text) {
        int at = Math.clamp(fault.offset(), 0, text.length());
        return text.substring(at).matches("(?s)[\\s})]*=>.*")
                        && text.substring(0, at + 1).matches("(?s).*\\}[\\s)]*=?")
                ? new Syntax.Fault(
                        "the JavaScript engine takes no {name = default} in an arrow function. Use `function`", at)
                : fault;
    }

    private void mend(AstNode node) {
        switch (node) {
            case VariableDeclaration declaration -> declarations.mend(declaration);
            case Loop loop -> declarations.mend(loop);
            case Assignment assignment -> {
                declarations.mend(assignment);
                if (assignment.getLeft() instanceof Name name && CREATING_ASSIGNMENTS.contains(node.getType())) {
                    globals.add(name.getIdentifier());
                }
            }
            case FunctionNode function -> mendRest(function);
            case FunctionCall call when node.getType() != Token.QUESTION_DOT -> mendSpread(call);
            case InfixExpression product when node.getType() == Token.MUL -> mendProduct(product);
            case UpdateExpression update
            when !hasBigInts && !constants.contains(update.getOperand()) -> Updates.mend(update, edits);
            case Name name -> constants.mend(name);
            default -> {}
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
        if (dots == null
                || !edits.original()
                        .substring(dots + DOTS.length(), Math.max(last, dots + DOTS.length()))
                        .isBlank()) {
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
        if (call instanceof NewExpression) {
            edits.open(call.getTarget().getAbsolutePosition(), "(Function.prototype.bind.apply(");
            edits.replace(start + call.getLp(), "(", ",[null,");
            edits.replace(start + call.getRp(), ")", "]))()");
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
