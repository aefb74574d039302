package org.gatebeat.synth;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;

/** The default way to learn: the smallest exact circuit that can be found if one fits, and else the nearest sound. */
final class SearchLearner {
    /** Shrinking often takes a structured sound to a third of its first exact size. */
    private static final int HOPEFUL_FACTOR = 4;

    /** It takes a recording to about nine tenths. */
    private static final double RECORDING_FACTOR = 1.5;

    /** An exact circuit this small is worth shrinking whatever the budget. */
    private static final int HOPEFUL_GATES = 2000;

    /** A decomposition this small has found the sound's structure. */
    private static final int STRUCTURED_GATES = 300;

    private static final int LOSSLESS_PASSES = 4;
    private static final int SQUEEZE_STAGES = 5;
    private static final double DECOMPOSING_SHARE = 0.15;
    private static final double STAGE_SHARE = 0.1;
    private static final long STAGE_WORK = 400_000_000;
    private static final long EXACT_WORK_PER_GATE = 25_000_000;
    private static final long EXACT_WORK = 3_000_000_000L;
    private static final int BYTES_PER_SAMPLE = 48;

    private final ByteSound target;
    private final LearnOptions options;
    private final InputStage.Clock clock;
    private final SampleCode code;
    private final SampleCode lossyCode;

    SearchLearner(ByteSound target, LearnOptions options) {
        this.target = target;
        this.options = options;
        clock = Synths.clockFor(target);
        code = Synths.code(options.encoding(), options.gates(), false);
        lossyCode = Synths.code(options.encoding(), options.gates(), true);
    }

    Circuit learn(Job job) {
        Limits.requireHeap(
                "Learning this sound",
                (BYTES_PER_SAMPLE + code.planes() / 2L) * target.length() + Synths.BYTES_PER_GATE * options.gates());
        job.report(new Progress("decomposing", 0, 0, "samples", ""));
        int hopeful = Math.max(HOPEFUL_GATES, HOPEFUL_FACTOR * options.gates());
        return Decomposition.search(planes(), hopeful, job.share(DECOMPOSING_SHARE))
                .map(this::withWires)
                .flatMap(exact -> orLossless(exact, job.share(DECOMPOSING_SHARE)))
                .flatMap(exact -> squeeze(exact, job))
                .map(exact -> polish(exact, job))
                .orElseGet(() -> new PriceSearch(target, lossyCode, options).best(job));
    }

    /**
     * A recording has no structure for the decomposition to find, and is smaller as an approximation with no error. It
     * gives nothing if that is too large to shrink into the budget.
     */
    private Optional<Netlist> orLossless(Netlist exact, Job job) {
        if (exact.size() < STRUCTURED_GATES || job.isOver()) {
            return Optional.of(exact);
        }
        Approximation fit = new Approximation(target, lossyCode);
        for (int pass = 0; pass < LOSSLESS_PASSES && !job.isOver() && !fit.wasCapped(); pass++) {
            fit = fit.refined(Approximation.LOSSLESS_PRICE, exact.size(), job);
        }
        Candidate lossless = fit.candidate();
        Netlist netlist = lossless.circuit().netlist();
        if (!lossless.isExact() || netlist.size() >= exact.size()) {
            return Optional.of(exact);
        }
        return lossless.gates() <= RECORDING_FACTOR * options.gates() ? Optional.of(netlist) : Optional.empty();
    }

    /** Shrinks an exact netlist until it fits, for as long as the stages that are left could close the gap. */
    private Optional<Netlist> squeeze(Netlist exact, Job job) {
        Netlist netlist = exact;
        for (int left = SQUEEZE_STAGES - 1; excess(netlist) > 0; left--) {
            int before = excess(netlist);
            netlist = Simplifier.shrink(
                    netlist,
                    clock.loop(),
                    STAGE_WORK,
                    netlist.size() - before,
                    job.chunk(left).share(STAGE_SHARE));
            if (excess(netlist) > Math.max(0, before - excess(netlist)) * left) {
                return Optional.empty();
            }
        }
        return Optional.of(netlist);
    }

    private Circuit polish(Netlist exact, Job job) {
        options.preview().accept(Synths.mono(clock, exact, code.group()));
        long work = Math.min(EXACT_WORK, EXACT_WORK_PER_GATE * exact.size());
        Netlist shrunk = Simplifier.shrink(exact, clock.loop(), work, 0, job);
        return Synths.mono(clock, excess(shrunk) <= excess(exact) ? shrunk : exact, code.group());
    }

    private int excess(Netlist netlist) {
        return Synths.mono(clock, netlist, code.group()).gateCount() - options.gates();
    }

    private List<TruthTable> planes() {
        return IntStream.range(0, code.planes())
                .mapToObj(plane -> TruthTable.of(clock.bits(), time -> code.bit(target.at(standIn(time)), plane)))
                .toList();
    }

    /** Times past the loop never occur. Each copies the time half a clock cycle earlier, which costs no new parts. */
    private int standIn(int time) {
        return time < target.length() ? time : time - Integer.highestOneBit(time);
    }

    private Netlist withWires(Netlist planes) {
        NetlistBuilder logic = new NetlistBuilder(planes.inputs());
        return logic.build(code.wires(logic, logic.add(planes, logic.inputs())));
    }
}
