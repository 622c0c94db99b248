package orrery.language.skeleton.compile;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Names;
import orrery.core.input.Problems;
import orrery.core.units.Dimension;
import orrery.language.expr.Expression;
import orrery.language.expr.Term;
import orrery.language.expr.Value;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.skeleton.program.CompiledSkeleton;
import orrery.language.skeleton.program.Declarations;
import orrery.language.skeleton.program.Instruction;
import orrery.language.skeleton.program.OpPayload;
import orrery.language.skeleton.program.Operand;
import orrery.language.skeleton.program.Share;
import orrery.language.skeleton.program.Variables;
import orrery.language.skeleton.spec.FieldRange;
import orrery.language.skeleton.spec.NamedParts;
import orrery.language.skeleton.spec.SkeletonSpec;
import orrery.language.skeleton.spec.Step;

/** Checks steps and lays them out as instructions. It goes on after a mistake, to find the others. */
public final class Compiler {
    /** The rounds that the progress bar assumes for a loop whose count is not constant. */
    private static final int GUESSED_ROUNDS = 16;

    /** What the program is compiled for. */
    public enum Purpose {
        /** To find mistakes, also in the steps that no rank takes. */
        CHECK,
        /** To walk through a rank at a time. Items on demand are then shared evenly. */
        SKIM,
        /** To run in time order. Steps that no rank takes are passed over, since they have been checked. */
        RUN
    }

    private final Context context;
    private final Map<String, NamedParts.Block> blocks;
    private final ActionCompiler actions;
    private final Problems problems;
    private final List<String> phases = new ArrayList<>(List.of(OpStream.NO_PHASE));
    private final Map<String, Integer> phaseNumbers = new HashMap<>(Map.of(OpStream.NO_PHASE, 0));
    private final List<String> files = new ArrayList<>();
    private final Purpose purpose;
    private int phase;

    /** The ops so far in the body being compiled, roughly. */
    private double weight;

    private Compiler(SkeletonSpec spec, Declarations declarations, Purpose purpose, Problems problems) {
        context = new Context(declarations);
        actions = new ActionCompiler(spec, context, problems);
        blocks = BlockCalls.check(spec, problems) ? spec.definitions().blocks() : Map.of();
        this.problems = problems;
        this.purpose = purpose;
    }

    public static CompiledSkeleton compile(
            SkeletonSpec spec, Declarations declarations, Purpose purpose, Problems problems) {
        Compiler compiler = new Compiler(spec, declarations, purpose, problems);
        List<Instruction> code = new ArrayList<>();
        compiler.steps(spec.steps(), code);
        compiler.place(code, null);
        code.add(new Instruction.End());
        Variables variables = compiler.context.variables;
        boolean random = false;
        for (Operand operand : compiler.context.operands) {
            random |= operand.term.isRandom();
            operand.code = variables.bind(operand.term);
            operand.slot = operand.code.variableNumber();
        }
        return new CompiledSkeleton(code, variables, List.copyOf(compiler.phases), compiler.files, random);
    }

    private void steps(List<Step> steps, List<Instruction> code) {
        for (Step step : steps) {
            Expression when = step.when();
            Operand guard = when == null ? Operand.ONE : operand("when", when, FieldRange.ANY);
            if (purpose == Purpose.RUN && guard.known && guard.constant == 0) {
                continue;
            }
            double before = weight;
            int known = phases.size();
            List<Instruction> own = new ArrayList<>();
            step(step, own);
            if (guard.known && guard.constant == 0) {
                weight = before;
                while (phases.size() > known) {
                    phaseNumbers.remove(phases.remove(phases.size() - 1));
                }
            } else {
                if (!guard.known) {
                    // A loop may jump back to the first instruction of its body, but never to the first of its own.
                    if (own.isEmpty() || !own.get(0).guard.known) {
                        own.add(0, new Instruction.Guard());
                    }
                    own.get(0).guard = guard;
                    own.get(0).skip = own.size() - 1;
                }
                for (Instruction instruction : own) {
                    instruction.position =
                            instruction.loop == null ? Math.max(before, instruction.position) : instruction.position;
                }
                code.addAll(own);
            }
        }
    }

