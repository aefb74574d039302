package org.gatebeat.sid.notes;

import java.util.Arrays;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.machine.Video;

/** The frames at which a song's rows start. Rows may differ in length, as they do in swing. Immutable. */
public final class Grid {
    /** One more than there are rows: the last is the song's length. */
    private final int[] starts;

    private final Video video;
    private final int frameCycles;

    Grid(int[] starts, Video video, int frameCycles) {
        this.starts = starts.clone();
        this.video = video;
        this.frameCycles = frameCycles;
    }

    /** So many PAL frames, in rows of {@code rowFrames} on average. The last row may be cut short. */
    public static Grid even(double rowFrames, int frames) {
        if (!(rowFrames >= 1)) {
            throw new BadInputException("A row is %s frames long, but must be at least 1.", rowFrames);
        }
        Limits.within("The number of frames", frames, 1, Limits.TRANSCRIBED_FRAMES);
        IntUnaryOperator start = row -> (int) Math.round(row * Math.min(rowFrames, frames));
        IntStream starts = IntStream.iterate(0, row -> row + 1).map(start).takeWhile(frame -> frame < frames);
        return new Grid(IntStream.concat(starts, IntStream.of(frames)).toArray(), Video.PAL, Video.PAL.frameCycles());
    }

    public int rows() {
        return starts.length - 1;
    }

    public int frames() {
        return starts[rows()];
    }

    /** The first frame of a row. Past the last row it is the song's length. */
    public int start(int row) {
        return starts[Math.min(row, rows())];
    }

    /** The mean length of a row, apart from the last. */
    public double rowFrames() {
        return rows() < 2 ? Math.max(1, frames()) : (starts[rows() - 1] - starts[0]) / (rows() - 1.0);
    }

    double rowSeconds() {
        return rowFrames() / frameRate();
    }

    /** Frames a second. */
    public double frameRate() {
        return (double) video.clock() / frameCycles;
    }

    /** The row that a frame falls in, or the nearest. */
    int rowAt(int frame) {
        int found = Arrays.binarySearch(starts, frame);
        return Math.clamp(found >= 0 ? found : -found - 2, 0, rows() - 1);
    }

    int start(Tone tone) {
        return starts[tone.row()] + tone.delay();
    }

    Video video() {
        return video;
    }

    int frameCycles() {
        return frameCycles;
    }
}
