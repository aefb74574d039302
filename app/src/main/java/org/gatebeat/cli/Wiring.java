package org.gatebeat.cli;

/** The values of {@code --wiring}. */
enum Wiring {
    FIXED,
    LEARNED
}
