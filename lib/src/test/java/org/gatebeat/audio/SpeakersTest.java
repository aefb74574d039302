package org.gatebeat.audio;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayOutputStream;
import java.lang.reflect.Proxy;
import java.util.ArrayList;
import java.util.List;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;
import org.gatebeat.job.BadInputException;
import org.junit.jupiter.api.Test;

class SpeakersTest {
    private final List<String> calls = new ArrayList<>();
    private final ByteArrayOutputStream played = new ByteArrayOutputStream();
    private boolean unplugged;

    @Test
    void monoReachesBothSpeakersAndIsDrained() {
        Speakers.play(Samples.mono(44100, 2, index -> index == 0 ? 0.5 : -2), this::line);
        assertThat(played.toByteArray()).containsExactly(0, 64, 0, 64, 0, -128, 0, -128);
        assertThat(calls).containsSubsequence("open", "start", "write", "drain", "close");
    }

    @Test
    void anySoundIsConvertedToARateTheCardTakes() {
        Speakers.play(Samples.music(new SoundFormat(8000, 6, 8), 8000), format -> {
            if (format.getSampleRate() != 44100) {
                throw new LineUnavailableException();
            }
            return line(format);
        });
        assertThat(played.size()).isEqualTo(44100 * 4);
    }

    @Test
    void withNoCardRenderingIsSuggested() {
        assertThatThrownBy(() -> Speakers.play(Samples.endless(), _ -> {
                    throw new IllegalArgumentException("No line matching interface SourceDataLine");
                }))
                .isInstanceOf(BadInputException.class)
                .hasMessageContainingAll("no sound card", "gatebeat render");
    }

    @Test
    void anUnpluggedCardEndsThePlaying() {
        unplugged = true;
        assertThatThrownBy(() -> Speakers.play(Samples.endless(), this::line)).hasMessageContaining("connected");
        assertThat(calls).endsWith("close");
    }

    private SourceDataLine line(AudioFormat format) {
        return (SourceDataLine) Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {SourceDataLine.class}, (_, method, arguments) -> {
                    calls.add(method.getName());
                    if (!method.getName().equals("write")) {
                        return format;
                    }
                    played.write((byte[]) arguments[0], (int) arguments[1], (int) arguments[2]);
                    return unplugged ? 0 : (int) arguments[2];
                });
    }
}
