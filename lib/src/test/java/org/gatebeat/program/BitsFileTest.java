package org.gatebeat.program;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.gatebeat.job.BadInputException;
import org.junit.jupiter.api.Test;

class BitsFileTest {
    private final byte[] code = new byte[52];

    BitsFileTest() {
        new SplittableRandom(1).nextBytes(code);
    }

    @Test
    void aProgramComesBackAsItWas() {
        for (Machine machine : new Machine[] {Machine.forSound(11_025.5, 65_536, true), Machine.forLogic(3, 40, 400)}) {
            Program program = new Program(machine, code);
            assertThat(BitsFile.decode(BitsFile.encode(program))).isEqualTo(program);
        }
    }

    @Test
    void randomBytesAreBareCode() {
        SplittableRandom random = new SplittableRandom(2);
        for (int round = 0; round < 2000; round++) {
            byte[] bare = new byte[random.nextInt(2, 80)];
            random.nextBytes(bare);
            assertThat(BitsFile.decode(bare)).isEqualTo(new Program(Machine.forSound(8000, 32, false), bare));
        }
    }

    @Test
    void aFileThatLostItsStartIsNotTakenForBareCode() {
        byte[] file = BitsFile.encode(new Program(Machine.forLogic(2, 1, 12), code));
        byte[] wiped = file.clone();
        Arrays.fill(wiped, 0, 30, (byte) 0);
        byte[] asText =
                new String(file, StandardCharsets.UTF_8).replace("\r\n", "\n").getBytes(StandardCharsets.UTF_8);
        for (byte[] damaged : List.of(wiped, asText, Arrays.copyOfRange(file, 20, file.length))) {
            assertThatThrownBy(() -> BitsFile.decode(damaged)).hasMessageContaining("damaged");
        }
    }

    @Test
    void otherKindsOfFileAreNotTakenForBareCode() {
        Map.of("RIFF\0\0\0\0WAVE", "recording", "GATEBEAT\1\0", "circuit", "t*5&t>>7 // mélodie\r\n", "text")
                .forEach((content, kind) -> assertThatThrownBy(
                                () -> BitsFile.decode(content.getBytes(StandardCharsets.UTF_8)))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining(kind));
    }

    @Test
    void truncatedDamagedAndNewerFilesAreRefused() {
        byte[] file = BitsFile.encode(new Program(Machine.forLogic(2, 1, 12), code));
        for (int length = 0; length < file.length; length++) {
            byte[] cut = Arrays.copyOf(file, length);
            assertThatThrownBy(() -> BitsFile.decode(cut)).hasMessageContaining("truncated");
        }
        for (int at = 0; at < file.length; at++) {
            byte[] damaged = file.clone();
            damaged[at] ^= 2;
            assertThatThrownBy(() -> BitsFile.decode(damaged))
                    .isInstanceOf(BadInputException.class)
                    .hasMessageMatching(at / 4 == 2 ? ".*format version.*" : ".*(damaged|truncated).*");
        }
    }
}
