package org.gatebeat.bytebeat;

import java.util.List;
import java.util.SplittableRandom;
import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/**
 * Members of Math that replace Rhino's: a seeded {@code random}, and fdlibm's functions, which V8 also uses and which
 * give the same bits on every machine.
 */
final class SongMath extends BaseFunction {
    private static final long serialVersionUID = 1;
    private static final List<String> NAMES = List.of(
            "random", "sin", "cos", "tan", "asin", "acos", "atan", "sinh", "cosh", "tanh", "exp", "log", "log2",
            "log10", "cbrt");

    private final String name;
    private final transient SplittableRandom random;

    private SongMath(String name, long seed) {
        this.name = name;
        random = new SplittableRandom(seed);
    }

    /** Returns the scope's Math. */
    static Scriptable install(Scriptable scope, long seed) {
        Scriptable math = (Scriptable) ScriptableObject.getProperty(scope, "Math");
        for (String name : NAMES) {
            SongMath function = new SongMath(name, seed);
            ScriptRuntime.setFunctionProtoAndParent(function, Context.getCurrentContext(), scope);
            math.put(name, math, function);
        }
        return math;
    }

    @Override
    public String getFunctionName() {
        return name;
    }

    @Override
    public Object call(Context context, Scriptable scope, Scriptable self, Object[] arguments) {
        double x = ScriptRuntime.toNumber(arguments, 0);
        return switch (name) {
            case "sin" -> StrictMath.sin(x);
            case "cos" -> StrictMath.cos(x);
            case "tan" -> StrictMath.tan(x);
            case "asin" -> StrictMath.asin(x);
            case "acos" -> StrictMath.acos(x);
            case "atan" -> StrictMath.atan(x);
            case "sinh" -> StrictMath.sinh(x);
            case "cosh" -> StrictMath.cosh(x);
            case "tanh" -> StrictMath.tanh(x);
            case "exp" -> StrictMath.exp(x);
            case "log" -> StrictMath.log(x);
            case "log2" -> log2(x);
            case "log10" -> StrictMath.log10(x);
            case "cbrt" -> StrictMath.cbrt(x);
            default -> random.nextDouble();
        };
    }

    /** Exact at powers of two, where songs floor it. */
    private static double log2(double x) {
        int exponent = Math.getExponent(x);
        return x == Math.scalb(1.0, exponent) && Double.isFinite(x) ? exponent : StrictMath.log(x) / StrictMath.log(2);
    }
}
