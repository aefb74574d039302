/* Swaps circuits under a running audio thread, for hosts that have no worker thread to lend.
 * A thread of ours reads, parses and frees. The audio thread only ever tries the lock, so it never waits. */
#ifndef GATEBEAT_SWAP_H
#define GATEBEAT_SWAP_H

#include "gatebeat_file.h"

#include <pthread.h>

typedef enum { GB_UNCHANGED, GB_SWAPPED, GB_REFUSED } gb_swap_result;

typedef struct {
    /* The audio thread's own. After a result, `path` and `error` describe it until the next poll. */
    char wanted[GB_PATH_BYTES];
    int is_wanted, is_loading, is_started;

    /* The worker's while it loads. */
    char path[GB_PATH_BYTES];
    char error[GB_ERROR_BYTES];

    /* Under the lock. */
    gb_machine *loaded, *retired;
    int has_order, has_answer, is_closing;

    pthread_mutex_t lock;
    pthread_cond_t changed;
    pthread_t worker;
} gb_swapper;

static inline void *gb_swap_work(void *state) {
    gb_swapper *swapper = (gb_swapper *)state;
    pthread_mutex_lock(&swapper->lock);
    while (!swapper->is_closing) {
        gb_machine *retired = swapper->retired;
        int has_order = swapper->has_order;
        if (retired == NULL && !has_order) {
            pthread_cond_wait(&swapper->changed, &swapper->lock);
            continue;
        }
        swapper->retired = NULL;
        swapper->has_order = 0;
        pthread_mutex_unlock(&swapper->lock);
        gb_close(retired);
        gb_machine *loaded = has_order ? gb_open_file(swapper->path, swapper->error) : NULL;
        pthread_mutex_lock(&swapper->lock);
        if (has_order) {
            swapper->loaded = loaded;
            swapper->has_answer = 1;
            pthread_cond_broadcast(&swapper->changed);
        }
    }
    pthread_mutex_unlock(&swapper->lock);
    return NULL;
}

/* Starts the worker of a zeroed swapper, unless it runs already. Gives 0 if there is no thread to be had. */
static inline int gb_swap_start(gb_swapper *swapper) {
    if (!swapper->is_started) {
        pthread_mutex_init(&swapper->lock, NULL);
        pthread_cond_init(&swapper->changed, NULL);
        /* Or else it would inherit an audio thread's real-time priority. */
        pthread_attr_t ordinary;
        pthread_attr_init(&ordinary);
        pthread_attr_setinheritsched(&ordinary, PTHREAD_EXPLICIT_SCHED);
        swapper->is_started = pthread_create(&swapper->worker, &ordinary, gb_swap_work, swapper) == 0;
        pthread_attr_destroy(&ordinary);
    }
    return swapper->is_started;
}

static inline void gb_swap_stop(gb_swapper *swapper) {
    if (swapper->is_started) {
        pthread_mutex_lock(&swapper->lock);
        swapper->is_closing = 1;
        pthread_cond_broadcast(&swapper->changed);
        pthread_mutex_unlock(&swapper->lock);
        pthread_join(swapper->worker, NULL);
        pthread_cond_destroy(&swapper->changed);
        pthread_mutex_destroy(&swapper->lock);
        gb_close(swapper->loaded);
        gb_close(swapper->retired);
    }
    memset(swapper, 0, sizeof *swapper);
}

/* Asks for a file. Of several that are asked for during one load, the last is loaded next. */
static inline void gb_swap_request(gb_swapper *swapper, const char *path) {
    size_t length = strlen(path);
    length = length < GB_PATH_BYTES ? length : GB_PATH_BYTES - 1;
    memcpy(swapper->wanted, path, length);
    swapper->wanted[length] = 0;
    swapper->is_wanted = swapper->is_started;
}

static inline int gb_swap_is_pending(const gb_swapper *swapper) { return swapper->is_wanted || swapper->is_loading; }

static inline gb_swap_result gb_swap_take(gb_swapper *swapper, gb_machine **playing, uint32_t signals) {
    gb_machine *loaded = swapper->loaded;
    swapper->loaded = NULL;
    swapper->has_answer = swapper->is_loading = 0;
    if (loaded == NULL || !gb_fits(gb_circuit_of(loaded), signals, swapper->error)) {
        swapper->retired = loaded;
        return GB_REFUSED;
    }
    if (*playing != NULL) {
        gb_take_over(loaded, *playing);
    }
    swapper->retired = *playing;
    *playing = loaded;
    return GB_SWAPPED;
}

/* Call this between blocks. It replaces *playing once a file has loaded that `signals` inputs can drive.
 * With `wait` it blocks until then, which makes a render to a file repeatable. */
static inline gb_swap_result gb_swap_poll(gb_swapper *swapper, gb_machine **playing, uint32_t signals, int wait) {
    if (!gb_swap_is_pending(swapper) ||
        (wait ? pthread_mutex_lock(&swapper->lock) : pthread_mutex_trylock(&swapper->lock)) != 0) {
        return GB_UNCHANGED;
    }
    if (!swapper->is_loading) {
        memcpy(swapper->path, swapper->wanted, GB_PATH_BYTES);
        swapper->is_wanted = 0;
        swapper->has_order = swapper->is_loading = 1;
        pthread_cond_broadcast(&swapper->changed);
    }
    while (wait && !swapper->has_answer) {
        pthread_cond_wait(&swapper->changed, &swapper->lock);
    }
    gb_swap_result result = GB_UNCHANGED;
    if (swapper->has_answer) {
        result = gb_swap_take(swapper, playing, signals);
        pthread_cond_broadcast(&swapper->changed);
    }
    pthread_mutex_unlock(&swapper->lock);
    return result;
}

#endif
