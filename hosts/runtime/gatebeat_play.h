/* Audio blocks: a synth on its own clock, or any circuit driven by signals. */
#ifndef GATEBEAT_PLAY_H
#define GATEBEAT_PLAY_H

#include "gatebeat_rows.h"

/* Above this many ticks for each of the host's frames, only one of them is computed. That bounds the cost. */
enum { GB_MAX_AVERAGED = 16 };

static inline void gb_silence(const gb_signals *out, uint32_t channel, size_t first, size_t frames) {
    for (size_t frame = first; frame < first + frames; frame++) {
        out->channels[channel][frame * out->stride] = 0;
    }
}

/* Writes the tile that ran last to the host's channels. */
static inline void gb_write_signals(gb_machine *machine, const gb_signals *out, size_t first) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    for (uint32_t channel = 0, output = 0; channel < out->count; channel++) {
        if (channel < circuit->outputs || circuit->output == GB_AUDIO) {
            gb_write_results(machine, output, out->channels[channel] + first * out->stride, out->stride);
            output = output + 1 < circuit->outputs ? output + 1 : 0;
        } else {
            gb_silence(out, channel, first, machine->tile.rows);
        }
    }
}

static inline void gb_process(gb_machine *machine, const gb_signals *in, const gb_signals *out, size_t frames) {
    for (uint32_t channel = 0; machine == NULL && channel < out->count; channel++) {
        gb_silence(out, channel, 0, frames);
    }
    for (gb_rows rows = {NULL, in, 0}; machine != NULL && rows.first < frames; rows.first += machine->tile.rows) {
        gb_begin_tile(&machine->tile, frames - rows.first);
        gb_set_rows(machine, &rows);
        gb_run_rows(machine);
        gb_write_signals(machine, out, rows.first);
    }
}

/* Frames at a circuit's rate. `frame` moves on by `ticks`, which is 0 or 1, and gives the frame that it is then at. */
typedef struct {
    const gb_sample *(*frame)(void *state, int ticks);
    void *state;
    uint32_t channels;
} gb_stream;

static inline void gb_mix(const gb_sample *samples, uint32_t channels, gb_sample weight, int onto,
                          const gb_signals *out, size_t frame) {
    for (uint32_t channel = 0, source = 0; channel < out->count; channel++) {
        gb_sample *sample = &out->channels[channel][frame * out->stride];
        *sample = weight * samples[source] + (onto ? *sample : 0);
        source = source + 1 < channels ? source + 1 : 0;
    }
}

/* Each frame is the mean of the stream's staircase over that frame's time, so there is no delay, and equal rates or
 * a whole multiple give the exact samples. A tick lasts `host_rate` units and a frame `rate` units, which keeps whole
 * rates free of rounding. `*spent` starts at 0, and carries the used part of a tick from block to block. */
GB_KERNEL void gb_resample(gb_stream stream, double rate, double host_rate, double *spent, const gb_signals *out,
                           size_t frames) {
    const gb_sample *samples = stream.frame(stream.state, 0);
    double room = *spent < host_rate ? host_rate - *spent : 0;
    for (size_t frame = 0; frame < frames; frame++) {
        double left = rate;
        int onto = 0;
        for (; left > room; onto = 1) {
            gb_mix(samples, stream.channels, (gb_sample)(room / rate), onto, out, frame);
            left -= room;
            room = host_rate;
            samples = stream.frame(stream.state, 1);
        }
        gb_mix(samples, stream.channels, (gb_sample)(onto ? left / rate : 1), onto, out, frame);
        room -= left;
        if (room <= 0) {
            room = host_rate;
            samples = stream.frame(stream.state, 1);
        }
    }
    *spent = host_rate - room;
}

GB_APART void gb_fill_samples(gb_machine *machine) {
    uint32_t channels = gb_circuit_of(machine)->outputs;
    gb_begin_tile(&machine->tile, GB_ROWS);
    uint32_t *times = gb_input(&machine->tile, 0);
    machine->cached = machine->tick / GB_ROWS;
    uint32_t first = (uint32_t)(machine->cached * GB_ROWS);
    for (uint32_t row = 0; row < GB_ROWS; row++) {
        times[row] = first + row;
    }
    gb_run_rows(machine);
    for (uint32_t channel = 0; channel < channels; channel++) {
        gb_write_results(machine, channel, machine->samples + channel, channels);
    }
}

static inline const gb_sample *gb_present_frame(gb_machine *machine) {
    if (machine->tick / GB_ROWS != machine->cached) {
        gb_fill_samples(machine);
    }
    return machine->samples + (size_t)(machine->tick % GB_ROWS) * gb_circuit_of(machine)->outputs;
}

static inline const gb_sample *gb_forwards(void *state, int ticks) {
    gb_machine *machine = (gb_machine *)state;
    if (ticks && ++machine->tick == gb_circuit_of(machine)->loop) {
        machine->tick = 0;
    }
    return gb_present_frame(machine);
}

static inline const gb_sample *gb_backwards(void *state, int ticks) {
    gb_machine *machine = (gb_machine *)state;
    if (ticks) {
        machine->tick = (machine->tick == 0 ? gb_circuit_of(machine)->loop : machine->tick) - 1;
    }
    return gb_present_frame(machine);
}

/* Takes one tick for each frame, `pace` ticks apart. */
static inline void gb_skim(gb_machine *machine, double pace, double host_rate, const gb_signals *out, size_t frames) {
    uint64_t loop = gb_circuit_of(machine)->loop;
    double time = (double)machine->tick + machine->spent / host_rate;
    gb_tile *tile = &machine->tile;
    for (size_t first = 0; first < frames; first += tile->rows) {
        gb_begin_tile(tile, frames - first);
        for (size_t row = 0; row < tile->rows; row++) {
            gb_input(tile, 0)[row] = (uint32_t)gb_wrap(time + pace * (double)(first + row), loop);
        }
        gb_run_rows(machine);
        gb_write_signals(machine, out, first);
    }
    time += pace * (double)frames;
    machine->tick = gb_wrap(time, loop);
    double fraction = time < 9e18 && time > -9e18 ? time - (double)(int64_t)time : 0;
    machine->spent = (fraction < 0 ? fraction + 1 : fraction) * host_rate;
}

static inline void gb_play(gb_machine *machine, double host_rate, double speed, const gb_signals *out, size_t frames) {
    if (machine == NULL || gb_circuit_of(machine)->input != GB_CLOCK || !gb_is_finite(host_rate) || host_rate <= 0) {
        gb_process(NULL, NULL, out, frames);
        return;
    }
    const gb_circuit *circuit = gb_circuit_of(machine);
    double rate = gb_is_finite(circuit->rate * speed) ? circuit->rate * speed : 0;
    double size = rate < 0 ? -rate : rate;
    if (size > host_rate * (int)GB_MAX_AVERAGED) {
        gb_skim(machine, rate / host_rate, host_rate, out, frames);
    } else {
        gb_stream stream = {rate < 0 ? gb_backwards : gb_forwards, machine, circuit->outputs};
        gb_resample(stream, size, host_rate, &machine->spent, out, frames);
    }
}

#endif
