package org.gatebeat.sid;

import java.util.Collections;
import java.util.List;
import java.util.function.Supplier;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;
import org.gatebeat.audio.Sounds;
import org.gatebeat.sid.chip.BoardOutput;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.machine.Socket;
import org.gatebeat.sid.machine.Video;
import org.gatebeat.sid.machine.Writes;

/**
 * A tune as an endless mono sound at 44.1 kHz.
 *
 * <pre>{@code
 * Sound sound = new TuneSound(Tune.read(Path.of("song.sid")));
 * AudioFiles.write(Sounds.take(sound, 60 * 44_100), Path.of("song.wav"));
 * }</pre>
 */
public final class TuneSound implements Sound {
    private static final SoundFormat FORMAT = new SoundFormat(BoardOutput.RATE, 1, SoundFormat.FLOAT);

    private final Supplier<Performance.Source> source;
    private final Video video;
    private final List<ChipModel> models;

    /** Refuses at once a tune that cannot start. One that crashes later is refused as it is read. */
    public TuneSound(Tune tune) {
        this(
                () -> new Played(new Player(tune)),
                tune.header().video(),
                tune.header().chips().stream().map(Socket::model).toList());
        new Player(tune).nextFrame();
    }

    private TuneSound(Supplier<Performance.Source> source, Video video, List<ChipModel> models) {
        this.source = source;
        this.video = video;
        this.models = models;
    }

    /** A log's sound, which ends with it. The writes are spaced as a packed tune spaces them. */
    public static Sound of(WriteLog log, ChipModel model) {
        Sound endless = new TuneSound(() -> new Logged(log), log.video(), Collections.nCopies(log.chips(), model));
        return Sounds.take(endless, Math.round(log.seconds() * BoardOutput.RATE));
    }

    @Override
    public SoundFormat format() {
        return FORMAT;
    }

    @Override
    public boolean isEndless() {
        return true;
    }

    @Override
    public SoundReader open() {
        return new Performance(source.get(), video, models);
    }

    private record Played(Player player) implements Performance.Source {
        @Override
        public Writes nextFrame() {
            player.nextFrame();
            return player.timedWrites();
        }

        @Override
        public long now() {
            return player.now();
        }
    }

    private static final class Logged implements Performance.Source {
        private static final int WRITE_CYCLES = 21;

        private final WriteLog log;
        private final Writes writes = new Writes();
        private int frame;
        private long now;

        Logged(WriteLog log) {
            this.log = log;
        }

        @Override
        public Writes nextFrame() {
            writes.clear();
            if (frame < log.frames()) {
                for (int write = log.start(frame); write < log.end(frame); write++) {
                    writes.add(now, log.register(write), log.value(write));
                    now += WRITE_CYCLES;
                }
            }
            now = Math.max(now, (long) ++frame * log.frameCycles());
            return writes;
        }

        @Override
        public long now() {
            return now;
        }
    }
}
