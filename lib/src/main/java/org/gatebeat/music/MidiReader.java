package org.gatebeat.music;

import java.math.BigInteger;
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import javax.sound.midi.MetaMessage;
import javax.sound.midi.MidiMessage;
import javax.sound.midi.Sequence;
import javax.sound.midi.ShortMessage;
import javax.sound.midi.Track;
import org.gatebeat.job.BadInputException;

/** Plays the events of a sequence through, and collects the notes that sound. */
final class MidiReader {
    private static final int PEDAL = 64;
    private static final int PEDAL_DOWN = 64;
    private static final int ALL_SOUND_OFF = 120;

    /** The changes of mode that come after it lift every key too. */
    private static final int ALL_NOTES_OFF = 123;

    private record Event(double beat, int track, MidiMessage message) {}

    private record Player(int track, int channel, int program) {}

    private record Struck(Player player, double beat, int pitch, int velocity) {}

    private static final class Channel {
        final Map<Integer, Deque<Struck>> held = new TreeMap<>();
        final Map<Integer, Struck> pedalled = new TreeMap<>();
        final Controllers controllers = new Controllers();
        int program;
        boolean pedal;
    }

    private final List<Channel> channels =
            Stream.generate(Channel::new).limit(Part.CHANNELS).toList();
    private final Map<Player, List<Note>> notes = new TreeMap<>(Comparator.comparingInt(Player::track)
            .thenComparingInt(Player::channel)
            .thenComparingInt(Player::program));
    private final Map<Integer, String> names = new HashMap<>();
    private final List<Tempo.Change> tempo = new ArrayList<>();
    private final List<Control> controls = new ArrayList<>();
    private final Map<Double, Double> beatsByMetre = new TreeMap<>();
    private double beatsPerBar = 4;
    private double now;

    private MidiReader() {}

    static Score score(Sequence sequence, boolean tracksInTurn) {
        if (sequence.getResolution() <= 0) {
            throw new BadInputException("its header divides a beat into no ticks. Export it again.");
        }
        // Ticks of a time code are fixed parts of a second. They are read as beats at the usual 120 a minute.
        boolean metrical = sequence.getDivisionType() == Sequence.PPQ;
        double ticksPerBeat = sequence.getResolution() * (metrical ? 1 : sequence.getDivisionType() / 2.0);
        List<Event> events = new ArrayList<>();
        Track[] tracks = sequence.getTracks();
        long offset = 0;
        for (int number = 0; number < tracks.length; number++) {
            Track track = tracks[number];
            for (int index = 0; index < track.size(); index++) {
                double beat = (offset + Math.max(0, track.get(index).getTick())) / ticksPerBeat;
                events.add(new Event(beat, number, track.get(index).getMessage()));
            }
            offset += tracksInTurn ? Math.max(0, track.ticks()) : 0;
        }
        events.sort(Comparator.comparingDouble(Event::beat));
        MidiReader reader = new MidiReader();
        events.forEach(reader::play);
        return reader.finish(metrical);
    }

    private void play(Event event) {
        beatsByMetre.merge(beatsPerBar, event.beat() - now, Double::sum);
        now = event.beat();
        switch (event.message()) {
            case ShortMessage message -> play(message, event.track());
            case MetaMessage message -> mark(message.getType(), message.getData(), event.track());
            default -> {}
        }
    }

    private void play(ShortMessage message, int track) {
        int number = message.getChannel();
        Channel channel = channels.get(number);
        Controllers controllers = channel.controllers;
        double semitones = controllers.semitones();
        double gain = controllers.gain();
        int first = message.getData1() & Note.MOST;
        int second = message.getData2() & Note.MOST;
        switch (message.getCommand()) {
            case ShortMessage.NOTE_ON, ShortMessage.NOTE_OFF -> {
                Deque<Struck> held = channel.held.computeIfAbsent(first, _ -> new ArrayDeque<>());
                if (message.getCommand() == ShortMessage.NOTE_ON && second > 0) {
                    Stream.ofNullable(channel.pedalled.remove(first)).forEach(this::end);
                    held.add(new Struck(new Player(track, number, channel.program), now, first, second));
                } else if (!held.isEmpty()) {
                    lift(channel, held.remove());
                }
            }
            case ShortMessage.PROGRAM_CHANGE -> channel.program = first;
            case ShortMessage.PITCH_BEND -> controllers.bend(first, second);
            case ShortMessage.CONTROL_CHANGE -> control(channel, first, second);
            default -> {}
        }
        if (controllers.semitones() != semitones || controllers.gain() != gain) {
            controls.add(new Control(now, number, controllers.semitones(), controllers.gain()));
        }
    }

    private void control(Channel channel, int controller, int value) {
        channel.controllers.set(controller, value);
        if (controller == PEDAL || controller == Controllers.RESET) {
            channel.pedal = controller == PEDAL && value >= PEDAL_DOWN;
            if (!channel.pedal) {
                endPedalled(channel);
            }
        } else if (controller == ALL_SOUND_OFF) {
            silence(channel);
        } else if (controller >= ALL_NOTES_OFF) {
            liftAll(channel);
        }
    }

    private void mark(int type, byte[] data, int track) {
        if (type == MidiFile.TRACK_NAME) {
            names.putIfAbsent(track, new String(data, StandardCharsets.UTF_8).strip());
        } else if (type == MidiFile.SET_TEMPO && data.length == 3) {
            int microseconds = Math.max(1, new BigInteger(1, data).intValue());
            tempo.add(new Tempo.Change(now, MidiFile.MICROSECONDS_A_MINUTE / microseconds));
        } else if (type == MidiFile.TIME_SIGNATURE && data.length >= 2 && data[0] > 0 && data[1] >> 3 == 0) {
            beatsPerBar = Math.scalb(4.0 * data[0], -data[1]);
        }
    }

    private void end(Struck struck) {
        notes.computeIfAbsent(struck.player(), _ -> new ArrayList<>())
                .add(new Note(struck.beat(), now - struck.beat(), struck.pitch(), struck.velocity()));
    }

    private void endPedalled(Channel channel) {
        channel.pedalled.values().forEach(this::end);
        channel.pedalled.clear();
    }

    private void lift(Channel channel, Struck key) {
        Stream.ofNullable(channel.pedal ? channel.pedalled.put(key.pitch(), key) : key)
                .forEach(this::end);
    }

    private void liftAll(Channel channel) {
        channel.held.values().forEach(held -> held.forEach(key -> lift(channel, key)));
        channel.held.clear();
    }

    private void silence(Channel channel) {
        liftAll(channel);
        endPedalled(channel);
    }

    private Score finish(boolean metrical) {
        channels.forEach(this::silence);
        List<Part> parts = new ArrayList<>();
        notes.forEach((player, played) -> {
            String name = names.getOrDefault(player.track(), "");
            parts.add(new Part(
                    name.isEmpty() ? "Channel " + (player.channel() + 1) : name,
                    player.channel(),
                    player.program(),
                    played));
        });
        double longestMetre = now == 0
                ? beatsPerBar
                : Collections.max(beatsByMetre.entrySet(), Map.Entry.comparingByValue())
                        .getKey();
        return new Score(parts, new Tempo(metrical ? tempo : List.of()), longestMetre, now, controls);
    }
}
