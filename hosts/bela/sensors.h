// Takes rows from the analog inputs on the audio thread, and queues them for a task that may be slow.
#pragma once

#include "settings.h"

#include <Bela.h>
#include <atomic>
#include <stdio.h>

const unsigned kColumns = sizeof kInputs / sizeof kInputs[0];

struct Row {
    double values[kColumns];
    int tag;
};

class Sensors {
  public:
    // `work` runs outside the audio thread whenever rows are waiting.
    bool setup(BelaContext *context, void (*work)(void *)) {
        for (const Input &input : kInputs) {
            if (input.pin >= context->analogInChannels) {
                (void)fprintf(stderr, "There is no analog input %u. Enable it, or edit settings.h.\n", input.pin);
                return false;
            }
        }
        task = Bela_createAuxiliaryTask(work, 50, "gatebeat-rows");
        return task != nullptr;
    }

    void sample(BelaContext *context, int tag) {
        for (int frame = 0; frame < (int)context->analogFrames; frame++) {
            if (due <= 0) {
                due += context->analogSampleRate;
                push(context, frame, tag);
            }
            due -= kRowsPerSecond;
        }
    }

    bool next(Row &row) {
        if (taken == given) {
            return false;
        }
        row = rows[taken % kQueued];
        taken++;
        return true;
    }

    void cleanup() const {
        if (lost > 0) {
            (void)fprintf(stderr, "%u rows were lost. Lower kRowsPerSecond in settings.h.\n", lost);
        }
    }

  private:
    static const unsigned kQueued = 1024;

    void push(BelaContext *context, int frame, int tag) {
        if (given - taken == kQueued) {
            lost++;
        } else {
            Row &row = rows[given % kQueued];
            for (unsigned column = 0; column < kColumns; column++) {
                const Input &input = kInputs[column];
                row.values[column] = input.low + (input.high - input.low) * analogRead(context, frame, (int)input.pin);
            }
            row.tag = tag;
            given++;
        }
        Bela_scheduleAuxiliaryTask(task);
    }

    Row rows[kQueued] = {};
    std::atomic<unsigned> given{0}, taken{0};
    unsigned lost = 0;
    double due = 0;
    AuxiliaryTask task = nullptr;
};
