/* Runs gates and sums on a tile of rows, one bit a row. These are plain loops that compilers vectorise. */
#ifndef GATEBEAT_KERNEL_H
#define GATEBEAT_KERNEL_H

#include "gatebeat_plan.h"

/* A whole tile is computed within one audio block, so it is no wider than the CPU can use. */
#ifndef GB_LANES
#if defined(__x86_64__) || defined(_M_X64)
#define GB_LANES 16
#elif defined(__aarch64__) || defined(_M_ARM64)
#define GB_LANES 8
#else
#define GB_LANES 4
#endif
#endif

#if defined(__GNUC__)
#define GB_KERNEL static inline __attribute__((always_inline))
#define GB_RESTRICT __restrict__
#else
#define GB_KERNEL static inline
#define GB_RESTRICT
#endif

/* GCC would unroll these loops before it tries to vectorise them, and then fail to. */
#if defined(__GNUC__) && __GNUC__ >= 8
#define GB_EACH_LANE _Pragma("GCC unroll 1") for (int lane = 0; lane < GB_LANES; lane++)
#else
#define GB_EACH_LANE for (int lane = 0; lane < GB_LANES; lane++)
#endif

/* A slice is GB_LANES words. Thirty-two slices are also one word for each row. */
enum { GB_ROWS = GB_WORD_BITS * GB_LANES };

/* The memory that the kernel works in. */
typedef struct {
    const gb_circuit *circuit;
    uint8_t *functions; /* of each step, holds applied */
    uint32_t *slices, *digits, *carries;
} gb_tile;

GB_KERNEL uint32_t *gb_slice(uint32_t *slices, size_t index) { return slices + index * GB_LANES; }

GB_KERNEL void gb_exchange(uint32_t *GB_RESTRICT low, uint32_t *GB_RESTRICT high, unsigned shift, uint32_t mask) {
    GB_EACH_LANE {
        uint32_t differ = (low[lane] >> shift ^ high[lane]) & mask;
        low[lane] ^= differ << shift;
        high[lane] ^= differ;
    }
}

/* Turns a word for each row into a slice for each bit, and back. */
GB_KERNEL void gb_transpose(uint32_t *block) {
    uint32_t mask = 0xFFFF;
    for (unsigned shift = 16; shift > 0; shift /= 2, mask ^= mask << shift) {
        for (unsigned low = 0; low < GB_WORD_BITS; low = (low + shift + 1) & ~shift) {
            gb_exchange(gb_slice(block, low), gb_slice(block, low + shift), shift, mask);
        }
    }
}

/* Every function is an XOR of some of 1, b, a and ab. Masks choose them, so there is no branch to mispredict. */
#define GB_TERM(function, rows) ((0x6996 >> ((function) & (rows)) & 1) ? UINT32_MAX : 0)
#define GB_TERMS(f)                                                                                                    \
    { GB_TERM(f, 8), GB_TERM(f, 12), GB_TERM(f, 10), GB_TERM(f, 15) }
#define GB_FOUR_FUNCTIONS(f) GB_TERMS(f), GB_TERMS((f) + 1), GB_TERMS((f) + 2), GB_TERMS((f) + 3)

GB_KERNEL void gb_gate(uint32_t *GB_RESTRICT out, const uint32_t *a, const uint32_t *b, unsigned function) {
    static const uint32_t table[16][4] = {GB_FOUR_FUNCTIONS(0), GB_FOUR_FUNCTIONS(4), GB_FOUR_FUNCTIONS(8),
                                          GB_FOUR_FUNCTIONS(12)};
    const uint32_t *terms = table[function];
    GB_EACH_LANE { out[lane] = terms[0] ^ (b[lane] & terms[1]) ^ (a[lane] & (terms[2] ^ (b[lane] & terms[3]))); }
}

GB_KERNEL void gb_run_gates(const gb_tile *tile) {
    uint32_t *slices = tile->slices;
    const uint8_t *functions = tile->functions;
    for (uint32_t bit = 0; bit < tile->circuit->input_bits; bit += GB_WORD_BITS) {
        gb_transpose(gb_slice(slices, gb_input_slice(bit)));
    }
    const gb_step *step = tile->circuit->steps;
    for (const gb_step *end = step + tile->circuit->step_count; step < end; step++) {
        gb_gate(gb_slice(slices, step->out), gb_slice(slices, step->a), gb_slice(slices, step->b), *functions++);
    }
}

