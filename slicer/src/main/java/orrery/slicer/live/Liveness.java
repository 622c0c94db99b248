package orrery.slicer.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import orrery.slicer.calls.Callee;
import orrery.slicer.effects.CallSite;
import orrery.slicer.effects.Deferred;
import orrery.slicer.effects.Effects;
import orrery.slicer.effects.FileAccess;
import orrery.slicer.effects.Payload;
import orrery.slicer.flow.CallEdge;
import orrery.slicer.flow.CallGraph;
import orrery.slicer.flow.FlowNode;
import orrery.slicer.flow.Procedure;
import orrery.slicer.foreign.MpiRoutine;
import orrery.slicer.live.Reason.Kind;
import orrery.slicer.scope.Symbol;
import orrery.slicer.source.SourceException;
import orrery.slicer.storage.Cell;
import orrery.slicer.syntax.Action;
import orrery.slicer.syntax.Expr;
import orrery.slicer.syntax.Statement;

/**
 * The fixed point. Keeping a node makes what it reads LIVE; a LIVE cell is followed backwards to the nodes that define
 * it, through calls, arguments and messages; and those are kept in turn.
 *
 * <p>A cell that is wanted after a call is followed into the callee, but not out again to its other callers. A cell
 * that a kept node reads is followed out to every kept call, because the slice has one copy of each procedure and that
 * node runs in all of them. Work is done in the order it arises, so the chains that explain it are short.
 */
public final class Liveness {
    private final CallGraph graph;
    private final Slice slice;
    private final Messages messages;
    private final FileUnits files;
    private final Declared declared;
    private final Deque<Runnable> work = new ArrayDeque<>();
    private final Map<Procedure, State> states = new LinkedHashMap<>();
    private final Map<Cell, Reason> liveEverywhere = new LinkedHashMap<>();
    private final Map<Cell, List<FlowNode>> persistentReceives = new HashMap<>();
    private final Set<FlowNode> liveReceives = new HashSet<>();

    /** What is known of one procedure that the slice calls. */
    private static final class State {
        final List<CallEdge> callers = new ArrayList<>();
        final Map<Cell, Reason> readOnEntry = new LinkedHashMap<>();
        final Map<Symbol, Reason> neededDummies = new LinkedHashMap<>();
        final Map<Cell, BitSet> followedOutwards = new HashMap<>();
        final Map<Cell, BitSet> followedWithin = new HashMap<>();
    }

    private Liveness(CallGraph graph, boolean aligned) {
        this.graph = graph;
        slice = new Slice(graph);
        ValueSets values = new ValueSets(graph);
        messages = new Messages(graph, values, aligned);
        files = new FileUnits(graph, values);
        declared = new Declared(slice, this::onDeclared);
    }

    /** With {@code aligned}, a collective call is taken to match only itself. */
    public static Slice slice(CallGraph graph, boolean aligned) {
        Liveness liveness = new Liveness(graph, aligned);
        Procedure main = Objects.requireNonNull(graph.procedure(graph.program().main()));
        Reason start = new Reason(Kind.SEED, main.entry(), null, null);
        liveness.enter(main, start);
        do {
            while (!liveness.work.isEmpty()) {
                liveness.work.remove().run();
            }
            liveness.declared.settle(start);
        } while (!liveness.work.isEmpty());
        return liveness.slice;
    }

    private State enter(Procedure procedure, Reason why) {
        State state = states.get(procedure);
        if (state == null) {
            state = new State();
            states.put(procedure, state);
            declared.keepUnit(procedure.scope(), why);
            procedure.seeds().forEach(seed -> keep(seed, new Reason(Kind.SEED, seed, null, null)));
            liveEverywhere.forEach((cell, reason) ->
                    work.add(() -> procedure.nodes().forEach(node -> keepIfDefines(node, cell, reason))));
            for (FlowNode node : procedure.nodes()) {
                Statement statement = node.statement();
                if (statement != null
                        && statement.action() instanceof Action.Leave leave
                        && !leave.stops()
                        && leave.code() != null) {
                    keep(node, why);
                }
            }
            // The compiler calls a final procedure for every object that exists, so each such call must find its
            // values.
            Stream.concat(
                            procedure.callers().stream(),
                            procedure.nodes().stream().flatMap(node -> graph.edgesFrom(node).stream()))
                    .filter(edge -> edge.site().manner() == CallSite.Manner.IMPLICIT)
                    .filter(edge -> states.containsKey(edge.target())
                            && states.containsKey(edge.node().procedure()))
                    .forEach(edge -> keep(edge.node(), why));
        }
        return state;
    }

