/* The sections of a .gates file, as docs/gates-format.md specifies them. */
#ifndef GATEBEAT_LOAD_H
#define GATEBEAT_LOAD_H

#include "gatebeat_plan.h"
#include "gatebeat_stages.h"

static inline int gb_compare_texts(const void *one, const void *other) {
    const gb_text *a = (const gb_text *)one;
    const gb_text *b = (const gb_text *)other;
    if (a->length != b->length) {
        return a->length < b->length ? -1 : 1;
    }
    return memcmp(a->bytes, b->bytes, a->length);
}

static inline int32_t gb_category(const gb_column *column, const char *name) {
    gb_text wanted = {name, (uint32_t)strlen(name)};
    for (uint32_t at = 0; column->categories != NULL && at < column->count; at++) {
        if (gb_compare_texts(&column->categories[at], &wanted) == 0) {
            return (int32_t)at;
        }
    }
    return -1;
}

static inline void gb_read_categories(gb_reader *in, gb_column *column) {
    uint32_t count = gb_read_count(in, GB_MAX_INPUT_BITS, 1);
    gb_text *names = (gb_text *)gb_allocate(in, count, 2 * sizeof *names);
    if (names == NULL) {
        return;
    }
    gb_text *sorted = names + count;
    for (uint32_t at = 0; at < count; at++) {
        sorted[at] = names[at] = gb_read_text(in);
    }
    qsort(sorted, count, sizeof *sorted, gb_compare_texts);
    for (uint32_t at = 1; at < count; at++) {
        gb_require(in, gb_compare_texts(&sorted[at - 1], &sorted[at]) != 0,
                   "a column lists a category twice. Save the file again.");
    }
    column->count = count;
    column->categories = names;
    column->fill = gb_category(column, "");
}

static inline void gb_read_thermometer(gb_reader *in, gb_column *column) {
    column->count = gb_read_count(in, GB_MAX_INPUT_BITS, sizeof(double));
    double *thresholds = (double *)gb_allocate(in, column->count, sizeof *thresholds);
    for (uint32_t at = 0; thresholds != NULL && at < column->count; at++) {
        thresholds[at] = gb_read_real(in);
        gb_require(in, at == 0 || thresholds[at] > thresholds[at - 1],
                   "a column's thresholds do not ascend. Save the file again.");
    }
    column->thresholds = thresholds;
    column->least = gb_read_real(in);
    column->most = gb_read_real(in);
    column->fill = gb_read_real(in);
    column->flags_missing = gb_read_number(in, 0, 1);
}

static inline void gb_read_columns(gb_reader *in, gb_circuit *circuit) {
    circuit->inputs = gb_read_count(in, INT32_MAX, 3);
    gb_column *columns = (gb_column *)gb_allocate(in, circuit->inputs, sizeof *columns);
    for (uint32_t at = 0; columns != NULL && !in->failed && at < circuit->inputs; at++) {
        columns[at].name = gb_read_text(in);
        if (gb_read_number(in, 0, 1)) {
            gb_read_categories(in, &columns[at]);
        } else {
            gb_read_thermometer(in, &columns[at]);
        }
        circuit->row_bits += columns[at].count + columns[at].flags_missing; /* fewer than the file has bytes */
        circuit->front.row += columns[at].categories == NULL;
    }
    circuit->columns = columns;
    uint64_t window = gb_read_number(in, 1, GB_MAX_INPUT_BITS);
    uint32_t described = circuit->mel.bands * circuit->mel.slices + 1;
    gb_require(
        in, circuit->mel.bands == 0 || (window == 1 && circuit->inputs == described && circuit->front.row == described),
        "its columns do not match the log-mel stage. Save the file again.");
    if (gb_comes_next(in, "DNSE")) {
        circuit->front.inputs =
            window * circuit->front.row <= GB_MAX_WEIGHTS ? (uint32_t)window * circuit->front.row : 0;
        gb_read_front(in, &circuit->front);
    }
    uint64_t bits = window * circuit->row_bits + circuit->front.bits;
    if (gb_require(in, bits <= GB_MAX_INPUT_BITS, "it has too many input bits. Use a smaller circuit.")) {
        circuit->input_bits = (uint32_t)bits;
    }
}

