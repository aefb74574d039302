/* The Csound 6 opcodes. A handle names a running circuit, so that other opcodes and instruments can bend it. */
#include <csdl.h>

#define GB_SAMPLE MYFLT
#include "gatebeat_swap.h"

/* A handle is its place plus a multiple of MAX_PLAYERS, so a stale one is found out. It fits a float. */
enum { MAX_PLAYERS = 4096, MAX_OUTPUTS = 16 };

typedef struct {
    int32_t handle;
    uint32_t signals;
    int is_offline;
    gb_machine *machine;
    gb_swapper swapper;
} Player;

typedef struct {
    int32_t opened;
    Player *players[MAX_PLAYERS];
} Players;

/* How each opcode finds its player. */
typedef struct {
    Players *all;
    MYFLT handle;
} Link;

static void close_player(Player **player) {
    if (*player != NULL) {
        gb_swap_stop(&(*player)->swapper);
        gb_close((*player)->machine);
        free(*player);
        *player = NULL;
    }
}

static int close_all(CSOUND *csound, void *all) {
    (void)csound;
    for (int place = 0; place < MAX_PLAYERS; place++) {
        close_player(&((Players *)all)->players[place]);
    }
    return OK;
}

static Players *players_of(CSOUND *csound) {
    static const char name[] = "gatebeat.players";
    if (csound->CreateGlobalVariable(csound, name, sizeof(Players)) == CSOUND_SUCCESS) {
        csound->RegisterResetCallback(csound, csound->QueryGlobalVariable(csound, name), close_all);
    }
    return (Players *)csound->QueryGlobalVariable(csound, name);
}

static Player *player_of(const Link *link) {
    if (link->all == NULL || !(link->handle >= 0 && link->handle < INT32_MAX)) {
        return NULL;
    }
    Player *player = link->all->players[(int32_t)link->handle % MAX_PLAYERS];
    return player != NULL && player->handle == (int32_t)link->handle ? player : NULL;
}

static int link_to(CSOUND *csound, Link *link, MYFLT handle) {
    link->all = players_of(csound);
    link->handle = handle;
    return player_of(link) != NULL
               ? OK
               : csound->InitError(csound, "gatebeat: %g is not an open circuit. Use gatebeat_open.", handle);
}

static void unlink_and_close(Link *link) {
    if (player_of(link) != NULL) {
        close_player(&link->all->players[(int32_t)link->handle % MAX_PLAYERS]);
    }
    link->all = NULL;
}

static void find_file(CSOUND *csound, const STRINGDAT *file, char *path) {
    char *found = csound->FindInputFile(csound, file->data, "SFDIR;SSDIR");
    (void)snprintf(path, GB_PATH_BYTES, "%s", found != NULL ? found : file->data);
    csound->Free(csound, found);
}

static int writes_only_a_file(CSOUND *csound) {
    OPARMS options;
    csound->GetOParms(csound, &options);
    return options.sfwrite && options.outfilename != NULL && strncmp(options.outfilename, "dac", 3) != 0 &&
           strncmp(options.outfilename, "devaudio", 8) != 0;
}

static int open_player(CSOUND *csound, Link *link, const STRINGDAT *file) {
    char path[GB_PATH_BYTES];
    char error[GB_ERROR_BYTES] = "too many circuits are open. Close some notes.";
    unlink_and_close(link); /* after a reinit */
    find_file(csound, file, path);
    Players *all = players_of(csound);
    int place = 0;
    while (all != NULL && place < MAX_PLAYERS && all->players[place] != NULL) {
        place++;
    }
    Player *player = all != NULL && place < MAX_PLAYERS ? (Player *)calloc(1, sizeof *player) : NULL;
    if (player != NULL) {
        player->machine = gb_open_file(path, error);
    }
    if (player == NULL || player->machine == NULL) {
        free(player);
        return csound->InitError(csound, "gatebeat: %s: %s", path, error);
    }
    all->opened = all->opened % (MAX_PLAYERS - 1) + 1;
    player->handle = all->opened * MAX_PLAYERS + place;
    player->signals = UINT32_MAX;
    player->is_offline = writes_only_a_file(csound);
    all->players[place] = player;
    return link_to(csound, link, (MYFLT)player->handle);
}

/* The circuit as it is now, after any swap that is ready. It is NULL once the note that opened it has ended. */
static gb_machine *machine_of(CSOUND *csound, const Link *link) {
    Player *player = player_of(link);
    if (player == NULL) {
        return NULL;
    }
    if (gb_swap_poll(&player->swapper, &player->machine, player->signals, player->is_offline) == GB_REFUSED) {
        csound->ErrorMsg(csound, "gatebeat: %s: %s\n", player->swapper.path, player->swapper.error);
    }
    return player->machine;
}

