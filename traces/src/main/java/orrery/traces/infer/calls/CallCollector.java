package orrery.traces.infer.calls;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.KernelShape;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.skeleton.spec.Binding;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.Verb;

/** Turns a stream's ops into calls, a rank at a time. */
final class CallCollector {
    private static final Argument ANY = new Argument.Word("any");

    private final OpStream stream;
    private final Recording.Source source;
    private final boolean everyTime;
    private final Op op = new Op();
    private final Map<Call, Call> shared = new HashMap<>();
    private final Map<Communicator, String> names = new HashMap<>();
    private final Map<String, List<List<Integer>>> groups = new LinkedHashMap<>();
    private final List<BitSet> named = new ArrayList<>();

    private Map<Field, Argument> arguments = Map.of();

    private boolean polls;

    CallCollector(OpStream stream, Recording.Source source, boolean everyTime) {
        this.source = source;
        this.stream = stream;
        this.everyTime = everyTime;
    }

    Map<String, List<List<Integer>>> communicators() {
        return groups;
    }

    boolean polls() {
        return polls;
    }

    RankCalls read(int rank) {
        RankCalls.Builder calls = new RankCalls.Builder();
        RequestNames requests = new RequestNames(calls.calls);

        String computing = null;
        long line = 0;
        while (source.next(rank, op)) {
            polls |= Polling.wasPolled(stream);

            String phase = stream.phases().get(op.phase);
            boolean computes = op.kind == OpKind.COMPUTE && op.bytes == 0;
            if (computing != null && (!computing.equals(phase) || (computes && everyTime))) {
                calls.add(share(Call.pause(computing)), 0, 0, line, 0);
                computing = null;
            }
            line = op.line;
            if (computes) {
                calls.compute(op);
                computing = phase;
            } else if (requests.note(op)) {
                Call call = call(rank, phase);
                calls.add(
                        share(call),
                        call.timed() ? op.time : 0,
                        call.arguments().containsKey(Field.DISPATCH) ? op.dispatch : 0,
                        line,
                        op.site);
                computing = null;
            }
        }
        calls.add(share(Call.pause(computing == null ? OpStream.NO_PHASE : computing)), 0, 0, line, 0);
        requests.name(this::share);
        return calls.build();
    }

    private Call share(Call call) {
        return shared.computeIfAbsent(call, same -> call);
    }

    private Call call(int rank, String phase) {
        if (op.kind == OpKind.TAKE_ITEM || (op.kind == OpKind.PARALLEL && op.accesses != null)) {
            throw new InputException(
                    stream.locate(rank, op.line),
                    "items on demand and accesses to variables can't be folded",
                    "This is a skeleton already; edit it instead.");
        }
        Verb verb = Verb.of(op.kind, op.collective);
        arguments = new EnumMap<>(Field.class);
        boolean talks = verb.isMessage();
        if (talks) {
            message(verb);
        } else if (verb.isCollective()) {
            collective(verb, rank);
        } else if (!verb.isGpu() && verb.fields().contains(Field.SIZE)) {
            amount(Field.SIZE, (double) op.bytes);
        } else if (op.kind == OpKind.COMPUTE || op.kind == OpKind.PARALLEL) {
            amount(Field.FLOP, op.flop);
            amount(Field.BYTES, (double) op.bytes);
        }
        if (verb.isGpu()) {
            gpu(verb);
        }
        boolean timed = verb.fields().contains(Field.TIME)
                && (op.time > 0
                        || arguments.isEmpty()
                        || (op.kind == OpKind.KERNEL
                                && !arguments.containsKey(Field.FLOP)
                                && KernelShape.of(op) == null));
        boundFields(verb);
        String site = verb.isGpu() ? stream.siteName(op.site) : "";
        return new Call(
                verb,
                phase,
                site,
                timed,
                arguments,
                talks && op.peer >= 0 ? op.comm.member(op.peer) : -1,
                verb.fields().contains(Field.TAG) ? op.tag : 0);
    }

    private void boundFields(Verb verb) {
        for (Field field : verb.fields()) {
            Binding binding = field.binding();
            if (binding != null && binding.form() == Binding.Form.NUMBER) {
                amount(field, binding.get(op));
            } else if (binding != null) {
                word(field, binding.text(binding.get(op)));
            }
        }
    }

