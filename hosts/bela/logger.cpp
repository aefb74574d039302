// Logs the analog inputs that settings.h lists to a new sensors-N.csv, for `gatebeat train`.
// A row's label is "button0" to "button3" while that digital pin is high, and otherwise "rest".
#include "sensors.h"

#include <errno.h>
#include <string.h>

namespace {

const int kButtons = 4;

Sensors sensors;
FILE *table = nullptr;

void writeRows(void * /*unused*/) {
    for (Row row = {}; sensors.next(row);) {
        for (double value : row.values) {
            (void)fprintf(table, "%.9g,", value);
        }
        (void)(row.tag < 0 ? fprintf(table, "rest\n") : fprintf(table, "button%d\n", row.tag));
    }
    (void)fflush(table);
}

bool createTable() {
    char name[32];
    unsigned number = 1;
    do {
        (void)snprintf(name, sizeof name, "sensors-%u.csv", number++);
        table = fopen(name, "wx");
    } while (table == nullptr && errno == EEXIST);
    if (table == nullptr) {
        (void)fprintf(stderr, "%s: cannot write it: %s.\n", name, strerror(errno));
        return false;
    }
    for (const Input &input : kInputs) {
        (void)fprintf(table, "analog%u,", input.pin);
    }
    (void)fprintf(table, "label\n");
    rt_printf("Logging to %s\n", name);
    return true;
}

} // namespace

bool setup(BelaContext *context, void * /*userData*/) { return sensors.setup(context, writeRows) && createTable(); }

void render(BelaContext *context, void * /*userData*/) {
    int pressed = -1;
    for (int pin = 0; pin < kButtons && pin < (int)context->digitalChannels; pin++) {
        pinMode(context, 0, pin, INPUT);
        pressed = digitalRead(context, 0, pin) ? pin : pressed;
    }
    sensors.sample(context, pressed);
}

void cleanup(BelaContext * /*context*/, void * /*userData*/) {
    sensors.cleanup();
    if (table != nullptr) {
        writeRows(nullptr);
        if ((ferror(table) | fclose(table)) != 0) {
            (void)fprintf(stderr, "Some rows could not be written. Free some space on the board.\n");
        }
    }
}
