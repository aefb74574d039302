/* Turns checked gates into steps on slices of memory, and lays them out on the touch pad.
 * Nothing is folded, since any gate may be held or let go while the circuit runs. */
#ifndef GATEBEAT_PLAN_H
#define GATEBEAT_PLAN_H

#include "gatebeat_reader.h"

enum { GB_WORD_BITS = 32, GB_PAD = 1024 };

/* Slice 0 is low. The inputs follow, in this many blocks of 32. */
static inline uint32_t gb_input_words(const gb_circuit *circuit) {
    return (circuit->input_bits + GB_WORD_BITS - 1) / GB_WORD_BITS;
}

/* `layers` and `sizes` are zeroed, with room for each gate and one more. */
static inline void gb_place_gates(gb_circuit *circuit, uint32_t *layers, uint32_t *sizes) {
    uint32_t first = 1 + circuit->input_bits;
    uint32_t depth = 1;
    for (uint32_t gate = 0; gate < circuit->gates; gate++) {
        gb_step *step = &circuit->steps[gate];
        uint32_t a = step->a < first ? 0 : layers[step->a - first];
        uint32_t b = step->b < first ? 0 : layers[step->b - first];
        layers[gate] = 1 + (a > b ? a : b);
        depth = layers[gate] > depth ? layers[gate] : depth;
        step->out = sizes[layers[gate]]++; /* its rank, until it gets a slice */
    }
    for (uint32_t gate = 0; gate < circuit->gates; gate++) {
        uint64_t rank = circuit->steps[gate].out;
        circuit->places[gate].x = (int16_t)((2 * (uint64_t)layers[gate] - 1) * (GB_PAD / 2) / depth);
        circuit->places[gate].y = (int16_t)((2 * rank + 1) * (GB_PAD / 2) / sizes[layers[gate]]);
    }
}

/* Counts each gate's readers, leaving out those that no output depends on. An unread input becomes wire 0. */
static inline void gb_count_readers(gb_circuit *circuit, uint32_t *readers) {
    uint32_t first = 1 + circuit->input_bits;
    for (uint32_t wire = 0; wire < circuit->wire_count; wire++) {
        if (circuit->wires[wire] / 2 >= first) {
            readers[circuit->wires[wire] / 2 - first]++;
        }
    }
    for (uint32_t gate = circuit->gates; gate-- > 0;) {
        gb_step *step = &circuit->steps[gate];
        unsigned function = readers[gate] > 0 ? circuit->functions[gate] : 0;
        step->a = (function ^ function >> 2) & 3 ? step->a : 0;
        step->b = (function ^ function >> 1) & 5 ? step->b : 0;
        if (step->a >= first) {
            readers[step->a - first]++;
        }
        if (step->b >= first) {
            readers[step->b - first]++;
        }
    }
}

typedef struct {
    uint32_t first_gate_wire, spare_count;
    uint32_t *readers, *slices, *spare;
} gb_planner;

/* A wire's slice, which is spare again once its last reader has asked. */
static inline uint32_t gb_use_wire(gb_planner *plan, uint32_t wire) {
    if (wire < plan->first_gate_wire) {
        return wire;
    }
    uint32_t gate = wire - plan->first_gate_wire;
    if (--plan->readers[gate] == 0) {
        plan->spare[plan->spare_count++] = plan->slices[gate];
    }
    return plan->slices[gate];
}

/* A step never writes a slice that it reads, which lets the compiler vectorise it. */
static inline void gb_assign_slices(gb_circuit *circuit, gb_planner *plan) {
    circuit->slices = 1 + gb_input_words(circuit) * GB_WORD_BITS;
    for (uint32_t gate = 0; gate < circuit->gates; gate++) {
        circuit->step_of[gate] = plan->readers[gate] > 0 ? circuit->step_count : circuit->gates;
        if (plan->readers[gate] > 0) {
            gb_step step = circuit->steps[gate];
            step.out = plan->spare_count > 0 ? plan->spare[--plan->spare_count] : circuit->slices++;
            step.a = gb_use_wire(plan, step.a);
            step.b = gb_use_wire(plan, step.b);
            plan->slices[gate] = step.out;
            circuit->steps[circuit->step_count++] = step;
        }
    }
    for (uint32_t wire = 0; wire < circuit->wire_count; wire++) {
        circuit->wires[wire] = 2 * gb_use_wire(plan, circuit->wires[wire] / 2) + circuit->wires[wire] % 2;
    }
}

static inline void gb_plan(gb_reader *in) {
    gb_circuit *circuit = in->circuit;
    size_t room = (size_t)circuit->gates + 1;
    circuit->places = (gb_point *)gb_allocate(in, circuit->gates, sizeof(gb_point));
    circuit->step_of = (uint32_t *)gb_allocate(in, circuit->gates, sizeof(uint32_t));
    uint32_t *scratch = (uint32_t *)calloc(3 * room, sizeof *scratch);
    if (gb_require(in, scratch != NULL, GB_NO_MEMORY)) {
        gb_planner plan = {1 + circuit->input_bits, 0, scratch, scratch + room, scratch + 2 * room};
        gb_place_gates(circuit, plan.slices, plan.spare);
        gb_count_readers(circuit, plan.readers);
        gb_assign_slices(circuit, &plan);
    }
    free(scratch);
}

#endif
