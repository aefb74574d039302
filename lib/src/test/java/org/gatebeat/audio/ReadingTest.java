package org.gatebeat.audio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReadingTest {
    private static final double EXACT = Double.POSITIVE_INFINITY;
    private static final double LOSSY_DB = 100;

    /** What ffmpeg drops from the end of a Vorbis recording that fits one page, against the length that it states. */
    private static final int ONE_PAGE_SHORTFALL = 128;

    private static final Samples STEREO = Samples.music(new SoundFormat(44100, 2, SoundFormat.FLOAT), 30_001);

    @TempDir
    Path folder;

    @Test
    void uncompressedFilesMatchFfmpegToTheBit() throws IOException {
        List<String> recipes = new ArrayList<>();
        for (String codec : List.of("u8", "s16le", "s24le", "s32le", "f32le", "f64le")) {
            recipes.add("-c:a pcm_" + codec + " " + codec + ".wav");
            recipes.add("-c:a pcm_" + codec + " -ac 6 -ar 96000 six-" + codec + ".wav");
            recipes.add("-c:a pcm_" + codec + " -ac 1 -seekable 0 -metadata title=odd piped-" + codec + ".wav");
        }
        for (String codec : List.of("s8", "u8", "s16be", "s16le", "s24be", "s32be", "f32be", "f64be")) {
            recipes.add("-c:a pcm_" + codec + " -metadata title=odd " + codec + ".aiff");
        }
        matchesFfmpeg(ffmpeg().encode(STEREO, recipes), EXACT);
    }

    @Test
    void flacMatchesFfmpegToTheBit() throws IOException {
        List<String> recipes = new ArrayList<>(List.of(
                "-ac 6 -ar 96000 six.flac",
                "-ac 1 -ar 7777 -frame_size 100 odd.flac",
                "-ar 64000 -frame_size 16 -lpc_type none verbatim.flac",
                "-ar 100010 -lpc_type fixed -frame_size 192 fixed.flac",
                "-af aformat=u8,apad=pad_len=9000 -sample_fmt s16 wasted.flac",
                "-compression_level 12 -frame_size 32768 deep.flac",
                "-seekable 0 piped.flac"));
        for (String mode : List.of("indep", "left_side", "right_side", "mid_side")) {
            recipes.add("-ch_mode " + mode + " " + mode + "24.flac");
            recipes.add("-ch_mode " + mode + " -sample_fmt s16 " + mode + "16.flac");
        }
        matchesFfmpeg(ffmpeg().encode(STEREO, recipes), EXACT);
    }

    @Test
    void mp3LinesUpWithFfmpegAtEveryRate() throws IOException {
        List<String> recipes = new ArrayList<>(List.of(
                "-write_xing 0 -id3v2_version 0 bare.mp3",
                "-write_id3v1 1 -metadata title=" + "x".repeat(70_000) + " tagged.mp3",
                "-b:a 320k -ar 32000 full.mp3",
                "-t 0.003 short.mp3"));
        for (int rate : new int[] {8000, 11025, 12000, 16000, 22050, 32000, 44100, 48000}) {
            recipes.add("-ar " + rate + " -ac 1 mono" + rate + ".mp3");
            recipes.add("-ar " + rate + " -q:a 2 variable" + rate + ".mp3");
        }
        matchesFfmpeg(ffmpeg().encode(STEREO, recipes), LOSSY_DB);
    }

    @Test
    void mp3At24KilohertzIsTruerToItsSourceThanFfmpeg() throws IOException {
        Samples saws = Samples.mono(24000, 60_000, index -> (index * (index >> 10) & 255) / 128.0 - 1);
        Path file = ffmpeg().encode(saws, "-q:a 0 saws.mp3");
        float[] ours = Samples.read(AudioFiles.open(file));
        float[] theirs = ffmpeg().decode(List.of(file), "fatal").getFirst();
        assertThat(ours.length).isEqualTo(theirs.length);
        assertThat(Samples.snrDb(saws.values, ours))
                .isGreaterThan(Samples.snrDb(saws.values, theirs) - 0.01)
                .isGreaterThan(16.5);
    }

    @Test
    void flacErrorsMayEscapeFromRiceCoding() throws IOException {
        // A first-order predictor from 5; then one partition of the errors 1 and -2, plain in 3 bits, and one of 0
        // bits.
        String bits = "0001001 0 00000101 00 0001 1111 00011 001 110 1111 00000 00000".replace(" ", "");
        byte[] bytes = new BigInteger(bits + "0".repeat(64 - bits.length()), 2).toByteArray();
        FlacBits in = new FlacBits(new ByteSource(new ByteArrayInputStream(bytes)));
        assertThat(FlacSubframe.read(in, 6, 8)).containsExactly(5, 6, 4, 4, 4, 4);
    }

    @Test
    void vorbisKeepsItsExactLength() throws IOException {
        List<String> recipes = new ArrayList<>();
        int[] lengths = {1, 100, 1024, 8820, 30_001};
        for (int length : lengths) {
            recipes.add("-af atrim=end_sample=" + length + " " + length + ".ogg");
        }
        for (String recipe : List.of("plain.ogg", "-ac 1 -ar 8000 low.ogg", "-q:a 10 best.ogg")) {
            recipes.add("-page_duration 20000 " + recipe);
        }
        List<Path> files = ffmpeg().encode(STEREO, recipes);
        for (int index = 0; index < lengths.length; index++) {
            assertThat(Sounds.frames(AudioFiles.open(files.get(index)))).isEqualTo(lengths[index]);
        }
        // ffmpeg finds the end only of a stream that has several pages of sound.
        matchesFfmpeg(files.subList(lengths.length, files.size()), LOSSY_DB);
    }

    @Test
    void surroundVorbisComesInTheOrderOfWav() throws IOException {
        for (int channels : new int[] {3, 6, 8}) {
            Samples surround = Samples.music(new SoundFormat(44100, channels, SoundFormat.FLOAT), 6000);
            String layout = channels == 3 ? "-af channelmap=0|1|2:3.0 " : "";
            float[] read = Samples.read(AudioFiles.open(ffmpeg().encode(surround, layout + "-q:a 8 surround.ogg")));
            assertThat(Samples.snrDb(surround.values, read))
                    .as("%d channels", channels)
                    .isGreaterThan(6);
        }
    }

    @Test
    void chainedVorbisStreamsPlayInTurn() throws IOException {
        List<Path> links = ffmpeg().encode(STEREO, List.of("first.ogg", "-af atrim=end_sample=500 second.ogg"));
        Files.write(links.get(0), Files.readAllBytes(links.get(1)), StandardOpenOption.APPEND);
        assertThat(Sounds.frames(AudioFiles.open(links.get(0)))).isEqualTo(30_501);
    }

    @Test
    void realRecordingsMatchFfmpeg() throws IOException {
        try (Stream<Path> birds = Files.list(Outside.data("birds/field"));
                Stream<Path> drums = Files.list(Outside.data("lofi/audio"))) {
            List<Path> files = Stream.concat(birds, drums)
                    .filter(file -> AudioFiles.kind(file).isPresent())
                    .toList();
            assertThat(files).hasSizeGreaterThan(10);
            matchesFfmpeg(files, LOSSY_DB, ONE_PAGE_SHORTFALL);
        }
    }

    @Test
    void theNameOfAFileDoesNotMatter() throws IOException {
        Path disguised = ffmpeg().encode(STEREO, "-f flac disguised.MP3");
        assertThat(AudioFiles.kind(disguised)).contains("flac");
        assertThat(AudioFiles.open(disguised).format()).isEqualTo(new SoundFormat(44100, 2, 24));
    }

    @Test
    void longMetadataAndSoxStandInLengthAreAccepted() throws IOException {
        byte[] plain = Files.readAllBytes(ffmpeg().encode(STEREO, "-c:a pcm_f32le plain.wav"));
        int junk = 100_001;
        ByteBuffer padded = ByteBuffer.allocate(plain.length + junk + 9).order(ByteOrder.LITTLE_ENDIAN);
        padded.put(plain, 0, 12).put("JUNK".getBytes(StandardCharsets.US_ASCII)).putInt(junk);
        padded.put(new byte[junk + 1]).put(plain, 12, plain.length - 12);
        padded.putInt(padded.limit() - STEREO.values.length * Float.BYTES - 4, 0x7FFF_F000);
        Path file = Files.write(folder.resolve("padded.wav"), padded.array());
        assertThat(Arrays.mismatch(Samples.read(AudioFiles.open(file)), STEREO.values))
                .isEqualTo(-1);
    }

    private Ffmpeg ffmpeg() {
        return new Ffmpeg(folder);
    }

    private void matchesFfmpeg(List<Path> files, double leastDb) throws IOException {
        matchesFfmpeg(files, leastDb, 0);
    }

    private void matchesFfmpeg(List<Path> files, double leastDb, int shortfall) throws IOException {
        List<float[]> expected = ffmpeg().decode(files, "fatal");
        SoftAssertions.assertSoftly(softly -> {
            for (int index = 0; index < files.size(); index++) {
                Path file = files.get(index);
                float[] ours = Samples.read(AudioFiles.open(file));
                float[] theirs = expected.get(index);
                softly.assertThat(AudioFiles.kind(file)).contains(SafeFiles.extension(file));
                softly.assertThat(ours.length).as("length of %s", file).isIn(theirs.length, theirs.length + shortfall);
                softly.assertThat(Samples.snrDb(theirs, Arrays.copyOf(ours, theirs.length)))
                        .as("SNR of %s", file)
                        .isGreaterThanOrEqualTo(leastDb);
            }
        });
    }
}
