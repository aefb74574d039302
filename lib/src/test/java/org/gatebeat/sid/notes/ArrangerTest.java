package org.gatebeat.sid.notes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Note;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;
import org.gatebeat.music.Tempo;
import org.gatebeat.sid.WriteLog;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ArrangerTest {
    @Test
    void everyProgramPlaysThreePartsInTimeThroughATempoChange() {
        for (int program = 0; program < 128; program += 3) {
            List<Part> parts = List.of(
                    line(0, program, 72, 74, 76, 77),
                    line(1, program, 64, 65, 67, 69),
                    line(2, program, 48, 43, 45, 41));
            Tempo tempo = new Tempo(List.of(new Tempo.Change(0, 120), new Tempo.Change(2, 60)));
            WriteLog log = Arranger.arrange(new Score(parts, tempo, 4, 4)).writes();
            assertThat(heard(log, 1, 22)).containsExactly(48, 64, 72);
            assertThat(heard(log, 26, 47)).containsExactly(43, 65, 74);
            assertThat(heard(log, 51, 97)).containsExactly(45, 67, 76);
            assertThat(heard(log, 101, 149)).containsExactly(41, 69, 77);
            assertThat(heard(log, 151, log.frames())).isEmpty();
        }
    }

    @Test
    void innerNotesShareAVoiceAndDrumsBorrowIt() {
        List<Note> chord = IntStream.of(36, 60, 64, 67, 84)
                .mapToObj(pitch -> new Note(0, 2, pitch, 90))
                .toList();
        Part drums = new Part("", Part.DRUMS, 0, List.of(new Note(1, 0.1, 38, 90)));
        Arrangement song = Arranger.arrange(Score.of(List.of(new Part("", 0, 0, chord), drums), 120));
        assertThat(heard(song.writes(), 0, 22)).containsExactly(36, 60, 64, 67, 84);
        assertThat(heard(song.writes(), 31, 48)).containsExactly(36, 60, 64, 67, 84);
        assertThat(song.voices()).extracting(List::size).containsExactly(1, 3, 1);
        assertThat(song.voices().get(1).get(1).instrument()).isEqualTo(StockInstruments.SNARE);
    }

    @Test
    void pitchesBeyondTheChipMoveByOctaves() {
        WriteLog log = Arranger.arrange(Score.of(List.of(line(0, 16, 127), line(1, 16, 2)), 120))
                .writes();
        assertThat(heard(log, 0, 20)).containsExactly(14, 103);
    }

    @Test
    void anyScoreIsArrangedAndEndsWithItsGatesClosed() {
        SplittableRandom random = new SplittableRandom(5);
        for (int trial = 0; trial < 40; trial++) {
            List<Part> parts = new ArrayList<>();
            for (int channel = 7; channel < 11; channel++) {
                List<Note> notes = IntStream.range(0, 1 + random.nextInt(60))
                        .mapToObj(_ -> new Note(random.nextDouble(8), random.nextDouble(2), random.nextInt(128), 64))
                        .toList();
                parts.add(new Part("", channel, random.nextInt(128), notes));
            }
            WriteLog log =
                    Arranger.arrange(Score.of(parts, 40 + random.nextInt(400))).writes();
            assertThat(heard(log, 0, log.frames())).isNotEmpty();
            assertThat(heard(log, log.frames() - 10, log.frames())).isEmpty();
        }
    }

    @Test
    void refusesEmptyAndEndlessFilesByName(@TempDir Path folder) {
        Path file = folder.resolve("song.mid");
        MidiFile.write(Score.of(List.of(line(0, 0)), 120), file);
        assertThatThrownBy(() -> Arranger.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("song.mid")
                .hasMessageContaining("no notes");
        MidiFile.write(Score.of(List.of(new Part("", 0, 0, List.of(new Note(11_000, 1, 60, 64)))), 120), file);
        assertThatThrownBy(() -> Arranger.read(file))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("song.mid");
    }

    private static Part line(int channel, int program, int... pitches) {
        List<Note> notes = new ArrayList<>();
        Arrays.stream(pitches).forEach(pitch -> notes.add(new Note(notes.size(), 1, pitch, 90)));
        return new Part("", channel, program, notes);
    }

    /** The pitches of the voices whose gates are open in these frames. */
    private static Set<Integer> heard(WriteLog log, int from, int to) {
        byte[] states = log.states();
        Set<Integer> pitches = new TreeSet<>();
        for (int frame = from; frame < to; frame++) {
            for (int at = 25 * frame; at < 25 * frame + 21; at += 7) {
                if ((states[at + 4] & 0x81) == 1) {
                    double hertz = ((states[at] & 0xFF) | (states[at + 1] & 0xFF) << 8) * 985_248.0 / 16_777_216;
                    pitches.add((int) Math.round(69 + 12 * Math.log(hertz / 440) / Math.log(2)));
                }
            }
        }
        return pitches;
    }
}
