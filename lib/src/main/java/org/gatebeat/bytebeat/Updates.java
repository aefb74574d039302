package org.gatebeat.bytebeat;

import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.ExpressionStatement;
import org.mozilla.javascript.ast.ForLoop;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.UpdateExpression;

/** The {@link Mender}'s work on {@code ++} and {@code --}, which Rhino lets wrap round at the ends of 32 bits. */
final class Updates {
    private Updates() {}

    static void mend(UpdateExpression update, Edits edits) {
        boolean up = update.getType() == Token.INC;
        String sign = up ? "++" : "--";
        int start = update.getAbsolutePosition();
        int end = Syntax.end(update);
        // A bracket at the start of a line would continue the line before.
        String open = startsStatement(update) ? "0,(" : "(";
        if (update.isPrefix() || isIgnored(update)) {
            edits.open(start, open);
            edits.replace(update.isPrefix() ? start : end - sign.length(), sign, "");
            edits.close(end, up ? "-=-1)" : "-=1)");
            return;
        }
        // Only an integer wraps, and a unary plus makes it a double.
        if (update.getOperand() instanceof Name name) {
            edits.open(start, open + name.getIdentifier() + "=+" + name.getIdentifier() + ",");
            edits.close(end, ")");
        } else if (toArguments(update.getOperand(), edits)) {
            edits.open(start, open + "(o,k)=>(o[k]=+o[k],o[k]" + sign + "))(");
            edits.replace(end - sign.length(), sign, ")");
        }
    }

    /** Turns {@code o[k]} into {@code o,(k)} and {@code o.k} into {@code o,'k'}, and says whether it was either. */
    private static boolean toArguments(AstNode member, Edits edits) {
        if (member instanceof ElementGet element) {
            // Unlike Rhino's other offsets, these count from the start of the text.
            edits.replace(element.getLb(), "[", ",(");
            edits.replace(element.getRb(), "]", ")");
        } else if (member instanceof PropertyGet property) {
            edits.replace(
                    edits.original().lastIndexOf('.', property.getProperty().getAbsolutePosition()), ".", ",");
            edits.open(property.getProperty().getAbsolutePosition(), "'");
            edits.close(Syntax.end(property), "'");
        }
        return member instanceof ElementGet || member instanceof PropertyGet;
    }

    private static boolean startsStatement(AstNode node) {
        AstNode parent = node.getParent();
        return parent.getAbsolutePosition() == node.getAbsolutePosition()
                && (parent instanceof ExpressionStatement || startsStatement(parent));
    }

    /** A statement's value counts only at the top of a text given to eval. */
    private static boolean isIgnored(AstNode node) {
        return switch (node.getParent()) {
            case ExpressionStatement _ -> node.getEnclosingFunction() != null;
            case ForLoop loop -> node.equals(loop.getIncrement());
            case ParenthesizedExpression outer -> isIgnored(outer);
            case InfixExpression comma
            when comma.getType() == Token.COMMA -> comma.getLeft().equals(node) || isIgnored(comma);
            case null, default -> false;
        };
    }
}
