package org.gatebeat;

import java.util.LinkedHashMap;
import java.util.Map;
import org.gatebeat.audio.Sound;
import org.gatebeat.bytebeat.BytebeatSound;
import org.gatebeat.formula.Song;

/** Collects the facts that {@code info} prints about a bytebeat. */
final class SongFacts {
    private SongFacts() {}

    static Map<String, Object> of(Song song, String name) {
        Sound sound = new BytebeatSound(song, name, 1);
        sound.open().close();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "bytebeat");
        facts.put("mode", song.mode().toString());
        facts.put("rate", song.rate());
        facts.put("channels", sound.format().channels());
        facts.put("characters", song.code().length());
        // A stranger's text must not steer the terminal.
        facts.put("code", song.code().replaceAll("[\\p{Cc}&&[^\\n\\t]]", ""));
        return facts;
    }
}
