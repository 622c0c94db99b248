package orrery.slicer.live;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import orrery.slicer.calls.Callee;
import orrery.slicer.effects.FileAccess;
import orrery.slicer.effects.Payload;
import orrery.slicer.flow.CallEdge;
import orrery.slicer.flow.CallGraph;
import orrery.slicer.flow.FlowNode;
import orrery.slicer.scope.Symbol;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.storage.Cell;
import orrery.slicer.storage.MemoryRegion;
import orrery.slicer.syntax.Action;
import orrery.slicer.syntax.Expr;

/**
 * Tells which input and output statements may touch the same file. A unit is traced back to the OPEN statements that may
 * have connected it, through constants, copies and arguments. Two units share a file if they may be one connection, or if
 * their files may have one name.
 */
final class FileUnits {
    private static final Set<String> PRECONNECTED = Set.of("0", "5", "6");

    /** @param unknown whether it may be any unit at all */
    private record Origin(Set<String> numbers, Set<FlowNode> opens, boolean unknown) {}

    private final CallGraph graph;
    private final ValueSets values;
    private final FileNames names;

    /** One access for each way of naming a unit, by its cell of data. */
    private final Map<Cell, FileAccess> accesses = new LinkedHashMap<>();

    private final Map<Cell, List<FlowNode>> opensByVariable = new HashMap<>();
    private final Map<String, List<FlowNode>> opensByNumber = new HashMap<>();
    private final Map<Cell, Origin> origins = new HashMap<>();
    private final Map<Cell, List<FileAccess>> sharing = new HashMap<>();
    private final List<FlowNode> opensOfMpi = new ArrayList<>();
    private boolean opensComputedUnits;

    FileUnits(CallGraph graph, ValueSets values) {
        this.graph = graph;
        this.values = values;
        this.names = new FileNames(graph);
        graph.nodes().forEach(node -> {
            Payload payload = node.effects().payload();
            if (payload != null && payload.call().callee().equals(new Callee.Mpi("file_open"))) {
                opensOfMpi.add(node);
            }
            FileAccess access = node.effects().file();
            if (access != null) {
                accesses.putIfAbsent(access.data(), access);
                if (node.statement() != null
                        && node.statement().action() instanceof Action.Io io
                        && io.keyword().equals("open")) {
                    noteOpen(node, access, io.control("newunit") != null);
                }
            }
        });
    }

    /** The state that a statement depends on: the connections of the units that may share its file, and perhaps their data. */
    List<Cell> seenBy(FileAccess access) {
        Stream<Cell> ofUnits = sharing
                .computeIfAbsent(
                        access.data(),
                        key -> accesses.values().stream()
                                .filter(other -> mayShare(access, other))
                                .toList())
                .stream()
                .flatMap(other -> access.readsData()
                        ? Stream.of(other.connection(), other.data())
                        : Stream.of(other.connection()));
        return Stream.concat(
                        ofUnits,
                        access.readsData() && mayShareWithMpi(access)
                                ? Stream.of(FileAccess.dataOfMpi(graph.storage()))
                                : Stream.empty())
                .toList();
    }

    /** The same for a read through MPI-IO, as far as Fortran's own statements have written it. */
    List<Cell> seenByMpi() {
        return accesses.values().stream()
                .filter(this::mayShareWithMpi)
                .flatMap(access -> Stream.of(access.connection(), access.data()))
                .toList();
    }

    private boolean mayShareWithMpi(FileAccess access) {
        return opensOfMpi.stream()
                .anyMatch(theirs -> origin(access).unknown()
                        || origin(access).opens().stream().anyMatch(open -> names.mayBeSame(open, theirs)));
    }

    private void noteOpen(FlowNode open, FileAccess access, boolean newUnit) {
        Optional<Set<String>> numbers = numbers(access.unit(), access.scope());
        numbers.orElse(Set.of())
                .forEach(number -> opensByNumber
                        .computeIfAbsent(number, key -> new ArrayList<>())
                        .add(open));
        opensComputedUnits |= numbers.isEmpty() && !newUnit;
        Optional.ofNullable(cell(access.unit(), access.scope()))
                .ifPresent(cell -> opensByVariable
                        .computeIfAbsent(cell, key -> new ArrayList<>())
                        .add(open));
    }

