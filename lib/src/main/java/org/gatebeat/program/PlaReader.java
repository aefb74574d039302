package org.gatebeat.program;

import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * Reads Espresso's PLA tables. The type says which sets the terms give: f the ones, r the zeros and d the don't-cares.
 * Rows that no term covers are zeros under f and fd, ones under r and dr, and don't-cares under fr and fdr.
 */
final class PlaReader {
    /** Within a word of 64 rows, those where each of the first six inputs is high. */
    private static final long[] INPUT_HIGH = {
        0xAAAAAAAAAAAAAAAAL,
        0xCCCCCCCCCCCCCCCCL,
        0xF0F0F0F0F0F0F0F0L,
        0xFF00FF00FF00FF00L,
        0xFFFF0000FFFF0000L,
        0xFFFFFFFF00000000L
    };

    private static final String UNTYPED = "";

    private final TruthTable table;
    private final String type;
    private final boolean typed;
    private final long[][] free;
    private final long allRows;
    private long filled;

    private PlaReader(TruthTable table, String type) {
        this.table = table;
        typed = !type.equals(UNTYPED);
        this.type = typed ? type : "fd";
        free = new long[table.outputs()][table.words()];
        allRows = -1L >>> Math.max(0, Long.SIZE - table.rows());
    }

    static TruthTable read(TableText text) {
        PlaReader reader = null;
        String type = UNTYPED;
        while (text.nextAfterSizes()) {
            switch (text.keyword()) {
                case "" -> {
                    reader = reader == null ? new PlaReader(text.newTable(), type) : reader;
                    reader.addTerm(String.join("", text.words()).replace("|", ""));
                }
                case ".type" -> {
                    type = text.argument();
                    if (reader != null || !type.matches("f|r|fd|fr|dr|fdr")) {
                        throw new BadInputException(
                                ".type must be f, r, fd, fr, dr or fdr, and come before the terms.");
                    }
                }
                case ".ilb", ".ob", ".model" -> {}
                default ->
                    throw new BadInputException(
                            "%s is not supported. Keep to .i, .o, .p, .type, .ilb, .ob and .e.",
                            TableText.quoted(text.keyword()));
            }
        }
        return (reader == null ? new PlaReader(text.newTable(), type) : reader).finish();
    }

    private void addTerm(String term) {
        int inputs = table.inputs();
        if (term.length() != inputs + table.outputs()) {
            throw new BadInputException(
                    "it has %d symbols, but .i and .o make %d. Give one for each column.",
                    term.length(), inputs + table.outputs());
        }
        int high = 0;
        int any = 0;
        for (int input = 0; input < inputs; input++) {
            switch (term.charAt(input)) {
                case '0' -> {}
                case '1' -> high |= 1 << input;
                case '-', '2' -> any |= 1 << input;
                default -> throw badSymbol(term, input);
            }
        }
        // Espresso would ignore a term of nothing but zeros, so whoever wrote one meant them.
        boolean zerosCount =
                type.contains("r") || (!typed && term.chars().skip(inputs).allMatch(bit -> bit == '0'));
        for (int output = 0; output < table.outputs(); output++) {
            switch (term.charAt(inputs + output)) {
                case '1', '4' -> cover(type.contains("f"), table.wanted(output, true), output, high, any);
                case '0' -> cover(zerosCount, table.wanted(output, false), output, high, any);
                case '-', '2' -> cover(type.contains("d"), free[output], output, high, any);
                case '~', '3' -> {}
                default -> throw badSymbol(term, inputs + output);
            }
        }
    }

    /**
     * If the term {@code counts}, adds to {@code set} the rows that equal {@code high} but for the inputs in {@code
     * any}.
     */
    private void cover(boolean counts, long[] set, int output, int high, int any) {
        if (!counts) {
            return;
        }
        long rows = allRows;
        for (int input = 0; input < INPUT_HIGH.length; input++) {
            rows &= (any >> input & 1) != 0 ? -1 : (high >> input & 1) != 0 ? INPUT_HIGH[input] : ~INPUT_HIGH[input];
        }
        int anyWord = any / Long.SIZE;
        filled += 1L << Integer.bitCount(anyWord);
        if (filled > Limits.TRUTH_TABLE_FILL_WORDS) {
            throw new BadInputException("the terms so far overlap too much to expand. Minimise the table first.");
        }
        long[] ones = table.wanted(output, true);
        long[] zeros = table.wanted(output, false);
        int choice = 0;
        do {
            int word = high / Long.SIZE | choice;
            set[word] |= rows;
            long both = ones[word] & zeros[word];
            if (both != 0) {
                throw table.contradiction(
                        word * Long.SIZE + Long.numberOfTrailingZeros(both),
                        output,
                        typed ? "Correct one of them." : "Correct one of them, or add '.type fd' if 0 says nothing.");
            }
            choice = (choice - anyWord) & anyWord;
        } while (choice != 0);
    }

    private TruthTable finish() {
        for (int output = 0; output < table.outputs(); output++) {
            long[] ones = table.wanted(output, true);
            long[] zeros = table.wanted(output, false);
            for (int word = 0; word < table.words(); word++) {
                long cared = allRows & ~free[output][word];
                ones[word] = cared & (type.contains("f") ? ones[word] : ~zeros[word]);
                zeros[word] = cared & (type.contains("r") ? zeros[word] : ~ones[word]);
            }
        }
        return table;
    }

    private static BadInputException badSymbol(String term, int column) {
        return new BadInputException("column %d is '%c'. Write 0, 1 or -.", column + 1, term.charAt(column));
    }
}
