package org.gatebeat.music;

import java.util.Comparator;
import java.util.List;
import org.gatebeat.job.Limits;

/**
 * What one instrument plays.
 *
 * @param channel from 0 to 15, where {@link #DRUMS} is percussion
 * @param program the General MIDI instrument, from 0
 * @param notes which are put in order of their start
 */
public record Part(String name, int channel, int program, List<Note> notes) {
    /** The channel that musicians number 10. */
    public static final int DRUMS = 9;

    public static final int CHANNELS = 16;

    public Part {
        Limits.within("A MIDI channel", channel, 0, CHANNELS - 1);
        Limits.within("A MIDI program", program, 0, Note.MOST);
        notes = notes.stream().sorted(Comparator.comparingDouble(Note::start)).toList();
    }

    public boolean isDrums() {
        return channel == DRUMS;
    }
}
