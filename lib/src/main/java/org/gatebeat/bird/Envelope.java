package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.PriorityQueue;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;

/** Straight lines through points, whose times count seconds from the start of a syllable. It is flat beyond them. */
public final class Envelope {
    /** The least time in which a level may change, so that nothing clicks. */
    static final double RAMP_SECONDS = 0.001;

    private final double[] times;
    private final double[] values;

    /** Takes the arrays over. */
    Envelope(double[] times, double[] values) {
        this.times = times;
        this.values = values;
    }

    public static Envelope constant(double value) {
        return new Envelope(new double[1], new double[] {value});
    }

    /** Through one or more points, given as time, value, time, value and so on, in order of time. */
    public static Envelope through(double... pairs) {
        if (pairs.length == 0 || pairs.length % 2 != 0) {
            throw new BadInputException(
                    "An envelope has %d numbers. Give it one or more pairs of time and value.", pairs.length);
        }
        Envelope envelope = new Envelope(new double[pairs.length / 2], new double[pairs.length / 2]);
        Arrays.setAll(envelope.times, point -> pairs[2 * point]);
        Arrays.setAll(envelope.values, point -> pairs[2 * point + 1]);
        if (IntStream.range(1, envelope.size()).anyMatch(point -> envelope.time(point) < envelope.time(point - 1))) {
            throw new BadInputException("An envelope goes back in time. Put its points in order.");
        }
        return envelope;
    }

    /** The points of {@code curve} at these times, which are put in order and rid of doubles. */
    static Envelope sampling(DoubleUnaryOperator curve, DoubleStream times) {
        double[] sorted = times.sorted().distinct().toArray();
        return new Envelope(sorted, Arrays.stream(sorted).map(curve).toArray());
    }

    public int size() {
        return times.length;
    }

    public double time(int point) {
        return times[point];
    }

    public double value(int point) {
        return values[point];
    }

    /** Its value at any time. */
    public double at(double time) {
        int found = Arrays.binarySearch(times, time);
        return found >= 0 ? values[found] : before(-found - 1, time);
    }

    /** The values at {@code first}, {@code first + step} and so on. */
    double[] sample(double first, double step, int count) {
        double[] samples = new double[count];
        int next = 0;
        for (int index = 0; index < count; index++) {
            double time = first + index * step;
            while (next < times.length && times[next] <= time) {
                next++;
            }
            samples[index] = before(next, time);
        }
        return samples;
    }

    /** Of the line from this point to the next. */
    double slope(int point) {
        double span = times[point + 1] - times[point];
        return span > 0 ? (values[point + 1] - values[point]) / span : 0;
    }

    DoubleStream times() {
        return Arrays.stream(times);
    }

    /** The largest size of any value. */
    double peak() {
        double peak = 0;
        for (double value : values) {
            peak = Math.max(peak, Math.abs(value));
        }
        return peak;
    }

    Envelope scaled(double factor) {
        return new Envelope(
                times, Arrays.stream(values).map(value -> value * factor).toArray());
    }

    Envelope shifted(double seconds) {
        return new Envelope(times().map(time -> time + seconds).toArray(), values);
    }

    Envelope without(int point) {
        int[] kept = IntStream.range(0, size()).filter(other -> other != point).toArray();
        return new Envelope(
                Arrays.stream(kept).mapToDouble(this::time).toArray(),
                Arrays.stream(kept).mapToDouble(this::value).toArray());
    }

    /**
     * With at most {@code count} points: the ends, one between, and then in turn whichever the lines so far miss most.
     */
    Envelope thinned(int count) {
        if (size() <= count) {
            return this;
        }
        DoubleStream.Builder kept = DoubleStream.builder().add(times[0]).add(times[size() - 1]);
        PriorityQueue<Gap> gaps = new PriorityQueue<>(Comparator.comparingDouble(gap -> -gap.miss));
        gaps.add(gap(0, size() - 1));
        for (int added = 2; added < count && (added == 2 || gaps.element().miss > 0); added++) {
            Gap widest = gaps.remove();
            kept.add(times[widest.furthest]);
            gaps.add(gap(widest.from, widest.furthest));
            gaps.add(gap(widest.furthest, widest.to));
        }
        return sampling(this::at, kept.build().limit(count));
    }

