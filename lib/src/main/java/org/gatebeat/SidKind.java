package org.gatebeat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.gatebeat.audio.AudioFiles;
import org.gatebeat.audio.Sound;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.sid.Header;
import org.gatebeat.sid.Tune;
import org.gatebeat.sid.TuneSound;
import org.gatebeat.sid.WriteLog;
import org.gatebeat.sid.WriteText;
import org.gatebeat.sid.chip.ChipModel;

/** A Commodore 64 tune in a PSID or RSID file, the text of its writes, or the program that is packed beside it. */
final class SidKind implements FileKind {
    private static final String PROGRAM = "prg";

    @Override
    public String extension() {
        return Tune.EXTENSION;
    }

    @Override
    public Set<OpenOptions.Setting> settings() {
        return Set.of(OpenOptions.Setting.SUBTUNE);
    }

    @Override
    public boolean recognises(Path file) {
        return Files.isRegularFile(file) && (isTune(file) || isProgram(file) || WriteText.recognises(file));
    }

    @Override
    public Sound open(Path file, OpenOptions options) {
        Sound sound;
        if (isTune(file)) {
            Tune tune = Tune.read(file);
            sound = new TuneSound(tune.withSubtune(options.subtune().orElse(tune.subtune())));
        } else if (isProgram(file)) {
            throw new BadInputException("%s: a .prg is for a real Commodore 64. Give its .sid file instead.", file);
        } else if (options.subtune().isPresent()) {
            throw new BadInputException("%s: register writes have no subtunes. Leave --subtune out.", file);
        } else {
            sound = TuneSound.of(WriteText.read(file), ChipModel.MOS6581);
        }
        return options.resample(sound);
    }

    @Override
    public Map<String, Object> describe(Path file) {
        return isTune(file)
                ? describe(Tune.read(file))
                : isProgram(file) ? Map.of("kind", PROGRAM) : describe(WriteText.read(file));
    }

    private static boolean isTune(Path file) {
        return Tune.recognises(file)
                || (SafeFiles.extension(file).equals(Tune.EXTENSION)
                        && AudioFiles.kind(file).isEmpty());
    }

    private static boolean isProgram(Path file) {
        return SafeFiles.extension(file).equals(PROGRAM);
    }

    private static Map<String, Object> describe(WriteLog log) {
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "sid writes");
        facts.put("frames", log.frames());
        facts.put("writes", log.size());
        facts.put("frame_rate", log.frameRate());
        facts.put("seconds", log.seconds());
        return facts;
    }

    private static Map<String, Object> describe(Tune tune) {
        Header header = tune.header();
        Map<String, Object> facts = new LinkedHashMap<>();
        facts.put("kind", "sid");
        facts.put("format", header.real() ? "RSID" : "PSID");
        facts.put("version", header.version());
        facts.put("title", header.credits().title());
        facts.put("author", header.credits().author());
        facts.put("released", header.credits().released());
        facts.put("subtunes", header.subtunes());
        facts.put("default_subtune", header.defaultSubtune());
        facts.put("video", header.video().name());
        facts.put("timing", timing(header));
        facts.put(
                "chips",
                header.chips().stream()
                        .map(chip -> chip.model().number() + " at " + hex(chip.address()))
                        .toList());
        facts.put("load", hex(header.loadAddress()));
        facts.put("init", hex(header.initAddress()));
        facts.put("play", hex(header.playAddress()));
        facts.put("program_bytes", tune.program().length);
        if (header.isBasic() || header.isMus()) {
            facts.put("needs", header.isBasic() ? "the BASIC ROM" : "Compute!'s Sidplayer");
        }
        return facts;
    }

    private static String timing(Header header) {
        return header.runsFreely()
                ? "own interrupts"
                : header.isTimed(header.defaultSubtune()) ? "CIA timer" : "video frame";
    }

    private static String hex(int address) {
        return String.format(Locale.ROOT, "$%04X", address);
    }
}