static inline void gb_read_input(gb_reader *in, gb_circuit *circuit) {
    if (gb_comes_next(in, "LMEL")) {
        gb_read_mel(in, &circuit->mel);
        gb_read_section(in, "COLS");
        circuit->input = GB_COLUMNS;
    } else {
        circuit->input = (gb_input_stage)gb_read_section(in, "BITSCLCKCOLS");
    }
    if (circuit->input == GB_BITS) {
        circuit->inputs = circuit->row_bits = circuit->input_bits = gb_read_number(in, 0, GB_MAX_INPUT_BITS);
    } else if (circuit->input == GB_CLOCK) {
        circuit->inputs = 1;
        circuit->row_bits = circuit->input_bits = gb_read_number(in, 1, GB_WORD_BITS);
        circuit->loop = gb_read_wide(in, 1, UINT64_C(1) << circuit->input_bits);
        circuit->rate = gb_read_real(in);
        gb_require(in, circuit->rate >= 1 && circuit->rate <= (double)GB_MAX_RATE,
                   "its rate is out of range. Save the file again.");
    } else {
        gb_read_columns(in, circuit);
    }
}

static inline void gb_read_gates(gb_reader *in, gb_circuit *circuit) {
    gb_read_section(in, "GATE");
    circuit->gates = gb_read_count(in, GB_MAX_GATES, 3);
    circuit->functions = (uint8_t *)gb_allocate(in, circuit->gates, 1);
    circuit->steps = (gb_step *)gb_allocate(in, circuit->gates, sizeof(gb_step));
    uint32_t wire = 1 + circuit->input_bits;
    for (uint32_t gate = 0; !in->failed && gate < circuit->gates; gate++, wire++) {
        circuit->functions[gate] = (uint8_t)gb_read_number(in, 0, 15);
        circuit->steps[gate].a = wire - gb_read_number(in, 1, wire);
        circuit->steps[gate].b = wire - gb_read_number(in, 1, wire);
    }
    circuit->wire_count = gb_read_count(in, GB_MAX_OUTPUT_WIRES, 1);
    circuit->wires = (uint32_t *)gb_allocate(in, circuit->wire_count, sizeof(uint32_t));
    for (uint32_t output = 0; !in->failed && output < circuit->wire_count; output++) {
        circuit->wires[output] = gb_read_number(in, 0, 2 * wire - 1);
    }
}

static inline void gb_read_holds(gb_reader *in, gb_circuit *circuit) {
    gb_read_section(in, "HOLD");
    circuit->holds = (uint8_t *)gb_allocate(in, circuit->gates, 1);
    if (circuit->holds == NULL) {
        return;
    }
    memset(circuit->holds, GB_RUNNING, circuit->gates);
    for (uint32_t left = gb_read_count(in, circuit->gates, 2); left > 0; left--) {
        uint32_t gate = gb_read_number(in, 0, circuit->gates - 1);
        gb_require(in, circuit->holds[gate] == GB_RUNNING, "a gate is held twice. Save the file again.");
        circuit->holds[gate] = (uint8_t)gb_read_number(in, 0, 1);
    }
}

static inline void gb_read_groups(gb_reader *in, gb_circuit *circuit) {
    gb_read_section(in, "GRPS");
    circuit->group_count = gb_read_count(in, GB_MAX_OUTPUT_WIRES, 2);
    circuit->groups = (gb_group *)gb_allocate(in, circuit->group_count, sizeof(gb_group));
    uint64_t taken = 0;
    for (uint32_t at = 0; !in->failed && at < circuit->group_count; at++) {
        gb_group *group = &circuit->groups[at];
        group->name.bytes = "";
        group->first_wire = (uint32_t)taken;
        group->is_sum = gb_read_number(in, 0, 1);
        group->wires = gb_read_number(in, 1, group->is_sum ? (uint32_t)GB_MAX_OUTPUT_WIRES : (uint32_t)GB_WORD_BITS);
        for (uint32_t left = group->wires; left > 0; left = group->is_sum ? left / 2 : left - 1) {
            group->bits++;
        }
        group->step = 1;
        taken += group->wires;
    }
    gb_require(in, taken > 0 && taken == circuit->wire_count,
               "its groups do not match the outputs of the gates. Save the file again.");
}

