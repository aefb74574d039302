// Where the samples come from: here, the PRU that Bela leaves free, through a ring in shared RAM.
// The PRU's code is fixed, so while a finger bends the circuit the runtime on the audio thread is heard in its place.
#pragma once

#include "open.h"
#include "pru_program.h"

#include <Bela.h>
#include <atomic>
#include <prussdrv.h>
#include <unistd.h>

class Voice {
  public:
    bool setup(BelaContext *context) {
        machine = openCircuit();
        if (machine == nullptr) {
            return false;
        }
        circuit = gb_circuit_of(machine);
        if (circuit->input != GB_CLOCK || circuit->outputs != kChannels) {
            return refuse("circuit.gates is not the synth that the PRU's code was made from. Export it again.");
        }
        if (context->audioFrames * circuit->rate / context->audioSampleRate + kLanes + 1 > kRingSteps) {
            return refuse("A block takes more samples than the PRU's ring holds. Choose a smaller block size.");
        }
        return startPru();
    }

    void touch(float x, float y, float size) {
        gb_touch(machine, x, y, size);
        bent = size > 0;
    }

    void render(BelaContext *context, const gb_signals &out) {
        machine->tick = tick;
        machine->spent = spent;
        written = mailbox[kWritten];
        std::atomic_thread_fence(std::memory_order_acquire);
        gb_stream stream = {nextFrame, this, kChannels};
        gb_resample(stream, circuit->rate, context->audioSampleRate, &spent, &out, context->audioFrames);
        std::atomic_thread_fence(std::memory_order_release);
        mailbox[kAllowed] = taken + kRingSteps;
        if (bent) {
            gb_play(machine, context->audioSampleRate, 1, &out, context->audioFrames);
        }
    }

    void cleanup() {
        if (mailbox != nullptr) {
            prussdrv_pru_disable(kPru);
        }
        if (late > 0) {
            (void)fprintf(stderr, "The PRU was late for %u samples.\n", late);
        }
        gb_close(machine);
    }

  private:
    // Bela takes PRU 1, unless it is run with --pru-number 0.
    enum { kPru = 0, kWritten = 0, kAllowed = 1, kCount = 2, kStartMilliseconds = 500 };

    static bool refuse(const char *why) {
        (void)fprintf(stderr, "%s\n", why);
        return false;
    }

    bool startPru() {
        void *shared = nullptr;
        if (prussdrv_open(PRU_EVTOUT_1) != 0 || prussdrv_map_prumem(PRUSS0_SHARED_DATARAM, &shared) != 0) {
            return refuse("The PRU cannot be opened. On a board without prussdrv, export with --to bela.");
        }
        mailbox = static_cast<volatile uint32_t *>(shared) + kMailboxOffset / sizeof *mailbox;
        mailbox[kWritten] = 0;
        mailbox[kCount] = 0;
        mailbox[kAllowed] = kRingSteps;
        if (prussdrv_exec_code(kPru, kPruWords, sizeof kPruWords) != 0) {
            return refuse("The PRU did not take its code.");
        }
        for (int waited = 0; mailbox[kWritten] != kRingSteps; waited++) {
            if (waited == kStartMilliseconds) {
                return refuse("The PRU did not fill its ring. Is something else running on PRU 0?");
            }
            usleep(1000);
        }
        std::atomic_thread_fence(std::memory_order_acquire);
        take();
        return true;
    }

    void take() {
        volatile uint32_t *ring = mailbox + kRingOffset / sizeof *mailbox + taken++ % kRingSteps;
        for (size_t channel = 0; channel < kChannels; channel++) {
            uint32_t half = 1U << (circuit->groups[channel].bits - 1);
            uint32_t number = ring[channel * kRingSteps] ^ (circuit->is_signed != 0 ? half : 0);
            frame[channel] = (gb_sample)number / (gb_sample)half - 1;
        }
    }

    // If the ring is empty, the last frame is held.
    static const gb_sample *nextFrame(void *state, int ticks) {
        Voice *voice = static_cast<Voice *>(state);
        if (ticks != 0 && voice->taken == voice->written) {
            voice->late++;
        } else if (ticks != 0) {
            voice->take();
            voice->tick = voice->tick + 1 == voice->circuit->loop ? 0 : voice->tick + 1;
        }
        return voice->frame;
    }

    gb_machine *machine = nullptr;
    const gb_circuit *circuit = nullptr;
    volatile uint32_t *mailbox = nullptr;
    gb_sample frame[kChannels] = {};
    uint32_t taken = 0, written = 0;
    uint64_t tick = 0;
    double spent = 0;
    unsigned late = 0;
    bool bent = false;
};
