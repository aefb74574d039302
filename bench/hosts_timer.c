/* Times the C runtime as peers/logic_c.py times itself: one thread, a byte for each input, 9,984 rows, three seconds. */
#include "gatebeat_file.h"

#include <time.h>

enum { ROWS = 9984 };

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

int main(int count, char **words) {
    char error[GB_ERROR_BYTES];
    double start = now();
    gb_machine *machine = gb_open_file(words[count - 1], error);
    double loading = now() - start;
    if (machine == NULL) {
        (void)fprintf(stderr, "%s\n", error);
        return 1;
    }
    size_t bytes = (size_t)ROWS * gb_circuit_of(machine)->input_bits;
    uint8_t *bits = malloc(bytes);
    uint32_t *scores = malloc(sizeof *scores * ROWS * gb_circuit_of(machine)->group_count);
    for (size_t at = 0; at < bytes; at++) {
        bits[at] = rand() & 1;
    }
    double done = 0;
    for (start = now(); now() - start < 3; done += ROWS) {
        gb_run_bits(machine, bits, ROWS, scores);
    }
    printf("{\"rows_per_second\": %.0f, \"load_ms\": %f, \"score\": %u}\n", done / (now() - start), 1000 * loading,
           scores[rand() % ROWS]);
    return 0;
}
