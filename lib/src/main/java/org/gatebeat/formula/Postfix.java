package org.gatebeat.formula;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** html5bytebeat's two stack notations, as JavaScript. */
final class Postfix {
    /** A ring of 256 numbers, which outlives the sample. */
    static final String STACK = "((ring,top)=>({push(x){ring[top++&255]=x},pop:()=>ring[--top&255],"
            + "pick:n=>ring[top-Math.floor(n)-1&255],put(n,x){ring[top-Math.floor(n)&255]=x},sp:()=>top&255}))"
            + "(Array(256).fill(0),0)";

    /** What a glitch's letters stand for, from a. */
    private static final List<String> GLITCH_WORDS =
            List.of("t put drop * / + - % i << >> & | ^ ~ dup pick swap < > =".split(" "));

    private static final Pattern GLITCH_TOKEN = Pattern.compile("[0-9A-F]+|.");

    private Postfix() {}

    static String toStatements(String text) {
        return Arrays.stream(withoutComments(text).strip().split("\\s+"))
                .map(Postfix::statement)
                .collect(Collectors.joining(";", "var $a,$b;", ";return stack.pop()"));
    }

    static String fromGlitch(String text) {
        String program = withoutComments(text.replace("glitch://", "")).replaceFirst("^[^!]*!", "");
        return GLITCH_TOKEN
                .matcher(program.replace("glitch:", ""))
                .results()
                .map(token -> glitchWord(token.group()))
                .collect(Collectors.joining(" "));
    }

    private static String glitchWord(String token) {
        char first = token.charAt(0);
        if (first >= 'a' && first - 'a' < GLITCH_WORDS.size()) {
            return GLITCH_WORDS.get(first - 'a');
        }
        return switch (first) {
            case '!' -> "\n";
            case '.' -> " ";
            case '/' -> "//";
            default -> Character.digit(first, 16) >= 0 ? "0x" + token : token;
        };
    }

    private static String withoutComments(String text) {
        return text.replaceAll("//.*", " ").replaceAll("(?s)/\\*.*?(\\*/|$)", " ");
    }

    /** Functions of two take their operands in the opposite order to operators, as they do in html5bytebeat. */
    private static String statement(String word) {
        String popTwo = "$b=stack.pop();$a=stack.pop();";
        return switch (word.toLowerCase(Locale.ROOT)) {
            case "<", ">" -> popTwo + "stack.push($a" + word + "$b?0xFFFFFFFF:0)";
            case "=" -> popTwo + "stack.push($a==$b?0xFFFFFFFF:0)";
            case "drop" -> "stack.pop()";
            case "dup" -> "stack.push(stack.pick(0))";
            case "swap" -> popTwo + "stack.push($b);stack.push($a)";
            case "pick" -> "stack.push(stack.pick(stack.pop()))";
            case "put" -> "stack.put(stack.pop(),stack.pick(0))";
            case "~", "abs", "sqrt", "round", "tan", "log", "exp", "sin", "cos", "floor", "ceil", "int" ->
                "stack.push(" + word + "(stack.pop()))";
            case "max", "min", "pow" -> popTwo + "stack.push(" + word + "($b,$a))";
            case "random" -> "stack.push(random())";
            case "/", "+", "-", "*", "%", ">>", "<<", "|", "&", "^", "&&", "||" ->
                popTwo + "stack.push(($a" + word + "$b)|0)";
            default -> "stack.push(" + word + ")";
        };
    }
}
