import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntFunction;
import org.gatebeat.sid.notes.Arrangement;
import org.gatebeat.sid.notes.Grid;
import org.gatebeat.sid.notes.Instrument;
import org.gatebeat.sid.notes.Meter;
import org.gatebeat.sid.notes.StockInstruments;
import org.gatebeat.sid.notes.Tone;

/**
 * Arranges a melody for three voices. A figure has a sign for each row of a bar: a digit is that many steps of the
 * scale above the chord's root, x its arpeggio, k, s and h are drums, - holds and . rests. A bar of three beats drops
 * the third.
 */
final class Band {
    /** A bass figure, a middle figure, and the middle's fill for every fourth bar. */
    private static final List<String> GROOVES = List.of(
            "0-7-0-7-0-7-0-7- k-x-s-x-k-x-s-x- k-x-s-x-k-s-s-ss",
            "0-0-0-0-0-0-0-4- k-x-s-xxk-x-s-x- k-x-s-xxk-kks-s-",
            "0--0--0-0-7-4-0- k-hxs-x-h-kxs-x- k-hxs-x-s-kks-ss",
            "k-0-s-0-k-00s-7- x--x--x-x--x--x- x--x--x-x---x-x-",
            "k-00s-0-7-k-s-40 x-------x---x--- x-------x-x-x-x-",
            "k-0-s-7-k-0-s-4- 0247024702470247 0247024774207420",
            "0---4---0---4-2- k-x.s-x.k-x.s-x. k-x.s-x.k-s-s-x.",
            "0-.00-7-.0.07-4- k-h-s-x--xk-s-x- k-h-s-x--xs-s-ss",
            "0070007000700747 k-x-s--xk-x-s-hh k-x-s--xk-ssk-ss",
            "0-----0-4---7-4- 0-4-7-4-9-4-7-4- 0-4-7-4-9-7-4-2-",
            "k-07s-0-k707s-0- .-x-.-x-.-x-.-xx .-x-.-x-.xx-x-x-",
            "0--7--0-0--7--4- k--xs-x-k-x-s--x k--xs-x-k-k-s-s-");

    private static final List<Instrument> BASSES =
            List.of(StockInstruments.ROUND_BASS, StockInstruments.ACID_BASS, StockInstruments.SLAP_BASS);
    private static final List<Instrument> PICKERS = List.of(StockInstruments.PLUCK, StockInstruments.PIANO);
    private static final List<Instrument> CHORDS =
            List.of(StockInstruments.SHIMMER, StockInstruments.SHIMMER, StockInstruments.GLASS, StockInstruments.BUZZ);
    private static final List<Instrument> LEADS = List.of(
            StockInstruments.PULSE_LEAD,
            StockInstruments.PULSE_LEAD,
            StockInstruments.SAW_LEAD,
            StockInstruments.REED,
            StockInstruments.FLUTE,
            StockInstruments.BELL,
            StockInstruments.BRASS);

    /** The lowest steps of the bass's and the middle's roots, and the chords': F2, C3 and G3. */
    private static final int BASS_FLOOR = -11;

    private static final int MIDDLE_FLOOR = -7;
    private static final int CHORD_FLOOR = -3;

    private final Songbook.Melody melody;
    private final int shift;
    private final int transposition;
    private final int rowsPerBar;
    private final int rows;
    private final int rowFrames;
    private final Instrument chords;

    private Band(Songbook.Melody melody, int shift, SplittableRandom random) {
        this.melody = melody;
        this.shift = shift;
        transposition = random.nextInt(-4, 4);
        rowFrames = Math.clamp(melody.rowFrames() - random.nextInt(2), 5, 8);
        rowsPerBar = 4 * melody.beats();
        rows = rowsPerBar * melody.bars().size();
        chords = any(CHORDS, random);
    }

    /** The melody and its chords move by {@code shift} steps of the scale, which changes their mode. */
    static Arrangement arrange(Songbook.Melody melody, int shift, SplittableRandom random) {
        Band band = new Band(melody, shift, random);
        String[] groove = any(GROOVES, random).split(" ");
        List<List<Tone>> voices = List.of(
                band.accompany(groove[0], groove[0], BASS_FLOOR, any(BASSES, random)),
                band.accompany(groove[1], groove[2], MIDDLE_FLOOR, any(PICKERS, random)),
                band.sing(any(LEADS, random)));
        return new Arrangement(
                Grid.even(band.rowFrames, band.rows * band.rowFrames), new Meter(4, melody.beats(), 0), 0, voices);
    }

    private List<Tone> sing(Instrument lead) {
        IntFunction<String> signs = row -> {
            List<String> bar = melody.bars().get(row / rowsPerBar).signs();
            int each = rowsPerBar / bar.size();
            return row % each == 0 ? bar.get(row % rowsPerBar / each) : "-";
        };
        return tones(signs, row -> {
            String sign = signs.apply(row);
            int sharp = shift == 0 && sign.startsWith("^") ? 1 : 0;
            return tone(row, signs, Songbook.pitch(Songbook.step(sign) + shift) + sharp, lead);
        });
    }

    private List<Tone> accompany(String figure, String fill, int floor, Instrument instrument) {
        IntFunction<String> signs = row -> {
            int place = row % rowsPerBar;
            int kept = melody.beats() == 3 && place >= 8 ? place + 4 : place;
            return (row / rowsPerBar % 4 == 3 ? fill : figure).substring(kept, kept + 1);
        };
        return tones(signs, row -> switch (signs.apply(row)) {
            case "k" -> tone(row, signs, 60, StockInstruments.KICK);
            case "s" -> tone(row, signs, 60, StockInstruments.SNARE);
            case "h" -> tone(row, signs, 60, StockInstruments.HAT);
            case "x" -> {
                int root = chordPitch(row, CHORD_FLOOR, 0);
                List<Integer> triad =
                        List.of(0, chordPitch(row, CHORD_FLOOR, 2) - root, chordPitch(row, CHORD_FLOOR, 4) - root);
                yield tone(row, signs, root, chords.playing(triad));
            }
            default -> tone(row, signs, chordPitch(row, floor, Integer.parseInt(signs.apply(row))), instrument);
        });
    }

    private int chordPitch(int row, int floor, int steps) {
        List<Songbook.Chord> bar = melody.bars().get(row / rowsPerBar).chords();
        Songbook.Chord chord = bar.get(row % rowsPerBar * bar.size() / rowsPerBar);
        int degree = Math.floorMod(chord.root() + shift, 7);
        // The triad on B is diminished. That on G shares two of its notes.
        int root = floor + Math.floorMod((degree == 6 ? 4 : degree) - floor, 7);
        return Songbook.pitch(root + steps) + (shift == 0 && chord.raised() && steps % 7 == 2 ? 1 : 0);
    }

    private List<Tone> tones(IntFunction<String> signs, IntFunction<Tone> tone) {
        List<Tone> tones = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            if (!"-.".contains(signs.apply(row))) {
                tones.add(tone.apply(row));
            }
        }
        return tones;
    }

    private Tone tone(int row, IntFunction<String> signs, int pitch, Instrument instrument) {
        int end = row + 1;
        while (end < rows && signs.apply(end).equals("-")) {
            end++;
        }
        return new Tone(row, 0, (end - row) * rowFrames, pitch + transposition, instrument, false);
    }

    private static <T> T any(List<T> choices, SplittableRandom random) {
        return choices.get(random.nextInt(choices.size()));
    }
}
