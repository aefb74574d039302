package org.gatebeat.bird;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** A patch's echoes at one rate, as a filter that also lets the direct sound through. Threads may share it. */
final class Room {
    final List<Reflection> echoes;

    /** The longest delay, in samples. */
    final int ring;

    private final int[] delays;
    private final float[] gains;

    /** The same from the last to the first, with the delays negated. */
    private final int[] leads;

    private final float[] leadGains;

    Room(List<Reflection> echoes, double rate) {
        this.echoes = List.copyOf(echoes);
        List<Reflection.Tap> taps = new ArrayList<>(Reflection.taps(echoes));
        taps.addFirst(new Reflection.Tap(0, 1));
        delays = taps.stream().mapToInt(tap -> frames(tap, rate)).toArray();
        gains = new float[delays.length];
        leads = new int[delays.length];
        leadGains = new float[delays.length];
        for (int tap = 0, mirror = delays.length - 1; tap < delays.length; tap++, mirror--) {
            gains[tap] = (float) taps.get(tap).gain();
            leads[mirror] = -delays[tap];
            leadGains[mirror] = gains[tap];
        }
        ring = delays[delays.length - 1];
    }

    static int frames(Reflection.Tap tap, double rate) {
        return (int) Math.round(tap.frames() * rate / Patch.RATE);
    }

    /** Adds to a span of {@code wet} what is heard there of a span of {@code dry}. */
    void add(EchoKernel kernel, float[] dry, Span sounding, float[] wet, Span wanted) {
        kernel.add(dry, sounding, leads, leadGains, wet, wanted);
    }

    /** The transpose of {@link #add}: from the slopes for wet samples to those for dry ones. */
    void addBack(EchoKernel kernel, float[] wet, Span sloping, float[] dry, Span wanted) {
        kernel.add(wet, sloping, delays, gains, dry, wanted);
    }

    /** Fills {@code wet} with what is heard of all of {@code dry}. */
    void fill(EchoKernel kernel, float[] dry, float[] wet) {
        Arrays.fill(wet, 0);
        add(kernel, dry, Span.of(dry), wet, Span.of(wet));
    }
}
