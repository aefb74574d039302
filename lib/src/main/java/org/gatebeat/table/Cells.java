package org.gatebeat.table;

import java.text.Normalizer;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** What the text of a cell means. */
public final class Cells {
    /** Not "none" or "-", which are categories as often as they are gaps. */
    private static final Set<String> MISSING = Set.of("", "?", "na", "n/a", "#n/a", "<na>", "nan", "-nan", "null");

    private static final Pattern EXPONENT = Pattern.compile("[eE][-+]?[0-9]+");
    private static final Pattern SPACES = Pattern.compile("\\s+");
    private static final Pattern DIGITS = Pattern.compile("[0-9]+");
    private static final double[] TENS = {
        1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
    };
    private static final int EXACT_DIGITS = TENS.length - 1;
    private static final int BRIEF = 40;

    private Cells() {}

    /** The finite number that {@code text} spells, with a decimal point or comma; otherwise NaN. */
    public static double number(String text) {
        return number(text.toCharArray(), 0, text.length());
    }

    static double number(char[] text, int from, int to) {
        boolean negative = from < to && (text[from] == '-' || text[from] == '−');
        int start = negative || (from < to && text[from] == '+') ? from + 1 : from;
        long digits = 0;
        int mark = -1;
        int at = start;
        for (; at < to; at++) {
            char next = text[at];
            if (next >= '0' && next <= '9') {
                digits = digits * 10 + (next - '0');
            } else if ((next == '.' || next == ',') && mark < 0) {
                mark = at;
            } else {
                break;
            }
        }
        int count = at - start - (mark < 0 ? 0 : 1);
        if (count == 0) {
            return Double.NaN;
        }
        // Both operands are exact, so the quotient is rounded as parseDouble would round it.
        double size = at == to && count <= EXACT_DIGITS
                ? (mark < 0 ? digits : digits / TENS[to - mark - 1])
                : longNumber(new String(text, start, to - start), at - start);
        return negative ? 0 - size : size;
    }

    /** A number's plain spelling: 12 for 12.0. */
    public static String spell(double number) {
        return number == Math.rint(number) && Math.abs(number) < TENS[EXACT_DIGITS]
                ? Long.toString((long) number)
                : Double.toString(number);
    }

    /** Empty for a marker of a missing value, a number's plain spelling, or else the text. Codes such as 007 stay. */
    public static String plain(String text) {
        double number = number(text);
        if (Double.isNaN(number)) {
            return text.length() <= "#n/a".length() && MISSING.contains(text.toLowerCase(Locale.ROOT)) ? "" : text;
        }
        return isCode(text) ? text : spell(number);
    }

    /** The same for names that differ in letter case, spacing, Unicode form, leading zeros or a closing full stop. */
    public static String loose(String name) {
        String spaced =
                SPACES.matcher(Normalizer.normalize(name, Normalizer.Form.NFKC)).replaceAll(" ");
        String folded = spaced.strip().toLowerCase(Locale.ROOT);
        folded = folded.length() > 1 && folded.endsWith(".") ? folded.substring(0, folded.length() - 1) : folded;
        return isCode(folded) ? folded.replaceFirst("^0+(?=.)", "") : folded;
    }

    /** Text cut to fit in a message. */
    public static String brief(String text) {
        return (text.length() > BRIEF ? text.substring(0, BRIEF) + "..." : text).replaceAll("\\p{Cntrl}", " ");
    }

    static boolean isWord(String text) {
        return Double.isNaN(number(text)) && !plain(text).isEmpty();
    }

    /** Whether it is digits that a number would not keep: leading zeros, or too many. */
    private static boolean isCode(String text) {
        return (text.startsWith("0") || text.length() > EXACT_DIGITS)
                && DIGITS.matcher(text).matches();
    }

    private static double longNumber(String text, int exponent) {
        boolean sound = exponent == text.length()
                || EXPONENT.matcher(text).region(exponent, text.length()).matches();
        double number = sound ? Double.parseDouble(text.replace(',', '.')) : Double.NaN;
        return Double.isFinite(number) ? number : Double.NaN;
    }
}
