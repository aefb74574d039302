package org.gatebeat.lofi;

import java.util.Arrays;
import java.util.EnumMap;
import java.util.Map;
import java.util.Objects;
import org.gatebeat.audio.Biquad;
import org.gatebeat.audio.Echo;
import org.gatebeat.audio.Reverb;
import org.gatebeat.audio.Stereo;
import org.gatebeat.audio.TapeWow;

/** The mixing desk: a bus for each stem, and the effects on their way to the output. It is linear, so stems add up. */
final class Desk {
    private static final double KEYS_ROOM = 0.32;
    private static final double MELODY_ROOM = 0.55;
    private static final double DRUMS_ROOM = 0.1;
    private static final double ECHO = 0.3;
    private static final double ECHO_BEATS = 0.75;
    private static final double TREMOLO_BEATS = 0.5;
    private static final double FULL_DUCK_AT = 0.3;
    private static final double DUCK_RECOVERY = StrictMath.exp(-Band.BLOCK_SECONDS / 0.14);

    /** The share of the way to its goal that a control moves in a block. */
    private static final double DUCK_SPEED = 0.4;

    private static final double FILTER_SPEED = 0.06;

    /** Keeps a level that is left to fall from becoming a slow subnormal number. */
    private static final double FLOOR = 1e-12;

    private final Tone tone;
    private final Map<Stem, Stereo> buses = new EnumMap<>(Stem.class);
    private final Echo echo;
    private final Reverb room;
    private final TapeWow tape;
    private final Biquad roomLows;
    private final Biquad kickBand;
    private final Biquad dust;
    private final Biquad muffle;
    private final Biquad treble;
    private final Biquad rumble;
    private final float[] send;
    private double cutoff;
    private double sway;
    private double kick;
    private double ducked;

    Desk(Tone tone, int stride) {
        this.tone = tone;
        double rate = (double) Band.RATE / stride;
        int frames = Band.BLOCK / stride;
        Arrays.stream(Stem.values()).forEach(stem -> buses.put(stem, new Stereo(frames)));
        echo = new Echo(ECHO_BEATS * tone.beatSeconds(), rate, frames);
        room = new Reverb(tone.roomSeconds(), rate, frames);
        tape = new TapeWow(tone.wowCents(), rate);
        roomLows = new Biquad(rate).highPass(260, Biquad.FLAT);
        kickBand = new Biquad(rate).lowPass(120, Biquad.FLAT);
        dust = new Biquad(rate).lowPass(2600 + 0.6 * tone.cutoff(), Biquad.FLAT);
        cutoff = tone.cutoffAt(0);
        muffle = new Biquad(rate).lowPass(cutoff, Biquad.FLAT);
        treble = new Biquad(rate).lowPass(3500 + 0.9 * tone.cutoff(), Biquad.FLAT);
        rumble = new Biquad(rate).highPass(28, Biquad.FLAT);
        send = new float[frames];
    }

    Stereo bus(Stem stem) {
        return Objects.requireNonNull(buses.get(stem));
    }

    /** Mixes the block that starts at {@code seconds} into interleaved {@code frames}, and clears the buses. */
    void mix(double seconds, boolean drumsHeard, double gain, float[] frames) {
        Stereo mix = bus(Stem.KEYS);
        Stereo melody = bus(Stem.MELODY);
        Stereo bass = bus(Stem.BASS);
        Stereo drums = bus(Stem.DRUMS);
        double duckedBefore = ducked;
        followKick(drums);
        if (!drumsHeard) {
            drums.clear();
        }
        dust.filter(drums);
        double swayBefore = sway;
        sway = tone.tremolo() * StrictMath.sin(2 * Math.PI * (seconds / tone.beatSeconds() / TREMOLO_BEATS % 1));
        mix.balance(swayBefore, sway);
        echo.apply(melody, ECHO);

        Arrays.fill(send, 0);
        mix.addTo(send, KEYS_ROOM);
        melody.addTo(send, MELODY_ROOM);
        drums.addTo(send, DRUMS_ROOM);
        roomLows.filter(send);
        mix.add(melody, 1);
        room.add(send, mix);

        moveFilter(seconds);
        muffle.filter(mix);
        mix.add(bass, 1);
        tape.apply(mix);
        mix.scale(1 - duckedBefore, 1 - ducked);
        mix.add(drums, 1);
        mix.add(bus(Stem.AMBIENCE), 1);
        treble.filter(mix);
        rumble.filter(mix);
        mix.scale(gain, gain);
        mix.interleave(frames);
        buses.values().forEach(Stereo::clear);
    }

    private void followKick(Stereo drums) {
        Arrays.fill(send, 0);
        drums.addTo(send, 1);
        kickBand.filter(send);
        kick = Math.max(Stereo.peak(send, send.length), kick * DUCK_RECOVERY + FLOOR);
        ducked += DUCK_SPEED * (tone.ducking() * Math.min(1, kick / FULL_DUCK_AT) - ducked);
    }

    private void moveFilter(double seconds) {
        double gap = tone.cutoffAt(seconds) - cutoff;
        if (Math.abs(gap) > 1) {
            cutoff += FILTER_SPEED * gap;
            muffle.lowPass(cutoff, Biquad.FLAT);
        }
    }
}