    /** Keeps a branch or a head of a construct for the sake of another node, which makes its outcome matter. */
    private void decide(FlowNode branch, Reason why) {
        Reason decides = new Reason(Kind.DECIDES, branch, null, why);
        keep(branch, decides);
        Optional.ofNullable(branch.effects().decision()).ifPresent(condition -> want(branch, condition, decides));
    }

    private void want(FlowNode node, Deferred value, Reason why) {
        if (node.possible() && slice.wanted.add(value)) {
            work.add(() -> apply(value.needs(), node, why));
        }
    }

    private void keep(FlowNode node, Reason why) {
        if (slice.nodes.add(node)) {
            work.add(() -> expand(node, why));
        }
    }

    private void expand(FlowNode node, Reason why) {
        node.controllers().forEach(branch -> decide(branch, why));
        // A node that the assumptions rule out keeps only the test that guards it, and with it the check.
        if (!node.possible()) {
            return;
        }
        Structure.neededBy(node).forEach(part -> decide(part, why));
        Effects effects = node.effects();
        apply(effects, node, why);
        effects.exposed().forEach(cell -> everywhere(cell, new Reason(Kind.READS, node, cell, why)));
        graph.edgesFrom(node).forEach(edge -> call(edge, why));
        Payload transfer = effects.payload();
        if (transfer != null) {
            if (messages.alwaysLive(transfer)) {
                receive(node, why);
            }
            if (transfer.routine() != null && transfer.routine().persistent()) {
                transfer.received().forEach(cell -> watch(cell, node));
            }
            Optional.ofNullable(slice.liveSends.get(node)).ifPresent(reason -> send(node, reason));
        }
    }

    private void apply(Effects effects, FlowNode node, Reason why) {
        effects.cautions().forEach(caution -> slice.warnings.add(node.place(), caution));
        effects.mentions().forEach(symbol -> declared.need(symbol, why));
        slice.linked.addAll(effects.linked());
        effects.linked().forEach(routine -> slice.modules.addAll(routine.modules()));
        if (!effects.clock().isEmpty()) {
            slice.clocks.add(new Slice.ClockRead(effects.clock(), node, why));
        }
        FileAccess file = effects.file();
        for (Cell cell : file == null
                ? effects.uses()
                : Stream.concat(effects.uses().stream(), files.seenBy(file).stream())
                        .toList()) {
            Reason reads = new Reason(Kind.READS, node, cell, why);
            read(node, cell, reads);
            if (callsFunction(node)) {
                keepCallsThatDefine(node, cell, reads);
            }
        }
        for (Effects.Returned result : effects.results()) {
            Reason reads = new Reason(Kind.READS, node, result.cell(), why);
            markLive(result.cell(), reads);
            Optional.ofNullable(graph.procedure(result.function()))
                    .ifPresent(function -> follow(function.exit(), result.cell(), false, reads));
        }
    }

    /** Whether a call may run before the statement has read all that it reads. */
    private static boolean callsFunction(FlowNode node) {
        return node.effects().calls().stream()
                .anyMatch(site -> site.targets().stream().anyMatch(target -> target.result() != null));
    }

    private void onDeclared(Symbol symbol, Reason why) {
        Procedure procedure = graph.procedure(symbol.scope());
        if (procedure == null) {
            return;
        }
        work.add(() -> {
            State state = states.get(procedure);
            if (state == null) {
                return;
            }
            Optional.ofNullable(procedure.declarationOf(symbol)).ifPresent(node -> keep(node, why));
            if (symbol.dummyIndex() >= 0 && state.neededDummies.putIfAbsent(symbol, why) == null) {
                state.callers.forEach(edge -> pass(edge, symbol, why));
            }
        });
    }

