package org.gatebeat.sid.compose;

import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.stream.IntStream;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.gradient.Holdout;
import org.gatebeat.gradient.Lstm;
import org.gatebeat.gradient.LstmOptions;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.TuneSound;
import org.gatebeat.sid.machine.Video;

/** Tunes as their sound, in 8-bit mu-law samples at 22,050 Hz. */
public final class Samples implements Representation<MuLawSound> {
    private static final NextToken TOKENS = NextToken.plain(MuLawSound.CODES, 64, 192);
    private static final int PIECE_SAMPLES = 2048;
    private static final int JUDGED_PIECES = 128;
    private static final int PRIME_FRAMES = 100;

    /** Most of it goes on the search for a shared passage. */
    private static final int BYTES_A_SAMPLE = 200;

    @Override
    public String name() {
        return "samples";
    }

    @Override
    public String unit() {
        return "samples";
    }

    /** Five seconds, so that the samples that can be learned in minutes come from many tunes. */
    @Override
    public int frames() {
        return 250;
    }

    @Override
    public double seconds() {
        return 5;
    }

    @Override
    public boolean packs() {
        return false;
    }

    @Override
    public MuLawSound read(Tune tune, int frames) {
        int length = (int) Math.ceil(frames / Video.PAL.frameRate() * MuLawSound.RATE);
        Sound sound = Sounds.take(Sounds.resample(Sounds.mono(new TuneSound(tune)), MuLawSound.RATE), length);
        MuLawSound samples = MuLawSound.of(Sounds.monoSamples(sound, length));
        if (Trial.soundingShare(samples) == 0) {
            throw Unusable.because("silent");
        }
        return samples;
    }

    @Override
    public Course prepare(Holdout<MuLawSound> tunes, Job job) {
        long samples = tunes.training().stream().mapToLong(MuLawSound::length).sum();
        return new Course(
                TOKENS.shape(),
                Map.of(),
                TOKENS.pieces(tunes.training(), PIECE_SAMPLES, Integer.MAX_VALUE),
                TOKENS.pieces(tunes.validation(), PIECE_SAMPLES, JUDGED_PIECES),
                LstmOptions.of(Math.clamp(samples / 500, 300, 6000)).withLearningRate(0.006));
    }

    @Override
    public Draft generate(Lstm model, Request request, SplittableRandom random, BooleanSupplier stopped) {
        NextToken.Stream stream = TOKENS.stream(model, request.sampling(), random);
        request.prime().map(tune -> read(tune, PRIME_FRAMES)).ifPresent(prime -> stream.prime(prime, prime.length()));
        int length = (int) Math.max(1, Math.round(request.seconds() * MuLawSound.RATE));
        Limits.requireHeap("Composing so many samples", (long) BYTES_A_SAMPLE * length);
        MuLawSound sound = new MuLawSound(IntStream.generate(stream::draw)
                .limit(length)
                .takeWhile(_ -> !stopped.getAsBoolean())
                .toArray());
        return Draft.of(new Draft.Audio(sound), sound.units());
    }

    @Override
    public Map<String, Double> measure(Lstm model, List<MuLawSound> validation, Job job) {
        return Map.of(
                "nats_per_sample",
                model.loss(TOKENS.pieces(validation, 16 * PIECE_SAMPLES, Integer.MAX_VALUE), job)
                        .perTarget());
    }
}
