package org.gatebeat.bird;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;

/**
 * An echo of a whole patch. Together they are the place where the bird was heard.
 *
 * @param delay in seconds
 * @param gain times the level. A negative one inverts the echo.
 * @param spread 0 for a single copy, or else the seconds over which fainter copies of that power in all are scattered
 */
public record Reflection(double delay, double gain, double spread) {
    /** Of one patch. */
    static final int MOST = 64;

    /** The longest delay, and the longest spread. */
    static final double LONGEST_SECONDS = 1;

    static final double LOUDEST = 1;

    private static final int COPIES = 16;

    /**
     * Scattered copies lie whole multiples of this many samples apart, so that a search at a lower rate has them too.
     */
    private static final int GRID = 8;

    /** One copy of a sound, this many samples later at the rate of patches. */
    record Tap(int frames, double gain) {}

    public Reflection {
        if (!(delay >= 0
                && delay <= LONGEST_SECONDS
                && spread >= 0
                && spread <= LONGEST_SECONDS
                && Math.abs(gain) <= LOUDEST)) {
            throw new BadInputException(
                    "An echo has the delay %s, gain %s and spread %s. Keep the times from 0 to 1, and the gain from -1 to 1.",
                    delay, gain, spread);
        }
    }

    /** The numbers that these take in a file. */
    static int parameters(List<Reflection> echoes) {
        return echoes.stream().mapToInt(echo -> echo.spread > 0 ? 3 : 2).sum();
    }

    static List<Tap> taps(List<Reflection> echoes) {
        return echoes.stream()
                .flatMap(echo -> echo.taps().stream())
                .sorted(Comparator.comparingInt(Tap::frames))
                .toList();
    }

    /** The seconds for which these go on after a sound has ended. */
    static double ring(List<Reflection> echoes) {
        return echoes.stream()
                .mapToDouble(echo -> echo.delay + echo.spread)
                .max()
                .orElse(0);
    }

    /** Scattered ones are uneven in time and sign, so that they have no pitch of their own. */
    List<Tap> taps() {
        int first = (int) Math.round(delay * Patch.RATE);
        if (spread == 0) {
            return List.of(new Tap(first, gain));
        }
        return IntStream.range(0, COPIES)
                .mapToObj(copy -> {
                    double share = (copy + copy * copy * copy % (COPIES + 1) / (COPIES + 1.0)) / COPIES;
                    double sign = Integer.bitCount(copy) % 2 == 0 ? 1 : -1;
                    return new Tap(
                            first + GRID * (int) (share * spread * Patch.RATE / GRID), sign * gain / Math.sqrt(COPIES));
                })
                .toList();
    }

    /** With another gain, which is held within its range. */
    Reflection withGain(double other) {
        return new Reflection(delay, Math.clamp(other, -LOUDEST, LOUDEST), spread);
    }

    /** As a file holds it, which is finely enough to keep each copy on its sample. */
    Reflection rounded() {
        return new Reflection(Math.round(delay * 1e6) / 1e6, Role.PARTIAL.rounded(gain), Role.TIME.rounded(spread));
    }
}
