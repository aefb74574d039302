import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.gatebeat.Gatebeat;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Blocks;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Breeding;
import org.gatebeat.bird.Chorus;
import org.gatebeat.bird.FitOptions;
import org.gatebeat.bird.Fitting;
import org.gatebeat.bytebeat.Compiler;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Evaluator;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.classify.Assessment;
import org.gatebeat.classify.DataOptions;
import org.gatebeat.classify.Dataset;
import org.gatebeat.classify.Predictor;
import org.gatebeat.classify.TrainOptions;
import org.gatebeat.classify.Trainer;
import org.gatebeat.export.ExportTarget;
import org.gatebeat.export.Imports;
import org.gatebeat.formula.ShareLinks;
import org.gatebeat.formula.Song;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.gradient.LstmSampler;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.LstmTraining;
import org.gatebeat.gradient.Piece;
import org.gatebeat.gradient.Pieces;
import org.gatebeat.gradient.Sampling;
import org.gatebeat.job.Job;
import org.gatebeat.lofi.LofiOptions;
import org.gatebeat.lofi.Mix;
import org.gatebeat.music.MidiFile;
import org.gatebeat.osc.Teacher;
import org.gatebeat.program.EvolveOptions;
import org.gatebeat.program.Evolver;
import org.gatebeat.program.TruthTable;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.notes.Arranger;
import org.gatebeat.sid.notes.Transcription;
import org.gatebeat.sid.pack.PackOptions;
import org.gatebeat.sid.pack.Packer;
import org.gatebeat.synth.LearnOptions;
import org.gatebeat.synth.Likeness;
import org.gatebeat.synth.Synths;
import org.gatebeat.synth.Target;

/**
 * The calls that bench/api.py times. Arguments: a call's name, and its option. Each line of input holds the seconds for
 * which to repeat it, a size and a file, and is answered with the seconds of the quickest run.
 */
final class ApiCases {
    private static final int TOKENS = 64;
    private static final LstmShape SHAPE = new LstmShape(List.of(TOKENS), List.of(TOKENS), 32, 128, 2);

    private final SplittableRandom random = new SplittableRandom(1);
    private final Job job = Job.seeded(1);
    private final String option;
    private final int size;
    private final Path file;

    private ApiCases(String option, int size, Path file) {
        this.option = option;
        this.size = size;
        this.file = file;
    }

    public static void main(String[] arguments) {
        for (String line = IO.readln(); line != null; line = IO.readln()) {
            String[] input = line.split(" ", 3);
            ApiCases cases =
                    new ApiCases(arguments[arguments.length - 1], Integer.parseInt(input[1]), Path.of(input[2]));
            IO.println(quickest(cases.call(arguments[0]), Double.parseDouble(input[0])));
        }
    }

    private static double quickest(Runnable call, double repeatedSeconds) {
        double best = Double.MAX_VALUE;
        for (double spent = 0; spent <= repeatedSeconds; ) {
            long start = System.nanoTime();
            call.run();
            double seconds = (System.nanoTime() - start) / 1e9;
            best = Math.min(best, seconds);
            spent += seconds;
        }
        return best;
    }

    private Runnable call(String name) {
        return switch (name) {
            case "Gatebeat.open" -> () -> render(Gatebeat.open(file));
            case "Gatebeat.describe" -> () -> Gatebeat.describe(file);
            case "AudioFiles.write" -> () -> AudioFiles.write(AudioFiles.open(file), Path.of("out." + option));
            case "Sounds.resample" -> () -> render(Sounds.resample(AudioFiles.open(file), 48_000));
            case "GatesFile.read" -> this::circuit;
            case "GatesFile.write" -> on(circuit(), circuit -> GatesFile.write(circuit, Path.of("out.gates")));
            case "Evaluator.new" -> on(circuit(), circuit -> new Evaluator(circuit).newTile());
            case "Evaluator.run" -> evaluating(circuit());
            case "Simplifier.simplify" -> on(circuit(), circuit -> Simplifier.simplify(circuit, job));
            case "Synths.random" -> () -> randomSynth(size);
            case "Synths.learn" -> on(target(), this::learn);
            case "Likeness.spectralDb" -> on(randomSynth(2000), circuit -> Likeness.spectralDb(circuit, target()));
            case "Compiler.compile" -> () -> Compiler.compile(Song.read(file), OptionalInt.empty(), job);
            case "ShareLinks" -> on(Song.read(file), song -> ShareLinks.decode(ShareLinks.encode(song)));
            case "ExportTarget" -> on(circuit(), this::export);
            case "Imports.read" -> () -> Imports.read(file);
            case "Evolver.evolve" ->
                () -> Evolver.evolve(TruthTable.read(file), EvolveOptions.USUAL.withShrinking(false), job);
            case "Dataset.read" -> this::dataset;
            case "Trainer.train" ->
                on(
                        dataset(),
                        data -> Trainer.train(
                                data, new TrainOptions().front(option.equals("hybrid") ? List.of(16) : null), job));
            case "Assessment.of" -> assessing(dataset());
            case "Predictor.Feed" -> on(new Predictor(circuit()), this::feed);
            case "Predictor.listen" -> listening(new Predictor(circuit()));
            case "Teacher" -> this::teach;
            case "Fitting.fit" -> () -> Fitting.fit(Gatebeat.open(file), FitOptions.DEFAULT, job);
            case "Breeding.brood" ->
                on(BirdFile.read(file), bird -> Breeding.brood(List.of(bird, bird), size, 0.3, job));
            case "Chorus" -> on(BirdFile.read(file), bird -> render(Chorus.of(List.of(bird), 8, 7)));
            case "Mix.compose" ->
                () -> render(Mix.compose(new LofiOptions.Builder().build(), OptionalDouble.of(size), false, job)
                        .sound());
            case "MidiFile" -> () -> MidiFile.write(MidiFile.read(file), Path.of("out.mid"));
            case "LstmTraining.run" ->
                on(pieces(), pieces -> LstmTraining.run(lstm(), pieces, pieces, LstmOptions.of(size), job));
            case "LstmSampler" -> on(lstm().sampler(), this::sample);
            case "WriteLog.record" -> this::writes;
            case "Packer.pack" -> on(writes(), log -> Packer.pack(log, PackOptions.DEFAULT));
            case "Transcription.of" ->
                () -> Transcription.of(Tune.read(file), size).song();
            case "Arranger.arrange" ->
                on(MidiFile.read(file), score -> Arranger.arrange(score).writes());
            default -> throw new IllegalArgumentException(name);
        };
    }

