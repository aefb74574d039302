// Opens the project's circuit. Copy another over circuit.gates to change it.
#pragma once

#include "gatebeat_file.h"

inline gb_machine *openCircuit() {
    char error[GB_ERROR_BYTES];
    gb_machine *machine = gb_open_file("circuit.gates", error);
    if (machine == nullptr) {
        (void)fprintf(stderr, "circuit.gates: %s\n", error);
    }
    return machine;
}
