package org.gatebeat.export;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.Column;
import org.gatebeat.circuit.GateFunction;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.circuit.Literal;
import org.gatebeat.circuit.Netlist;
import org.gatebeat.circuit.OutputGroup;
import org.gatebeat.circuit.OutputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import tools.jackson.core.JacksonException;
import tools.jackson.core.exc.StreamReadException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the JSON that {@code gatebeat.saving} writes for a difflogic or torchlogix model. Gates keep their order. */
final class SavedModel {
    private static final String FORMAT = "gatebeat-logic-network";
    private static final int VERSION = 1;

    private SavedModel() {}

    static Circuit parse(String text) {
        try {
            return circuit(JsonMapper.shared().readTree(text));
        } catch (StreamReadException fault) {
            throw damaged("it is not JSON at character " + fault.getLocation().getCharOffset())
                    .causedBy(fault);
        } catch (JacksonException fault) {
            throw damaged("a field is missing or holds the wrong kind of value").causedBy(fault);
        }
    }

    private static Circuit circuit(JsonNode model) {
        if (!model.path("format").asString("").equals(FORMAT)) {
            throw new BadInputException("it is JSON, but not a saved model. Write one with gatebeat.saving.save.");
        }
        if (model.path("version").asInt(0) != VERSION) {
            throw new BadInputException(
                    "it has format version %s, and this Gatebeat reads version %d. Use a newer Gatebeat.",
                    model.path("version"), VERSION);
        }
        InputStage input = new InputStage.Columns(
                list(model, "columns").stream().map(SavedModel::column).toList(), 1);
        Netlist netlist = netlist(model, input.bits());
        List<String> names =
                list(model, "outputs").stream().map(JsonNode::stringValue).toList();
        if (names.isEmpty() || netlist.outputCount() % names.size() != 0) {
            throw damaged("the last layer does not divide among the outputs");
        }
        OutputStage output = model.has("step")
                ? new OutputStage.Numbers(names.stream()
                        .map(name -> new OutputStage.Quantity(name, real(model, "offset"), real(model, "step")))
                        .toList())
                : new OutputStage.Classes("label", names);
        OutputGroup group = OutputGroup.sum(netlist.outputCount() / names.size());
        return new Circuit(input, netlist, Collections.nCopies(names.size(), group), output);
    }

    private static Column column(JsonNode column) {
        List<Double> thresholds =
                list(column, "thresholds").stream().map(JsonNode::doubleValue).toList();
        return new Column.Thermometer(
                column.required("name").stringValue(),
                thresholds,
                real(column, "least"),
                real(column, "most"),
                real(column, "fill"),
                false);
    }

    private static Netlist netlist(JsonNode model, int inputs) {
        List<JsonNode> layers = list(model, "layers");
        long total = layers.stream()
                .mapToLong(layer -> layer.path("functions").size())
                .sum();
        byte[] functions = new byte[Limits.within("The number of gates", total, 1, Limits.GATES)];
        int[] sources = new int[2 * functions.length];
        int[] below = IntStream.rangeClosed(1, inputs).toArray();
        int gate = 0;
        for (JsonNode layer : layers) {
            int[] numbers = numbers(layer, "functions", GateFunction.COUNT);
            int[] a = numbers(layer, "a", below.length);
            int[] b = numbers(layer, "b", below.length);
            if (a.length != numbers.length || b.length != numbers.length) {
                throw damaged("a layer's lists differ in length");
            }
            for (int place = 0; place < numbers.length; place++, gate++) {
                functions[gate] = (byte) numbers[place];
                sources[2 * gate] = below[a[place]];
                sources[2 * gate + 1] = below[b[place]];
            }
            below = IntStream.range(1 + inputs + gate - numbers.length, 1 + inputs + gate)
                    .toArray();
        }
        return new Netlist(
                inputs,
                functions,
                sources,
                Arrays.stream(below).map(Literal::of).toArray());
    }

    private static int[] numbers(JsonNode layer, String key, int bound) {
        return list(layer, key).stream()
                .mapToInt(
                        number -> Limits.within("An entry of a layer's '" + key + "'", number.intValue(), 0, bound - 1))
                .toArray();
    }

    private static double real(JsonNode parent, String key) {
        return parent.required(key).doubleValue();
    }

    private static List<JsonNode> list(JsonNode parent, String key) {
        List<JsonNode> items = new ArrayList<>(parent.path(key).values());
        if (!parent.path(key).isArray() || items.stream().anyMatch(JsonNode::isNull)) {
            throw damaged("'" + key + "' is not a list of values");
        }
        return items;
    }

    private static BadInputException damaged(String cause) {
        return new BadInputException("the saved model is cut off or damaged: %s. Save it again.", cause);
    }
}
