package org.gatebeat.sid.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import org.gatebeat.SidModels;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.music.Key;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.compose.Composer;
import org.gatebeat.sid.compose.Composition;
import org.gatebeat.sid.compose.Draft;
import org.gatebeat.sid.compose.Request;
import org.gatebeat.sid.compose.SidTrainer;
import org.gatebeat.sid.compose.TrainSettings;
import org.gatebeat.sid.compose.Trial;
import org.gatebeat.sid.pack.PackOptions;
import org.gatebeat.sid.pack.Packer;
import org.junit.jupiter.api.Test;

class NotesRepresentationTest {
    private static final NotesRepresentation NOTES = new NotesRepresentation();
    private static final Lstm BUNDLED = Lstm.resource(NotesRepresentation.class, "notes.safetensors");
    private static final int[] MELODY = {72, 76, 79, 76, 77, 81, 79, 74, 72, 71, 74, 79, 76, 74, 71, 72};

    @Test
    void theBundledModelWritesTunesThatKeepAKeyAndRepeat() {
        Composer composer = SidModels.bundled();
        Request minute = new Request(60, NOTES.sampling(), Optional.empty());
        Composition made = composer.compose(minute, false, Job.seeded(3));
        assertThat(made.trial()).isEqualTo(Trial.SOUNDING);
        assertThat(made.seconds()).isBetween(60.0, 60.02);
        assertThat(made.sharedPassage()).isLessThanOrEqualTo(made.draft().copyLimit());
        Transcription heard = Transcription.of(made.tune().orElseThrow(), 60);
        assertThat(heard.fidelity().share()).isGreaterThan(0.95);
        assertThat(Traits.of(heard.song())).satisfies(traits -> {
            assertThat(traits.keyShare()).isGreaterThan(0.9);
            assertThat(traits.barRepetition()).isBetween(0.3, 0.9);
        });
        assertThat(composer.compose(minute, false, Job.seeded(3)).bytes()).isEqualTo(made.bytes());
    }

    @Test
    void anyModelAtAnyLengthAndTemperatureKeepsStrikingNotes() {
        Lstm untrained = Lstm.random(
                new LstmShape(Context.SHAPE.fields(), Context.SHAPE.heads(), 16, 16, 1), BUNDLED.metadata(), 1);
        SplittableRandom random = new SplittableRandom(2);
        for (double seconds : new double[] {0.01, 0.3, 1, 2.5, 9, 20}) {
            for (double temperature : new double[] {0, 1, 50}) {
                Request request = new Request(seconds, new Sampling(temperature, 1), Optional.empty());
                WriteLog log = log(NOTES.generate(temperature == 0 ? BUNDLED : untrained, request, random));
                assertThat(log.frames()).isEqualTo(request.frames());
                List<Trace> voices = Trace.of(log);
                int rest = 0;
                for (int frame = 0; frame < log.frames(); frame++) {
                    int now = frame;
                    rest = voices.stream().anyMatch(voice -> voice.struck[now]) ? 0 : rest + 1;
                    assertThat(rest).isLessThanOrEqualTo(Math.min(frame, 90));
                }
            }
        }
    }

    @Test
    void aPrimeLendsItsKeyTempoAndInstruments() {
        Tune prime = Packer.pack(song(3, 48).writes(), PackOptions.DEFAULT.withLoop(true))
                .tune();
        Request request = new Request(20, NOTES.sampling(), Optional.of(prime));
        Arrangement made = Transcriber.transcribe(log(NOTES.generate(BUNDLED, request, new SplittableRandom(1))));
        assertThat(made.grid().rowFrames() % 5).isZero();
        assertThat(made.score()
                        .pitchedNotes()
                        .filter(note -> !Key.parse("Eb").contains(note.pitch()))
                        .count())
                .isLessThan(made.score().pitchedNotes().count() / 10);
        assertThat(made.instruments()).extracting(Instrument::envelope).contains(StockInstruments.REED.envelope());
    }

    @Test
    void aTuneLearnedByHeartIsFoundOutInAnyKey() {
        NotesStudy study = new NotesStudy(song(0, 48), ChipModel.MOS8580);
        assertThat(new NotesStudy(song(4, 48), ChipModel.MOS8580).units()).isEqualTo(study.units());
        TrainSettings overfit =
                TrainSettings.DEFAULT.withHidden(32).withDropout(0).withBatches(450);
        Lstm model = SidTrainer.train(NOTES, new Holdout<>(List.of(study), List.of()), overfit, Job.seeded(1))
                .model();
        Composer composer = new Composer(NOTES, model);
        Request cold = new Request(8, new Sampling(0, 1), Optional.empty());
        assertThat(composer.compose(cold, true, Job.seeded(1)).sharedPassage()).isGreaterThan(32);
        assertThatThrownBy(() -> composer.compose(cold, false, Job.seeded(1))).hasMessageContaining("--allow-copies");
        Composition redrawn =
                composer.compose(new Request(8, new Sampling(2, 1), Optional.empty()), false, Job.seeded(1));
        assertThat(redrawn.sharedPassage()).isLessThanOrEqualTo(32);
    }

    @Test
    void aMelodyIsKnownOverAnotherBass() {
        int[] one = new NotesStudy(song(0, 48), ChipModel.MOS8580).units();
        int[] other = new NotesStudy(song(0, 43), ChipModel.MOS8580).units();
        assertThat(other).isNotEqualTo(one).endsWith(Arrays.copyOfRange(one, 64, one.length));
    }

    @Test
    void aDamagedModelIsRefused() {
        Request request = new Request(1, Sampling.PLAIN, Optional.empty());
        String style = BUNDLED.metadata().getOrDefault("style_0", "");
        for (String damaged : List.of(
                "", "null", "{}", "[", style.replace("\"loop\":", "\"loop\":9"), style.replace("\"kit\"", "\"cat\""))) {
            Lstm model = BUNDLED.withMetadata(Map.of("notes_version", "1", "style_0", damaged));
            assertThatThrownBy(() -> NOTES.generate(model, request, new SplittableRandom(1)))
                    .isInstanceOf(BadInputException.class);
        }
        Lstm newer = BUNDLED.withMetadata(Map.of("notes_version", "2", "style_0", style));
        assertThatThrownBy(() -> NOTES.generate(newer, request, new SplittableRandom(1)))
                .hasMessageContaining("version");
    }

    private static WriteLog log(Draft draft) {
        return ((Draft.Log) draft.content()).log();
    }

    /** Four bars in C major, moved by so many semitones. */
    private static Arrangement song(int shift, int bass) {
        List<List<Tone>> voices = List.of(new ArrayList<>(), new ArrayList<>(), new ArrayList<>());
        for (int row = 0; row < 64; row += 4) {
            voices.get(0).add(new Tone(row, 0, 15, bass + shift, StockInstruments.ROUND_BASS, false));
            voices.get(1).add(new Tone(row + 2, 0, 10, 60 + shift, StockInstruments.SHIMMER, false));
            voices.get(2).add(new Tone(row, 0, 20, MELODY[row / 4] + shift, StockInstruments.REED, false));
        }
        return new Arrangement(Grid.even(5, 320), new Meter(4, 4, 0), 0, voices);
    }
}