    private boolean mayShare(FileAccess first, FileAccess second) {
        Origin mine = origin(first);
        Origin theirs = origin(second);
        return mine.unknown()
                || theirs.unknown()
                || !Collections.disjoint(mine.numbers(), theirs.numbers())
                || mine.opens().stream()
                        .anyMatch(open -> theirs.opens().stream()
                                .anyMatch(other -> open == other || names.mayBeSame(open, other)));
    }

    private Origin origin(FileAccess access) {
        return origins.computeIfAbsent(access.data(), key -> {
            Tracing tracing = new Tracing();
            tracing.expression(access.unit(), access.scope(), false);
            while (!tracing.open.isEmpty()) {
                tracing.variable(tracing.open.remove());
            }
            return new Origin(
                    tracing.numbers,
                    tracing.opens,
                    tracing.unknown || (tracing.numbers.isEmpty() && tracing.opens.isEmpty()));
        });
    }

    private Optional<Set<String>> numbers(@Nullable Expr unit, UnitScope scope) {
        return unit == null
                ? Optional.empty()
                : unit.toString().equals("*")
                        ? Optional.of(Set.of("5"))
                        : values.of(unit, scope)
                                .map(found -> found.stream()
                                        .map(name -> name.replace("error_unit", "0")
                                                .replace("input_unit", "5")
                                                .replace("output_unit", "6"))
                                        .collect(Collectors.toSet()));
    }

    private @Nullable Cell cell(@Nullable Expr unit, UnitScope scope) {
        MemoryRegion region = unit == null ? null : graph.storage().region(unit.bare(), scope);
        return region == null ? null : region.value();
    }

    /** Follows one unit back to where its number may come from. */
    private final class Tracing {
        final Set<String> numbers = new HashSet<>();
        final Set<FlowNode> opens = new LinkedHashSet<>();
        final Set<Cell> seen = new HashSet<>();
        final Deque<Cell> open = new ArrayDeque<>();
        boolean unknown;

        /** @param opened whether the value goes to a variable that has an OPEN of its own, which then says what it is */
        void expression(@Nullable Expr unit, UnitScope scope, boolean opened) {
            Optional<Set<String>> constant = numbers(unit, scope);
            Cell cell = cell(unit, scope);
            for (String number : constant.orElse(Set.of())) {
                List<FlowNode> connecting = opensByNumber.getOrDefault(number, List.of());
                numbers.add(number);
                opens.addAll(connecting);
                unknown |= connecting.isEmpty()
                        && !opened
                        && opensComputedUnits
                        && !PRECONNECTED.contains(number)
                        && !number.startsWith("-");
            }
            if (constant.isEmpty() && cell != null) {
                reach(cell);
            }
            unknown |= constant.isEmpty() && cell == null && !opened;
        }

        void variable(Cell cell) {
            List<FlowNode> own = opensByVariable.getOrDefault(cell, List.of());
            opens.addAll(own);
            for (Symbol symbol : cell.symbols()) {
                Optional.ofNullable(symbol.initial())
                        .ifPresent(initial -> expression(initial, symbol.scope(), !own.isEmpty()));
                graph.actualArguments(symbol)
                        .forEach(actual -> expression(actual.value(), actual.scope(), !own.isEmpty()));
                unknown |= symbol.has("data") && own.isEmpty();
            }
            graph.actualsOf(cell).forEach(this::reach);
            for (FlowNode writer : graph.writersOf(cell)) {
                if (writer.statement() != null
                        && writer.statement().action() instanceof Action.Assign assign
                        && writer.effects().behind(cell).isEmpty()) {
                    expression(assign.value(), writer.procedure().scope(), !own.isEmpty());
                } else {
                    unknown |= own.isEmpty() && writer.statement() != null;
                }
            }
            for (CallEdge edge : graph.passing(cell)) {
                edge.dummiesOf(cell).stream()
                        .filter(dummy -> edge.target().mayWrite(dummy) || opensByVariable.containsKey(dummy))
                        .forEach(this::reach);
            }
        }

        private void reach(Cell cell) {
            if (seen.add(cell)) {
                open.add(cell);
            }
        }
    }
}