    private void step(Step step, List<Instruction> code) {
        if (step instanceof Step.Action action) {
            actions.compile(action, phase, line(step), code);
            weight++;
        } else if (step instanceof Step.Repeat repeat) {
            countedLoop(repeat, operand("repeat", repeat.count(), FieldRange.COUNT), repeat.as(), null, code);
        } else if (step instanceof Step.ForEach each) {
            forEach(each, code);
        } else if (step instanceof Step.Let let) {
            let(let, code);
        } else if (step instanceof Step.BlockCall call) {
            call(call, code);
        } else if (step instanceof Step.Phase named) {
            int outer = phase;
            phase = phaseNumbers.computeIfAbsent(named.name(), name -> phases.size());
            if (phase == phases.size()) {
                phases.add(named.name());
            }
            steps(named.steps(), code);
            phase = outer;
        }
    }

    private void let(Step.Let let, List<Instruction> code) {
        context.enterBlock();
        let.values().forEach((name, source) -> bind(name, source, () -> snapshot(source.check(context), code)));
        steps(let.steps(), code);
        context.leaveBlock();
    }

    private void bind(String name, Expression source, Supplier<Value> value) {
        try {
            context.bind(name, value.get(), source.location());
        } catch (InputException e) {
            problems.addAll(e);
            context.poison(name, e);
        }
    }

    /** Writes the block's steps out in place, so a call costs nothing when it runs. Wrong calls have been reported. */
    private void call(Step.BlockCall call, List<Instruction> code) {
        NamedParts.Block block = blocks.get(call.block());
        if (block == null || !BlockCalls.missing(call, block).isEmpty()) {
            return;
        }
        context.enterBlock();
        try {
            Map<String, Value> given = new HashMap<>();
            call.arguments().forEach((name, source) -> given.put(name, argument(source, code)));
            context.apart(() -> {
                call.arguments().forEach((name, source) -> bind(name, source, () -> requireNonNull(given.get(name))));
                block.defaults().forEach((name, source) -> {
                    if (!given.containsKey(name)) {
                        bind(name, source, () -> argument(source, code));
                    }
                });
                steps(block.steps(), code);
            });
        } catch (InputException e) {
            problems.addAll(e);
        }
        context.leaveBlock();
    }

    /** A name that stands for nothing is a word, such as that of a communicator or a precision. */
    private Value argument(Expression source, List<Instruction> code) {
        String text = source.text().strip();
        if (Expression.isName(text) && context.find(text) == null) {
            return new Value.Word(
                    text, "The call at " + source.location() + " gives it. " + Names.suggest(text, context.names()));
        }
        return snapshot(source.check(context), code);
    }

    private Value snapshot(Value value, List<Instruction> code) {
        if (value instanceof Value.Sequence sequence) {
            return new Value.Sequence(
                    sequence.items().stream().map(item -> snapshot(item, code)).toList());
        }
        return value instanceof Value.Quantity quantity
                ? new Value.Quantity(context.snapshot(quantity.term(), code), quantity.dimension())
                : value;
    }

    private void forEach(Step.ForEach each, List<Instruction> code) {
        Map<String, Share> shares = context.declarations.shares;
        Share share = shares.get(each.items());
        if (share == null) {
            problems.add(
                    each.location(),
                    "for_each names " + Names.quote(each.items()) + ", which is not among the workload's items",
                    shares.isEmpty()
                            ? "Declare it, as in items: {" + each.items() + ": {count: 100}}."
                            : Names.suggest(each.items(), shares.keySet()));
            countedLoop(each, Operand.ONE, each.as(), null, code);
            return;
        }
        Operand held = context.internal(Term.variable(share.variable));
        if (share.varies() && !each.sameShare() && purpose != Purpose.SKIM) {
            loopOnDemand(each, share, held, code);
        } else {
            share.remembers |= each.as() != null;
            countedLoop(each, held, each.as(), share, code);
        }
    }

