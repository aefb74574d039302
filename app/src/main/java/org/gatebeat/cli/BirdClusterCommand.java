package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import org.gatebeat.Gatebeat;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.bird.Clustering;
import org.gatebeat.bird.Fingerprint;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.Progress;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        description = {
            "Group a folder of calls by how alike they sound.",
            "Each group starts with its most typical call. Level, hiss and silence count for nothing."
        },
        footer = {
            "  gatebeat bird breed bird:cooer --count 3 -o calls",
            "  gatebeat bird breed bird:triller --count 3 -o calls",
            "  gatebeat bird cluster calls"
        })
final class BirdClusterCommand extends Subcommand {
    @Parameters(paramLabel = "DIR", description = "A folder of recordings or .bird files.")
    Path folder;

    @Option(
            names = "--groups",
            order = 1,
            paramLabel = "N",
            converter = Numbers.Count.class,
            description = "How many. Default: the number that parts the calls most cleanly.")
    @Nullable
    Integer groups;

    @Override
    Report run() {
        List<Path> files = BirdFiles.in(
                folder, file -> BirdFiles.isRecording(file) || BirdFile.recognises(file), "recordings or .bird files");
        Limits.within(folder + ": its number of calls", files.size(), 1, Limits.CLUSTERED_CALLS);
        Job job = plainJob();
        List<String> names = new ArrayList<>();
        List<Fingerprint> calls = new ArrayList<>();
        List<String> skipped = BirdFiles.each(files, terminal, file -> {
            job.report(
                    new Progress("listening", (double) files.indexOf(file) / files.size(), calls.size(), "calls", ""));
            calls.add(Fingerprint.of(Gatebeat.open(file)));
            names.add(file.toString());
        });
        if (calls.isEmpty() && !skipped.isEmpty()) {
            throw new BadInputException("%s: none of its files could be used, for the reasons above.", folder);
        }
        List<List<String>> found = calls.isEmpty()
                ? List.of()
                : Clustering.of(calls, groups == null ? OptionalInt.empty() : OptionalInt.of(groups)).stream()
                        .map(group -> group.stream().map(names::get).toList())
                        .toList();
        Report report = new Report();
        for (int index = 0; index < found.size(); index++) {
            report.line("Group %d", index + 1);
            found.get(index).forEach(name -> report.line("  %s", name));
        }
        return report.field("calls", calls.size()).field("groups", found).skipped(skipped);
    }
}
