package org.gatebeat.bird;

import java.util.Comparator;
import java.util.List;
import org.gatebeat.audio.Sound;
import org.gatebeat.audio.SoundFormat;
import org.gatebeat.audio.SoundReader;

/** A patch as a sound. It holds one syllable in memory at a time. */
record PatchSound(Patch patch) implements Sound {
    private record Take(Syllable syllable, Repeat repeat) {
        double start() {
            return syllable.start() + repeat.delay();
        }
    }

    @Override
    public SoundFormat format() {
        return new SoundFormat(Patch.RATE, 1, SoundFormat.FLOAT);
    }

    @Override
    public boolean isEndless() {
        return false;
    }

    @Override
    public SoundReader open() {
        List<Take> takes = patch.syllables().stream()
                .flatMap(syllable -> syllable.takes().stream().map(repeat -> new Take(syllable, repeat)))
                .sorted(Comparator.comparingDouble(Take::start))
                .toList();
        Synth synth = new Synth(Patch.RATE);
        SoundReader direct = new Mixdown(1, patch.frames()) {
            private int next;

            @Override
            void addClipsBefore(long end) {
                for (; next < takes.size() && synth.frame(takes.get(next).start()) < end; next++) {
                    Take take = takes.get(next);
                    long first = synth.frame(take.start());
                    int count =
                            (int) (synth.frame(take.start() + take.syllable().seconds()) - first);
                    add(synth.render(take.syllable(), take.repeat(), 0), count, first, 0, 1);
                }
            }
        };
        return patch.echoes().isEmpty() ? direct : new EchoReader(direct, patch.frames(), patch.echoes());
    }
}
