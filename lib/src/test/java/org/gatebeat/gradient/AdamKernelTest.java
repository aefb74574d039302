package org.gatebeat.gradient;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.SplittableRandom;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("kernel")
class AdamKernelTest {
    @Test
    void followsThePapersAlgorithmWithinItsBounds() {
        int count = 37;
        AdamKernel adam = new AdamKernel(count, -0.2f, 0.3f);
        double[] expected = new double[count];
        double[] means = new double[count];
        double[] squares = new double[count];
        SplittableRandom random = new SplittableRandom(6);
        for (int step = 0; step < 60; step++) {
            float[] gradient = new float[adam.parameters.length];
            for (int index = 0; index < count; index++) {
                gradient[index] = (float) random.nextGaussian(index - 18, 9);
                means[index] = 0.9 * means[index] + 0.1 * gradient[index];
                squares[index] = 0.999 * squares[index] + 0.001 * gradient[index] * gradient[index];
                double move = means[index]
                        / (1 - Math.pow(0.9, step + 1))
                        / Math.sqrt(squares[index] / (1 - Math.pow(0.999, step + 1)));
                expected[index] = Math.clamp(expected[index] - 0.01 * move, -0.2, 0.3);
            }
            adam.step(gradient, 0, gradient.length, AdamKernel.corrected(0.01, step), 0);
            assertThat(gradient).containsOnly(0);
        }
        for (int index = 0; index < count; index++) {
            assertThat((double) adam.parameters[index]).isCloseTo(expected[index], within(1e-4));
        }
    }
}
