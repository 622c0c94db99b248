package orrery.language.skeleton.compile;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.units.Dimension;
import orrery.language.expr.Expression;
import orrery.language.expr.Parameters;
import orrery.language.expr.Scope;
import orrery.language.expr.Term;
import orrery.language.expr.Value;
import orrery.language.skeleton.program.Declarations;
import orrery.language.skeleton.program.Instruction;
import orrery.language.skeleton.program.Operand;
import orrery.language.skeleton.program.Variables;
import orrery.language.skeleton.spec.FieldRange;

/**
 * Where the compiler stands: the names in scope and the loops around. It hoists each part of an expression to just before
 * the outermost loop that does not change it.
 */
final class Context implements Scope {
    /** What all ranks may spend on the hoisted values of one loop. Beyond it, values are computed where they are used. */
    private static final int HOISTED_SLOTS = 1 << 24;

    private static final int FEWEST_HOISTED = 24;

    /** On more ranks than this even the fewest are dear, so a cheap term gets no slot. */
    private static final int MANY_RANKS = HOISTED_SLOTS / FEWEST_HOISTED;

    /** A loop being compiled, with the values to compute before it starts. */
    record Loop(Variables.Block block, Map<Term, Term> hoisted, List<Instruction> preamble) {}

    final Declarations declarations;
    final Variables variables;
    final List<Operand> operands = new ArrayList<>();
    private final List<Loop> loops = new ArrayList<>();
    private Deque<Map<String, Value>> bound = new ArrayDeque<>();
    private final Map<String, InputException> wrong = new HashMap<>();
    private Variables.Block block;

    Context(Declarations declarations) {
        this.declarations = declarations;
        variables = new Variables(declarations);
        block = variables.root;
    }

    @Override
    public @Nullable Value find(String name) {
        for (Map<String, Value> names : bound) {
            if (names.containsKey(name)) {
                return names.get(name);
            }
        }
        Value value = declarations.facts.find(name);
        if (value == null && wrong.containsKey(name)) {
            throw wrong.get(name);
        }
        return value;
    }

    /** Makes each use of a name that could not be bound repeat that mistake, and not add another. */
    void poison(String name, InputException mistake) {
        wrong.put(name, mistake);
    }

    /** Binds a name that only some steps have, unless the user has given it a meaning. */
    void offer(String name, Term variable) {
        if (!declarations.facts.knows(name) && bound.stream().noneMatch(names -> names.containsKey(name))) {
            bound.element().put(name, new Value.Quantity(variable, Dimension.NONE));
        }
    }

    /** The word that a name or a choice stands for; else the text itself. */
    String word(Expression source) {
        String text = source.text().strip();
        Value value = text.startsWith("if(") ? source.check(this) : find(text);
        return value instanceof Value.Word word ? word.word() : text;
    }

    @Override
    public Collection<String> names() {
        List<String> names = new ArrayList<>();
        bound.forEach(each -> names.addAll(each.keySet()));
        names.addAll(declarations.facts.names());
        return names;
    }

    void enterBlock() {
        block = new Variables.Block(block);
        bound.push(new LinkedHashMap<>());
    }

    void leaveBlock() {
        block = requireNonNull(block.parent);
        bound.pop();
    }

    /** Compiles something that must not see the names around it. Its variables still live in the current block. */
    void apart(Runnable compiling) {
        Deque<Map<String, Value>> outer = bound;
        bound = new ArrayDeque<>(List.of(new LinkedHashMap<>()));
        compiling.run();
        bound = outer;
    }

    Loop enterLoop() {
        enterBlock();
        loops.add(new Loop(block, new HashMap<>(), new ArrayList<>()));
        return loops.get(loops.size() - 1);
    }

    void leaveLoop() {
        loops.remove(loops.size() - 1);
        leaveBlock();
    }

    /** Binds a name in the current block. */
    void bind(String name, Value value, Location location) {
        Parameters.requireName(name, location);
        if (declarations.facts.defines(name)) {
            throw new InputException(location, "'" + name + "' is a built-in name", "Choose another.");
        }
        bound.element().put(name, value);
    }

    /** A variable of the current block that changes with the innermost loop. */
    Term variable(@Nullable Term definition) {
        return variables.add(block, loops.size(), definition);
    }

    /** A variable that lasts as long as the rank, and may change at any step. It takes a slot only if it is used. */
    Term lasting() {
        return variables.add(variables.root, Variables.VOLATILE, null);
    }

    /** A constant or a variable with the term's present value. What computes it goes into {@code code} unless it is hoisted. */
    Term snapshot(Term term, List<Instruction> code) {
        Term rest = hoist(term);
        if (rest.isConstant() || (rest.isVariable() && variables.depth(rest) != Variables.VOLATILE)) {
            return rest;
        }
        Term variable = variable(rest);
        code.add(assignment(variable, rest));
        return variable;
    }

    Instruction assignment(Term variable, Term value) {
        return new Instruction.Assign(internal(variable), internal(value));
    }

    /** An operand that no user wrote, and whose range is not checked. */
    Operand internal(Term term) {
        return registered(new Operand("", Expression.of(""), FieldRange.ANY, term));
    }

    Operand operand(String what, Expression source, FieldRange range) {
        return operand(what, source, range, source.check(this, range.dimension, what));
    }

    Operand operand(String what, Expression source, FieldRange range, Term term) {
        Operand operand = new Operand(what, source, range, hoist(term));
        operand.drawn = variables.isDrawn(term);
        return registered(operand);
    }

    private Operand registered(Operand operand) {
        variables.reserve(operand.term);
        operands.add(operand);
        return operand;
    }

    private Term hoist(Term term) {
        return hoist(term, loops.size());
    }

    /** The term as it is left to evaluate inside {@code depth} loops. */
    private Term hoist(Term term, int depth) {
        if (term.isConstant() || term.isVariable()) {
            return term;
        }
        int needed = variables.depth(term);
        if (needed < depth && !(declarations.facts.ranks > MANY_RANKS && term.isCheap())) {
            Loop loop = loops.get(needed);
            Term variable = loop.hoisted.get(term);
            if (variable == null
                    && loop.hoisted.size() < Math.max(FEWEST_HOISTED, HOISTED_SLOTS / declarations.facts.ranks)) {
                Term value = term.map(operand -> hoist(operand, needed));
                variable = variables.add(loop.block, needed, value);
                loop.hoisted.put(term, variable);
                loop.preamble.add(assignment(variable, value));
            }
            if (variable != null) {
                return variable;
            }
        }
        return term.map(operand -> hoist(operand, depth));
    }
}
