package org.gatebeat.sid.cpu;

/**
 * The NMOS 6502, an instruction at a time, with its cycle counts, decimal mode and undocumented opcodes.
 *
 * <p>An instruction's cycles are counted before it touches its operand, so a device finds the time of an access in
 * {@link #cycle}.
 */
public final class Cpu {
    /** Why {@link #run} came back. */
    public enum Stop {
        /** The time ran out, or a device called {@link #pause}. */
        PAUSED,
        /** A CLI or a PLP allowed interrupts again. They are answered only after the next instruction. */
        UNMASKED,
        /** A return or a jump led to {@link #HOST}. */
        RETURNED,
        /** An instruction jumped to itself, so only an interrupt can lead on. */
        SPINNING,
        /** A BRK ran, and the processor stands at the start of its handler. */
        BROKE,
        /** The processor stands at one of the twelve opcodes that halt it. */
        JAMMED
    }

    /** The address that stands for the caller outside the machine. No instruction can start there. */
    public static final int HOST = 0xFFFF;

    public static final int NMI_VECTOR = 0xFFFA;
    public static final int IRQ_VECTOR = 0xFFFE;
    public static final int INTERRUPTS_MASKED = 0x04;

    private static final int STACK = 0x100;
    private static final int BREAK = 0x10;
    private static final int INTERRUPT_CYCLES = 7;

    /** What ANE and LXA find on the bus. It varies between processors; this is the commonest. */
    private static final int UNSTABLE_BITS = 0xEE;

    private static final Opcode[] OPCODES = Opcode.ALL.toArray(Opcode[]::new);

    public int a;
    public int x;
    public int y;
    public int s = 0xFF;
    public int pc;
    public long cycle;

    private final Memory memory;
    private final byte[] ram;

    /** The last result. Zero is set if its low byte is 0, and negative if bit 7 or 8 is 1. */
    int result = 1;

    int carry;
    boolean overflow;
    private boolean decimal;
    private boolean masked;
    private long limit;
    private Stop stop = Stop.PAUSED;

    public Cpu(Memory memory) {
        this.memory = memory;
        this.ram = memory.ram;
    }

    /** Runs whole instructions until {@link #cycle} reaches {@code until}, or something stops it sooner. */
    public Stop run(long until) {
        limit = until;
        stop = Stop.PAUSED;
        while (cycle < limit) {
            if (!decimal) {
                Sprint.run(this, memory, (int) Math.min(limit - cycle, Integer.MAX_VALUE));
            }
            if (cycle < limit) {
                step();
            }
        }
        return stop;
    }

    /** Runs one instruction of any kind. */
    void step() {
        int at = pc;
        if (at == HOST) {
            halt(Stop.RETURNED);
            return;
        }
        int code = memory.instructionAt(at);
        if (code < 0) {
            code = fetchSlowly(at);
        }
        Opcode opcode = OPCODES[code & 0xFF];
        pc = at + opcode.bytes() & 0xFFFF;
        cycle += opcode.cycles();
        int operand = code >> 8;
        switch (opcode.addressing()) {
            case IMPLIED -> executeImplied(opcode.operation());
            case IMMEDIATE -> use(opcode.operation(), operand & 0xFF);
            case RELATIVE -> branch(opcode.operation(), at, (byte) operand);
            default -> executeAt(opcode, address(opcode, operand), at);
        }
    }

    /** Ends {@link #run} after this instruction. */
    public void pause() {
        limit = 0;
    }

    /** Enters the handler that {@code vector} points to. */
    public void interrupt(int vector) {
        cycle += INTERRUPT_CYCLES;
        enter(vector, status());
    }

    /** The flags, as an interrupt pushes them. */
    public int status() {
        return (result >= 0x80 ? 0x80 : 0)
                | (overflow ? 0x40 : 0)
                | 0x20
                | (decimal ? 0x08 : 0)
                | (masked ? INTERRUPTS_MASKED : 0)
                | ((result & 0xFF) == 0 ? 0x02 : 0)
                | carry;
    }

    public void setStatus(int flags) {
        result = (flags & 0x80) << 1 | (~flags & 0x02);
        overflow = (flags & 0x40) != 0;
        decimal = (flags & 0x08) != 0;
        carry = flags & 1;
        mask((flags & INTERRUPTS_MASKED) != 0);
    }

    public void pushWord(int word) {
        push(word >> 8);
        push(word);
    }

    private int address(Opcode opcode, int operand) {
        return switch (opcode.addressing()) {
            case ZERO_PAGE -> operand & 0xFF;
            case ZERO_PAGE_X -> operand + x & 0xFF;
            case ZERO_PAGE_Y -> operand + y & 0xFF;
            case ABSOLUTE_X -> indexed(operand, x, opcode);
            case ABSOLUTE_Y -> indexed(operand, y, opcode);
            case INDIRECT -> pointer(operand);
            case INDIRECT_X -> zeroPagePointer(operand + x);
            case INDIRECT_Y -> indexed(zeroPagePointer(operand), y, opcode);
            default -> operand;
        };
    }

