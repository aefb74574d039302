package org.gatebeat.bytebeat;

import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.testing.Outside;
import org.mozilla.javascript.Context;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The public songs, and ways to hear a song. Samples here are stereo pairs, even of a mono sound. */
final class Songs {
    static final int HASHED = 65_536;

    /** A song with the hashes that node gave. */
    record Known(Song song, String kind, List<String> hashes) {}

    private Songs() {}

    static List<Known> known() throws IOException {
        return Files.readAllLines(Outside.data("bytebeat/songs.jsonl")).stream()
                .map(JsonMapper.shared()::readTree)
                .map(Songs::known)
                .toList();
    }

    private static Known known(JsonNode line) {
        Mode mode = switch (line.get("mode").asString()) {
            case "Bytebeat" -> Mode.BYTE;
            case "Signed Bytebeat" -> Mode.SIGNED;
            default -> Mode.FLOAT;
        };
        String left = line.get("sha256").asString();
        return new Known(
                new Song(line.get("code").asString(), mode, line.get("rate").asDouble()),
                line.get("class").asString(),
                List.of(left, line.path("sha256_right").asString(left)));
    }

    /** Plays in this process, which spares the start of another. */
    static float[] played(Song song, long first, int frames) {
        float[] samples = new float[2 * frames];
        try (Context context = Sandbox.create()) {
            Player player = new Player(context, song, Mender.of(song), 1);
            player.within(() -> {
                for (int frame = 0; frame < frames; frame++) {
                    System.arraycopy(player.play(first + frame), 0, samples, 2 * frame, 2);
                }
            });
        }
        return samples;
    }

    static float[] read(Sound sound, int frames) {
        int channels = sound.format().channels();
        float[] block = new float[frames * channels];
        try (SoundReader reader = sound.open()) {
            reader.read(block, frames);
        }
        float[] pairs = new float[2 * frames];
        for (int index = 0; index < pairs.length; index++) {
            pairs[index] = block[index * channels / 2];
        }
        return pairs;
    }

    static List<String> hashes(float[] pairs, Mode mode) {
        return List.of(hash(pairs, 0, mode), hash(pairs, 1, mode));
    }

    private static String hash(float[] pairs, int channel, Mode mode) {
        byte[] bytes = new byte[pairs.length / 2];
        for (int frame = 0; frame < bytes.length; frame++) {
            float x = pairs[2 * frame + channel];
            bytes[frame] = (byte) (mode.isEightBit() ? ByteSound.quantise(x) : Math.round((x + 1.0) * 127.5));
        }
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(bytes));
        } catch (NoSuchAlgorithmException impossible) {
            throw new IllegalStateException(impossible);
        }
    }
}
