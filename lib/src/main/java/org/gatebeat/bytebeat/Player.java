package org.gatebeat.bytebeat;

import java.util.List;
import org.gatebeat.audio.ByteSound;
import org.gatebeat.formula.Mode;
import org.gatebeat.formula.Song;
import org.gatebeat.job.BadInputException;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.JavaScriptException;
import org.mozilla.javascript.NativeArray;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;
import org.mozilla.javascript.TopLevel;
import org.mozilla.javascript.Undefined;
import org.mozilla.javascript.UniqueTag;

/** Runs a song in Rhino, a sample at a time. Nothing bounds its time or memory, so only {@link SongHost} uses it. */
final class Player {
    /** The name under which text that is mended already is compiled. */
    static final String MENDED = "song";

    private static final int SHOWN_LETTERS = 200;
    private static final double HALF_BYTE_RANGE = 127.5;

    private final Context context;
    private final Song song;
    private final ScriptableObject scope;
    private final Object[] arguments;
    private final Callable function;
    private final float[] frame = new float[2];
    private boolean stereo;
    private boolean sounded;
    private @Nullable Object thrown;

    Player(Context context, Song song, Mender mender, long seed) {
        this.context = context;
        this.song = song;
        // A TopLevel remembers the prototypes of strings and arrays, which are otherwise looked up at each use.
        scope = context.initSafeStandardObjects(new TopLevel(), false);
        Scriptable math = SongMath.install(scope, seed);
        Digits.install(context, scope);
        addConsole();
        for (String name : mender.globals()) {
            if (!scope.has(name, scope)) {
                scope.put(name, scope, Undefined.instance);
            }
        }
        List<String> names = new Source(song).parameters();
        Object[] values = new Object[names.size()];
        for (int index = 0; index < values.length; index++) {
            String name = names.get(index);
            values[index] = name.equals("window") ? scope : math.get(name.equals("int") ? "floor" : name, math);
        }
        Callable whole = asFunction(context.evaluateString(scope, mender.mended(), MENDED, 1, null));
        boolean makesFunction = song.mode() == Mode.FUNC;
        function = makesFunction ? asFunction(whole.call(context, scope, scope, values)) : whole;
        arguments = makesFunction ? new Object[] {0.0, song.rate()} : values;
    }

    /** Runs {@code work}, which calls {@link #play}. Rhino would otherwise set up a call from Java for each sample. */
    void within(Runnable work) {
        Callable call = new Callable() {
            @Override
            public Object call(Context context, Scriptable scope, Scriptable self, Object[] none) {
                work.run();
                return Undefined.instance;
            }
        };
        ScriptRuntime.doTopCall(call, context, scope, scope, ScriptRuntime.emptyArgs, false);
    }

    /** The left and right samples for {@code t}. Display text that the song throws leaves the last ones standing. */
    float[] play(long t) {
        Object[] given = arguments.clone();
        if (song.mode() == Mode.FUNC) {
            given[0] = t / song.rate();
        } else {
            given[given.length - 1] = (double) t;
        }
        try {
            Object result = function.call(context, scope, scope, given);
            if (result instanceof NativeArray pair) {
                stereo = true;
                frame[0] = sample(pair.get(0, pair));
                frame[1] = sample(pair.get(1, pair));
            } else {
                frame[0] = sample(result);
                frame[1] = frame[0];
            }
            sounded = true;
        } catch (JavaScriptException exception) {
            if (exception.getValue() instanceof Scriptable error
                    && error.getClassName().equals("Error")) {
                throw exception;
            }
            thrown = exception.getValue();
        }
        return frame;
    }

    /** Whether any result so far was an array. */
    boolean isStereo() {
        return stereo;
    }

    boolean hasSounded() {
        return sounded;
    }

    /** The last display text. */
    String thrown() {
        return shorten(ScriptRuntime.toString(thrown));
    }

    static String shorten(String text) {
        return Source.printable(text.substring(0, Math.min(text.length(), SHOWN_LETTERS)));
    }

    private float sample(@Nullable Object result) {
        double x = switch (result) {
            case Number number -> number.doubleValue();
            case UniqueTag _ -> Double.NaN;
            case null, default -> ScriptRuntime.toNumber(result);
        };
        if (!song.mode().isEightBit()) {
            return Double.isNaN(x) ? 0 : toFloat(Math.clamp(x, -1, 1));
        }
        int value = ScriptRuntime.toInt32(song.mode() == Mode.SIGNED ? x + ByteSound.SILENCE : x) & ByteSound.MAX;
        return (value - ByteSound.SILENCE) / (float) ByteSound.SILENCE;
    }

    /** Of the two floats round {@code x}, the nearer one that players would still show as the same byte. */
    private static float toFloat(double x) {
        float near = (float) x;
        boolean sameByte = Math.round((x + 1) * HALF_BYTE_RANGE) == Math.round((near + 1.0) * HALF_BYTE_RANGE);
        return sameByte ? near : Math.nextAfter(near, x);
    }

    /** Browsers have one, and songs that were debugged there still write to it. */
    private void addConsole() {
        Scriptable console = context.newObject(scope);
        for (String name : List.of("log", "info", "warn", "error", "clear")) {
            console.put(name, console, ScriptableObject.getFunctionPrototype(scope));
        }
        scope.put("console", scope, console);
    }

    private static Callable asFunction(Object value) {
        if (value instanceof Callable callable) {
            return callable;
        }
        throw new BadInputException(
                "in func mode a song must return a function, as `return t => sin(2765*t)` does. Try another --mode.");
    }
}
