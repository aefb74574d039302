/* Runs gates and sums on a tile of rows, one bit a row. These are plain loops that compilers vectorise.
 * A tile of one row keeps a word for each wire instead, and so costs a fraction of a full one. */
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

/* A kernel is compiled into its caller. A function that is kept apart is compiled once, however many call it. */
#if defined(__GNUC__)
#define GB_KERNEL static inline __attribute__((always_inline))
#define GB_APART static __attribute__((noinline, unused))
#define GB_RESTRICT __restrict__
#else
#define GB_KERNEL static inline
#define GB_APART static inline
#define GB_RESTRICT
#endif

/* Compilers would unroll a loop over lanes before they try to vectorise it, and then fail to. */
#if (defined(__clang__) && __clang_major__ >= 13) || (defined(__GNUC__) && __GNUC__ >= 8)
#define GB_ROLLED _Pragma("GCC unroll 1")
#define GB_UNROLLED _Pragma("GCC unroll 4")
#else
#define GB_ROLLED
#define GB_UNROLLED
#endif
#define GB_EACH_LANE GB_ROLLED for (size_t lane = 0; lane < GB_LANES; lane++)

/* Defines NAME_widest(), which runs the kernel NAME() on the widest vectors that the CPU has. */
#if defined(__GNUC__) && defined(__x86_64__) && defined(__linux__) && !defined(GB_NO_DISPATCH)
#define GB_WIDEST(name, parameters, arguments)                                                                         \
    __attribute__((target("avx512f"))) static inline void name##_avx512 parameters { name arguments; }                 \
    __attribute__((target("avx2"))) static inline void name##_avx2 parameters { name arguments; }                      \
    GB_APART void name##_widest parameters {                                                                           \
        if (__builtin_cpu_supports("avx512f")) {                                                                       \
            name##_avx512 arguments;                                                                                   \
        } else if (__builtin_cpu_supports("avx2")) {                                                                   \
            name##_avx2 arguments;                                                                                     \
        } else {                                                                                                       \
            name arguments;                                                                                            \
        }                                                                                                              \
    }
#else
#define GB_WIDEST(name, parameters, arguments)                                                                         \
    GB_APART void name##_widest parameters { name arguments; }
#endif

/* A slice is GB_LANES words, with row r in bit r / GB_LANES of word r % GB_LANES. Thirty-two slices are also one word
 * for each row. Up to GB_FEW_ROWS rows are quicker one at a time. */
enum { GB_ROWS = GB_WORD_BITS * GB_LANES, GB_FEW_ROWS = (GB_LANES + 3) / 4 };

/* The memory that the kernel works in. */
typedef struct {
    const gb_circuit *circuit;
    uint8_t *functions; /* of each step, holds applied */
    uint32_t *slices, *digits;
    uint32_t *bits; /* in place of the slices for one row: 0 or 1 each */
    size_t rows;
} gb_tile;

/* Starts the next tile, with as many of the rows that are left as it takes. */
static inline void gb_begin_tile(gb_tile *tile, size_t left) {
    tile->rows = left <= GB_FEW_ROWS ? 1 : left < GB_ROWS ? left : (size_t)GB_ROWS;
}

GB_KERNEL uint32_t *gb_slice(uint32_t *slices, size_t index) { return slices + index * GB_LANES; }

/* An input's slice, or its word for one row. The inputs from a multiple of 32 can also take a word for each row. */
GB_KERNEL uint32_t *gb_input(const gb_tile *tile, size_t bit) {
    return tile->rows == 1 ? tile->bits + 1 + bit : gb_slice(tile->slices, 1 + bit);
}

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

/* Turns inputs that were given as words, 32 bits of a row in each, into what the gates read. */
GB_KERNEL void gb_spread(const gb_tile *tile) {
    for (uint32_t first = 0; first < tile->circuit->input_bits; first += GB_WORD_BITS) {
        uint32_t *block = gb_input(tile, first);
        if (tile->rows > 1) {
            gb_transpose(block);
        } else {
            for (uint32_t word = block[0], bit = 0; bit < GB_WORD_BITS; bit++) {
                block[bit] = word >> bit & 1;
            }
        }
    }
}

GB_WIDEST(gb_spread, (const gb_tile *tile), (tile))

GB_KERNEL void gb_run_slices(const gb_tile *tile) {
    uint32_t *slices = tile->slices;
    const uint8_t *functions = tile->functions;
    const gb_step *step = tile->circuit->steps;
    for (const gb_step *end = step + tile->circuit->step_count; step < end; step++) {
        gb_gate(gb_slice(slices, step->out), gb_slice(slices, step->a), gb_slice(slices, step->b), *functions++);
    }
}

GB_WIDEST(gb_run_slices, (const gb_tile *tile), (tile))

