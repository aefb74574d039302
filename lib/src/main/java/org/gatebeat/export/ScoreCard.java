package org.gatebeat.export;

import com.google.zxing.BarcodeFormat;
import com.google.zxing.EncodeHintType;
import com.google.zxing.WriterException;
import com.google.zxing.common.BitMatrix;
import com.google.zxing.qrcode.QRCodeWriter;
import com.google.zxing.qrcode.decoder.ErrorCorrectionLevel;
import java.awt.Color;
import java.awt.image.BufferedImage;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.SafeFiles;
import org.gatebeat.plot.PngFile;

/** Writes a synth as a link to the ScoreCard player, which holds the whole circuit, and as that link's QR code. */
final class ScoreCard {
    /** The largest module whose link fits a QR code of version 40 at level L. */
    static final int MOST_BYTES = 2892;

    private static final String PLAYER = "https://ijc8.me/s?c=";
    private static final String DIGITS = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ$*+-./:";
    private static final int TITLE_CHARACTERS = 32;
    private static final int PIXELS_PER_SQUARE = 6;

    private ScoreCard() {}

    /** A {@code .png} gets the QR code, with the link beside it. Any other file gets the link, with the code beside it. */
    static Exported write(Circuit circuit, Path file, String title) {
        int[] letters = title.codePoints().limit(TITLE_CHARACTERS).toArray();
        byte[] module = ScoreCardModule.of(circuit, new String(letters, 0, letters.length));
        if (module.length > MOST_BYTES) {
            throw new BadInputException(
                    "it is %,d bytes too large for a ScoreCard: it takes %,d, and a QR code holds %,d. A gate takes"
                            + " about two, so run `gatebeat simplify`, or learn it again with --gates 1300.",
                    module.length - MOST_BYTES, module.length, MOST_BYTES);
        }
        boolean isPicture = SafeFiles.extension(file).equals("png");
        Path side = SafeFiles.beside(file, isPicture ? ".txt" : ".png");
        SafeFiles.requireWritable(side, List.of());
        String link = link(module);
        BufferedImage code = qrCode(link);
        PngFile.write(code, isPicture ? file : side);
        SafeFiles.write(isPicture ? side : file, draft -> Files.writeString(draft, link + "\n"));
        Exported exported = Exported.NOTHING.note("%s", link).note("%,d of %,d bytes.", module.length, MOST_BYTES);
        if (circuit.groups().size() > 1) {
            exported = exported.note("The player is mono, so the channels are mixed.");
        }
        return exported.note("Wrote %s", side).field("link", link).field("bytes", module.length);
    }

    /** The module is one big-endian number in base 43. The zero byte that starts every module is a digit of its own. */
    static String link(byte[] module) {
        StringBuilder digits = new StringBuilder();
        BigInteger base = BigInteger.valueOf(DIGITS.length());
        for (BigInteger rest = new BigInteger(1, module); rest.signum() > 0; rest = rest.divide(base)) {
            digits.append(DIGITS.charAt(rest.mod(base).intValue()));
        }
        return PLAYER + "0" + digits.reverse();
    }

    static BufferedImage qrCode(String link) {
        // The compact mode packs the digits tighter than the address before them.
        Map<EncodeHintType, Object> hints =
                Map.of(EncodeHintType.ERROR_CORRECTION, ErrorCorrectionLevel.L, EncodeHintType.QR_COMPACT, true);
        BitMatrix squares;
        try {
            squares = new QRCodeWriter().encode(link, BarcodeFormat.QR_CODE, 0, 0, hints);
        } catch (WriterException fault) {
            throw new IllegalStateException("A link within the limit did not fit", fault);
        }
        int side = squares.getWidth() * PIXELS_PER_SQUARE;
        BufferedImage image = new BufferedImage(side, side, BufferedImage.TYPE_BYTE_BINARY);
        for (int y = 0; y < side; y++) {
            for (int x = 0; x < side; x++) {
                boolean dark = squares.get(x / PIXELS_PER_SQUARE, y / PIXELS_PER_SQUARE);
                image.setRGB(x, y, (dark ? Color.BLACK : Color.WHITE).getRGB());
            }
        }
        return image;
    }
}
