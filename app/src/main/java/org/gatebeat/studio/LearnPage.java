package org.gatebeat.studio;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.stream.Stream;
import org.gatebeat.Gatebeat;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.CircuitSound;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.plot.Sonogram;
import org.gatebeat.synth.LearnOptions;
import org.gatebeat.synth.Likeness;
import org.gatebeat.synth.Synths;
import org.gatebeat.synth.Target;

/** Learns a sound while the page watches. */
final class LearnPage implements Page {
    @Override
    public String name() {
        return "learn";
    }

    @Override
    public String title() {
        return "Learn";
    }

    @Override
    public Map<String, ?> settings() {
        return Map.of(
                "methods",
                Stream.of(LearnOptions.Method.values())
                        .map(method -> method.name().toLowerCase(Locale.ROOT))
                        .toList());
    }

    @Override
    public Map<String, Route> routes() {
        return Map.of("start", LearnPage::start);
    }

    private static Reply start(Request request) {
        LearnOptions options = LearnOptions.of(request.choice("method", LearnOptions.Method.class))
                .withGates(request.whole("gates", 1, Limits.STUDIO_GATES));
        Path file = request.upload();
        return request.start(task -> {
            ByteSound target = BadInputException.naming(file, () -> target(Gatebeat.open(file), request));
            task.offer("target", Reply.sound(target));
            task.show(Map.of("name", request.text("name"), "target", Sonogram.of(target)));
            Job job = request.timed(task.job());
            Previews previews = new Previews(task, target);
            previews.show(Synths.learn(target, options.withPreview(previews::show), job));
        });
    }

    private static ByteSound target(Sound sound, Request request) {
        // An 8-bit sound is kept as it is, so that it can be learned exactly.
        boolean normalise = request.flag("normalize") && sound.format().bits() > ByteSound.BITS;
        return Target.of(
                sound,
                OptionalDouble.empty(),
                rate -> request.has("length")
                        ? OptionalLong.of(Math.max(1, Math.round(rate * request.number("length"))))
                        : OptionalLong.empty(),
                normalise);
    }

    /** Shows each better circuit, and the scores so far. */
    private static final class Previews {
        private final Task task;
        private final ByteSound target;
        private final long start = System.nanoTime();
        private final List<List<Double>> curve = new ArrayList<>();

        Previews(Task task, ByteSound target) {
            this.task = task;
            this.target = target;
        }

        void show(Circuit circuit) {
            Sound loop = Sounds.take(new CircuitSound(circuit), target.length());
            Likeness score = Likeness.of(circuit, target);
            if (Double.isFinite(score.snrDb())) {
                curve.add(List.of((System.nanoTime() - start) / 1e9, score.snrDb()));
            }
            task.offer("best", Reply.sound(loop));
            task.offer("circuit", Reply.bytes(GatesFile.encode(circuit)));
            task.show(Map.of(
                    "best",
                    Sonogram.of(loop),
                    "gates",
                    circuit.gateCount(),
                    "score",
                    circuit.bank().isEmpty()
                            ? score.toString()
                            : String.format(
                                    Locale.ROOT,
                                    "spectrogram within %.2f dB, %s",
                                    Likeness.spectralDb(circuit, target),
                                    score),
                    "curve",
                    List.copyOf(curve)));
        }
    }
}
