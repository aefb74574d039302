package org.gatebeat.export;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringTokenizer;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.table.Cells;

/** Reads the first model of a flat, combinational BLIF file. Ports are taken as listed, least significant first. */
final class BlifReader {
    /** What follows .exdc says only where the outputs do not matter. */
    private static final Set<String> ENDS = Set.of(".end", ".exdc");

    /** Names, timing and placement, none of which changes the logic. */
    private static final Set<String> IGNORED = Set.of(
            ".attr",
            ".param",
            ".cname",
            ".area",
            ".delay",
            ".wire_load_slope",
            ".wire",
            ".input_arrival",
            ".default_input_arrival",
            ".output_required",
            ".default_output_required",
            ".input_drive",
            ".default_input_drive",
            ".output_load",
            ".default_output_load",
            ".max_input_load",
            ".default_max_input_load",
            ".and_gate_delay");

    private final Iterator<String> lines;
    private final List<String> inputs = new ArrayList<>();
    private final List<String> outputs = new ArrayList<>();
    private final Map<String, Cover> covers = new HashMap<>();
    private final Map<String, Integer> literals = new HashMap<>();
    private int line;

    private BlifReader(String text) {
        lines = text.lines().iterator();
    }

    static Circuit parse(String text) {
        BlifReader reader = new BlifReader(text);
        reader.readModel();
        return reader.build();
    }

    private void readModel() {
        List<String> words = nextWords();
        if (!words.getFirst().startsWith(".")) {
            throw fault("this is neither BLIF, which starts with .model, nor a model that gatebeat.saving wrote."
                    + " Give one of those, as UTF-8 text.");
        }
        for (boolean first = true; !ENDS.contains(words.getFirst()); first = false) {
            List<String> names = words.subList(1, words.size());
            switch (words.getFirst()) {
                case ".model" -> require(first, "a model starts inside another. Put .end before it.");
                case ".inputs" -> inputs.addAll(names);
                case ".outputs" -> outputs.addAll(names);
                case ".conn", ".barbuf" -> {
                    require(names.size() == 2, "a connection needs two names.");
                    define(names).addRow(List.of("1", "1"), line);
                }
                case ".names" -> {
                    Cover cover = define(names);
                    for (words = nextWords(); !words.getFirst().startsWith("."); words = nextWords()) {
                        cover.addRow(words, line);
                    }
                    continue;
                }
                case ".latch", ".mlatch", ".clock" ->
                    throw fault("it has a latch or a clock, but a circuit keeps no state. Give only the logic between"
                            + " the registers; in ABC, `comb` does that.");
                case ".subckt", ".gate", ".search", ".blackbox" ->
                    throw fault(words.getFirst() + " refers to logic outside this model. Write it flat, as .names:"
                            + " `synth -flatten; write_blif` in Yosys, or `strash; write_blif` in ABC.");
                case String command when IGNORED.contains(command) -> {}
                default ->
                    throw fault(quote(words.getFirst()) + " is not a BLIF command here. Mend or remove the line.");
            }
            words = nextWords();
        }
    }

    private Cover define(List<String> names) {
        require(!names.isEmpty(), ".names needs the name of the signal that it drives.");
        Cover cover = new Cover(names.subList(0, names.size() - 1), line);
        if (covers.put(names.getLast(), cover) != null) {
            throw fault(quote(names.getLast()) + " is driven twice. Remove one of its tables.");
        }
        return cover;
    }

    /** The next statement, without comments and with continued lines joined. */
    private List<String> nextWords() {
        List<String> words = new ArrayList<>();
        boolean continued = false;
        while (words.isEmpty() || continued) {
            require(lines.hasNext(), "the file stops before .end. Copy it again, or add .end if it is whole.");
            String text = lines.next();
            line++;
            text = (text.contains("#") ? text.substring(0, text.indexOf('#')) : text).stripTrailing();
            continued = text.endsWith("\\");
            StringTokenizer tokens = new StringTokenizer(text.substring(0, text.length() - (continued ? 1 : 0)));
            while (tokens.hasMoreTokens()) {
                words.add(tokens.nextToken());
            }
        }
        return words;
    }

    private Circuit build() {
        require(!outputs.isEmpty(), "the model ends with no outputs. List them after .outputs.");
        NetlistBuilder logic = new NetlistBuilder(inputs.size());
        for (int index = 0; index < inputs.size(); index++) {
            String input = inputs.get(index);
            if (literals.put(input, logic.input(index)) != null || covers.containsKey(input)) {
                throw new BadInputException(
                        "input %s is listed twice, or is also driven by a table. Remove one.", quote(input));
            }
        }
        int[] results =
                outputs.stream().mapToInt(output -> resolve(output, logic)).toArray();
        return new Circuit(new InputStage.Bits(inputs.size()), logic.build(results), groups(), new OutputStage.Words());
    }

    /** Tables come in any order and chains can be long, so this keeps its own stack. */
    private int resolve(String output, NetlistBuilder logic) {
        Deque<String> work = new ArrayDeque<>(List.of(output));
        Set<String> open = new HashSet<>();
        while (!work.isEmpty()) {
            String name = work.element();
            Cover cover = covers.get(name);
            if (literals.containsKey(name)) {
                work.pop();
            } else if (cover == null) {
                throw new BadInputException(
                        "%s is used, but is not an input and nothing drives it. Add it to .inputs, or give it a table.",
                        quote(name));
            } else if (open.add(name)) {
                for (String source : cover.sources()) {
                    if (open.contains(source)) {
                        throw new BadInputException(
                                "line %d: %s depends on itself. A circuit has no feedback, so break the loop.",
                                cover.line(), quote(name));
                    }
                    work.push(source);
                }
            } else {
                open.remove(name);
                literals.put(
                        name,
                        cover.build(
                                logic,
                                cover.sources().stream().mapToInt(this::literal).toArray()));
            }
        }
        return literal(output);
    }

    private int literal(String name) {
        return Objects.requireNonNull(literals.get(name));
    }

    /** A number for each bus, such as y[0] y[1], and for each run of plain names, in pieces of at most 32 bits. */
    private List<OutputGroup> groups() {
        List<OutputGroup> groups = new ArrayList<>();
        for (int first = 0, next = 1; first < outputs.size(); next++) {
            if (next == outputs.size()
                    || next - first == Integer.SIZE
                    || !bus(outputs.get(next)).equals(bus(outputs.get(first)))) {
                groups.add(OutputGroup.positional(next - first));
                first = next;
            }
        }
        return groups;
    }

    private static String bus(String name) {
        return name.endsWith("]") ? name.substring(0, name.lastIndexOf('[') + 1) : "";
    }

    private void require(boolean holds, String otherwise) {
        if (!holds) {
            throw fault(otherwise);
        }
    }

    private BadInputException fault(String cause) {
        return new BadInputException("line %d: %s", Math.max(1, line), cause);
    }

    private static String quote(String name) {
        return "'" + Cells.brief(name) + "'";
    }
}
