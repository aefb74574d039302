package org.gatebeat.program;

import static java.lang.constant.ConstantDescs.CD_Object;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.lang.constant.ConstantDescs.CD_void;
import static java.lang.constant.ConstantDescs.INIT_NAME;
import static java.lang.constant.ConstantDescs.MTD_void;

import java.lang.classfile.ClassBuilder;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.TypeKind;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.lang.invoke.MethodHandles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Gatherers;

/**
 * Compiles packed instructions to a hidden class, which HotSpot turns into machine code and unloads when it is unused.
 */
final class BytecodeCompiler {
    /**
     * HotSpot leaves a method of over 8,000 bytes uncompiled, and an instruction can take 46 with its loads and store.
     */
    private static final int INSTRUCTIONS_PER_METHOD = 170;

    private static final ClassDesc SELF = ClassDesc.of(BytecodeCompiler.class.getPackageName(), "CompiledProgram");
    private static final MethodTypeDesc ON_MEMORY = MethodTypeDesc.of(CD_void, CD_int.arrayType());

    private final CodeBuilder code;

    /** Within a method, each word that it touches lives in a local variable. */
    private final Map<Integer, Integer> localOf = new HashMap<>();

    private BytecodeCompiler(CodeBuilder code) {
        this.code = code;
    }

    @SuppressWarnings("unchecked") // The class is written below.
    static Consumer<int[]> compile(Packed program) {
        try {
            Class<?> compiled = MethodHandles.lookup()
                    .defineHiddenClass(classFile(program), true)
                    .lookupClass();
            return (Consumer<int[]>) compiled.getConstructor().newInstance();
        } catch (ReflectiveOperationException failure) {
            throw new LinkageError("The compiled program did not load", failure);
        }
    }

    static byte[] classFile(Packed program) {
        List<List<Instruction>> parts = program.instructions().stream()
                .gather(Gatherers.windowFixed(INSTRUCTIONS_PER_METHOD))
                .toList();
        return ClassFile.of().build(SELF, type -> {
            writeEntry(type, parts.size());
            for (int index = 0; index < parts.size(); index++) {
                List<Instruction> part = parts.get(index);
                type.withMethodBody(
                        "part" + index,
                        ON_MEMORY,
                        ClassFile.ACC_STATIC,
                        code -> new BytecodeCompiler(code).write(part));
            }
        });
    }

    private static void writeEntry(ClassBuilder type, int parts) {
        type.withInterfaceSymbols(ClassDesc.of(Consumer.class.getName()));
        type.withMethodBody(
                INIT_NAME,
                MTD_void,
                ClassFile.ACC_PUBLIC,
                code -> code.aload(0)
                        .invokespecial(CD_Object, INIT_NAME, MTD_void)
                        .return_());
        type.withMethodBody("accept", MethodTypeDesc.of(CD_void, CD_Object), ClassFile.ACC_PUBLIC, code -> {
            code.aload(1).checkcast(CD_int.arrayType());
            for (int index = 0; index < parts; index++) {
                code.dup().invokestatic(SELF, "part" + index, ON_MEMORY);
            }
            code.pop().return_();
        });
    }

    private void write(List<Instruction> part) {
        part.forEach(this::write);
        part.stream()
                .map(Instruction::target)
                .distinct()
                .forEach(word -> code.aload(0).sipush(word).iload(local(word)).iastore());
        code.return_();
    }

    private void write(Instruction instruction) {
        push(instruction.a(), instruction.readsA());
        invertIf(instruction.has(Instruction.NOT_A));
        if (instruction.operation() != Operation.BUF) {
            push(instruction.b(), instruction.readsB());
            invertIf(instruction.has(Instruction.NOT_B));
        }
        switch (instruction.operation()) {
            case BUF -> {}
            case AND -> code.iand();
            case OR -> code.ior();
            case XOR -> code.ixor();
            case SHL -> code.ishl();
            case SHR -> code.iushr();
            case ADD -> code.iadd();
            case MUL -> code.imul();
        }
        invertIf(instruction.has(Instruction.NOT_RESULT));
        code.istore(local(instruction.target()));
    }

    /** A value is pushed in two steps, as there could be more of them than a class's constant pool holds. */
    private void push(int operand, boolean pointer) {
        if (!pointer) {
            code.sipush((short) operand).i2c();
        } else if (localOf.containsKey(operand)) {
            code.iload(local(operand));
        } else {
            code.aload(0).sipush(operand).iaload().dup().istore(local(operand));
        }
    }

    private void invertIf(boolean inverted) {
        if (inverted) {
            code.iconst_m1().ixor();
        }
    }

    private int local(int word) {
        return localOf.computeIfAbsent(word, _ -> code.allocateLocal(TypeKind.INT));
    }
}
