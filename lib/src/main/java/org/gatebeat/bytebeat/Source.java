package org.gatebeat.bytebeat;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.mozilla.javascript.Node;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.AstRoot;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.ReturnStatement;

/**
 * A song inside the function that dollchan's player makes of it, whose parameters are the bare members of Math and
 * then {@code t}. Only those that the song can reach are listed, since each is passed with every sample.
 */
final class Source {
    static final String TIME = "t";

    /** Assigning to these does nothing, or changes what other constructs mean. */
    static final List<String> FIXED_NAMES = List.of("Math", "NaN", "Infinity", "undefined", "__proto__");

    private static final List<String> BARE_NAMES = List.of(("E LN10 LN2 LOG10E LOG2E PI SQRT1_2 SQRT2 abs acos acosh"
                    + " asin asinh atan atan2 atanh cbrt ceil clz32 cos cosh exp expm1 floor fround hypot imul log log10"
                    + " log1p log2 max min pow random round sign sin sinh sqrt tan tanh trunc int window")
            .split(" "));
    private static final Pattern UNPRINTABLE = Pattern.compile("[\\p{Cc}\\p{Cf}\\p{Zl}\\p{Zp}]");
    private static final int SHOWN_EACH_SIDE = 40;

    private final String code;
    private final List<String> parameters = new ArrayList<>();
    private final String head;

    Source(Song song) {
        code = song.code();
        boolean hidesNames = code.contains("eval");
        for (String name : BARE_NAMES) {
            if (hidesNames || code.contains(name)) {
                parameters.add(name);
            }
        }
        if (song.mode() != Mode.FUNC) {
            parameters.add(TIME);
        }
        head = "(function(" + String.join(",", parameters) + (song.mode() == Mode.FUNC ? "){" : "){return 0,");
    }

    List<String> parameters() {
        return List.copyOf(parameters);
    }

    String text() {
        return head + code + "\n})";
    }

    /** The expression that gives the sample, in the tree of the {@link #text()} of any song but a funcbeat. */
    static AstNode result(AstRoot tree) {
        AstNode body = Syntax.all(tree, FunctionNode.class).getFirst().getBody();
        return ((ReturnStatement) body.getFirstChild()).getReturnValue();
    }

    /** The {@link #result}, of a song that has no statements after it to declare anything. */
    static AstNode onlyExpression(AstRoot tree) {
        AstNode result = result(tree);
        for (Node next = result.getParent().getNext(); next != null; next = next.getNext()) {
            if (next.getType() != Token.EMPTY) {
                throw new Syntax.Fault(
                        "only an expression compiles, and this is a statement after it. Remove it, or use `gatebeat learn`.",
                        ((AstNode) next).getAbsolutePosition());
            }
        }
        return result;
    }

    /** The fault with its line and column, and a mark under that stretch of the song. */
    BadInputException explain(Syntax.Fault fault) {
        int at = Math.clamp(fault.offset() - head.length(), 0, code.length());
        int lineStart = code.lastIndexOf('\n', at - 1) + 1;
        int lineEnd = Syntax.lineEnd(code, at);
        int from = Math.max(lineStart, at - SHOWN_EACH_SIDE);
        return new BadInputException(
                "line %d, column %d: %s\n  %s\n  %s^",
                1 + code.chars().limit(at).filter(letter -> letter == '\n').count(),
                1 + code.codePointCount(lineStart, at),
                printable(String.valueOf(fault.getMessage())),
                printable(code.substring(from, Math.min(lineEnd, at + SHOWN_EACH_SIDE))),
                " ".repeat(code.codePointCount(from, at)));
    }

    /** A stranger's text, without the codes that would steer a terminal. */
    static String printable(String text) {
        return UNPRINTABLE.matcher(text).replaceAll(" ");
    }
}
