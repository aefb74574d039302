package org.gatebeat.plot;

import java.awt.Color;
import java.awt.Font;
import java.awt.font.FontRenderContext;
import org.gatebeat.job.BadInputException;

/** A style of text, and how wide text is in it. */
record Lettering(int size, boolean bold, Color colour) {
    static final Lettering HEADING = new Lettering(20, true, Palette.INK);
    static final Lettering TITLE = new Lettering(16, true, Palette.INK);
    static final Lettering LABEL = new Lettering(14, false, Palette.INK);
    static final Lettering TICK = new Lettering(13, false, Palette.FAINT_INK);

    private static final FontRenderContext SMOOTH = new FontRenderContext(null, true, true);

    /** More than any picture has room for. */
    private static final int MOST_CHARACTERS = 400;

    Font font() {
        return new Font(Font.SANS_SERIF, bold ? Font.BOLD : Font.PLAIN, size);
    }

    /** All text is measured before it is drawn, so this is where a lack of fonts shows. */
    double width(String text) {
        try {
            return font().getStringBounds(text, SMOOTH).getWidth();
        } catch (RuntimeException | LinkageError | InternalError failure) {
            throw noFonts(failure);
        }
    }

    /** One line no wider than {@code room}. It loses its middle, since long names often differ only at their ends. */
    String fit(String text, double room) {
        int[] characters = text.codePoints()
                .map(character -> Character.isISOControl(character) ? ' ' : character)
                .toArray();
        for (int kept = Math.min(characters.length, MOST_CHARACTERS); kept > 0; kept--) {
            int tail = kept / 2;
            String line = new String(characters, 0, kept - tail)
                    + (kept < characters.length ? "…" : "")
                    + new String(characters, characters.length - tail, tail);
            double width = width(line);
            if (width <= room) {
                return line;
            }
            // Closes half of the gap at once.
            kept -= (int) (kept * (1 - Math.max(0, room) / width) / 2);
        }
        return "";
    }

    static BadInputException noFonts(Throwable cause) {
        return new BadInputException(
                        "Pictures need fonts, and Java can load none. Install FreeType, fontconfig and a font; on"
                                + " Debian or Ubuntu: sudo apt-get install fontconfig fonts-dejavu-core")
                .causedBy(cause);
    }
}
