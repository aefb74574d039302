package org.gatebeat.studio;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.gatebeat.Gatebeat;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;
import org.gatebeat.bird.Aviary;
import org.gatebeat.bird.BirdExport;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Breeding;
import org.gatebeat.bird.Chorus;
import org.gatebeat.bird.Fit;
import org.gatebeat.bird.FitOptions;
import org.gatebeat.bird.Fitting;
import org.gatebeat.bird.Loss;
import org.gatebeat.bird.Morph;
import org.gatebeat.bird.Patch;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.plot.Sonogram;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Fits, edits and breeds bird patches. The page keeps them as text, and sends them with each call. */
final class BirdPage implements Page {
    /** Spectrograms reach half of this, above which few birds sing. */
    private static final double PICTURE_RATE = 24_000;

    private static final long PREVIEW_NANOS = 400_000_000;
    private static final String WAV = "wav";

    @Override
    public String name() {
        return "birds";
    }

    @Override
    public String title() {
        return "Birds";
    }

    @Override
    public Map<String, ?> settings() {
        return Map.of(
                "losses",
                Stream.of(Loss.SPECTRAL, Loss.MEL, Loss.IMAGE)
                        .map(loss -> loss.name().toLowerCase(Locale.ROOT))
                        .toList(),
                "forms",
                List.of(
                        List.of(BirdExport.BIRD.extension(), "Patch"),
                        List.of(WAV, "WAV"),
                        List.of(BirdExport.CSOUND.extension(), "Csound"),
                        List.of(BirdExport.SND.extension(), "Snd")),
                "bundled",
                Aviary.NAMES.stream()
                        .map(name -> Map.of("name", name, "text", BirdFile.text(Aviary.named(name))))
                        .toList());
    }

    @Override
    public Map<String, Route> routes() {
        return Map.of(
                "fit", BirdPage::fit,
                "view", request -> Reply.json(view(patch(request))),
                "play", request -> Reply.sound(patch(request).sound()),
                "export", BirdPage::export,
                "breed", BirdPage::breed,
                "morph", BirdPage::morph,
                "chorus", BirdPage::chorus);
    }

    private static Reply fit(Request request) {
        FitOptions usual = FitOptions.DEFAULT.withLoss(request.choice("loss", Loss.class));
        FitOptions options = request.has("parameters")
                ? usual.withParameters(request.whole("parameters", FitOptions.LEAST_PARAMETERS, Limits.BIRD_PARAMETERS))
                : usual;
        Path file = request.upload();
        return request.start(task -> {
            try {
                Sound call = Fitting.stretch(
                        Gatebeat.open(file),
                        request.has("start") ? request.number("start") : 0,
                        request.has("seconds") ? request.number("seconds") : Double.POSITIVE_INFINITY);
                Previews previews = new Previews(task, call, request.text("name"));
                Job job = request.timed(task.job());
                previews.show(Fitting.fit(call, options.withWatcher(previews::showNowAndThen), job));
            } catch (BadInputException fault) {
                throw fault.in(file);
            }
        });
    }

    private static Reply export(Request request) {
        Patch patch = patch(request);
        String extension = request.text("extension");
        if (extension.equals(WAV)) {
            Path file = request.file("bird.wav");
            AudioFiles.write(patch.sound(), file);
            return Reply.file(file);
        }
        BirdExport form = BirdExport.byExtension(extension)
                .orElseThrow(() -> new BadInputException(
                        "A patch cannot be saved as %s. Choose a form from the list.", extension));
        return Reply.bytes(form.text(patch, request.text("name")).getBytes(StandardCharsets.UTF_8));
    }

    private static Reply breed(Request request) {
        return texts(Breeding.brood(patches(request), Breeding.USUAL_BROOD, request.number("mutation"), request.job()));
    }

    private static Reply morph(Request request) {
        List<Patch> parents = patches(request);
        if (parents.size() != 2) {
            throw new BadInputException("A morph needs two parents, but %d are chosen.", parents.size());
        }
        // The parents themselves stay on the page.
        List<Patch> steps = Morph.steps(parents.getFirst(), parents.getLast(), Breeding.USUAL_BROOD + 2);
        return texts(steps.subList(1, steps.size() - 1));
    }

    private static Reply chorus(Request request) {
        List<Patch> patches = patches(request);
        return Reply.sound(Chorus.of(
                patches, Chorus.usualBirds(patches.size()), request.job().seed()));
    }

    private static Reply texts(List<Patch> patches) {
        return Reply.json(patches.stream().map(BirdFile::text).toList());
    }

    private static Patch patch(Request request) {
        return BadInputException.naming(
                request.optional("name").orElse("The patch"),
                () -> BirdFile.parse(request.body(Limits.BIRD_FILE_BYTES)));
    }

    private static List<Patch> patches(Request request) {
        try {
            return JsonMapper.shared()
                    .readTree(request.body(Limits.BIRD_FILE_BYTES))
                    .valueStream()
                    .map(text -> BirdFile.parse(text.asString().getBytes(StandardCharsets.UTF_8)))
                    .toList();
        } catch (JacksonException fault) {
            throw new BadInputException("The call holds no list of patches. Reload the page.").causedBy(fault);
        }
    }

    private static Map<String, Object> view(Patch patch) {
        return Map.of(
                "text", BirdFile.text(patch), "parameters", patch.parameters(), "sonogram", picture(patch.sound()));
    }

    private static Sonogram picture(Sound sound) {
        return Sonogram.of(Sounds.resample(sound, PICTURE_RATE));
    }

    /** Shows the patch as it improves, seldom enough that drawing takes little from the search. */
    private static final class Previews {
        private final Task task;
        private final Sound call;
        private final String name;
        private final long start = System.nanoTime();
        private final List<List<Double>> curve = new ArrayList<>();
        private long due = start;

        Previews(Task task, Sound call, String name) {
            this.task = task;
            this.call = call;
            this.name = name;
        }

        void showNowAndThen(Fit fit) {
            if (System.nanoTime() - due >= 0) {
                show(fit);
            }
        }

        void show(Fit fit) {
            long begun = System.nanoTime();
            // Only now is the call known to be short enough to draw.
            if (curve.isEmpty()) {
                task.offer("call", Reply.sound(call));
                task.show(Map.of("name", name, "call", picture(call)));
            }
            curve.add(List.of((begun - start) / 1e9, fit.last().loss()));
            String score = String.format(
                    Locale.ROOT, "Spectral convergence %.3f", fit.mismatch().convergence());
            task.show(Map.of("view", view(fit.patch()), "score", score, "curve", List.copyOf(curve)));
            due = System.nanoTime() + Math.max(PREVIEW_NANOS, curve.size() > 1 ? 5 * (System.nanoTime() - begun) : 0);
        }
    }
}
