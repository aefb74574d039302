package org.gatebeat.sid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.gatebeat.sid.SmallTunes.DEFAULT_SUBTUNE;
import static org.gatebeat.sid.SmallTunes.EXTRA_CHIPS;
import static org.gatebeat.sid.SmallTunes.FLAGS;
import static org.gatebeat.sid.SmallTunes.SPEED_HIGH;
import static org.gatebeat.sid.SmallTunes.SPEED_LOW;
import static org.gatebeat.sid.SmallTunes.SUBTUNES;
import static org.gatebeat.sid.SmallTunes.VERSION;
import static org.gatebeat.sid.SmallTunes.patched;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.SplittableRandom;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.gatebeat.job.BadInputException;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.machine.Socket;
import org.gatebeat.sid.machine.Video;
import org.gatebeat.sid.notes.Grid;
import org.junit.jupiter.api.Test;

class TuneTest {
    private static final Tune PLAIN = SmallTunes.of("sta $D400", "inc $02/lda $02/sta $D401");

    @Test
    void readsAFirstVersionFileWithItsLoadAddressInTheHeader() {
        ByteBuffer file = ByteBuffer.allocate(0x76 + 1).put("PSID".getBytes(StandardCharsets.US_ASCII));
        file.putChar(4, (char) 1)
                .putChar(6, (char) 0x76)
                .putChar(8, (char) 0xC000)
                .putChar(0x0E, (char) 3);
        Arrays.fill(file.array(), 0x16, 0x36, (byte) 0x80);
        file.put(0x36, (byte) 0xFC).put(0x76, (byte) 0x60);
        Tune tune = Tune.parse(file.array(), "old.sid");
        assertThat(tune.header().credits()).isEqualTo(new Credits("€".repeat(32), "ü", ""));
        assertThat(tune.header().initAddress()).isEqualTo(0xC000);
        assertThat(tune.subtune()).isOne();
        assertThat(tune.program()).containsExactly(0x60);
        assertThat(Tune.parse(tune.toBytes(), "again").header()).isEqualTo(tune.header());
    }

    @Test
    void flagsGiveTheVideoAndEachChipsModel() {
        Header header = patched(PLAIN, VERSION, 4, FLAGS, 0b01_00_10_10_00, EXTRA_CHIPS, 0x42E0)
                .header();
        assertThat(header.video()).isEqualTo(Video.NTSC);
        assertThat(header.chips())
                .containsExactly(
                        new Socket(0xD400, ChipModel.MOS8580),
                        new Socket(0xD420, ChipModel.MOS8580),
                        new Socket(0xDE00, ChipModel.MOS6581));
        assertThat(patched(PLAIN, VERSION, 3, EXTRA_CHIPS, 0x9000).header().chips())
                .hasSize(1);
        assertThat(patched(PLAIN, EXTRA_CHIPS, 0x4200).header().chips()).hasSize(1);
    }

    @Test
    void subtunesPastThirtyTwoRepeatTheLastSpeedBitOrWrap() {
        Tune many = patched(PLAIN, SUBTUNES, 40, SPEED_HIGH, 0x8000, SPEED_LOW, 0x0002);
        assertThat(many.header().isTimed(33)).isTrue();
        assertThat(patched(many, FLAGS, 2).header().isTimed(33)).isFalse();
        assertThat(patched(many, FLAGS, 2).header().isTimed(34)).isTrue();
    }

    @Test
    void initGetsTheSubtuneLessOne() {
        Tune tune = patched(PLAIN, SUBTUNES, 5, DEFAULT_SUBTUNE, 3);
        assertThat(WriteLog.record(tune, 1).value(0)).isEqualTo(2);
        assertThat(WriteLog.record(tune.withSubtune(5), 1).value(0)).isEqualTo(4);
        assertThatThrownBy(() -> tune.withSubtune(6)).hasMessageContainingAll("small.sid", "from 1 to 5");
    }

    @Test
    void damagedFilesAreRefusedByName() {
        for (int length = 0; length <= 0x7E; length++) {
            byte[] cut = Arrays.copyOf(PLAIN.toBytes(), length);
            assertThatThrownBy(() -> Tune.parse(cut, "cut.sid"))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageStartingWith("cut.sid: ");
        }
        assertThatThrownBy(() -> patched(PLAIN, VERSION, 5)).hasMessageContaining("version 5");
        assertThatThrownBy(() -> patched(PLAIN, SUBTUNES, 0)).hasMessageContaining("subtunes");
        assertThatThrownBy(() -> patched(PLAIN, 0x7C, 0xFEFF)).hasMessageContaining("past the end of memory");
    }

    @Test
    void argumentsOutOfRangeAreRefused() {
        WriteLog log = WriteLog.record(PLAIN, 2);
        List<ThrowingCallable> mistakes = List.of(
                () -> Tune.ofProgram(-1, 0, 0, new byte[1], Credits.NONE, ChipModel.MOS6581),
                () -> Header.of(
                        0,
                        0,
                        0,
                        Credits.NONE,
                        Video.PAL,
                        Collections.nCopies(2, new Socket(0, ChipModel.MOS6581)),
                        false),
                () -> log.states(3),
                () -> log.first(-1),
                () -> Grid.even(0, 10));
        mistakes.forEach(mistake -> assertThatThrownBy(mistake).isInstanceOf(BadInputException.class));
    }

    @Test
    void anyHeaderAndProgramPlayOrAreRefused() {
        SplittableRandom random = new SplittableRandom(1);
        int played = 0;
        for (int round = 0; round < 1500; round++) {
            byte[] file = (round % 2 == 0 ? PLAIN : SmallTunes.real(PLAIN)).toBytes();
            file = Arrays.copyOf(file, file.length + 200);
            for (int change = random.nextInt(1, 60); change > 0; change--) {
                file[random.nextInt(file.length)] = (byte) random.nextInt();
            }
            try {
                Player player = new Player(Tune.parse(file, "random.sid"), 20_000);
                player.nextFrame();
                player.nextFrame();
                played++;
            } catch (BadInputException fault) {
                assertThat(fault).hasMessageStartingWith("random.sid: ");
            }
        }
        assertThat(played).isBetween(100, 1400);
    }
}
