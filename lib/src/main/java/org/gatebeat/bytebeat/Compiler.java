package org.gatebeat.bytebeat;

import java.util.Collections;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.bytebeat.Value.Fixed;
import org.gatebeat.bytebeat.Value.Items;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.circuit.simplify.Simplifier;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.mozilla.javascript.ast.AstNode;

/**
 * Turns a bytebeat into a circuit that gives JavaScript's samples for every count of its clock. It runs none of the
 * song, and refuses whatever it cannot prove exact.
 *
 * <pre>{@code
 * Circuit melody = Compiler.compile(Song.parse("t*(42&t>>10)"), OptionalInt.of(16), Job.seeded(1));
 * }</pre>
 */
public final class Compiler {
    private static final String LEARN = "`gatebeat learn` can imitate any sound";

    /** A clock that is exact only for fewer bits than these loops too soon to be what anyone meant. */
    private static final int LEAST_USEFUL_BITS = 8;

    private static final long TREE_BYTES_A_LETTER = 200;
    private static final long QUICK_WORK = 50_000_000;

    private final Song song;
    private final Source source;
    private final AstNode result;

    private Compiler(Song song) {
        if (song.mode() == Mode.FUNC) {
            throw new BadInputException(
                    "a song in func mode counts time in fractions, so no circuit is exact. %s.", LEARN);
        }
        this.song = song;
        source = new Source(song);
        try {
            result = Source.onlyExpression(Syntax.parse(source.text()));
        } catch (Syntax.Fault fault) {
            throw source.explain(fault);
        }
    }

    /** The exact circuit, shrunk, for a clock of {@code bits} or else for the widest that is exact. */
    public static Circuit compile(Song song, OptionalInt bits, Job job) {
        return Simplifier.simplify(translate(song, bits), job);
    }

    /**
     * The exact circuit within a moment, for a song that is being typed. It is shrunk only briefly, and its clock has no
     * more bits than the song reads.
     */
    public static Circuit quick(Song song) {
        Circuit exact = translate(
                song,
                OptionalInt.of(bitsRead(translate(song, OptionalInt.empty()).netlist())));
        Job job = Job.seeded(0).withThreads(1);
        return exact.withNetlist(Simplifier.shrink(exact.netlist(), Simplifier.ALL_INPUTS, QUICK_WORK, 0, job));
    }

    private static int bitsRead(Netlist netlist) {
        IntStream sources =
                IntStream.range(0, netlist.size()).flatMap(gate -> IntStream.of(netlist.a(gate), netlist.b(gate)));
        return IntStream.concat(sources, IntStream.of(netlist.outputs()).map(Literal::wire))
                .filter(wire -> wire <= netlist.inputs())
                .reduce(1, Math::max);
    }

    /** As {@link #compile}, without the search for a smaller circuit. */
    public static Circuit translate(Song song, OptionalInt bits) {
        bits.ifPresent(count -> Limits.within("The clock's width in bits", count, 1, InputStage.Clock.MAX_BITS));
        Limits.requireHeap("Compiling it", TREE_BYTES_A_LETTER * song.code().length());
        try {
            return SongThread.call(() -> new Compiler(song).widest(bits));
        } catch (StackOverflowError _) {
            throw new BadInputException("it is nested too deeply to compile. Name its parts with variables.");
        }
    }

    private Circuit widest(OptionalInt asked) {
        int wanted = asked.orElse(InputStage.Clock.MAX_BITS);
        try {
            return circuit(wanted);
        } catch (Inexact refusal) {
            // Bounds only widen with the clock, so the exact widths are those up to some limit.
            int exact = LEAST_USEFUL_BITS - 1;
            Inexact narrowest = refusal;
            for (int inexact = wanted; inexact - exact > 1; ) {
                int middle = (exact + inexact) / 2;
                try {
                    circuit(middle);
                    exact = middle;
                } catch (Inexact again) {
                    inexact = middle;
                    narrowest = again;
                }
            }
            if (exact < LEAST_USEFUL_BITS) {
                throw explain(narrowest, LEARN);
            }
            if (asked.isPresent()) {
                throw explain(refusal, "Use --bits " + exact + " or fewer; or " + LEARN);
            }
            return circuit(exact);
        }
    }

    private BadInputException explain(Inexact refusal, String cure) {
        String message = "cannot make an exact circuit of " + refusal.getMessage() + ". " + cure + ".";
        return source.explain(new Syntax.Fault(message, refusal.offset()));
    }

    private Circuit circuit(int bits) {
        NetlistBuilder logic = new NetlistBuilder(bits);
        Arithmetic math = new Arithmetic(logic);
        Value value = new Translator(logic, math).translate(result);
        int channels = mayBeArray(value, math) ? 2 : 1;
        List<Fixed> samples = IntStream.range(0, channels)
                .mapToObj(channel -> sample(math.each(value, single -> channel(single, channel)), math))
                .toList();
        int width = Math.max(
                ByteSound.BITS,
                1 + samples.stream().mapToInt(Fixed::scale).max().orElseThrow());
        boolean signed = !song.mode().isEightBit();
        int[] outputs = samples.stream()
                .map(sample -> sample.word().shifted(signed ? width - 1 - sample.scale() : 0))
                .flatMapToInt(word -> IntStream.of(word.lowBits(width)))
                .toArray();
        return new Circuit(
                InputStage.Clock.ofBits(bits, song.rate()),
                logic.build(outputs),
                Collections.nCopies(channels, OutputGroup.positional(width)),
                new OutputStage.Audio(signed));
    }

    private static boolean mayBeArray(Value value, Arithmetic math) {
        return math.isTrue(math.each(value, single -> math.constant(single instanceof Items ? 1 : 0))) != Literal.FALSE;
    }

    private static Value channel(Value value, int channel) {
        if (value instanceof Items(List<Value> items)) {
            return channel < items.size() ? items.get(channel) : Value.MISSING;
        }
        return value;
    }

    private Fixed sample(Value value, Arithmetic math) {
        return switch (song.mode()) {
            case BYTE -> Fixed.whole(math.int32(value));
            case SIGNED -> Fixed.whole(math.int32(math.add(math.number(value), math.constant(ByteSound.SILENCE))));
            case FLOAT, FUNC -> {
                Fixed x = math.extreme(math.number(value), math.constant(-1), true);
                if (x.scale() >= OutputStage.Audio.MAX_BITS || x.word().most() >> x.scale() > 0) {
                    throw new Inexact("a float sample that can reach +1 or need over 24 bits").at(result);
                }
                yield new Fixed(math.orZero(x), x.scale(), Literal.FALSE);
            }
        };
    }
}
