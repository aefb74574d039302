package org.gatebeat.music;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.sound.midi.InvalidMidiDataException;
import javax.sound.midi.MetaMessage;
import javax.sound.midi.MidiEvent;
import javax.sound.midi.MidiSystem;
import javax.sound.midi.Sequence;
import javax.sound.midi.ShortMessage;
import javax.sound.midi.Track;

/** Turns a score into the events of a type 1 file. */
final class MidiWriter {
    private static final int TICKS = 960;
    private static final int MOST_MICROSECONDS = 0xFF_FFFF;
    private static final byte CLOCKS_A_CLICK = 24;
    private static final byte THIRTY_SECONDS_A_BEAT = 8;

    private MidiWriter() {}

    static byte[] bytes(Score score) {
        try {
            Sequence sequence = new Sequence(Sequence.PPQ, TICKS);
            conduct(score, sequence.createTrack());
            Map<Integer, List<Control>> unwritten = score.controls().stream()
                    .collect(Collectors.groupingBy(Control::channel, HashMap::new, Collectors.toList()));
            for (Part part : score.parts()) {
                play(part, unwritten.getOrDefault(part.channel(), List.of()), sequence.createTrack());
                unwritten.remove(part.channel());
            }
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            MidiSystem.write(sequence, 1, bytes);
            return bytes.toByteArray();
        } catch (InvalidMidiDataException | IOException impossible) {
            throw new IllegalStateException("Notes and parts check their own ranges", impossible);
        }
    }

    private static void conduct(Score score, Track track) throws InvalidMidiDataException {
        int power = 2;
        while (power < 5 && Math.scalb(score.beatsPerBar(), power - 2) % 1 != 0) {
            power++;
        }
        int count = Math.clamp(Math.round(Math.scalb(score.beatsPerBar(), power - 2)), 1, Note.MOST);
        mark(track, 0, MidiFile.TIME_SIGNATURE, (byte) count, (byte) power, CLOCKS_A_CLICK, THIRTY_SECONDS_A_BEAT);
        for (Tempo.Change change : score.tempo().changes()) {
            int micros = Math.clamp(Math.round(MidiFile.MICROSECONDS_A_MINUTE / change.bpm()), 1, MOST_MICROSECONDS);
            mark(track, change.beat(), MidiFile.SET_TEMPO, (byte) (micros >> 16), (byte) (micros >> 8), (byte) micros);
        }
        mark(track, score.beats(), MidiFile.END_OF_TRACK);
    }

    private static void play(Part part, List<Control> controls, Track track) throws InvalidMidiDataException {
        mark(track, 0, MidiFile.TRACK_NAME, part.name().getBytes(StandardCharsets.UTF_8));
        track.add(new MidiEvent(new ShortMessage(ShortMessage.PROGRAM_CHANGE, part.channel(), part.program(), 0), 0));
        List<MidiEvent> events = new ArrayList<>();
        long[] nextStrike = new long[Note.MOST + 1];
        Arrays.fill(nextStrike, Long.MAX_VALUE);
        for (Note note : part.notes().reversed()) {
            long start = ticks(note.start());
            // A key is lifted before it is struck again, or a player would end the wrong note.
            long end = Math.min(Math.max(start + 1, ticks(note.end())), nextStrike[note.pitch()]);
            nextStrike[note.pitch()] = start;
            events.add(new MidiEvent(new ShortMessage(ShortMessage.NOTE_OFF, part.channel(), note.pitch(), 0), end));
            events.add(new MidiEvent(
                    new ShortMessage(ShortMessage.NOTE_ON, part.channel(), note.pitch(), note.velocity()), start));
        }
        Stream.concat(controlling(part.channel(), controls).stream(), events.reversed().stream())
                .sorted(Comparator.comparingLong(MidiEvent::getTick))
                .forEachOrdered(track::add);
    }

    /** The wheel gives every bend, over a range that is widened to hold them, and the volume every gain. */
    private static List<MidiEvent> controlling(int channel, List<Control> controls) throws InvalidMidiDataException {
        double widest = controls.stream()
                .mapToDouble(control -> Math.abs(control.semitones()))
                .max()
                .orElse(0);
        int range = Math.clamp((long) Math.ceil(widest), Controllers.USUAL_BEND_SEMITONES, Note.MOST);
        List<MidiEvent> events = new ArrayList<>();
        if (range != Controllers.USUAL_BEND_SEMITONES) {
            events.add(setting(channel, Controllers.PARAMETER_HIGH, 0, 0));
            events.add(setting(channel, Controllers.PARAMETER_LOW, Controllers.BEND_RANGE, 0));
            events.add(setting(channel, Controllers.DATA_HIGH, range, 0));
        }
        for (Control control : controls) {
            long tick = ticks(control.beat());
            int wheel = Math.clamp(
                    Math.round(Controllers.CENTRE * (1 + control.semitones() / range)), 0, 2 * Controllers.CENTRE - 1);
            int volume = Math.clamp(Math.round(Controllers.USUAL_VOLUME * Math.sqrt(control.gain())), 0, Note.MOST);
            events.add(new MidiEvent(
                    new ShortMessage(ShortMessage.PITCH_BEND, channel, wheel & Note.MOST, wheel >> Controllers.BITS),
                    tick));
            events.add(setting(channel, Controllers.VOLUME, volume, tick));
        }
        return events;
    }

    private static MidiEvent setting(int channel, int controller, int value, long tick)
            throws InvalidMidiDataException {
        return new MidiEvent(new ShortMessage(ShortMessage.CONTROL_CHANGE, channel, controller, value), tick);
    }

    private static void mark(Track track, double beat, int type, byte... data) throws InvalidMidiDataException {
        track.add(new MidiEvent(new MetaMessage(type, data, data.length), ticks(beat)));
    }

    private static long ticks(double beats) {
        return Math.round(beats * TICKS);
    }
}
