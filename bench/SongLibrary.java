package org.gatebeat.bytebeat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.Limits;
import org.mozilla.javascript.Context;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/**
 * Plays the start of each song of a JSON file into ID.ours, or writes the reason to ID.refused. It uses the player
 * without a process for each song, which would take twenty times as long, and so exits at a song that stalls.
 */
public final class SongLibrary {
    public static void main(String[] arguments) throws Exception {
        Path list = Path.of(arguments[0]);
        int frames = Integer.parseInt(arguments[1]);
        for (JsonNode entry : JsonMapper.shared().readTree(Files.readString(list))) {
            Path refused = list.resolveSibling(entry.get("id").asString() + ".refused");
            try {
                byte[] samples = CompletableFuture.supplyAsync(() -> play(entry, frames), SongThread::start)
                        .get(Limits.SONG_STALL_SECONDS, TimeUnit.SECONDS);
                Files.write(list.resolveSibling(entry.get("id").asString() + ".ours"), samples);
            } catch (ExecutionException failure) {
                Files.write(refused, failure.getCause().toString().getBytes("UTF-8"));
            } catch (TimeoutException _) {
                Files.writeString(refused, "too slow");
                return;
            }
        }
    }

    private static byte[] play(JsonNode entry, int frames) {
        Song song = new Song(
                entry.get("code").asString(),
                Mode.valueOf(entry.get("ours").asString()),
                entry.get("rate").asDouble());
        ByteBuffer bytes = ByteBuffer.allocate(2 * Float.BYTES * frames).order(ByteOrder.LITTLE_ENDIAN);
        try (Context context = Sandbox.create()) {
            Player player = new Player(context, song, Mender.of(song), 1);
            player.within(() -> {
                for (int time = 0; time < frames; time++) {
                    float[] frame = player.play(time);
                    bytes.putFloat(frame[0]).putFloat(frame[1]);
                }
            });
        }
        return bytes.array();
    }
}