    private void countedLoop(
            Step step, Operand count, @Nullable String as, @Nullable Share share, List<Instruction> code) {
        Context.Loop loop = context.enterLoop();
        Operand counter = context.internal(context.variable(null));
        Instruction.Enter enter =
                new Instruction.Enter(count, counter, count.known ? count : context.internal(context.variable(null)));
        List<Instruction> body = new ArrayList<>();
        Term named = counter.term;
        if (share != null && as != null) {
            named = context.variable(null);
            body.add(new Instruction.HeldItem(share, counter, context.internal(named)));
        }
        body(step, as, named, enter, body);
        context.leaveLoop();
        enter.jump = body.size() + 1;
        code.addAll(loop.preamble());
        code.add(enter);
        code.addAll(body);
        code.add(new Instruction.Next(enter, as != null, -body.size() - 1, line(step)));
    }

    private void loopOnDemand(Step.ForEach each, Share share, Operand held, List<Instruction> code) {
        Context.Loop loop = context.enterLoop();
        Instruction.StartRound start = new Instruction.StartRound(
                context.internal(context.variable(null)), context.internal(context.lasting()), line(each));
        Instruction ask = new Instruction.Emit(
                OpKind.TAKE_ITEM, new OpPayload.Ask(share), null, new OpPayload.Bound[0], phase, line(each));
        Instruction.Take take = new Instruction.Take(share, start, context.internal(context.variable(null)), held);
        List<Instruction> body = new ArrayList<>(List.of(ask, take));
        body(each, each.as(), take.item.term, new Instruction.Enter(Operand.ZERO, Operand.ZERO, Operand.ZERO), body);
        context.leaveLoop();
        take.jump = body.size() - 1;
        // How far such a loop has come is not the rank's to know, so progress stands still in it.
        for (Instruction instruction : body) {
            instruction.loop = null;
            instruction.position = 0;
        }
        code.addAll(loop.preamble());
        code.add(start);
        code.addAll(body);
        code.add(new Instruction.Jump(-body.size() - 1));
    }

    private void body(Step step, @Nullable String as, Term named, Instruction.Enter enter, List<Instruction> body) {
        try {
            if (as != null) {
                context.bind(as, new Value.Quantity(named, Dimension.NONE), step.location());
            }
        } catch (InputException e) {
            problems.addAll(e);
        }
        double before = weight;
        weight = 0;
        steps(step.steps(), body);
        place(body, enter);
        enter.extent = weight * (enter.count.known && enter.count.constant > 0 ? enter.count.constant : GUESSED_ROUNDS);
        weight = before + enter.extent;
    }

    /** Turns the weights of a finished body into parts of it. */
    private void place(List<Instruction> body, Instruction.@Nullable Enter enter) {
        for (Instruction instruction : body) {
            if (instruction.loop == null) {
                instruction.loop = enter;
                instruction.position /= Math.max(1, weight);
                if (instruction instanceof Instruction.Enter inner) {
                    inner.extent /= Math.max(1, weight);
                }
            }
        }
    }

    /** The step's file and line as one number, which {@link CompiledSkeleton#locate} takes apart. */
    private long line(Step step) {
        if (!files.contains(step.location().file())) {
            files.add(step.location().file());
        }
        return (long) files.indexOf(step.location().file()) << CompiledSkeleton.LINE_BITS
                | step.location().line();
    }

    private Operand operand(String what, Expression source, FieldRange range) {
        try {
            return context.operand(what, source, range);
        } catch (InputException e) {
            problems.addAll(e);
            return Operand.ONE;
        }
    }
}
