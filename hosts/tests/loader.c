/* Feeds the loader and runs whatever it accepts. With -DLIBFUZZER it is a fuzz target. Otherwise `loader FILE` reads
 * inputs that each follow their length as a u32, and prints 1 for each that loads and 0 for each that is refused. */
#include "gatebeat_file.h"

#include <assert.h>

/* A few bytes may rightly ask for millions of inputs. Running those would only slow the search. */
enum { MOST_BYTES = 1 << 20, FRAMES = 40 };

static void exercise(gb_machine *machine, const uint8_t *noise, size_t size) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    gb_sample left[FRAMES];
    gb_sample right[FRAMES];
    gb_sample *channels[] = {left, right};
    gb_signals signals = {channels, 2, 1};
    for (size_t frame = 0; frame < FRAMES; frame++) {
        memcpy(&left[frame], noise + frame % (size - sizeof *left), sizeof *left);
        right[frame] = noise[size - 1 - frame % size];
    }
    double speed = left[FRAMES - 1];
    gb_touch(machine, left[FRAMES - 2], right[0] / 255, right[1] / 255);
    gb_hold_real(machine, right[2], left[FRAMES - 3]);
    gb_process(machine, &signals, &signals, FRAMES);
    gb_process(machine, &signals, &signals, 1);
    gb_play(machine, 44100, speed, &signals, FRAMES);
    gb_play(machine, 8000, -1.5, &signals, FRAMES);
    uint8_t *bits = calloc((size_t)circuit->input_bits + 1, 2);
    uint32_t *numbers = calloc(circuit->group_count, 2 * sizeof *numbers);
    assert(bits != NULL && numbers != NULL);
    gb_run_bits(machine, bits, 1, numbers);
    gb_run_bits(machine, bits, 2, numbers);
    const gb_sample *row = gb_describe(machine, right, FRAMES, right[3] * right[4]);
    if (row != NULL) {
        gb_run(machine, row, 1, numbers);
    }
    free(bits);
    free(numbers);
}

static int loads(const uint8_t *bytes, size_t size) {
    char error[GB_ERROR_BYTES] = "";
    gb_circuit *circuit = gb_load(bytes, size, error);
    assert((circuit == NULL) == (error[0] != 0));
    if (circuit == NULL) {
        return 0;
    }
    void *memory = gb_machine_bytes(circuit) <= MOST_BYTES ? malloc(gb_machine_bytes(circuit)) : NULL;
    if (memory != NULL) {
        exercise(gb_start(memory, circuit), bytes, size);
    }
    free(memory);
    gb_free(circuit);
    return 1;
}

/* A block of exactly the input's size lets ASan see a read past its end. */
static uint8_t *copy_of(const uint8_t *bytes, size_t size) {
    uint8_t *copy = malloc(size > 0 ? size : 1);
    assert(copy != NULL);
    return memcpy(copy, bytes, size);
}

#ifdef LIBFUZZER
/* Each input is tried again with its checksums mended, or few would get past them. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char error[GB_ERROR_BYTES];
    uint8_t *mended = copy_of(bytes, size);
    gb_reader in = {.file = mended, .size = size, .error = error};
    gb_read_header(&in);
    for (size_t at = GB_HEADER_BYTES; at + GB_FRAME_BYTES <= size;) {
        size_t end = at + 8 + gb_u32(mended + at + 4);
        if (end + 4 <= size) {
            uint32_t crc = gb_crc(&in, at, end);
            memcpy(mended + end, &crc, sizeof crc);
        }
        at = end + 4;
    }
    loads(bytes, size);
    loads(mended, size);
    free(mended);
    return 0;
}
#else
int main(int count, char **words) {
    char error[GB_ERROR_BYTES];
    size_t size = 0;
    uint8_t *all = gb_read_file(words[count - 1], &size, error);
    for (size_t at = 0; all != NULL && at < size; at += 4 + gb_u32(all + at)) {
        uint8_t *input = copy_of(all + at + 4, gb_u32(all + at));
        putchar('0' + loads(input, gb_u32(all + at)));
        free(input);
    }
    free(all);
    return 0;
}
#endif
