package org.gatebeat.studio;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_INTERNAL_ERROR;
import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.OutputStream;
import java.net.BindException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.gatebeat.Source;
import org.gatebeat.export.PageFiles;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Limits;

/** Serves the studio on loopback. It reads no file but its own code, its uploads and the one that the user named. */
public final class Studio implements AutoCloseable {
    private static final String API = "/api/";
    private static final String HEAD = """
            <link rel="stylesheet" href="studio.css">
            <script type="module" src="served.js"></script>""";
    private static final Map<String, String> HEADERS = Map.of(
            "Content-Security-Policy",
                    "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; img-src 'self' data: blob:; frame-ancestors 'none'",
            "X-Content-Type-Options", "nosniff",
            "Referrer-Policy", "same-origin",
            "Cache-Control", "no-store");

    private final List<Page> pages =
            List.of(new BendPage(), new LearnPage(), new BirdPage(), new LofiPage(), new SidPage(), new TeachPage());
    private final Tasks tasks = new Tasks();
    private final Map<String, Page.Route> routes = new HashMap<>();
    private final Semaphore working = new Semaphore(Limits.STUDIO_REQUESTS);
    private final ExecutorService threads =
            Executors.newCachedThreadPool(Thread.ofPlatform().daemon().factory());
    private final HttpServer server;
    private final Guard guard;
    private final String notice;

    private Studio(HttpServer server, Optional<OpenedFile> opened, String notice) {
        this.server = server;
        this.notice = notice;
        guard = new Guard(server.getAddress().getPort());
        routes.put("opened", _ -> Reply.json(opened.map(List::of).orElse(List.of())));
        routes.putAll(tasks.routes());
        pages.forEach(page -> page.routes().forEach((name, route) -> routes.put(page.name() + "/" + name, route)));
        server.setExecutor(threads);
        server.createContext("/", this::handle);
        server.start();
    }

    /**
     * Starts serving.
     *
     * @param port 0 for any that is free
     * @param orAnother whether to take a free port if that one is taken, and say so on the page
     */
    public static Studio start(Optional<Source> sound, int port, boolean orAnother) {
        Optional<OpenedFile> opened = sound.map(OpenedFile::read);
        try {
            try {
                return new Studio(bind(port), opened, "");
            } catch (BindException taken) {
                if (!orAnother) {
                    throw taken;
                }
                return new Studio(
                        bind(0),
                        opened,
                        "Port " + port
                                + " is taken, perhaps by another studio, so this one has another address. The browser keeps your work apart for each address.");
            }
        } catch (IOException failure) {
            throw new BadInputException(
                    "cannot serve on port %d: %s. Choose another --port, or leave it out.", port, failure.getMessage());
        }
    }

    /** What to open in a browser. It holds this run's token. */
    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/?token=" + guard.token());
    }

    /** What the user should know about this run, or nothing. */
    public String notice() {
        return notice;
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
        try {
            // A call that is cut short still has its upload to delete, and perhaps a bytebeat's process to end.
            boolean _ = threads.awaitTermination(1, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        tasks.close();
        pages.forEach(Page::close);
    }

    private static HttpServer bind(int port) throws IOException {
        // Or each small reply waits 40 ms for the acknowledgement of its headers.
        System.setProperty("sun.net.httpserver.nodelay", "true");
        return HttpServer.create(new InetSocketAddress(InetAddress.ofLiteral("127.0.0.1"), port), 0);
    }

    private void handle(HttpExchange exchange) throws IOException {
        HEADERS.forEach(exchange.getResponseHeaders()::set);
        String path = exchange.getRequestURI().getPath();
        Optional<Reply> refusal = guard.refusal(exchange, path.startsWith(API));
        if (refusal.isPresent()) {
            refusal.get().send(exchange);
        } else if (path.startsWith(API)) {
            call(path.substring(API.length()), exchange);
        } else {
            file(path.substring(1)).send(exchange);
        }
        // Not on failure: the server then drops the connection, which tells the page that a stream was cut short.
        exchange.close();
    }

    private void call(String name, HttpExchange exchange) throws IOException {
        Page.Route route = routes.getOrDefault(name, _ -> Reply.error(HTTP_NOT_FOUND, "There is no such call."));
        boolean counted = !name.equals("task/status") && !name.equals("task/stop");
        if (counted && !working.tryAcquire()) {
            fail(exchange, HTTP_UNAVAILABLE, "The studio is busy. Try again in a moment.");
            return;
        }
        try (Request request = new Request(exchange, tasks)) {
            try {
                route.answer(request).send(exchange);
            } catch (RuntimeException | VirtualMachineError fault) {
                fail(
                        exchange,
                        fault instanceof BadInputException ? HTTP_BAD_REQUEST : HTTP_INTERNAL_ERROR,
                        request.explain(fault));
            }
        } finally {
            working.release(counted ? 1 : 0);
        }
    }

    private static void fail(HttpExchange exchange, int status, String message) throws IOException {
        // A browser reads no reply until it has sent the whole upload.
        exchange.getRequestBody().transferTo(OutputStream.nullOutputStream());
        Reply.error(status, message).send(exchange);
    }

    private Reply file(String path) {
        if (path.isEmpty()) {
            List<Map<String, ?>> tabs = pages.stream()
                    .<Map<String, ?>>map(
                            page -> Map.of("name", page.name(), "title", page.title(), "settings", page.settings()))
                    .toList();
            String html = PageFiles.page(HEAD, Map.of("pages", tabs, "notice", notice));
            return Reply.of(HTTP_OK, "text/html", html.getBytes(StandardCharsets.UTF_8));
        }
        return PageFiles.read(path, Studio.class)
                .map(bytes -> Reply.of(HTTP_OK, PageFiles.mediaType(path), bytes))
                .orElseGet(() -> Reply.error(HTTP_NOT_FOUND, "There is no such file."));
    }
}
