package org.gatebeat.sid.machine;

import java.util.Arrays;
import java.util.Map;
import org.gatebeat.sid.cpu.Assembler;
import org.gatebeat.sid.cpu.Memory;

/**
 * Stands in for the ROMs, with our own few instructions at the addresses that tunes rely on: the ways into and out of
 * an interrupt, the clock that it keeps, a pause, and routines for the screen and keyboard, which music can do without.
 * Every other byte halts the processor, so that a tune which needs the real thing is found out.
 */
final class Kernal {
    static final int START = 0xE000;
    static final int IRQ_POINTER = 0x0314;
    static final int BREAK_POINTER = 0x0316;

    /** Where the pointers lead until a tune changes them. */
    static final int IRQ_HANDLER = 0xEA31;

    static final int BREAK_HANDLER = 0xFE66;

    private static final byte JAM = 0x02;
    private static final byte RTS = 0x60;
    private static final String LEAVE = "pla \n tay \n pla \n tax \n pla \n rti";

    private static final Map<Integer, String> ROUTINES = Map.ofEntries(
            Map.entry(0xFFFA, ".word $FE43, $FCE2, $FF48"),
            Map.entry(0xFF48, """
                            pha
                            txa
                            pha
                            tya
                            pha
                            tsx
                            lda $0104,x     ; the flags that the interrupt pushed
                            and #$10
                            beq timed
                            jmp ($0316)
                    timed:  jmp ($0314)
                    """),
            Map.entry(0xEA31, "jsr $FFEA"),
            Map.entry(0xEA34, "jmp $EA7E"),
            Map.entry(0xEA61, "jmp $EA7E"),
            Map.entry(0xEA7B, "jmp $EA7E"),
            Map.entry(0xEA7E, "lda $DC0D \n" + LEAVE),
            Map.entry(0xEEB3, "txa \n ldx #184 \n wait: dex \n bne wait \n tax \n rts ; a millisecond"),
            Map.entry(0xFE43, "sei \n jmp ($0318)"),
            Map.entry(0xFE47, "bit $DD0D \n rti"),
            Map.entry(0xFEBC, LEAVE),
            Map.entry(0xFF8A, "jmp $FD15"),
            Map.entry(0xFD15, """
                            ldx #5
                    copy:   lda $FD30,x
                            sta $0314,x
                            dex
                            bpl copy
                            rts
                    """),
            Map.entry(0xFD30, ".word $EA31, $FE66, $FE47"),
            Map.entry(0xFF84, "jmp $FDA3"),
            Map.entry(0xFDA3, """
                            lda #$7F
                            sta $DC0D
                            sta $DD0D
                            lda #$81
                            sta $DC0D
                            lda #$11
                            sta $DC0E
                            rts
                    """),
            Map.entry(0xFFEA, "jmp $F69B"),
            Map.entry(0xF69B, """
                            inc $A2         ; the count of interrupts since power-on, high byte first
                            bne counted
                            inc $A1
                            bne counted
                            inc $A0
                    counted: rts
                    """),
            Map.entry(0xFFDE, "jmp $F6DD"),
            Map.entry(0xF6DD, "ldy $A0 \n ldx $A1 \n lda $A2 \n rts"),
            Map.entry(0xFFDB, "jmp $F6E4"),
            Map.entry(0xF6E4, "sty $A0 \n stx $A1 \n sta $A2 \n rts"),
            Map.entry(0xFFE4, "jmp $F13E"),
            Map.entry(0xF13E, "lda #0 \n clc \n rts ; no key is down"));

    /** These set up or write to the screen, or scan the keyboard. */
    private static final int[] NEEDLESS = {
        0xE518, 0xE536, 0xE544, 0xE566, 0xE5A0, 0xE716, 0xEA87, 0xF1CA, 0xFF5B, 0xFF81, 0xFF9F, 0xFFD2, 0xFFF0
    };

    private static final byte[] IMAGE = image();

    private Kernal() {}

    static int read(int address) {
        return IMAGE[address] & 0xFF;
    }

    /** The three interrupt pointers as they are at power-on. */
    static byte[] pointers() {
        return Arrays.copyOfRange(IMAGE, 0xFD30, 0xFD36);
    }

    private static byte[] image() {
        byte[] image = new byte[Memory.SIZE];
        Arrays.fill(image, JAM);
        ROUTINES.forEach((address, source) -> {
            byte[] code = Assembler.assemble(address, source, Map.of()).bytes();
            System.arraycopy(code, 0, image, address, code.length);
        });
        for (int address : NEEDLESS) {
            image[address] = RTS;
        }
        return image;
    }
}