    private void message(Verb verb) {
        boolean receives = !verb.fields().contains(Field.TO);
        index(receives ? Field.FROM : Field.TO, op.peer);
        if (verb.fields().contains(Field.TAG)) {
            index(Field.TAG, op.tag);
        }
        if (op.bytes != Op.UNKNOWN_SIZE && verb.fields().contains(Field.SIZE)) {
            amount(Field.SIZE, (double) op.bytes);
        }
        if (verb.fields().contains(Field.SYNCHRONOUS) && op.synchronous) {
            word(Field.SYNCHRONOUS, "true");
        }
        if (!receives && verb.fields().contains(Field.FROM)) {
            index(Field.FROM, op.source);
            if (verb.fields().contains(Field.RECV_TAG)) {
                index(Field.RECV_TAG, op.sourceTag);
            }
            if (op.receiveBytes != Op.UNKNOWN_SIZE) {
                amount(Field.RECV_SIZE, (double) op.receiveBytes);
            }
        }
        communicator();
    }

    private void collective(Verb verb, int rank) {
        if (op.collective.hasRoot()) {
            amount(Field.ROOT, op.root);
        }
        if (op.collective != Collective.BARRIER) {
            amount(Field.FLOP, verb.isGpu() ? 0 : op.flop);
            amount(Field.SIZE, (double) op.bytes);
        }
        // Only the root of a scatter needs every block, and the root of a gather learns them from the messages.
        boolean ownOnly = op.collective == Collective.GATHERV
                || (op.collective == Collective.SCATTERV && op.comm.member(op.root) != rank);
        if (verb.hasSizePerRank() && op.sizes != null && !ownOnly) {
            sizes(Field.SIZE, op.sizes);
        }
        if (op.collective == Collective.ALLTOALLV && op.receiveSizes != null) {
            sizes(Field.RECV_SIZE, op.receiveSizes);
        }
        communicator();
    }

    private void gpu(Verb verb) {
        if (op.kind != OpKind.GPU_WAIT || (op.stream != Op.ALL_STREAMS && (op.after == null || op.after.length == 0))) {
            word(Field.STREAM, Integer.toString(op.stream));
        }
        if (op.recorded && verb.fields().contains(Field.DISPATCH)) {
            word(Field.DISPATCH, "measured");
        }
        if (verb.fields().contains(Field.PINNED)) {
            amount(Field.SIZE, (double) op.bytes);
        }
        if (op.kind == OpKind.KERNEL && op.time == 0 && (op.flop > 0 || op.bytes > 0)) {
            amount(Field.FLOP, op.flop);
            amount(Field.BYTES, (double) op.bytes);
        }
        if (op.kind == OpKind.KERNEL) {
            extents(Field.MATMUL, op.matmul);
            extents(Field.ATTENTION, op.attention);
        }
        if (op.after != null && op.after.length > 0) {
            word(
                    Field.AFTER,
                    Arrays.stream(op.after).mapToObj(CallCollector::event).collect(Collectors.joining(", ", "[", "]")));
        }
        if (op.record != Op.NO_EVENT) {
            word(Field.RECORD, event(op.record));
        }
    }

    private void extents(Field field, double @Nullable [] sizes) {
        if (sizes != null) {
            word(
                    field,
                    Arrays.toString(Arrays.stream(sizes).mapToLong(Math::round).toArray()));
        }
    }

    private static String event(int number) {
        return "event[" + number + "]";
    }

    /** A communicator takes the first name that none of its members uses yet, so rows share one name and columns another. */
    private void communicator() {
        if (op.gpuBuffer && op.kind.hasBuffer()) {
            word(Field.BUFFER, "gpu");
        }
        if (op.comm.isWorld()) {
            return;
        }
        word(Field.COMM, names.computeIfAbsent(op.comm, comm -> {
            List<Integer> members =
                    IntStream.range(0, comm.size()).map(comm::member).boxed().toList();
            String name = NodeSteps.follows(comm, stream) ? comm.name() : freeName(members);
            groups.computeIfAbsent(name, key -> new ArrayList<>()).add(members);
            return name;
        }));
    }

    private String freeName(List<Integer> members) {
        int number = 0;
        while (number < named.size() && members.stream().anyMatch(named.get(number)::get)) {
            number++;
        }
        if (number == named.size()) {
            named.add(new BitSet());
        }
        members.forEach(named.get(number)::set);
        return "comm" + (number + 1);
    }

    private void sizes(Field field, long[] sizes) {
        if (Arrays.stream(sizes).allMatch(size -> size == sizes[0])) {
            amount(field, (double) sizes[0]);
        } else {
            arguments.put(field, new Argument.Sizes(Arrays.stream(sizes).boxed().toList()));
        }
    }

    private void index(Field field, int index) {
        arguments.put(field, index == Op.ANY ? ANY : new Argument.Amount(index, 0));
    }

    private void amount(Field field, double value) {
        arguments.put(field, new Argument.Amount(value, 0));
    }

    private void word(Field field, String text) {
        arguments.put(field, new Argument.Word(text));
    }
}
