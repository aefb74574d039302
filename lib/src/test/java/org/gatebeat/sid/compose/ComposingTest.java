package org.gatebeat.sid.compose;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import org.gatebeat.SidModels;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.gradient.Checkpoint;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.Credits;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.compose.writes.FlatWrites;
import org.gatebeat.sid.compose.writes.WritesRepresentation;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ComposingTest {
    private static final TrainSettings SMALL =
            TrainSettings.DEFAULT.withHidden(16).withBatches(4);
    private static final Request SECOND = new Request(1, Sampling.PLAIN, Optional.empty());
    private static final byte RTS = 0x60;
    private static final byte JAM = 0x02;

    @TempDir
    Path folder;

    private static Tune program(byte only) {
        return Tune.ofProgram(0x1000, 0x1000, 0x1000, new byte[] {only}, Credits.NONE, ChipModel.MOS6581);
    }

    private static TuneSources sources(Path tunes, int frames) {
        return new TuneSources(List.of(tunes), List.of(), 0.2, frames, Integer.MAX_VALUE);
    }

    private Composer saved(SidTrainer.Result result) {
        Path file = folder.resolve("model.safetensors");
        result.trained().model().write(file);
        return SidModels.read(file);
    }

    @Test
    void learnsWritesFromAFolderWithBadTunesAndComposesRepeatably() throws IOException {
        Path tunes = MadeTunes.folder(folder.resolve("tunes"), 6);
        Files.writeString(tunes.resolve("text.SID"), "no tune");
        Files.write(tunes.resolve("jams.sid"), program(JAM).toBytes());
        Files.write(tunes.resolve("idle.sid"), program(RTS).toBytes());
        SidTrainer.Result result = SidTrainer.train(
                new WritesRepresentation(), sources(tunes, MadeTunes.FRAMES), SMALL.withBatches(80), Job.seeded(1));
        assertThat(result.skipped()).isEqualTo(Map.of("unreadable", 1, "does not run", 1, "no writes to the chip", 1));
        assertThat(List.of(result.training(), result.validation())).containsExactly(4, 2);
        assertThat(result.figures().get("nats_per_command")).isLessThan(0.5);

        Composer composer = saved(result);
        Request primed = new Request(2, new Sampling(0.5, 1), Optional.of(MadeTunes.riff(99)));
        Album album = new Album(folder.resolve("out"), true, true);
        List<Album.Track> first =
                album.fill(composer, primed, 2, false, Job.seeded(5).withThreads(2));
        List<Album.Track> again =
                album.fill(composer, primed, 1, false, Job.seeded(5).withThreads(1));
        assertThat(first).allMatch(track -> track.trial() == Trial.SOUNDING);
        assertThat(again.getFirst().files())
                .map(file -> file.getFileName().toString())
                .containsExactly("tune-3.sid", "tune-3.prg", "tune-3.wav");
        assertThat(again.getFirst().files().getFirst())
                .hasSameBinaryContentAs(first.getFirst().files().getFirst());
    }

    @Test
    void aResumedRunKeepsToTheFilesOfTheFirstAndRefusesChangedOnes() throws IOException {
        Path tunes = MadeTunes.folder(folder.resolve("tunes"), 5);
        Path file = folder.resolve("checkpoint");
        TuneSources three = new TuneSources(List.of(tunes), List.of(), 0, 50, 3);
        SidTrainer.Result first = SidTrainer.train(
                new WritesRepresentation(), three, SMALL.withCheckpoint(new Checkpoint(file, false)), Job.seeded(1));
        assertThat(List.of(first.training(), first.validation(), first.unread()))
                .containsExactly(3, 0, 2);
        TuneSources all = new TuneSources(List.of(tunes), List.of(), 0, 50, 5);
        TrainSettings resume = SMALL.withCheckpoint(new Checkpoint(file, true));
        assertThat(SidTrainer.train(new WritesRepresentation(), all, resume, Job.seeded(1))
                        .trained()
                        .curve())
                .isEqualTo(first.trained().curve());
        assertThatThrownBy(
                        () -> SidTrainer.train(new WritesRepresentation(), sources(tunes, 60), resume, Job.seeded(1)))
                .hasMessageContaining("the data changed");
    }

    @Test
    void programsShareTheirAddressesAndAreSortedByTrial() throws IOException {
        assertThat(Trial.of(program(RTS), 50, 1)).isEqualTo(Trial.SILENT);
        assertThat(Trial.of(MadeTunes.riff(1), 50, 1)).isEqualTo(Trial.SOUNDING);

        Path tunes = MadeTunes.folder(folder.resolve("tunes"), 1);
        for (int copy = 0; copy < 3; copy++) {
            Files.write(tunes.resolve("jams-" + copy + ".sid"), program(JAM).toBytes());
        }
        SidTrainer.Result result =
                SidTrainer.train(new ProgramBytes(), sources(tunes, 1), SMALL.withBatches(30), Job.seeded(1));
        assertThat(result.skipped()).isEqualTo(Map.of("unlike most others", 1));
        Composer composer = saved(result);
        Album.Track track = new Album(folder, false, true)
                .fill(composer, new Request(1, new Sampling(0, 1), Optional.empty()), 1, false, Job.seeded(1))
                .getFirst();
        assertThat(track.files()).containsExactly(folder.resolve("crashed/tune-1.sid"));
        assertThat(Tune.read(track.files().getFirst()).program()).containsExactly(JAM);
        assertThat(track.sharedPassage()).isEqualTo(1);
        assertThatThrownBy(() -> composer.compose(
                        new Request(1, Sampling.PLAIN, Optional.of(MadeTunes.riff(1))), false, Job.seeded(1)))
                .hasMessageContaining("the model's are 1000 1000 1000");
    }

    @Test
    void samplesComeBackAsAWavOfTheAskedLength() throws IOException {
        for (int code = 0; code < MuLawSound.CODES; code++) {
            assertThat(MuLawSound.encode(MuLawSound.decode(code))).isEqualTo(code);
        }
        // A tenth of full scale is ln(26.5) / ln(256) = 0.591 of the way up the curve.
        assertThat(MuLawSound.encode(0.1f)).isEqualTo(203);
        assertThat(MuLawSound.decode(0)).isCloseTo(-1, within(1e-6f));

        Path tunes = MadeTunes.folder(folder.resolve("tunes"), 2);
        Composer composer = saved(SidTrainer.train(new Samples(), sources(tunes, 30), SMALL, Job.seeded(1)));
        Path file = new Album(folder, false, false)
                .fill(composer, SECOND, 1, false, Job.seeded(1))
                .getFirst()
                .files()
                .getFirst();
        Sound sound = AudioFiles.open(file);
        assertThat(sound.format().rate()).isEqualTo(22_050);
        assertThat(Sounds.frames(sound)).isEqualTo(22_050);
    }

    @Test
    void aCopyIsDrawnAgainUnlessAllowed() {
        Representation<?> flat = new FlatWrites();
        Lstm model = briefly(flat, MadeTunes.riff(1));
        int[] known = flat.read(MadeTunes.riff(1), 20).units();
        assertThat(new Composer(flat, model)
                        .compose(SECOND, false, Job.seeded(1))
                        .packed()
                        .orElseThrow()
                        .frames())
                .isEqualTo(SECOND.frames());

        Composer mostly = new Composer(new Copier(known, 0.8), model);
        assertThat(mostly.compose(SECOND, false, Job.seeded(1)).sharedPassage()).isZero();
        Composer always = new Composer(new Copier(known, 1), model);
        assertThat(always.compose(SECOND, true, Job.seeded(1)).sharedPassage()).isEqualTo(20);
        assertThatThrownBy(() -> always.compose(SECOND, false, Job.seeded(1))).hasMessageContaining("--allow-copies");
    }

    @Test
    void validationTunesInsideTheTrainingFolderAreNotLearned() throws IOException {
        Path tunes = MadeTunes.folder(folder.resolve("tunes"), 3);
        Path judges = MadeTunes.folder(tunes.resolve("judges"), 2);
        TuneSources nested = new TuneSources(List.of(tunes, tunes.resolve("judges/..")), List.of(judges), 0, 1, 9);
        SidTrainer.Result result = SidTrainer.train(new ProgramBytes(), nested, SMALL.withBatches(1), Job.seeded(1));
        assertThat(List.of(result.training(), result.validation())).containsExactly(3, 2);
    }

    @Test
    void aCancelledJobCutsALongTuneShort() {
        Request longest = new Request(Limits.COMPOSED_SECONDS, Sampling.PLAIN, Optional.empty());
        Composer composer = new Composer(new FlatWrites(), briefly(new FlatWrites(), MadeTunes.riff(1)));
        Job job = Job.seeded(1);
        job.cancel();
        assertThat(composer.compose(longest, false, job).seconds()).isLessThan(1);
    }

    private static <T extends Study> Lstm briefly(Representation<T> representation, Tune tune) {
        Holdout<T> one = new Holdout<>(List.of(representation.read(tune, 20)), List.of());
        return SidTrainer.train(representation, one, SMALL.withBatches(1), Job.seeded(1))
                .model();
    }

    /** Claims, by this chance, to have composed a tune that it knows. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Copier(int[] known, double chance) implements Representation<Study> {
        @Override
        public String name() {
            return "copier";
        }

        @Override
        public String unit() {
            return "frames";
        }

        @Override
        public Study read(Tune tune, int frames) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Course prepare(Holdout<Study> tunes, Job job) {
            throw new UnsupportedOperationException();
        }

        @Override
        public Draft generate(Lstm model, Request request, SplittableRandom random, BooleanSupplier stopped) {
            int[] units = random.nextDouble() < chance ? known : new int[] {1};
            return new Draft(
                    new Draft.Log(new WriteLog.Builder().frame().build(), ChipModel.MOS6581),
                    units,
                    19,
                    Optional.empty());
        }
    }
}
