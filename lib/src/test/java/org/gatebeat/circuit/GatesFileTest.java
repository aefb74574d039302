package org.gatebeat.circuit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.zip.CRC32;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Circuits;
import org.junit.jupiter.api.Test;

class GatesFileTest {
    private final SplittableRandom random = new SplittableRandom(2);

    private List<Circuit> everyKind() {
        InputStage table = new InputStage.Columns(
                List.of(
                        new Column.Thermometer("größe", List.of(-1.5, 2.0), -3, 9, 0.5, true),
                        new Column.OneHot("key", List.of("", "C♯"))),
                2);
        List<OutputGroup> sums = List.of(OutputGroup.sum(3), OutputGroup.sum(4));
        Netlist netlist = Circuits.netlist(random, 10, 40, 7);
        OutputStage.Quantity pitch = new OutputStage.Quantity("pitch", 20, 0.25);
        return List.of(
                new Circuit(
                        InputStage.Clock.ofBits(32, 8000.25),
                        Circuits.netlist(random, 32, 200, 8),
                        List.of(OutputGroup.positional(8)),
                        new OutputStage.Audio(true),
                        Map.of(3, true, 150, false)),
                new Circuit(table, netlist, sums, new OutputStage.Classes("hit", List.of("soft", "hard"))),
                new Circuit(table, netlist, sums, new OutputStage.Numbers(List.of(pitch, pitch))),
                Circuits.arbitrary(random, 5, 60));
    }

    @Test
    void everyKindSurvivesSaving() {
        for (Circuit circuit : everyKind()) {
            assertThat(GatesFile.decode(GatesFile.encode(circuit))).isEqualTo(circuit);
        }
    }

    @Test
    void everyTruncationAndEveryFlippedBitIsRefused() {
        byte[] whole = GatesFile.encode(everyKind().get(1));
        for (int length = 1; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> GatesFile.decode(cut)).hasMessageContaining("truncated");
        }
        for (int bit = 0; bit < 8 * whole.length; bit++) {
            byte[] flipped = whole.clone();
            flipped[bit / 8] ^= (byte) (1 << bit % 8);
            assertThatThrownBy(() -> GatesFile.decode(flipped)).isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void nonsenseUnderAGoodChecksumIsRefusedOrRuns() {
        int refused = 0;
        for (Circuit circuit : everyKind()) {
            for (int trial = 0; trial < 1500; trial++) {
                try {
                    Circuit read = GatesFile.decode(mutate(GatesFile.encode(circuit)));
                    assertThat(new Evaluator(read).run(new byte[read.input().bits()], 1, 1))
                            .isEqualTo(
                                    Circuits.run(read, new boolean[read.input().bits()]));
                } catch (BadInputException _) {
                    refused++;
                }
            }
        }
        assertThat(refused).isBetween(1000, 5900);
    }

    @Test
    void newerFilesAreRefusedByNameAndOptionalSectionsSkipped() {
        Circuit circuit = everyKind().getFirst();
        byte[] newer = GatesFile.encode(circuit);
        newer[8] = 2;
        assertThatThrownBy(() -> GatesFile.decode(newer)).hasMessageContaining("version 2");
        assertThatThrownBy(() -> GatesFile.decode(withSection(circuit, "MELS")))
                .hasMessageContainingAll("'MELS'", "newer");
        assertThat(GatesFile.decode(withSection(circuit, "note"))).isEqualTo(circuit);
    }

    private static byte[] withSection(Circuit circuit, String tag) {
        byte[] plain = GatesFile.encode(circuit);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        file.write(plain, 0, 12);
        file.writeBytes(new SectionWriter(tag).text("anything").framed());
        file.write(plain, 12, plain.length - 12);
        return file.toByteArray();
    }

    /** Changes a byte in some sections' payloads and mends their checksums. */
    private byte[] mutate(byte[] bytes) {
        ByteBuffer file = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int start = 12; start < bytes.length; start += 12 + file.getInt(start + 4)) {
            int length = file.getInt(start + 4);
            if (length > 0 && random.nextInt(3) == 0) {
                bytes[start + 8 + random.nextInt(length)] = (byte) random.nextInt(256);
                CRC32 checksum = new CRC32();
                checksum.update(bytes, start, 8 + length);
                file.putInt(start + 8 + length, (int) checksum.getValue());
            }
        }
        return bytes;
    }
}
