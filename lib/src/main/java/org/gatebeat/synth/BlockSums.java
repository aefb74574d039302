package org.gatebeat.synth;

/** The sum of any aligned block of some numbers, and the sum of their sizes, in a time that does not grow with it. */
final class BlockSums {
    /** Running totals are kept at every 2^this numbers, and shorter blocks are added up when asked for. */
    private static final int STRIDE_LEVEL = 5;

    private final float[] numbers;
    private final double[] sums;
    private final double[] sizes;

    BlockSums(float[] numbers) {
        this.numbers = numbers;
        sums = new double[(numbers.length >> STRIDE_LEVEL) + 1];
        sizes = new double[sums.length];
        for (int stride = 1; stride < sums.length; stride++) {
            int at = (stride - 1) << STRIDE_LEVEL;
            sums[stride] = sums[stride - 1] + sumOf(numbers, at, 1 << STRIDE_LEVEL);
            sizes[stride] = sizes[stride - 1] + sizeOf(numbers, at, 1 << STRIDE_LEVEL);
        }
    }

    float[] numbers() {
        return numbers;
    }

    /** Of the 2^level numbers from {@code at}. */
    double sum(int at, int level) {
        return level < STRIDE_LEVEL ? sumOf(numbers, at, 1 << level) : between(sums, at, level);
    }

    double size(int at, int level) {
        return level < STRIDE_LEVEL ? sizeOf(numbers, at, 1 << level) : between(sizes, at, level);
    }

    static float sizeOf(float[] numbers, int at, int length) {
        float size = 0;
        for (int index = at; index < at + length; index++) {
            size += Math.abs(numbers[index]);
        }
        return size;
    }

    private static float sumOf(float[] numbers, int at, int length) {
        float sum = 0;
        for (int index = at; index < at + length; index++) {
            sum += numbers[index];
        }
        return sum;
    }

    private static double between(double[] totals, int at, int level) {
        return totals[(at + (1 << level)) >> STRIDE_LEVEL] - totals[at >> STRIDE_LEVEL];
    }
}