    /** Instructions that only read their operand. */
    private void use(Operation operation, int value) {
        switch (operation) {
            case LDA -> result = a = value;
            case LDX -> result = x = value;
            case LDY -> result = y = value;
            case AND -> result = a &= value;
            case ORA -> result = a |= value;
            case EOR -> result = a ^= value;
            case ADC -> add(value);
            case SBC -> subtract(value);
            case CMP -> compare(a, value);
            case CPX -> compare(x, value);
            case CPY -> compare(y, value);

            case BIT -> {
                overflow = (value & 0x40) != 0;
                result = (value & 0x80) << 1 | (value & a);
            }
            case LAX -> result = a = x = value;
            case LAS -> result = a = x = s &= value;
            case ANC -> {
                result = a &= value;
                carry = a >> 7;
            }
            case ALR -> a = shiftRight(a & value, 0);
            case ARR -> andRotate(a & value);
            case SBX -> {
                compare(a & x, value);
                x = result;
            }
            case ANE -> result = a = (a | UNSTABLE_BITS) & x & value;
            case LXA -> result = a = x = (a | UNSTABLE_BITS) & value;
            default -> {} // NOP
        }
    }

    private void executeAt(Opcode opcode, int address, int at) {
        Operation operation = opcode.operation();
        if (opcode.reads()) {
            use(operation, memory.read(address));
            return;
        }
        switch (operation) {
            case JMP -> jump(at, address);
            case JSR -> {
                pushWord(pc - 1);
                pc = address;
            }
            case STA -> memory.write(address, a);
            case STX -> memory.write(address, x);
            case STY -> memory.write(address, y);
            case SAX -> memory.write(address, a & x);
            case SHA, SHX, SHY, TAS -> storeWithPage(operation, address);
            default -> memory.write(address, modify(operation, readToModify(address)));
        }
    }

    private int modify(Operation operation, int value) {
        int changed = switch (operation) {
            case INC, ISC -> value + 1 & 0xFF;
            case DEC, DCP -> value - 1 & 0xFF;
            case ASL, SLO -> shiftLeft(value, 0);
            case ROL, RLA -> shiftLeft(value, carry);
            case LSR, SRE -> shiftRight(value, 0);
            default -> shiftRight(value, carry); // ROR and RRA
        };
        result = changed;
        // The undocumented ones go on to use what they wrote.
        switch (operation) {
            case SLO -> use(Operation.ORA, changed);
            case RLA -> use(Operation.AND, changed);
            case SRE -> use(Operation.EOR, changed);
            case RRA -> use(Operation.ADC, changed);
            case DCP -> use(Operation.CMP, changed);
            case ISC -> use(Operation.SBC, changed);
            default -> {}
        }
        return changed;
    }

    private void executeImplied(Operation operation) {
        switch (operation) {
            case CLC -> carry = 0;
            case SEC -> carry = 1;
            case ASL -> a = shiftLeft(a, 0);
            case LSR -> a = shiftRight(a, 0);
            case INX -> result = x = x + 1 & 0xFF;
            case INY -> result = y = y + 1 & 0xFF;
            case DEX -> result = x = x - 1 & 0xFF;
            case DEY -> result = y = y - 1 & 0xFF;
            case TAX -> result = x = a;
            case TAY -> result = y = a;
            case TXA -> result = a = x;
            case TYA -> result = a = y;
            case RTS -> returnTo(pullWord(), 1);

            case ROL -> a = shiftLeft(a, carry);
            case ROR -> a = shiftRight(a, carry);
            case PHA -> push(a);
            case PLA -> result = a = pull();
            case PHP -> push(status() | BREAK);
            case PLP -> setStatus(pull());
            case TSX -> result = x = s;
            case TXS -> s = x;
            case CLV -> overflow = false;
            case CLD -> decimal = false;
            case SED -> decimal = true;
            case CLI -> mask(false);
            case SEI -> mask(true);
            case RTI -> {
                memory.read(pc); // An RTI placed at $DD0C acknowledges its interrupt by this idle read.
                setStatus(pull());
                halt(Stop.PAUSED); // Unlike PLP's, its mask counts at once.
                returnTo(pullWord(), 0);
            }
            case BRK -> {
                pc = pc + 1 & 0xFFFF;
                enter(IRQ_VECTOR, status() | BREAK);
                halt(Stop.BROKE);
            }
            case JAM -> {
                pc = pc - 1 & 0xFFFF;
                halt(Stop.JAMMED);
            }
            default -> {} // NOP
        }
    }

    private void branch(Operation operation, int from, int offset) {
        boolean taken = switch (operation) {
            case BEQ -> (result & 0xFF) == 0;
            case BNE -> (result & 0xFF) != 0;
            case BMI -> result >= 0x80;
            case BPL -> result < 0x80;
            case BCS -> carry != 0;
            case BCC -> carry == 0;
            case BVS -> overflow;
            default -> !overflow; // BVC
        };
        if (taken) {
            int target = pc + offset & 0xFFFF;
            cycle += 1 + ((target ^ pc) >> 8 & 1);
            jump(from, target);
        }
    }

