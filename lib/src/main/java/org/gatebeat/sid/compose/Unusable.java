package org.gatebeat.sid.compose;

import org.gatebeat.job.BadInputException;
import org.gatebeat.sid.Tune;

/** Why a tune that runs cannot be learned from. It is the cause of a refusal, and skipped tunes are counted by it. */
public final class Unusable extends Exception {
    private static final long serialVersionUID = 1;

    private Unusable(String reason) {
        super(reason, null, false, false);
    }

    /** {@code reason} is a few words that are the same for every such tune, such as "no notes". */
    public static BadInputException because(String reason) {
        return new BadInputException("it cannot be used (%s). Give another tune.", reason)
                .causedBy(new Unusable(reason));
    }

    /** Refuses all but PAL tunes for one chip whose play routine is called once a frame. */
    public static void requirePlain(Tune tune) {
        if (!tune.isPlain()) {
            throw because("not PAL, one chip and one call a frame");
        }
    }
}
