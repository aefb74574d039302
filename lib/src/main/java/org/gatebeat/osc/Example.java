package org.gatebeat.osc;

import java.util.stream.IntStream;

/** One row of inputs, and the outputs that are wanted for it. An output that was not recorded is NaN. */
final class Example {
    private final float[] inputs;
    private final float[] outputs;

    Example(float[] inputs, float[] outputs) {
        this.inputs = inputs.clone();
        this.outputs = outputs.clone();
    }

    int inputs() {
        return inputs.length;
    }

    int outputs() {
        return outputs.length;
    }

    float input(int index) {
        return inputs[index];
    }

    float output(int index) {
        return outputs[index];
    }

    boolean teaches(int output) {
        return !Float.isNaN(outputs[output]);
    }

    boolean teachesAny() {
        return IntStream.range(0, outputs.length).anyMatch(this::teaches);
    }

    Example without(int output) {
        Example less = new Example(inputs, outputs);
        less.outputs[output] = Float.NaN;
        return less;
    }

    /** The example that lies {@code share} of the way to {@code other}. */
    Example towards(Example other, float share) {
        return new Example(mix(inputs, other.inputs, share), mix(outputs, other.outputs, share));
    }

    private static float[] mix(float[] from, float[] to, float share) {
        float[] mixed = new float[from.length];
        for (int index = 0; index < mixed.length; index++) {
            mixed[index] = (float) (from[index] + ((double) to[index] - from[index]) * share);
        }
        return mixed;
    }
}
