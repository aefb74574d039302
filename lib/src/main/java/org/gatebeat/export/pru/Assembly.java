package org.gatebeat.export.pru;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;

/** PRU instructions, kept both as text for GNU {@code as} and as machine words, with the cycles that they take. */
final class Assembly {
    /** Arithmetic and logic, with each one's sub-opcode. */
    enum Alu {
        ADD(0),
        ADC(1),
        SUB(2),
        LSL(4),
        AND(8),
        OR(9),
        XOR(10),
        NOT(11);

        private final int code;

        Alu(int code) {
            this.code = code;
        }
    }

    /** Quick branches. They compare the second operand with the first, so QBLE branches if the second is the lesser. */
    enum Branch {
        QBLE(0x5800_0000),
        QBNE(0x6800_0000),
        QBBC(0xc800_0000);

        private final int code;

        Branch(int code) {
            this.code = code;
        }
    }

    private static final int JMP = 0x2000_0000;
    private static final int JAL = 0x2200_0000;
    private static final int LDI = 0x2400_0000;
    private static final int ZERO = 0x2eff_8000;
    private static final int SBBO = 0xe000_0000;
    private static final int LBBO = 0xf000_0000;
    private static final int TO_LABEL = 1 << 24;

    private final StringBuilder text = new StringBuilder();
    private final List<IntSupplier> words = new ArrayList<>();
    private final Map<String, Integer> labels = new HashMap<>();
    private int runs = 1;
    private int cycles;

    /** Says how often in a pass the instructions from here on run, at most. */
    Assembly runs(int times) {
        runs = times;
        return this;
    }

    Assembly comment(String comment) {
        text.append("    ; ").append(comment).append('\n');
        return this;
    }

    Assembly label(String name) {
        labels.put(name, size());
        text.append(name).append(":\n");
        return this;
    }

    Assembly alu(Alu alu, Operand to, Operand a, Operand b) {
        int word = alu.code << 25 | b.field() << 16 | a.field() << 8 | to.field();
        return add(1, () -> word, alu, to.text(), a.text() + (alu == Alu.NOT ? "" : ", " + b.text()));
    }

    Assembly alu(Alu alu, Operand to, Operand a, int b) {
        return alu(alu, to, a, Operand.immediate(b));
    }

    /** One instruction for 16 bits, and two for more. */
    Assembly constant(Operand to, int value) {
        if (value >>> Short.SIZE != 0) {
            return constant(to.half(false), value & 0xffff).constant(to.half(true), value >>> Short.SIZE);
        }
        return add(1, () -> LDI | value << 8 | to.field(), "ldi", to.text(), value);
    }

    Assembly zero(Operand first, int bytes) {
        return add(1, () -> ZERO | (bytes - 1) << 7 | first.number(), "zero", "&" + first.text(), bytes);
    }

    /** Fills the register file from the byte {@code first}. TI gives two cycles and one for each word. */
    Assembly load(Operand first, Operand base, int offset, int bytes) {
        return burst("lbbo", LBBO, 2, first, base, offset, bytes);
    }

    Assembly store(Operand first, Operand base, int offset, int bytes) {
        return burst("sbbo", SBBO, 1, first, base, offset, bytes);
    }

    Assembly branch(Branch branch, String label, Operand a, Operand b) {
        int here = size();
        IntSupplier word = () -> {
            int distance = address(label) - here;
            return branch.code | (distance >> 8 & 3) << 25 | b.field() << 16 | a.field() << 8 | (distance & 0xff);
        };
        return add(1, word, branch, label, a.text(), b.text());
    }

    Assembly jump(String label) {
        return add(1, () -> JMP | TO_LABEL | address(label) << 8, "jmp", label);
    }

    Assembly jump(Operand register) {
        return add(1, () -> JMP | register.field() << 16, "jmp", register.text());
    }

    Assembly call(Operand link, String label) {
        return add(1, () -> JAL | TO_LABEL | address(label) << 8 | link.field(), "jal", link.text(), label);
    }

    /** Appends code that has no labels. */
    Assembly append(Assembly straight) {
        text.append(straight.text);
        words.addAll(straight.words);
        cycles += straight.cycles;
        return this;
    }

    int size() {
        return words.size();
    }

    int cycles() {
        return cycles;
    }

    String text() {
        return text.toString();
    }

    List<Integer> words() {
        return words.stream().map(IntSupplier::getAsInt).toList();
    }

    private int address(String label) {
        return Objects.requireNonNull(labels.get(label), label);
    }

    private Assembly burst(String name, int code, int delay, Operand first, Operand base, int offset, int bytes) {
        int length = bytes - 1;
        int word = code
                | (length >> 4) << 25
                | Operand.immediate(offset).field() << 16
                | (length >> 1 & 7) << 13
                | base.number() << 8
                | (length & 1) << 7
                | first.field();
        int time = delay + Math.ceilDiv(offset % Integer.BYTES + bytes, Integer.BYTES);
        return add(time, () -> word, name, "&" + first.text(), base.text(), offset, bytes);
    }

    private Assembly add(int time, IntSupplier word, Object name, Object... operands) {
        text.append("    ").append(name.toString().toLowerCase(Locale.ROOT));
        for (int index = 0; index < operands.length; index++) {
            text.append(index == 0 ? " " : ", ").append(operands[index]);
        }
        text.append('\n');
        words.add(word);
        cycles += runs * time;
        return this;
    }
}
