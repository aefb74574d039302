/* Reads the log-mel stage, the dense front and the oscillator bank, as docs/gates-format.md specifies them. */
#ifndef GATEBEAT_STAGES_H
#define GATEBEAT_STAGES_H

#include "gatebeat_math.h"

/* The same as in the Java classes Limits, LogMel and Bank. */
enum {
    GB_MAX_MEL_DIVISIONS = 256,
    GB_MAX_CLIP_SECONDS = 600,
    GB_MAX_DB = 200,
    GB_MAX_UNITS = 1 << 12,
    GB_MAX_WEIGHTS = 1 << 24,
    GB_MAX_VOICES = 1 << 16,
    GB_MIN_HOP = 4,
    GB_MAX_STEP = 1024
};

static inline double gb_read_between(gb_reader *in, double least, double most) {
    double value = gb_read_real(in);
    return gb_require(in, value >= least && value <= most, "a real number is out of range. Save the file again.")
               ? value
               : least;
}

static inline void gb_read_mel(gb_reader *in, gb_mel *mel) {
    const double knee = 700;
    const double shortest = 0.001;
    mel->bands = gb_read_number(in, 1, GB_MAX_MEL_DIVISIONS);
    mel->slices = gb_read_number(in, 1, GB_MAX_MEL_DIVISIONS);
    double low = gb_read_between(in, 0, (double)GB_MAX_RATE);
    double high = gb_read_between(in, 1, (double)GB_MAX_RATE);
    gb_require(in, low <= high - 1, "its bands have no width. Save the file again.");
    mel->window = gb_read_between(in, shortest, 1);
    mel->hop = gb_read_between(in, shortest, 1);
    mel->longest = gb_read_between(in, shortest, (double)GB_MAX_CLIP_SECONDS);
    mel->silence = gb_exp(-gb_read_between(in, 0, (double)GB_MAX_DB) / GB_DB_PER_LN);
    mel->floor = gb_exp(-gb_read_between(in, 0, (double)GB_MAX_DB) / GB_DB_PER_LN);
    double *corners = (double *)gb_allocate(in, mel->bands + 2, sizeof *corners);
    double step = gb_log((knee + high) / (knee + low)) / (mel->bands + 1);
    for (uint32_t at = 0; corners != NULL && at < mel->bands + 2; at++) {
        corners[at] = (knee + low) * gb_exp(at * step) - knee;
    }
    mel->corners = corners;
}

static inline const float *gb_read_singles(gb_reader *in, uint32_t most, uint32_t *count) {
    *count = gb_read_count(in, most, sizeof(float));
    gb_require(in, *count > 0, "a list is empty. Save the file again.");
    float *values = (float *)gb_allocate(in, *count, sizeof *values);
    for (uint32_t at = 0; values != NULL && at < *count; at++) {
        values[at] = gb_read_single(in);
    }
    return values;
}

static inline void gb_read_front(gb_reader *in, gb_front *front) {
    const char *misfit = "its layers do not fit together. Save the file again.";
    front->depth = gb_read_number(in, 1, GB_MAX_DEPTH);
    uint32_t inputs = front->inputs;
    for (uint32_t at = 0; at < front->depth; at++) {
        gb_layer *layer = &front->layers[at];
        uint32_t weights = 0;
        layer->biases = gb_read_singles(in, GB_MAX_UNITS, &layer->units);
        layer->weights = gb_read_singles(in, GB_MAX_WEIGHTS, &weights);
        gb_require(in, weights == (uint64_t)inputs * layer->units, misfit);
        inputs = layer->units;
        front->units += layer->units;
    }
    const float *singles = gb_read_singles(in, GB_MAX_INPUT_BITS, &front->bits);
    double *thresholds = (double *)gb_allocate(in, front->bits, sizeof *thresholds);
    for (uint32_t at = 0; singles != NULL && thresholds != NULL && at < front->bits; at++) {
        thresholds[at] = singles[at];
    }
    front->thresholds = thresholds;
    front->last_units = inputs;
    gb_require(in, inputs > 0 && front->bits % inputs == 0, misfit);
}

static inline void gb_read_bank(gb_reader *in, gb_circuit *circuit) {
    uint32_t hop = circuit->hop = gb_read_number(in, GB_MIN_HOP, GB_MAX_FFT);
    gb_require(in, (hop & (hop - 1)) == 0, "its hop is not a power of two. Save the file again.");
    gb_read_number(in, circuit->group_count,
                   circuit->group_count < GB_MAX_VOICES ? circuit->group_count : (uint32_t)GB_MAX_VOICES);
    for (uint32_t at = 0; !in->failed && at < circuit->group_count; at++) {
        gb_group *voice = &circuit->groups[at];
        voice->partial = gb_read_number(in, 0, hop - 1);
        voice->noise = gb_read_number(in, 0, hop - voice->partial);
        voice->offset = 0;
        voice->step = gb_read_single(in);
        gb_require(in, voice->step >= -(double)GB_MAX_STEP && voice->step <= (double)GB_MAX_STEP,
                   "a voice is too loud. Save the file again.");
    }
    float *fade = (float *)gb_allocate(in, hop, sizeof *fade);
    for (uint32_t at = 0; fade != NULL && at < hop; at++) {
        double arch = gb_turn(GB_PI * (at + 0.5) / (2 * hop)).im;
        fade[at] = (float)gb_turn(GB_PI / 2 * arch * arch).im;
    }
    circuit->fade = fade;
}

#endif
