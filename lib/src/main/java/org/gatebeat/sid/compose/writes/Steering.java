package org.gatebeat.sid.compose.writes;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.gatebeat.sid.compose.NextToken;

/**
 * Keeps a model that follows its own past from dying away. One missed note makes a held note its best guess, for good.
 * So when a tune stalls, goes round a short loop or loses its volume, a moment of its opening is played again, and the
 * model takes up from there.
 */
final class Steering implements NextToken.Writer {
    private static final int STALL_FRAMES = 50;

    /** The share of the opening's notes or leaps a frame below which a tune has stalled. */
    private static final double STALLED = 0.25;

    /** The share of the opening's frequencies below which a tune is as good as in a loop. */
    private static final double NARROWED = 0.6;

    private static final int LOOP_FRAMES = 100;
    private static final int LOOPING_FRAMES = 300;
    private static final int REPLAYED_FRAMES = 30;

    /** The liveliest of this many random moments is replayed. */
    private static final int MOMENTS = 3;

    private static final int VOLUME = Commands.REGISTERS - 1;

    /**
     * {@code notes} and {@code leaps} count the gates opened and the changes of semitone up to here, and {@code
     * pitches} is a hash of the frequencies and controls.
     */
    private record Frame(int end, List<Integer> state, int notes, int leaps, int pitches) {}

    private final NextToken.Writer model;
    private final SplittableRandom random;
    private final List<Integer> opening = new ArrayList<>();
    private final List<Frame> frames = new ArrayList<>();
    private final Deque<Integer> replay = new ArrayDeque<>();
    private final int[] state = new int[Commands.REGISTERS];
    private final int[] heldPitches = new int[Layout.VOICES];
    private int openingFrames;
    private int notes;
    private int leaps;
    private int lastReplay;

    /** What is forced before the first draw is the opening. */
    Steering(NextToken.Writer model, SplittableRandom random) {
        this.model = model;
        this.random = random;
    }

    @Override
    public void force(int command) {
        model.force(command);
        if (openingFrames == 0) {
            opening.add(command);
        }
        follow(command);
    }

    @Override
    public int draw() {
        openingFrames = openingFrames == 0 ? frames.size() : openingFrames;
        int command;
        if (replay.isEmpty()) {
            command = model.draw();
        } else {
            command = replay.remove();
            model.force(command);
        }
        follow(command);
        if (command == Commands.FRAME_MARK && openingFrames > 2 * STALL_FRAMES && replay.isEmpty() && isLost()) {
            queueReplay();
        }
        return command;
    }

    private void follow(int command) {
        int register = command / Commands.VALUES;
        if (command == Commands.FRAME_MARK) {
            for (int voice = 0; voice < Layout.VOICES; voice++) {
                int pitch =
                        Scale.pitch(state[voice * Layout.PER_VOICE] | state[voice * Layout.PER_VOICE + 1] << Byte.SIZE);
                leaps += Math.abs(pitch - heldPitches[voice]) > Scale.STEPS / 2 ? 1 : 0;
                heldPitches[voice] = pitch;
            }
            int pitches = IntStream.range(0, Layout.VOICES * Layout.PER_VOICE)
                    .filter(one -> Layout.isFrequency(one) || Layout.kind(one) == Layout.CONTROL)
                    .reduce(0, (hash, one) -> 257 * hash + state[one]);
            frames.add(new Frame(opening.size(), Arrays.stream(state).boxed().toList(), notes, leaps, pitches));
        } else {
            notes += Layout.opensGate(register, state[register], command) ? 1 : 0;
            state[register] = command % Commands.VALUES;
        }
    }

    private boolean isLost() {
        int now = frames.size() - 1;
        Frame opened = frames.get(openingFrames - 1);
        Frame earlier = frames.get(now - STALL_FRAMES);
        double least = STALLED * STALL_FRAMES / openingFrames;
        boolean stalled =
                notes - earlier.notes() < least * opened.notes() || leaps - earlier.leaps() < least * opened.leaps();
        boolean muted = state[VOLUME] % 16 < opened.state().get(VOLUME) % 16 / 2;
        return now - lastReplay > STALL_FRAMES && (stalled || muted || isLooping(now));
    }

    private boolean isLooping(int now) {
        if (now % STALL_FRAMES != 0 || now - Math.max(lastReplay, openingFrames) <= LOOPING_FRAMES) {
            return false;
        }
        return frequenciesUpTo(now) < NARROWED * frequenciesUpTo(openingFrames)
                || IntStream.rangeClosed(1, LOOP_FRAMES)
                        .anyMatch(period -> IntStream.range(now - LOOPING_FRAMES, now)
                                .allMatch(frame -> frames.get(frame).pitches()
                                        == frames.get(frame - period).pitches()));
    }

    /** How many different frequencies the voices had in the seconds before a frame. */
    private long frequenciesUpTo(int end) {
        return frames.subList(Math.max(0, end - LOOPING_FRAMES), end).stream()
                .flatMap(frame -> IntStream.range(0, Layout.VOICES)
                        .mapToObj(voice -> frame.state()
                                .subList(voice * Layout.PER_VOICE, voice * Layout.PER_VOICE + Layout.PULSE)))
                .distinct()
                .count();
    }

    private void queueReplay() {
        int first = random.ints(MOMENTS, 0, openingFrames - STALL_FRAMES)
                .reduce((one, other) -> notesAfter(other) > notesAfter(one) ? other : one)
                .orElseThrow();
        Frame from = frames.get(first);
        for (int register = 0; register < state.length; register++) {
            if (state[register] != from.state().get(register)) {
                replay.add(register * Commands.VALUES + from.state().get(register));
            }
        }
        replay.addAll(
                opening.subList(from.end(), frames.get(first + REPLAYED_FRAMES).end()));
        lastReplay = frames.size();
    }

    private int notesAfter(int frame) {
        return frames.get(frame + STALL_FRAMES).notes() - frames.get(frame).notes();
    }
}
