package org.gatebeat.bytebeat;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;
import org.gatebeat.job.BadInputException;
import org.jspecify.annotations.Nullable;
import org.mozilla.javascript.CompilerEnvirons;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ContextFactory;
import org.mozilla.javascript.ErrorReporter;
import org.mozilla.javascript.Evaluator;
import org.mozilla.javascript.Scriptable;

/** A Rhino context that sees no Java class, and mends all that it compiles, the text given to eval included. */
final class Sandbox extends Context {
    private static final int INTERPRETED_CALL_DEPTH = 20_000;
    private static final int REMEMBERED_EVALS = 256;

    /** Ends a run that has used up its steps. As an Error, no script can catch it. */
    static final class OutOfSteps extends Error {
        private static final long serialVersionUID = 1;
    }

    /** Some songs eval the same text for every sample. */
    private final Map<String, Object> scripts = new HashMap<>();

    private Sandbox(ContextFactory factory) {
        super(factory);
    }

    /** Enters a new sandbox on this thread. */
    static Context create() {
        Context sandbox = new ContextFactory() {
            @Override
            protected Context makeContext() {
                return new Sandbox(this);
            }

            @Override
            protected boolean hasFeature(Context context, int feature) {
                return feature == FEATURE_LITTLE_ENDIAN
                        || (feature != FEATURE_E4X && super.hasFeature(context, feature));
            }
        }.enterContext();
        sandbox.setLanguageVersion(VERSION_ECMASCRIPT);
        sandbox.setClassShutter(_ -> false);
        return sandbox;
    }

    /** As {@link #create()}, for a run of at most {@code steps} of the interpreter. */
    static Context create(int steps) {
        Context sandbox = create();
        sandbox.setInterpretedMode(true);
        sandbox.setMaximumInterpreterStackDepth(INTERPRETED_CALL_DEPTH);
        sandbox.setInstructionObserverThreshold(steps);
        return sandbox;
    }

    @Override
    protected void observeInstructionCount(int steps) {
        throw new OutOfSteps();
    }

    @Override
    protected Object compileImpl(
            Scriptable scope,
            String text,
            String name,
            int line,
            Object domain,
            boolean isFunction,
            @Nullable Evaluator compiler,
            ErrorReporter reporter,
            Consumer<CompilerEnvirons> settings) {
        boolean isEval = compiler != null && !isFunction;
        Object script = isEval ? scripts.get(text) : null;
        if (script == null) {
            String mended = name.equals(Player.MENDED) ? text : mend(text);
            script = super.compileImpl(scope, mended, name, line, domain, isFunction, compiler, reporter, settings);
            if (isEval && scripts.size() < REMEMBERED_EVALS) {
                scripts.put(text, script);
            }
        }
        return script;
    }

    /** The fault is not a JavaScript error, which the song could catch and then play wrongly. */
    private static String mend(String text) {
        try {
            return Mender.of(text).mended();
        } catch (Syntax.Fault fault) {
            throw new BadInputException(
                    "in the text that it evaluates: %s.", Source.printable(String.valueOf(fault.getMessage())));
        }
    }
}
