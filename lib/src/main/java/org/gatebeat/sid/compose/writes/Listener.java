package org.gatebeat.sid.compose.writes;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.gatebeat.gradient.LstmShape;
import org.gatebeat.gradient.Piece;

/**
 * Follows one tune, and turns each command into two steps of an LSTM: its register, and then its value. A step's inputs
 * say what the tune's own past suggests, and how surely.
 */
final class Listener {
    private static final int REGISTER_HEAD = 0;
    private static final int VALUE_HEAD = 1;
    private static final int ANY_REGISTER_HEAD = 2;
    private static final int ANY_VALUE_HEAD = 3;
    private static final int RECENT_HEAD = 4;
    private static final int LEAP_HEAD = 5;

    private static final int SUBJECTS = Commands.REGISTERS + 1;
    private static final int RECENT = 48;

    /** Up to three octaves either way, the smallest first. */
    private static final int LEAPS = 73;

    private static final int ODDS = 28;
    private static final int SHOWN_RANKS = 3;
    private static final int SHOWN_SOURCES = RegisterGuesser.SOURCES;
    private static final int OCTAVES = 13;

    /** Every field has a half for each of the two steps. */
    private static final int[] HALVES = halves();

    static final LstmShape SHAPE = new LstmShape(
            Arrays.stream(HALVES).mapToObj(half -> 2 * half).toList(),
            List.of(Choice.CLASSES, Choice.CLASSES, SUBJECTS, Commands.VALUES, RECENT, LEAPS),
            48,
            96,
            1);

    /** Decides the outcome of a step. */
    @FunctionalInterface
    interface Decider {
        /** {@code inputs} is valid only during the call. */
        int decide(int[] inputs, Choice choice, boolean isValue);
    }

    final Past past = new Past();
    private final RegisterGuesser registers = new RegisterGuesser(past);
    private final ValueGuesser values = new ValueGuesser(past);

    /** For each kind of register, the values that it was last changed to, the latest first. */
    private final int[][] recent = new int[Layout.KINDS][RECENT];

    private final Choice registerChoice = new Choice(
            REGISTER_HEAD,
            registers.ballot,
            List.of(new Choice.Menu(ANY_REGISTER_HEAD, SUBJECTS, IntUnaryOperator.identity())));
    private final Choice valueChoice;
    private final Choice noteChoice;
    private final int[] inputs = new int[HALVES.length];
    private int register;
    private int lastRank;
    private int surprises;

    Listener() {
        Arrays.stream(recent).forEach(kind -> Arrays.fill(kind, Ballot.NONE));
        Choice.Menu again = new Choice.Menu(RECENT_HEAD, RECENT, rank -> recent[Layout.kind(register)][rank]);
        Choice.Menu any = new Choice.Menu(ANY_VALUE_HEAD, Commands.VALUES, IntUnaryOperator.identity());
        Choice.Menu heardNote = new Choice.Menu(LEAP_HEAD, LEAPS, leap -> note(leap, true));
        Choice.Menu newNote = new Choice.Menu(LEAP_HEAD, LEAPS, leap -> note(leap, false));
        valueChoice = new Choice(VALUE_HEAD, values.ballot, List.of(again, any));
        noteChoice = new Choice(VALUE_HEAD, values.ballot, List.of(heardNote, newNote, again, any));
    }

    /** Goes through the next command, whose register and value {@code decider} gives, and returns it. */
    int next(Decider decider) {
        register = decider.decide(describe(registers.guess(), past.latest(), 0), registerChoice, false);
        lastRank = rank(registers.ballot, register);
        int value = 0;
        if (register != Commands.FRAME) {
            value = decider.decide(
                    describe(values.guess(register), register, 1), opensFrequency() ? noteChoice : valueChoice, true);
            lastRank = rank(values.ballot, value);
        }
        hear(value);
        return register * Commands.VALUES + value;
    }

    /** Goes through some commands, and returns their steps. */
    Piece teach(Commands tune, int from, int to) {
        Piece.Builder piece = Piece.builder(SHAPE);
        for (int index = from; index < to; index++) {
            int command = tune.at(index);
            next((step, choice, isValue) -> {
                int outcome = part(command, isValue);
                choice.teach(outcome, piece.step(step));
                return outcome;
            });
        }
        return piece.build();
    }

    /** Only takes note of some commands. */
    void skip(Commands tune, int from, int to) {
        for (int index = from; index < to; index++) {
            registers.guess();
            register = part(tune.at(index), false);
            if (register != Commands.FRAME) {
                values.guess(register);
            }
            hear(part(tune.at(index), true));
        }
    }

