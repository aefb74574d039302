package org.gatebeat.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.gatebeat.Source;
import org.gatebeat.formula.Song;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        description = "Describe any file that Gatebeat reads or writes, or a bytebeat.",
        footer = {
            "  gatebeat random --seed 7 -o seven.gates",
            "  gatebeat info seven.gates",
            "  gatebeat info song:lantern"
        })
final class InfoCommand extends Subcommand {
    private static final int NAME_COLUMNS = 18;
    private static final int SHOWN_ITEMS = 12;
    private static final MathContext SHOWN_DIGITS = new MathContext(8);

    @Mixin
    SourceOptions sound;

    @Override
    Report run() {
        Source source = sound.source();
        Optional<Song> song = source.song(sound.optionsFor(source));
        if (song.isEmpty() && sound.rate != null) {
            throw new BadUsage(source.name() + ": here --rate is for bytebeats. Leave that out.");
        }
        Map<String, Object> facts = song.map(played -> Source.of(played, source.name()))
                .orElse(source)
                .describe();
        Report report = new Report().fields(facts);
        list(facts, report);
        return report;
    }

    private static void list(Map<?, ?> facts, Report report) {
        facts.forEach((name, value) -> {
            if (value instanceof Map<?, ?> inner) {
                list(inner, report);
            } else {
                report.line("%-" + NAME_COLUMNS + "s%s", name.toString().replace('_', ' ') + " ", words(value));
            }
        });
    }

    private static String words(Object value) {
        return switch (value) {
            case Double number ->
                new BigDecimal(number, SHOWN_DIGITS).stripTrailingZeros().toPlainString();
            case List<?> items when items.isEmpty() -> "none";
            case List<?> items ->
                items.stream().limit(SHOWN_ITEMS).map(String::valueOf).collect(Collectors.joining(", "))
                        + (items.size() > SHOWN_ITEMS ? " and " + (items.size() - SHOWN_ITEMS) + " more" : "");
            default -> value.toString().replace("\n", "\n" + " ".repeat(NAME_COLUMNS));
        };
    }
}
