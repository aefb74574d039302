package org.gatebeat.bytebeat;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Rewrites a class, which Rhino cannot parse, as a call on an object literal of its members. Fields become methods that
 * return their first value. A class that is misread here no longer parses, and so is refused.
 */
final class Classes {
    private static final Pattern TOKEN = Pattern.compile(
            "\\G(?:[\\s\\p{Z}]++|//.*+|/\\*(?s:.*?)\\*/)*+([\\p{L}\\w$]++|([\"'`])(?s:\\\\.|(?!\\2).)*+\\2|(?s:.))");

    /** Takes the parent and the members. A parent's constructor is called on the new object, which suits no built-in. */
    private static final String BUILD = """
            ((parent,members)=>{
            var body=Object.hasOwn(members,'constructor')?members.constructor:parent,fields=[],statics=[],
            made=function(){for(var field of fields)this[field.key]=field.get.call(this);
            if(body)return body.apply(this,arguments)};
            made.prototype=members;members.constructor=made;
            for(var name of Object.keys(members)){
            var member=Object.getOwnPropertyDescriptor(members,name),kind=/^([$]static[$])?([$]field[$])?(.*)/.exec(name);
            member.enumerable=false;delete members[name];
            if(kind[2])(kind[1]?statics:fields).push({key:kind[3],get:member.value});
            else Object.defineProperty(kind[1]?made:members,kind[3],member)}
            if(parent){if(fields.length||/\\[native code/.test(parent))
            throw new TypeError('the JavaScript engine cannot extend a built-in class, or give a subclass fields');
            Object.setPrototypeOf(members,parent.prototype);Object.setPrototypeOf(made,parent)}
            for(var each of statics)made[each.key]=each.get.call(made);
            return made})""".replace("\n", "");

    private final Edits edits;
    private final Matcher tokens;
    private MatchResult token;

    private Classes(String text, int at) {
        edits = new Edits(text);
        tokens = TOKEN.matcher(text).region(at, text.length());
        token = read();
    }

    /** The text with the class that starts {@code at} rewritten. Lines keep their numbers. */
    static String rewrite(String text, int at) {
        String before = text.substring(0, at).stripTrailing();
        boolean isValue = before.matches("(?s).*([=(\\[,:?|&>]|\\bnew|\\breturn)");
        return new Classes(text, at).rewrite(isValue);
    }

    private String rewrite(boolean isValue) {
        int start = token.start(1);
        replace("");
        String name = is("{") || is("extends") ? "" : token.group(1);
        if (!name.isEmpty()) {
            replace("");
        }
        edits.open(start, (isValue ? "(" : "let " + name + "=") + BUILD + "(");
        if (is("extends")) {
            replace("");
            skipTo("{");
            replace(",{");
        } else {
            expect("{");
            replace("null,{");
        }
        while (!is("}")) {
            member();
        }
        edits.replace(token.start(1), "}", isValue ? "}))" : "});");
        return edits.applied();
    }

    private void member() {
        if (is(";")) {
            replace("");
            return;
        }
        String mark = is("static") ? "$static$" : "";
        if (!mark.isEmpty()) {
            replace("");
        }
        int name = token.start(1);
        boolean modifier = is("get") || is("set") || is("*");
        token = read();
        if (modifier && !is("(")) {
            name = token.start(1);
            token = read();
        }
        if (is("(")) {
            edits.open(name, mark);
            skipTo("{");
            token = read();
            skipTo("}");
            replace("},");
        } else if (is("=")) {
            edits.open(name, mark + "$field$");
            replace("(){return(");
            skipTo(";");
            replace(")},");
        } else {
            expect(";");
            edits.open(name, mark + "$field$");
            replace("(){},");
        }
    }

    /** Moves to the next {@code wanted} outside any brackets, rewriting calls of {@code super} on the way. */
    private void skipTo(String wanted) {
        for (int depth = 0; depth > 0 || !is(wanted); ) {
            depth += is("(") || is("[") || is("{") ? 1 : is(")") || is("]") || is("}") ? -1 : 0;
            boolean isSuper = is("super");
            if (depth < 0) {
                expect(wanted);
            }
            token = read();
            if (isSuper && is("(")) {
                replace(".constructor.call(this,");
                depth++;
            }
        }
    }

    private boolean is(String text) {
        return token.group(1).equals(text);
    }

    private void expect(String text) {
        if (!is(text)) {
            throw new Syntax.Fault(
                    "the JavaScript engine cannot read this class. It expected " + text + " here", token.start(1));
        }
    }

    private void replace(String text) {
        edits.replace(token.start(1), token.group(1), text);
        token = read();
    }

    private MatchResult read() {
        if (!tokens.find()) {
            throw new Syntax.Fault("syntax error: a class has no end", tokens.regionStart());
        }
        return tokens.toMatchResult();
    }
}
