// Where the samples come from: here, the runtime on the audio thread.
#pragma once

#include "open.h"

#include <Bela.h>

class Voice {
  public:
    bool setup(BelaContext * /*context*/) {
        machine = openCircuit();
        if (machine != nullptr && gb_circuit_of(machine)->input != GB_CLOCK) {
            (void)fprintf(stderr, "circuit.gates is not a synth. Export it again to get a project that runs it.\n");
            return false;
        }
        return machine != nullptr;
    }

    void touch(float x, float y, float size) { gb_touch(machine, x, y, size); }

    void render(BelaContext *context, const gb_signals &out) {
        gb_play(machine, context->audioSampleRate, 1, &out, context->audioFrames);
    }

    void cleanup() { gb_close(machine); }

  private:
    gb_machine *machine = nullptr;
};
