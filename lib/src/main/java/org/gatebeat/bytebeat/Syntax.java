package org.gatebeat.bytebeat;

import java.util.ArrayList;
import java.util.List;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.EvaluatorException;
import org.mozilla.javascript.Parser;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.CatchClause;
import org.mozilla.javascript.ast.ErrorCollector;
import org.mozilla.javascript.ast.ForInLoop;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ObjectLiteral;
import org.mozilla.javascript.ast.ObjectProperty;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.UnaryExpression;
import org.mozilla.javascript.ast.UpdateExpression;
import org.mozilla.javascript.ast.VariableInitializer;

/** Rhino's parser, stopped at the first error. */
final class Syntax {
    /** A fault at an offset into the text that was parsed. */
    static final class Fault extends RuntimeException {
        private static final long serialVersionUID = 1;

        private final int offset;

        Fault(String message, int offset) {
            super(message);
            this.offset = offset;
        }

        int offset() {
            return offset;
        }

        /** This fault in {@code from}, on the same line of {@code to} and as far from that line's end. */
        Fault movedTo(String from, String to) {
            int end = -1;
            int otherEnd = -1;
            int otherStart = 0;
            while (end < Math.clamp(offset, 0, from.length())) {
                otherStart = otherEnd + 1;
                end = lineEnd(from, end + 1);
                otherEnd = lineEnd(to, otherStart);
            }
            return new Fault(String.valueOf(getMessage()), Math.max(otherStart, otherEnd - (end - offset)));
        }
    }

    private Syntax() {}

    static AstRoot parse(String text) {
        CompilerEnvirons settings = new CompilerEnvirons();
        settings.setLanguageVersion(Context.VERSION_ECMASCRIPT);
        settings.setXmlAvailable(false);
        ErrorCollector reporter = new ErrorCollector() {
            @Override
            public void error(String message, String source, int offset, int length) {
                throw new Fault(
                        message.startsWith("syntax error") ? "syntax error" : "syntax error: " + message, offset);
            }

            @Override
            public void warning(String message, String source, int offset, int length) {}
        };
        try {
            return new Parser(settings, reporter).parse(text, "song", 1);
        } catch (EvaluatorException _) {
            throw new Fault("it is nested too deeply", 0);
        } catch (IllegalArgumentException | IllegalStateException _) {
            throw new Fault("syntax error, at a place that the JavaScript engine does not give", 0);
        }
    }

    /** Every node of a kind at or below {@code root}, in the order of the text. */
    static <T> List<T> all(AstNode root, Class<T> kind) {
        List<T> found = new ArrayList<>();
        root.visit(node -> {
            if (kind.isInstance(node)) {
                found.add(kind.cast(node));
            }
            // Rhino's own walk fails on a catch that names no variable.
            if (node instanceof CatchClause clause && clause.getVarName() == null) {
                found.addAll(all(clause.getBody(), kind));
                return false;
            }
            return true;
        });
        return found;
    }

    /** Where a node's text ends. Rhino cuts short an arrow function that starts with a sign, but not its parts. */
    static int end(AstNode node) {
        int end = 0;
        for (AstNode part : all(node, AstNode.class)) {
            end = Math.max(end, part.getAbsolutePosition() + part.getLength());
        }
        return end;
    }

    /** Whether {@code node} is set or deleted where it stands, by itself or as part of a pattern. */
    static boolean isAssigned(AstNode node) {
        return switch (node.getParent()) {
            case UpdateExpression _ -> true;
            case UnaryExpression unary -> unary.getType() == Token.DELPROP && !(node instanceof Name);
            case Assignment assignment -> assignment.getLeft().equals(node) && !isDeclared(assignment);
            case ForInLoop loop -> loop.getIterator().equals(node);
            case ObjectProperty property -> property.getValue().equals(node) && isAssigned(property);
            case ArrayLiteral _, ObjectLiteral _, ParenthesizedExpression _ -> isAssigned(node.getParent());
            case null, default -> false;
        };
    }

    /** Whether {@code node} lies in a pattern that a declaration fills. */
    private static boolean isDeclared(AstNode node) {
        return switch (node.getParent()) {
            case VariableInitializer variable -> variable.getTarget().equals(node);
            case ArrayLiteral _, ObjectLiteral _, ObjectProperty _ -> isDeclared(node.getParent());
            case null, default -> false;
        };
    }

    static int lineEnd(String text, int at) {
        int end = text.indexOf('\n', at);
        return end < 0 ? text.length() : end;
    }

    /** Where an operator is in the text. */
    static int operator(InfixExpression infix) {
        return infix.getAbsolutePosition() + infix.getOperatorPosition();
    }
}
