package org.gatebeat.sid.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Note;
import org.gatebeat.music.Score;
import org.gatebeat.sid.WriteLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The logs here are poked by hand, with the data sheet's formula for pitch, and owe nothing to the sequencer. */
class TranscriberTest {
    private static final int[] MELODY = {69, 72, 76, 74, 72, 71, 67, 64, 65, 69, 72, 71, 68, 64, 71, 69};

    @ParameterizedTest
    @CsvSource({"6,6,0", "5,5,35", "8,8,-20", "7,5,0", "11,11,12", "5,6,-44"})
    void findsRowsTuningAndNotes(int even, int odd, int cents) {
        WriteLog.Builder log = start();
        for (int row = 0; row < 64; row++) {
            int length = row % 2 == 0 ? even : odd;
            for (int frame = 0; frame < length; frame++) {
                pitch(log, 0, MELODY[row % 16] + cents / 100.0)
                        .poke(4, frame < length - 1 ? 0x21 : 0x20)
                        .frame();
            }
        }
        Arrangement song = Transcriber.transcribe(log.build());
        assertThat(song.grid().rowFrames()).isCloseTo((even + odd) / 2.0, within(0.05));
        assertThat(song.tuning()).isCloseTo(cents / 100.0, within(0.011));
        assertThat(song.instruments()).hasSize(1);
        assertThat(song.instruments().getFirst().envelope()).isEqualTo(Adsr.of(0x09A8));
        Score score = MidiFile.parse(MidiFile.bytes(song.score()));
        assertThat(score.pitchedNotes().map(Note::pitch))
                .containsExactlyElementsOf(
                        IntStream.range(0, 64).mapToObj(row -> MELODY[row % 16]).toList());
        Note last = score.pitchedNotes().toList().getLast();
        assertThat(score.tempo().seconds(last.start())).isCloseTo((32 * even + 31 * odd) / 50.125, within(0.01));
    }

    @Test
    void learnsAnArpeggioWithItsPulseSweepAndFilter() {
        WriteLog.Builder log = start().poke(0x17, 0xA1).poke(0x18, 0x1F);
        for (int frame = 0; frame < 24 * 16; frame++) {
            int age = frame % 24;
            pitch(log, 0, MELODY[frame / 24] - 12 + List.of(0, 3, 7).get(age % 3));
            log.poke(2, 0)
                    .poke(3, 2 + age / 2)
                    .poke(0x16, 200 - 4 * age)
                    .poke(4, age < 23 ? 0x41 : 0x40)
                    .frame();
        }
        Arrangement song = Transcriber.transcribe(log.build());
        assertThat(song.instruments()).singleElement().satisfies(instrument -> {
            assertThat(instrument.wavetable().chord()).containsExactly(0, 3, 7);
            assertThat(instrument.pulse().speed()).isPositive();
            assertThat(instrument.filter().resonance()).isEqualTo(10);
            assertThat(instrument.filter().cutoff().speed()).isEqualTo(-32);
        });
        assertThat(song.score().pitchedNotes().limit(3).map(Note::pitch)).containsExactly(57, 60, 64);
    }

    @Test
    void aDeepVibratoIsOneNote() {
        WriteLog.Builder log = start();
        for (int frame = 0; frame < 48 * 8; frame++) {
            int age = frame % 48;
            double wobble = age < 12 ? 0 : 0.8 * Math.sin((age - 12) * Math.PI / 6);
            pitch(log, 0, MELODY[frame / 48] + wobble)
                    .poke(4, age < 47 ? 0x11 : 0x10)
                    .frame();
        }
        WriteLog original = log.build();
        Arrangement song = Transcriber.transcribe(original);
        assertThat(song.score().pitchedNotes()).hasSize(8);
        assertThat(song.instruments().getFirst().wavetable().vibrato()).satisfies(vibrato -> {
            assertThat(vibrato.period()).isCloseTo(12, within(0.3));
            assertThat(vibrato.depth()).isCloseTo(0.8, within(0.05));
        });
        assertThat(Fidelity.of(original, song.writes()).share()).isEqualTo(1);
    }

    @Test
    void tellsDrumsFromLegatoNotesOnAnyChip() {
        WriteLog.Builder log = start().poke(0x25, 0x08).poke(0x26, 0xA8).poke(4, 0x21);
        for (int frame = 0; frame < 8 * 32; frame++) {
            int age = frame % 8;
            boolean kick = frame / 8 % 2 == 0;
            pitch(log, 0, MELODY[frame / 8 % 16]);
            pitch(log, 0x20, kick ? 55 - 5 * Math.min(age, 4) : 100);
            log.poke(0x24, (kick ? 0x10 : 0x80) | (age < 4 ? 1 : 0)).frame();
        }
        Arrangement song = Transcriber.transcribe(log.build());
        assertThat(song.voices().getFirst().stream().skip(1)).isNotEmpty().allMatch(Tone::tied);
        assertThat(song.score().pitchedNotes().limit(16).mapToInt(Note::pitch).toArray())
                .isEqualTo(MELODY);
        assertThat(song.score().drumNotes().limit(4).map(Note::pitch)).containsExactly(36, 42, 36, 42);
    }

    @Test
    void fidelityCountsWrongPitchesAndSilence() {
        assertThat(Fidelity.of(drone(_ -> 6000), drone(frame -> frame < 25 ? 6040 : 6060)))
                .isEqualTo(new Fidelity(100, 25));
        assertThat(Fidelity.of(drone(_ -> 6000), start().frame().build()).kept())
                .isZero();
    }

    @Test
    void anyWritesGiveASongWithinTheBounds() {
        SplittableRandom random = new SplittableRandom(11);
        for (int trial = 0; trial < 60; trial++) {
            WriteLog.Builder log = new WriteLog.Builder();
            int frames = 1 + random.nextInt(trial < 30 ? 20 : 400);
            int busy = 1 + random.nextInt(20);
            for (int frame = 0; frame < frames; frame++) {
                for (int write = random.nextInt(busy); write > 0; write--) {
                    log.poke(random.nextInt(25), random.nextInt(256));
                }
                log.frame();
            }
            Arrangement song = Transcriber.transcribe(log.build());
            assertThat(song.instruments()).hasSizeLessThanOrEqualTo(32);
            assertThat(song.writes().frames()).isEqualTo(frames);
            assertThat(MidiFile.bytes(song.score())).isNotEmpty();
            assertThat(Traits.of(song).barRepetition()).isBetween(0.0, 1.0);
        }
    }

    private static WriteLog drone(IntUnaryOperator cents) {
        WriteLog.Builder log = start().poke(4, 0x21);
        for (int frame = 0; frame < 100; frame++) {
            pitch(log, 0, cents.applyAsInt(frame) / 100.0).frame();
        }
        return log.build();
    }

    private static WriteLog.Builder start() {
        return new WriteLog.Builder().poke(0x18, 0x0F).poke(5, 0x09).poke(6, 0xA8);
    }

    private static WriteLog.Builder pitch(WriteLog.Builder log, int voice, double pitch) {
        int value = (int) Math.round(440 * Math.pow(2, (pitch - 69) / 12) * 16_777_216 / 985_248);
        return log.poke(voice, value & 0xFF).poke(voice + 1, value >> 8);
    }
}
