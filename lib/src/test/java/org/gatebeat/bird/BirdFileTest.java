package org.gatebeat.bird;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import org.gatebeat.audio.Sounds;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.junit.jupiter.api.Test;

class BirdFileTest {
    private static final String TEXT = BirdFile.text(Birds.EVERYTHING);

    @Test
    void aPatchComesBackAsItWasSavedAndCountsEveryNumberInItsFile() {
        for (Patch patch : Breeding.brood(List.of(Birds.ECHOING, Aviary.named("croaker")), 8, 0.8, Job.seeded(1))) {
            String text = BirdFile.text(patch);
            assertThat(Birds.convergence(patch, Birds.parse(text))).isLessThan(0.01);
            assertThat(Pattern.compile("\\d[\\d.]*").matcher(text).results().count())
                    .isEqualTo(patch.parameters());
        }
        assertThat(Birds.parse(TEXT).syllables()).isEqualTo(Birds.EVERYTHING.syllables());
    }

    @Test
    void echoesComeBackAndAPatchWithNoLengthHoldsThem() {
        String text = BirdFile.text(Birds.ECHOING);
        assertThat(Birds.parse(text)).isEqualTo(Birds.ECHOING);
        assertThat(Birds.parse(text.replace("\"seconds\": 0.22,", "")).seconds())
                .isCloseTo(0.271, within(1e-9));
        assertRefused(text.replace("-0.4", "-4"), "echoes[0].gain", "-1 to 1");
    }

    @Test
    void whatAnEditorOrAPersonAddsIsAccepted() {
        String typed = "\uFEFF// my bird\r\n" + TEXT.replace("\n", "\r\n").replace("0.2}", ".2,}");
        assertThat(Birds.parse(typed)).isEqualTo(Birds.parse(TEXT));
    }

    @Test
    void aFaultIsNamedByItsPlace() {
        assertRefused(TEXT.replace("\"version\": 1", "\"version\": 2"), "version is 2", "newer");
        assertRefused(TEXT.replace("\"tremolo\"", "\"tremelo\""), "syllables[0].voices[0].tremelo", "tremolo");
        assertRefused(TEXT.replace("[0.03, 3100]", "[0.001, 3100]"), "pitch[1]", "order");
        assertRefused(TEXT.replace("[0.07, 2500]", "[0.7, 2500]"), "pitch[2]", "after the end");
        assertRefused(TEXT.replace("700", "\"700\""), "voices[1].pitch", "must be a number");
        assertRefused(TEXT.replace("700", "1e999"), "voices[1].pitch", "must be a number");
        assertRefused(TEXT.replace("0.1107", "3600"), "length in seconds", "3,600");
        assertRefused(TEXT.substring(0, TEXT.length() / 2), "line ", "cut short");
        assertRefused(TEXT.replace("700", "NaN"), "line ", "'NaN'). Mend");
        assertRefused("", "not a bird patch", "bird fit");
    }

    @Test
    void aMangledFileIsRefusedOrPlays() {
        SplittableRandom random = new SplittableRandom(1);
        List<String> pieces =
                List.of("", "-", "0", "9", "[", "]", "{", "}", ",", "\"", "e9", "null", "[]", "{}", "true");
        int played = 0;
        for (int trial = 0; trial < 600; trial++) {
            int at = random.nextInt(TEXT.length() - 3);
            String mangled = TEXT.substring(0, at)
                    + pieces.get(random.nextInt(pieces.size()))
                    + TEXT.substring(at + random.nextInt(3));
            try {
                float[] samples = Birds.samples(Sounds.take(Birds.parse(mangled).sound(), 2000));
                assertThat(Call.energy(samples)).as(mangled).isFinite();
                played++;
            } catch (BadInputException refusal) {
                assertThat(refusal).hasMessageEndingWith(".");
            }
        }
        assertThat(played).isBetween(10, 400);
    }

    private static void assertRefused(String text, String... words) {
        assertThatThrownBy(() -> Birds.parse(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll(words);
    }
}
