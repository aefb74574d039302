package org.gatebeat.lofi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalLong;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.gatebeat.job.Job;
import org.gatebeat.lofi.Section.Kind;
import org.gatebeat.music.Change;
import org.gatebeat.music.Chart;
import org.gatebeat.music.Chord;
import org.gatebeat.music.Key;
import org.gatebeat.music.MidiFile;
import org.gatebeat.music.Note;
import org.gatebeat.music.Quality;
import org.junit.jupiter.api.Test;

class ComposerTest {
    private static final List<Track> TRACKS = LongStream.range(0, 30)
            .mapToObj(seed -> track(LofiOptions.ANY, seed))
            .toList();

    @Test
    void everyTrackHasAFormAndLoopsThatLeadBack() {
        assertThat(TRACKS).extracting(Track::chords).doesNotHaveDuplicates();
        for (Track track : TRACKS) {
            assertThat(track.bpm()).isBetween(70.0, 92.0);
            assertThat(track.seconds()).isBetween(105.0, 140.0);
            assertThat(track.sections())
                    .extracting(Section::kind)
                    .containsSubsequence(Kind.INTRO, Kind.A, Kind.B, Kind.BREAK, Kind.A, Kind.ENDING);
            assertThat(track.sections())
                    .filteredOn(section -> section.kind().hasBeat())
                    .allMatch(section -> LoopWriter.leads(
                            section.changes().getLast().chord(),
                            section.changes().getFirst().chord()));
            List<Note> melody = track.score().parts().get(1).notes();
            assertThat(melody.size() / track.seconds()).isBetween(0.2, 1.0);
            assertThat(melody.stream().map(Note::pitch).distinct()).hasSizeGreaterThan(3);
        }
    }

    @Test
    void theChordsThatAreHeardInTheMidiAreThoseOfTheChart() {
        long same = 0;
        long beats = 0;
        for (Track track : TRACKS.subList(0, 10)) {
            List<Integer> written = roots(Chart.parse(track.chart()).getFirst());
            List<Integer> heard = roots(
                    Chart.of(MidiFile.parse(MidiFile.bytes(track.score()))).orElseThrow());
            assertThat(heard).hasSameSizeAs(written);
            same += IntStream.range(0, written.size())
                    .filter(beat -> heard.get(beat).equals(written.get(beat)))
                    .count();
            beats += written.size();
        }
        assertThat((double) same / beats).isGreaterThan(0.9);
    }

    @Test
    void everyChordHasAVoicingThatKeepsItsCharacter() {
        for (Quality quality : Quality.values()) {
            for (int root = 0; root < 12; root++) {
                Chord plain = Chord.of(root, quality.type());
                Chord coloured = Colours.of(plain, plain, Key.parse("C"));
                assertThat(coloured.tones() & plain.tones()).isEqualTo(plain.tones());
                assertThat(Voicings.lead(List.of(coloured), 63).getFirst())
                        .hasSize(4)
                        .allMatch(pitch -> coloured.type().has(pitch - coloured.root()));
            }
        }
    }

    @Test
    void keyTempoAndSwingAreObeyed() {
        Track track = track(
                new LofiOptions.Builder()
                        .key(Key.parse("F#m"))
                        .tempo(75.0)
                        .swing(70.0)
                        .mood(Mood.JAZZY)
                        .build(),
                1);
        assertThat(track.summary()).isEqualTo("F# minor, 75 BPM, jazzy");
        assertThat(track.score()
                        .drumNotes()
                        .map(note -> note.start() % 0.5)
                        .filter(place -> place > 0.15 && place < 0.47))
                .isNotEmpty()
                .allMatch(place -> place > 0.33);
    }

    @Test
    void ownChordsArePlayedAndAnOpeningIsContinued() {
        Chart own = Chart.parse("| D-7 G7 | CΔ7 | F/A | Bø E7b9 |").getFirst();
        assertThat(track(new LofiOptions.Builder().chords(own).build(), 1).sections())
                .filteredOn(section -> section.kind() != Kind.ENDING)
                .allMatch(section -> section.changes().subList(0, 6).equals(own.changes()));
        for (int bars : List.of(1, 2, 4, 6, 9)) {
            Chart opening = Chart.of(Form.cut(own.changes(), 0, bars));
            Track track = track(new LofiOptions.Builder().opening(opening).build(), bars);
            List<Change> played = track.sections().stream()
                    .filter(section -> bars > 8 || section.kind() == Kind.A)
                    .flatMap(section -> section.changes().stream())
                    .toList();
            assertThat(Change.joined(Form.cut(played, 0, bars))).isEqualTo(opening.changes());
        }
    }

    @Test
    void anyLengthIsMetToTheFrame() {
        SplittableRandom random = new SplittableRandom(1);
        for (int trial = 0; trial < 20; trial++) {
            double seconds = 2 * Math.pow(300, random.nextDouble());
            Mix mix = Mix.compose(LofiOptions.ANY, OptionalDouble.of(seconds), trial % 2 == 0, Job.seeded(trial));
            assertThat(mix.frames()).isEqualTo(Math.round(seconds * Mix.RATE));
            assertThat(mix.score().seconds()).isCloseTo(seconds, within(0.001));
            assertThat(mix.tracks().size() > 1).isEqualTo(seconds > 200);
        }
        LofiOptions steady = new LofiOptions.Builder().tempo(80.0).build();
        assertThatThrownBy(() -> Mix.compose(steady, OptionalDouble.of(25), true, Job.seeded(1)))
                .hasMessageContaining("24.000 or 36.000");
    }

    @Test
    void composingALongMixStopsWhenItIsCancelled() {
        Job job = Job.seeded(1);
        Mix mix = Mix.compose(LofiOptions.ANY, OptionalDouble.of(40_000), false, job.withListener(_ -> job.cancel()));
        assertThat(mix.tracks()).hasSize(1);
    }

    private static List<Integer> roots(Chart chart) {
        return chart.changes().stream()
                .flatMap(change -> LongStream.range(0, Math.round(4 * change.bars()))
                        .mapToObj(_ -> change.chord().root()))
                .toList();
    }

    static Track track(LofiOptions options, long seed) {
        return Composer.compose(options, OptionalLong.empty(), false, seed);
    }
}
