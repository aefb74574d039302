/* A running circuit's state: its memory, its holds and the finger on the touch pad. */
#ifndef GATEBEAT_MACHINE_H
#define GATEBEAT_MACHINE_H

#include "gatebeat_kernel.h"
#include "gatebeat_load.h"

enum { GB_ALIGNMENT = 64, GB_TOUCHED = 4, GB_MAX_RADIUS = GB_PAD / 4 };

/* Room for a number for each row, and a gap that keeps one row's numbers in different cache sets. */
enum { GB_CELLS = GB_ROWS + GB_ALIGNMENT / sizeof(double) };

struct gb_machine {
    gb_tile tile;
    gb_circuit *owned;
    uint8_t *holds; /* 0, 1 or GB_RUNNING, plus GB_TOUCHED */
    gb_point finger;
    int32_t radius;

    uint8_t *window; /* the last row's input bits that the next row takes over */
    int window_is_full;

    uint64_t tick;
    double spent;       /* of the present tick; see gb_resample() */
    gb_sample *samples; /* the frames of one tile, interleaved; or the row of a clip */
    uint64_t cached;    /* which tile, or UINT64_MAX */
    uint32_t frame;     /* of the bank, or UINT32_MAX */
    double *doubles;    /* the front's inputs and units for one row */
    double *cells;      /* a column of the tile, then each of the front's last units; GB_CELLS apart */
    float *floats;      /* the bank's or the log-mel stage's */

    gb_sample results[GB_ROWS];
    uint32_t best[GB_ROWS];
};

static inline uint64_t gb_sample_count(const gb_circuit *circuit) {
    if (circuit->mel.bands > 0) {
        return circuit->inputs;
    }
    return circuit->output == GB_AUDIO ? (uint64_t)GB_ROWS * circuit->outputs : 0;
}

/* The bits of the window's older rows. */
static inline uint32_t gb_older_bits(const gb_circuit *circuit) {
    return circuit->input_bits - circuit->front.bits - circuit->row_bits;
}

/* Hands out a machine's memory. With none, it only counts. */
typedef struct {
    char *memory;
    uint64_t used;
} gb_arena;

static inline void *gb_take(gb_arena *arena, uint64_t count, size_t each) {
    void *part = arena->memory == NULL ? NULL : arena->memory + arena->used;
    arena->used += (count * each + GB_ALIGNMENT - 1) / GB_ALIGNMENT * GB_ALIGNMENT;
    return part;
}

static inline void gb_lay_out(gb_machine *machine, const gb_circuit *circuit, gb_arena *arena) {
    const gb_front *front = &circuit->front;
    uint64_t floats = 3 * (uint64_t)(circuit->mel.bands > 0 ? (uint32_t)GB_MAX_FFT : circuit->hop);
    gb_tile *tile = &machine->tile;
    tile->slices = (uint32_t *)gb_take(arena, circuit->slices, GB_LANES * sizeof(uint32_t));
    tile->digits = (uint32_t *)gb_take(arena, GB_ROWS, sizeof(uint32_t));
    tile->bits = (uint32_t *)gb_take(arena, circuit->slices, sizeof(uint32_t));
    tile->functions = (uint8_t *)gb_take(arena, circuit->gates, 1);
    machine->holds = (uint8_t *)gb_take(arena, circuit->gates, 1);
    machine->window = (uint8_t *)gb_take(arena, gb_older_bits(circuit), 1);
    machine->samples = (gb_sample *)gb_take(arena, gb_sample_count(circuit), sizeof(gb_sample));
    machine->doubles = (double *)gb_take(arena, front->inputs + front->units, sizeof(double));
    machine->cells = (double *)gb_take(arena, 1 + front->last_units, GB_CELLS * sizeof(double));
    machine->floats = (float *)gb_take(arena, floats, sizeof(float));
}

static inline size_t gb_machine_bytes(const gb_circuit *circuit) {
    gb_machine unused;
    gb_arena arena = {NULL, GB_ALIGNMENT};
    gb_take(&arena, 1, sizeof unused);
    gb_lay_out(&unused, circuit, &arena);
    return arena.used < SIZE_MAX ? (size_t)arena.used : SIZE_MAX;
}

static inline const gb_circuit *gb_circuit_of(const gb_machine *machine) { return machine->tile.circuit; }

/* A hold outranks the finger. */
static inline void gb_set_state(gb_machine *machine, uint32_t gate, unsigned state) {
    uint8_t function = state & 1 ? 15 : 0;
    if (state == GB_RUNNING) {
        function = gb_circuit_of(machine)->functions[gate];
    }
    machine->holds[gate] = (uint8_t)state;
    uint32_t step = gb_circuit_of(machine)->step_of[gate];
    if (step < gb_circuit_of(machine)->step_count && machine->tile.functions[step] != function) {
        machine->tile.functions[step] = function;
        machine->cached = UINT64_MAX;
        machine->frame = UINT32_MAX;
    }
}

