package org.gatebeat.lofi;

/** A track with its band set up and its level found. */
record Recording(Band band, double gain, long frames) {}
