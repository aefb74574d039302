package org.gatebeat.cli;

import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import org.gatebeat.job.Job;
import org.gatebeat.job.Progress;

/** The user's end of one run: results on one stream, progress and notes on the other, and Ctrl-C. */
final class Terminal {
    private static final int BAR_CELLS = 16;
    private static final int LINE_COLUMNS = 79;
    private static final long BAR_NANOS = TimeUnit.MILLISECONDS.toNanos(100);
    private static final long LOG_NANOS = TimeUnit.SECONDS.toNanos(5);
    private static final String CLEAR_LINE = "\r\033[K";

    private final PrintWriter out;
    private final PrintWriter err;

    /** Whether {@code err} is a screen, where one line can be drawn again and again. */
    private final boolean screen;

    private final List<Job> jobs = new ArrayList<>();

    private boolean interrupted;
    private boolean barShown;
    private long shownAt = System.nanoTime();
    private Progress first = new Progress("", 0, 0, "", "");
    private long firstAt;
    private double lastShare;

    Terminal(PrintWriter out, PrintWriter err, boolean screen) {
        this.out = out;
        this.err = err;
        this.screen = screen;
    }

    PrintWriter out() {
        return out;
    }

    PrintWriter err() {
        return err;
    }

    /** The job with its progress shown here. Ctrl-C cancels it. */
    synchronized Job watch(Job work) {
        jobs.add(work);
        if (interrupted) {
            work.cancel();
        }
        return work.withListener(this::show);
    }

    synchronized void interrupt() {
        interrupted = true;
        jobs.forEach(Job::cancel);
    }

    synchronized boolean isInterrupted() {
        return interrupted;
    }

    /** Prints a line that is not a result. */
    synchronized void note(String line) {
        clearBar();
        err.println(printable(line));
    }

    /** Tells of something that went wrong, or may have. */
    void warn(String message) {
        note("gatebeat: " + message);
    }

    /** Tells of a file of a folder that was passed over. The reason names it. */
    void skip(String reason) {
        warn("skipped " + reason);
    }

    synchronized void result(String text) {
        clearBar();
        out.println(printable(text));
    }

    /** Names from users' files must not reach the screen as escape sequences. */
    private static String printable(String text) {
        return text.replaceAll("[\\p{Cc}&&[^\n\t]]", "?");
    }

    private void clearBar() {
        if (barShown) {
            err.print(CLEAR_LINE);
            err.flush();
            barShown = false;
        }
    }

    private synchronized void show(Progress progress) {
        long now = System.nanoTime();
        if (!progress.stage().equals(first.stage()) || progress.share() < lastShare) {
            first = progress;
            firstAt = now;
        }
        lastShare = progress.share();
        if (now - shownAt < (screen ? BAR_NANOS : LOG_NANOS)) {
            return;
        }
        shownAt = now;
        String figures = figures(progress, (now - firstAt) / 1e9);
        if (screen) {
            int filled = (int) Math.round(Math.clamp(progress.share(), 0, 1) * BAR_CELLS);
            String line =
                    progress.stage() + " [" + "#".repeat(filled) + "-".repeat(BAR_CELLS - filled) + "] " + figures;
            err.print(CLEAR_LINE + line.substring(0, Math.min(line.length(), LINE_COLUMNS)));
            err.flush();
            barShown = true;
        } else {
            err.println(progress.stage() + " " + figures);
        }
    }

    private String figures(Progress progress, double seconds) {
        StringBuilder text = new StringBuilder((int) (100 * progress.share()) + "%");
        if (seconds > 0 && progress.share() > first.share()) {
            double rate = (progress.count() - first.count()) / seconds;
            long left = Math.round(seconds * (1 - progress.share()) / (progress.share() - first.share()));
            text.append(String.format(
                    Locale.ROOT, ", %s %s/s, %d:%02d left", brief(rate), progress.unit(), left / 60, left % 60));
        }
        return progress.best().isEmpty() ? text.toString() : text + ", " + progress.best();
    }

    private static String brief(double rate) {
        return rate >= 1e6
                ? String.format(Locale.ROOT, "%.1fM", rate / 1e6)
                : rate >= 1e4 ? Math.round(rate / 1e3) + "k" : String.valueOf(Math.round(rate));
    }
}
