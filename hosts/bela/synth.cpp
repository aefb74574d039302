// Plays a Gatebeat circuit, bent from a Trill Square: position chooses the gates, and touch size how many.
#include "voice.h"

#include <Bela.h>
#include <atomic>
#include <libraries/Trill/Trill.h>

namespace {

const unsigned kI2cBus = 1;
const float kSecondsBetweenReads = 0.012F;

Voice voice;
float *channels[GB_MAX_CHANNELS];

Trill square;
AuxiliaryTask reader = nullptr;
float framesUntilRead = 0;
std::atomic<float> touchX(0), touchY(0), touchSize(0);

// I2C would stall the audio thread.
void readSquare(void * /*unused*/) {
    if (square.readI2C() != 0 || square.getNumTouches() == 0) {
        touchSize = 0;
        return;
    }
    touchX = square.compoundTouchHorizontalLocation();
    touchY = square.compoundTouchLocation();
    touchSize = square.compoundTouchSize();
}

} // namespace

bool setup(BelaContext *context, void * /*userData*/) {
    if (square.setup(kI2cBus, Trill::SQUARE) == 0) {
        reader = Bela_createAuxiliaryTask(readSquare, 0, "gatebeat-square");
    } else {
        (void)fprintf(stderr, "No Trill Square is on I2C bus %u, so the circuit plays unbent.\n", kI2cBus);
    }
    return context->audioOutChannels <= GB_MAX_CHANNELS && voice.setup(context);
}

void render(BelaContext *context, void * /*userData*/) {
    framesUntilRead -= (float)context->audioFrames;
    if (reader != nullptr && framesUntilRead <= 0) {
        framesUntilRead = kSecondsBetweenReads * context->audioSampleRate;
        Bela_scheduleAuxiliaryTask(reader);
    }
    voice.touch(touchX, touchY, touchSize);

    bool interleaved = (context->flags & BELA_FLAG_INTERLEAVED) != 0;
    for (size_t channel = 0; channel < context->audioOutChannels; channel++) {
        channels[channel] = context->audioOut + channel * (interleaved ? 1 : context->audioFrames);
    }
    gb_signals out = {channels, context->audioOutChannels, interleaved ? context->audioOutChannels : 1};
    voice.render(context, out);
}

void cleanup(BelaContext * /*context*/, void * /*userData*/) { voice.cleanup(); }
