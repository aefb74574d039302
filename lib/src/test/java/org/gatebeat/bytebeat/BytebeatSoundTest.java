package org.gatebeat.bytebeat;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Map;
import java.util.stream.IntStream;
import org.gatebeat.audio.Sound;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.junit.jupiter.api.Test;

class BytebeatSoundTest {
    @Test
    void everyPassGivesThePlayersSamplesForItsSeed() {
        Song song = Presets.named("pluck");
        Sound sound = new BytebeatSound(song, "pluck", 1);
        assertThat(sound.format().channels()).isOne();
        assertThat(Songs.read(sound, 5000))
                .isEqualTo(Songs.played(song, 0, 5000))
                .isEqualTo(Songs.read(sound, 5000))
                .isNotEqualTo(Songs.read(new BytebeatSound(song, "pluck", 2), 5000));
    }

    @Test
    void stereoThatComesLateIsFoundAndAFaultWaitsUntilItIsReached() {
        Sound sound = new BytebeatSound(Song.parse("t==3000?missing:t<90000?t:[t,-t]"), "late", 1);
        assertThat(sound.format().channels()).isEqualTo(2);
        assertThat(Songs.read(sound, 3000)).hasSize(6000);
        assertThatThrownBy(() -> Songs.read(sound, 3001)).hasMessageContainingAll("late: ", "t = 3000", "missing");
    }

    @Test
    void runawaySongsEndInAClearError() {
        Map.of(
                        "(()=>{for(;;)try{for(;;);}catch(e){}})()", "endless loop",
                        "f=n=>f(n+1)+1,f(0)", "recursion",
                        "a=[],(()=>{for(;;)a.push(new Float64Array(1e7))})()", "memory",
                        "(()=>{throw 'only\\u001b words'})()", "only  words",
                        "t*\n(t>>8]", "line 2, column 6: syntax error: missing ) in parenthetical\n  (t>>8]\n       ^")
                .entrySet()
                .parallelStream()
                .forEach(bad -> assertThatThrownBy(() -> new BytebeatSound(Song.parse(bad.getKey()), "bad", 1))
                        .isInstanceOf(BadInputException.class)
                        .hasMessageContaining(bad.getValue()));
    }

    @Test
    void everyPresetMakesSound() {
        assertThat(Presets.NAMES).hasSize(12).allSatisfy(name -> {
            float[] samples = Songs.played(Presets.named(name), 0, 20_000);
            assertThat(IntStream.range(0, samples.length)
                            .mapToDouble(at -> samples[at])
                            .distinct()
                            .count())
                    .isGreaterThan(20);
        });
    }
}
