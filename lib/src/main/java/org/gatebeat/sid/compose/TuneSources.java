package org.gatebeat.sid.compose;

import java.nio.file.Path;
import java.util.List;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/**
 * Where the tunes to learn from are.
 *
 * @param training tunes, and folders of them
 * @param validation the same, to judge by and never to learn from. With none, a share of the others is held out.
 * @param holdout that share. With 0 nothing stops the model from learning its tunes by heart.
 * @param frames how much of each tune is read
 * @param mostFiles how many training files are tried at most, drawn at random
 */
public record TuneSources(List<Path> training, List<Path> validation, double holdout, int frames, int mostFiles) {
    public static final double USUAL_HOLDOUT = 0.1;

    public TuneSources {
        training = List.copyOf(training);
        validation = List.copyOf(validation);
        Limits.within("The number of frames", frames, 1, Limits.STUDIED_FRAMES);
        Limits.within("The number of tunes", mostFiles, 1, Integer.MAX_VALUE);
        if (!(holdout >= 0 && holdout < 1)) {
            throw new BadInputException("The share to hold out is %s, but must be at least 0 and below 1.", holdout);
        }
    }

    /** All the tunes of a folder, with the usual share held out. */
    public static TuneSources of(Path folder, Representation<?> representation) {
        return new TuneSources(List.of(folder), List.of(), USUAL_HOLDOUT, representation.frames(), Integer.MAX_VALUE);
    }
}
