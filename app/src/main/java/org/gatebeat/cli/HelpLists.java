package org.gatebeat.cli;

import java.util.Collections;
import java.util.Enumeration;
import java.util.List;
import java.util.ResourceBundle;
import java.util.stream.Collectors;
import org.gatebeat.Source;
import org.gatebeat.export.ExportTarget;
import org.jspecify.annotations.Nullable;

/** The lists that a description takes from the library, as {@code ${bundle:KEY}}. They are made only for the help. */
final class HelpLists extends ResourceBundle {
    private static final String MACHINES = "machines";
    private static final String TARGETS = "targets";

    /** Such as ".wav, .flac or .mp3". */
    static String endings(List<String> extensions) {
        return ("." + String.join(", .", extensions)).replaceFirst(", ([^,]*)$", " or $1");
    }

    @Override
    public Enumeration<String> getKeys() {
        return Collections.enumeration(List.of(MACHINES, TARGETS));
    }

    @Override
    protected @Nullable Object handleGetObject(String key) {
        return switch (key) {
            case MACHINES -> endings(Source.machineExtensions());
            case TARGETS ->
                ExportTarget.all().stream()
                        .map(target -> "\n" + target.name() + ": " + target.summary() + ".")
                        .collect(Collectors.joining());
            default -> null;
        };
    }
}
