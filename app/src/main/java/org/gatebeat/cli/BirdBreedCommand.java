package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Breeding;
import org.gatebeat.bird.Morph;
import org.gatebeat.bird.Patch;
import org.gatebeat.job.Job;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Cross and mutate patches into a brood, or morph one into another.",
            "Each child is a .bird file with its WAV. One parent gives mutants; with none, the bundled birds breed."
        },
        footer = {
            "  gatebeat bird breed --count 4 -o brood",
            "  gatebeat bird breed brood/child-1.bird bird:fluter --morph --count 3 -o steps"
        })
final class BirdBreedCommand extends Subcommand {
    @Parameters(paramLabel = "PATCH", description = BirdFiles.PATCH_HELP)
    List<String> sources = new ArrayList<>();

    @Mixin
    Destination destination = Destination.described("The folder to add them to. Default: brood.");

    @Option(
            names = "--count",
            order = 2,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "The number of children, or of steps. Default: " + Breeding.USUAL_BROOD + ".")
    int count = Breeding.USUAL_BROOD;

    @Option(
            names = "--mutation",
            order = 3,
            paramLabel = "SHARE",
            converter = Numbers.Share.class,
            description = "How far children stray. Default: " + Breeding.USUAL_MUTATION + ".")
    @Nullable
    Double mutation;

    @Option(
            names = "--morph",
            order = 4,
            description = "Go in even steps from the first of two parents to the second. One step is the half way.")
    boolean morph;

    @Mixin
    FreshSeedOption seed;

    @Override
    Report run() {
        List<String> names = BirdFiles.expanded(sources);
        if (morph && (mutation != null || (!sources.isEmpty() && names.size() != 2))) {
            throw new BadUsage("--morph takes two parents, and no --mutation.");
        }
        List<Patch> parents = BirdFiles.open(names);
        List<Patch> brood = morph
                ? Morph.steps(parents.get(0), parents.get(1), count)
                : Breeding.brood(
                        parents,
                        count,
                        mutation == null ? Breeding.USUAL_MUTATION : mutation,
                        terminal.watch(Job.seeded(seed.value)));
        Path folder = destination.folder("brood");
        Report report = morph
                ? new Report().line("Morphed %s into %s", names.get(0), names.get(1))
                : new Report().line("Bred %d with --seed %d", brood.size(), seed.value);
        String pattern =
                (morph ? "morph" : "child") + "-%0" + String.valueOf(count).length() + "d";
        List<Report> patches = new ArrayList<>();
        for (Patch child : brood) {
            Path file = SafeFiles.unusedName(
                    folder, String.format(Locale.ROOT, pattern, patches.size() + 1), BirdFile.EXTENSION);
            patches.add(BirdFiles.save(child, file, new Report()));
            report.line("Wrote %s and its WAV: %,d numbers, %.2f s", file, child.parameters(), child.seconds());
        }
        return report.field("patches", patches)
                .field("parameters", BirdFiles.parameters(brood))
                .field("output", folder);
    }
}
