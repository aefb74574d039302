package org.gatebeat.bird;

import org.gatebeat.audio.SpectralLoss;

/** What a fit makes small. */
public enum Loss {
    /** Magnitudes and decibels of spectra at four sizes of window. */
    SPECTRAL,
    /** Mel bands and pitch classes. */
    MEL,
    /** The pixels of a spectrogram. */
    IMAGE,
    /** The distance between envelopes, for a target that is itself a patch. */
    ENVELOPE;

    /** What compares sounds for it, which must not be {@link #ENVELOPE}. */
    SpectralLoss against(Call call, int overlap) {
        SpectralLoss.Kind kind = SpectralLoss.Kind.valueOf(name());
        return new SpectralLoss(kind, call.samples, call.rate, call.background, overlap);
    }
}
