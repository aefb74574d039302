package org.gatebeat.bytebeat;

import static org.gatebeat.circuit.Literal.FALSE;
import static org.gatebeat.circuit.Literal.TRUE;
import static org.gatebeat.circuit.Literal.not;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.gatebeat.bytebeat.Value.Fixed;
import org.gatebeat.bytebeat.Value.Items;
import org.gatebeat.bytebeat.Value.Text;
import org.gatebeat.bytebeat.Value.Truth;
import org.gatebeat.circuit.NetlistBuilder;
import org.gatebeat.circuit.Word;
import org.mozilla.javascript.Token;
import org.mozilla.javascript.ast.ArrayLiteral;
import org.mozilla.javascript.ast.Assignment;
import org.mozilla.javascript.ast.AstNode;
import org.mozilla.javascript.ast.ConditionalExpression;
import org.mozilla.javascript.ast.ElementGet;
import org.mozilla.javascript.ast.EmptyExpression;
import org.mozilla.javascript.ast.FunctionCall;
import org.mozilla.javascript.ast.FunctionNode;
import org.mozilla.javascript.ast.InfixExpression;
import org.mozilla.javascript.ast.KeywordLiteral;
import org.mozilla.javascript.ast.Name;
import org.mozilla.javascript.ast.NumberLiteral;
import org.mozilla.javascript.ast.ParenthesizedExpression;
import org.mozilla.javascript.ast.PropertyGet;
import org.mozilla.javascript.ast.StringLiteral;
import org.mozilla.javascript.ast.TemplateCharacters;
import org.mozilla.javascript.ast.TemplateLiteral;
import org.mozilla.javascript.ast.UnaryExpression;
import org.mozilla.javascript.ast.UpdateExpression;

/** Walks Rhino's syntax tree in JavaScript's order of evaluation, building gates for what it meets. */
final class Translator {
    private static final Map<Integer, Integer> COMPOUND_ASSIGNMENTS = Map.ofEntries(
            Map.entry(Token.ASSIGN_BITOR, Token.BITOR),
            Map.entry(Token.ASSIGN_BITXOR, Token.BITXOR),
            Map.entry(Token.ASSIGN_BITAND, Token.BITAND),
            Map.entry(Token.ASSIGN_LSH, Token.LSH),
            Map.entry(Token.ASSIGN_RSH, Token.RSH),
            Map.entry(Token.ASSIGN_URSH, Token.URSH),
            Map.entry(Token.ASSIGN_ADD, Token.ADD),
            Map.entry(Token.ASSIGN_SUB, Token.SUB),
            Map.entry(Token.ASSIGN_MUL, Token.MUL),
            Map.entry(Token.ASSIGN_DIV, Token.DIV),
            Map.entry(Token.ASSIGN_MOD, Token.MOD),
            Map.entry(Token.ASSIGN_EXP, Token.EXP));

    private final Arithmetic math;
    private final Operators operators;
    private final Builtins builtins;

    /** The variables that are certain to have been set for this sample. */
    private Map<String, Value> variables = new HashMap<>();

    /** The names that may have been set, and so may no longer mean members of Math. */
    private final Set<String> assigned = new HashSet<>();

    Translator(NetlistBuilder logic, Arithmetic math) {
        this.math = math;
        operators = new Operators(logic, math);
        builtins = new Builtins(logic, math);
        variables.put(Source.TIME, Fixed.whole(Word.unsigned(logic.inputs())));
    }

