package org.gatebeat.wasm;

/** A parameter or local of one function, or a global of one module. */
public record Variable(boolean isGlobal, int index) {}
