package org.gatebeat.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.jcraft.jogg.Buffer;
import com.jcraft.jogg.Packet;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Silence;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
@ExtendWith(Silence.class)
class BadFilesTest {
    private static final Samples SOUND = Samples.music(new SoundFormat(22050, 2, 16), 3000);
    private static final int ROUNDS = 200;

    @TempDir
    Path folder;

    @Test
    void everyTruncationIsRefused() throws IOException {
        SplittableRandom random = new SplittableRandom(4);
        for (Path file : oneOfEachKind()) {
            byte[] whole = Files.readAllBytes(file);
            for (int round = 0; round < ROUNDS / 2; round++) {
                int length =
                        round < 20 ? 3 * round : round < 30 ? whole.length + 19 - round : random.nextInt(whole.length);
                assertThat(attempt(Arrays.copyOf(whole, length)))
                        .as("%s cut to %d", file, length)
                        .isEmpty();
            }
        }
    }

    @Test
    void mutationsAreDecodedOrRefusedInSilence() throws IOException {
        SplittableRandom random = new SplittableRandom(5);
        List<Path> files = oneOfEachKind();
        for (Path file : files) {
            float[] original = Samples.read(AudioFiles.open(file));
            boolean checksummed = file.toString().matches(".*(flac|ogg)");
            for (int round = 0; round < ROUNDS; round++) {
                byte[] bytes = Files.readAllBytes(file);
                for (int changes = random.nextInt(1, 4); changes > 0; changes--) {
                    bytes[random.nextInt(random.nextBoolean() ? 80 : bytes.length)] = (byte) random.nextInt();
                }
                Optional<float[]> decoded = attempt(bytes);
                if (checksummed && decoded.isPresent()) {
                    assertThat(Arrays.mismatch(decoded.get(), original))
                            .as("%s, round %d", file, round)
                            .isEqualTo(-1);
                }
            }
        }
    }

    @Test
    void otherFormatsAreNamedWithTheCure() throws IOException {
        List<String> names = List.of(
                "RF64", "Opus", "M4A", "CAF", "AVI", "Matroska", "compressed WAV", "compressed AIFF", "not WAV");
        List<Path> files = new Ffmpeg(folder)
                .encode(
                        SOUND,
                        List.of(
                                "-rf64 always a.wav",
                                "-ar 48000 -f opus a.ogg",
                                "a.m4a",
                                "a.caf",
                                "a.avi",
                                "-c:a mp3 a.mka",
                                "-c:a adpcm_ms b.wav",
                                "-c:a pcm_mulaw a.aiff",
                                "a.mp2"));
        for (int index = 0; index < names.size(); index++) {
            refuses(files.get(index), names.get(index), "ffmpeg -i");
        }
    }

    @Test
    void whatIsNoRecordingIsRefused() throws IOException {
        byte[] noise = new byte[100_000];
        new SplittableRandom(6).nextBytes(noise);
        Path random = Files.write(folder.resolve("noise.mp3"), noise);
        Path empty = Files.createFile(folder.resolve("nothing.wav"));
        refuses(random, "not WAV");
        refuses(empty, "it is empty");
        refuses(folder, "folder");
        refuses(folder.resolve("absent.wav"), "no such file");
        assertThat(List.of(random, empty, folder))
                .allMatch(file -> AudioFiles.kind(file).isEmpty());
    }

    @Test
    void samplesThatAreNoNumbersAreRefusedByPlace() {
        for (double value : new double[] {Double.NaN, Double.NEGATIVE_INFINITY, 1e30}) {
            Path file = folder.resolve("float.wav");
            AudioFiles.write(Samples.mono(8000, 6000, index -> index == 5000 ? value : 0), file);
            refuses(file, "sample 5,000");
        }
    }

    @Test
    void aFlacFilesRateIsCheckedAgainstItsFrames() throws IOException {
        Path file = folder.resolve("rate.flac");
        for (int rate : new int[] {8001, 11_025, 44_100, 50_000, 70_001, 88_200, 300_000, 300_010, 8000}) {
            AudioFiles.write(Samples.mono(rate, 100, index -> 0), file);
            assertThat(Sounds.frames(AudioFiles.open(file)))
                    .as("at %d Hz", rate)
                    .isEqualTo(100);
        }
        byte[] bytes = Files.readAllBytes(file);
        bytes[19] ^= 1;
        refuses(Files.write(file, bytes), "rate");
    }

    @Test
    void joinedFilesMustAgreeInRate() throws IOException {
        List<Path> files =
                new Ffmpeg(folder).encode(SOUND, List.of("a.mp3", "-ar 8000 b.mp3", "a.ogg", "-ar 8000 b.ogg"));
        for (int first : new int[] {0, 2}) {
            Files.write(files.get(first), Files.readAllBytes(files.get(first + 1)), StandardOpenOption.APPEND);
            refuses(files.get(first), "rate or channels change");
        }
    }

    @Test
    void vorbisCodebooksOfAbsurdSizeAreRefused() {
        assertThat(VorbisSetup.isSane(setupHeader(2, 9))).isTrue();
        assertThat(VorbisSetup.isSane(setupHeader(0, 9))).isFalse();
        assertThat(VorbisSetup.isSane(setupHeader(40, 9))).isFalse();
        assertThat(VorbisSetup.isSane(setupHeader(2, 1 << 23))).isFalse();
    }

    /** One lattice codebook whose codes all have the same length. */
    private static Packet setupHeader(int dimensions, int entries) {
        Buffer bits = new Buffer();
        bits.writeinit();
        "\5vorbis\0BCV".chars().forEach(letter -> bits.write(letter, 8));
        bits.write(dimensions, 16);
        bits.write(entries, 24);
        bits.write(1, 6);
        bits.write(entries, Buffer.ilog(entries));
        bits.write(1, 4);
        Packet packet = new Packet();
        packet.packet_base = bits.buffer();
        packet.bytes = 100;
        return packet;
    }

    private List<Path> oneOfEachKind() throws IOException {
        return new Ffmpeg(folder)
                .encode(
                        SOUND,
                        List.of(
                                "a.wav",
                                "-c:a pcm_f32le float.wav",
                                "a.aiff",
                                "-metadata_header_padding 0 a.flac",
                                "a.mp3",
                                "-ar 44100 -ac 1 -q:a 4 variable.mp3",
                                "-page_duration 30000 -fflags +bitexact a.ogg"));
    }

    /** Empty if the file is refused by name. Any other failure reaches the test. */
    private Optional<float[]> attempt(byte[] content) throws IOException {
        Path file = Files.write(folder.resolve("mangled"), content);
        try {
            return Optional.of(Samples.read(AudioFiles.open(file)));
        } catch (BadInputException refusal) {
            assertThat(refusal).hasMessageStartingWith(file.toString());
            return Optional.empty();
        }
    }

    private static void refuses(Path file, String... words) {
        assertThatThrownBy(() -> Sounds.frames(AudioFiles.open(file)))
                .isInstanceOf(BadInputException.class)
                .hasMessageStartingWith(file.toString())
                .hasMessageContainingAll(words);
    }
}
