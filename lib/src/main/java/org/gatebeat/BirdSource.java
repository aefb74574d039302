package org.gatebeat;

import java.util.Map;
import java.util.Optional;
import org.gatebeat.audio.Sound;
import org.gatebeat.bird.Patch;
import org.gatebeat.job.BadInputException;

/** A bird that comes with Gatebeat. */
record BirdSource(Patch bundled, String name, String stem) implements Source {
    @Override
    public void requireSuited(OpenOptions options) {
        options.requireOnly(new BirdKind().settings(), name);
    }

    @Override
    public Sound open(OpenOptions options) {
        requireSuited(options);
        return BadInputException.naming(name, () -> BirdKind.open(bundled, options));
    }

    @Override
    public Map<String, Object> describe() {
        return BirdKind.describe(bundled);
    }

    @Override
    public Optional<Patch> patch(OpenOptions options) {
        return Optional.of(BadInputException.naming(name, () -> options.applyTo(bundled)));
    }
}
