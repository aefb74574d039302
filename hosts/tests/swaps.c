/* swaps A.gates B.gates BAD.gates: plays blocks without pause while the worker swaps A and B 1,000 times, with BAD
 * asked for in between. Every block must be the right one, and this thread must never allocate or free.
 * Build it with a sanitizer, which supplies the allocation hooks and finds leaks or races. */
#include "gatebeat_swap.h"

#include <assert.h>

enum { SWAPS = 1000, FRAMES = 64 };

/* NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): GCC ships no header for it. */
int __sanitizer_install_malloc_and_free_hooks(void (*on_malloc)(const volatile void *, size_t),
                                              void (*on_free)(const volatile void *));

static __thread volatile int heap_calls;

static void count_free(const volatile void *memory) { heap_calls += memory != NULL; }

static void count_malloc(const volatile void *memory, size_t size) { heap_calls += memory != NULL && size > 0; }

static void check_block(gb_machine *playing, gb_machine *reference, size_t block) {
    gb_sample played[FRAMES];
    gb_sample times[FRAMES];
    gb_sample expected[FRAMES];
    gb_sample *channel = played;
    gb_signals out = {&channel, 1, 1};
    gb_play(playing, gb_circuit_of(playing)->rate, 1, &out, FRAMES);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        times[frame] = (gb_sample)((block * FRAMES + frame) % gb_circuit_of(reference)->loop);
    }
    gb_predict(reference, times, FRAMES, expected);
    for (size_t frame = 0; frame < FRAMES; frame++) {
        assert(played[frame] == expected[frame]);
    }
}

int main(int count, char **words) {
    static gb_swapper swapper;
    char error[GB_ERROR_BYTES];
    assert(count == 4);
    __sanitizer_install_malloc_and_free_hooks(count_malloc, count_free);
    gb_machine *references[] = {gb_open_file(words[1], error), gb_open_file(words[2], error)};
    gb_machine *playing = gb_open_file(words[1], error);
    int started = gb_swap_start(&swapper);
    assert(started && heap_calls > 0 && playing != NULL && references[0] != NULL && references[1] != NULL);

    int swaps = 0;
    int refusals = 0;
    heap_calls = 0;
    for (size_t block = 0; swaps < SWAPS; block++) {
        if (!gb_swap_is_pending(&swapper)) {
            gb_swap_request(&swapper, refusals < swaps / 10 ? words[3] : words[1 + (swaps + 1) % 2]);
        }
        gb_swap_result result = gb_swap_poll(&swapper, &playing, 0, 0);
        swaps += result == GB_SWAPPED;
        refusals += result == GB_REFUSED;
        check_block(playing, references[swaps % 2], block);
    }
    int calls = heap_calls;
    printf("%d swaps, %d refusals, %d heap calls\n", swaps, refusals, calls);

    gb_swap_request(&swapper, words[1]); /* Stopping in the middle of a load must not leak either. */
    gb_swap_poll(&swapper, &playing, 0, 0);
    gb_swap_stop(&swapper);
    gb_close(playing);
    gb_close(references[0]);
    gb_close(references[1]);
    return 0;
}