static int require_inputs(CSOUND *csound, const Link *link, uint32_t signals) {
    char error[GB_ERROR_BYTES];
    Player *player = player_of(link);
    if (player != NULL && !gb_fits(gb_circuit_of(player->machine), signals, error)) {
        return csound->InitError(csound, "gatebeat: the circuit takes its inputs from gatebeat_run: %s", error);
    }
    if (player != NULL && signals < player->signals) {
        player->signals = signals;
    }
    return OK;
}

/* The frames of this cycle that belong to the note, and the outputs moved up to the first of them. */
typedef struct {
    MYFLT *channels[MAX_OUTPUTS];
    gb_signals out;
    uint32_t first, frames;
} Cycle;

static void begin_cycle(CSOUND *csound, OPDS *opcode, MYFLT **outputs, int is_audio, Cycle *cycle) {
    uint32_t length = is_audio ? opcode->insdshead->ksmps : 1;
    cycle->first = is_audio ? opcode->insdshead->ksmps_offset : 0;
    uint32_t unused = cycle->first + (is_audio ? opcode->insdshead->ksmps_no_end : 0);
    cycle->frames = unused < length ? length - unused : 0;
    cycle->out = (gb_signals){cycle->channels, (uint32_t)csound->GetOutputArgCnt(opcode), 1};
    for (uint32_t channel = 0; channel < cycle->out.count; channel++) {
        memset(outputs[channel], 0, cycle->first * sizeof(MYFLT));
        cycle->channels[channel] = outputs[channel] + cycle->first;
        memset(cycle->channels[channel] + cycle->frames, 0, (length - cycle->first - cycle->frames) * sizeof(MYFLT));
    }
}

static int end_cycle(CSOUND *csound, const gb_machine *machine, const Cycle *cycle) {
    MYFLT scale = machine != NULL && gb_circuit_of(machine)->output == GB_AUDIO ? csound->Get0dBFS(csound) : 1;
    for (uint32_t channel = 0; scale != 1 && channel < cycle->out.count; channel++) {
        for (uint32_t frame = 0; frame < cycle->frames; frame++) {
            cycle->channels[channel][frame] *= scale;
        }
    }
    return OK;
}

/* ihandle gatebeat_open Sfile */
typedef struct {
    OPDS h;
    MYFLT *handle;
    STRINGDAT *file;
    Link link;
} Open;

static int open_end(CSOUND *csound, void *self) {
    (void)csound;
    unlink_and_close(&((Open *)self)->link);
    return OK;
}

static int open_start(CSOUND *csound, void *opcode) {
    Open *self = (Open *)opcode;
    int status = open_player(csound, &self->link, self->file);
    *self->handle = self->link.handle;
    return status == OK ? csound->RegisterDeinitCallback(csound, self, open_end) : status;
}

/* a1[, a2...] gatebeat Sfile|ihandle [, kspeed, kreset] */
typedef struct {
    OPDS h;
    MYFLT *outputs[MAX_OUTPUTS];
    void *circuit;
    MYFLT *speed, *reset;
    Link link;
} Play;

static int play_end(CSOUND *csound, void *self) {
    (void)csound;
    unlink_and_close(&((Play *)self)->link);
    return OK;
}

static int play_start_file(CSOUND *csound, void *opcode) {
    Play *self = (Play *)opcode;
    if (open_player(csound, &self->link, (STRINGDAT *)self->circuit) != OK) {
        return NOTOK;
    }
    csound->RegisterDeinitCallback(csound, self, play_end);
    return require_inputs(csound, &self->link, 0);
}

static int play_start_handle(CSOUND *csound, void *opcode) {
    Play *self = (Play *)opcode;
    return link_to(csound, &self->link, *(MYFLT *)self->circuit) == OK ? require_inputs(csound, &self->link, 0) : NOTOK;
}

static int play_cycle(CSOUND *csound, void *opcode) {
    Play *self = (Play *)opcode;
    gb_machine *machine = machine_of(csound, &self->link);
    Cycle cycle;
    begin_cycle(csound, &self->h, self->outputs, 1, &cycle);
    if (machine != NULL && *self->reset > 0) {
        gb_reset(machine);
    }
    gb_play(machine, csound->GetSr(csound), *self->speed, &cycle.out, cycle.frames);
    return end_cycle(csound, machine, &cycle);
}

/* x1[, x2...] gatebeat_run ihandle, xin1[, xin2...], all at the audio rate or all at the control rate */
typedef struct {
    OPDS h;
    MYFLT *outputs[MAX_OUTPUTS];
    MYFLT *handle;
    MYFLT *inputs[VARGMAX];
    Link link;
} Run;

static int run_start(CSOUND *csound, void *opcode) {
    Run *self = (Run *)opcode;
    uint32_t signals = (uint32_t)csound->GetInputArgCnt(self) - 1;
    return link_to(csound, &self->link, *self->handle) == OK ? require_inputs(csound, &self->link, signals) : NOTOK;
}

