package org.gatebeat.gradient;

import java.util.List;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * The sizes of an LSTM.
 *
 * @param fields the number of tokens of each input field. A step takes one of each, and sums their embeddings.
 * @param heads the number of classes of each output head
 * @param embedding a multiple of 16
 * @param hidden the units of each layer, a multiple of 16
 */
public record LstmShape(List<Integer> fields, List<Integer> heads, int embedding, int hidden, int layers) {
    public LstmShape {
        fields = List.copyOf(fields);
        heads = List.copyOf(heads);
        Limits.within("The number of input fields", fields.size(), 1, Limits.LSTM_FIELDS);
        Limits.within("The number of heads", heads.size(), 1, Limits.LSTM_FIELDS);
        Stream.concat(fields.stream(), heads.stream())
                .forEach(size -> Limits.within("The size of a vocabulary", size, 1, Limits.LSTM_TOKENS));
        requireUnits("The number of hidden units", hidden);
        requireUnits("The width of the embedding", embedding);
        Limits.within("The number of layers", layers, 1, Limits.LAYERS);
        Limits.within(
                "The number of parameters", count(fields, heads, embedding, hidden, layers), 1, Limits.LSTM_PARAMETERS);
    }

    /** The number of weights and biases. */
    public long parameters() {
        return count(fields, heads, embedding, hidden, layers);
    }

    /** The tokens of all fields together. */
    int vocabulary() {
        return sum(fields);
    }

    int gates() {
        return LstmKernel.GATES * hidden;
    }

    /** How many numbers a layer takes in. */
    int inputs(int layer) {
        return layer == 0 ? embedding : hidden;
    }

    int classes(int head) {
        if (head < 0 || head >= heads.size()) {
            throw new IllegalArgumentException("There is no head " + head + " among " + heads.size());
        }
        return heads.get(head);
    }

    /** The classes of a head, rounded up to whole vectors. */
    int paddedClasses(int head) {
        return Math.ceilDiv(classes(head), AdamKernel.BUNDLE) * AdamKernel.BUNDLE;
    }

    private static long count(List<Integer> fields, List<Integer> heads, long embedding, long hidden, int layers) {
        long perGate = embedding + (2 * layers - 1) * hidden + layers;
        return sum(fields) * embedding + LstmKernel.GATES * hidden * perGate + sum(heads) * (hidden + 1);
    }

    private static int sum(List<Integer> sizes) {
        return sizes.stream().mapToInt(size -> size).sum();
    }

    /** Refuses a width that no layer or embedding can have. */
    public static void requireUnits(String what, int units) {
        if (Limits.within(what, units, AdamKernel.BUNDLE, Limits.LSTM_UNITS) % AdamKernel.BUNDLE != 0) {
            throw new BadInputException("%s is %d, but must be a multiple of %d.", what, units, AdamKernel.BUNDLE);
        }
    }
}
