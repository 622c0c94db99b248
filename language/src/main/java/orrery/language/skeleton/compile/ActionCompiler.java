package orrery.language.skeleton.compile;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Names;
import orrery.core.input.Problems;
import orrery.core.units.Dimension;
import orrery.language.expr.Expression;
import orrery.language.expr.Operator;
import orrery.language.expr.Term;
import orrery.language.expr.Value;
import orrery.language.ops.Collective;
import orrery.language.ops.OpKind;
import orrery.language.skeleton.program.Groups;
import orrery.language.skeleton.program.Instruction;
import orrery.language.skeleton.program.OpPayload;
import orrery.language.skeleton.program.Operand;
import orrery.language.skeleton.program.Variables;
import orrery.language.skeleton.spec.Binding;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.FieldRange;
import orrery.language.skeleton.spec.SkeletonSpec;
import orrery.language.skeleton.spec.Step;
import orrery.language.skeleton.spec.Verb;

/** Checks the fields of the steps that become ops. */
final class ActionCompiler {
    private static final String WORLD = "world";

    private final Context context;
    private final Problems problems;
    private final Handles requests = new Handles("request", FieldRange.INDEX);
    private final Handles events = new Handles("event", FieldRange.SMALL_INDEX);
    private final Term peer;
    private final List<OpPayload.PeerSizes> evenExchanges = new ArrayList<>();
    private boolean hasUnevenExchange;

    ActionCompiler(SkeletonSpec spec, Context context, Problems problems) {
        this.context = context;
        this.problems = problems;
        peer = context.lasting();
        declareHandles(spec.steps());
        spec.definitions().blocks().values().forEach(block -> declareHandles(block.steps()));
    }

    private void declareHandles(List<Step> steps) {
        for (Step step : steps) {
            if (step instanceof Step.Action action) {
                Expression request = action.fields().get(Field.REQUEST);
                Expression record = action.fields().get(Field.RECORD);
                if (request != null
                        && (action.verb().fields().contains(Field.COMM)
                                || action.verb().kind().opensRequest())) {
                    requests.declare(request);
                }
                if (record != null) {
                    events.declare(record);
                }
            }
            declareHandles(step.steps());
        }
    }

    /** Adds the step's instruction first, and then any that keep count for it. */
    void compile(Step.Action action, int phase, long line, List<Instruction> code) {
        CheckedFields fields = new CheckedFields(action.verb());
        Term visit = context.lasting();
        int first = context.operands.size();
        context.enterBlock();
        context.offer("visit", visit);
        for (Field field : Field.values()) {
            Expression source = action.fields().get(field);
            try {
                if (source != null) {
                    field(action, field, source, fields);
                }
            } catch (InputException e) {
                problems.addAll(e);
            }
        }
        fields.accesses = accesses(action);
        context.leaveBlock();
        checkTogether(action);
        code.add(fields.instruction(phase, line));
        for (Operand operand : context.operands.subList(first, context.operands.size())) {
            if (Variables.any(operand.term, variable -> variable == visit.variableNumber())) {
                code.add(context.assignment(visit, Term.of(Operator.ADD, visit, Term.constant(1))));
                break;
            }
        }
    }

    private void field(Step.Action action, Field field, Expression source, CheckedFields to) {
        String key = field.key();
        Verb verb = action.verb();
        switch (field) {
            case COMPUTE -> work(source, to);
            case TO, ROOT -> to.operands.put(field, index(key, source, false));
            case FROM, RECV_TAG ->
                to.operands.put(
                        field, index(key, source, !verb.isGpu() && !verb.kind().isOneSided()));
            case TAG ->
                to.operands.put(
                        field,
                        index(key, source, !verb.isGpu() && !verb.fields().contains(Field.TO)));
            case SIZE, RECV_SIZE -> {
                OpPayload.PeerSizes sizes = verb.hasSizePerRank() ? peerSizes(action, key, source) : null;
                if (sizes == null) {
                    to.operands.put(field, context.operand(key, source, field.range()));
                } else {
                    to.sizes.put(field, sizes);
                }
            }
            case SYNCHRONOUS -> to.operands.put(field, flag(key, source));
            case REQUEST -> to.operands.put(field, requests.one(source, context));
            case REQUESTS -> to.lists.put(field, new OpPayload.OperandList(requests.list(source, context)));
            case COMM -> to.groups = communicator(source);
            case BUFFER -> to.gpuBuffer = buffer(source);
            case RECORD -> to.operands.put(field, events.one(source, context));
            case MATMUL, ATTENTION -> to.lists.put(field, extents(field, source));
            case AFTER -> to.lists.put(field, new OpPayload.OperandList(events.list(source, context)));
            default -> to.operands.put(field, asDeclared(field, source));
        }
    }

