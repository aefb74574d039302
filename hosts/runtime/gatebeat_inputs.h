/* The input stages: rows of values in, the tile's inputs out. Each works a column at a time. */
#ifndef GATEBEAT_INPUTS_H
#define GATEBEAT_INPUTS_H

#include "gatebeat_front.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

/* Rows of values side by side, or else frames of `signals`. The tile's first is number `first`. */
typedef struct {
    const gb_sample *values;
    const gb_signals *signals;
    size_t first;
} gb_rows;

/* One input's values in the tile. If the host lacks that input, they are NULL. */
typedef struct {
    const gb_sample *values;
    size_t stride;
} gb_strip;

GB_KERNEL gb_strip gb_strip_of(const gb_circuit *circuit, const gb_rows *rows, uint32_t input) {
    gb_strip strip = {NULL, rows->signals == NULL ? circuit->inputs : rows->signals->stride};
    if (rows->signals == NULL) {
        strip.values = rows->values + input + rows->first * strip.stride;
    } else if (input < rows->signals->count) {
        strip.values = rows->signals->channels[input] + rows->first * strip.stride;
    }
    return strip;
}

GB_KERNEL int gb_lacks(gb_strip strip, size_t row) {
    return strip.values == NULL || gb_is_missing(strip.values[row * strip.stride]);
}

GB_KERNEL double gb_value(gb_strip strip, size_t row, double if_missing) {
    double value = strip.values == NULL ? if_missing : strip.values[row * strip.stride];
    return gb_is_missing(value) ? if_missing : value;
}

/* The sample that a time stands for: rounded down, and brought within the loop. */
static inline uint64_t gb_wrap(double time, uint64_t loop) {
    if (!gb_is_finite(time) || time > 9e18 || time < -9e18) {
        return 0;
    }
    int64_t whole = (int64_t)time;
    whole -= (double)whole > time;
    if (whole < 0 || whole >= (int64_t)loop) {
        whole %= (int64_t)loop;
    }
    return (uint64_t)(whole < 0 ? whole + (int64_t)loop : whole);
}

/* The functions that take `lanes` serve both kinds of tile. It is a constant, 1 for one row, so each compiles twice. */
GB_KERNEL void gb_raise(uint32_t *slice, size_t row, size_t lanes) { slice[row % lanes] |= UINT32_C(1) << row / lanes; }

/* Sets bit `place` of each word whose cell is above the threshold. The first place also clears the others. */
GB_KERNEL void gb_compare_lanes(uint32_t *GB_RESTRICT slice, const double *GB_RESTRICT cells, double threshold,
                                size_t place, size_t lanes) {
    uint32_t kept = place == 0 ? 0 : UINT32_MAX;
    GB_ROLLED for (size_t lane = 0; lane < lanes; lane++) {
        slice[lane] = (slice[lane] & kept) | (cells[lane] > threshold ? UINT32_C(1) << place : 0);
    }
}

/* Sets a slice for each threshold, high in the rows whose cell is above it. */
GB_KERNEL void gb_compare(uint32_t *GB_RESTRICT slices, const double *thresholds, uint32_t count, const double *cells,
                          size_t rows, size_t lanes) {
    for (size_t place = 0; place * lanes < rows; place++) {
        for (size_t at = 0; at < count; at++) {
            gb_compare_lanes(slices + at * lanes, cells + place * lanes, thresholds[at], place, lanes);
        }
    }
}

GB_KERNEL void gb_encode_category(const gb_column *column, gb_strip strip, uint32_t *slices, size_t rows,
                                  size_t lanes) {
    memset(slices, 0, column->count * lanes * sizeof *slices);
    for (size_t row = 0; row < rows; row++) {
        double place = gb_value(strip, row, column->fill) + 0.5;
        if (place >= 0 && place < column->count) {
            gb_raise(slices + (size_t)place * lanes, row, lanes);
        }
    }
}

GB_KERNEL void gb_encode_number(const gb_column *column, gb_strip strip, double *GB_RESTRICT cells, uint32_t *slices,
                                size_t rows, size_t lanes) {
    for (size_t row = 0; row < rows; row++) {
        cells[row] = gb_value(strip, row, column->fill);
    }
    gb_compare(slices, column->thresholds, column->count, cells, rows, lanes);
    if (column->flags_missing) {
        uint32_t *flag = slices + column->count * lanes;
        memset(flag, 0, lanes * sizeof *flag);
        for (size_t row = 0; row < rows; row++) {
            if (gb_lacks(strip, row)) {
                gb_raise(flag, row, lanes);
            }
        }
    }
}

/* An older row's slice is the next newer one's, a row later. The stream's first row stands for those before it. */
GB_KERNEL void gb_fill_window(gb_machine *machine, uint32_t *slices, size_t rows, size_t lanes) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    for (size_t bit = 0; bit < gb_older_bits(circuit); bit++) {
        const uint32_t *newer = slices + bit * lanes;
        uint32_t *older = slices + (bit + circuit->row_bits) * lanes;
        older[0] =
            (rows > 1 ? newer[lanes - 1] << 1 : 0) | (machine->window_is_full ? machine->window[bit] : newer[0] & 1);
        memcpy(older + 1, newer, (lanes - 1) * sizeof *older);
        machine->window[bit] = (uint8_t)(newer[(rows - 1) % lanes] >> (rows - 1) / lanes & 1);
    }
}

