package org.gatebeat.sid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gatebeat.sid.SmallTunes.EXTRA_CHIPS;
import static org.gatebeat.sid.SmallTunes.FLAGS;
import static org.gatebeat.sid.SmallTunes.PLAY;
import static org.gatebeat.sid.SmallTunes.SPEED_LOW;
import static org.gatebeat.sid.SmallTunes.VERSION;
import static org.gatebeat.sid.SmallTunes.patched;
import static org.gatebeat.sid.SmallTunes.real;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlayerTest {
    private static final String COUNT = "inc $02/lda $02/sta $D400";
    private static final String HOOK = "lda #<play/sta $0314/lda #>play/sta $0315";

    @TempDir
    Path folder;

    @Test
    void initsWritesOpenTheFirstFrameInOrder() {
        Tune tune = SmallTunes.of("lda #15/sta $D418", "ldx #$40/stx $D404/inx/stx $D7E4/stx $D419");
        assertThat(WriteLog.record(tune, 2))
                .isEqualTo(WriteText.parse(
                        "poke 24 15\npoke 4 64\npoke 4 65\nframe\npoke 4 64\npoke 4 65\nframe", "expected"));
    }

    @Test
    void furtherChipsTakeOverTheirAddresses() {
        Tune tune = patched(SmallTunes.of("", "sta $D421/sta $DE02/sta $D443"), VERSION, 4, EXTRA_CHIPS, 0x42E0);
        WriteLog log = WriteLog.record(tune, 1);
        assertThat(IntStream.range(0, log.size()).map(log::register)).containsExactly(0x21, 0x42, 0x03);
    }

    @Test
    void callsFollowTheVideoFrameOrTheTimer() {
        Tune plain = SmallTunes.of("", "lda $02A6/sta $D400");
        Tune ntsc = patched(plain, FLAGS, 0b1000);
        assertThat(List.of(period(plain), period(ntsc))).containsExactly(19_656L, 17_095L);
        assertThat(List.of(after(plain, 1).state(0), after(ntsc, 1).state(0))).containsExactly(1, 0);
        assertThat(period(patched(plain, SPEED_LOW, 1))).isEqualTo(0x4025 + 1);
        assertThat(period(patched(ntsc, SPEED_LOW, 1))).isEqualTo(0x4295 + 1);
        String latch = "lda #<4913/sta $DC04/lda #>4913/sta $DC05";
        assertThat(period(patched(SmallTunes.of(latch, ""), SPEED_LOW, 1))).isEqualTo(4914);
        assertThat(period(patched(SmallTunes.of("", latch), SPEED_LOW, 1))).isEqualTo(4914);
    }

    @Test
    void eachCallSeesTheBanksThatItsAddressNeeds() {
        String play = "ldx $01/lda #$35/sta $01/stx $D400/lda #$37/cpx #$37/bne play2/sta $01/play2:";
        assertThat(IntStream.of(0x1000, 0xA000, 0xE000)
                        .map(load -> after(SmallTunes.at(load, "", play), 2).state(0)))
                .containsExactly(0x37, 0x36, 0x35);
        assertThat(after(SmallTunes.at(0xD000, "", "sta $D400"), 1).player().writes())
                .isZero();
    }

    @Test
    void aHandlerThatInitInstallsRunsOnTheTimerOrTheRaster() {
        Tune timed = SmallTunes.of(HOOK, COUNT + "/jmp $EA31");
        assertThat(after(patched(timed, PLAY, 0), 50).state(0)).isEqualTo(59);
        String raster = "sei/lda #$7F/sta $DC0D/lda #$35/sta $01/lda #<play/sta $FFFE/lda #>play/sta $FFFF/"
                + "lda #$1B/sta $D011/lda #100/sta $D012/lda #1/sta $D019/sta $D01A/cli/wait: jmp wait";
        Played played = after(real(SmallTunes.of(raster, COUNT + "/lda $D012/sta $D401/inc $D019/rti")), 50);
        assertThat(List.of(played.state(0), played.state(1))).containsExactly(50, 100);
    }

    @Test
    void theSecondTimerPlaysSamplesThroughNmis() {
        String init = "lda #<play/sta $0318/lda #>play/sta $0319/lda #125/sta $DD04/lda #0/sta $DD05/"
                + "lda #$40/sta $DD0C/lda #$81/sta $DD0D/lda #$11/sta $DD0E";
        for (String leave : List.of("bit $DD0D/rti", "jmp $DD0C")) {
            assertThat(after(real(SmallTunes.of(init, "sta $D418/" + leave)), 5)
                            .player()
                            .writes())
                    .isEqualTo(19_656 / 126);
        }
    }

    @Test
    void anInstructionInARunningTimerIsFetchedByteByByte() {
        // $DC05 holds LDA #, its operand is the low byte of timer B, and the high byte is RTS.
        String timers = "lda #0/sta $DC0E/lda #$A9/sta $DC05/lda #$F0/sta $DC06/lda #$60/sta $DC07/lda #$11/sta $DC0F/";
        int fetched =
                after(SmallTunes.of(timers + "jsr $DC05/sta $D400", ""), 1).state(0);
        int read = after(SmallTunes.of(timers + "nop/nop/lda $DC06/sta $D400", ""), 1)
                .state(0);
        assertThat(fetched).isEqualTo(read).isLessThan(0xF0);
    }

    @Test
    void aTuneCanWaitOnTheKernalsClock() {
        Tune tune = real(SmallTunes.of("lda #30/wait: cmp $A2/bne wait/sta $D400", ""));
        assertThat(after(tune, 1).player().cycle(0) / (0x4025 + 1)).isEqualTo(30);
    }

    @Test
    void playMayLeaveAsAHandlerDoes() {
        for (String leave : List.of("rti", "php/rti", "jmp $EA31", "jmp $EA81")) {
            assertThat(after(SmallTunes.of("", COUNT + "/" + leave), 3).state(0))
                    .isEqualTo(3);
        }
    }

    @Test
    void initMayJumpToItsReturnAddress() {
        String init = HOOK + "/pla/clc/adc #1/sta back+1/pla/adc #0/sta back+2/ldx #$FF/txs/back: jmp $1000";
        assertThat(after(real(SmallTunes.of(init, COUNT + "/jmp $EA31")), 50).state(0))
                .isEqualTo(59);
    }

    @Test
    void theInstructionAfterCliRunsBeforeAWaitingInterrupt() {
        // This handler would otherwise interrupt itself for ever. It is entered once more, and then finds no flag.
        String late = "cli/lda $DC0D/beq out/" + COUNT + "/out: jmp $EA81";
        assertThat(after(real(SmallTunes.of(HOOK, late)), 50).state(0)).isEqualTo(59);
        String glimpse = "sei/" + HOOK + "/sta $D401/again: cli/sei/jmp again";
        assertThat(after(real(SmallTunes.of(glimpse, COUNT + "/jmp $EA31")), 50).state(0))
                .isEqualTo(59);
    }

    @Test
    void anInstructionCaughtByABadLineAcknowledgesAfterIt() {
        // If the next NMI came between the acknowledgement and the LDA, it would overwrite the saved A.
        String init =
                "sei/lda #$35/sta $01/lda #<play/sta $FFFA/lda #>play/sta $FFFB/lda #24/sta $DD04/lda #0/sta $DD05/"
                        + "lda #$81/sta $DD0D/lda #$11/sta $DD0E/lda #7/again: sta $D400/jmp again";
        WriteLog log = WriteLog.record(real(SmallTunes.of(init, "sta saved+1/lda $DD0D/saved: lda #0/rti")), 50);
        assertThat(IntStream.range(0, log.size()).map(log::value).distinct()).containsExactly(7);
    }

    @Test
    void playMayStayForAsLongAsItWrites() {
        Tune endless = SmallTunes.of("", COUNT + "/wait: dex/bne wait/jmp play");
        assertThat(after(endless, 60).player().writes()).isBetween(13, 15);
        assertThatThrownBy(new Player(endless, 100_000)::nextFrame).hasMessageContaining("never returns");
        assertThatThrownBy(() -> after(SmallTunes.of("", COUNT + "/wait: inx/jmp wait"), 60))
                .hasMessageContaining("never returns");
    }

    @Test
    void tunesThatCannotPlaySayWhy() {
        refused(SmallTunes.of("jam", ""), "init: it jams the processor at $1000");
        refused(SmallTunes.of("", "inc $02/lda $02/cmp #3/bne out/brk/out:"), "frame 3: it crashes");
        refused(SmallTunes.of("wait: jmp wait", ""), "init: it never returns");
        refused(SmallTunes.of("", "inx/jmp play"), "frame 1: it never returns");
        refused(real(SmallTunes.of("wait: inx/jmp wait", "")), "never returns");
        refused(SmallTunes.of("jsr $FFD5", ""), "calls $FFD5, and so needs the KERNAL");
        refused(SmallTunes.of("jsr $B391", ""), "calls $B391, and so needs the BASIC");
        refused(patched(real(SmallTunes.of("", "")), FLAGS, 2), "is a BASIC program");
        refused(patched(SmallTunes.of("", ""), FLAGS, 1), "Sidplayer");
    }

    /** What these read depends on the very cycle, so the calls and the bad lines must fall as they do there. */
    @Test
    void theThirdOscillatorReadsAsInLibsidplayfp() {
        String init =
                "ldx #23/clear: sta $D400,x/dex/bpl clear/" + "lda #15/sta $D418/lda #$17/sta $D408/lda #$29/sta $D40F";
        String play = "inc $02/lda $02/lsr/lsr/lsr/and #7/tax/lda forms,x/sta $D412/ldy #40/wait: dey/bne wait/"
                + "lda $D41B/sta $D400/lda $D012/sta $D402/rts/"
                + "forms: .byte $21, $11, $81, $80, $15, $14, $23, $40";
        Tune tune = SmallTunes.of(init, play);
        assertThat(SmallTunes.lines(WriteLog.record(tune, 70))).isEqualTo(SmallTunes.regdump(tune, 70, folder));
    }

    private static void refused(Tune tune, String words) {
        Player player = new Player(tune);
        assertThatThrownBy(() -> IntStream.range(0, 5).forEach(_ -> player.nextFrame()))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(words);
        assertThatThrownBy(player::nextFrame).hasMessageContaining(words);
    }

    /** A player, and the last value that it wrote to each register. */
    private record Played(Player player, Map<Integer, Integer> states) {
        int state(int register) {
            return states.getOrDefault(register, 0);
        }
    }

    private static Played after(Tune tune, int frames) {
        Player player = new Player(tune);
        Map<Integer, Integer> states = new HashMap<>();
        for (int frame = 0; frame < frames; frame++) {
            player.nextFrame();
            IntStream.range(0, player.writes())
                    .forEach(write -> states.put(player.register(write), player.value(write)));
        }
        return new Played(player, states);
    }

    private static long period(Tune tune) {
        return Math.round(
                (after(tune, 205).player().calledAt() - after(tune, 5).player().calledAt()) / 200.0);
    }
}