static inline void gb_read_audio(gb_reader *in, gb_circuit *circuit, int is_bank) {
    circuit->is_signed = is_bank ? 0 : gb_read_number(in, 0, 1);
    gb_require(in, circuit->outputs <= GB_MAX_CHANNELS, "it has too many channels. Save the file again.");
    for (uint32_t at = 0; !in->failed && at < circuit->group_count; at++) {
        gb_group *group = &circuit->groups[at];
        gb_require(in, group->bits <= GB_MAX_SAMPLE_BITS, "a channel is too wide. Save the file again.");
        group->offset = -1;
        group->step = 2 / (double)(UINT64_C(1) << group->bits);
    }
    if (is_bank) {
        gb_read_bank(in, circuit);
    }
}

static inline void gb_read_output(gb_reader *in, gb_circuit *circuit) {
    int is_bank = gb_comes_next(in, "BANK");
    circuit->output = is_bank ? GB_AUDIO : (gb_output_stage)gb_read_section(in, "WORDAUDICLASNUMS");
    circuit->outputs = circuit->output == GB_CLASSES || is_bank ? 1 : circuit->group_count;
    gb_require(in, (circuit->input == GB_CLOCK) == (circuit->output == GB_AUDIO),
               "a circuit has a clock if and only if its output is audio. Save the file again.");
    if (circuit->output == GB_AUDIO) {
        gb_read_audio(in, circuit, is_bank);
    } else if (circuit->output != GB_WORDS) {
        if (circuit->output == GB_CLASSES) {
            gb_read_text(in); /* the label column, which only training needs */
        }
        gb_read_number(in, circuit->group_count, circuit->group_count);
        for (uint32_t at = 0; !in->failed && at < circuit->group_count; at++) {
            circuit->groups[at].name = gb_read_text(in);
            if (circuit->output == GB_NUMBERS) {
                circuit->groups[at].offset = gb_read_real(in);
                circuit->groups[at].step = gb_read_real(in);
            }
        }
    }
}

static inline void gb_free(gb_circuit *circuit) {
    while (circuit != NULL && circuit->allocations != NULL) {
        union gb_allocation *block = circuit->allocations;
        circuit->allocations = block->next;
        free(block);
    }
    free(circuit);
}

static inline gb_circuit *gb_load(const void *bytes, size_t size, char *error) {
    gb_reader in;
    memset(&in, 0, sizeof in);
    in.file = (const uint8_t *)bytes;
    in.size = size;
    in.error = error;
    in.circuit = (gb_circuit *)calloc(1, sizeof(gb_circuit));
    if (in.circuit == NULL) {
        gb_require(&in, 0, GB_NO_MEMORY);
        return NULL;
    }
    gb_require(&in, size <= GB_MAX_FILE_BYTES, "it is over a gigabyte. Use a smaller circuit.");
    gb_read_header(&in);
    gb_read_input(&in, in.circuit);
    gb_read_gates(&in, in.circuit);
    gb_read_holds(&in, in.circuit);
    gb_read_groups(&in, in.circuit);
    gb_read_output(&in, in.circuit);
    gb_read_section(&in, "END ");
    gb_finish_section(&in);
    if (gb_require(&in, in.next_section == size, "stray bytes follow it. Save the file again.")) {
        gb_plan(&in);
    }
    if (in.failed) {
        gb_free(in.circuit);
        return NULL;
    }
    return in.circuit;
}

#endif
