package org.gatebeat.wasm;

import java.util.ArrayList;
import java.util.List;

/** One function of a {@link WasmModule}. Each call appends instructions, in the order that the stack machine runs them. */
public final class Code {
    private static final int BLOCK = 0x02;
    private static final int LOOP = 0x03;
    private static final int IF = 0x04;
    private static final int ELSE = 0x05;
    static final int END = 0x0b;
    private static final int BR = 0x0c;
    private static final int BR_IF = 0x0d;
    private static final int CALL = 0x10;
    private static final int LOCAL_GET = 0x20;
    private static final int LOCAL_SET = 0x21;
    private static final int GLOBAL_GET = 0x23;
    private static final int GLOBAL_SET = 0x24;
    private static final int LOCAL_TEE = 0x22;
    private static final int NO_RESULT = 0x40;

    private record Run(int count, Type type) {}

    final int index;
    private final List<Run> locals = new ArrayList<>();
    private final Bytes body = new Bytes();
    private int variables;

    Code(int index, int parameters) {
        this.index = index;
        variables = parameters;
    }

    public Variable parameter(int place) {
        return new Variable(false, place);
    }

    /** A new local, which is zero at the start of each call. */
    public Variable local(Type type) {
        boolean same = !locals.isEmpty() && locals.getLast().type() == type;
        locals.add(new Run(same ? locals.removeLast().count() + 1 : 1, type));
        return new Variable(false, variables++);
    }

    public Code i32(int value) {
        return constant(Type.I32, value);
    }

    public Code i64(long value) {
        return constant(Type.I64, value);
    }

    public Code constant(Type type, Number value) {
        type.constant(body, value);
        return this;
    }

    public Code op(Op... ops) {
        for (Op op : ops) {
            body.raw(op.code);
        }
        return this;
    }

    public Code get(Variable variable) {
        return instruction(variable.isGlobal() ? GLOBAL_GET : LOCAL_GET, variable.index());
    }

    public Code set(Variable variable) {
        return instruction(variable.isGlobal() ? GLOBAL_SET : LOCAL_SET, variable.index());
    }

    /** Sets the variable and leaves the value on the stack. */
    public Code tee(Variable variable) {
        return variable.isGlobal() ? set(variable).get(variable) : instruction(LOCAL_TEE, variable.index());
    }

    /** Adds to an {@code i32} variable. */
    public Code increase(Variable variable, int amount) {
        return get(variable).i32(amount).op(Op.I32_ADD).set(variable);
    }

    /** Takes an address, and reads {@code offset} bytes past it. */
    public Code load(Cell cell, int offset) {
        return access(cell.load, cell, offset);
    }

    /** Takes an address and then a value. */
    public Code store(Cell cell, int offset) {
        return access(cell.store, cell, offset);
    }

    public Code call(Code function) {
        return instruction(CALL, function.index);
    }

    /** Takes a condition. */
    public Code when(Runnable then) {
        return nest(IF, then);
    }

    /** Takes a condition. */
    public Code when(Runnable then, Runnable otherwise) {
        return nest(IF, () -> {
            then.run();
            body.raw(ELSE);
            otherwise.run();
        });
    }

    /** Runs {@code pass} once, and again for as long as it leaves a true condition. */
    public Code repeat(Runnable pass) {
        return nest(LOOP, () -> {
            pass.run();
            instruction(BR_IF, 0);
        });
    }

    /** Runs {@code pass} while {@code counter} is below what {@code end} pushes, adding {@code step} after each. */
    public Code countUp(Variable counter, Runnable end, int step, Runnable pass) {
        return nest(
                BLOCK,
                () -> nest(LOOP, () -> {
                    get(counter);
                    end.run();
                    op(Op.I32_GE_U).instruction(BR_IF, 1);
                    pass.run();
                    increase(counter, step).instruction(BR, 0);
                }));
    }

    byte[] encode() {
        return new Bytes()
                .vector(locals, (out, run) -> out.unsigned(run.count()).raw(run.type().code))
                .raw(body.toArray())
                .raw(END)
                .toArray();
    }

    private Code nest(int opcode, Runnable inside) {
        body.raw(opcode).raw(NO_RESULT);
        inside.run();
        body.raw(END);
        return this;
    }

    private Code access(int opcode, Cell cell, int offset) {
        instruction(opcode, Integer.numberOfTrailingZeros(cell.bytes()));
        body.unsigned(offset);
        return this;
    }

    private Code instruction(int opcode, int operand) {
        body.raw(opcode).unsigned(operand);
        return this;
    }
}