static inline int gb_hold(gb_machine *machine, uint32_t gate, int state) {
    if (gate >= gb_circuit_of(machine)->gates) {
        return 0;
    }
    gb_set_state(machine, gate, (machine->holds[gate] & GB_TOUCHED) | (state == 0 || state == 1 ? state : GB_RUNNING));
    return 1;
}

static inline void gb_restore_holds(gb_machine *machine) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    for (uint32_t gate = 0; gate < circuit->gates; gate++) {
        gb_hold(machine, gate, circuit->holds[gate]);
    }
}

/* gb_hold() for hosts that have only real numbers. A negative value lets the gate run. */
static inline int gb_hold_real(gb_machine *machine, double gate, double value) {
    if (!gb_is_finite(gate) || gate < 0 || gate >= gb_circuit_of(machine)->gates) {
        return 0;
    }
    return gb_hold(machine, (uint32_t)gate, gb_is_missing(value) || value < 0 ? (int)GB_RUNNING : value >= 0.5);
}

static inline gb_machine *gb_start(void *memory, const gb_circuit *circuit) {
    memset(memory, 0, gb_machine_bytes(circuit));
    gb_arena arena = {(char *)memory + (0 - (uintptr_t)memory) % GB_ALIGNMENT, 0};
    gb_machine *machine = (gb_machine *)gb_take(&arena, 1, sizeof *machine);
    gb_lay_out(machine, circuit, &arena);
    machine->tile.circuit = circuit;
    machine->cached = UINT64_MAX;
    machine->frame = UINT32_MAX;
    gb_restore_holds(machine);
    return machine;
}

/* A machine that frees the circuit, which may be NULL, when it is closed. */
static inline gb_machine *gb_adopt(gb_circuit *circuit, char *error) {
    if (circuit == NULL) {
        return NULL;
    }
    gb_reader owner;
    memset(&owner, 0, sizeof owner);
    owner.circuit = circuit;
    owner.error = error;
    void *memory = gb_allocate(&owner, gb_machine_bytes(circuit), 1);
    if (memory == NULL) {
        gb_free(circuit);
        return NULL;
    }
    gb_machine *machine = gb_start(memory, circuit);
    machine->owned = circuit;
    return machine;
}

static inline gb_machine *gb_open(const void *bytes, size_t size, char *error) {
    return gb_adopt(gb_load(bytes, size, error), error);
}

static inline void gb_close(gb_machine *machine) { gb_free(machine == NULL ? NULL : machine->owned); }

static inline int32_t gb_squared_distance(gb_point a, gb_point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

/* The mapping is specified in docs/touch-pad.md. */
static inline void gb_press(gb_machine *machine, gb_point finger, int32_t radius) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    if (radius == machine->radius && (radius == 0 || gb_squared_distance(finger, machine->finger) == 0)) {
        return;
    }
    machine->finger = finger;
    machine->radius = radius;
    int32_t nearest = 2 * GB_PAD * GB_PAD;
    for (uint32_t gate = 0; gate < circuit->gates; gate++) {
        int32_t distance = gb_squared_distance(finger, circuit->places[gate]);
        nearest = distance < nearest ? distance : nearest;
    }
    int32_t reach = radius > 0 ? nearest + radius * radius : 0;
    for (uint32_t gate = 0; gate < circuit->gates; gate++) {
        unsigned touched = gb_squared_distance(finger, circuit->places[gate]) < reach ? (unsigned)GB_TOUCHED : 0;
        if (touched != (machine->holds[gate] & GB_TOUCHED)) {
            gb_set_state(machine, gate, machine->holds[gate] ^ GB_TOUCHED);
        }
    }
}

static inline int16_t gb_quantise(double share, int whole) {
    if (gb_is_missing(share) || share <= 0) {
        return 0;
    }
    return (int16_t)(share < 1 ? share * whole : whole);
}

static inline void gb_touch(gb_machine *machine, double x, double y, double size) {
    gb_point finger = {gb_quantise(x, GB_PAD), gb_quantise(y, GB_PAD)};
    gb_press(machine, finger, gb_quantise(size, GB_MAX_RADIUS));
}

static inline void gb_reset(gb_machine *machine) {
    machine->tick = 0;
    machine->spent = 0;
    machine->window_is_full = 0;
}

static inline void gb_take_over(gb_machine *machine, const gb_machine *old) {
    if (gb_circuit_of(machine)->input == GB_CLOCK) {
        machine->tick = old->tick % gb_circuit_of(machine)->loop;
        machine->spent = old->spent;
    }
    gb_press(machine, old->finger, old->radius);
}

#endif
