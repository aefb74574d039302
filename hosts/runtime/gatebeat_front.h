/* The dense front: a window of numbers in, the units of its last layer out. */
#ifndef GATEBEAT_FRONT_H
#define GATEBEAT_FRONT_H

#include "gatebeat_machine.h"

static inline double gb_scale(const gb_column *column, double value) {
    const double reach = 1024;
    double range = column->most - column->least;
    return range > 0 ? (float)gb_clamp((value - column->fill) / range, -reach, reach) : 0;
}

/* Makes room for a new row at the start of machine->doubles. */
static inline void gb_age_numbers(gb_machine *machine) {
    const gb_front *front = &gb_circuit_of(machine)->front;
    memmove(machine->doubles + front->row, machine->doubles, (front->inputs - front->row) * sizeof(double));
}

static inline void gb_add_scaled(double *GB_RESTRICT sums, const float *weights, double value, uint32_t units) {
    for (uint32_t unit = 0; unit < units; unit++) {
        sums[unit] += weights[unit] * value;
    }
}

/* Gives the last layer's units. Each layer's values follow those of the one before in machine->doubles. */
static inline const double *gb_run_layers(gb_machine *machine, int is_first_row) {
    const gb_front *front = &gb_circuit_of(machine)->front;
    double *values = machine->doubles;
    uint32_t count = front->inputs;
    for (uint32_t at = front->row; is_first_row && at < count; at++) {
        values[at] = values[at - front->row];
    }
    for (const gb_layer *layer = front->layers; layer < front->layers + front->depth; layer++) {
        double *sums = values + count;
        for (uint32_t unit = 0; unit < layer->units; unit++) {
            sums[unit] = layer->biases[unit];
        }
        for (size_t from = 0; from < count; from++) {
            if (layer == front->layers || values[from] > 0) {
                gb_add_scaled(sums, layer->weights + from * layer->units, values[from], layer->units);
            }
        }
        values = sums;
        count = layer->units;
    }
    return values;
}

#endif
