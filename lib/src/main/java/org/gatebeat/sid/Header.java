package org.gatebeat.sid;

import java.util.List;
import org.gatebeat.job.Limits;
import org.gatebeat.sid.chip.ChipModel;
import org.gatebeat.sid.cpu.Memory;
import org.gatebeat.sid.machine.Socket;
import org.gatebeat.sid.machine.Video;

/**
 * The header of a PSID or RSID file, with its defaults filled in.
 *
 * @param real whether it is RSID, which expects a whole machine and sets up its own interrupts
 * @param playAddress 0 if init installs an interrupt handler
 * @param defaultSubtune counted from 1
 * @param speedBits a bit for each subtune: 1 if the timer calls it, 0 if the video frame does
 * @param flags as in the file, where they give the video standard and the chips' models
 * @param extraChips the addresses of a second and a third chip
 */
public record Header(
        boolean real,
        int version,
        int loadAddress,
        int initAddress,
        int playAddress,
        int subtunes,
        int defaultSubtune,
        int speedBits,
        Credits credits,
        int flags,
        List<Integer> extraChips) {
    private static final int MUS_DATA = 1;
    private static final int PLAYSID_OR_BASIC = 2;
    private static final int VIDEO_SHIFT = 2;
    private static final int MODEL_SHIFT = 4;
    private static final int LAST_SOCKET = 0xDFE0;

    public Header {
        extraChips = List.copyOf(extraChips);
        Limits.within("The version", version, 1, 4);
        for (int address : new int[] {loadAddress, initAddress, playAddress}) {
            Limits.within("An address", address, 0, Memory.SIZE - 1);
        }
        Limits.within("The default subtune", defaultSubtune, 1, subtunes);
        Limits.within("The number of further chips", extraChips.size(), 0, Math.max(0, version - 2));
        extraChips.forEach(address -> Limits.within("A chip's address", address, Socket.FIRST, LAST_SOCKET));
    }

    /** The header of a PSID file with one subtune. */
    public static Header of(
            int load, int init, int play, Credits credits, Video video, List<Socket> chips, boolean timed) {
        int flags = (video == Video.PAL ? 1 : 2) << VIDEO_SHIFT;
        for (int chip = 0; chip < chips.size(); chip++) {
            flags |= (chips.get(chip).model() == ChipModel.MOS6581 ? 1 : 2) << (MODEL_SHIFT + 2 * chip);
        }
        List<Integer> extra = chips.stream().skip(1).map(Socket::address).toList();
        return new Header(false, 1 + chips.size(), load, init, play, 1, 1, timed ? 1 : 0, credits, flags, extra);
    }

    /** PAL, unless the tune is for NTSC alone. */
    public Video video() {
        return (flags >> VIDEO_SHIFT & 3) == 2 ? Video.NTSC : Video.PAL;
    }

    /** The first chip's model: the 6581, unless the tune is for the 8580 alone. */
    public ChipModel model() {
        return model(0);
    }

    public List<Socket> chips() {
        Socket[] sockets = new Socket[1 + extraChips.size()];
        for (int chip = 0; chip < sockets.length; chip++) {
            sockets[chip] = new Socket(chip == 0 ? Socket.FIRST : extraChips.get(chip - 1), model(chip));
        }
        return List.of(sockets);
    }

    /** Whether the tune runs on interrupts of its own, and has no routine for a player to call. */
    public boolean runsFreely() {
        return real || playAddress == 0;
    }

    /** Whether the timer calls this subtune. Past 32, old files start their bits again and new ones repeat the last. */
    public boolean isTimed(int subtune) {
        boolean wraps = version == 1 || (flags & PLAYSID_OR_BASIC) != 0;
        return (speedBits >>> (wraps ? (subtune - 1) % 32 : Math.min(subtune - 1, 31)) & 1) != 0;
    }

    /** Whether the data is a program in BASIC. */
    public boolean isBasic() {
        return real && (flags & PLAYSID_OR_BASIC) != 0;
    }

    /** Whether the data is a score for Compute!'s Sidplayer, with no program. */
    public boolean isMus() {
        return (flags & MUS_DATA) != 0;
    }

    private ChipModel model(int chip) {
        return switch (flags >> (MODEL_SHIFT + 2 * chip) & 3) {
            case 1 -> ChipModel.MOS6581;
            case 2 -> ChipModel.MOS8580;
            default -> chip == 0 ? ChipModel.MOS6581 : model(0);
        };
    }
}
