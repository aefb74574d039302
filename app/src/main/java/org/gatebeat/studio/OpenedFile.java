package org.gatebeat.studio;

import java.nio.charset.StandardCharsets;
import org.gatebeat.OpenOptions;
import org.gatebeat.Source;
import org.gatebeat.bird.BirdFile;
import org.gatebeat.formula.Song;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** The sound named on the command line, which the page opens as if it had been dropped there. */
@SuppressWarnings("ArrayRecordComponent") // JSON carries an array of bytes as compact text.
record OpenedFile(String name, byte[] bytes) {
    /** Refuses what makes no sound while the user is still at the terminal. */
    static OpenedFile read(Source source) {
        source.open(OpenOptions.PLAIN).open().close();
        return source.file()
                .map(file -> new OpenedFile(
                        String.valueOf(file.getFileName()), SafeFiles.read(file, Limits.STUDIO_UPLOAD_BYTES)))
                .or(() -> source.song(OpenOptions.PLAIN).map(song -> of(source, Song.EXTENSION, song.text())))
                .or(() -> source.patch(OpenOptions.PLAIN)
                        .map(patch -> of(source, BirdFile.EXTENSION, BirdFile.text(patch))))
                .orElseThrow();
    }

    private static OpenedFile of(Source source, String extension, String text) {
        return new OpenedFile(source.stem() + "." + extension, text.getBytes(StandardCharsets.UTF_8));
    }
}
