package org.gatebeat.sid.notes;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.gatebeat.job.Limits;

/**
 * The instruments of one tune, by their job, on which other notes can be played.
 *
 * @param voices for the bass, the middle and the lead
 * @param drums in the order of {@link Drum}
 */
record Kit(List<Instrument> voices, Instrument chords, List<Instrument> drums) {
    private static final List<Instrument> STAND_INS =
            List.of(StockInstruments.ROUND_BASS, StockInstruments.PLUCK, StockInstruments.PULSE_LEAD);

    /** Combined waveforms are faint, and differ from chip to chip. */
    private static final Set<Integer> CLEAR_WAVEFORMS = Set.of(Step.TRIANGLE, Step.SAW, Step.PULSE);

    private static final int SLOWEST_ATTACK = 7;
    private static final int FAINTEST_SUSTAIN = 4;
    private static final int SHORTEST_DECAY = 9;
    private static final int LONGEST_ATTACK_STEPS = 4;
    private static final double DEEPEST_VIBRATO = 0.5;
    private static final int THINNEST_PULSE = 0x140;
    private static final int LOWEST_CUTOFF = 0x180;
    private static final int DRUM_GATE = 4;
    private static final int LONGEST_DRUM_RELEASE = 10;

    Kit {
        voices = List.copyOf(voices);
        drums = List.copyOf(drums);
        Limits.within("The number of a kit's voices", voices.size(), Arrangement.VOICES, Arrangement.VOICES);
        Limits.within("The number of a kit's drums", drums.size(), Drum.ALL.size(), Drum.ALL.size());
    }

    /** For each job the song's commonest instrument that would be heard on any note, or else one from the bank. */
    static Kit of(Arrangement song) {
        List<Tone> all = song.voices().stream().flatMap(List::stream).toList();
        List<Instrument> voices = IntStream.range(0, Arrangement.VOICES)
                .mapToObj(voice -> portable(
                        commonest(song.voices().get(voice), Kit::isMelodic, STAND_INS.get(voice)), voice == Sheet.BASS))
                .toList();
        Instrument chords = commonest(
                all, sound -> sound.wavetable().chord().size() > 1 && isClear(sound), StockInstruments.SHIMMER);
        List<Instrument> drums = Drum.ALL.stream()
                .map(drum ->
                        portable(commonest(all, sound -> isDrum(sound, drum), StockInstruments.forDrum(drum)), false))
                .map(sound -> sound.gate() == 0 ? sound.withGate(DRUM_GATE) : sound)
                .toList();
        return new Kit(voices, portable(chords, false), drums);
    }

    Instrument instrument(int cell, int voice) {
        if (Cell.isDrum(cell)) {
            return drums.get(Drum.ALL.indexOf(Cell.drum(cell)));
        }
        return Cell.isChord(cell) ? chords.playing(Cell.chord(cell)) : voices.get(voice);
    }

    /** Whether a voice's instrument goes on sounding, for a tied note to take over. */
    boolean sustains(int voice) {
        return voices.get(voice).gate() == 0 && voices.get(voice).envelope().sustain() >= FAINTEST_SUSTAIN;
    }

    private static Instrument commonest(List<Tone> tones, Predicate<Instrument> fit, Instrument otherwise) {
        Map<Instrument, Long> uses = tones.stream()
                .filter(tone -> !tone.tied())
                .collect(Collectors.groupingBy(Tone::instrument, LinkedHashMap::new, Collectors.counting()));
        return uses.entrySet().stream()
                .filter(use -> fit.test(use.getKey()))
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(otherwise);
    }

    private static boolean isClear(Instrument sound) {
        Adsr envelope = sound.envelope();
        return envelope.attack() <= SLOWEST_ATTACK
                && (envelope.sustain() >= FAINTEST_SUSTAIN || envelope.decay() >= SHORTEST_DECAY)
                && (sound.gate() == 0 || envelope.release() >= SHORTEST_DECAY - 2)
                && sound.wavetable()
                        .looped()
                        .allMatch(step -> step.follows() && CLEAR_WAVEFORMS.contains(step.waveform()));
    }

    private static boolean isMelodic(Instrument sound) {
        Wavetable wavetable = sound.wavetable();
        return isClear(sound)
                && wavetable.loop() <= LONGEST_ATTACK_STEPS
                && Math.abs(wavetable.vibrato().depth()) <= DEEPEST_VIBRATO
                && wavetable.looped().allMatch(step -> Math.abs(step.pitch()) < 0.25)
                && wavetable.steps().stream()
                        .filter(step -> step.timbre().isHeard())
                        .skip(1)
                        .allMatch(step -> step.follows() && Math.abs(Math.IEEEremainder(step.pitch(), 12)) < 0.5);
    }

    private static boolean isDrum(Instrument sound, Drum drum) {
        Adsr envelope = sound.envelope();
        return sound.wavetable().isDrum()
                && Drum.of(sound.wavetable()) == drum
                && envelope.attack() <= 1
                && envelope.release() <= LONGEST_DRUM_RELEASE
                && Math.max(envelope.sustain(), envelope.decay()) >= FAINTEST_SUSTAIN
                && Stream.of(0, 1)
                        .anyMatch(
                                frame -> sound.wavetable().step(frame).timbre().isHeard());
    }

    /** Frees an instrument from the other voices and the player that it was made for. */
    private static Instrument portable(Instrument sound, boolean mayFilter) {
        Wavetable table =
                sound.wavetable().map(step -> new Step(step.waveform() & ~Step.COUPLING, step.pitch(), step.fixed()));
        if (table.loop() > 0 && !table.step(0).timbre().isHeard()) {
            table = new Wavetable(table.steps().subList(1, table.steps().size()), table.loop() - 1, table.vibrato());
        }
        Filter filter = sound.filter();
        boolean filtered = mayFilter && (filter.mode() & Filter.LOW_PASS) != 0;
        return sound.withWavetable(table)
                .withPulse(sound.pulse().within(THINNEST_PULSE, Sweep.MOST - THINNEST_PULSE))
                .withFilter(
                        filtered
                                ? new Filter(
                                        filter.mode(),
                                        filter.resonance(),
                                        filter.cutoff().within(LOWEST_CUTOFF, Filter.HIGHEST_CUTOFF))
                                : Filter.NONE)
                .withRestart(Instrument.FULL_RESTART);
    }
}
