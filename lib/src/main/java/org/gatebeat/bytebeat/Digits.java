package org.gatebeat.bytebeat;

import org.mozilla.javascript.BaseFunction;
import org.mozilla.javascript.Callable;
import org.mozilla.javascript.Context;
import org.mozilla.javascript.ScriptRuntime;
import org.mozilla.javascript.Scriptable;
import org.mozilla.javascript.ScriptableObject;

/**
 * A number's {@code toString} in a radix, which songs use for noise. Rhino's drops the sign between -1 and 0, and past
 * 2^53 gives exact digits where V8 gives zeros.
 */
final class Digits extends BaseFunction {
    private static final long serialVersionUID = 1;
    private static final double EXACT = 0x1p53;

    private final transient Callable rhinos;

    private Digits(Callable rhinos) {
        this.rhinos = rhinos;
    }

    static void install(Context context, Scriptable scope) {
        Scriptable numbers = ScriptableObject.getClassPrototype(scope, "Number");
        Digits function = new Digits((Callable) numbers.get("toString", numbers));
        ScriptRuntime.setFunctionProtoAndParent(function, context, scope);
        numbers.put("toString", numbers, function);
    }

    @Override
    public Object call(Context context, Scriptable scope, Scriptable self, Object[] arguments) {
        String text = rhinos.call(context, scope, self, arguments).toString();
        int radix = ScriptRuntime.toInt32(arguments, 0);
        if (radix == 0 || radix == 10) {
            return text;
        }
        double x = ScriptRuntime.toNumber(self);
        String size = Math.abs(x) >= EXACT && Double.isFinite(x) ? large(Math.abs(x), radix) : text.replace("-", "");
        return x < 0 ? "-" + size : size;
    }

    private static String large(double size, int radix) {
        StringBuilder digits = new StringBuilder();
        double left = size;
        for (; left / radix >= EXACT; left /= radix) {
            digits.append('0');
        }
        for (; left > 0; left = (left - left % radix) / radix) {
            digits.append(Character.forDigit((int) (left % radix), radix));
        }
        return digits.reverse().toString();
    }
}
