package org.gatebeat.lofi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.gatebeat.Gatebeat;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Loudness;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.audio.Stereo;
import org.gatebeat.job.Job;
import org.gatebeat.music.Control;
import org.gatebeat.music.Note;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;
import org.gatebeat.music.Tempo;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MixTest {
    private static final int RATE = Mix.RATE;

    @Test
    void ffmpegFindsItAsLoudAsIsMeant(@TempDir Path folder) {
        Mix mix = mix(LofiOptions.ANY, 40, false);
        assertThat(mix.write(folder.resolve("t.wav"), Job.seeded(0))).isEqualTo(40L * RATE);
        String log =
                Outside.run(folder, "ffmpeg", "-nostats", "-i", "t.wav", "-af", "ebur128=peak=true", "-f", "null", "-");
        assertThat(last(" I:", log)).isBetween(-15.0, -13.5).isCloseTo(Loudness.lufs(mix.sound()), within(0.15));
        assertThat(last("Peak:", log)).isLessThan(-1.5);
    }

    @Test
    void stemsAddUpToTheMixAndASeedRepeats(@TempDir Path folder) {
        Mix mix = mix(LofiOptions.ANY, 10, false);
        float[] rest = samples(mix.sound());
        assertThat(samples(mix(LofiOptions.ANY, 10, false).sound())).isEqualTo(rest);
        mix.writeStems(stem -> folder.resolve(stem + ".wav"), Job.seeded(0));
        for (Stem stem : Stem.values()) {
            float[] layer = samples(AudioFiles.open(folder.resolve(stem + ".wav")));
            assertThat(Stereo.peak(layer, layer.length)).as("%s", stem).isGreaterThan(0.003f);
            Stereo.add(layer, -1, rest);
        }
        assertThat(Stereo.peak(rest, rest.length)).isLessThan(4f / 32768);
    }

    @Test
    void aLoopRunsOnIntoItsStart() {
        float[] keys = samples(mix(LofiOptions.ANY, 12, true).stem(Stem.KEYS));
        assertThat(keys).hasSize(12 * RATE);
        int end = keys.length - 1;
        assertThat(power(keys, 0, 100)).isGreaterThan(1e-6);
        assertThat(keys[0]).isCloseTo(2 * keys[end] - keys[end - 1], within(0.002f));
    }

    @Test
    void theRadioNeverFallsSilentBetweenTheTracksThatItAnnounces() {
        List<Track> announced = new ArrayList<>();
        Track first = ComposerTest.track(LofiOptions.ANY, 3);
        Sound radio = new Radio(LofiOptions.ANY, 3, announced::add);
        float[] join = samples(Sounds.take(Sounds.skip(radio, first.frames() - 3 * RATE), 6 * RATE));
        assertThat(announced).containsExactly(first, ComposerTest.track(LofiOptions.ANY, first.nextSeed()));
        assertThat(IntStream.range(0, 120).mapToDouble(at -> power(join, at * RATE / 20, RATE / 20)))
                .allMatch(power -> power > 1e-5);
    }

    @Test
    void aDrumLoopLandsOnTheBeatsOfAnyTempo() {
        byte[] clicks = new byte[16_000];
        Arrays.fill(clicks, (byte) 128);
        for (int at = 0; at < clicks.length; at++) {
            clicks[at] += (byte) (at % 4000 < 200 ? 100 * Math.sin(at * 0.5) : 0);
        }
        DrumLoop loop = DrumLoop.of(new ByteSound(clicks, 8000), OptionalInt.empty());
        for (double bpm : List.of(70.0, 110.0, 160.0)) {
            LofiOptions options =
                    new LofiOptions.Builder().tempo(bpm).drumLoop(loop).build();
            float[] drums = samples(mix(options, 16 * 60 / bpm, true).stem(Stem.DRUMS));
            for (int beat = 1; beat < 8; beat++) {
                int at = (int) (beat * 60 * RATE / bpm);
                assertThat(power(drums, at, 600)).isGreaterThan(50 * power(drums, at - 800, 600));
            }
        }
    }

    @Test
    void ownSoundsAreHeardAndSilenceIsRefused() {
        Sound snare = AudioFiles.open(Outside.data("lofi/audio/drum_snare_soft.wav"));
        Mix plain = mix(LofiOptions.ANY, 8, false);
        Mix own = mix(
                new LofiOptions.Builder()
                        .sample(Drum.SNARE, Clip.stroke(snare))
                        .ambience(Clip.ambience(snare))
                        .build(),
                8,
                false);
        assertThat(own.score()).isEqualTo(plain.score());
        assertThat(samples(own.stem(Stem.DRUMS))).isNotEqualTo(samples(plain.stem(Stem.DRUMS)));
        assertThat(Loudness.lufs(own.stem(Stem.AMBIENCE)))
                .isBetween(Loudness.lufs(plain.stem(Stem.AMBIENCE)) + 6, -22.0);
        assertThatThrownBy(() -> Clip.ambience(Sounds.take(snare, 0))).hasMessageContaining("silent");
    }

    @Test
    void everyInstrumentPlaysInTune() {
        for (Patch patch : Patch.values()) {
            Part part = new Part("", 0, patch.program, List.of(new Note(0, 2, 57, 60)));
            float[] wave = samples(ScoreSound.of(Score.of(List.of(part), 60)));
            assertThat(hertz(wave)).as("%s", patch).isCloseTo(220, within(1.5));
            assertThat(Patch.of(patch.program)).isEqualTo(patch);
        }
    }

    @Test
    void aChannelIsBentAndTurnedDownWhileItsNotesSound() {
        List<Note> strokes = IntStream.range(0, 8)
                .mapToObj(beat -> new Note(beat / 2.0, 0.1, 38, 60))
                .toList();
        for (Part part : List.of(
                new Part("", 2, Patch.FLUTE.program, List.of(new Note(0, 4, 57, 60))),
                new Part("", Part.DRUMS, 0, strokes))) {
            List<Control> controls = List.of(
                    new Control(0.1, part.channel(), -5, 1),
                    new Control(0.1, 5, 3, 0),
                    new Control(1, part.channel(), -5, 0.1));
            float[] wave = samples(ScoreSound.of(new Score(List.of(part), Tempo.of(60), 4, 4, controls)));
            // A hundredth, but that the flute fades and the limiter holds the loud drums back.
            assertThat(power(wave, 3 * RATE, RATE / 2) / power(wave, RATE / 2, RATE / 2))
                    .isBetween(0.002, 0.02);
            if (!part.isDrums()) {
                assertThat(hertz(wave)).isCloseTo(Note.hertz(52), within(1.5));
            }
        }
    }

    @Test
    void aMidiFileIsASound() {
        Path file = Outside.data("lofi/midi-forms/made-rmid.rmi");
        assertThat(Sounds.frames(Gatebeat.open(file))).isEqualTo(6L * RATE);
        assertThat(Gatebeat.describe(file)).containsEntry("kind", "midi").containsEntry("key", "C major");
    }

    private static double hertz(float[] wave) {
        double[] likenesses = IntStream.range(0, 300)
                .mapToDouble(lag -> lag < 120 ? 0 : likeness(wave, lag))
                .toArray();
        return (double) RATE
                / IntStream.range(0, 300).reduce(0, (best, lag) -> likenesses[lag] > likenesses[best] ? lag : best);
    }

    private static double likeness(float[] wave, int lag) {
        return IntStream.range(RATE / 4, RATE / 2)
                .mapToDouble(at -> wave[at] * wave[at + lag])
                .sum();
    }

    private static double power(float[] samples, int from, int count) {
        return IntStream.range(from, from + count)
                        .mapToDouble(at -> samples[at] * samples[at])
                        .sum()
                / count;
    }

    private static double last(String label, String log) {
        return Double.parseDouble(
                log.substring(log.lastIndexOf(label) + label.length()).strip().split(" ", 2)[0]);
    }

    private static float[] samples(Sound sound) {
        return Sounds.monoSamples(sound, 60 * RATE);
    }

    private static Mix mix(LofiOptions options, double seconds, boolean loop) {
        return Mix.compose(options, OptionalDouble.of(seconds), loop, Job.seeded(7));
    }
}