GB_APART void gb_run_gates(const gb_tile *tile) {
    if (tile->rows > 1) {
        gb_run_slices_widest(tile);
        return;
    }
    uint32_t *bits = tile->bits;
    const uint8_t *functions = tile->functions;
    const gb_step *step = tile->circuit->steps;
    GB_UNROLLED for (const gb_step *end = step + tile->circuit->step_count; step < end; step++) {
        bits[step->out] = (uint32_t)*functions++ << (2 * bits[step->a] + bits[step->b]) >> 3 & 1;
    }
}

GB_KERNEL uint32_t gb_read_wire(const uint32_t *slices, uint32_t literal, size_t lane) {
    return slices[(size_t)(literal / 2) * GB_LANES + lane] ^ (0 - literal % 2);
}

/* A full adder: adds `a` and `b` to the digit, and gives the carry. */
GB_KERNEL uint32_t gb_add(uint32_t *digit, uint32_t a, uint32_t b) {
    uint32_t carry = (a & b) | ((a ^ b) & *digit);
    *digit ^= a ^ b;
    return carry;
}

/* Adds four wires to the two lowest digits, and gives the carry. */
GB_KERNEL uint32_t gb_add_four(uint32_t *digits, const uint32_t *slices, const uint32_t *wires, size_t lane) {
    uint32_t low = gb_add(digits + lane, gb_read_wire(slices, wires[0], lane), gb_read_wire(slices, wires[1], lane));
    uint32_t high = gb_add(digits + lane, gb_read_wire(slices, wires[2], lane), gb_read_wire(slices, wires[3], lane));
    return gb_add(digits + GB_LANES + lane, low, high);
}

/* Adds eight wires to a number of `bits` digits. Only one carry is left to ripple through the higher ones. */
GB_KERNEL void gb_add_eight(uint32_t *GB_RESTRICT digits, uint32_t bits, const uint32_t *GB_RESTRICT slices,
                            const uint32_t *GB_RESTRICT wires) {
    uint32_t carries[GB_LANES];
    GB_EACH_LANE {
        uint32_t low = gb_add_four(digits, slices, wires, lane);
        uint32_t high = gb_add_four(digits, slices, wires + 4, lane);
        carries[lane] = gb_add(gb_slice(digits, 2) + lane, low, high);
    }
    for (size_t digit = 3; digit < bits; digit++) {
        GB_EACH_LANE { carries[lane] = gb_add(gb_slice(digits, digit) + lane, carries[lane], 0); }
    }
}

GB_KERNEL void gb_count(const gb_tile *tile, const gb_group *group, const uint32_t *wires) {
    uint32_t rest[8] = {0};
    uint32_t whole = group->wires / 8 * 8;
    memcpy(rest, wires + whole, (group->wires - whole) * sizeof *rest);
    for (uint32_t wire = 0; wire < group->wires; wire += 8) {
        gb_add_eight(tile->digits, group->bits, tile->slices, wire < whole ? wires + wire : rest);
    }
}

GB_KERNEL void gb_copy_wire(uint32_t *GB_RESTRICT digit, const uint32_t *slices, uint32_t literal) {
    GB_EACH_LANE { digit[lane] = gb_read_wire(slices, literal, lane); }
}

GB_KERNEL void gb_run_group(const gb_tile *tile, const gb_group *group) {
    const uint32_t *wires = tile->circuit->wires + group->first_wire;
    memset(tile->digits, 0, GB_ROWS * sizeof(uint32_t));
    if (group->is_sum) {
        gb_count(tile, group, wires);
    } else {
        for (uint32_t wire = 0; wire < group->wires; wire++) {
            gb_copy_wire(gb_slice(tile->digits, wire), tile->slices, wires[wire]);
        }
    }
    gb_transpose(tile->digits);
}

GB_WIDEST(gb_run_group, (const gb_tile *tile, const gb_group *group), (tile, group))

GB_KERNEL uint32_t gb_read_bit(const uint32_t *bits, uint32_t literal) { return (bits[literal / 2] ^ literal) & 1; }

GB_APART uint32_t gb_row_number(const gb_tile *tile, const gb_group *group) {
    const uint32_t *wires = tile->circuit->wires + group->first_wire;
    uint32_t number = 0;
    if (group->is_sum) {
        GB_UNROLLED for (size_t wire = 0; wire < group->wires; wire++) {
            number += gb_read_bit(tile->bits, wires[wire]);
        }
    } else {
        for (size_t wire = 0; wire < group->wires; wire++) {
            number |= gb_read_bit(tile->bits, wires[wire]) << wire;
        }
    }
    return number;
}

/* A group's number for each row, once the gates have run. The next call reuses the memory. */
static inline const uint32_t *gb_numbers(const gb_tile *tile, const gb_group *group) {
    if (tile->rows == 1) {
        tile->digits[0] = gb_row_number(tile, group);
    } else {
        gb_run_group_widest(tile, group);
    }
    return tile->digits;
}

#endif