static int run_cycle(CSOUND *csound, Run *self, int is_audio) {
    gb_machine *machine = machine_of(csound, &self->link);
    MYFLT *inputs[VARGMAX];
    gb_signals in = {inputs, (uint32_t)csound->GetInputArgCnt(self) - 1, 1};
    Cycle cycle;
    begin_cycle(csound, &self->h, self->outputs, is_audio, &cycle);
    for (uint32_t input = 0; input < in.count; input++) {
        inputs[input] = self->inputs[input] + cycle.first;
    }
    gb_process(machine, &in, &cycle.out, cycle.frames);
    return end_cycle(csound, machine, &cycle);
}

static int run_audio(CSOUND *csound, void *self) { return run_cycle(csound, (Run *)self, 1); }

static int run_control(CSOUND *csound, void *self) { return run_cycle(csound, (Run *)self, 0); }

/* gatebeat_hold ihandle, kgate, kvalue
 * gatebeat_touch ihandle, kx, ky, ksize
 * gatebeat_load ihandle, Sfile [, ktrigger] */
typedef struct {
    OPDS h;
    MYFLT *handle;
    MYFLT *arguments[3];
    Link link;
    int is_first;
} Control;

static int control_start(CSOUND *csound, void *opcode) {
    Control *self = (Control *)opcode;
    self->is_first = 1;
    return link_to(csound, &self->link, *self->handle);
}

static int hold_cycle(CSOUND *csound, void *opcode) {
    Control *self = (Control *)opcode;
    gb_machine *machine = machine_of(csound, &self->link);
    if (machine != NULL && !gb_hold_real(machine, *self->arguments[0], *self->arguments[1]) && self->is_first) {
        self->is_first = 0;
        csound->ErrorMsg(csound, "gatebeat: there is no gate %g: the circuit lists %lu, numbered from 0.\n",
                         *self->arguments[0], (unsigned long)gb_circuit_of(machine)->gates);
    }
    return OK;
}

static int touch_cycle(CSOUND *csound, void *opcode) {
    Control *self = (Control *)opcode;
    gb_machine *machine = machine_of(csound, &self->link);
    if (machine != NULL) {
        gb_touch(machine, *self->arguments[0], *self->arguments[1], *self->arguments[2]);
    }
    return OK;
}

static int load_start(CSOUND *csound, void *opcode) {
    Player *player = control_start(csound, opcode) == OK ? player_of(&((Control *)opcode)->link) : NULL;
    if (player == NULL) {
        return NOTOK;
    }
    return gb_swap_start(&player->swapper) ? OK : csound->InitError(csound, "gatebeat: no thread could be started.");
}

static int load_cycle(CSOUND *csound, void *opcode) {
    Control *self = (Control *)opcode;
    Player *player = player_of(&self->link);
    MYFLT trigger = *self->arguments[1];
    if (player != NULL && (trigger > 0 || (trigger < 0 && self->is_first))) {
        char path[GB_PATH_BYTES];
        find_file(csound, (STRINGDAT *)self->arguments[0], path);
        gb_swap_request(&player->swapper, path);
    }
    self->is_first = 0;
    machine_of(csound, &self->link);
    return OK;
}

#define AUDIO_OUTPUTS "mmmmmmmmmmmmmmmm"
#define CONTROL_OUTPUTS "zzzzzzzzzzzzzzzz"

/* The flag TB keeps instruments that share a handle from running at once under -j. */
static OENTRY localops[] = {
    {"gatebeat_open", sizeof(Open), TB, 1, "i", "S", open_start, NULL, NULL, NULL},
    {"gatebeat.S", sizeof(Play), 0, 3, AUDIO_OUTPUTS, "SPO", play_start_file, play_cycle, NULL, NULL},
    {"gatebeat.i", sizeof(Play), TB, 3, AUDIO_OUTPUTS, "iPO", play_start_handle, play_cycle, NULL, NULL},
    {"gatebeat_run.a", sizeof(Run), TB, 3, AUDIO_OUTPUTS, "iy", run_start, run_audio, NULL, NULL},
    {"gatebeat_run.k", sizeof(Run), TB, 3, CONTROL_OUTPUTS, "iz", run_start, run_control, NULL, NULL},
    {"gatebeat_hold", sizeof(Control), TB, 3, "", "ikk", control_start, hold_cycle, NULL, NULL},
    {"gatebeat_touch", sizeof(Control), TB, 3, "", "ikkk", control_start, touch_cycle, NULL, NULL},
    {"gatebeat_load", sizeof(Control), TB, 3, "", "iSJ", load_start, load_cycle, NULL, NULL},
};

LINKAGE