    /** A line between two points, and the point that it misses most. With none between them the miss is negative. */
    private record Gap(int from, int to, int furthest, double miss) {}

    private Gap gap(int from, int to) {
        Gap gap = new Gap(from, to, from, -1);
        double slope = (values[to] - values[from]) / Math.max(times[to] - times[from], Numbers.GAP_SECONDS);
        for (int point = from + 1; point < to; point++) {
            double miss = Math.abs(values[from] + slope * (times[point] - times[from]) - values[point]);
            gap = miss > gap.miss ? new Gap(from, to, point, miss) : gap;
        }
        return gap;
    }

    /** Backwards, within a syllable of this length. */
    Envelope reversed(double seconds) {
        return sampling(time -> at(seconds - time), times().map(time -> seconds - time));
    }

    /** This envelope, but with the points of {@code other} between two times. */
    Envelope spliced(Envelope other, double from, double to) {
        return sampling(
                time -> time < from || time > to ? at(time) : other.at(time),
                DoubleStream.concat(
                        times().filter(time -> time < from || time > to),
                        DoubleStream.concat(
                                DoubleStream.of(from, to), other.times().filter(time -> time > from && time < to))));
    }

    /** With its times in order from {@code from} to {@code to}, and {@code gap} apart where there is room. */
    Envelope spread(double from, double to, double gap) {
        double room = Math.min(gap, (to - from) / Math.max(1, size() - 1));
        double[] spread = times.clone();
        for (int point = 0; point < spread.length; point++) {
            spread[point] = Math.max(spread[point], point == 0 ? from : spread[point - 1] + room);
        }
        for (int point = spread.length - 1; point >= 0; point--) {
            spread[point] = Math.min(spread[point], point == spread.length - 1 ? to : spread[point + 1] - room);
        }
        return new Envelope(spread, values);
    }

    /** With its points clear of each other and of the ends of a syllable, as those of a level must be. */
    Envelope ramped(double seconds) {
        double gap = Math.min(RAMP_SECONDS, seconds / (size() + 1));
        return spread(gap, seconds - gap, gap);
    }

    /** The course of a level: from silence at the start of its syllable, through its points, to silence at the end. */
    Envelope gated(double seconds) {
        Envelope gated = new Envelope(new double[size() + 2], new double[size() + 2]);
        System.arraycopy(ramped(seconds).times, 0, gated.times, 1, size());
        System.arraycopy(values, 0, gated.values, 1, size());
        gated.times[size() + 1] = seconds;
        return gated;
    }

    /** Undoes {@link #gated}. */
    Envelope inner() {
        return new Envelope(Arrays.copyOfRange(times, 1, size() - 1), Arrays.copyOfRange(values, 1, size() - 1));
    }

    /** Undoes {@link #through}. */
    double[] pairs() {
        double[] pairs = new double[2 * size()];
        Arrays.setAll(pairs, index -> (index % 2 == 0 ? times : values)[index / 2]);
        return pairs;
    }

    /** Each point as its time and its value. */
    public List<List<Double>> points() {
        List<List<Double>> points = new ArrayList<>();
        for (int point = 0; point < size(); point++) {
            points.add(List.of(times[point], values[point]));
        }
        return points;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Envelope that && Arrays.equals(times, that.times) && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return 31 * Arrays.hashCode(times) + Arrays.hashCode(values);
    }

    @Override
    public String toString() {
        return points().toString();
    }

    private double before(int next, double time) {
        if (next == 0 || next == times.length) {
            return values[Math.max(0, next - 1)];
        }
        return values[next - 1] + slope(next - 1) * (time - times[next - 1]);
    }
}
