package org.gatebeat.export;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.gatebeat.testing.Outside;

/** A way to compile and run C, always with warnings as errors. */
enum CBuild {
    NATIVE("gcc -std=c99 -pedantic -O2", ""),
    PORTABLE("gcc -std=c99 -O1 -DGB_NO_DISPATCH -DGB_LANES=8 -U__SSE2__", ""),
    NATIVE_CPP("g++ -std=c++11 -O1", ""),
    SANITIZED(
            "gcc -std=c99 -O1 -g -pthread -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all",
            ""),
    CORTEX_A8("arm-linux-gnueabihf-gcc -std=gnu11 " + Bela.FLAGS, Bela.EMULATOR),
    CORTEX_A8_CPP("arm-linux-gnueabihf-g++ -std=c++11 -Wno-psabi " + Bela.FLAGS, Bela.EMULATOR);

    private static final class Bela {
        /** Those of the board's own Makefile. */
        static final String FLAGS =
                "-O3 -ffast-math -ftree-vectorize -march=armv7-a -mtune=cortex-a8 -mfpu=neon -mfloat-abi=hard -static";

        static final String EMULATOR = "qemu-arm -cpu cortex-a8";
    }

    private final String compiler;
    private final String emulator;

    CBuild(String compiler, String emulator) {
        this.compiler = compiler;
        this.emulator = emulator;
    }

    void compile(Path folder, Path program, Object... arguments) {
        start(folder, compiler + " -Wall -Wextra -Werror -o", program, arguments);
    }

    /** Compiles a program of {@code hosts/tests} into {@code folder}. */
    Path compileTest(Path folder, String name) {
        Path program = folder.resolve(name + "-" + this);
        compile(
                folder,
                program,
                "-I",
                HostCase.HOSTS.resolve("runtime"),
                HostCase.HOSTS.resolve("tests/" + name + ".c"));
        return program;
    }

    String run(Path folder, Path program, Object... arguments) {
        return start(folder, emulator.isEmpty() ? "env" : emulator, program, arguments);
    }

    private static String start(Path folder, String command, Path program, Object... arguments) {
        List<Object> words = new ArrayList<>(List.of(command.split(" ")));
        Stream.concat(Stream.of(program), Stream.of(arguments)).forEach(words::add);
        return Outside.run(folder, words.removeFirst().toString(), words.toArray());
    }
}
