package org.gatebeat.studio;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.logging.Level;
import java.util.logging.Logger;
import java.util.stream.Stream;
import org.gatebeat.Source;
import org.gatebeat.testing.Outside;
import org.jspecify.annotations.Nullable;
import org.openqa.selenium.By;
import org.openqa.selenium.Keys;
import org.openqa.selenium.OutputType;
import org.openqa.selenium.WebElement;
import org.openqa.selenium.WindowType;
import org.openqa.selenium.chrome.ChromeDriver;
import org.openqa.selenium.chrome.ChromeDriverService;
import org.openqa.selenium.chrome.ChromeOptions;
import org.openqa.selenium.interactions.Actions;
import org.openqa.selenium.logging.LogEntry;
import org.openqa.selenium.logging.LogType;

/** A person at Debian's Chromium, who finds controls by their labels. Closing it checks that the console stayed clean. */
final class Browser implements AutoCloseable {
    private static final Path CHROMIUM = Path.of("/usr/bin/chromium");
    private static final Path DRIVER = Path.of("/usr/bin/chromedriver");
    private static final Duration PATIENCE = Duration.ofSeconds(90);
    private static final Logger SELENIUM = Logger.getLogger("org.openqa.selenium");

    /** One for all tests, since starting it takes longer than most of them. */
    private static @Nullable ChromeDriver shared;

    final ChromeDriver driver = driver();
    private final Path downloads;
    private @Nullable Studio studio;

    Browser(Path folder) throws IOException {
        downloads = Files.createTempDirectory(folder, "downloads");
        driver.executeCdpCommand(
                "Browser.setDownloadBehavior", Map.of("behavior", "allow", "downloadPath", downloads.toString()));
        resize(1440, 900);
    }

    /** At one page of a new studio, which has its own port and so no saved work. */
    static Browser at(String page, Path folder) throws IOException {
        return at(page, Optional.empty(), folder);
    }

    static Browser at(String page, Optional<Path> file, Path folder) throws IOException {
        Browser browser = new Browser(folder);
        browser.studio = Studio.start(file.map(Source::of), 0, false);
        browser.visit(browser.studio.address() + "#" + page);
        return browser;
    }

    void visit(String address) {
        driver.get(address);
        awaitPage();
    }

    void reload() {
        // A person takes longer to reload than the page does to keep its work, but on a busy machine a test may not.
        run("""
                const store = await import(location.protocol === "file:" ? "gatebeat/frame/store.js" : "/frame/store.js");
                await new Promise((resolve) => setTimeout(resolve));
                await store.recall("any key")""");
        driver.navigate().refresh();
        awaitPage();
    }

    /** Opens the same address in another tab, does something there, and comes back. */
    void inAnotherTab(Runnable work) {
        String first = driver.getWindowHandle();
        String address = Objects.requireNonNull(driver.getCurrentUrl());
        driver.switchTo().newWindow(WindowType.TAB);
        try {
            addSpy(driver);
            visit(address);
            work.run();
        } finally {
            driver.close();
            driver.switchTo().window(first);
        }
    }

    void stopStudio() {
        Objects.requireNonNull(studio).close();
    }

    void resize(int width, int height) {
        driver.executeCdpCommand(
                "Emulation.setDeviceMetricsOverride",
                Map.of("width", width, "height", height, "deviceScaleFactor", 1, "mobile", false));
    }

    /** Waits for a control with this label or text, or one that starts with it, to be usable. */
    WebElement control(String name) {
        return (WebElement) awaitValue(
                name + " is usable",
                () -> Optional.of(run(
                                "const found = spy.control(arguments[0]); return found?.disabled ? null : found", name))
                        .filter(WebElement.class::isInstance));
    }

    void click(String name) {
        control(name).click();
    }

    /** Types over a field's text, and leaves it. */
    void type(String name, Object text) {
        control(name).sendKeys(Keys.chord(Keys.CONTROL, "a"), text.toString(), Keys.TAB);
    }

    void choose(String name, String option) {
        control(name).findElement(By.xpath("option[.='" + option + "']")).click();
    }

    String value(String name) {
        return (String) run("return spy.control(arguments[0]).value", name);
    }

    /** The page draws first, so that what is under the pointer is up to date. */
    Actions act() {
        run("spy.draw()");
        return new Actions(driver, Duration.ZERO);
    }

    void drop(Path file) throws IOException {
        run(
                "spy.drop(...arguments)",
                String.valueOf(file.getFileName()),
                Base64.getEncoder().encodeToString(Files.readAllBytes(file)));
    }

    String text() {
        return (String) run("return document.body.innerText");
    }

    void awaitText(String wanted) {
        await("the page says " + wanted, () -> text().contains(wanted));
    }

    void await(String what, BooleanSupplier condition) {
        awaitValue(what, () -> Optional.of(condition.getAsBoolean()).filter(Boolean::booleanValue));
    }

    private <T> T awaitValue(String what, Supplier<Optional<T>> attempt) {
        long deadline = System.nanoTime() + PATIENCE.toNanos() / Integer.getInteger("gatebeat.haste", 1);
        while (true) {
            // Read first, so that there is one more try after a stall of any length.
            boolean isLast = System.nanoTime() > deadline;
            Optional<T> value = attempt.get();
            if (value.isPresent()) {
                return value.get();
            }
            if (isLast) {
                throw new AssertionError(
                        "Waited in vain until " + what + ". The page says:\n" + text() + "\n" + errors());
            }
            LockSupport.parkNanos(Duration.ofMillis(25).toNanos());
        }
    }

