package org.gatebeat.bytebeat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.*;

/**
 * Rewrites what Rhino lacks or runs wrongly into JavaScript that it runs rightly, and refuses what cannot be rewritten.
 * Lines keep their numbers.
 */
final class Mender {
    private static final Pattern CONST = Pattern.compile("\\bconst\\b");
    private static final String LET = "let  ";
    private static final String SPREAD = "...";

    /** Stands in for a spread that Rhino cannot parse. It is as long, so that faults keep their columns. */
    private static final String PARSABLE_SPREAD = "~~~";

    private record Edit(int at, int removed, String added) {}

    private final String original;
    private final Set<Integer> spreads = new HashSet<>();
    private final List<Edit> edits = new ArrayList<>();
    private final AstRoot tree;

    Mender(String text) {
        original = text;
        tree = parse(new StringBuilder(text.contains("const") ? CONST.matcher(text).replaceAll(LET) : text));
        tree.visit(node -> {
            switch (node) {
                case VariableDeclaration declaration -> mend(declaration);
                case FunctionCall call -> mend(call);
                default -> {}
            }
            return true;
        });
        if (!spreads.isEmpty()) {
            throw new Syntax.Fault("the JavaScript engine cannot spread here", spreads.iterator().next());
        }
    }

    AstRoot tree() {
        return tree;
    }

    String mended() {
        StringBuilder text = new StringBuilder();
        int copied = 0;
        edits.sort(Comparator.comparingInt(Edit::at));
        for (Edit edit : edits) {
            text.append(original, copied, edit.at()).append(edit.added());
            copied = edit.at() + edit.removed();
        }
        return text.append(original, copied, original.length()).toString();
    }

    private AstRoot parse(StringBuilder text) {
        while (true) {
            try {
                return Syntax.parse(text.toString());
            } catch (Syntax.Fault fault) {
                if (!original.startsWith(SPREAD, fault.offset()) || !spreads.add(fault.offset())) {
                    throw fault;
                }
                text.replace(fault.offset(), fault.offset() + SPREAD.length(), PARSABLE_SPREAD);
            }
        }
    }

    /** Rhino's const belongs to the whole function and is set once; its let keeps the last turn's value. */
    private void mend(VariableDeclaration declaration) {
        if (declaration.getType() != Token.LET) {
            return;
        }
        int at = declaration.getAbsolutePosition();
        if (original.startsWith("const", at)) {
            edits.add(new Edit(at, LET.length(), LET));
        }
        if (!(declaration.getParent() instanceof ForInLoop)) {
            for (VariableInitializer variable : declaration.getVariables()) {
                if (variable.getInitializer() == null) {
                    insert(Syntax.end(variable.getTarget()), "=void 0");
                }
            }
        }
        if (declaration.getParent() instanceof Loop loop && loop.getBody() != declaration) {
            for (String name : loop.getSymbolTable().keySet()) {
                bindEachTurn(loop, name);
            }
        }
    }

    /** Rhino's closures share one loop variable. A copy inside the body gives each turn its own. */
    private void bindEachTurn(Loop loop, String name) {
        List<Name> uses = Syntax.all(loop, Name.class).stream()
                .filter(use -> use.getIdentifier().equals(name) && use.getDefiningScope() == loop)
                .toList();
        if (uses.stream().allMatch(use -> use.getEnclosingFunction() == loop.getEnclosingFunction())) {
            return;
        }
        AstNode body = loop.getBody();
        for (Name use : uses) {
            boolean inBody = use.getAbsolutePosition() >= body.getAbsolutePosition();
            if (inBody ? isAssigned(use) : use.getEnclosingFunction() != loop.getEnclosingFunction()) {
                throw new Syntax.Fault(
                        "the JavaScript engine would get this let wrong, since a function in its loop reads it. Copy"
                                + " it to another variable for the function",
                        use.getAbsolutePosition());
            }
        }
        insert(body.getAbsolutePosition(), "{let $turn$" + name + "=" + name + ";{let " + name + "=$turn$" + name + ";");
        insert(Syntax.end(body), "}}");
    }

    private static boolean isAssigned(AstNode use) {
        return switch (use.getParent()) {
            case UpdateExpression _ -> true;
            case Assignment assignment -> assignment.getLeft() == use;
            case ArrayLiteral _, ParenthesizedExpression _ -> isAssigned(use.getParent());
            case null, default -> false;
        };
    }

    /** Turns {@code o.f(...a)} into {@code ($self$=o).f.apply($self$,[...a])}. */
    private void mend(FunctionCall call) {
        if (call instanceof NewExpression
                || !spreads.removeAll(call.getArguments().stream()
                        .map(AstNode::getAbsolutePosition)
                        .toList())) {
            return;
        }
        AstNode owner =
                switch (call.getTarget()) {
                    case PropertyGet member -> member.getTarget();
                    case ElementGet element -> element.getTarget();
                    default -> null;
                };
        if (owner != null) {
            // A line that began with a bracket would continue the line before.
            insert(owner.getAbsolutePosition(), "Array.of($self$=");
            insert(Syntax.end(owner), ")[0]");
        }
        int start = call.getAbsolutePosition();
        edits.add(new Edit(start + call.getLp(), 1, owner == null ? ".apply(void 0,[" : ".apply($self$,["));
        edits.add(new Edit(start + call.getRp(), 1, "])"));
    }

    private void insert(int at, String text) {
        edits.add(new Edit(at, 0, text));
    }
}
