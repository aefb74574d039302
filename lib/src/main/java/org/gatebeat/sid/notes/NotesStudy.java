package org.gatebeat.sid.notes;

import java.util.List;
import org.gatebeat.gradient.Piece;
import org.gatebeat.music.Key;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.compose.Study;
import org.gatebeat.sid.compose.Unusable;

/** What the model learns from one song: its patterns, each once, and its style. Immutable. */
public final class NotesStudy implements Study {
    private static final int FILLER = Integer.MIN_VALUE;
    private static final int FEWEST_NOTES = 4;
    private static final int STYLE_BYTES = 4096;

    final Style style;
    final List<int[]> patterns;
    final double keyShare;
    private final Sheet sheet;

    /** Refuses a song with next to no pitched notes. */
    public NotesStudy(Arrangement song, ChipModel chip) {
        Arrangement ordered = Sheet.inOrder(song);
        Traits traits = Traits.of(ordered);
        Key key = traits.key();
        sheet = Sheet.of(ordered, key);
        patterns = sheet.patterns();
        if (patterns.isEmpty() || ordered.score().pitchedNotes().count() < FEWEST_NOTES) {
            throw Unusable.because("no notes");
        }
        style = Style.of(ordered, key, patterns, chip);
        keyShare = traits.keyShare();
    }

    @Override
    public long bytes() {
        return STYLE_BYTES
                + (long) Integer.BYTES * (Arrangement.VOICES * sheet.rows() + patterns.size() * style.patternSize());
    }

    @Override
    public int[] units() {
        return sheet.units(FILLER);
    }

    /** Repeats are left out, as the order list makes those: the model is for what is new. */
    Piece piece() {
        Piece.Builder piece = Piece.builder(Context.SHAPE);
        Context context = new Context(style);
        for (int[] pattern : patterns) {
            Texture texture = Texture.of(pattern);
            for (int cell : pattern) {
                for (int head = 0; head < Context.heads(cell); head++) {
                    piece.step(context.inputs(head, cell, texture)).target(head, Context.choice(head, cell));
                }
                context.add(cell);
            }
        }
        return piece.build();
    }
}