    /** Leaves the making of the input out of the time. */
    private static <T> Runnable on(T input, Consumer<T> call) {
        return () -> call.accept(input);
    }

    private Circuit circuit() {
        return GatesFile.read(file);
    }

    private ByteSound target() {
        return Target.of(Gatebeat.open(file));
    }

    private Dataset dataset() {
        return Dataset.read(file, DataOptions.DEFAULT);
    }

    private WriteLog writes() {
        return WriteLog.record(Tune.read(file), size);
    }

    private Circuit randomSynth(int gates) {
        return Synths.random(InputStage.Clock.ofBits(16, 8000), gates, OutputGroup.Encoding.POSITIONAL, job);
    }

    private static Lstm lstm() {
        return Lstm.random(SHAPE, Map.of(), 1);
    }

    private Pieces pieces() {
        List<Piece> pieces = new ArrayList<>();
        while (pieces.size() < 32) {
            Piece.Builder piece = Piece.builder(SHAPE);
            random.ints(64, 0, TOKENS).forEach(token -> piece.step(token).target(0, token / 2));
            pieces.add(piece.build());
        }
        return Pieces.of(pieces);
    }

    private Sound firstSeconds(Sound sound) {
        return Sounds.take(sound, Math.round(size * sound.format().rate()));
    }

    private void render(Sound sound) {
        Blocks.each(firstSeconds(sound), (_, _) -> {});
    }

    private void learn(ByteSound target) {
        LearnOptions.Method method = LearnOptions.Method.valueOf(option.toUpperCase(Locale.ROOT));
        Synths.learn(target, LearnOptions.of(method).withGates(2000), job);
    }

    private void export(Circuit circuit) {
        ExportTarget target = ExportTarget.named(option).orElseThrow();
        target.write(circuit, Path.of("out." + target.extension()), "made_up");
    }

    private Runnable evaluating(Circuit circuit) {
        byte[] bits = new byte[size * circuit.input().bits()];
        for (int at = 0; at < bits.length; at++) {
            bits[at] = (byte) random.nextInt(2);
        }
        return on(new Evaluator(circuit), evaluator -> evaluator.run(bits, size, 1));
    }

    private Runnable assessing(Dataset data) {
        return on(
                Trainer.train(data, new TrainOptions().epochs(1), job).circuit(),
                circuit -> Assessment.of(circuit, data));
    }

    private Runnable listening(Predictor predictor) {
        byte[] noise = new byte[size * 22_050];
        random.nextBytes(noise);
        return on(new ByteSound(noise, 22_050), predictor::listen);
    }

    private void feed(Predictor predictor) {
        Predictor.Feed feed = predictor.newFeed();
        for (int row = 0; row < size; row++) {
            feed.next(Collections.nCopies(predictor.inputNames().size(), random.nextGaussian()));
        }
    }

    private void teach() {
        try (Teacher teacher = new Teacher(Path.of("lesson-" + System.nanoTime()), Optional.empty())) {
            for (int example = 0; example < size; example++) {
                float[] place = {random.nextFloat(), random.nextFloat()};
                teacher.record(place, new float[] {place[0] > place[1] ? 1 : 2});
            }
            teacher.train(job);
            teacher.answer(new float[2]);
        }
    }

    private void sample(LstmSampler sampler) {
        for (int step = 0, token = 0; step < size; step++) {
            sampler.feed(token);
            token = sampler.draw(0, new Sampling(0.9, 0.95), random);
        }
    }
}
