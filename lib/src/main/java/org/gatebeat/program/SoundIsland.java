package org.gatebeat.program;

import java.util.SplittableRandom;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.evolve.Islands;
import org.gatebeat.program.Trial.Measure;

/**
 * Evolves a program for a sound, in many short lives. Each has its own samples, measure and temperature, and starts
 * from nothing or from the best so far. A mutant's fitness is the logarithm of its error plus a price on its size.
 */
final class SoundIsland implements Islands.Island<Candidate> {
    /**
     * In the units of {@link Trial#work}. A life is one, two or four times this, and one by ear is twice the longest.
     */
    private static final int SHORTEST_LIFE = 700_000;

    /** The share of error that a step must save, and that a mutant may lose by chance when a life begins. */
    private static final double USUAL_STAKE = 0.015;

    /** Lives have from this many times less to this many times more at stake. */
    private static final double STAKE_SPREAD = 4;

    /** A step saves less of the squared error of a recording than of the wrong bits of a formula. */
    private static final double SQUARES_STAKE = 0.1;

    private static final double SQUARES_CHANCE = 0.125;
    private static final double FRESH_CHANCE = 0.6;
    private static final double HEARD_FRESH_CHANCE = 0.2;
    private static final int BLOCKS = 4;
    private static final int SQUARES_BLOCKS = 32;

    private final SoundGoal goal;
    private final GenomeMutator mutator;
    private final boolean makesTones;
    private final int memoryWords;
    private final long roundEvaluations;
    private final SplittableRandom random;
    private final Genome fittest = new Genome();
    private Genome parent = new Genome();
    private Genome mutant = new Genome();
    private Trial trial;
    private Candidate best;
    private boolean heard;
    private int life;
    private double stake;
    private int parentSize;
    private double fittestCost;

    SoundIsland(SoundGoal goal, Functions functions, int memoryWords, long roundEvaluations, SplittableRandom random) {
        this.goal = goal;
        this.memoryWords = memoryWords;
        this.roundEvaluations = roundEvaluations;
        this.random = random;
        makesTones = Tone.canBeMadeOf(functions);
        mutator = new GenomeMutator(
                functions,
                Integer.SIZE - Integer.numberOfLeadingZeros(goal.sound().length()),
                random);
        best = new Candidate(parent.toFlow(), goal.error(parent.toFlow(), Long.MAX_VALUE), 0);
        trial = beginLife();
    }

    @Override
    public long advance(double spent) {
        boolean solved = best.solves();
        long done = 0;
        do {
            mutate();
            if (trial.work() >= life) {
                judge(fittest);
                trial = beginLife();
            }
        } while (++done < roundEvaluations && solved == best.solves());
        return done;
    }

    @Override
    public Candidate best() {
        return best;
    }

    @Override
    public void receive(Candidate migrant) {
        best = best.losesTo(migrant.error(), migrant.size()) ? migrant : best;
    }

    private Trial beginLife() {
        ByteSound sound = goal.sound();
        heard = !best.solves() && random.nextDouble() < SQUARES_CHANCE;
        Measure measure = heard ? Measure.SQUARES : random.nextBoolean() ? Measure.BALANCED_BITS : Measure.BITS;
        Trial next = new Trial(sound, measure, heard ? SQUARES_BLOCKS : BLOCKS, random);
        if (random.nextDouble() < (heard ? HEARD_FRESH_CHANCE : FRESH_CHANCE)) {
            parent.steps = 0;
        } else if (heard || best.solves()) {
            parent.load(best.flow());
        } else {
            parent.copy(fittest);
        }
        life = SHORTEST_LIFE << (heard ? 3 : random.nextInt(3));
        stake = USUAL_STAKE * StrictMath.pow(STAKE_SPREAD, random.nextDouble(-1, 1)) * (heard ? SQUARES_STAKE : 1);
        fittestCost = Double.POSITIVE_INFINITY;
        settle(next, next.score(parent, Double.POSITIVE_INFINITY));
        return next;
    }

    private void mutate() {
        mutant.copy(parent);
        if (heard && makesTones && Tone.fitsIn(mutant) && random.nextBoolean()) {
            Tone.addTo(mutant, random);
        } else {
            mutator.mutate(mutant);
        }
        double growth = (double) (mutant.size() - parentSize) / Genome.STEP_SIZE;
        double luck = random.nextExponential() * (life - trial.work()) / life;
        long error = trial.score(mutant, StrictMath.exp(stake * (luck - growth)));
        if (error == Trial.REJECTED || !fits(mutant)) {
            return;
        }
        Genome spare = parent;
        parent = mutant;
        mutant = spare;
        if (error == 0 && best.losesTo(0, parent.size())) {
            int wrong = goal.firstWrongSample(parent.toFlow());
            if (wrong < 0) {
                best = new Candidate(parent.toFlow(), 0, parent.size());
            } else {
                trial.include(wrong);
                error = trial.score(parent, Double.POSITIVE_INFINITY);
                fittestCost = Double.POSITIVE_INFINITY;
            }
        }
        settle(trial, error);
    }

    private void settle(Trial scored, long error) {
        scored.adopt();
        parentSize = parent.size();
        double cost = StrictMath.log(error + scored.grain()) + stake * parentSize / Genome.STEP_SIZE;
        if (cost < fittestCost) {
            fittestCost = cost;
            fittest.copy(parent);
        }
    }

    private boolean fits(Genome genome) {
        return genome.steps + 2 <= memoryWords || Packed.fits(genome.toFlow(), memoryWords);
    }

    private void judge(Genome genome) {
        Flow flow = genome.toFlow();
        receive(new Candidate(flow, goal.error(flow, best.error()), genome.size()));
    }
}
