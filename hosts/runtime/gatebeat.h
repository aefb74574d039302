/* The Gatebeat runtime: loads a .gates file and runs it. Include this header; there is nothing to link.
 * It is C99 and C++11, and keeps its meaning under -ffast-math.
 *
 *     char error[GB_ERROR_BYTES];
 *     gb_machine *machine = gb_open(bytes, size, error);
 *     gb_play(machine, 48000, 1, &speakers, 64);
 *     gb_close(machine);
 *
 * Only loading, opening and closing allocate. Nothing locks or does I/O. A circuit never changes, so threads may
 * share it; a machine belongs to one thread at a time. */
#ifndef GATEBEAT_H
#define GATEBEAT_H

#include <stddef.h>
#include <stdint.h>

/* The host's number. Define it as double before including this header, if that is what the host has. */
#ifndef GB_SAMPLE
#define GB_SAMPLE float
#endif
typedef GB_SAMPLE gb_sample;

enum { GB_ERROR_BYTES = 256 };

/* What a gate may be set to, beside 0 and 1. */
enum { GB_RUNNING = 2 };

typedef enum { GB_BITS, GB_CLOCK, GB_COLUMNS } gb_input_stage;
typedef enum { GB_WORDS, GB_AUDIO, GB_CLASSES, GB_NUMBERS } gb_output_stage;

/* UTF-8, with a zero after its last byte. */
typedef struct {
    const char *bytes;
    uint32_t length;
} gb_text;

typedef struct {
    gb_text name;
    uint32_t count;            /* of thresholds or categories */
    const gb_text *categories; /* NULL for a thermometer */
    const double *thresholds;
    double least, most;
    double fill; /* what a missing value counts as: a number, the place of the empty category, or -1 */
    uint32_t flags_missing;
} gb_column;

typedef struct {
    gb_text name; /* of the class or quantity */
    uint32_t first_wire, wires, bits, is_sum;
    double offset, step;
    uint32_t partial, noise; /* of a bank's voice */
} gb_group;

/* The log-mel stage. A circuit with none has no bands. */
typedef struct {
    uint32_t bands, slices;
    double window, hop, longest; /* in seconds */
    double silence, floor;       /* as shares of the loudest frame's power */
    const double *corners;       /* of the bands, in hertz */
} gb_mel;

typedef struct {
    uint32_t units;
    const float *biases, *weights;
} gb_layer;

enum { GB_MAX_DEPTH = 4 };

/* The dense front. A circuit with none has no depth. */
typedef struct {
    uint32_t depth, bits;
    uint32_t row, inputs, units; /* the numbers of a row and of the window, and the units of all layers */
    uint32_t last_units;
    gb_layer layers[GB_MAX_DEPTH];
    const double *thresholds;
} gb_front;

typedef struct {
    uint32_t a, b, out;
} gb_step;

/* A place on the touch pad, each coordinate from 0 to GB_PAD. */
typedef struct {
    int16_t x, y;
} gb_point;

typedef struct {
    gb_input_stage input;
    gb_output_stage output;
    uint32_t inputs;  /* values in a row: the time, one for each column, or one for each bit */
    uint32_t outputs; /* results of a row: the winning class, a bank's sample, or one for each group */
    uint32_t input_bits, row_bits, gates, group_count;
    uint64_t loop;
    double rate;
    const gb_column *columns;
    gb_group *groups;
    gb_mel mel;
    gb_front front;
    uint32_t hop; /* of the oscillator bank, or 0 if there is none */

    /* The rest is the runtime's own. */
    uint32_t is_signed, step_count, slices, wire_count;
    uint8_t *functions, *holds;
    const float *fade; /* the rising half of the bank's window */
    gb_point *places;
    gb_step *steps;
    uint32_t *step_of; /* for each gate; `gates` if no output depends on it */
    uint32_t *wires;   /* of the groups: twice the slice, plus one if inverted */
    union gb_allocation *allocations;
} gb_circuit;

/* A circuit with its holds, its clock and its working memory. */
typedef struct gb_machine gb_machine;

/* A host's channels. Frame f of channel c is at channels[c][f * stride]. */
typedef struct {
    gb_sample *const *channels;
    uint32_t count, stride;
} gb_signals;

/* Checks a file's bytes and keeps none of them. On failure, gives NULL and says why in `error`. */
static inline gb_circuit *gb_load(const void *bytes, size_t size, char *error);
static inline void gb_free(gb_circuit *circuit);

/* Sets a machine up in gb_machine_bytes() of the caller's memory. The circuit must outlive it. */
static inline size_t gb_machine_bytes(const gb_circuit *circuit);
static inline gb_machine *gb_start(void *memory, const gb_circuit *circuit);
static inline const gb_circuit *gb_circuit_of(const gb_machine *machine);

/* gb_load() and gb_start() in one, for a circuit with a single machine. */
static inline gb_machine *gb_open(const void *bytes, size_t size, char *error);
static inline void gb_close(gb_machine *machine);

/* Sets a gate to 0, 1 or GB_RUNNING. Gives 0 if there is no such gate. */
static inline int gb_hold(gb_machine *machine, uint32_t gate, int state);
/* Goes back to the holds that the file has. */
static inline void gb_restore_holds(gb_machine *machine);
/* Holds the gates under a finger low. Each argument is from 0 to 1, and size 0 lifts the finger. */
static inline void gb_touch(gb_machine *machine, double x, double y, double size);

/* Returns the clock to sample 0 and forgets the window's older rows. */
static inline void gb_reset(gb_machine *machine);
/* Carries the clock and the finger over from the machine that this one replaces. */
static inline void gb_take_over(gb_machine *machine, const gb_machine *old);

/* Plays a synth from its own clock at `speed` times its rate, backwards if that is negative. The circuit's channels
 * repeat over the host's. Any other circuit, and a NULL machine, is silent. */
static inline void gb_play(gb_machine *machine, double host_rate, double speed, const gb_signals *out, size_t frames);

/* Runs a row for each frame of `in`, which may share memory with `out`. An input that the host lacks is missing. */
static inline void gb_process(gb_machine *machine, const gb_signals *in, const gb_signals *out, size_t frames);

/* Turns `rows` rows of circuit->inputs values into rows of circuit->outputs results. For a sensor, pass one row.
 * A category is given by its place, a bit is high from 0.5, and NaN is a missing value. */
static inline void gb_predict(gb_machine *machine, const gb_sample *values, size_t rows, gb_sample *results);

/* Gives the circuit->outputs results for one mono clip at any rate. It gives 0, and no results, if the circuit was
 * not trained on sounds or no sound can have that rate. It takes longer than an audio block may. */
static inline int gb_listen(gb_machine *machine, const float *samples, size_t count, double rate, gb_sample *results);

/* The row that gb_listen() runs, or NULL. The next clip reuses the memory. */
static inline const gb_sample *gb_describe(gb_machine *machine, const float *samples, size_t count, double rate);

/* As gb_predict(), but gives each group's number: for a classifier, the scores. A bank takes a frame's number. */
static inline void gb_run(gb_machine *machine, const gb_sample *values, size_t rows, uint32_t *numbers);

/* As gb_run(), on circuit->input_bits bytes a row, each zero for low. */
static inline void gb_run_bits(gb_machine *machine, const uint8_t *bits, size_t rows, uint32_t *numbers);

/* A category's place in its column, or -1, which sets no bit. */
static inline int32_t gb_category(const gb_column *column, const char *name);

#include "gatebeat_listen.h"
#include "gatebeat_play.h"

#endif
