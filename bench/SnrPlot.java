import java.nio.file.Path;
import java.util.List;
import org.gatebeat.plot.LineChart;
import tools.jackson.core.json.JsonReadFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Draws the recordings' curves of bench/learn.py. Arguments: the PNG, and the figures as JSON. */
final class SnrPlot {
    private SnrPlot() {}

    public static void main(String[] arguments) {
        JsonMapper json = JsonMapper.builder()
                .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
                .build();
        JsonNode figures = json.readTree(arguments[1]);
        double[] gates = json.treeToValue(figures.get("gates"), double[].class);
        List<LineChart> charts = figures.get("curves").properties().stream()
                .map(sound -> LineChart.of(sound.getKey(), "Gates", "SNR (dB)")
                        .withLogX()
                        .withSeries(
                                "gatebeat learn",
                                gates,
                                json.treeToValue(sound.getValue().get(0), double[].class))
                        .withSeries(
                                "Best table that ABC fits",
                                gates,
                                json.treeToValue(sound.getValue().get(1), double[].class)))
                .toList();
        LineChart.writeGrid("Recordings as circuits (an arrow is an exact copy)", charts, 6, Path.of(arguments[0]));
    }
}
