package org.gatebeat.audio;

import de.sciss.jump3r.mp3.BitStream;
import de.sciss.jump3r.mp3.GainAnalysis;
import de.sciss.jump3r.mp3.ID3Tag;
import de.sciss.jump3r.mp3.Lame;
import de.sciss.jump3r.mp3.LameGlobalFlags;
import de.sciss.jump3r.mp3.Presets;
import de.sciss.jump3r.mp3.Quantize;
import de.sciss.jump3r.mp3.QuantizePVT;
import de.sciss.jump3r.mp3.Reservoir;
import de.sciss.jump3r.mp3.Takehiro;
import de.sciss.jump3r.mp3.VBRTag;
import de.sciss.jump3r.mp3.Version;
import de.sciss.jump3r.mpg.MPGLib;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Path;
import java.util.Arrays;

/** Writes an MP3 file with LAME, under a tag that tells decoders how much delay and padding to cut. */
final class Mp3Writer {
    private static final int[] RATES = {8000, 11025, 12000, 16000, 22050, 24000, 32000, 44100, 48000};

    /** From 0, the slowest and best, to 9. */
    private static final int QUALITY = 5;

    /** LAME's own bound on what a block can turn into, doubled for the lowest rates. */
    private static final int ENCODED_BYTES = 2 * (Blocks.FRAMES * 5 / 4 + 7200);

    private final Lame lame = new Lame();
    private final VBRTag tag = new VBRTag();
    private final LameGlobalFlags settings;
    private final byte[] encoded = new byte[ENCODED_BYTES];
    private final int[][] planes = new int[2][Blocks.FRAMES];

    private Mp3Writer(int rate, int channels) {
        connectModules();
        settings = lame.lame_init();
        settings.num_channels = channels;
        settings.in_samplerate = rate;
        settings.out_samplerate = rate;
        settings.brate = rate < 16000 ? 64 : channels * (rate < 32000 ? 80 : 128);
        settings.quality = QUALITY;
        // Left to itself, LAME turns the sound down by up to 15%.
        settings.scale = 1;
        settings.bWriteVbrTag = true;
        settings.write_id3tag_automatic = false;
        checked(lame.lame_init_params(settings));
    }

    static long write(Sound sound, Path file) throws IOException {
        SoundFormat format = sound.format();
        if (format.channels() > 2) {
            throw new IOException("MP3 holds at most 2 channels. Write a .wav or .flac file instead");
        }
        int rate = Arrays.stream(RATES)
                .filter(legal -> legal >= format.rate())
                .findFirst()
                .orElse(RATES[RATES.length - 1]);
        try (RandomAccessFile out = new RandomAccessFile(file.toFile(), "rw")) {
            return new Mp3Writer(rate, format.channels()).encode(Sounds.resample(sound, rate), out);
        }
    }

    private long encode(Sound sound, RandomAccessFile out) throws IOException {
        int channels = settings.num_channels;
        long total = Blocks.each(sound, (block, frames) -> {
            for (int index = 0; index < frames * channels; index++) {
                planes[index % channels][index / channels] = Pcm.fromSample(block[index], Integer.SIZE);
            }
            int bytes = lame.lame_encode_buffer_int(settings, planes[0], planes[1], frames, encoded, 0, ENCODED_BYTES);
            out.write(encoded, 0, checked(bytes));
        });
        out.write(encoded, 0, checked(lame.lame_encode_flush(settings, encoded, 0, ENCODED_BYTES)));
        out.seek(0);
        out.write(encoded, 0, tag.getLameTagFrame(settings, encoded));
        return total;
    }

    /** The library's ready-made encoder does this too, but hides the tag. */
    private void connectModules() {
        GainAnalysis gain = new GainAnalysis();
        BitStream bits = new BitStream();
        Presets presets = new Presets();
        QuantizePVT tables = new QuantizePVT();
        Quantize quantiser = new Quantize();
        Version version = new Version();
        ID3Tag id3 = new ID3Tag();
        Reservoir reservoir = new Reservoir();
        Takehiro huffman = new Takehiro();
        MPGLib decoder = new MPGLib();
        lame.setModules(gain, bits, presets, tables, quantiser, tag, version, id3, decoder);
        bits.setModules(gain, decoder, version, tag);
        id3.setModules(bits, version);
        presets.setModules(lame);
        quantiser.setModules(bits, reservoir, tables, huffman);
        tables.setModules(huffman, reservoir, lame.enc.psy);
        reservoir.setModules(bits);
        huffman.setModules(tables);
        tag.setModules(lame, bits, version);
    }

    private static int checked(int result) {
        if (result < 0) {
            throw new IllegalStateException("LAME failed with code " + result);
        }
        return result;
    }
}
