package org.gatebeat.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.gatebeat.Source;
import org.gatebeat.bird.Aviary;
import org.gatebeat.bird.BirdExport;
import org.gatebeat.bird.Patch;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = "Write a patch for Csound or for Snd, or a bundled one as a file to edit.",
        footer = {
            "  gatebeat bird export bird:fluter -o mine.bird",
            "  gatebeat bird export mine.bird --to csound -o mine.csd"
        })
final class BirdExportCommand extends Subcommand {
    @Parameters(paramLabel = "PATCH", description = "A .bird file, or bird:NAME (" + Aviary.LISTED + ").")
    String named;

    @Option(
            names = "--to",
            order = 1,
            paramLabel = "KIND",
            description =
                    "What to write: csound (.csd), snd (.scm) or bird. Default: by the extension of -o, or else csound.")
    @Nullable
    BirdExport form;

    @Mixin
    Destination destination = Destination.described("Where to save. Default: a new name in this folder.");

    @Override
    Report run() {
        BirdExport chosen = form != null
                ? form
                : destination.named().map(BirdExportCommand::formOf).orElse(BirdExport.CSOUND);
        Patch patch = Aviary.open(named);
        Source source = Source.parse(named);
        Path output = destination.chooseAs(chosen.extension(), source.stem(), SourceOptions.inputs(source));
        String text = BadInputException.naming(named, () -> chosen.text(patch, source.stem()));
        SafeFiles.write(output, draft -> Files.writeString(draft, text));
        return new Report()
                .field("target", chosen.name().toLowerCase(Locale.ROOT))
                .field("parameters", patch.parameters())
                .wrote("output", output);
    }

    private static BirdExport formOf(Path file) {
        return BirdExport.byExtension(SafeFiles.extension(file))
                .orElseThrow(
                        () -> new BadUsage("-o is " + file + ", but must end in .csd, .scm or .bird. Or give --to."));
    }
}
