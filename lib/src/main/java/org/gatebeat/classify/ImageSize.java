package org.gatebeat.classify;

/** The size in pixels of the images that a dataset's rows hold, row after row. */
record ImageSize(int width, int height) {}