/* A logic circuit's input is a column with one threshold, just under a half. */
GB_KERNEL void gb_encode_with(gb_machine *machine, const gb_rows *source, size_t rows, size_t lanes) {
    static const double under_half = 0.49999999999999994;
    static const gb_column bit = {{"", 0}, 1, NULL, &under_half, 0, 1, 0, 0};
    const gb_circuit *circuit = gb_circuit_of(machine);
    const gb_front *front = &circuit->front;
    uint32_t *first = gb_input(&machine->tile, 0);
    uint32_t *slices = first;
    for (uint32_t input = 0; input < circuit->inputs; input++) {
        const gb_column *column = circuit->input == GB_BITS ? &bit : &circuit->columns[input];
        gb_strip strip = gb_strip_of(circuit, source, input);
        if (column->categories != NULL) {
            gb_encode_category(column, strip, slices, rows, lanes);
        } else {
            gb_encode_number(column, strip, machine->cells, slices, rows, lanes);
        }
        slices += (column->count + column->flags_missing) * lanes;
    }
    gb_fill_window(machine, first, rows, lanes);
    slices += gb_older_bits(circuit) * lanes;
    for (size_t unit = 0; unit < front->last_units; unit++) {
        uint32_t count = front->bits / front->last_units;
        gb_compare(slices + unit * count * lanes, front->thresholds + unit * count, count,
                   machine->cells + (1 + unit) * GB_CELLS, rows, lanes);
    }
}

GB_KERNEL void gb_encode(gb_machine *machine, const gb_rows *rows) {
    if (machine->tile.rows == 1) {
        gb_encode_with(machine, rows, 1, 1);
    } else {
        gb_encode_with(machine, rows, machine->tile.rows, GB_LANES);
    }
}

GB_WIDEST(gb_encode, (gb_machine * machine, const gb_rows *rows), (machine, rows))

/* Leaves each row's last units in machine->cells. */
static inline void gb_run_front(gb_machine *machine, const gb_rows *rows) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    for (size_t row = 0; row < machine->tile.rows; row++) {
        gb_age_numbers(machine);
        for (uint32_t input = 0, number = 0; input < circuit->inputs; input++) {
            const gb_column *column = &circuit->columns[input];
            if (column->categories == NULL) {
                machine->doubles[number++] =
                    gb_scale(column, gb_value(gb_strip_of(circuit, rows, input), row, column->fill));
            }
        }
        const double *units = gb_run_layers(machine, row == 0 && !machine->window_is_full);
        for (size_t unit = 0; unit < circuit->front.last_units; unit++) {
            machine->cells[(1 + unit) * GB_CELLS + row] = units[unit];
        }
    }
}

/* Gives the tile its rows. A synth's times are left as words. */
GB_APART void gb_set_rows(gb_machine *machine, const gb_rows *rows) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    if (circuit->input == GB_CLOCK) {
        gb_strip times = gb_strip_of(circuit, rows, 0);
        uint32_t *words = gb_input(&machine->tile, 0);
        for (size_t row = 0; row < machine->tile.rows; row++) {
            words[row] = (uint32_t)gb_wrap(gb_value(times, row, 0), circuit->loop);
        }
        return;
    }
    if (circuit->front.depth > 0) {
        gb_run_front(machine, rows);
    }
    gb_encode_widest(machine, rows);
    machine->window_is_full = 1;
}

/* A bit for each of at most 32 bytes. */
static inline uint32_t gb_pack(const uint8_t *bytes, uint32_t count) {
    uint32_t word = 0;
    uint32_t at = 0;
#ifdef __SSE2__
    for (; at + 16 <= count; at += 16) {
        __m128i sixteen = _mm_loadu_si128((const __m128i *)(const void *)(bytes + at));
        word |= ((uint32_t)_mm_movemask_epi8(_mm_cmpeq_epi8(sixteen, _mm_setzero_si128())) ^ 0xFFFF) << at;
    }
#endif
    for (; at < count; at++) {
        word |= (uint32_t)(bytes[at] != 0) << at;
    }
    return word;
}

/* Gives the tile its rows as a byte for each input bit. It fills a slice at a time, which is kind to the cache. */
static inline void gb_set_bits(const gb_tile *tile, const uint8_t *bytes) {
    uint32_t width = tile->circuit->input_bits;
    for (size_t first = 0; first < tile->rows; first += GB_LANES) {
        size_t end = first + GB_LANES < tile->rows ? first + GB_LANES : tile->rows;
        for (uint32_t bit = 0; bit < width; bit += GB_WORD_BITS) {
            uint32_t *words = gb_input(tile, bit);
            for (size_t row = first; row < end; row++) {
                const uint8_t *part = bytes + row * width + bit;
                words[row] = bit + GB_WORD_BITS <= width ? gb_pack(part, GB_WORD_BITS) : gb_pack(part, width - bit);
            }
        }
    }
    gb_spread_widest(tile);
}

#endif
