// The Gatebeat UGen for scsynth. Circuits live in numbered slots, as sounds do in buffers:
//     /cmd gatebeat_load SLOT PATH [COMPLETION]    /cmd gatebeat_free SLOT
#include "gatebeat_file.h"

#include <SC_PlugIn.h>

static InterfaceTable *ft;

namespace {

const int kSlots = 1024;

// After these come a gate and a value for each hold, and then the signals.
enum Input { kSlot, kSpeed, kReset, kX, kY, kSize, kHoldCount, kFirstHold };

// A circuit, shared by its slot and the units that play it. Only the audio thread counts them.
struct Shared {
    gb_circuit *circuit;
    int users;
    uint64_t serial;
};

Shared *slots[kSlots];
uint64_t loads = 0;

bool freeCircuit(World * /*world*/, void *shared) {
    gb_free(static_cast<Shared *>(shared)->circuit);
    free(shared);
    return false;
}

void doNothing(World * /*world*/, void * /*data*/) {}

void release(World *world, Shared *shared) {
    if (shared != nullptr && --shared->users == 0) {
        DoAsynchronousCommand(world, nullptr, "", shared, freeCircuit, nullptr, nullptr, doNothing, 0, nullptr);
    }
}

struct Order {
    int slot;
    Shared *loaded;
    char path[GB_PATH_BYTES];
};

bool readCircuit(World * /*world*/, void *data) {
    Order *order = static_cast<Order *>(data);
    char error[GB_ERROR_BYTES] = GB_NO_MEMORY;
    gb_circuit *circuit = gb_load_file(order->path, error);
    order->loaded = circuit == nullptr ? nullptr : static_cast<Shared *>(malloc(sizeof(Shared)));
    if (order->loaded == nullptr) {
        gb_free(circuit);
        Print("Gatebeat: %s: %s\n", order->path, error);
        return false;
    }
    *order->loaded = {circuit, 1, ++loads};
    return true;
}

bool install(World *world, void *data) {
    Order *order = static_cast<Order *>(data);
    release(world, slots[order->slot]);
    slots[order->slot] = order->loaded;
    return true;
}

bool sayDone(World * /*world*/, void * /*data*/) { return true; }

void freeOrder(World *world, void *order) { RTFree(world, order); }

bool isSlot(int slot) {
    if (slot < 0 || slot >= kSlots) {
        Print("Gatebeat: there is no slot %d. Use 0 to %d.\n", slot, kSlots - 1);
    }
    return slot >= 0 && slot < kSlots;
}

void loadCommand(World *world, void * /*userData*/, sc_msg_iter *arguments, void *reply) {
    int slot = arguments->geti();
    const char *path = arguments->gets(""); // NOLINT(clang-analyzer-security.insecureAPI.gets): not libc's
    size_t length = arguments->getbsize();
    Order *order = isSlot(slot) ? static_cast<Order *>(RTAlloc(world, sizeof(Order))) : nullptr;
    if (order == nullptr) {
        return;
    }
    order->slot = slot;
    (void)snprintf(order->path, sizeof order->path, "%s", path == nullptr ? "" : path);
    char *completion = length > 0 ? static_cast<char *>(RTAlloc(world, length)) : nullptr; // the server frees it
    if (completion != nullptr) {
        arguments->getb(completion, length);
    }
    DoAsynchronousCommand(world, reply, "gatebeat_load", order, readCircuit, install, sayDone, freeOrder,
                          completion == nullptr ? 0 : (int)length, completion);
}

void freeCommand(World *world, void * /*userData*/, sc_msg_iter *arguments, void * /*reply*/) {
    int slot = arguments->geti();
    if (isSlot(slot)) {
        release(world, slots[slot]);
        slots[slot] = nullptr;
    }
}

struct Gatebeat : public Unit {
    Shared *shared;
    uint64_t seen; // the last circuit that was tried, so that a refusal is printed once
    void *memory;
    gb_machine *machine;
    float *holds; // the inputs that were last applied
    uint32_t holdInputs;
    gb_signals in;
    float lastReset;
};

void drop(Gatebeat *unit) {
    if (unit->memory != nullptr) {
        RTFree(unit->mWorld, unit->memory);
    }
    release(unit->mWorld, unit->shared);
}

// Takes up a new circuit in the unit's slot, and says whether there was one.
bool follow(Gatebeat *unit) {
    Shared *shared = IN0(kSlot) >= 0 && IN0(kSlot) < kSlots ? slots[(int)IN0(kSlot)] : nullptr;
    if (shared == nullptr || shared->serial == unit->seen) {
        return false;
    }
    unit->seen = shared->serial;
    char error[GB_ERROR_BYTES] = "the server is out of real-time memory. Raise ServerOptions.memSize.";
    void *memory = gb_fits(shared->circuit, unit->in.count, error)
                       ? RTAlloc(unit->mWorld, gb_machine_bytes(shared->circuit))
                       : nullptr;
    if (memory == nullptr) {
        Print("Gatebeat: slot %d: %s\n", (int)IN0(kSlot), error);
        return false;
    }
    gb_machine *machine = gb_start(memory, shared->circuit);
    if (unit->machine != nullptr) {
        gb_take_over(machine, unit->machine);
    }
    shared->users++;
    drop(unit);
    unit->shared = shared;
    unit->memory = memory;
    unit->machine = machine;
    return true;
}

void bend(Gatebeat *unit, bool changed) {
    for (uint32_t at = 0; at < unit->holdInputs; at++) {
        changed = changed || unit->holds[at] != IN0(kFirstHold + at);
        unit->holds[at] = IN0(kFirstHold + at);
    }
    if (changed) {
        gb_restore_holds(unit->machine);
        for (uint32_t at = 0; at < unit->holdInputs; at += 2) {
            gb_hold_real(unit->machine, unit->holds[at], unit->holds[at + 1]);
        }
    }
    gb_touch(unit->machine, IN0(kX), IN0(kY), IN0(kSize));
}

// A trigger at the audio rate may fall anywhere in the block. It takes effect at the block's start.
bool isTriggered(Gatebeat *unit, int frames) {
    bool triggered = false;
    for (int frame = 0; frame < (INRATE(kReset) == calc_FullRate ? frames : 1); frame++) {
        triggered = triggered || (unit->lastReset <= 0 && IN(kReset)[frame] > 0);
        unit->lastReset = IN(kReset)[frame];
    }
    return triggered;
}

void Gatebeat_next(Gatebeat *unit, int frames) {
    bool swapped = follow(unit);
    bool triggered = isTriggered(unit, frames);
    if (unit->machine != nullptr) {
        bend(unit, swapped);
        if (triggered) {
            gb_reset(unit->machine);
        }
    }
    gb_signals out = {unit->mOutBuf, unit->mNumOutputs, 1};
    if (unit->in.count > 0) {
        gb_process(unit->machine, &unit->in, &out, frames);
    } else {
        gb_play(unit->machine, SAMPLERATE, IN0(kSpeed), &out, frames);
    }
}

bool readLayout(Gatebeat *unit) {
    if (unit->mNumInputs < kFirstHold ||
        !(IN0(kHoldCount) >= 0 && 2 * IN0(kHoldCount) <= (float)(unit->mNumInputs - kFirstHold))) {
        return false;
    }
    unit->holdInputs = 2 * (uint32_t)IN0(kHoldCount);
    uint32_t first = kFirstHold + unit->holdInputs;
    unit->in = {unit->mInBuf + first, unit->mNumInputs - first, 1};
    for (uint32_t input = first; input < unit->mNumInputs; input++) {
        if (unit->mCalcRate == calc_FullRate && INRATE(input) != calc_FullRate) {
            return false;
        }
    }
    unit->holds = static_cast<float *>(RTAlloc(unit->mWorld, (unit->holdInputs + 1) * sizeof(float)));
    return unit->holds != nullptr;
}

void Gatebeat_Ctor(Gatebeat *unit) {
    unit->shared = nullptr;
    unit->seen = 0;
    unit->memory = unit->machine = nullptr;
    unit->holds = nullptr;
    unit->lastReset = 0;
    if (!readLayout(unit)) {
        Print("Gatebeat: its inputs are not as the class Gatebeat gives them, or real-time memory has run out.\n");
        SETCALC(*ClearUnitOutputs);
        ClearUnitOutputs(unit, 1);
        return;
    }
    SETCALC(Gatebeat_next);
    Gatebeat_next(unit, 1);
    if (unit->machine == nullptr && unit->seen == 0) {
        Print("Gatebeat: slot %g is empty, so this is silent until Gatebeat.load fills it.\n", IN0(kSlot));
    } else if (unit->machine != nullptr) {
        gb_reset(unit->machine); // That sample only primed the outputs.
    }
}

void Gatebeat_Dtor(Gatebeat *unit) {
    drop(unit);
    if (unit->holds != nullptr) {
        RTFree(unit->mWorld, unit->holds);
    }
}

} // namespace

PluginLoad(Gatebeat) {
    ft = inTable;
    DefineDtorUnit(Gatebeat);
    DefinePlugInCmd("gatebeat_load", loadCommand, nullptr);
    DefinePlugInCmd("gatebeat_free", freeCommand, nullptr);
}