GB_KERNEL void gb_copy(uint32_t *GB_RESTRICT out, const uint32_t *slice, uint32_t invert) {
    GB_EACH_LANE { out[lane] = slice[lane] ^ invert; }
}

GB_KERNEL void gb_read_wire(uint32_t *GB_RESTRICT out, uint32_t *slices, uint32_t literal) {
    gb_copy(out, gb_slice(slices, literal / 2), 0 - literal % 2);
}

/* A full adder: adds `carry` and `other` to `digit`, and leaves the carry out in `carry`. */
GB_KERNEL void gb_add(uint32_t *GB_RESTRICT digit, uint32_t *GB_RESTRICT carry, const uint32_t *other) {
    GB_EACH_LANE {
        uint32_t differ = carry[lane] ^ other[lane];
        carry[lane] = (carry[lane] & other[lane]) | (differ & digit[lane]);
        digit[lane] ^= differ;
    }
}

/* Each digit keeps a carry waiting until a second arrives, so a wire costs one adder on average. */
GB_KERNEL void gb_count(const gb_tile *tile, const gb_group *group, const uint32_t *wires) {
    uint32_t carry[GB_LANES];
    uint32_t other[GB_LANES];
    for (uint32_t wire = 0; wire + 1 < group->wires; wire += 2) {
        gb_read_wire(carry, tile->slices, wires[wire]);
        gb_read_wire(other, tile->slices, wires[wire + 1]);
        gb_add(tile->digits, carry, other);
        unsigned digit = 1;
        for (; wire >> digit & 1; digit++) {
            gb_add(gb_slice(tile->digits, digit), carry, gb_slice(tile->carries, digit));
        }
        gb_copy(gb_slice(tile->carries, digit), carry, 0);
    }
    gb_read_wire(tile->carries, tile->slices, wires[group->wires - 1]); /* which is added only if it had no partner */
    memset(carry, 0, sizeof carry);
    for (unsigned digit = 0; digit < group->bits; digit++) {
        const uint32_t *waiting = group->wires >> digit & 1 ? gb_slice(tile->carries, digit) : tile->slices;
        gb_add(gb_slice(tile->digits, digit), carry, waiting);
    }
}

GB_KERNEL void gb_run_group(const gb_tile *tile, const gb_group *group) {
    const uint32_t *wires = tile->circuit->wires + group->first_wire;
    memset(tile->digits, 0, GB_ROWS * sizeof(uint32_t));
    if (group->is_sum) {
        gb_count(tile, group, wires);
    } else {
        for (uint32_t wire = 0; wire < group->wires; wire++) {
            gb_read_wire(gb_slice(tile->digits, wire), tile->slices, wires[wire]);
        }
    }
    gb_transpose(tile->digits);
}

GB_KERNEL void gb_work(const gb_tile *tile, const gb_group *group) {
    if (group == NULL) {
        gb_run_gates(tile);
    } else {
        gb_run_group(tile, group);
    }
}

#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__) && !defined(GB_NO_DISPATCH)
#define GB_DISPATCH
__attribute__((target("avx512f"))) static inline void gb_work_avx512(const gb_tile *tile, const gb_group *group) {
    gb_work(tile, group);
}

__attribute__((target("avx2"))) static inline void gb_work_avx2(const gb_tile *tile, const gb_group *group) {
    gb_work(tile, group);
}
#endif

/* With no group, runs the gates, which uses up the inputs. With one, leaves each row's number in tile->digits. */
static inline void gb_compute(const gb_tile *tile, const gb_group *group) {
#ifdef GB_DISPATCH
    if (__builtin_cpu_supports("avx512f")) {
        gb_work_avx512(tile, group);
        return;
    }
    if (__builtin_cpu_supports("avx2")) {
        gb_work_avx2(tile, group);
        return;
    }
#endif
    gb_work(tile, group);
}

#endif
