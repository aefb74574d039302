package org.gatebeat.sid.cpu;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** 64 KB of RAM as the processor sees it. A subclass lays ROM and devices over parts of it. */
public class Memory {
    public static final int SIZE = 0x10000;

    /** The processor's own port. Address 0 sets the directions of its pins. */
    public static final int PORT = 1;

    /** The 4 KB block where a Commodore 64 keeps its devices. */
    protected static final int DEVICE_BLOCK = 0xD;

    private static final VarHandle INTS = MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

    protected final byte[] ram = new byte[SIZE];

    /** Bit n sends reads of the n-th 4 KB block to {@link #readOverlay}. */
    protected int overlaidBlocks;

    public final int read(int address) {
        return (overlaidBlocks >> (address >> 12) & 1) == 0 ? ram[address] & 0xFF : readOverlay(address);
    }

    public final void write(int address, int value) {
        if (address > PORT && address >> 12 != DEVICE_BLOCK) {
            ram[address] = (byte) value;
        } else {
            writeDevice(address, value);
        }
    }

    /** The opcode at {@code address} with the two bytes after it above it, or -1 unless all lie in plain RAM. */
    final int instructionAt(int address) {
        int overlaid = overlaidBlocks >> (address >> 12) | overlaidBlocks >> ((address + 2) >> 12);
        return address < SIZE - 3 && (overlaid & 1) == 0 ? fourBytes(ram, address) & 0xFFFFFF : -1;
    }

    /** With the first in the lowest place. */
    static int fourBytes(byte[] ram, int address) {
        return (int) INTS.get(ram, address);
    }

    /** The little-endian word at {@code address}. */
    public final int word(int address) {
        return read(address) | read(address + 1 & 0xFFFF) << 8;
    }

    /** Copies bytes into RAM, whatever lies over it. */
    public final void load(int address, byte[] bytes) {
        System.arraycopy(bytes, 0, ram, address, bytes.length);
    }

    protected int readOverlay(int address) {
        return ram[address] & 0xFF;
    }

    /** Takes writes to the processor's port at addresses 0 and 1, and to the device block. */
    protected void writeDevice(int address, int value) {
        ram[address] = (byte) value;
    }
}