    private void call(CallEdge edge, Reason why) {
        Procedure target = edge.target();
        boolean first = !states.containsKey(target);
        State state = enter(target, why);
        if (first) {
            target.scope().symbols().stream().filter(slice::declares).forEach(symbol -> onDeclared(symbol, why));
        }
        state.callers.add(edge);
        List.copyOf(state.neededDummies.entrySet()).forEach(dummy -> pass(edge, dummy.getKey(), dummy.getValue()));
        state.readOnEntry.forEach((cell, reason) -> work.add(() -> readInCaller(edge, cell, reason)));
        for (int i = 0; i < edge.site().arguments().size(); i++) {
            Symbol dummy = edge.site().call().dummy(target.scope(), i);
            if (dummy != null && edge.site().arguments().get(i).required()) {
                declared.need(dummy, why);
            }
            if (dummy == null
                    && edge.site().targets().size() == 1
                    && edge.site().call().callee() instanceof Callee.Defined
                    && edge.site().call().procedure() instanceof Expr.Name
                    && !(edge.site().call().actual(i) instanceof Expr.Literal)) {
                throw new SourceException(
                        edge.node().place(),
                        "argument " + (i + 1) + " of this call has no dummy in "
                                + target.scope().unit().name(),
                        "Correct the call");
            }
        }
        Symbol result = target.scope().result();
        if (result != null && result.isDynamic()) {
            // Even a result that nobody reads must be allocated.
            follow(target.exit(), graph.storage().region(result).shape(), false, why);
        }
        if (edge.site().manner() == CallSite.Manner.CALLBACK) {
            target.scope().symbols().stream()
                    .filter(symbol -> symbol.isVariable() && (symbol == result || symbol.dummyIndex() >= 0))
                    .flatMap(symbol -> graph.storage().contents(graph.storage().region(symbol), symbol).stream())
                    .forEach(cell -> follow(target.exit(), cell, false, why));
        }
    }

    private void pass(CallEdge edge, Symbol dummy, Reason why) {
        for (int i = 0; i < edge.site().arguments().size(); i++) {
            if (edge.site().call().dummy(edge.target().scope(), i) == dummy) {
                CallSite.Argument argument = edge.site().arguments().get(i);
                apply(argument.passing(), edge.node(), why);
                Cell temporary = argument.temporary();
                // Old programs assign to a dummy that was given an expression. A constant in its place would be
                // read-only.
                if (temporary != null && edge.dummiesOf(temporary).stream().anyMatch(edge.target()::mayWrite)) {
                    read(edge.node(), temporary, why);
                }
            }
        }
    }

    /** The cell's value just before the node is needed by a kept node. */
    private void read(FlowNode node, Cell cell, Reason why) {
        Deferred expression = node.effects().valueOf(cell);
        if (expression != null) {
            want(node, expression, why);
            return;
        }
        markLive(cell, why);
        follow(node, cell, true, why);
        node.procedure().aliasesOf(cell).forEach(alias -> follow(node, alias, false, why));
    }

    private void markLive(Cell cell, Reason why) {
        if (slice.live.putIfAbsent(cell, why) == null) {
            if (cell.isShape()) {
                slice.allocated.addAll(cell.symbols());
            } else {
                cell.symbols().forEach(symbol -> slice.liveSymbols.putIfAbsent(symbol, why));
            }
            persistentReceives.getOrDefault(cell, List.of()).forEach(node -> receive(node, why));
        }
    }

    /** Walks the use-definition chains of a cell backwards from just before a node. */
    private void follow(FlowNode start, Cell cell, boolean outwards, Reason why) {
        work.add(() -> {
            State state = states.get(start.procedure());
            if (state == null) {
                return;
            }
            BitSet seen = (outwards ? state.followedOutwards : state.followedWithin)
                    .computeIfAbsent(cell, key -> new BitSet());
            Deque<FlowNode> open = new ArrayDeque<>(List.of(start));
            while (!open.isEmpty()) {
                FlowNode node = open.remove();
                if (seen.get(node.index())) {
                    continue;
                }
                seen.set(node.index());
                if (outwards && node.index() == 0 && state.readOnEntry.putIfAbsent(cell, why) == null) {
                    state.callers.forEach(edge -> readInCaller(edge, cell, why));
                }
                for (FlowNode before : node.predecessors()) {
                    keepIfDefines(before, cell, why);
                    if (!before.effects().overwrites(cell)) {
                        open.add(before);
                    }
                }
            }
        });
    }