    /** A field of which its declaration says all. */
    private Operand asDeclared(Field field, Expression source) {
        Binding binding = field.binding();
        return switch (binding == null ? Binding.Form.NUMBER : binding.form()) {
            case NUMBER -> context.operand(field.key(), source, field.range());
            case FLAG -> flag(field.key(), source);
            case CHOICE -> choice(field.key(), source, requireNonNull(binding).words());
        };
    }

    private OpPayload.OperandList extents(Field field, Expression source) {
        Value value = source.check(context);
        int count = value instanceof Value.Sequence sequence ? sequence.items().size() : 1;
        if (count != 4 && (count != 3 || field != Field.MATMUL)) {
            throw new InputException(
                    source.location(), field.key() + " can't be " + source.quoted(), "Give a list. " + field.help());
        }
        Operand[] extents = new Operand[count];
        for (int i = 0; i < count; i++) {
            String what = "item " + (i + 1) + " of " + field.key();
            extents[i] = context.operand(
                    what, source, field.range(), source.item(value, Term.constant(i), Dimension.NONE, what));
        }
        return new OpPayload.OperandList(extents);
    }

    private Operand choice(String key, Expression source, List<String> words) {
        String word = context.word(source);
        int index = words.indexOf(Names.fold(word));
        if (index < 0) {
            throw new InputException(
                    source.location(), key + " can't be " + Names.quote(word), Names.suggest(word, words));
        }
        return Operand.of(index);
    }

    private void work(Expression source, CheckedFields to) {
        Value value = source.check(context);
        if (value instanceof Value.Quantity quantity && quantity.dimension().equals(Dimension.FLOP)) {
            to.operands.put(Field.FLOP, context.operand("compute", source, FieldRange.FLOP, quantity.term()));
        } else if (value instanceof Value.Quantity quantity && !quantity.fits(Dimension.TIME)) {
            throw new InputException(
                    source.location(),
                    "compute must be a time or an amount of flop, but " + source.quoted() + " is " + value.describe(),
                    "Write it like 20 ms or 2 Gflop.");
        } else {
            Term time = source.require(value, Dimension.TIME, "compute");
            to.operands.put(Field.TIME, context.operand("compute", source, FieldRange.TIME, time));
        }
    }

    private Operand index(String key, Expression source, boolean mayBeAny) {
        if (!context.word(source).equalsIgnoreCase("any")) {
            return context.operand(key, source, FieldRange.INDEX);
        }
        if (!mayBeAny) {
            throw new InputException(
                    source.location(), key + " can't be any here", "Only the from and tag of an MPI receive can.");
        }
        return Operand.MINUS_ONE;
    }

    private Operand flag(String key, Expression source) {
        return switch (context.find(source.text()) instanceof Value.Quantity ? "" : Names.fold(context.word(source))) {
            case "yes", "on" -> Operand.ONE;
            case "no", "off" -> Operand.ZERO;
            default -> context.operand(key, source, FieldRange.ANY);
        };
    }

    private boolean buffer(Expression source) {
        String text = source.text().strip();
        String word = text.endsWith("]")
                ? context.declarations.facts.parameters.word(source, "buffer")
                : context.word(source);
        boolean gpu = word.equalsIgnoreCase("gpu");
        if (!gpu && !word.equalsIgnoreCase("host")) {
            throw new InputException(source.location(), "buffer can't be " + Names.quote(word), "Write host or gpu.");
        }
        return gpu;
    }

    private @Nullable Groups communicator(Expression source) {
        Map<String, Groups> declared = context.declarations.communicators;
        String name = declared.containsKey(source.text()) ? source.text() : context.word(source);
        if (!declared.containsKey(name) && !name.equalsIgnoreCase(WORLD)) {
            throw new InputException(
                    source.location(),
                    "unknown communicator " + Names.quote(name),
                    declared.isEmpty()
                            ? "Declare it in the workload, as in communicators: {row: {color: rank // 4}}."
                            : Names.suggest(name, declared.keySet()));
        }
        return declared.get(name);
    }

