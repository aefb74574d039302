package org.gatebeat.cli;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.gatebeat.Source;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.circuit.GatesFile;
import org.gatebeat.job.SafeFiles;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** A command's {@code -o}. It settles where results go before any work is spent on them. */
@Command
final class Destination {
    private static final String FLAG = "-o";

    private final OptionSpec option;
    private final List<String> extensions;
    private final boolean anyName;
    private final Set<Path> reserved = new HashSet<>();

    private Destination(String help, List<String> extensions, boolean anyName) {
        this.option = OptionSpec.builder(FLAG, "--output")
                .type(Path.class)
                .paramLabel("PATH")
                .order(0)
                .description(help)
                .build();
        this.extensions = extensions;
        this.anyName = anyName;
    }

    /** A file whose extension chooses among these formats. The first is the usual one. */
    static Destination endingIn(List<String> extensions) {
        return new Destination(
                "Where to save, as " + HelpLists.endings(extensions) + ". " + usualName(extensions.getFirst()),
                extensions,
                false);
    }

    /** A file that is known by its content. It takes any name but one that claims another kind of sound. */
    static Destination usuallyIn(String extension) {
        return usuallyIn(extension, "Where to save. " + usualName(extension));
    }

    static Destination usuallyIn(String extension, String help) {
        return new Destination(help, List.of(extension), true);
    }

    static Destination circuit() {
        return usuallyIn(GatesFile.EXTENSION);
    }

    /** A folder, or a file whose format the command settles. */
    static Destination described(String help) {
        return new Destination(help, List.of(), true);
    }

    private static String usualName(String extension) {
        return "Default: a new ." + extension + " file in this folder.";
    }

    /** The option is made by hand, since its description differs from one command to the next. */
    @Spec
    void declare(CommandSpec mixin) {
        mixin.addOption(option);
    }

    Optional<Path> named() {
        return Optional.ofNullable(option.<@Nullable Path>getValue());
    }

    /** The extension of the format that is to be written. */
    String format() {
        if (anyName) {
            return extensions.getFirst();
        }
        BadUsage.requireEnding(FLAG, named().orElse(null), extensions);
        return named().map(SafeFiles::extension).orElse(extensions.getFirst());
    }

    /** As {@link #chooseAs}, in the {@link #format}. */
    Path choose(String stem, List<Path> inputs, String... sideSuffixes) {
        Path output = chooseAs(format(), stem, inputs, sideSuffixes);
        refuseFalseName(output);
        return output;
    }

    /** The file that the user named, or else an unused name in the working folder. It and its side files are reserved. */
    Path chooseAs(String extension, String stem, List<Path> inputs, String... sideSuffixes) {
        Path output = named().orElseGet(() -> SafeFiles.unusedName(Path.of(""), stem, extension));
        reserve(output, inputs);
        for (String suffix : sideSuffixes) {
            reserve(SafeFiles.beside(output, suffix), inputs);
        }
        return output;
    }

    /** Refuses a file, if one was given, that cannot be written or is an input or another output. */
    void reserve(@Nullable Path file, List<Path> inputs) {
        if (file != null) {
            SafeFiles.requireWritable(file, inputs);
            if (!reserved.add(file.toAbsolutePath().normalize())) {
                throw new BadUsage(file + ": two of the outputs have this name. Change one.");
            }
        }
    }

    /** The folder that the user named, or else one with the usual name. It exists and can be written. */
    Path folder(String usual) {
        Path folder = named().orElse(Path.of(usual));
        SafeFiles.requireFolder(folder);
        return folder;
    }

    private void refuseFalseName(Path file) {
        String claimed = SafeFiles.extension(file);
        if (!extensions.contains(claimed)
                && (AudioFiles.INPUT_EXTENSIONS.contains(claimed)
                        || Source.machineExtensions().contains(claimed))) {
            BadUsage.requireEnding(FLAG, file, extensions);
        }
    }
}
