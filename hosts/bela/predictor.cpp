// Runs a Gatebeat classifier or regressor on the analog inputs that settings.h lists.
// A class raises the digital pin of its number, and a quantity drives the analog output of its number.
#define GB_SAMPLE double
#include "open.h"
#include "sensors.h"

#include <vector>

namespace {

const unsigned kMostOutputs = 16;

Sensors sensors;
gb_machine *machine = nullptr;
std::vector<double> results;

// For render(): the steady class, or -1 until there is one, and each quantity as a share of its range.
std::atomic<int> steadyClass(-1);
std::atomic<float> shares[kMostOutputs];

int candidate = -1;
unsigned wins = 0;

void debounce(const gb_circuit *circuit, int winner) {
    wins = winner == candidate ? wins + 1 : 1;
    candidate = winner;
    if (wins >= kSteadyRows && winner != steadyClass) {
        steadyClass = winner;
        rt_printf("%s\n", circuit->groups[winner].name.bytes);
    }
}

// 0 stands for the least that the quantity can be, and 1 for the most.
float shareOfRange(const gb_group &group, double value) {
    double span = group.step * (double)(group.is_sum ? group.wires : (UINT64_C(1) << group.wires) - 1);
    return span == 0 ? 0 : (float)(span > 0 ? (value - group.offset) / span : 1 - (value - group.offset) / span);
}

void predict(void * /*unused*/) {
    const gb_circuit *circuit = gb_circuit_of(machine);
    for (Row row = {}; sensors.next(row);) {
        gb_predict(machine, row.values, 1, results.data());
        if (circuit->output == GB_CLASSES) {
            debounce(circuit, (int)results[0]);
            continue;
        }
        for (unsigned output = 0; output < circuit->outputs && output < kMostOutputs; output++) {
            shares[output] = shareOfRange(circuit->groups[output], results[output]);
        }
    }
}

} // namespace

bool setup(BelaContext *context, void * /*userData*/) {
    machine = openCircuit();
    if (machine == nullptr) {
        return false;
    }
    const gb_circuit *circuit = gb_circuit_of(machine);
    if (circuit->inputs != kColumns) {
        (void)fprintf(stderr, "circuit.gates has %u inputs, but settings.h lists %u.\n", circuit->inputs, kColumns);
        return false;
    }
    results.resize(circuit->outputs);
    return sensors.setup(context, predict);
}

void render(BelaContext *context, void * /*userData*/) {
    sensors.sample(context, 0);
    const gb_circuit *circuit = gb_circuit_of(machine);
    if (circuit->output == GB_CLASSES) {
        for (int pin = 0; pin < (int)circuit->group_count && pin < (int)context->digitalChannels; pin++) {
            pinMode(context, 0, pin, OUTPUT);
            digitalWrite(context, 0, pin, pin == steadyClass);
        }
    } else {
        for (unsigned pin = 0; pin < context->analogOutChannels && pin < kMostOutputs; pin++) {
            analogWrite(context, 0, (int)pin, shares[pin]);
        }
    }
    // To make sound from steadyClass or shares, write to the audio outputs here.
}

void cleanup(BelaContext * /*context*/, void * /*userData*/) {
    sensors.cleanup();
    gb_close(machine);
}
