/* Runs rows of values through the stages and the gates, a tile at a time, and gives their results. */
#ifndef GATEBEAT_ROWS_H
#define GATEBEAT_ROWS_H

#include "gatebeat_bank.h"
#include "gatebeat_inputs.h"

/* Runs the gates on the rows that are set. */
static inline void gb_run_tile(const gb_tile *tile) {
    if (tile->circuit->input == GB_CLOCK) {
        gb_spread_widest(tile);
    }
    gb_run_gates(tile);
}

/* Runs the rows that are set, ready for gb_write_results(). */
GB_APART void gb_run_rows(gb_machine *machine) {
    if (gb_circuit_of(machine)->hop > 0) {
        gb_run_bank(machine);
    } else {
        gb_run_tile(&machine->tile);
    }
}

static inline void gb_choose_classes(gb_machine *machine) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    size_t rows = machine->tile.rows;
    for (uint32_t group = 0; group < circuit->group_count; group++) {
        const uint32_t *scores = gb_numbers(&machine->tile, &circuit->groups[group]);
        for (size_t row = 0; row < rows; row++) {
            if (group == 0 || scores[row] > machine->best[row]) {
                machine->best[row] = scores[row];
                machine->results[row] = (gb_sample)group;
            }
        }
    }
}

/* Writes one output of the tile that ran last. */
GB_APART void gb_write_results(gb_machine *machine, uint32_t output, gb_sample *out, size_t stride) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    size_t rows = machine->tile.rows;
    if (circuit->output == GB_CLASSES) {
        gb_choose_classes(machine);
    }
    if (circuit->output == GB_CLASSES || circuit->hop > 0) {
        for (size_t row = 0; row < rows; row++) {
            out[row * stride] = machine->results[row];
        }
        return;
    }
    const gb_group *group = &circuit->groups[output];
    const uint32_t *numbers = gb_numbers(&machine->tile, group);
    uint32_t sign = circuit->is_signed << (group->bits - 1);
    for (size_t row = 0; row < rows; row++) {
        /* Volatile, so that no compiler fuses the two operations and rounds differently from Java. */
        volatile double scaled = group->step * (numbers[row] ^ sign);
        out[row * stride] = (gb_sample)(group->offset + scaled);
    }
}

static inline void gb_write_numbers(const gb_tile *tile, uint32_t *out) {
    uint32_t groups = tile->circuit->group_count;
    for (uint32_t group = 0; group < groups; group++) {
        const uint32_t *numbers = gb_numbers(tile, &tile->circuit->groups[group]);
        for (size_t row = 0; row < tile->rows; row++) {
            out[row * groups + group] = numbers[row];
        }
    }
}

static inline void gb_predict(gb_machine *machine, const gb_sample *values, size_t rows, gb_sample *results) {
    uint32_t outputs = gb_circuit_of(machine)->outputs;
    for (gb_rows source = {values, NULL, 0}; source.first < rows; source.first += machine->tile.rows) {
        gb_begin_tile(&machine->tile, rows - source.first);
        gb_set_rows(machine, &source);
        gb_run_rows(machine);
        for (uint32_t output = 0; output < outputs; output++) {
            gb_write_results(machine, output, results + source.first * outputs + output, outputs);
        }
    }
}

static inline void gb_run(gb_machine *machine, const gb_sample *values, size_t rows, uint32_t *numbers) {
    gb_tile *tile = &machine->tile;
    for (gb_rows source = {values, NULL, 0}; source.first < rows; source.first += tile->rows) {
        gb_begin_tile(tile, rows - source.first);
        gb_set_rows(machine, &source);
        gb_run_tile(tile);
        gb_write_numbers(tile, numbers + source.first * tile->circuit->group_count);
    }
}

static inline void gb_run_bits(gb_machine *machine, const uint8_t *bits, size_t rows, uint32_t *numbers) {
    gb_tile *tile = &machine->tile;
    for (size_t first = 0; first < rows; first += tile->rows) {
        gb_begin_tile(tile, rows - first);
        gb_set_bits(tile, bits + first * tile->circuit->input_bits);
        gb_run_gates(tile);
        gb_write_numbers(tile, numbers + first * tile->circuit->group_count);
    }
}

#endif
