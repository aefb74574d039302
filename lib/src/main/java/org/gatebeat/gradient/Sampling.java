package org.gatebeat.gradient;

import java.util.Arrays;
import java.util.random.RandomGenerator;
import org.gatebeat.job.BadInputException;

/**
 * How a token is drawn from probabilities.
 *
 * @param temperature below 1 favours the likely tokens, and 0 always takes the likeliest
 * @param topP only the likeliest tokens that together have this share are drawn from
 */
public record Sampling(double temperature, double topP) {
    /** Draws by the model's own probabilities. */
    public static final Sampling PLAIN = new Sampling(1, 1);

    public Sampling {
        if (!(temperature >= 0 && Double.isFinite(temperature))) {
            throw new BadInputException("The temperature is %s, but must be a number from 0 up.", temperature);
        }
        if (!(topP > 0 && topP <= 1)) {
            throw new BadInputException("The top-p is %s, but must be above 0 and at most 1.", topP);
        }
    }

    /** Draws a token. The weights need not sum to 1, but one must be above 0. */
    public int draw(float[] weights, RandomGenerator random) {
        int likeliest = 0;
        for (int token = 1; token < weights.length; token++) {
            likeliest = weights[token] > weights[likeliest] ? token : likeliest;
        }
        if (weights.length == 0 || !(weights[likeliest] > 0)) {
            throw new IllegalArgumentException("No token has any weight");
        }
        if (temperature == 0) {
            return likeliest;
        }
        float[] tempered = temperature == 1 ? weights : tempered(weights, weights[likeliest]);
        float least = topP == 1 ? 0 : leastKept(tempered);
        double left = random.nextDouble() * sumFrom(least, tempered);
        for (int token = 0; token < tempered.length; token++) {
            left -= tempered[token] >= least ? tempered[token] : 0;
            if (left < 0) {
                return token;
            }
        }
        return likeliest;
    }

    private float[] tempered(float[] weights, double most) {
        float[] tempered = new float[weights.length];
        for (int token = 0; token < weights.length; token++) {
            tempered[token] = (float) StrictMath.exp(StrictMath.log(weights[token] / most) / temperature);
        }
        return tempered;
    }

    private float leastKept(float[] weights) {
        float[] sorted = weights.clone();
        Arrays.sort(sorted);
        int place = sorted.length - 1;
        for (double left = topP * sumFrom(0, sorted); place > 0 && left > sorted[place]; place--) {
            left -= sorted[place];
        }
        return sorted[place];
    }

    private static double sumFrom(float least, float[] weights) {
        double sum = 0;
        for (float weight : weights) {
            sum += weight >= least ? weight : 0;
        }
        return sum;
    }
}
