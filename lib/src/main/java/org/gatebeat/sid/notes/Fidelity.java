package org.gatebeat.sid.notes;

import java.util.List;
import org.gatebeat.sid.WriteLog;

/**
 * How well one write log keeps the pitches of another.
 *
 * @param frames the frames of all voices in which the original sounds, with a waveform that has a pitch
 * @param kept those in which the copy does too, within half a semitone
 */
public record Fidelity(long frames, long kept) {
    static Fidelity of(WriteLog original, WriteLog copy) {
        List<Trace> voices = Trace.of(original);
        List<Trace> copies = Trace.of(copy);
        long frames = 0;
        long kept = 0;
        for (int voice = 0; voice < voices.size(); voice++) {
            Trace trace = voices.get(voice);
            for (int frame = 0; frame < trace.frames(); frame++) {
                if (trace.isPitched(frame)) {
                    frames++;
                    kept += voice < copies.size() && keeps(trace, copies.get(voice), frame) ? 1 : 0;
                }
            }
        }
        return new Fidelity(frames, kept);
    }

    /** From 0 to 1, and 1 if there was no pitch to keep. */
    public double share() {
        return frames == 0 ? 1 : (double) kept / frames;
    }

    private static boolean keeps(Trace original, Trace copy, int frame) {
        return frame < copy.frames()
                && copy.isPitched(frame)
                && Math.abs(copy.pitch[frame] - original.pitch[frame]) <= 0.5;
    }
}