    Value translate(AstNode node) {
        try {
            return switch (node) {
                case ParenthesizedExpression inner -> translate(inner.getExpression());
                case NumberLiteral number -> math.constant(number.getNumber());
                case StringLiteral string -> new Text(string.getValue());
                case TemplateLiteral template
                when template.getElements().size() == 1
                        && template.getElements().getFirst() instanceof TemplateCharacters letters ->
                    new Text(letters.getValue());
                case KeywordLiteral word
                when word.isBooleanLiteral() -> new Truth(word.getType() == Token.TRUE ? TRUE : FALSE);
                case EmptyExpression _ -> Value.MISSING;
                case ArrayLiteral array ->
                    new Items(array.getElements().stream().map(this::translate).toList());
                case Name name -> read(name.getIdentifier());
                case Assignment assignment -> assign(assignment);
                case PropertyGet member when member.getType() == Token.GETPROP -> member(member);
                case ElementGet element
                when element.getType() == Token.GETELEM ->
                    builtins.element(translate(element.getTarget()), translate(element.getElement()));
                case FunctionCall call when call.getType() == Token.CALL -> call(call);
                case UnaryExpression unary -> operators.unary(unary.getType(), translate(unary.getOperand()));
                case ConditionalExpression choice ->
                    branch(
                            math.isTrue(translate(choice.getTestExpression())),
                            () -> translate(choice.getFalseExpression()),
                            () -> translate(choice.getTrueExpression()));
                case InfixExpression infix -> infix(infix);
                case UpdateExpression _ -> throw new Inexact("++ or --, which keeps state");
                case FunctionNode _ -> throw new Inexact("a function");
                default -> throw new Inexact("this construct");
            };
        } catch (Inexact refusal) {
            throw refusal.at(node);
        }
    }

    private Value infix(InfixExpression infix) {
        Value left = translate(infix.getLeft());
        Supplier<Value> right = () -> translate(infix.getRight());
        return switch (infix.getType()) {
            case Token.COMMA -> right.get();
            case Token.AND -> branch(math.isTrue(left), () -> left, right);
            case Token.OR -> branch(not(math.isTrue(left)), () -> left, right);
            default -> operators.binary(infix.getType(), left, right.get(), infix);
        };
    }

    private Value branch(int condition, Supplier<Value> low, Supplier<Value> high) {
        if (condition == FALSE || condition == TRUE) {
            return (condition == TRUE ? high : low).get();
        }
        math.spend(variables.size());
        Map<String, Value> before = variables;
        variables = new HashMap<>(before);
        Value lowValue = low.get();
        Map<String, Value> afterLow = variables;
        variables = before;
        Value highValue = high.get();
        variables.keySet().retainAll(afterLow.keySet());
        afterLow.forEach((name, ifLow) ->
                variables.computeIfPresent(name, (_, ifHigh) -> math.choose(condition, ifLow, ifHigh)));
        return math.choose(condition, lowValue, highValue);
    }

    private Value read(String name) {
        Value value = variables.get(name);
        if (value != null) {
            return value;
        }
        return builtins.constant(name)
                .filter(_ -> !assigned.contains(name))
                .orElseThrow(() -> new Inexact("state, since " + name + " is read before it is set"));
    }

    private Value assign(Assignment assignment) {
        Integer operator = COMPOUND_ASSIGNMENTS.get(assignment.getType());
        if (!(assignment.getLeft() instanceof Name target)
                || Source.FIXED_NAMES.contains(target.getIdentifier())
                || (operator == null && assignment.getType() != Token.ASSIGN)) {
            throw new Inexact("this assignment, which may keep state");
        }
        Value value = operator == null
                ? translate(assignment.getRight())
                : operators.binary(operator, translate(target), translate(assignment.getRight()), assignment);
        variables.put(target.getIdentifier(), value);
        assigned.add(target.getIdentifier());
        return value;
    }

    private Value member(PropertyGet member) {
        String name = member.getProperty().getIdentifier();
        if (isMath(member.getTarget())) {
            return builtins.constant(name).orElseThrow(() -> new Inexact("Math." + name + " as a value"));
        }
        if (name.equals("length")) {
            return builtins.length(translate(member.getTarget()));
        }
        throw new Inexact("the property " + name);
    }

    private Value call(FunctionCall call) {
        return switch (call.getTarget()) {
            case Name name
            when !assigned.contains(name.getIdentifier()) ->
                builtins.call(name.getIdentifier().equals("int") ? "floor" : name.getIdentifier(), arguments(call));
            case PropertyGet member
            when isMath(member.getTarget()) ->
                builtins.call(member.getProperty().getIdentifier(), arguments(call));
            case PropertyGet member
            when member.getProperty().getIdentifier().equals("charCodeAt") ->
                builtins.charCodeAt(translate(member.getTarget()), arguments(call));
            default -> throw new Inexact("this call");
        };
    }

    private List<Value> arguments(FunctionCall call) {
        return call.getArguments().stream().map(this::translate).toList();
    }

    private static boolean isMath(AstNode node) {
        return node instanceof Name name && name.getIdentifier().equals("Math");
    }
}
