package org.gatebeat.audio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.gatebeat.testing.Outside;

/** Makes and decodes files with ffmpeg, which is slow to start, so each call takes many. */
record Ffmpeg(Path folder) {
    /** Each recipe is ffmpeg's output options, ending in the name of the file. */
    List<Path> encode(Samples sound, List<String> recipes) throws IOException {
        ByteBuffer raw = ByteBuffer.allocate(sound.values.length * Float.BYTES);
        raw.asFloatBuffer().put(sound.values);
        Files.write(folder.resolve("source.raw"), raw.array());
        String input = "-v error -y -f f32be -ar " + (int) sound.format().rate() + " -ac "
                + sound.format().channels() + " -i source.raw ";
        Outside.run(folder, "ffmpeg", (Object[]) (input + String.join(" ", recipes)).split(" "));
        return recipes.stream()
                .map(recipe -> folder.resolve(recipe.substring(recipe.lastIndexOf(' ') + 1)))
                .toList();
    }

    Path encode(Samples sound, String recipe) throws IOException {
        return encode(sound, List.of(recipe)).getFirst();
    }

    /** The samples of each file. At the log level {@code silentAt}, ffmpeg must have nothing to say. */
    List<float[]> decode(List<Path> files, String silentAt) throws IOException {
        List<Object> arguments = new ArrayList<>(List.of("-v", silentAt, "-y"));
        for (Path file : files) {
            arguments.addAll(List.of("-guess_layout_max", 0, "-err_detect", "crccheck", "-i", file));
        }
        for (int index = 0; index < files.size(); index++) {
            arguments.addAll(List.of("-map", index + ":a", "-f", "f32le", index + ".raw"));
        }
        assertThat(Outside.run(folder, "ffmpeg", arguments.toArray())).isEmpty();
        List<float[]> decoded = new ArrayList<>();
        for (int index = 0; index < files.size(); index++) {
            FloatBuffer floats = ByteBuffer.wrap(Files.readAllBytes(folder.resolve(index + ".raw")))
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asFloatBuffer();
            decoded.add(new float[floats.limit()]);
            floats.get(decoded.getLast());
        }
        return decoded;
    }
}