    /** Null if the step gives only the caller's own block. */
    private OpPayload.@Nullable PeerSizes peerSizes(Step.Action action, String key, Expression source) {
        context.bind("peer", new Value.Quantity(peer, Dimension.NONE), source.location());
        Value value = source.check(context);
        int listed = value instanceof Value.Sequence sequence ? sequence.items().size() : -1;
        Term size = listed < 0
                ? source.require(value, Dimension.BYTES, key)
                : source.item(value, peer, Dimension.BYTES, key);
        Collective collective = action.verb().collective();
        boolean alike = listed < 0 && !Variables.any(size, variable -> variable == peer.variableNumber());

        if (alike && collective != Collective.ALLTOALLV) {
            boolean everyRank = action.when() == null && !action.fields().containsKey(Field.COMM);
            if (collective != Collective.GATHERV
                    && (everyRank || collective == Collective.ALLGATHERV)
                    && context.variables.isPerRank(size)) {
                throw new InputException(
                        source.location(),
                        "the size of " + action.verb().key() + " must give every rank's block, but " + source.quoted()
                                + " gives only the caller's",
                        "Write it over peer, which stands for each rank in turn, or as a list.");
            }
            if (collective == Collective.GATHERV || collective == Collective.REDUCE_SCATTER) {
                return null;
            }
        }
        boolean fixed = !size.isRandom() && !Variables.any(size, variable -> variable != peer.variableNumber());
        OpPayload.PeerSizes sizes = new OpPayload.PeerSizes(
                context.operand(key, source, FieldRange.SIZE, size), context.internal(peer), listed, fixed);
        if (collective == Collective.ALLTOALLV && !action.verb().isGpu()) {
            noteExchange(sizes, alike && !size.isRandom() && !action.fields().containsKey(Field.RECV_SIZE));
        }
        return sizes;
    }

    /** The ranks of one alltoallv may come to it by different steps, so a single size will do only if it does in all. */
    private void noteExchange(OpPayload.PeerSizes sizes, boolean even) {
        hasUnevenExchange |= !even;
        sizes.single = true;
        evenExchanges.add(sizes);
        if (hasUnevenExchange) {
            evenExchanges.forEach(each -> each.single = false);
            evenExchanges.clear();
        }
    }

    private OpPayload.@Nullable OperandList accesses(Step.Action action) {
        if (action.accesses().isEmpty()) {
            return null;
        }
        List<String> names = context.declarations.variableNames();
        Operand[] counts = new Operand[names.size()];
        Arrays.fill(counts, Operand.ZERO);
        action.accesses().forEach((name, count) -> {
            try {
                if (!names.contains(name)) {
                    throw new InputException(
                            count.location(),
                            Names.quote(name) + " is not among the workload's variables",
                            names.isEmpty()
                                    ? "Declare it, as in variables: {grid: {level: task, size: 10 MB}}."
                                    : Names.suggest(name, names));
                }
                counts[names.indexOf(name)] = context.operand("accesses to " + name, count, FieldRange.AMOUNT);
            } catch (InputException e) {
                problems.addAll(e);
            }
        });
        return new OpPayload.OperandList(counts);
    }

    /** The rules that concern several fields. */
    private void checkTogether(Step.Action action) {
        Set<Field> given = action.fields().keySet();
        Verb verb = action.verb();
        if (verb.kind() == OpKind.KERNEL) {
            checkKernel(action, given);
        }
        if (verb.kind() == OpKind.COMPUTE && given.isEmpty()) {
            problems.add(action.location(), "compute has no value", "Write it like compute: 20 ms.");
        }
        if (given.contains(Field.COMPUTE) && (given.contains(Field.TIME) || given.contains(Field.FLOP))) {
            problems.add(action.location(), "the work is given twice", "Keep compute, or time and flop.");
        }
        if (verb.kind() == OpKind.GPU_WAIT && given.contains(Field.STREAM) && given.contains(Field.AFTER)) {
            problems.add(action.location(), "gpu_wait waits for a stream or for events, not both", "Write two steps.");
        }
    }

    private void checkKernel(Step.Action action, Set<Field> given) {
        int ways = (given.contains(Field.TIME) ? 1 : 0)
                + (given.contains(Field.FLOP) || given.contains(Field.BYTES) ? 1 : 0)
                + (given.contains(Field.MATMUL) ? 1 : 0)
                + (given.contains(Field.ATTENTION) ? 1 : 0);
        if (ways != 1) {
            problems.add(
                    action.location(),
                    "a kernel is given either as a time or as flop and bytes, or else by one shape",
                    "Write {time: 2 ms}, {flop: 5 Gflop, bytes: 80 MB}, or {matmul: [4096, 4096, 1024], precision: bf16}.");
        } else if (!given.contains(Field.ATTENTION)
                && (given.contains(Field.CAUSAL) || given.contains(Field.BACKWARD))) {
            problems.add(
                    action.location(),
                    "only attention can be causal or backward",
                    "Remove them. A product's backward pass is two more products.");
        }
    }
}
