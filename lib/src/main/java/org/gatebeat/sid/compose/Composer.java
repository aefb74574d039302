package org.gatebeat.sid.compose;

import java.util.Optional;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.Credits;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.TuneSound;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.pack.PackOptions;
import org.gatebeat.sid.pack.Packed;
import org.gatebeat.sid.pack.Packer;

/** Composes tunes with a model that {@link SidTrainer} made. Several threads may use it at once. */
public final class Composer {
    /** The key under which a model's metadata names its representation. */
    public static final String REPRESENTATION = "as";

    static final String PASSAGES = "passages";
    static final Credits CREDITS = new Credits("Generated tune", "Gatebeat", Credits.UNKNOWN);

    private final Representation<?> representation;
    private final Lstm model;
    private final Passages passages;

    public Composer(Representation<?> representation, Lstm model) {
        this.representation = representation;
        this.model = model;
        passages = Passages.decode(model.metadata().getOrDefault(PASSAGES, ""));
    }

    /** Refuses a model whose tokens are not those of {@code expected}. */
    public static void requireFits(Lstm model, LstmShape expected) {
        if (!model.shape().fields().equals(expected.fields())
                || !model.shape().heads().equals(expected.heads())) {
            throw new BadInputException("The model has the tokens of another version of Gatebeat. Train it again.");
        }
    }

    public Representation<?> representation() {
        return representation;
    }

    /**
     * The tune for the job's seed. Unless {@code allowCopies}, one that copies too much is drawn again. If the job is
     * cancelled, it is the tune as far as it has come.
     */
    public Composition compose(Request request, boolean allowCopies, Job job) {
        for (int draw = 0; draw < Limits.TUNE_DRAWS; draw++) {
            Draft draft = generate(request, job, draw);
            int shared = passages.longestShared(draft.units());
            if (allowCopies || shared <= draft.copyLimit() || job.isCancelled()) {
                return finish(draft, request, shared, draw + 1);
            }
        }
        throw new BadInputException(
                "All of %d draws copied too long a passage from the training tunes. Raise --temperature, train on more"
                        + " tunes, or give --allow-copies.",
                Limits.TUNE_DRAWS);
    }

    private Draft generate(Request request, Job job, int draw) {
        try {
            return representation.generate(model, request, job.random(draw), job::isCancelled);
        } catch (BadInputException fault) {
            throw fault.getCause() instanceof Unusable && request.prime().isPresent()
                    ? fault.in(request.prime().get().name())
                    : fault;
        }
    }

    private static Composition finish(Draft draft, Request request, int shared, int draws) {
        double asked = request.seconds();
        return switch (draft.content()) {
            case Draft.Audio(Sound sound) ->
                new Composition(
                        draft,
                        Optional.empty(),
                        Optional.empty(),
                        Sounds.frames(sound) / sound.format().rate(),
                        Trial.of(sound, asked),
                        shared,
                        draws);
            case Draft.Program(Tune tune) ->
                new Composition(
                        draft,
                        Optional.of(tune),
                        Optional.empty(),
                        asked,
                        Trial.of(tune, request.frames(), asked),
                        shared,
                        draws);
            case Draft.Log(WriteLog log, ChipModel chip) -> {
                Packed packed = Packer.pack(
                        log,
                        PackOptions.DEFAULT.withCredits(CREDITS).withModel(chip).withCut(true));
                Trial trial = Trial.of(new TuneSound(packed.tune()), packed.seconds());
                yield new Composition(
                        draft, Optional.of(packed.tune()), Optional.of(packed), packed.seconds(), trial, shared, draws);
            }
        };
    }
}
