package org.gatebeat.sid.machine;

import java.util.List;
import org.gatebeat.sid.cpu.Cpu;
import org.gatebeat.sid.cpu.Memory;

/**
 * As much of a Commodore 64 as music needs, with no ROM images. Either the host calls its routines one by one, with
 * {@link #call} and {@link #finish}, or it runs by itself on its own interrupts, with {@link #runFreely}.
 */
public final class Commodore64 {
    /** Later than any cycle, with room to add to it. */
    static final long NEVER = Long.MAX_VALUE / 4;

    private static final int VIDEO_FLAG = 0x02A6;
    private static final int ALL_ROMS = 0x37;
    private static final int TIMER_START = 77;

    /** From a device raising its line to the first end of an instruction at which the processor answers. */
    private static final int INTERRUPT_DELAY = 2;

    /** The cycles of a jump to itself, whose end an interrupt has to wait for. */
    public static final int IDLE_LOOP = 3;

    private final Bus bus;
    private final Cpu cpu;
    private boolean idle = true;
    private boolean returned;
    private boolean justUnmasked;
    private long answeredNmi = -1;

    /** A machine as the KERNAL leaves it, whose first timer interrupts 60 times a second. */
    public Commodore64(Video video, List<Socket> sockets) {
        bus = new Bus(video, sockets);
        cpu = bus.cpu;
        bus.write(0, 0x2F);
        bus.write(Memory.PORT, ALL_ROMS);
        bus.write(VIDEO_FLAG, video == Video.PAL ? 1 : 0);
        bus.load(Kernal.IRQ_POINTER, Kernal.pointers());
        bus.raster.write(Raster.CONTROL, 0x9B, 0);
        bus.raster.write(Raster.LINE, 0x37, 0);
        bus.firstCia.write(Cia.PORT_A, 0x7F, 0);
        bus.firstCia.write(Cia.TIMER_A, video.timerLatch & 0xFF, 0);
        bus.firstCia.write(Cia.TIMER_A + 1, video.timerLatch >> 8, 0);
        bus.firstCia.write(Cia.INTERRUPTS, 0x81, 0);
        bus.firstCia.write(Cia.CONTROL_A, 0x01, TIMER_START);
    }

    /** Copies bytes into RAM. */
    public void load(int address, byte[] bytes) {
        bus.load(address, bytes);
    }

    /** The writes to the sound chips since the caller last cleared them. */
    public Writes writes() {
        return bus.writes;
    }

    public long cycle() {
        return cpu.cycle;
    }

    /** Where the processor is. */
    public int address() {
        return cpu.pc;
    }

    /** Whether the routine last called has come back. */
    public boolean hasReturned() {
        return returned;
    }

    /** The cycles between underflows of the first timer. */
    public int timerPeriod() {
        return bus.firstCia.period();
    }

    /** When the first timer next asks for a call: now, if it ran out since it last did. */
    public long nextTimerCall() {
        if (bus.firstCia.takeUnderflow(cpu.cycle)) {
            return cpu.cycle;
        }
        long due = bus.firstCia.underflowAfter(cpu.cycle);
        bus.firstCia.takeUnderflow(due);
        return due;
    }

    /** Enters a routine at {@code cycle}, or now if that has passed, with the banks that leave it in sight. */
    public void call(int address, int accumulator, boolean masked, long cycle) {
        waitUntil(cycle);
        bus.write(Memory.PORT, address < 0xA000 ? ALL_ROMS : address < 0xD000 ? 0x36 : address < 0xE000 ? 0x34 : 0x35);
        cpu.s = 0xFF;
        // RTS adds 1 to the last of these. The others bring back a routine that leaves as an interrupt handler does.
        cpu.pushWord(Cpu.HOST);
        cpu.pushWord(Cpu.HOST);
        cpu.pushWord(Cpu.HOST - 1);
        cpu.a = accumulator;
        cpu.x = 0;
        cpu.y = 0;
        cpu.setStatus(masked ? Cpu.INTERRUPTS_MASKED : 0);
        cpu.pc = address;
        idle = false;
        returned = false;
    }

