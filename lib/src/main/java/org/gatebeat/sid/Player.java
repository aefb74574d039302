package org.gatebeat.sid;

import java.util.Locale;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.chip.Registers;
import org.gatebeat.sid.machine.Commodore64;
import org.gatebeat.sid.machine.CrashException;
import org.gatebeat.sid.machine.Fault;
import org.gatebeat.sid.machine.Writes;
import org.jspecify.annotations.Nullable;

/**
 * Runs a tune frame by frame and shows what it writes to the chips. It makes no sound, and belongs to one thread.
 *
 * <p>A frame is one call of the play routine, or one video frame of a tune that runs on its own interrupts. What init
 * writes opens the first frame. Registers are numbered as in {@link Registers}.
 */
public final class Player {
    // The cycles that a player's own code takes, as measured in libsidplayfp. They set the oscillators' phases.
    private static final int INIT_CYCLE = 112;
    private static final int AFTER_INTERRUPT = 53;
    private static final int BETWEEN_CALLS = 73;

    /** The cycles between looks at whether a tune on its own interrupts has started. */
    private static final int START_SLICE = 100;

    private final Tune tune;
    private final Header header;
    private final Commodore64 machine;
    private final Writes writes;
    private final long startBudget;
    private final long callBudget;
    private final boolean mayStay;
    private final int videoFrame;

    private int frame;
    private long allFrameCycles;
    private long calledAt;
    private long lastWriteAt;
    private boolean staysInPlay;
    private @Nullable CrashException crash;

    public Player(Tune tune) {
        this(tune, Limits.TUNE_START_CYCLES, true);
    }

    /** Gives up on a routine that has not returned after {@code cycleBudget} cycles, even if it is playing. */
    public Player(Tune tune, long cycleBudget) {
        this(tune, cycleBudget, false);
    }

    private Player(Tune tune, long cycleBudget, boolean mayStay) {
        this.mayStay = mayStay;
        this.tune = tune;
        header = tune.header();
        startBudget = cycleBudget;
        callBudget = Math.min(cycleBudget, Limits.TUNE_CALL_CYCLES);
        videoFrame = header.video().frameCycles();
        machine = new Commodore64(header.video(), header.chips());
        machine.load(header.loadAddress(), tune.program());
        writes = machine.writes();
    }

    /** Runs the next frame. A tune that cannot go on is refused, now and on each later call. */
    public void nextFrame() {
        if (crash != null) {
            throw refusal(crash);
        }
        writes.clear();
        try {
            if (frame == 0) {
                start();
            }
            if (header.runsFreely()) {
                machine.runFreely(nextVideoFrame(machine.cycle()));
            } else if (staysInPlay) {
                runPlay(frameCycles());
            } else {
                play();
            }
        } catch (CrashException failure) {
            crash = failure;
            throw refusal(failure);
        }
        frame++;
        allFrameCycles += frameCycles();
    }

    /** The number of writes in this frame. */
    public int writes() {
        return writes.size();
    }

    /** The register of one of this frame's writes, counted from 0. */
    public int register(int write) {
        return writes.register(write);
    }

    public int value(int write) {
        return writes.value(write);
    }

    /** When a write lands, in cycles since the machine was switched on. */
    public long cycle(int write) {
        return writes.cycle(write);
    }

    /** The cycle at which this frame's call began. */
    public long calledAt() {
        return calledAt;
    }

    /** The cycle at which this frame's work ended. */
    public long now() {
        return machine.cycle();
    }

    /** The cycles from one frame to the next, as things stand: a tune on the timer may change it at any time. */
    public int frameCycles() {
        return isTimed() ? machine.timerPeriod() : videoFrame;
    }

    /** The mean of {@link #frameCycles} over the frames so far. */
    int meanFrameCycles() {
        return frame == 0 ? frameCycles() : (int) Math.round((double) allFrameCycles / frame);
    }

    Writes timedWrites() {
        return writes;
    }

    private boolean isTimed() {
        return !header.runsFreely() && header.isTimed(tune.subtune());
    }

    private void start() throws CrashException {
        if (header.isBasic() || header.isMus()) {
            throw new CrashException(header.isMus() ? Fault.NEEDS_PLAYER : Fault.NEEDS_BASIC, header.loadAddress());
        }
        machine.call(header.initAddress(), tune.subtune() - 1, !header.real(), INIT_CYCLE);
        calledAt = machine.cycle();
        if (!header.runsFreely()) {
            if (!machine.finish(startBudget)) {
                throw neverReturns();
            }
            return;
        }
        // Such a tune may stay in init for good. It has started once it returns or touches the chip.
        while (!machine.hasReturned() && writes.size() == 0) {
            if (machine.cycle() > startBudget) {
                throw neverReturns();
            }
            machine.runFreely(machine.cycle() + START_SLICE);
        }
    }

    /** A call that is overdue, because the last one ran long, comes at once. */
    private void play() throws CrashException {
        long due = isTimed() ? machine.nextTimerCall() : frame == 0 ? 0 : nextVideoFrame(calledAt);
        long earliest = Math.max(due + AFTER_INTERRUPT, machine.cycle() + BETWEEN_CALLS);

        int jitter = Math.floorMod(machine.cycle() + BETWEEN_CALLS - earliest, Commodore64.IDLE_LOOP);
        machine.call(header.playAddress(), 0, true, earliest + jitter);
        calledAt = machine.cycle();
        runPlay(callBudget);
    }

    /** A call that outlasts its budget goes on through further frames, for as long as it keeps writing to the chip. */
    private void runPlay(long cycles) throws CrashException {
        staysInPlay = !machine.finish(cycles);
        if (staysInPlay) {
            lastWriteAt = writes.size() > 0 ? writes.cycle(writes.size() - 1) : lastWriteAt;
            if (!mayStay || machine.cycle() - Math.max(calledAt, lastWriteAt) >= callBudget) {
                throw neverReturns();
            }
        }
    }

    private CrashException neverReturns() {
        return new CrashException(Fault.NEVER_RETURNS, machine.address());
    }

    private long nextVideoFrame(long cycle) {
        return (cycle / videoFrame + 1) * videoFrame;
    }

    private BadInputException refusal(CrashException failure) {
        String place = String.format(Locale.ROOT, "$%04X", failure.address());
        String useRoms = " Gatebeat has no ROM images; play it in an emulator that does.";
        String damaged = header.real()
                ? " Try another subtune, or an emulator of the whole machine, with its ROMs."
                : " Try another subtune, or another copy of the tune.";
        String cause = switch (failure.fault()) {
            case NEEDS_BASIC ->
                (header.isBasic()
                                ? "it is a BASIC program, and needs the BASIC ROM."
                                : "it calls " + place + ", and so needs the BASIC ROM.")
                        + useRoms;
            case NEEDS_KERNAL -> "it calls " + place + ", and so needs the KERNAL ROM." + useRoms;
            case NEEDS_PLAYER ->
                "it holds a MUS score and no program. Play it with something that has Compute!'s Sidplayer.";
            case JAMS -> "it jams the processor at " + place + "." + damaged;
            case BREAKS -> "it crashes into a BRK at " + place + "." + damaged;
            case NEVER_RETURNS -> "it never returns, and was still running at " + place + "." + damaged;
        };
        boolean inInit = frame == 0 && (header.runsFreely() || calledAt == INIT_CYCLE);
        return new BadInputException(
                "%s: subtune %d, %s: %s", tune.name(), tune.subtune(), inInit ? "init" : "frame " + (frame + 1), cause);
    }
}
