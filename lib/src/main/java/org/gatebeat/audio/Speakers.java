package org.gatebeat.audio;

import java.nio.ByteBuffer;
import java.util.List;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.LineUnavailableException;
import javax.sound.sampled.SourceDataLine;
import org.gatebeat.job.BadInputException;

/** Plays sounds on the default sound card. */
public final class Speakers {
    /** Gives a line that is not yet open, or throws as {@link AudioSystem#getSourceDataLine} does. */
    @FunctionalInterface
    interface Card {
        SourceDataLine line(AudioFormat format) throws LineUnavailableException;
    }

    /** Other rates are converted here, since a driver that accepts them may alias. */
    private static final List<Double> RATES = List.of(48000.0, 44100.0);

    private static final int BITS = 16;
    private static final int CHANNELS = 2;
    private static final int FRAME_BYTES = CHANNELS * BITS / Byte.SIZE;

    /** A quarter of a second: enough to ride out a pause, and soon over when the sound is stopped. */
    private static final int BUFFER_BYTES = 3 * Blocks.FRAMES * FRAME_BYTES;

    private Speakers() {}

    /** Plays as 16-bit stereo, and returns when the sound has ended. More than two channels are mixed to mono. */
    public static void play(Sound sound) {
        play(sound, AudioSystem::getSourceDataLine);
    }

    static void play(Sound sound, Card card) {
        Sound narrow = sound.format().channels() > CHANNELS ? Sounds.mono(sound) : sound;
        int channels = narrow.format().channels();
        ByteBuffer bytes = ByteBuffer.allocate(Blocks.FRAMES * FRAME_BYTES);
        try (SourceDataLine line = open(card, sound.format().rate())) {
            line.start();
            Blocks.each(Sounds.resample(narrow, line.getFormat().getSampleRate()), (block, frames) -> {
                bytes.clear();
                for (int index = 0; index < frames * CHANNELS; index++) {
                    Pcm.putLittleEndian(bytes, block[index * channels / CHANNELS], BITS);
                }
                if (line.write(bytes.array(), 0, bytes.position()) < bytes.position()) {
                    throw new BadInputException("The sound card stopped taking sound. Check that it is connected.");
                }
            });
            line.drain();
        }
    }

    private static SourceDataLine open(Card card, double ownRate) {
        BadInputException absent = new BadInputException(
                "There is no sound card to play on, or another program holds it. Write the sound to a file instead:"
                        + " gatebeat render SOUND -o sound.wav");
        for (double rate : RATES.getLast() == ownRate ? RATES.reversed() : RATES) {
            AudioFormat format = new AudioFormat((float) rate, BITS, CHANNELS, true, false);
            try {
                SourceDataLine line = card.line(format);
                line.open(format, BUFFER_BYTES);
                return line;
            } catch (LineUnavailableException | IllegalArgumentException refusal) {
                absent.addSuppressed(refusal);
            }
        }
        throw absent;
    }
}
