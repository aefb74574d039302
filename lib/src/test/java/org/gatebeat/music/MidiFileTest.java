package org.gatebeat.music;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.SplittableRandom;
import javax.imageio.ImageIO;
import javax.sound.midi.InvalidMidiDataException;
import javax.sound.midi.MidiEvent;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.Sequence;
import javax.sound.midi.ShortMessage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.plot.PianoRoll;
import org.gatebeat.testing.Outside;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MidiFileTest {
    @Test
    void everyFormHasTheNotesAndLengthThatTheDataLists() throws IOException {
        Path folder = Outside.data("lofi/midi-forms");
        List<String> rows = Files.readAllLines(folder.resolve("expected.tsv"));
        assertThat(rows).hasSizeGreaterThan(10);
        for (String row : rows.subList(1, rows.size())) {
            String[] cells = row.split("\t", -1);
            assertThat(MidiFile.recognises(folder.resolve(cells[0]))).isTrue();
            Score score = MidiFile.read(folder.resolve(cells[0]));
            long drums = score.drumNotes().count();
            assertThat(score.pitchedNotes().count() + drums).as(row).isEqualTo(Long.parseLong(cells[4]));
            assertThat(drums).as(row).isEqualTo(Long.parseLong(cells[5]));
            // The two tracks of type 2 play in turn.
            double seconds = cells[8].equals("-") ? 9 : Double.parseDouble(cells[8]);
            assertThat(score.seconds()).as(row).isCloseTo(seconds, within(0.002));
        }
    }

    @Test
    void thePedalHoldsNotes() {
        List<Note> notes = MidiFile.read(Outside.data("lofi/midi-forms/test-control-40-damper.mid"))
                .pitchedNotes()
                .toList();
        assertThat(notes.subList(0, 4)).extracting(Note::end).doesNotHaveDuplicates();
        assertThat(notes.subList(4, 8))
                .extracting(Note::end)
                .containsOnly(notes.getLast().end());
    }

    @Test
    void aResetLiftsThePedalAndAllNotesOffDoesNot() throws Exception {
        Score score = played("B0 40 7F", "90 3C 50", "B0 7B 00", "B0 79 00", "90 3E 50", "80 3E 00", "B0 07 64");
        assertThat(score.pitchedNotes()).containsExactly(new Note(1, 2, 60, 80), new Note(4, 1, 62, 80));
    }

    @Test
    void theWheelFollowsItsRangeAndTheLevelBothControllers() throws Exception {
        Score score = played(
                "E3 00 60", // half way up
                "B3 65 00",
                "B3 64 00",
                "B3 06 0C", // a range of an octave
                "B3 63 01",
                "B3 06 18", // data for a maker's own parameter
                "B3 07 32",
                "B3 0B 00",
                "B3 79 00", // a reset, which spares the volume
                "B3 65 00",
                "B3 64 02",
                "B3 06 3D"); // tuned three semitones down
        assertThat(score.controls())
                .containsExactly(
                        new Control(0, 3, 1, 1),
                        new Control(3, 3, 6, 1),
                        new Control(6, 3, 6, 0.25),
                        new Control(7, 3, 6, 0),
                        new Control(8, 3, 0, 0.25),
                        new Control(11, 3, -3, 0.25));
    }

    @Test
    void whatIsWrittenReadsBack() {
        for (int seed = 0; seed < 20; seed++) {
            Score score = random(new SplittableRandom(seed));
            assertThat(MidiFile.parse(MidiFile.bytes(score))).isEqualTo(score);
        }
    }

    @Test
    void aFileCutShortIsRefusedAndADamagedOneNeverCrashes() {
        SplittableRandom random = new SplittableRandom(1);
        byte[] whole = MidiFile.bytes(random(random));
        for (int length = 0; length < whole.length; length++) {
            byte[] cut = Arrays.copyOf(whole, length);
            assertThatThrownBy(() -> MidiFile.parse(cut)).isInstanceOf(BadInputException.class);
        }
        for (int trial = 0; trial < 1500; trial++) {
            byte[] damaged = whole.clone();
            damaged[random.nextInt(trial % 2 == 0 ? 50 : whole.length)] = (byte) random.nextInt();
            try {
                assertThat(MidiFile.parse(damaged).seconds()).isNotNegative();
            } catch (BadInputException fault) {
                assertThat(fault.getMessage()).endsWith(".");
            }
        }
    }

    @Test
    void keysAreFoundAndNamed() {
        assertThat(Key.of(MidiFile.read(Outside.data("lofi/midi-forms/test-c-major-scale.mid"))))
                .isEqualTo(Key.parse("C"));
        for (String name : List.of("Eb major", "F# minor", "Bb minor", "B major", "C# minor", "Db major")) {
            assertThat(Key.parse(name)).hasToString(name);
        }
        assertThat(Key.parse("bbm")).isEqualTo(new Key(10, true));
        assertThatThrownBy(() -> Key.parse("H")).hasMessageContaining("not a key");
    }

    @Test
    void aPianoRollIsDrawn(@TempDir Path folder) throws IOException {
        Path png = folder.resolve("roll.png");
        PianoRoll.write(random(new SplittableRandom(1)), "Roll", png);
        assertThat(ImageIO.read(png.toFile()).getWidth()).isEqualTo(1600);
    }

    private static Score random(SplittableRandom random) {
        List<Part> parts = new ArrayList<>();
        for (int channel : List.of(0, 3, Part.DRUMS)) {
            List<Note> notes = new ArrayList<>();
            for (double beat = 0; beat < 8; beat = notes.getLast().end() + random.nextInt(2)) {
                notes.add(new Note(beat, random.nextInt(1, 9) / 8.0, random.nextInt(60, 63), random.nextInt(1, 128)));
            }
            parts.add(new Part("Pärt " + channel, channel, random.nextInt(128), notes));
        }
        Tempo tempo = new Tempo(List.of(new Tempo.Change(0, 80), new Tempo.Change(4, 100)));
        List<Control> controls = List.of(new Control(1, 3, -random.nextInt(1, 13), 1), new Control(2, 0, 0, 0.25));
        return new Score(parts, tempo, random.nextInt(2, 9) / 2.0, 16, controls);
    }

    /** A file with one message, in hexadecimal, on each beat. */
    private static Score played(String... messages) throws InvalidMidiDataException, IOException {
        Sequence sequence = new Sequence(Sequence.PPQ, 1, 1);
        for (int beat = 0; beat < messages.length; beat++) {
            byte[] bytes = HexFormat.ofDelimiter(" ").parseHex(messages[beat]);
            sequence.getTracks()[0].add(new MidiEvent(new ShortMessage(bytes[0] & 0xFF, bytes[1], bytes[2]), beat));
        }
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        MidiSystem.write(sequence, 0, file);
        return MidiFile.parse(file.toByteArray());
    }
}
