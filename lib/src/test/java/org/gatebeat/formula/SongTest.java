package org.gatebeat.formula;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import org.junit.jupiter.api.Test;

class SongTest {
    private static final Song SONG = new Song("sin(t)", Mode.FLOAT, 22050.5);

    @Test
    void settingsAreReadHoweverTheyAreSpacedOrCased() {
        assertThat(List.of(
                        SONG.text(),
                        "sin(t)/*Gatebeat:mode Float,rate 22050.5*/",
                        "sin(t)\r\n/*  gatebeat : MODE\u00a0float ,\r\n rate 22050.5 */\r\n"))
                .map(Song::parse)
                .containsOnly(SONG);
    }

    @Test
    void settingsThatCannotBeReadAreNotPassedOver() {
        for (String settings : List.of("mode float", "mode floatbeat, rate 8000", "mode byte, rate 44,100")) {
            assertThatThrownBy(() -> Song.parse("t /* gatebeat: " + settings + " */"))
                    .hasMessageContaining("Write it as");
        }
    }
}
