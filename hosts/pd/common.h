/* What [gatebeat] and [gatebeat~] share: finding, swapping and bending a circuit. */
#ifndef GATEBEAT_PD_COMMON_H
#define GATEBEAT_PD_COMMON_H

#include <m_pd.h>

#define GB_FOPEN sys_fopen /* It takes UTF-8 on Windows too. */
#include "gatebeat_swap.h"

#ifdef _WIN32
#define GATEBEAT_EXPORT __declspec(dllexport)
#else
#define GATEBEAT_EXPORT
#endif

/* Once Pd is this many milliseconds ahead of the wall clock, as under -batch, waiting for a load harms nothing. */
enum { HARMLESS_LEAD = 200 };

typedef struct {
    t_object object;
    t_canvas *canvas;
    t_outlet *status;
    t_clock *poller;
    gb_machine *machine;
    uint32_t signals;
    double asked_logical, asked_real;
    gb_swapper swapper;
} t_host;

static void host_refuse(t_host *host, const char *file, const char *why) {
    pd_error(host, "gatebeat: %s: %s", file, why);
}

static int host_find(t_host *host, const t_symbol *file, char *path) {
    char folder[MAXPDSTRING];
    char *name = NULL;
    int descriptor = canvas_open(host->canvas, file->s_name, "", folder, &name, MAXPDSTRING, 1);
    if (descriptor < 0) {
        host_refuse(host, file->s_name, "no such file is beside the patch or on Pd's path. Check the name.");
        return 0;
    }
    sys_close(descriptor);
    (void)snprintf(path, GB_PATH_BYTES, "%s/%s", folder, name);
    return 1;
}

static void host_report(t_host *host, int loaded) {
    t_atom flag;
    SETFLOAT(&flag, loaded);
    outlet_anything(host->status, gensym("loaded"), 1, &flag);
}

static void host_poll(t_host *host, int wait) {
    gb_swap_result result = gb_swap_poll(&host->swapper, &host->machine, host->signals, wait);
    if (gb_swap_is_pending(&host->swapper)) {
        clock_delay(host->poller, 1);
    }
    if (result == GB_REFUSED) {
        host_refuse(host, host->swapper.path, host->swapper.error);
    }
    if (result != GB_UNCHANGED) {
        host_report(host, result == GB_SWAPPED);
    }
}

static void host_tick(t_host *host) {
    double lead = clock_gettimesince(host->asked_logical) - 1000 * (sys_getrealtime() - host->asked_real);
    host_poll(host, lead > HARMLESS_LEAD);
}

static void host_load(t_host *host, const t_symbol *file) {
    char path[GB_PATH_BYTES];
    if (!host_find(host, file, path)) {
        host_report(host, 0);
        return;
    }
    gb_swap_request(&host->swapper, path);
    host->asked_logical = clock_getlogicaltime();
    host->asked_real = sys_getrealtime();
    host_poll(host, 0);
}

/* One load may be under way, with another behind it. */
static void host_wait(t_host *host) {
    host_poll(host, 1);
    host_poll(host, 1);
}

static void host_set_gate(t_host *host, const t_atom *number, double value) {
    double gate = atom_getfloat(number);
    if (number->a_type != A_FLOAT) {
        pd_error(host, "gatebeat: a gate is given by its number, as in `hold 12 0`.");
    } else if (host->machine != NULL && !gb_hold_real(host->machine, gate, value)) {
        pd_error(host, "gatebeat: there is no gate %g: the circuit lists %lu, numbered from 0.", gate,
                 (unsigned long)gb_circuit_of(host->machine)->gates);
    }
}

static void host_hold(t_host *host, const t_symbol *selector, int count, t_atom *atoms) {
    if (count == 0 || count % 2 != 0) {
        pd_error(host, "gatebeat: %s takes pairs of a gate and 0 or 1, as in `hold 12 0 40 1`.", selector->s_name);
        return;
    }
    for (int at = 0; at < count; at += 2) {
        host_set_gate(host, &atoms[at], atom_getfloat(&atoms[at + 1]));
    }
}

static void host_release(t_host *host, const t_symbol *selector, int count, t_atom *atoms) {
    (void)selector;
    if (count == 0 && host->machine != NULL) {
        gb_restore_holds(host->machine);
    }
    for (int at = 0; at < count; at++) {
        host_set_gate(host, &atoms[at], -1);
    }
}

static void host_touch(t_host *host, t_floatarg x, t_floatarg y, t_floatarg size) {
    if (host->machine != NULL) {
        gb_touch(host->machine, x, y, size);
    }
}

static void host_reset(t_host *host) {
    if (host->machine != NULL) {
        gb_reset(host->machine);
    }
}

/* The first circuit is read at once, so that it plays from its first sample. */
static void host_start(t_host *host, const t_symbol *file) {
    char path[GB_PATH_BYTES];
    char error[GB_ERROR_BYTES];
    host->canvas = canvas_getcurrent();
    host->poller = clock_new(host, (t_method)host_tick);
    host->signals = UINT32_MAX;
    if (!gb_swap_start(&host->swapper)) {
        pd_error(host, "gatebeat: no thread could be started, so `load` will do nothing.");
    }
    if (file->s_name[0] != 0 && host_find(host, file, path)) {
        host->machine = gb_open_file(path, error);
        if (host->machine == NULL) {
            host_refuse(host, path, error);
        }
    }
}

static void host_stop(t_host *host) {
    clock_free(host->poller);
    gb_swap_stop(&host->swapper);
    gb_close(host->machine);
}

static void host_add_methods(t_class *type) {
    class_addmethod(type, (t_method)host_load, gensym("load"), A_SYMBOL, A_NULL);
    class_addmethod(type, (t_method)host_wait, gensym("wait"), A_NULL);
    class_addmethod(type, (t_method)host_hold, gensym("hold"), A_GIMME, A_NULL);
    class_addmethod(type, (t_method)host_release, gensym("release"), A_GIMME, A_NULL);
    class_addmethod(type, (t_method)host_touch, gensym("touch"), A_FLOAT, A_FLOAT, A_FLOAT, A_NULL);
    class_addmethod(type, (t_method)host_reset, gensym("reset"), A_NULL);
}

#endif
