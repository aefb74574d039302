package org.gatebeat.circuit;

import java.util.Map;
import java.util.function.Function;

/** The section of a {@code .gates} file for each kind of stage. */
final class StageSections {
    static final Map<String, Function<SectionReader, InputStage>> INPUTS = Map.of(
            "BITS", in -> new InputStage.Bits(in.number()),
            "CLCK", in -> new InputStage.Clock(in.number(), in.wideNumber(), in.real()),
            "COLS", in -> new InputStage.Columns(in.list(() -> readColumn(in)), in.number()));

    static final Map<String, Function<SectionReader, OutputStage>> OUTPUTS = Map.of(
            "WORD", _ -> new OutputStage.Words(),
            "AUDI", in -> new OutputStage.Audio(in.flag()),
            "CLAS", in -> new OutputStage.Classes(in.text(), in.list(in::text)),
            "NUMS", in -> new OutputStage.Numbers(in.list(() -> readQuantity(in))));

    private StageSections() {}

    static SectionWriter write(InputStage stage) {
        return switch (stage) {
            case InputStage.Bits bits -> new SectionWriter("BITS").number(bits.bits());
            case InputStage.Clock clock ->
                new SectionWriter("CLCK")
                        .number(clock.bits())
                        .number(clock.loop())
                        .real(clock.rate());
            case InputStage.Columns table -> {
                SectionWriter out = new SectionWriter("COLS");
                yield out.list(table.columns(), column -> writeColumn(out, column))
                        .number(table.window());
            }
        };
    }

    static SectionWriter write(OutputStage stage) {
        return switch (stage) {
            case OutputStage.Words _ -> new SectionWriter("WORD");
            case OutputStage.Audio audio -> new SectionWriter("AUDI").flag(audio.signed());
            case OutputStage.Classes classes -> {
                SectionWriter out = new SectionWriter("CLAS").text(classes.label());
                yield out.list(classes.names(), out::text);
            }
            case OutputStage.Numbers numbers -> {
                SectionWriter out = new SectionWriter("NUMS");
                yield out.list(
                        numbers.quantities(),
                        quantity -> out.text(quantity.name())
                                .real(quantity.offset())
                                .real(quantity.step()));
            }
        };
    }

    private static void writeColumn(SectionWriter out, Column column) {
        out.text(column.name()).flag(column instanceof Column.OneHot);
        switch (column) {
            case Column.Thermometer scale ->
                out.list(scale.thresholds(), out::real)
                        .real(scale.least())
                        .real(scale.most())
                        .real(scale.fill())
                        .flag(scale.flagsMissing());
            case Column.OneHot choice -> out.list(choice.categories(), out::text);
        }
    }

    private static Column readColumn(SectionReader in) {
        String name = in.text();
        return in.flag()
                ? new Column.OneHot(name, in.list(in::text))
                : new Column.Thermometer(name, in.list(in::real), in.real(), in.real(), in.real(), in.flag());
    }

    private static OutputStage.Quantity readQuantity(SectionReader in) {
        return new OutputStage.Quantity(in.text(), in.real(), in.real());
    }
}