    /**
     * Whether this value, for the register just decided, would leave a steady pitch for one that the tune has as a
     * note.
     */
    boolean startsNote(int value) {
        if (!opensFrequency() || value == past.value(register)) {
            return false;
        }
        int pitch = Scale.pitch(Layout.word(past.ago(1).last, register));
        return Math.abs(pitch - Scale.pitch(Layout.word(past.ago(2).last, register))) < Scale.STEPS / 2
                && IntStream.range(1, LEAPS).anyMatch(leap -> note(leap, true) == value);
    }

    /** The register whose value is being decided. */
    int register() {
        return register;
    }

    /** How many values so far were not the best guess. */
    int surprises() {
        return surprises;
    }

    static int part(int command, boolean isValue) {
        return isValue ? command % Commands.VALUES : command / Commands.VALUES;
    }

    private boolean opensFrequency() {
        return Layout.isFrequency(register) && !past.isHalfWritten(register);
    }

    private void hear(int value) {
        if (register != Commands.FRAME) {
            surprises += values.ballot.rankOf(value) == 0 ? 0 : 1;
            values.learn(value);
            if (value != past.value(register)) {
                moveToFront(recent[Layout.kind(register)], value);
            }
        }
        registers.learn(register, value);
        past.add(register, value);
    }

    private int[] describe(Ballot ballot, int subject, int half) {
        Past.Part part = past.parts.get(Layout.part(subject));
        int field = 0;
        inputs[field++] = subject;
        inputs[field++] = lastRank;
        inputs[field++] = subject == Commands.FRAME ? Piece.ABSENT : past.value(subject);
        inputs[field++] = octave(past.frames());
        inputs[field++] = octave(part.age);
        inputs[field++] = odds(ballot.share(ballot.count()));
        for (int rank = 0; rank < SHOWN_RANKS; rank++) {
            inputs[field++] = rank < ballot.count() ? odds(ballot.share(rank)) : Piece.ABSENT;
        }
        for (int rank = 0; rank < 2; rank++) {
            inputs[field++] = rank < ballot.count() ? ballot.candidate(rank) : Piece.ABSENT;
        }
        inputs[field++] = Layout.kind(subject) * (Choice.RANKS + 1) + rank(ballot, ballot.usual());
        for (int source = 0; source < SHOWN_SOURCES; source++) {
            int rank = Math.min(SHOWN_RANKS - 1, ballot.rankFrom(source));
            inputs[field++] =
                    rank == Ballot.NONE ? Piece.ABSENT : rank * Ballot.CONFIDENCES + ballot.confidence(source);
        }
        for (field = 0; field < inputs.length; field++) {
            inputs[field] += inputs[field] == Piece.ABSENT ? 0 : half * HALVES[field];
        }
        return inputs;
    }

    /** The number of tokens of each field that {@link #describe} fills. */
    private static int[] halves() {
        List<Integer> sizes = new ArrayList<>(List.of(SUBJECTS, Choice.RANKS + 1, Commands.VALUES, OCTAVES, OCTAVES));
        sizes.addAll(Collections.nCopies(1 + SHOWN_RANKS, ODDS));
        sizes.addAll(List.of(Commands.VALUES, Commands.VALUES, Layout.KINDS * (Choice.RANKS + 1)));
        sizes.addAll(Collections.nCopies(SHOWN_SOURCES, SHOWN_RANKS * Ballot.CONFIDENCES));
        return sizes.stream().mapToInt(size -> size).toArray();
    }

    /**
     * The register's half of the note that is a leap away from the voice's, if the tune has {@code heard} it or has
     * not.
     */
    private int note(int leap, boolean heard) {
        int semitones = leap % 2 == 0 ? -leap / 2 : (leap + 1) / 2;
        int semitone = Scale.semitone(Layout.word(past.now().last, register)) + semitones;
        return past.scale.hasHeard(semitone) == heard ? Layout.half(past.scale.note(semitone), register) : Ballot.NONE;
    }

    private static int rank(Ballot ballot, int outcome) {
        int rank = ballot.rankOf(outcome);
        return rank == ballot.count() ? Choice.RANKS : Math.min(rank, Choice.RANKS);
    }

    private static int octave(int count) {
        return Math.min(OCTAVES - 1, Integer.SIZE - Integer.numberOfLeadingZeros(count));
    }

    /** The odds of a probability, in powers of two. */
    private static int odds(float share) {
        return Math.clamp(Math.getExponent(share / (1 - share)) + ODDS / 2, 0, ODDS - 1);
    }

    private static void moveToFront(int[] list, int value) {
        int place = IntStream.range(0, list.length)
                .filter(index -> list[index] == value)
                .findFirst()
                .orElse(list.length - 1);
        System.arraycopy(list, 0, list, 1, place);
        list[0] = value;
    }
}
