package org.gatebeat.sid.cpu;

import static org.gatebeat.sid.cpu.Operation.ADC;
import static org.gatebeat.sid.cpu.Operation.AND;
import static org.gatebeat.sid.cpu.Operation.ASL;
import static org.gatebeat.sid.cpu.Operation.CLC;
import static org.gatebeat.sid.cpu.Operation.CMP;
import static org.gatebeat.sid.cpu.Operation.LDA;
import static org.gatebeat.sid.cpu.Operation.LDX;
import static org.gatebeat.sid.cpu.Operation.LDY;
import static org.gatebeat.sid.cpu.Operation.LSR;
import static org.gatebeat.sid.cpu.Operation.SBC;
import static org.gatebeat.sid.cpu.Operation.SEC;
import static org.gatebeat.sid.cpu.Operation.STA;

/**
 * A shortcut for the commonest instructions while they touch only plain RAM, which is nine tenths of what a tune does.
 * It stops before any other, and leaves that to {@link Cpu#step}.
 *
 * <p>It has no calls and no switch, and each action is written once. The JIT lifts whatever two cases share to before
 * the choice between them, where every instruction pays for it.
 */
final class Sprint {
    // Where each register lies in a word that holds all three.
    private static final int A = 0;
    private static final int X = 8;
    private static final int Y = 16;

    private enum Kind {
        MEMORY,
        BRANCH,
        JUMP,
        IMMEDIATE,
        REGISTER,
        OTHER
    }

    /**
     * An opcode in simpler terms. INX, for one, takes X, adds 1 and goes on as LDX does.
     *
     * @param register its index, or else its operand
     * @param change what it adds to its operand
     */
    private record Plan(
            Kind kind, Operation action, int register, int change, boolean zeroPage, int cycles, int crossingCycles) {}

    private static final Plan[] PLANS = Opcode.ALL.stream().map(Sprint::plan).toArray(Plan[]::new);

    private Sprint() {}

