package org.gatebeat.bytebeat;

import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ConditionalExpression;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NumberLiteral;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.UnaryExpression;

/** Finds out whether a song that starts in mono turns stereo, since a sound's channels are fixed before it is read. */
final class Scout {
    private static final int STEPS = 20_000_000;
    private static final int VISITS = 200;
    private static final double SECONDS_APART = 1.37;

    private final Song song;
    private final Mender mender;

    private Scout(Song song, Mender mender) {
        this.song = song;
        this.mender = mender;
    }

    /** Where the syntax leaves it open, a copy of the song is played at moments spread over its first minutes. */
    static boolean findsStereo(Song song, Mender mender) {
        if (song.mode() != Mode.FUNC && !mayBeArray(Source.result(mender.tree()))) {
            return false;
        }
        Scout scout = new Scout(song, mender);
        // A thread has one context.
        return SongThread.call(scout::visit);
    }

    private static boolean mayBeArray(AstNode node) {
        return switch (node) {
            case ParenthesizedExpression inner -> mayBeArray(inner.getExpression());
            case ConditionalExpression choice ->
                mayBeArray(choice.getTrueExpression()) || mayBeArray(choice.getFalseExpression());
            case Assignment _, PropertyGet _ -> true;
            case InfixExpression infix ->
                switch (infix.getType()) {
                    case Token.COMMA -> mayBeArray(infix.getRight());
                    case Token.AND, Token.OR, Token.NULLISH_COALESCING ->
                        mayBeArray(infix.getLeft()) || mayBeArray(infix.getRight());
                    default -> false;
                };
            case NumberLiteral _, UnaryExpression _ -> false;
            case Name name -> !name.getIdentifier().equals(Source.TIME);
            default -> true;
        };
    }

    private boolean visit() {
        try (Context context = Sandbox.create(STEPS)) {
            Player player = new Player(context, song, mender, 0);
            player.within(() -> {
                for (int visit = 0; visit < VISITS && !player.isStereo(); visit++) {
                    player.play((long) (visit * SECONDS_APART * song.rate()));
                }
            });
            return player.isStereo();
        } catch (RuntimeException | VirtualMachineError | Sandbox.OutOfSteps _) {
            // A song need not survive jumps in time. Any real fault is met again as it plays.
            return false;
        }
    }
}
