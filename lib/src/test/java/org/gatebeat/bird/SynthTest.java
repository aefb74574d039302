package org.gatebeat.bird;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.job.BadInputException;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class SynthTest {
    @Test
    void aSweepIsTheCosineOfItsIntegral() {
        float[] samples = Birds.syllables("""
                {"start": 0.01001, "seconds": 0.2, "voices": [
                  {"pitch": [[0, 1000], [0.2, 3000]], "level": [[0.1, 0.5]], "partials": [1, 0, -0.25]}]}""").samples();
        double worst = 0;
        for (int index = 0; index < samples.length; index++) {
            double time = index / 44100.0 - 0.01001;
            double angle = 2 * Math.PI * (1000 * time + 5000 * time * time);
            double level = Math.max(0, 0.5 - 5 * Math.abs(time - 0.1));
            worst = Math.max(worst, Math.abs(samples[index] - level * (Math.cos(angle) - 0.25 * Math.cos(3 * angle))));
        }
        assertThat(worst).isLessThan(2e-4);
    }

    @Test
    void partialsThatPassTheNyquistFrequencyDoNotFoldBack() {
        Patch rising = Birds.syllables("""
                {"start": 0, "seconds": 0.4, "voices": [
                  {"pitch": [[0, 3000], [0.4, 15000]], "level": [[0.1, 0.2], [0.3, 0.2]], "partials": [1, 1, 1, 1, 1]}]}""");
        for (double rate : new double[] {8000, 22050, 44100, 96000}) {
            assertThat(Birds.loudestDb(rising.sound(rate), 100, 2000))
                    .as("at %s Hz", rate)
                    .isLessThan(-85);
        }
        assertThat(Birds.loudestDb(rising.transposed(36).sound(), 0, 22050)).isLessThan(-120);
    }

    @Test
    void aLevelThatJumpsIsRampedSoThatItDoesNotClick() {
        Patch gated = Birds.syllables("""
                {"start": 0.01, "seconds": 0.1, "voices": [{"pitch": 500, "level": [[0, 1], [0.05, 1], [0.05, 0], [0.06, 0], [0.06, 1], [0.1, 1]]}]}""");
        float[] samples = gated.samples();
        double steepest = IntStream.range(1, samples.length)
                .mapToDouble(index -> Math.abs(samples[index] - samples[index - 1]))
                .max()
                .orElseThrow();
        assertThat(steepest).isLessThan(1.05 * 2 * Math.PI * 500 / 44100);
    }

    @Test
    void aBandOfNoiseHasThePowerOfASineOfItsLevel() {
        Patch hiss = Birds.syllables("""
                {"start": 0, "seconds": 1, "noise": [{"centre": 5000, "width": 2000, "level": 0.5}]}""");
        assertThat(Call.energy(hiss.samples()) / 44100).isCloseTo(0.125, within(0.01));
        assertThat(Birds.loudestDb(hiss.sound(), 9000, 22050)).isLessThan(Birds.loudestDb(hiss.sound(), 0, 9000) - 45);
    }

    @Test
    void echoesAreDelayedCopiesInAnyBlocks() {
        float[] direct = Birds.ECHOING.echoing(List.of()).samples();
        float[] heard = Birds.ECHOING.samples();
        List<Reflection.Tap> taps = Reflection.taps(Birds.ECHOING.echoes());
        float[] block = new float[37];
        double worst = 0;
        try (SoundReader reader = Birds.ECHOING.sound().open()) {
            for (int at = 0; at < heard.length; at++) {
                if (at % block.length == 0) {
                    reader.read(block, block.length);
                }
                double echoes = 0;
                for (Reflection.Tap tap : taps) {
                    echoes += at < tap.frames() ? 0 : tap.gain() * direct[at - tap.frames()];
                }
                double expected = direct[at] + echoes * Math.min(1, (heard.length - at) / 220.5);
                worst = Math.max(
                        worst, Math.max(Math.abs(heard[at] - expected), Math.abs(block[at % block.length] - expected)));
            }
        }
        assertThat(worst).isLessThan(1e-6);
    }

    @Test
    void theWayBackThroughARoomIsItsTranspose() {
        float[] dry = Birds.EVERYTHING.samples();
        float[] slopes = Arrays.copyOf(Birds.ECHOING.samples(), dry.length);
        float[] wet = new float[dry.length];
        float[] back = new float[dry.length];
        EchoKernel kernel = new EchoKernel();
        Room room = new Room(Birds.ECHOING.echoes(), Patch.RATE);
        room.fill(kernel, dry, wet);
        room.addBack(kernel, slopes, Span.of(slopes), back, Span.of(back));
        double expected = IntStream.range(0, dry.length)
                .mapToDouble(at -> wet[at] * slopes[at])
                .sum();
        assertThat(kernel.dot(dry, back, 0)).isCloseTo(expected, within(1e-4 * expected));
    }

    @Test
    void aPatchThatCannotBePlayedIsRefusedWhenItIsMade() {
        Syllable good = Birds.EVERYTHING.syllables().getFirst();
        Voice voice = good.voices().getFirst();
        List<ThrowingCallable> makings = List.of(
                () -> new Patch(0, List.of(good.at(-1))),
                () -> new Patch(0, List.of(Syllable.of(0, -1, voice))),
                () -> Birds.EVERYTHING.louder(Double.NaN),
                () -> good.withVoices(List.of(voice, voice, voice)),
                () -> Envelope.through(1, 0, 0, 0),
                () -> new Reflection(-1, 1, 0));
        makings.forEach(making -> assertThatThrownBy(making).isInstanceOf(BadInputException.class));
    }

    @Test
    void theSlopeForEveryNumberMatchesAFiniteDifference() {
        Syllable syllable = Birds.EVERYTHING.syllables().getFirst();
        float[] pull = Birds.EVERYTHING.transposed(0.2).samples();
        Synth synth = new Synth(Patch.RATE);
        synth.mix(syllable, syllable.takes(), 1, new float[pull.length]);
        Ledger ledger = synth.back(syllable, syllable.takes(), pull, null);
        double[] slopes = Numbers.read(syllable, (_, owner, index, _) -> ledger.get(owner, index));
        double[] steps = Numbers.read(syllable, (role, _, _, _) -> switch (role) {
            case CENTRE, WIDTH -> 0;
            case START, DELAY -> 2e-6;
            case TIME -> 2e-5;
            case PITCH -> 0.2;
            case RATE -> 0.02;
            case VIBRATO, LEVEL, PARTIAL, DEPTH, PHASE, GAIN, SEMITONES -> 1e-3;
        });
        for (int number = 0; number < slopes.length; number++) {
            if (steps[number] > 0) {
                double rise = product(moved(syllable, number, steps[number]), pull)
                        - product(moved(syllable, number, -steps[number]), pull);
                assertThat(slopes[number] * 2 * steps[number])
                        .as("number %d", number)
                        .isCloseTo(rise, within(0.03 * Math.abs(rise) + 3e-4));
            }
        }
    }

    /** Moving the start leaves the points where they are on the timeline. */
    private static Syllable moved(Syllable syllable, int number, double step) {
        int[] next = {0};
        return Numbers.map(
                syllable,
                (role, value) -> value + (next[0]++ == number ? step : number == 0 && role == Role.TIME ? -step : 0));
    }

    private static double product(Syllable syllable, float[] pull) {
        float[] samples = new float[pull.length];
        new Synth(Patch.RATE).mix(syllable, syllable.takes(), 1, samples);
        return IntStream.range(0, pull.length)
                .mapToDouble(index -> (double) samples[index] * pull[index])
                .sum();
    }
}