    /** Runs until at least {@code budget} cycles have passed, or not so far. Decimal mode must be off. */
    @SuppressWarnings("IfChainToSwitch") // A switch on an enum takes three loads, and the commonest come first here.
    static void run(Cpu cpu, Memory memory, int budget) {
        byte[] ram = memory.ram;
        // A 17th block takes the addresses that wrap round.
        int blocked = memory.overlaidBlocks | 1 << Memory.DEVICE_BLOCK | 1 << 16;
        int at = cpu.pc;
        int block = at >> 12;
        int firstPlain = (Integer.SIZE - Integer.numberOfLeadingZeros(blocked & (1 << block) - 1)) << 12;
        int lastPlain = ((block + Integer.numberOfTrailingZeros(blocked >> block)) << 12) - Integer.BYTES;
        int a = cpu.a;
        int indexes = cpu.x << X | cpu.y << Y;
        int result = cpu.result;
        int carry = cpu.carry;
        int left = budget;
        while (left > 0 && at >= firstPlain && at <= lastPlain) {
            int code = Memory.fourBytes(ram, at);
            Plan plan = PLANS[code & 0xFF];
            int value;
            if (plan.kind == Kind.MEMORY) {
                int base = code >> 8 & (plan.zeroPage ? 0xFF : 0xFFFF);
                int address = base + (indexes >> plan.register & 0xFF);
                if (address <= Memory.PORT || (blocked >> (address >> 12) & 1) != 0) {
                    break;
                }
                at += plan.zeroPage ? 2 : 3;
                left -= plan.cycles + ((address ^ base) >> 8 & plan.crossingCycles);
                if (plan.action == STA) {
                    ram[address] = (byte) a;
                    continue;
                }
                value = ram[address] & 0xFF;
                if (plan.change != 0) {
                    result = value + plan.change & 0xFF;
                    ram[address] = (byte) result;
                    continue;
                }
            } else if (plan.kind == Kind.BRANCH) {
                // The top two bits choose the sign, the carry or the zero flag, and the next what it must be.
                int flag = (code & 0x80) == 0
                        ? (0x7F - result) >>> 31
                        : (code & 0x40) == 0 ? carry : ((result & 0xFF) - 1) >>> 31;
                if (flag == (code >> 5 & 1)) {
                    int offset = code << 16 >> 24;
                    if (offset == -2) {
                        break;
                    }
                    left -= 1 + (((at + 2 & 0xFF) + offset) >> 8 & 1);
                    at += offset;
                }
                at += 2;
                left -= 2;
                continue;
            } else if (plan.kind == Kind.JUMP) {
                int target = code << 8 >>> 16;
                if (target == at) {
                    break;
                }
                at = target;
                left -= 3;
                continue;
            } else if (plan.kind == Kind.IMMEDIATE) {
                value = code << 16 >>> 24;
                at += 2;
                left -= 2;
            } else if (plan.kind == Kind.REGISTER) {
                value = ((indexes | a) >>> plan.register) + plan.change & 0xFF;
                at++;
                left -= 2;
            } else {
                break;
            }
            Operation action = plan.action;
            if (action == LDA) {
                result = a = value;
            } else if (action == LDY) {
                result = value;
                indexes = (indexes & 0xFF << X) | value << Y;
            } else if (action == AND) {
                result = a &= value;
            } else if (action == ADC || action == SBC) {
                int added = action == ADC ? value : value ^ 0xFF;
                int sum = a + added + carry;
                cpu.overflow = ((a ^ sum) & (added ^ sum) & 0x80) != 0;
                carry = sum >> 8;
                result = a = sum & 0xFF;
            } else if (action == CMP) {
                carry = ~(a - value) >>> 31;
                result = a - value & 0xFF;
            } else if (action == CLC || action == SEC) {
                carry = action == CLC ? 0 : 1;
            } else if (action == LDX) {
                result = value;
                indexes = (indexes & 0xFF << Y) | value << X;
            } else if (action == ASL) {
                carry = value >> 7;
                result = a = value << 1 & 0xFF;
            } else if (action == LSR) {
                carry = value & 1;
                result = a = value >> 1;
            }
        }
        cpu.a = a;
        cpu.x = indexes >> X & 0xFF;
        cpu.y = indexes >> Y;
        cpu.result = result;
        cpu.carry = carry;
        cpu.pc = at & 0xFFFF;
        cpu.cycle += budget - left;
    }

    private static Plan plan(Opcode opcode) {
        Operation operation = opcode.operation();
        Addressing addressing = opcode.addressing();
        Operation action = switch (operation) {
            case TXA, TYA -> LDA;
            case TAX, INX, DEX -> LDX;
            case TAY, INY, DEY -> LDY;
            default -> operation;
        };
        int register = switch (operation) {
            case TXA, INX, DEX -> X;
            case TYA, INY, DEY -> Y;
            default -> addressing == Addressing.ABSOLUTE_X ? X : addressing == Addressing.ABSOLUTE_Y ? Y : A;
        };
        int change = switch (operation) {
            case INC, INX, INY -> 1;
            case DEC, DEX, DEY -> -1;
            default -> 0;
        };
        return new Plan(
                kind(action, addressing),
                action,
                register,
                change,
                addressing == Addressing.ZERO_PAGE,
                opcode.cycles(),
                opcode.crossingCycles());
    }

    private static Kind kind(Operation action, Addressing addressing) {
        return switch (action) {
            case BEQ, BNE, BCS, BCC, BMI, BPL -> Kind.BRANCH;
            case JMP -> addressing == Addressing.ABSOLUTE ? Kind.JUMP : Kind.OTHER;
            case CLC, SEC, ASL, LSR -> addressing == Addressing.IMPLIED ? Kind.REGISTER : Kind.OTHER;
            case LDA, LDX, LDY, STA, AND, ADC, SBC, CMP, INC, DEC ->
                switch (addressing) {
                    case ABSOLUTE, ABSOLUTE_X, ABSOLUTE_Y, ZERO_PAGE -> Kind.MEMORY;
                    case IMMEDIATE -> Kind.IMMEDIATE;
                    case IMPLIED -> Kind.REGISTER;
                    default -> Kind.OTHER;
                };
            default -> Kind.OTHER;
        };
    }
}