    /** Runs the called routine with no interrupts. Says whether it returned, or began to wait for one, in time. */
    public boolean finish(long budget) throws CrashException {
        long end = cpu.cycle + budget;
        while (!idle && cpu.cycle < end) {
            execute(end);
        }
        if (idle && !returned && isMasked()) {
            throw new CrashException(Fault.NEVER_RETURNS, cpu.pc);
        }
        return idle;
    }

    /** Runs until {@code end}, answering interrupts. */
    public void runFreely(long end) throws CrashException {
        while (cpu.cycle < end) {
            long nmi = bus.secondCia.edgeAfter(answeredNmi);
            long irq = isMasked() ? NEVER : Math.min(bus.firstCia.interruptAt(), bus.raster.interruptAt());
            long next = Math.min(end, Math.min(nmi, irq) + INTERRUPT_DELAY);
            if (nmi + INTERRUPT_DELAY <= cpu.cycle) {
                answeredNmi = nmi;
                interrupt(Cpu.NMI_VECTOR);
            } else if (irq + INTERRUPT_DELAY <= cpu.cycle) {
                if (justUnmasked) {
                    execute(cpu.cycle + 1); // So a handler may acknowledge just after its CLI.
                }
                interrupt(Cpu.IRQ_VECTOR);
            } else if (idle) {
                waitUntil(next + Math.floorMod(cpu.cycle - next, IDLE_LOOP));
            } else {
                execute(next);
            }
        }
    }

    private void interrupt(int vector) {
        if (bus.word(vector) == 0) {
            bus.write(Memory.PORT, ALL_ROMS); // The tune was started with the KERNAL out of sight, but counts on it.
        }
        long theft = bus.raster.nextTheft(cpu.cycle);
        cpu.interrupt(vector);
        yieldTo(theft);
        idle = false;
        justUnmasked = false;
    }

    private void execute(long until) throws CrashException {
        long theft = bus.raster.nextTheft(cpu.cycle);
        bus.theft = theft;
        Cpu.Stop stop = cpu.run(Math.min(until, theft + 1));
        justUnmasked = stop == Cpu.Stop.UNMASKED;
        switch (stop) {
            case PAUSED, UNMASKED -> {}
            case SPINNING -> idle = true;
            case RETURNED -> comeBack();
            case BROKE -> requireBreakHandler();
            case JAMMED -> throw new CrashException(jamFault(), cpu.pc);
        }
        yieldTo(theft);
    }

    /** The host waits with interrupts allowed, unless the tune has banked the KERNAL out and given them no handler. */
    private void comeBack() {
        idle = true;
        returned = true;
        cpu.pc = Cpu.HOST;
        boolean unhandled = bus.word(Cpu.IRQ_VECTOR) == 0 && bus.word(Kernal.IRQ_POINTER) == Kernal.IRQ_HANDLER;
        cpu.setStatus(unhandled ? Cpu.INTERRUPTS_MASKED : 0);
    }

    private void requireBreakHandler() throws CrashException {
        if (cpu.pc == 0 || (bus.isRom(cpu.pc) && bus.word(Kernal.BREAK_POINTER) == Kernal.BREAK_HANDLER)) {
            int pushed = bus.read(0x100 + (cpu.s + 2 & 0xFF)) | bus.read(0x100 + (cpu.s + 3 & 0xFF)) << 8;
            throw new CrashException(Fault.BREAKS, pushed - 2 & 0xFFFF);
        }
    }

    private Fault jamFault() {
        return !bus.isRom(cpu.pc) ? Fault.JAMS : cpu.pc < Kernal.START ? Fault.NEEDS_BASIC : Fault.NEEDS_KERNAL;
    }

    private void waitUntil(long cycle) {
        if (cycle > cpu.cycle) {
            long theft = bus.raster.nextTheft(Math.max(0, cycle - Raster.STOLEN_CYCLES));
            cpu.cycle = theft < cycle ? theft + Raster.STOLEN_CYCLES : cycle;
        }
    }

    private void yieldTo(long theft) {
        if (cpu.cycle > theft) {
            cpu.cycle += Raster.STOLEN_CYCLES;
        }
    }

    private boolean isMasked() {
        return (cpu.status() & Cpu.INTERRUPTS_MASKED) != 0;
    }
}
