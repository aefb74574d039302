package org.gatebeat.sid.compose;

import java.util.Optional;
import org.gatebeat.audio.Sound;
import org.gatebeat.music.Score;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.chip.ChipModel;

/**
 * What a {@link Representation} generated, before it is checked for copying, packed and tried.
 *
 * @param units as in {@link Study#units}
 * @param copyLimit it is drawn again if it shares a passage of more units than this with a training tune
 * @param score its notes, if it was composed as notes
 */
@SuppressWarnings("ArrayRecordComponent") // Made for the copy check, which only reads it.
public record Draft(Content content, int[] units, int copyLimit, Optional<Score> score) {
    /** The music itself. */
    public sealed interface Content {}

    /** Register writes, to be packed for this chip. */
    public record Log(WriteLog log, ChipModel model) implements Content {}

    /** A program, which may well not work. */
    record Program(Tune tune) implements Content {}

    /** Samples. */
    record Audio(Sound sound) implements Content {}

    /** One with no score, which may copy any amount. */
    public static Draft of(Content content, int[] units) {
        return new Draft(content, units, Integer.MAX_VALUE, Optional.empty());
    }
}
