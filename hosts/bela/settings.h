// How the analog inputs become a row. Edit this to match your wiring.
#pragma once

// A pin reads from 0 to 1. Its column's value is `low` at 0 and `high` at 1.
struct Input {
    unsigned pin;
    double low, high;
};

const Input kInputs[] = {
    {0, 0, 1}, // INPUTS
};

// Keep this the same when logging and playing: a circuit with a window counts on it.
const double kRowsPerSecond = 100;

// A class must win this many rows running before it is given out.
const unsigned kSteadyRows = 5;
