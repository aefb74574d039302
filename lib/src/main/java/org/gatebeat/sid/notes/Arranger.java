package org.gatebeat.sid.notes;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Note;
import org.gatebeat.music.Part;
import org.gatebeat.music.Score;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.machine.Video;
import org.jspecify.annotations.Nullable;

/**
 * Fits a score onto three voices and the {@link StockInstruments}, as chip musicians do. Up to three notes have a voice
 * each. Of more, the highest and the lowest keep theirs, and the rest share the third as an arpeggio, which drums
 * interrupt.
 */
public final class Arranger {
    private static final double FRAME_RATE = Video.PAL.frameRate();

    /** The rows are frames, whatever the score's tempo. So many make 125 beats a minute. */
    private static final Meter METER = new Meter(24, 4, 0);

    private static final int TAIL_FRAMES = 25;
    private static final int SHORTEST_FRAMES = 2;
    private static final int DRUM_FRAMES = 5;
    private static final int HAT_FRAMES = 2;
    private static final int ARPEGGIO_NOTES = 4;

    /** A note or a drum, in frames. */
    private record Event(int start, int end, int pitch, int part, Instrument instrument) {}

    private static final class Voice {
        final List<Tone> tones = new ArrayList<>();
        List<Event> playing = List.of();
        int part = -1;
        int freed;

        void play(List<Event> events, int frame) {
            if (events.equals(playing)) {
                return;
            }
            boolean fresh =
                    Collections.disjoint(events, playing) || events.stream().anyMatch(event -> event.start() == frame);
            if (!playing.isEmpty()) {
                Tone last = tones.removeLast();
                tones.add(new Tone(last.row(), 0, frame - last.row(), last.pitch(), last.instrument(), last.tied()));
                freed = frame;
            }
            playing = events;
            if (!events.isEmpty()) {
                Event lowest = events.getFirst();
                List<Integer> intervals = events.stream()
                        .map(event -> event.pitch() - lowest.pitch())
                        .toList();
                part = lowest.part();
                tones.add(new Tone(
                        frame,
                        0,
                        0,
                        lowest.pitch(),
                        intervals.size() == 1
                                ? lowest.instrument()
                                : lowest.instrument().playing(intervals),
                        !fresh));
            }
        }
    }

    private final List<Voice> voices =
            Stream.generate(Voice::new).limit(Arrangement.VOICES).toList();

    /** By pitch. Notes in unison sound as one. */
    private final TreeMap<Integer, Event> sounding = new TreeMap<>();

    /** A note that has been in the arpeggio stays there, or it would be struck again whenever the tune rests. */
    private final Set<Event> inner = new HashSet<>();

    private @Nullable Event drum;

    private Arranger() {}

    /** The writes that play a MIDI file. */
    public static WriteLog read(Path midi) {
        return arrange(midi).writes();
    }

    /** As {@link #arrange(Score)}, for a MIDI file. */
    public static Arrangement arrange(Path midi) {
        Score score = MidiFile.read(midi);
        return BadInputException.naming(midi, () -> arrange(score));
    }

    /** A song with a row for each frame, so that the score's timing is kept. */
    public static Arrangement arrange(Score score) {
        double longest = (Limits.TRANSCRIBED_FRAMES - TAIL_FRAMES) / FRAME_RATE;
        if (score.seconds() > longest) {
            throw new BadInputException(
                    "it lasts %,.0f seconds, but at most %,.0f can be arranged. Cut it shorter.",
                    score.seconds(), longest);
        }
        List<Event> events = events(score);
        if (events.isEmpty()) {
            throw new BadInputException("it has no notes. Give a file that has some.");
        }
        int frames = frame(score, score.beats()) + TAIL_FRAMES;
        Arranger arranger = new Arranger();
        int next = 0;
        for (int frame = 0; frame < frames; frame++) {
            int first = next;
            while (next < events.size() && events.get(next).start() == frame) {
                next++;
            }
            arranger.step(frame, events.subList(first, next));
        }
        return new Arrangement(
                Grid.even(1, frames),
                METER,
                0,
                arranger.voices.stream().map(voice -> voice.tones).toList());
    }

