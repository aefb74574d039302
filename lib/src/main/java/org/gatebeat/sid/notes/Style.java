package org.gatebeat.sid.notes;

import java.util.List;
import org.gatebeat.job.Limits;
import org.gatebeat.music.Key;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.machine.Video;

/**
 * All that a new tune takes over from one that was learned, which is none of its notes.
 *
 * @param halfFrames the length of a row, in halves of a PAL frame
 * @param textures those of its fullest patterns
 */
record Style(int halfFrames, Meter meter, Key key, List<Texture> textures, Kit kit, ChipModel chip) {
    static final int LONGEST_ROW = 16;
    private static final int SHORTEST_ROW = 3;
    private static final int MOST_TEXTURES = 4;

    Style {
        Limits.within("The half frames of a row", halfFrames, 2 * SHORTEST_ROW, 2 * LONGEST_ROW);
        textures = List.copyOf(textures);
        Limits.within("The number of textures", textures.size(), 1, MOST_TEXTURES);
    }

    static Style of(Arrangement song, Key key, List<int[]> patterns, ChipModel chip) {
        List<Texture> all = patterns.stream().map(Texture::of).toList();
        int most = all.stream().mapToInt(Style::fullness).max().orElseThrow();
        long halves = Math.round(2 * song.grid().rowSeconds() * Video.PAL.frameRate());
        return new Style(
                Math.clamp(halves, 2 * SHORTEST_ROW, 2 * LONGEST_ROW),
                new Meter(song.meter().rowsPerBeat(), song.meter().beatsPerBar(), 0),
                key,
                all.stream()
                        .filter(texture -> fullness(texture) == most)
                        .limit(MOST_TEXTURES)
                        .toList(),
                Kit.of(song),
                chip);
    }

    private static int fullness(Texture texture) {
        return texture.players() + (texture.isFull() ? 1 + (texture.hasDrums() ? 1 : 0) : 0);
    }

    double rowFrames() {
        return halfFrames / 2.0;
    }

    /** The cells of a pattern. */
    int patternSize() {
        return Sheet.PATTERN_BARS * barSize();
    }

    /** The cells of a bar. */
    int barSize() {
        return meter.rowsPerBar() * Arrangement.VOICES;
    }
}
