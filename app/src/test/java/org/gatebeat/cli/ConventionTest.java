package org.gatebeat.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.JsonNodeType;

/** Holds every command to the conventions of docs/commands.md. */
class ConventionTest {
    private static final String KEBAB = "[a-z]+(-[a-z]+)*";
    private static final String SNAKE = "[a-z][a-z0-9]*(_[a-z0-9]+)*";

    /** The flags that several commands declare for themselves. One that joins them must mean what it does there. */
    private static final Set<String> DECLARED_TWICE = Set.of(
            "--bits",
            "--count",
            "--epochs",
            "--frames",
            "--gates",
            "--holdout",
            "--layers",
            "--loop",
            "--model",
            "--out-rate",
            "--port",
            "--rate",
            "--samples",
            "--seconds",
            "--seed",
            "--task",
            "--temperature",
            "--time",
            "--to",
            "--validation");

    /** A quick run of each command, on what those before it wrote. */
    private static final List<String> RUNS = List.of(
            "random --gates 30 -o @a.gates",
            "render @a.gates --samples 2000 -o @a.wav",
            "learn @a.wav --gates 30 --time 0.05 -o @b.gates",
            "evolve @a.wav --evaluations 50 -o @a.bits",
            "compile --expr t -o @b.gates",
            "bend @a.gates --hold 1=0 -o @b.gates",
            "simplify @b.gates -o @c.gates",
            "export @a.gates -o @a.s",
            "export @a.gates -o @a.blif",
            "import @a.blif -o @b.gates",
            "plugin logger -o @logger",
            "train @t.csv --layers 1 --width 8 --epochs 1 --holdout 0 -o @t.gates",
            "predict @t.gates @t.csv -o @p.csv",
            "bird breed bird:cooer --count 2 --seed 1 -o @brood",
            "bird cluster @brood",
            "bird chorus @brood --seconds 0.1 -o @b.wav",
            "bird export bird:cooer -o @a.bird",
            "bird fit @a.bird --seconds 0.4 --parameters 20 --time 0.05 -o @b.bird",
            "lofi train @chords.txt --epochs 1 -o @lofi.safetensors",
            "lofi make --seconds 1 --midi @a.mid -o @b.wav",
            "sid generate --seconds 4 --seed 1 -o @tunes",
            "sid pack -o @a.sid",
            "sid dump @a.sid --frames 2",
            "sid dump @tunes --frames 2",
            "sid notes @a.sid --seconds 2 -o @b.mid",
            "sid train @a.sid --as writes --frames 20 --hidden 16 --steps 1 -o @sid.safetensors",
            "studio song:march --no-open --port 0 --time 0.01",
            "info @a.gates",
            "info @t.gates",
            "info @a.wav",
            "info @a.bits",
            "info @a.bird",
            "info @a.sid",
            "info @a.mid",
            "info @t.csv",
            "info @sid.safetensors");

    /** These need a sound card, a checkout or a listener, and have tests of their own. */
    private static final Set<String> NOT_RUN = Set.of("play", "lofi radio", "package", "osc");

    /** Objects whose keys are data. */
    private static final Set<String> FREE_KEYS = Set.of("metadata", "skipped_by_reason");

    private final Map<String, List<OptionSpec>> flags = Commands.leaves()
            .flatMap(command -> command.options().stream())
            .collect(Collectors.groupingBy(OptionSpec::longestName));

    @Test
    void aFlagHasOneNameAndTheSameKindOfValueEverywhere() {
        assertThat(flags).allSatisfy((name, uses) -> {
            assertThat(name).matches("--" + KEBAB);
            assertThat(uses.stream().map(ConventionTest::shape).distinct())
                    .as(name)
                    .hasSize(1);
            assertThat(uses.getFirst().names())
                    .as(name)
                    .hasSize(Set.of("--output", "--help").contains(name) ? 2 : 1);
        });
    }

    @Test
    void aFlagIsSharedByAMixinOrOnPurpose() {
        assertThat(flags.keySet())
                .filteredOn(name -> flags.getOrDefault(name, List.of()).stream()
                                .map(OptionSpec::userObject)
                                .distinct()
                                .count()
                        > 1)
                .containsExactlyInAnyOrderElementsOf(DECLARED_TWICE);
    }

    @Test
    void aNumberIsCheckedAsItIsRead() {
        assertThat(flags.values().stream().flatMap(List::stream))
                .filteredOn(flag -> Set.of("Integer", "Long", "Double").contains(valueType(flag)))
                .isNotEmpty()
                .allSatisfy(flag ->
                        assertThat(flag.converters()).as(flag.longestName()).hasSize(1));
    }