    private static List<Event> events(Score score) {
        List<Event> events = new ArrayList<>();
        for (int number = 0; number < score.parts().size(); number++) {
            Part part = score.parts().get(number);
            for (Note note : part.notes()) {
                int start = frame(score, note.start());
                if (part.isDrums()) {
                    Drum drum = Drum.ofKey(note.pitch());
                    int end = start + (drum == Drum.HAT ? HAT_FRAMES : DRUM_FRAMES);
                    events.add(new Event(start, end, drum.key, number, StockInstruments.forDrum(drum)));
                } else {
                    int end = Math.max(start + SHORTEST_FRAMES, frame(score, note.end()));
                    events.add(new Event(
                            start,
                            end,
                            Pitches.fold(note.pitch(), Sequencer.LOWEST_PITCH, Sequencer.HIGHEST_PITCH),
                            number,
                            StockInstruments.forProgram(part.program())));
                }
            }
        }
        events.sort(Comparator.comparingInt(Event::start));
        return events;
    }

    private static int frame(Score score, double beat) {
        return (int) Math.round(score.tempo().seconds(beat) * FRAME_RATE);
    }

    private void step(int frame, List<Event> starting) {
        sounding.values().removeIf(event -> event.end() <= frame);
        drum = drum != null && drum.end() > frame ? drum : null;
        for (Event event : starting) {
            if (!event.instrument().wavetable().isDrum()) {
                sounding.merge(
                        event.pitch(),
                        event,
                        (old, now) -> new Event(
                                frame, Math.max(old.end(), now.end()), now.pitch(), now.part(), now.instrument()));
            } else if (drum == null || weight(event) >= weight(drum) || (drum.start() < frame && weight(event) > 0)) {
                drum = event;
            }
        }
        inner.retainAll(new HashSet<>(sounding.values()));
        assign(claims(frame), frame);
    }

    /** Of drums that fall together, the snare is missed most. */
    private static int weight(Event drum) {
        return List.of(Drum.HAT.key, Drum.KICK.key, Drum.SNARE.key).indexOf(drum.pitch());
    }

    /** What each of at most three voices should play now. */
    private List<List<Event>> claims(int frame) {
        List<Event> outer = new ArrayList<>(sounding.values());
        outer.removeAll(inner);
        if (outer.size() > (inner.isEmpty() ? Arrangement.VOICES : 2)) {
            inner.addAll(outer.subList(1, outer.size() - 1));
            outer = List.of(outer.getFirst(), outer.getLast());
        }
        List<List<Event>> claims = new ArrayList<>(outer.stream().map(List::of).toList());
        List<Event> arpeggio = sounding.descendingMap().values().stream()
                .filter(inner::contains)
                .limit(ARPEGGIO_NOTES)
                .toList()
                .reversed();
        if (!arpeggio.isEmpty()) {
            claims.add(Math.min(1, claims.size()), arpeggio);
        }
        Event hit = drum;
        if (hit != null && claims.size() < Arrangement.VOICES) {
            claims.add(List.of(hit));
        } else if (hit != null && (weight(hit) > 0 || arpeggio.size() > 1)) {
            claims.set(1, List.of(hit));
        } else {
            drum = null;
        }
        // A note that was interrupted is not worth taking up for its last moment.
        claims.removeIf(claim ->
                claim.stream().allMatch(event -> event.start() < frame && event.end() - frame < SHORTEST_FRAMES)
                        && voices.stream().allMatch(voice -> Collections.disjoint(voice.playing, claim)));
        return claims;
    }

    /** A note keeps its voice. A new one takes the voice that its part had last, or else the one longest free. */
    private void assign(List<List<Event>> claims, int frame) {
        List<Voice> free = new ArrayList<>(voices);
        List<List<Event>> waiting = new ArrayList<>();
        for (List<Event> claim : claims) {
            free.stream()
                    .filter(voice -> !Collections.disjoint(voice.playing, claim))
                    .findFirst()
                    .ifPresentOrElse(voice -> give(voice, claim, frame, free), () -> waiting.add(claim));
        }
        for (List<Event> claim : List.copyOf(waiting)) {
            free.stream()
                    .filter(voice -> voice.part == claim.getFirst().part())
                    .findFirst()
                    .ifPresent(voice -> {
                        give(voice, claim, frame, free);
                        waiting.remove(claim);
                    });
        }
        for (List<Event> claim : waiting) {
            give(Collections.min(free, Comparator.comparingInt(voice -> voice.freed)), claim, frame, free);
        }
        free.forEach(voice -> voice.play(List.of(), frame));
    }

    private static void give(Voice voice, List<Event> claim, int frame, List<Voice> free) {
        voice.play(claim, frame);
        free.remove(voice);
    }
}
