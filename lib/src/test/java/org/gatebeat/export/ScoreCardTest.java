package org.gatebeat.export;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.dylibso.chicory.runtime.ExportFunction;
import com.dylibso.chicory.runtime.Instance;
import com.dylibso.chicory.wasm.Parser;
import com.google.zxing.BinaryBitmap;
import com.google.zxing.DecodeHintType;
import com.google.zxing.RGBLuminanceSource;
import com.google.zxing.ReaderException;
import com.google.zxing.common.HybridBinarizer;
import com.google.zxing.qrcode.QRCodeReader;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Map;
import javax.imageio.ImageIO;
import org.gatebeat.circuit.Circuit;
import org.gatebeat.circuit.InputStage;
import org.gatebeat.job.BadInputException;
import org.gatebeat.testing.Conformance;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ScoreCardTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @MethodSource("org.gatebeat.testing.Conformance#synths")
    void theScannedCodePlaysTheSynthAt44100Hz(Conformance.Synth synth) throws IOException, ReaderException {
        Examples.write("scorecard", synth.circuit(), folder.resolve("card.png"));
        String link = scan(ImageIO.read(folder.resolve("card.png").toFile()));
        assertThat(Files.readString(folder.resolve("card.png.txt"))).isEqualTo(link + "\n");

        Instance card = Instance.builder(Parser.parse(module(link))).build();
        ExportFunction play = card.export("p");
        float[] samples = synth.samples();
        int last = synth.channels() - 1;
        for (int call = 0; call < (synth.name().equals("odd-loop") ? 5000 : 1000); call++) {
            int frame = call * 8000 / 44_100 * synth.channels();
            assertThat(Float.intBitsToFloat((int) play.apply()[0]))
                    .isEqualTo((samples[frame] + samples[frame + last]) / 2);
        }
        assertThat(card.exports().memory("m").readCString(WasmTest.global(card, "d")))
                .isEqualTo(Conformance.AWKWARD_NAME.substring(0, 32));
    }

    @Test
    void theLinkMatchesThePlayersEncoding() {
        assertThat(ScoreCard.link(HexFormat.of().parseHex("0061736d01000000")))
                .isEqualTo("https://ijc8.me/s?c=01BOYZP.X9D7");
    }

    @Test
    void theLargestModuleScans() throws ReaderException {
        byte[] module = new byte[ScoreCard.MOST_BYTES];
        Arrays.fill(module, (byte) -1);
        module[0] = 0;
        module[1] = 'a';
        assertThat(module(scan(ScoreCard.qrCode(ScoreCard.link(module))))).isEqualTo(module);
    }

    @Test
    void saysHowManyBytesTooLargeACircuitIs() {
        Circuit large = Examples.tangle(InputStage.Clock.ofBits(16, 8000), 400, 5);
        int over = ScoreCardModule.of(large, Conformance.AWKWARD_NAME.substring(0, 32)).length - ScoreCard.MOST_BYTES;
        assertThatThrownBy(() -> Examples.write("scorecard", large, folder.resolve("card.png")))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(new BadInputException("%,d bytes too large", over).getMessage());
        assertThatThrownBy(() -> Examples.write(
                        "scorecard", Conformance.tables().getFirst().circuit(), folder.resolve("card.png")))
                .hasMessageContaining("Give a synth");
        assertThat(folder).isEmptyDirectory();
    }

    private static String scan(BufferedImage image) throws ReaderException {
        int side = image.getWidth();
        var light = new RGBLuminanceSource(side, side, image.getRGB(0, 0, side, side, null, 0, side));
        return new QRCodeReader()
                .decode(new BinaryBitmap(new HybridBinarizer(light)), Map.of(DecodeHintType.PURE_BARCODE, true))
                .getText();
    }

    private static byte[] module(String link) {
        BigInteger number = BigInteger.ZERO;
        for (char digit : link.substring(link.indexOf("c=0") + 3).toCharArray()) {
            int value = Character.isLetterOrDigit(digit) ? Character.digit(digit, 36) : 36 + "$*+-./:".indexOf(digit);
            number = number.multiply(BigInteger.valueOf(43)).add(BigInteger.valueOf(value));
        }
        byte[] module = new byte[1 + number.toByteArray().length];
        System.arraycopy(number.toByteArray(), 0, module, 1, module.length - 1);
        return module;
    }
}
