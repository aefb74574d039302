package org.gatebeat.audio;

/**
 * Anything that makes sound: a recording, a circuit, a formula. It can be read any number of times, each time from its
 * start, and is pulled in blocks, so an hour costs the memory of a second.
 */
public interface Sound {
    SoundFormat format();

    /** Whether reading never reaches an end, as with a looping circuit. */
    boolean isEndless();

    /** Starts reading at the first frame. */
    SoundReader open();
}
