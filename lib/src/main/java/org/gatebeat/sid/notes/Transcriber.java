package org.gatebeat.sid.notes;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.PriorityQueue;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.WriteLog;

/**
 * Recovers notes and instruments from what a tune writes to the chip.
 *
 * <p>It finds the tuning and the rows, and cuts each voice into phrases. Every phrase proposes instruments. These are
 * then chosen one by one, each time the one that puts the most further frames right, given the best notes for it.
 */
final class Transcriber {
    /** An instrument must put this many frames right. */
    private static final double LEAST_GAIN = 3;

    /** What a candidate would gain, as of when so many were chosen. */
    private record Offer(Template template, int rank, double gain, int chosen) {}

    private Transcriber() {}

    /** A song as long as the log, with at most 32 instruments. A silent log gives one with no notes. */
    static Arrangement transcribe(WriteLog log) {
        Limits.within("The number of frames to transcribe", log.frames(), 1, Limits.TRANSCRIBED_FRAMES);
        List<Trace> traces = Trace.of(log);
        double tuning = Trace.tuning(traces);
        traces.forEach(trace -> trace.retune(tuning));
        Grid grid = RowFinder.find(traces, log);

        List<List<Phrase>> phrases =
                traces.stream().map(trace -> Phrase.cut(trace, grid)).toList();
        Map<Long, Reading> distinct = new LinkedHashMap<>();
        IdentityHashMap<Phrase, Reading> readings = new IdentityHashMap<>();
        phrases.stream().flatMap(List::stream).forEach(phrase -> {
            Reading reading = distinct.computeIfAbsent(phrase.fingerprint(), _ -> new Reading(phrase));
            reading.times++;
            readings.put(phrase, reading);
        });
        List<Instrument> instruments = choose(List.copyOf(distinct.values()));

        List<List<Tone>> voices = new ArrayList<>();
        for (List<Phrase> voice : phrases) {
            List<Tone> tones = new ArrayList<>();
            for (Phrase phrase : instruments.isEmpty() ? List.<Phrase>of() : voice) {
                addTones(phrase, Objects.requireNonNull(readings.get(phrase)), instruments, grid, tones);
            }
            voices.add(tones);
        }
        return new Arrangement(grid, Meter.of(grid, voices), tuning, Articulation.learn(voices, traces, grid));
    }

    /** Gains mostly shrink as instruments are added, so an offer is worked out again only when it is on top. */
    private static List<Instrument> choose(List<Reading> readings) {
        int longest = readings.stream()
                .mapToInt(reading -> reading.phrase.end() - reading.phrase.start())
                .max()
                .orElse(0);
        PriorityQueue<Offer> offers = new PriorityQueue<>(
                Comparator.comparingDouble(Offer::gain).reversed().thenComparingInt(Offer::rank));
        for (Instrument candidate : Candidates.of(readings)) {
            offers.add(new Offer(new Template(candidate, longest), offers.size(), Double.POSITIVE_INFINITY, -1));
        }
        List<Instrument> chosen = new ArrayList<>();
        while (chosen.size() < Limits.TRANSCRIBED_INSTRUMENTS && !offers.isEmpty()) {
            Offer offer = offers.remove();
            Template template = offer.template();
            // The first is simply the commonest.
            if (chosen.isEmpty() || (offer.chosen() == chosen.size() && offer.gain() >= LEAST_GAIN)) {
                readings.forEach(reading -> reading.add(template, chosen.size()));
                chosen.add(template.instrument);
            } else if (offer.chosen() < chosen.size()) {
                double gain = 0;
                for (Reading reading : readings) {
                    gain += reading.gain(template);
                }
                offers.add(new Offer(template, offer.rank(), gain, chosen.size()));
            } else {
                break;
            }
        }
        return chosen;
    }

    private static void addTones(
            Phrase phrase, Reading reading, List<Instrument> instruments, Grid grid, List<Tone> tones) {
        if (phrase.heardFrames == 0 && tones.isEmpty()) {
            return;
        }
        for (Reading.Choice choice : reading.choices()) {
            int start = phrase.cuts[choice.cut()];
            int closed = phrase.cuts[choice.endCut()];
            while (closed > start && !phrase.trace.isOpen(closed - 1)) {
                closed--;
            }
            boolean struck = choice.cut() == 0 && phrase.struck;
            int row = phrase.rows[choice.cut()];
            int gate = Math.max(closed - start, struck ? 1 : 0);
            if (phrase.heardFrames > 0) {
                tones.add(new Tone(
                        row,
                        start - grid.start(row),
                        gate,
                        choice.pitch(),
                        instruments.get(choice.instrument()),
                        !struck));
            }
        }
    }
}