    /** Reads only the instruction's own bytes, each at its cycle: players of samples jump through a running timer. */
    private int fetchSlowly(int at) {
        long start = cycle;
        int code = 0;
        for (int index = 0; index < OPCODES[code & 0xFF].bytes(); index++) {
            cycle++;
            code |= memory.read(at + index & 0xFFFF) << (8 * index);
        }
        cycle = start;
        return code;
    }

    private int indexed(int base, int index, Opcode opcode) {
        cycle += ((base & 0xFF) + index) >> 8 & opcode.crossingCycles();
        return base + index & 0xFFFF;
    }

    /** A pointer's second byte comes from the same page as its first. */
    private int pointer(int address) {
        return memory.read(address) | memory.read((address & 0xFF00) | (address + 1 & 0xFF)) << 8;
    }

    private int zeroPagePointer(int address) {
        return (ram[address & 0xFF] & 0xFF) | (ram[address + 1 & 0xFF] & 0xFF) << 8;
    }

    private int readToModify(int address) {
        if (address >> 12 != Memory.DEVICE_BLOCK) {
            return memory.read(address);
        }
        // The old value is written back a cycle before the new one, which is how INC $D019 acknowledges.
        cycle -= 2;
        int value = memory.read(address);
        cycle++;
        memory.write(address, value);
        cycle++;
        return value;
    }

    private int shiftLeft(int value, int incoming) {
        carry = value >> 7;
        result = (value << 1 | incoming) & 0xFF;
        return result;
    }

    private int shiftRight(int value, int incoming) {
        carry = value & 1;
        result = value >> 1 | incoming << 7;
        return result;
    }

    /**
     * These stores AND their value with the base's page plus one, and on a page crossing the value becomes the page.
     */
    private void storeWithPage(Operation operation, int address) {
        int value = operation == Operation.SHX ? x : operation == Operation.SHY ? y : a & x;
        s = operation == Operation.TAS ? value : s;
        int page = (address - (operation == Operation.SHY ? x : y) & 0xFFFF) >> 8;
        int stored = value & page + 1;
        memory.write(page == address >> 8 ? address : stored << 8 | (address & 0xFF), stored);
    }

    private void compare(int register, int value) {
        carry = ~(register - value) >>> 31;
        result = register - value & 0xFF;
    }

    private void add(int value) {
        if (decimal) {
            addDecimal(value);
        } else {
            addBinary(value);
        }
    }

    private void addBinary(int value) {
        int sum = a + value + carry;
        overflow = ((a ^ sum) & (value ^ sum) & 0x80) != 0;
        carry = sum >> 8;
        result = a = sum & 0xFF;
    }

    /** Zero comes from the binary sum; negative and overflow from the sum with only its low digit corrected. */
    private void addDecimal(int value) {
        int low = (a & 0x0F) + (value & 0x0F) + carry;
        int sum = (a & 0xF0) + (value & 0xF0) + (low > 9 ? (low + 6 & 0x0F) + 0x10 : low);
        result = (sum & 0x80) << 1 | ((a + value + carry & 0xFF) == 0 ? 0 : 1);
        overflow = ((a ^ sum) & (value ^ sum) & 0x80) != 0;
        carry = sum >= 0xA0 ? 1 : 0;
        a = sum + carry * 0x60 & 0xFF;
    }

    /** The flags are those of the binary difference, in decimal mode too. */
    private void subtract(int value) {
        int before = a;
        int borrow = 1 - carry;
        addBinary(value ^ 0xFF);
        if (decimal) {
            int low = (before & 0x0F) - (value & 0x0F) - borrow;
            int difference = (before & 0xF0) - (value & 0xF0) + (low < 0 ? (low - 6 & 0x0F) - 0x10 : low);
            a = (difference < 0 ? difference - 0x60 : difference) & 0xFF;
        }
    }

    private void andRotate(int value) {
        result = a = value >> 1 | carry << 7;
        overflow = ((a ^ value) & 0x40) != 0;
        carry = value >> 7;
        if (decimal) {
            if ((value & 0x0F) >= 5) {
                a = (a & 0xF0) | (a + 6 & 0x0F);
            }
            carry = value >= 0x50 ? 1 : 0;
            a = a + carry * 0x60 & 0xFF;
        }
    }

    private void jump(int from, int target) {
        pc = target;
        if (target == from) {
            halt(Stop.SPINNING);
        }
    }

    private void returnTo(int address, int skip) {
        pc = address + skip & 0xFFFF;
        // A routine may leave by RTS or by RTI, whichever way it was entered.
        if (address >= HOST - 1) {
            halt(Stop.RETURNED);
        }
    }

    private void enter(int vector, int flags) {
        pushWord(pc);
        push(flags);
        masked = true;
        pc = memory.word(vector);
    }

    private void mask(boolean on) {
        if (masked && !on) {
            halt(Stop.UNMASKED);
        }
        masked = on;
    }

    private void halt(Stop why) {
        stop = why;
        pause();
    }

    private void push(int value) {
        ram[STACK + s] = (byte) value;
        s = s - 1 & 0xFF;
    }

    private int pull() {
        s = s + 1 & 0xFF;
        return ram[STACK + s] & 0xFF;
    }

    private int pullWord() {
        return pull() | pull() << 8;
    }
}
