package org.gatebeat.plot;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.gatebeat.audio.Samples;
import org.gatebeat.audio.Sound;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PicturesTest {
    private static final LineChart CURVE = LineChart.of("Learning", "Step", "Accuracy")
            .withSeries("train", new double[] {1, 2, 3}, new double[] {0.5, 0.8, 0.9});

    @TempDir
    Path folder;

    @Test
    void aToneIsDrawnAtItsFrequencyAndOnlyWhileItLasts() throws IOException {
        int frames = 1_000_000;
        Sound sound = Samples.mono(8000, frames, index -> index < frames / 2 ? Math.sin(Math.PI / 4 * index) : 0);
        BufferedImage image = draw(png -> SoundPictures.spectrogram(sound, "1 kHz", png));
        int late = image.getWidth() * 3 / 4;
        int[] rows = IntStream.range(0, image.getHeight())
                .filter(y -> (image.getRGB(late, y) & 0xFF_FFFF) == Palette.HEAT.rgb(0))
                .toArray();
        assertThat(rows).hasSizeGreaterThan(400);
        int brightest = Arrays.stream(rows)
                .boxed()
                .max(Comparator.comparingInt(y -> new Color(image.getRGB(image.getWidth() / 4, y)).getGreen()))
                .orElseThrow();
        assertThat((rows[rows.length - 1] - brightest) / (double) rows.length).isCloseTo(0.25, within(0.01));
    }

    @Test
    void aPortraitKeepsLevelsAndTimesThroughMerging() {
        Portrait portrait = new Portrait(Samples.mono(
                8000, 800_000, index -> index == 600_000 ? -0.9 : 0.5 * Math.sin(Math.PI / 4 * index)));
        assertThat(portrait.loudestSeconds()).isEqualTo(75);
        assertThat(portrait.reach(74.9, 75.1)).containsExactly(new double[] {0.9, 0.5}, within(1e-6));
        assertThat(portrait.reach(0, 74.9)).containsExactly(new double[] {0.5, 0.5}, within(1e-6));
        double[] power = portrait.spectrum(10, 20);
        assertThat(power[(power.length - 1) / 4]).isCloseTo(0.25, within(1e-6));
    }

    @Test
    void restingAtFullScaleIsNotLoud() {
        Sound late = Samples.mono(8000, 9000, index -> index / 200 == 40 ? -0.9 + 0.1 * Math.sin(index) : -1);
        assertThat(new Portrait(late).loudestSeconds()).isEqualTo(1);
    }

    @Test
    void aComparisonSharesItsScalesAndTakesAnySound() throws IOException {
        Sound loud = Samples.sine(8000, 4000, 1000);
        Sound quiet = Samples.mono(22050, 11025, index -> 0.1 * Math.sin(index));
        BufferedImage image = draw(png -> SoundPictures.comparison(loud, quiet, "caption", png));
        assertThat(pixels(image, Palette.series(0).getRGB()))
                .isGreaterThan(5 * pixels(image, Palette.series(1).getRGB()));
        for (int frames : new int[] {0, 1}) {
            Sound nothing = Samples.mono(1, frames, _ -> 0);
            assertThat(draw(png -> SoundPictures.comparison(nothing, quiet, "", png))
                            .getWidth())
                    .isPositive();
        }
        assertThatThrownBy(() -> SoundPictures.spectrogram(Samples.endless(), "", folder.resolve("never.png")))
                .hasMessageContaining("never ends");
    }

    @Test
    void chartsTakeAnyNumbers() throws IOException {
        double[] odd = {Double.NaN, 0, -1, 1e-320, 5, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, 1};
        LineChart blank = LineChart.of("%s\n<b>", "", "x".repeat(100_000));
        List<LineChart> charts = List.of(
                blank,
                blank.withSeries("odd", odd, odd),
                blank.withLogX().withSeries("odd", odd, odd),
                blank.withLogX().withSeries("exact", new double[] {500}, new double[] {Double.POSITIVE_INFINITY}));
        BufferedImage grid = draw(png -> LineChart.writeGrid("Odd", charts, 3, png));
        assertThat(pixels(grid, Palette.series(1).getRGB())).isGreaterThan(50);
        assertThat(pixels(draw(CURVE::write), Palette.series(0).getRGB())).isGreaterThan(500);
    }

    @Test
    void ticksAreRoundDistinctAndInRange() {
        assertThat(Axis.linear("", 0, 0.35).ticks(4)).containsExactly(0.0, 0.1, 0.2, 0.3);
        assertThat(new Axis("", 400, 9000, true).ticks(5)).containsExactly(500.0, 1000.0, 2000.0, 5000.0);
        SplittableRandom random = new SplittableRandom(1);
        for (int round = 0; round < 500; round++) {
            double start = Math.pow(10, random.nextDouble(-9, 9));
            double end = start * (1 + Math.pow(10, random.nextDouble(-4, 9)));
            Axis axis = Axis.around("", DoubleStream.of(start, end), random.nextBoolean());
            List<Double> ticks = axis.ticks(random.nextInt(5, 20));
            assertThat(ticks)
                    .hasSizeBetween(2, 21)
                    .isSorted()
                    .allMatch(tick -> tick >= axis.least() && tick <= axis.most());
            assertThat(ticks.stream().map(Axis::format)).doesNotHaveDuplicates();
        }
    }

    @Test
    void longTextLosesItsMiddle() {
        String line = Lettering.LABEL.fit("start " + "\uD834\uDD1E".repeat(1000) + "\nend", 200);
        assertThat(line).startsWith("start").contains("…").endsWith(" end");
        assertThat(Lettering.LABEL.width(line)).isBetween(150.0, 200.0);
    }

    @Test
    void trueClassesAreRows() throws IOException {
        long[][] allTakenForTheSecond = {{0, 7}, {0, 9}};
        BufferedImage image =
                draw(png -> TrainingPicture.write(CURVE, List.of("a", "b"), allTakenForTheSecond, "", png));
        Rectangle full = new Rectangle(0, 0, -1, -1);
        for (int y = 0; y < image.getHeight(); y++) {
            for (int x = 0; x < image.getWidth() - Plot.SCALE_ROOM - Canvas.MARGIN; x++) {
                if ((image.getRGB(x, y) & 0xFF_FFFF) == Palette.BLUES.rgb(1)) {
                    full.add(x, y);
                }
            }
        }
        assertThat(full.getHeight() / full.getWidth()).isCloseTo(2, within(0.05));
    }

    @Test
    void manyClassesGetRoomForTheirNames() throws IOException {
        List<String> names = Collections.nCopies(100, "a very long name ".repeat(9));
        assertThat(draw(png -> TrainingPicture.write(CURVE, names, new long[100][100], "", png))
                        .getHeight())
                .isBetween(1200, 1600);
    }

    @Test
    void predictionsMoveTheDots() throws IOException {
        double[] actual = {0, 1, 2, Double.NaN};
        BufferedImage right = draw(png -> TrainingPicture.write(CURVE, actual, actual, "", png));
        BufferedImage same = draw(png -> TrainingPicture.write(CURVE, actual, new double[4], "", png));
        assertThat(Arrays.mismatch(rgb(right), rgb(same))).isPositive();
    }

    private BufferedImage draw(Consumer<Path> painter) throws IOException {
        Path png = folder.resolve("picture.png");
        painter.accept(png);
        return ImageIO.read(png.toFile());
    }

    private static int[] rgb(BufferedImage image) {
        return image.getRGB(0, 0, image.getWidth(), image.getHeight(), null, 0, image.getWidth());
    }

    private static long pixels(BufferedImage image, int colour) {
        return Arrays.stream(rgb(image)).filter(pixel -> pixel == colour).count();
    }
}
