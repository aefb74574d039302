package org.gatebeat.plot;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.nio.file.Path;
import java.util.List;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.Sounds;

/** Draws finite sounds, mixed to mono, as PNG files. Memory does not grow with their length. */
public final class SoundPictures {
    private static final int WIDTH = 1400;
    private static final int SPECTROGRAM_HEIGHT = 564;
    private static final int COLUMN_WIDTH = (WIDTH - 3 * Canvas.MARGIN - Plot.SCALE_ROOM) / 2;
    private static final int WAVE_HEIGHT = 210;
    private static final int SMALL_SPECTROGRAM_HEIGHT = 330;
    private static final int ROW_GAP = 12;

    private SoundPictures() {}

    /** Reads the sound once. */
    public static void spectrogram(Sound sound, String title, Path png) {
        Canvas canvas = new Canvas(WIDTH, Canvas.TOP + SPECTROGRAM_HEIGHT, title);
        Portrait portrait = new Portrait(sound);
        Rectangle box =
                new Rectangle(Canvas.MARGIN, Canvas.TOP, WIDTH - Canvas.MARGIN - Plot.SCALE_ROOM, SPECTROGRAM_HEIGHT);
        Spectrogram spectrogram = new Spectrogram(canvas, box, portrait, portrait.seconds(), portrait.rate() / 2);
        Axis scale = Spectrogram.scale(spectrogram);
        spectrogram.paint(scale);
        spectrogram.drawScale(scale);
        canvas.write(png);
    }

    /** Two sounds side by side on the same scales: whole, close up at the target's loudest moment, and as spectra. */
    public static void comparison(Sound target, Sound result, String caption, Path png) {
        int height = Plot.TITLE_HEIGHT + 2 * WAVE_HEIGHT + SMALL_SPECTROGRAM_HEIGHT;
        Canvas canvas = new Canvas(WIDTH, Canvas.TOP + height, caption);
        List<Sound> sounds = List.of(target, result);
        List<Portrait> portraits = sounds.stream().map(Portrait::new).toList();
        double seconds = Math.max(portraits.get(0).seconds(), portraits.get(1).seconds());
        double hertz = Math.max(target.format().rate(), result.format().rate()) / 2;
        double peak = Math.max(portraits.get(0).peak(), portraits.get(1).peak());
        double reach = peak > 0 && Double.isFinite(peak) ? 1.08 * peak : 1;
        Axis amplitude = Axis.linear("Amplitude", -reach, reach);
        Axis moment = loudestMoment(portraits.get(0));
        Spectrogram[] spectrograms = new Spectrogram[2];
        for (int side = 0; side < 2; side++) {
            Rectangle column = new Rectangle(
                    Canvas.MARGIN + side * (COLUMN_WIDTH + Canvas.MARGIN), Canvas.TOP, COLUMN_WIDTH, height);
            Rectangle box = Plot.underTitle(canvas, side == 0 ? "Target" : "Result", column);
            box.height = WAVE_HEIGHT - ROW_GAP;
            Plot whole = Plot.within(canvas, box, Spectrogram.timeAxis(seconds), amplitude);
            drawOutline(whole, portraits.get(side), Palette.series(side));
            markMoment(whole, moment);
            box.y += WAVE_HEIGHT;
            Plot close = Plot.within(canvas, box, moment, amplitude);
            if (side == 1) {
                drawSamples(close, target, Palette.translucent(Palette.series(0), 90));
            }
            drawSamples(close, sounds.get(side), Palette.series(side));
            box.y += WAVE_HEIGHT;
            box.height = SMALL_SPECTROGRAM_HEIGHT;
            spectrograms[side] = new Spectrogram(canvas, box, portraits.get(side), seconds, hertz);
        }
        Axis scale = Spectrogram.scale(spectrograms);
        spectrograms[0].paint(scale);
        spectrograms[1].paint(scale);
        spectrograms[1].drawScale(scale);
        canvas.write(png);
    }

    private static Axis loudestMoment(Portrait sound) {
        double span = Math.min(Portrait.STRETCH / sound.rate(), sound.seconds());
        double start = Math.min(sound.loudestSeconds(), sound.seconds() - span);
        return Axis.linear("Close-up of the target's loudest moment (s)", start, start + span);
    }

    private static void drawOutline(Plot plot, Portrait sound, Color colour) {
        double step = plot.horizontal().most() / plot.area().width;
        for (int column = 0; column < plot.area().width && column * step < sound.seconds(); column++) {
            double[] downAndUp = sound.reach(column * step, (column + 1) * step);
            double top = plot.y(downAndUp[1]);
            double height = plot.y(-downAndUp[0]) - top;
            plot.canvas().fill(new Rectangle2D.Double(plot.area().x + column, top - 0.5, 1, height + 1), colour);
        }
    }

    private static void markMoment(Plot plot, Axis moment) {
        double left = plot.x(moment.least());
        double width = Math.max(2, plot.x(moment.most()) - left);
        plot.canvas()
                .fill(
                        new Rectangle2D.Double(left, plot.area().y, width, plot.area().height),
                        Palette.translucent(Palette.INK, 70));
    }

    /** Each sample is a step, as an 8-bit machine plays it. */
    private static void drawSamples(Plot plot, Sound sound, Color colour) {
        double rate = sound.format().rate();
        long first = (long) (plot.horizontal().least() * rate);
        int count = (int) Math.ceil(plot.horizontal().most() * rate - first);
        float[] samples = Sounds.monoSamples(Sounds.take(Sounds.skip(sound, first), count), count);
        Path2D steps = new Path2D.Double();
        for (int index = 0; index < samples.length; index++) {
            double x = plot.x((first + index) / rate);
            double y = plot.y(samples[index]);
            if (index == 0) {
                steps.moveTo(x, y);
            }
            steps.lineTo(x, y);
            steps.lineTo(plot.x((first + index + 1) / rate), y);
        }
        plot.canvas().curve(steps, colour, Canvas.solid(1.4));
    }
}