    /** Clicks a control, and returns the file that the page then saves. */
    Path download(String name) throws IOException {
        click(name);
        await("a file is saved", () -> !saved().isEmpty());
        Path file = saved().getFirst();
        return Files.move(
                file, Files.createTempDirectory(downloads.getParent(), "saved").resolve(file.getFileName()));
    }

    /** The output of a worklet: "circuit" is the circuit's own, and "safety" is all that reaches the volume. */
    Heard hear(String worklet, double seconds) {
        List<?> heard = (List<?>) run("""
                const { rate, samples } = await spy.capture(...arguments);
                return [rate, new Uint8Array(Float64Array.from(samples).buffer).toBase64()]""", worklet, seconds);
        DoubleBuffer buffer = ByteBuffer.wrap(Base64.getDecoder().decode((String) heard.getLast()))
                .order(ByteOrder.nativeOrder())
                .asDoubleBuffer();
        double[] samples = new double[buffer.remaining()];
        buffer.get(samples);
        return new Heard(((Number) heard.getFirst()).intValue(), samples);
    }

    /** Presses a button that plays a short sound, and again if that was over before it could be heard. */
    void listen(String name) {
        await(name + " makes sound", () -> {
            if (!"true".equals(control(name).getDomAttribute("aria-pressed"))) {
                click(name);
            }
            return hear("safety", 0.05).peak() > 0.01;
        });
    }

    void awaitSound() {
        await("there is sound", () -> hear("safety", 0.1).peak() > 0.01);
    }

    void awaitSilence() {
        await("there is silence", () -> hear("safety", 0.1).peak() < 0.001);
    }

    Object run(String script, Object... arguments) {
        return Objects.requireNonNullElse(driver.executeScript(script, arguments), "");
    }

    /** Checks what every page owes its users. With {@code -Dgatebeat.screenshots=FOLDER} it leaves pictures there. */
    void checkFitAndLabels(String name) throws IOException {
        assertThat((List<?>) run("""
                return [...document.querySelectorAll("a, button, input, select, textarea, canvas")]
                    .filter((control) => !spy.nameOf(control).trim()).map((control) => control.outerHTML)""")).as("controls with no label").isEmpty();
        screenshot(name + "-wide");
        resize(360, 740);
        assertThat(run("return document.documentElement.scrollWidth <= innerWidth"))
                .as("fits a phone")
                .isEqualTo(true);
        resize(360, ((Number) run("return document.documentElement.scrollHeight")).intValue());
        screenshot(name + "-phone");
        resize(1440, 900);
    }

    /** The console's errors since the last call. A test that expects some takes them with this. */
    List<String> errors() {
        return driver.manage().logs().get(LogType.BROWSER).getAll().stream()
                .filter(entry -> entry.getLevel().equals(Level.SEVERE))
                .map(LogEntry::getMessage)
                .toList();
    }

    @Override
    public void close() {
        List<String> errors = errors();
        driver.resetInputState();
        driver.get("about:blank");
        if (studio != null) {
            studio.close();
        }
        assertThat(errors).as("console errors").isEmpty();
    }

    private void screenshot(String name) throws IOException {
        String folder = System.getProperty("gatebeat.screenshots");
        if (folder != null) {
            run("return spy.animate(45)");
            Files.write(Path.of(folder, name + ".png"), driver.getScreenshotAs(OutputType.BYTES));
        }
    }

    private void awaitPage() {
        await(
                "a page is shown",
                () -> run("return document.querySelector('main > *') !== null").equals(true));
    }

    private List<Path> saved() {
        try (Stream<Path> files = Files.list(downloads)) {
            List<Path> all = files.toList();
            return all.stream()
                            .anyMatch(file -> String.valueOf(file.getFileName()).matches("\\..*|.*\\.crdownload"))
                    ? List.of()
                    : all;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static void addSpy(ChromeDriver tab) {
        tab.executeCdpCommand(
                "Page.addScriptToEvaluateOnNewDocument",
                Map.of("source", "if (isSecureContext) {" + script("spy.js") + script("thrift.js") + "}"));
    }

    private static String script(String name) {
        try (InputStream in = Objects.requireNonNull(Browser.class.getResourceAsStream(name))) {
            return new String(in.readAllBytes(), StandardCharsets.UTF_8);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static synchronized ChromeDriver driver() {
        Outside.requireFile(CHROMIUM);
        Outside.requireFile(DRIVER);
        if (shared == null) {
            SELENIUM.setLevel(Level.SEVERE);
            ChromeOptions options = new ChromeOptions().setBinary(CHROMIUM.toFile());
            options.addArguments(
                    "--headless", "--no-sandbox", "--disable-dev-shm-usage", "--disable-gpu", "--hide-scrollbars");
            options.setCapability("goog:loggingPrefs", Map.of(LogType.BROWSER, "ALL"));
            shared = new ChromeDriver(
                    new ChromeDriverService.Builder()
                            .usingDriverExecutable(DRIVER.toFile())
                            .build(),
                    options);
            Runtime.getRuntime().addShutdownHook(new Thread(shared::quit));
            shared.manage().timeouts().scriptTimeout(PATIENCE);
            addSpy(shared);
        }
        return shared;
    }
}
