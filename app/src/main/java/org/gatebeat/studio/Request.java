package org.gatebeat.studio;

import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;
import org.gatebeat.job.BadInputException;
import org.gatebeat.job.Job;
import org.gatebeat.job.Limits;
import org.gatebeat.job.SafeFiles;

/** One call from a page: its named values, what it uploads, and a folder to work in. */
final class Request extends Query implements AutoCloseable {
    private final HttpExchange exchange;
    private final Tasks tasks;
    private final Scratch scratch = new Scratch();
    private boolean handedOver;

    Request(HttpExchange exchange, Tasks tasks) {
        super(exchange);
        this.exchange = exchange;
        this.tasks = tasks;
    }

    /** The call's "seed", or a fresh one. */
    Job job() {
        return Job.seeded(has("seed") ? whole("seed", 0, Integer.MAX_VALUE) : Job.freshSeed());
    }

    /** The body, of at most {@code limit} bytes. */
    byte[] body(int limit) {
        try {
            byte[] bytes = exchange.getRequestBody().readNBytes(limit + 1);
            Limits.within("The upload's size in bytes", bytes.length, 0, limit);
            return bytes;
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    String bodyText(int limit) {
        return new String(body(limit), StandardCharsets.UTF_8);
    }

    /** Saves the body under the call's "file", which the page sets to the name of a file that it sends. */
    Path upload() {
        Path file = file(text("file"));
        try {
            Files.copy(exchange.getRequestBody(), file);
        } catch (IOException failure) {
            throw BadInputException.writing(file, failure);
        }
        return file;
    }

    /** A place for a file, which lasts as long as the call or the task that it starts. */
    Path file(String name) {
        return scratch.file(name);
    }

    /** As {@link #file}, for a folder, which is made. */
    Path folder(String name) {
        return SafeFiles.requireFolder(scratch.file(name));
    }

    /** The job, bounded from now by the call's "time" if it has one. */
    Job timed(Job job) {
        return has("time") ? job.withSeconds(number("time")) : job;
    }

    /** Does long work in the background, for the page to follow and stop. Read the body first. */
    Reply start(Consumer<Task> work) {
        String id = tasks.start(new Task(job(), scratch), work);
        handedOver = true;
        return Reply.json(Map.of("id", id));
    }

    String explain(Throwable fault) {
        return scratch.explain(fault);
    }

    @Override
    public void close() {
        if (!handedOver) {
            scratch.close();
        }
    }
}
