/* [gatebeat~ FILE INLETS OUTLETS]: runs a circuit at the audio rate. Every argument is optional. */
#define GB_SAMPLE t_sample
#include "common.h"

typedef struct {
    t_host host;
    t_float first_inlet;
    double speed, rate;
    int has_own_clock;
    gb_signals in, out;
    t_sample *vectors[2 * GB_MAX_CHANNELS];
} t_signals;

static t_class *signals_class;

/* Pd passes pointers as integers. NOLINTBEGIN(performance-no-int-to-ptr) */
static t_int *signals_perform(t_int *arguments) {
    t_signals *self = (t_signals *)arguments[1];
    size_t frames = (size_t)arguments[2];
    gb_machine *machine = self->host.machine;
    if (machine != NULL && gb_circuit_of(machine)->input == GB_CLOCK && self->has_own_clock) {
        gb_play(machine, self->rate, self->speed, &self->out, frames);
    } else {
        gb_process(machine, &self->in, &self->out, frames);
    }
    return arguments + 3;
}
/* NOLINTEND(performance-no-int-to-ptr) */

static void signals_dsp(t_signals *self, t_signal **signals) {
    for (uint32_t at = 0; at < self->in.count + self->out.count; at++) {
        self->vectors[at] = signals[at]->s_vec;
    }
    self->rate = signals[0]->s_sr;
    dsp_add(signals_perform, 2, (t_int)self, (t_int)signals[0]->s_n);
}

static void signals_speed(t_signals *self, t_floatarg speed) { self->speed = speed; }

static void signals_clock(t_signals *self, t_floatarg own) { self->has_own_clock = own != 0; }

static uint32_t signals_count(t_floatarg asked, uint32_t needed) {
    double count = asked >= 1 ? asked : (double)needed;
    return count > GB_MAX_CHANNELS ? GB_MAX_CHANNELS : count < 1 ? 1 : (uint32_t)count;
}

static void *signals_new(const t_symbol *file, t_floatarg inlets, t_floatarg outlets) {
    t_signals *self = (t_signals *)pd_new(signals_class);
    t_host *host = &self->host;
    host_start(host, file);
    const gb_circuit *circuit = host->machine == NULL ? NULL : gb_circuit_of(host->machine);
    host->signals = signals_count(inlets, circuit == NULL ? 1 : circuit->inputs);
    self->in = (gb_signals){self->vectors, host->signals, 1};
    self->out = (gb_signals){self->vectors + host->signals, signals_count(outlets, circuit ? circuit->outputs : 1), 1};
    char error[GB_ERROR_BYTES];
    if (circuit != NULL && !gb_fits(circuit, host->signals, error)) {
        host_refuse(host, file->s_name, error);
        gb_close(host->machine);
        host->machine = NULL;
    }
    for (uint32_t inlet = 1; inlet < self->in.count; inlet++) {
        signalinlet_new(&host->object, 0);
    }
    for (uint32_t outlet = 0; outlet < self->out.count; outlet++) {
        outlet_new(&host->object, &s_signal);
    }
    host->status = outlet_new(&host->object, NULL);
    self->speed = 1;
    self->has_own_clock = 1;
    return self;
}

GATEBEAT_EXPORT void gatebeat_tilde_setup(void) {
    signals_class = class_new(gensym("gatebeat~"), (t_newmethod)(t_method)signals_new, (t_method)host_stop,
                              sizeof(t_signals), CLASS_DEFAULT, A_DEFSYM, A_DEFFLOAT, A_DEFFLOAT, A_NULL);
    class_domainsignalin(signals_class, (int)offsetof(t_signals, first_inlet));
    host_add_methods(signals_class);
    class_addmethod(signals_class, (t_method)signals_dsp, gensym("dsp"), A_CANT, A_NULL);
    class_addmethod(signals_class, (t_method)signals_speed, gensym("speed"), A_FLOAT, A_NULL);
    class_addmethod(signals_class, (t_method)signals_clock, gensym("clock"), A_FLOAT, A_NULL);
}
