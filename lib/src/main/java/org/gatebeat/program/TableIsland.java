package org.gatebeat.program;

import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.evolve.Islands;

/**
 * Evolves one program for a truth table. A mutant replaces its parent if it is better, as good, or by chance larger.
 */
final class TableIsland implements Islands.Island<Candidate> {
    private static final int CHAINS_PER_SITE = 3;
    private static final int USUAL_LINKS = 3;

    /** In instructions: a mutant that costs one more is taken about one time in 30. */
    private static final double TEMPERATURE = 0.3;

    /** A change of wire that changes nothing else is nearly always there, and would crowd out other mutants. */
    private static final double IDLE_WIRE_CHANCE = 0.125;

    /** What a program that is below its free size must keep of its instructions. */
    private static final double LEAST_KEPT = 0.9;

    private final GateGraph graph;
    private final GateMutator mutator;
    private final Seasons seasons;
    private final SplittableRandom random;
    private final int[] opcodes = new int[GateFunction.COUNT];
    private final int memoryWords;
    private final int portWords;
    private final int mostGates;
    private final long roundEvaluations;
    private Candidate best;

    TableIsland(
            TableColumns table,
            Functions functions,
            int memoryWords,
            int mostGates,
            long roundEvaluations,
            SplittableRandom random) {
        this.memoryWords = memoryWords;
        this.roundEvaluations = roundEvaluations;
        this.mostGates = mostGates;
        this.random = random;
        portWords = table.inputs + table.outputs;
        int[] gates = functions.gateOpcodes();
        int[] numbers = Arrays.stream(gates)
                .map(opcode -> Instruction.function(opcode).number())
                .toArray();
        IntStream.range(0, gates.length).forEach(gate -> opcodes[numbers[gate]] = gates[gate]);
        graph = new GateGraph(table, mostGates, GateMutator.SCRATCH_COLUMNS);
        mutator = new GateMutator(graph, numbers, random);
        seasons = new Seasons(table.rowCount);
        graph.load(randomProgram(table.inputs, gates));
        best = snapshot();
    }

    @Override
    public long advance(double spent) {
        long before = mutator.evaluations();
        boolean solved = best.solves();
        while (mutator.evaluations() - before < roundEvaluations && solved == best.solves()) {
            mutate();
        }
        return mutator.evaluations() - before;
    }

    @Override
    public Candidate best() {
        return best;
    }

    /** A better solution is where the next pruning starts, if this island's own is far behind. */
    @Override
    public void receive(Candidate migrant) {
        if (migrant.solves() && best.losesTo(migrant.error(), migrant.size())) {
            if (!best.solves()) {
                graph.load(migrant.flow());
            }
            best = migrant;
        }
    }

    /** A random gate of the inputs for each output, which fits any memory. */
    private Flow randomProgram(int inputs, int[] gates) {
        List<Integer> results = IntStream.range(inputs, portWords).boxed().toList();
        List<Instruction> steps = results.stream()
                .map(result -> new Instruction(
                        gates[random.nextInt(gates.length)] | Instruction.POINTERS,
                        random.nextInt(inputs),
                        random.nextInt(inputs),
                        result))
                .toList();
        return new Flow(inputs, steps, results);
    }

    private void mutate() {
        if (seasons.step(graph.error() == 0) && best.solves() && graph.size() > best.size() + best.size() / 4) {
            graph.load(best.flow());
        }
        boolean patching = seasons.isStuck(graph.sites()) && random.nextBoolean();
        int mostLinks = patching ? GateMutator.MOST_LINKS : USUAL_LINKS;
        mutator.chooseSite(patching ? -1 : (int) (seasons.price() * random.nextExponential()));
        boolean adopted = mutator.complete() && offer();
        for (int chain = 0; chain < CHAINS_PER_SITE && !adopted; chain++) {
            mutator.clearChain();
            while (!adopted && mutator.links() < mostLinks && mutator.addLink()) {
                adopted = mutator.complete() && offer();
            }
        }
    }

    private boolean offer() {
        int errorChange = mutator.errorChange();
        if (errorChange > 0 && seasons.price() == 0) {
            return false;
        }
        int size = mutator.size();
        if (size > mostGates || !accepts(errorChange, size)) {
            return false;
        }
        if (portWords + size <= memoryWords) {
            mutator.adopt(errorChange);
        } else {
            adoptIfItFits(errorChange);
        }
        if (errorChange < 0) {
            seasons.noteGain();
        }
        if (best.losesTo(graph.error(), graph.size())) {
            best = snapshot();
        }
        return true;
    }

    private boolean accepts(int errorChange, int size) {
        int growth = size - graph.size();
        if (errorChange == 0 && growth == 0) {
            return mutator.links() > 0 || random.nextDouble() < IDLE_WIRE_CHANCE;
        }
        if (seasons.price() == 0 && errorChange < 0) {
            return true;
        }
        if (seasons.price() == 0 && graph.error() > 0 && size < seasons.freeSize()) {
            return size >= LEAST_KEPT * graph.size();
        }
        double cost = growth + (errorChange == 0 ? 0 : errorChange / seasons.price());
        return cost <= 0 || cost < TEMPERATURE * random.nextExponential();
    }

    private void adoptIfItFits(int errorChange) {
        Flow parent = graph.toFlow(opcodes);
        mutator.adopt(errorChange);
        if (!Packed.fits(graph.toFlow(opcodes), memoryWords)) {
            graph.load(parent);
        }
    }

    private Candidate snapshot() {
        return new Candidate(graph.toFlow(opcodes), graph.error(), graph.size());
    }
}
