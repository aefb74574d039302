package org.gatebeat.export.pru;

import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;

/**
 * Pushes inversions away. The PRU has no NAND or AND-NOT, so a wire costs a NOT when it is read the other way up from
 * how it was made. Annealing chooses among each gate's {@link Recipes} so that few are. Outputs are free either way.
 */
final class Polarities {
    private static final int SWEEPS = 4000;
    private static final double HOTTEST = 0.4;
    private static final double COLDEST = 0.08;

    private final int first;
    private final Step[] chosen;

    /** How many chosen steps read each literal. */
    private final int[] reads;

    /** The literal that is made for each wire. */
    private final int[] made;

    private int inverters;

    /** The netlist is a folded one. */
    Polarities(Netlist netlist) {
        first = netlist.wireOf(0);
        chosen = new Step[netlist.size()];
        reads = new int[Literal.of(netlist.wires())];
        made = new int[netlist.wires()];
        for (int wire = 0; wire < made.length; wire++) {
            made[wire] = Literal.of(wire);
        }
        Recipes recipes = new Recipes(netlist);
        List<List<Step>> choices = new ArrayList<>();
        for (int gate = 0; gate < chosen.length; gate++) {
            choices.add(recipes.of(first + gate));
            chosen[gate] = choices.getLast().getFirst();
            apply(chosen[gate], 1);
        }
        anneal(choices);
    }

    /** The wire's literal that costs no NOT. */
    int made(int wire) {
        return made[wire];
    }

    /** Whether the literal is there from the start: an input, or the constant zero. */
    boolean isGiven(int literal) {
        return Literal.wire(literal) < first && !Literal.isInverted(literal);
    }

    /** The step that makes a literal which is not given. */
    Step stepFor(int literal) {
        return made[Literal.wire(literal)] == literal
                ? chosen[Literal.wire(literal) - first]
                : new Step(Assembly.Alu.NOT, literal, Literal.not(literal), Literal.not(literal));
    }

    private void anneal(List<List<Step>> choices) {
        SplittableRandom random = new SplittableRandom(0);
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            double uphill = StrictMath.exp(-1 / (HOTTEST + (COLDEST - HOTTEST) * sweep / SWEEPS));
            for (int gate = 0; gate < chosen.length; gate++) {
                Step old = chosen[gate];
                int before = inverters;
                choose(
                        gate,
                        choices.get(gate).get(random.nextInt(choices.get(gate).size())));
                for (int rise = inverters - before; rise > 0; rise--) {
                    if (random.nextDouble() > uphill) {
                        choose(gate, old);
                        break;
                    }
                }
            }
        }
    }

    private void choose(int gate, Step step) {
        apply(chosen[gate], -1);
        chosen[gate] = step;
        apply(step, 1);
    }

    private void apply(Step step, int change) {
        read(step.a(), change);
        read(step.b(), change);
        int wire = Literal.wire(step.result());
        inverters -= cost(wire);
        made[wire] = step.result();
        inverters += cost(wire);
    }

    private void read(int literal, int change) {
        inverters -= cost(Literal.wire(literal));
        reads[literal] += change;
        inverters += cost(Literal.wire(literal));
    }

    private int cost(int wire) {
        return Math.min(1, reads[Literal.not(made[wire])]);
    }
}