    private void readInCaller(CallEdge edge, Cell cell, Reason why) {
        List<Cell> cells = new ArrayList<>(edge.actualsOf(cell));
        if (cell.owner() != edge.target().scope()) {
            cells.add(cell);
        }
        for (Cell outer : cells) {
            Reason reason = outer == cell ? why : new Reason(Kind.PASSES, edge.node(), outer, why);
            if (edge.site().manner() == CallSite.Manner.CALLBACK) {
                everywhere(outer, reason);
            }
            read(edge.node(), outer, reason);
            if (edge.node().effects().calls().size() > 1) {
                keepCallsThatDefine(edge.node(), outer, reason);
            }
        }
    }

    private void keepIfDefines(FlowNode node, Cell cell, Reason why) {
        if (node.effects().writes().contains(cell)) {
            Reason sets = new Reason(Kind.SETS, node, cell, why);
            keep(node, sets);
            node.effects().behind(cell).forEach(value -> want(node, value, sets));
            Payload payload = node.effects().payload();
            if (payload != null && node.possible() && payload.received().contains(cell)) {
                receive(node, sets);
            }
        }
        if (!node.effects().calls().isEmpty()) {
            keepCallsThatDefine(node, cell, why);
        }
    }

    private void keepCallsThatDefine(FlowNode node, Cell cell, Reason why) {
        for (CallEdge edge : graph.edgesFrom(node)) {
            Procedure target = edge.target();
            if (cell.owner() != target.scope() && target.mayWrite(cell)) {
                wantAfter(edge, cell, why);
            }
            for (Cell dummy : edge.dummiesOf(cell)) {
                if (target.mayWrite(dummy)) {
                    wantAfter(edge, dummy, new Reason(Kind.PASSES, node, dummy, why));
                }
            }
        }
    }

    private void wantAfter(CallEdge edge, Cell cell, Reason why) {
        // Keeping the node first means that the callee has been entered by the time the cell is followed.
        keep(edge.node(), why);
        if (edge.node().possible()) {
            markLive(cell, why);
            follow(edge.target().exit(), cell, false, why);
        }
    }

    private void receive(FlowNode node, Reason why) {
        if (liveReceives.add(node)) {
            MpiRoutine routine = Messages.payloadOf(node).routine();
            if (routine != null && routine.family().equals(MpiRoutine.FILE)) {
                files.seenByMpi().forEach(cell -> read(node, cell, new Reason(Kind.READS, node, cell, why)));
            }
            for (FlowNode sender : messages.newSendersTo(node)) {
                if (slice.liveSends.putIfAbsent(sender, why) == null && slice.keeps(sender)) {
                    work.add(() -> send(sender, why));
                }
            }
        }
    }

    private void send(FlowNode node, Reason why) {
        Payload transfer = Messages.payloadOf(node);
        for (Cell cell : messages.sentBy(transfer)) {
            Reason sends = new Reason(Kind.SENDS, node, cell, why);
            read(node, cell, sends);
            if (transfer.routine() != null && transfer.routine().persistent()) {
                everywhere(cell, sends);
            }
        }
    }

    /** A persistent receive fills its buffer whenever it is started, so it is LIVE if the buffer is LIVE anywhere. */
    private void watch(Cell cell, FlowNode receiver) {
        List<FlowNode> watchers = persistentReceives.computeIfAbsent(cell, key -> new ArrayList<>());
        if (!watchers.contains(receiver)) {
            watchers.add(receiver);
            Optional.ofNullable(slice.live.get(cell)).ifPresent(why -> receive(receiver, why));
            graph.actualsOf(cell).forEach(actual -> watch(actual, receiver));
        }
    }

    /** Keeps every definition of a cell, for a reader whose moment we don't know. */
    private void everywhere(Cell cell, Reason why) {
        if (liveEverywhere.putIfAbsent(cell, why) == null) {
            markLive(cell, why);
            states.keySet()
                    .forEach(procedure ->
                            work.add(() -> procedure.nodes().forEach(node -> keepIfDefines(node, cell, why))));
            graph.actualsOf(cell).forEach(actual -> everywhere(actual, why));
        }
    }
}
