package org.gatebeat.sid.machine;

import java.util.Arrays;
import java.util.List;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.cpu.Cpu;
import org.gatebeat.sid.cpu.Memory;

/** The Commodore 64's address space: the banks that the processor's port selects, and the devices. */
final class Bus extends Memory {

    private static final int DEVICES = 0xD000;
    private static final int COLOURS = 0xD800;
    private static final int FIRST_CIA_PAGE = 0xDC;
    private static final int SECOND_CIA_PAGE = 0xDD;
    private static final int BASIC_BLOCKS = 0b11 << 0xA;
    private static final int KERNAL_BLOCKS = 0b11 << 0xE;

    final Cpu cpu = new Cpu(this);
    final Raster raster;
    final Cia firstCia = new Cia();
    final Cia secondCia = new Cia();
    final Writes writes = new Writes();

    private final ChipPort[] chips;

    /** For each 32 bytes of the device block, the chip that answers there, or -1. */
    private final int[] chipAt = new int[0x1000 / Registers.SPAN];

    /** Colour RAM and the expansion pages. */
    private final byte[] plain = new byte[0x1000];

    /** When the video chip next takes the bus. An instruction that is caught by that reaches its device afterwards. */
    long theft = Commodore64.NEVER;

    private int port;
    private boolean devicesVisible;

    Bus(Video video, List<Socket> sockets) {
        raster = new Raster(video);
        chips = sockets.stream().map(socket -> new ChipPort(socket.model())).toArray(ChipPort[]::new);
        Arrays.fill(chipAt, -1);
        Arrays.fill(chipAt, slot(Socket.FIRST), slot(COLOURS), 0);
        for (int chip = 1; chip < chips.length; chip++) {
            chipAt[slot(sockets.get(chip).address())] = chip;
        }
    }

    boolean isRom(int address) {
        return address >> 12 != DEVICE_BLOCK && (overlaidBlocks >> (address >> 12) & 1) != 0;
    }

    @Override
    protected int readOverlay(int address) {
        if (address >> 12 != DEVICE_BLOCK || !devicesVisible) {
            return Kernal.read(address);
        }
        int chip = chipAt[slot(address)];
        if (chip >= 0) {
            return chips[chip].read(address % Registers.SPAN, now());
        }
        if (address < Socket.FIRST) {
            return raster.read(address & 0x3F, now());
        }
        if (isCia(address)) {
            if ((address & 0xF) == Cia.INTERRUPTS) {
                cpu.pause();
            }
            return cia(address).read(address & 0xF, now());
        }
        return plain[address - DEVICES] & 0xFF;
    }

    @Override
    protected void writeDevice(int address, int value) {
        if (address <= PORT) {
            writePort(address, value);
        } else if (!devicesVisible) {
            ram[address] = (byte) value;
        } else if (chipAt[slot(address)] >= 0) {
            writeChip(chipAt[slot(address)], address % Registers.SPAN, value);
        } else {
            writeOther(address, value);
        }
    }

    private void writeChip(int chip, int register, int value) {
        long cycle = now();
        chips[chip].write(register, value, cycle);
        if (register < Registers.COUNT) {
            writes.add(cycle, chip * Registers.SPAN + register, value);
        }
    }

    private void writeOther(int address, int value) {
        if (address < Socket.FIRST) {
            raster.write(address & 0x3F, value, now());
        } else if (isCia(address)) {
            cia(address).write(address & 0xF, value, now());
        } else {
            plain[address - DEVICES] = (byte) value;
        }
        cpu.pause(); // The next interrupt may have moved.
    }

    /** Address 0 chooses which pins are outputs. The three that select banks, and the tape's sensor, float high. */
    private void writePort(int address, int value) {
        if (address == PORT) {
            port = value;
        } else {
            ram[address] = (byte) value;
        }
        int pins = (port & ram[0]) | (0x17 & ~ram[0]);
        ram[PORT] = (byte) pins;
        boolean allRam = (pins & 3) == 0;
        devicesVisible = !allRam && (pins & 4) != 0;
        overlaidBlocks = ((pins & 3) == 3 ? BASIC_BLOCKS : 0)
                | ((pins & 2) != 0 ? KERNAL_BLOCKS : 0)
                | (allRam ? 0 : 1 << DEVICE_BLOCK);
    }

    private long now() {
        return cpu.cycle > theft ? cpu.cycle + Raster.STOLEN_CYCLES : cpu.cycle;
    }

    private static boolean isCia(int address) {
        return address >> 8 == FIRST_CIA_PAGE || address >> 8 == SECOND_CIA_PAGE;
    }

    private Cia cia(int address) {
        return address >> 8 == FIRST_CIA_PAGE ? firstCia : secondCia;
    }

    private static int slot(int address) {
        return (address - DEVICES) / Registers.SPAN;
    }
}