    @Test
    void theHelpIsInSentencesWithTheDefaultLast() {
        assertThat(Commands.leaves().flatMap(command -> command.args().stream()))
                .allSatisfy(argument -> {
                    assertThat(String.join(" ", argument.description()))
                            .endsWith(".")
                            .doesNotStartWith("Default")
                            .doesNotContain("(default", "the default", "null", "${", "%n");
                    if (argument.arity().max() > 0) {
                        assertThat(argument.paramLabel()).doesNotContainPattern("[a-z]");
                    }
                });
    }

    @Test
    void aKeyIsSnakeCaseAndHasOneTypeEverywhere(@TempDir Path folder) throws IOException {
        Files.writeString(folder.resolve("t.csv"), "x,side\n1,left\n2,left\n8,right\n9,right\n");
        Files.writeString(folder.resolve("chords.txt"), "| Fmaj7 | Em7 A7 | Dm7 | Gm7 C7 |");
        Map<String, Set<JsonNodeType>> types = new TreeMap<>();
        for (CommandSpec command : Commands.leaves().toList()) {
            String words = Commands.words(command);
            assertThat(NOT_RUN.contains(words) || RUNS.stream().anyMatch(run -> run.startsWith(words + " ")))
                    .as("RUNS has %s", words)
                    .isTrue();
        }
        for (String run : RUNS) {
            JsonNode result = Launch.result(folder, run);
            String words = run.replaceFirst("^((bird|lofi|sid) \\w+|\\w+).*", "$1");
            boolean isSeeded = flags.getOrDefault("--seed", List.of()).stream()
                    .anyMatch(flag -> Commands.words(flag.command()).equals(words));
            assertThat(result.has("seed")).as(run).isEqualTo(isSeeded);
            if (run.contains(" -o @")) {
                assertThat(result.path("output").asString())
                        .isEqualTo(
                                folder.resolve(run.replaceFirst(".* -o @", "")).toString());
            }
            collect(result, types);
        }
        assertThat(types).allSatisfy((key, kinds) -> {
            assertThat(key).matches(SNAKE);
            assertThat(kinds).as(key).hasSize(1);
        });
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "random --bits 33 -o @a.gates",
                "random -o @a.wav",
                "learn --threads 99999 -o @a.gates",
                "learn --resume",
                "learn --save-target @a.gates.wav -o @a.gates",
                "render bird:cooer --transpose NaN -o @a.wav",
                "render bird:cooer --seconds 1:60 -o @a.wav",
                "info bird:cooer --rate 8000",
                "bird breed --mutation 2 -o @brood",
                "bird fit --parameters 1 -o @a.bird",
                "lofi make --tempo 9 -o @a.wav",
                "lofi make --key Q -o @a.wav",
                "lofi make --roll @a.mid -o @a.wav",
                "plugin pd --for bela --headers @. -o @pd",
                "sid notes @a.sid -o @a.wav",
                "sid dump @a.sid -o @b.sid",
                "sid train @. --hidden 100 -o @m.safetensors",
                "studio --no-open --port 70000"
            })
    void aFaultInTheFlagsExitsTwoAndWritesNothing(String line, @TempDir Path folder) {
        Launch launch = Launch.line(folder, line);
        assertThat(launch.status()).as(launch.err()).isEqualTo(2);
        assertThat(launch.err()).startsWith("gatebeat: ").contains("Try `gatebeat " + line.split(" ", 2)[0]);
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aRefusedValueIsNamedWithWhatItMustBe() {
        assertThat(Launch.of("random", "--seed", "x").err()).contains("--seed is 'x', but must be a whole number.");
        assertThat(Launch.of("train", "t.csv", "--front", "8,0").err()).contains("--front is '0', but must be a whole");
        assertThat(Launch.of("plugin", "max").err()).contains("HOST is 'max', but must be one of pd, supercollider,");
    }

    @Test
    void secondsMayBeWrittenAsOnAClock() {
        assertThat(Stream.of("90", "1:30", "1:00:00.5", "1e-3").map(new Numbers.Duration()::convert))
                .containsExactly(90.0, 90.0, 3600.5, 0.001);
    }

    private static String shape(OptionSpec flag) {
        String type = valueType(flag);
        return flag.arity().max() == 0 ? "switch" : flag.paramLabel() + " " + type;
    }

    /** A choice may be kept as an enum or as its name. */
    private static String valueType(OptionSpec flag) {
        Class<?> type = MethodType.methodType(flag.auxiliaryTypes()[0]).wrap().returnType();
        return type.isEnum() ? "String" : type.getSimpleName();
    }

    private static void collect(JsonNode node, Map<String, Set<JsonNodeType>> types) {
        node.properties().forEach(entry -> {
            if (!entry.getValue().isNull()) {
                types.computeIfAbsent(entry.getKey(), _ -> new TreeSet<>())
                        .add(entry.getValue().getNodeType());
            }
            if (!FREE_KEYS.contains(entry.getKey())) {
                collect(entry.getValue(), types);
            }
        });
        if (node.isArray()) {
            node.forEach(item -> collect(item, types));
        }
    }
}
