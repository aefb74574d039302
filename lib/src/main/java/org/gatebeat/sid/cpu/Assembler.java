package org.gatebeat.sid.cpu;

import java.io.ByteArrayOutputStream;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A small two-pass assembler for the project's own 6502 programs.
 *
 * <p>A line is {@code name = value}, or an optional {@code label:} and then an instruction, {@code .byte} or {@code
 * .word}. A semicolon starts a comment. Values are sums and differences of names, decimals and {@code $hex}; a leading
 * {@code <} or {@code >} takes the low or high byte.
 */
public final class Assembler {
    /** Machine code, where it starts, and the value of each name in its source. */
    @SuppressWarnings("ArrayRecordComponent") // Handed straight on to memory or a file.
    public record Program(int origin, byte[] bytes, Map<String, Integer> names) {
        public int address(String name) {
            return lookUp(names, name);
        }
    }

    private record Form(Pattern operand, List<Addressing> modes) {
        Form(String operand, Addressing... modes) {
            this(Pattern.compile(operand, Pattern.CASE_INSENSITIVE), List.of(modes));
        }
    }

    private static final Pattern LINE = Pattern.compile("(?:(\\w+):)?\\s*(\\S*)\\s*(.*)");
    private static final Pattern TERM = Pattern.compile("(-?)(\\$?\\w+)");
    private static final List<Form> FORMS = List.of(
            new Form("()", Addressing.IMPLIED),
            new Form("#(.*)", Addressing.IMMEDIATE),
            new Form("\\((.*),x\\)", Addressing.INDIRECT_X),
            new Form("\\((.*)\\),y", Addressing.INDIRECT_Y),
            new Form("\\((.*)\\)", Addressing.INDIRECT),
            new Form("(.*),x", Addressing.ZERO_PAGE_X, Addressing.ABSOLUTE_X),
            new Form("(.*),y", Addressing.ZERO_PAGE_Y, Addressing.ABSOLUTE_Y),
            new Form("(.*)", Addressing.RELATIVE, Addressing.ZERO_PAGE, Addressing.ABSOLUTE));

    /** Stands for a label not yet met. It lies outside the zero page, as labels do, so both passes agree on sizes. */
    private static final int LATER = 0x8000;

    private final int origin;
    private final Map<String, Integer> names;
    private final ByteArrayOutputStream code = new ByteArrayOutputStream();
    private boolean lastPass;

    private Assembler(int origin, Map<String, Integer> given) {
        this.origin = origin;
        this.names = new HashMap<>(given);
    }

    /**
     * Assembles {@code source}, which may use the {@code given} names. A fault in it is an IllegalArgumentException.
     */
    public static Program assemble(int origin, String source, Map<String, Integer> given) {
        Assembler assembler = new Assembler(origin, given);
        source.lines().forEach(assembler::line);
        assembler.code.reset();
        assembler.lastPass = true;
        source.lines().forEach(assembler::line);
        return new Program(origin, assembler.code.toByteArray(), Map.copyOf(assembler.names));
    }

    private void line(String text) {
        Matcher parts = LINE.matcher(text.replaceFirst(";.*", "").strip());
        parts.find();
        if (parts.group(1) != null) {
            names.put(parts.group(1), origin + code.size());
        }
        String word = parts.group(2);
        String operand = parts.group(3).replace(" ", "");
        if (operand.startsWith("=")) {
            names.put(word, value(operand.substring(1)));
        } else if (word.equals(".byte") || word.equals(".word")) {
            Arrays.stream(operand.split(",")).forEach(item -> emit(value(item), word.equals(".byte") ? 1 : 2));
        } else if (!word.isEmpty()) {
            instruction(Operation.valueOf(word.toUpperCase(Locale.ROOT)), operand);
        }
    }

    private void instruction(Operation operation, String operand) {
        for (Form form : FORMS) {
            Matcher match = form.operand().matcher(operand);
            if (match.matches()) {
                int value = value(match.group(1));
                for (Addressing mode : form.modes()) {
                    int encoded = mode == Addressing.RELATIVE ? value - (origin + code.size() + 2) : value;
                    boolean fits = mode == Addressing.RELATIVE
                            ? !lastPass || encoded == (byte) encoded
                            : mode.bytes == 3 || value <= 0xFF || (mode == Addressing.IMMEDIATE && !lastPass);
                    int opcode = find(operation, mode);
                    if (fits && opcode >= 0) {
                        code.write(opcode);
                        emit(encoded, mode.bytes - 1);
                        return;
                    }
                }
                break;
            }
        }
        throw new IllegalArgumentException("No instruction is " + operation + " " + operand);
    }

    private static int find(Operation operation, Addressing mode) {
        for (int code = 0; code < Opcode.ALL.size(); code++) {
            Opcode opcode = Opcode.ALL.get(code);
            if (opcode.operation() == operation && opcode.addressing() == mode) {
                return code;
            }
        }
        return -1;
    }

    private int value(String expression) {
        int sum = 0;
        for (Matcher term = TERM.matcher(expression); term.find(); ) {
            String word = term.group(2);
            int value = word.startsWith("$") || Character.isDigit(word.charAt(0))
                    ? Integer.decode(word.replace('$', '#'))
                    : lastPass ? lookUp(names, word) : names.getOrDefault(word, LATER);
            sum += term.group(1).isEmpty() ? value : -value;
        }
        return expression.startsWith("<") ? sum & 0xFF : expression.startsWith(">") ? sum >> 8 & 0xFF : sum;
    }

    private static int lookUp(Map<String, Integer> names, String name) {
        Integer value = names.get(name);
        if (value == null) {
            throw new IllegalArgumentException("Nothing is named " + name);
        }
        return value;
    }

    private void emit(int value, int bytes) {
        for (int index = 0; index < bytes; index++) {
            code.write(value >> (8 * index));
        }
    }
}
