package org.gatebeat.export.pru;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.gatebeat.circuit.Literal;

/**
 * Turns steps into instructions on the bytes of r2 to r29. When those run out, the value whose next use is farthest
 * off goes to data RAM (Belady's rule). Data RAM holds a byte for each input, then for each output, then the spills.
 */
final class Allocator {
    /** Holds zero: the base of the first 256 bytes of data RAM, and the constant output. */
    static final Operand ZERO = Operand.register(0);

    private static final Operand PAGE = Operand.register(1);
    private static final int FIRST_BYTE = 2 * Integer.BYTES;
    private static final int BYTES = 28 * Integer.BYTES;
    private static final int PAGE_BYTES = 256;
    private static final int NONE = -1;

    private final Assembly code = new Assembly();
    private final int firstSpill;
    private final int[] valueIn = new int[BYTES];
    private final Map<Integer, Integer> placeOf = new HashMap<>();
    private final Map<Integer, Integer> addressOf = new HashMap<>();
    private final Map<Integer, Deque<Integer>> uses = new HashMap<>();
    private final Map<Integer, Deque<Integer>> outputAddresses = new HashMap<>();
    private final BitSet spills = new BitSet();
    private int dataBytes;
    private int page;

    Allocator(int inputs, List<Step> steps, List<Integer> outputs) {
        firstSpill = inputs + outputs.size();
        dataBytes = firstSpill;
        Arrays.fill(valueIn, NONE);
        for (int index = 0; index < steps.size(); index++) {
            int time = index;
            steps.get(index).operands().forEach(value -> queue(uses, value).add(time));
        }
        for (int index = 0; index < outputs.size(); index++) {
            queue(outputAddresses, outputs.get(index)).add(inputs + index);
        }
        queue(outputAddresses, Literal.FALSE).forEach(address -> transfer(false, ZERO.part(0), address));
        loadInputs(inputs);
        steps.forEach(this::translate);
    }

    Assembly code() {
        return code;
    }

    int dataBytes() {
        return dataBytes;
    }

    /** As many as fit come in one burst. */
    private void loadInputs(int inputs) {
        int burst = Math.min(inputs, BYTES);
        if (burst > 0) {
            code.load(operand(0), ZERO, 0, burst);
        }
        for (int input = 0; input < inputs; input++) {
            int value = Literal.of(1 + input);
            addressOf.put(value, input);
            if (input < burst) {
                occupy(input, value);
            }
            finish(value);
        }
    }

    private void translate(Step step) {
        Operand a = operand(fetch(step.a()));
        Operand b = operand(fetch(step.b()));
        step.operands().forEach(value -> {
            queue(uses, value).remove();
            releaseIfDead(value);
        });
        Operand result = operand(occupy(freePlace(), step.result()));
        code.alu(step.alu(), result, a, step.alu() == Assembly.Alu.NOT ? Operand.immediate(0) : b);
        finish(step.result());
    }

    /** Stores a new value to the outputs that it drives. They then serve as its copy in data RAM. */
    private void finish(int value) {
        for (int address : outputAddresses.getOrDefault(value, new ArrayDeque<>())) {
            transfer(false, operand(fetch(value)), address);
            addressOf.put(value, address);
        }
        releaseIfDead(value);
    }

    private int fetch(int value) {
        int place = placeOf.getOrDefault(value, NONE);
        if (place == NONE) {
            place = occupy(freePlace(), value);
            transfer(true, operand(place), addressOf.getOrDefault(value, NONE));
        }
        return place;
    }

    private int freePlace() {
        int farthest = 0;
        for (int place = 0; place < BYTES; place++) {
            if (valueIn[place] == NONE) {
                return place;
            }
            farthest = nextUse(valueIn[place]) > nextUse(valueIn[farthest]) ? place : farthest;
        }
        int value = valueIn[farthest];
        if (!addressOf.containsKey(value)) {
            int spill = spills.nextClearBit(0);
            spills.set(spill);
            addressOf.put(value, firstSpill + spill);
            dataBytes = Math.max(dataBytes, firstSpill + spill + 1);
            transfer(false, operand(farthest), firstSpill + spill);
        }
        placeOf.remove(value);
        return farthest;
    }

    private int nextUse(int value) {
        return queue(uses, value).element();
    }

    private int occupy(int place, int value) {
        valueIn[place] = value;
        placeOf.put(value, place);
        return place;
    }

    private void releaseIfDead(int value) {
        if (queue(uses, value).isEmpty()) {
            Integer place = placeOf.remove(value);
            if (place != null) {
                valueIn[place] = NONE;
            }
            if (addressOf.getOrDefault(value, NONE) >= firstSpill) {
                spills.clear(addressOf.getOrDefault(value, NONE) - firstSpill);
            }
        }
    }

    /** An offset is one byte, so a far address needs its page in a register. */
    private void transfer(boolean load, Operand register, int address) {
        int offset = address % PAGE_BYTES;
        if (address >= PAGE_BYTES && address - offset != page) {
            page = address - offset;
            code.constant(PAGE, page);
        }
        Operand base = address < PAGE_BYTES ? ZERO : PAGE;
        if (load) {
            code.load(register, base, offset, 1);
        } else {
            code.store(register, base, offset, 1);
        }
    }

    private static Operand operand(int place) {
        return Operand.registerByte(FIRST_BYTE + place);
    }

    private static Deque<Integer> queue(Map<Integer, Deque<Integer>> queues, int value) {
        return queues.computeIfAbsent(value, _ -> new ArrayDeque<>());
    }
}
