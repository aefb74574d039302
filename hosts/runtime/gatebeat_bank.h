/* The oscillator bank: the groups are the gains of its partials and noise, and the gates run once a frame. */
#ifndef GATEBEAT_BANK_H
#define GATEBEAT_BANK_H

#include "gatebeat_machine.h"

static inline float gb_noise_sign(uint32_t count) {
    uint32_t mixed = count * UINT32_C(0x9E3779B1);
    mixed = (mixed ^ mixed >> 15) * UINT32_C(0x85EBCA6B);
    return (mixed ^ mixed >> 13) * UINT32_C(0xC2B2AE35) >> 31 ? -1.0F : 1.0F;
}

static inline void gb_find_gains(gb_tile *tile, uint32_t frame, float *gains) {
    const gb_circuit *circuit = tile->circuit;
    gb_begin_tile(tile, 1);
    gb_input(tile, 0)[0] = frame;
    gb_spread_widest(tile);
    gb_run_gates(tile);
    memset(gains, 0, circuit->hop * sizeof *gains);
    for (const gb_group *voice = circuit->groups; voice < circuit->groups + circuit->group_count; voice++) {
        float gain = (float)voice->step * (float)gb_row_number(tile, voice);
        if (voice->noise == 0) {
            gains[voice->partial] += gain;
        }
        for (uint32_t at = voice->partial; gain != 0 && at < voice->partial + voice->noise; at++) {
            gains[at] += gain * gb_noise_sign(frame * circuit->hop + at);
        }
    }
}

/* The fourth kind of discrete cosine transform, in place, on even values and reversed odd ones as complex numbers. */
static inline void gb_cosine_transform(float *values, float *work, size_t size) {
    gb_complex stride = gb_turn(-GB_PI / (double)size);
    gb_complex turn = gb_turn(-GB_PI / 4 / (double)size);
    for (size_t at = 0; at < size; at += 2, turn = gb_times(turn, stride)) {
        gb_complex pair = {values[at], values[size - 1 - at]};
        pair = gb_times(pair, turn);
        work[at] = (float)pair.re;
        work[at + 1] = (float)pair.im;
    }
    gb_fft(work, size / 2);
    turn = gb_turn(0);
    for (size_t at = 0; at < size; at += 2, turn = gb_times(turn, stride)) {
        gb_complex pair = {work[at], work[at + 1]};
        pair = gb_times(pair, turn);
        values[at] = (float)pair.re;
        values[size - 1 - at] = (float)-pair.im;
    }
}

/* The sample at a time. The two frames that sound then are kept, folded, for the rest of their hop. */
static inline gb_sample gb_bank_sample(gb_machine *machine, uint32_t time) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    uint32_t hop = circuit->hop;
    float *falling = machine->floats;
    float *rising = falling + hop;
    if (time / hop != machine->frame) {
        machine->frame = time / hop;
        gb_find_gains(&machine->tile, machine->frame, falling);
        gb_cosine_transform(falling, rising + hop, hop);
        gb_find_gains(&machine->tile, machine->frame + 1, rising);
        gb_cosine_transform(rising, rising + hop, hop);
    }
    uint32_t at = time % hop;
    uint32_t half = hop / 2;
    float in = at < half ? rising[half + at] : -rising[hop + half - 1 - at];
    float out = -falling[at < half ? half - 1 - at : at - half];
    return (gb_sample)gb_clamp(in * circuit->fade[at] + out * circuit->fade[hop - 1 - at], -1, 1);
}

/* Turns the times in the tile's first input words into samples in machine->results. */
static inline void gb_run_bank(gb_machine *machine) {
    size_t rows = machine->tile.rows;
    memcpy(machine->best, gb_input(&machine->tile, 0), rows * sizeof(uint32_t));
    for (size_t row = 0; row < rows; row++) {
        machine->results[row] = gb_bank_sample(machine, machine->best[row]);
    }
    machine->tile.rows = rows;
}

#endif
