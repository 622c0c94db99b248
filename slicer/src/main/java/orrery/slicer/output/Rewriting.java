package orrery.slicer.output;

import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import orrery.slicer.calls.Callee;
import orrery.slicer.calls.Invocation;
import orrery.slicer.calls.ValueType;
import orrery.slicer.effects.Deferred;
import orrery.slicer.facts.ProgramFacts;
import orrery.slicer.facts.TripTest;
import orrery.slicer.flow.Procedure;
import orrery.slicer.live.Slice;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.syntax.Action;
import orrery.slicer.syntax.Expr;
import orrery.slicer.syntax.Statement;
import orrery.slicer.trips.TripTable;

/** Changes the expressions of one statement for a slice: drops unused arguments, and puts in stand-ins and trip tests. */
final class Rewriting {
    private final Printing printing;
    private final UnitScope scope;
    private final Statement statement;
    private final Slice slice;
    private final ProgramFacts facts;
    private final IdentityHashMap<Expr, Expr> standIns = new IdentityHashMap<>();

    Rewriting(Printing printing, Procedure procedure, Statement statement) {
        this.printing = printing;
        this.scope = procedure.scope();
        this.statement = statement;
        this.slice = printing.slice();
        this.facts = slice.graph().facts();
        List<Deferred> deferred = procedure.nodesOf(statement).stream()
                .flatMap(node -> node.effects().deferred().stream())
                .toList();
        deferred.forEach(value -> standIns.put(value.written(), value.standIn()));
        deferred.stream().filter(slice::wants).forEach(value -> standIns.remove(value.written()));
    }

    Action of(Action action) {
        if (action instanceof Action.Call call) {
            Invocation resolved = Objects.requireNonNull(facts.callees().subroutine(call, scope, statement.place()));
            return new Action.Call(of(call.procedure()), arguments(resolved, call.arguments()));
        }
        return action.map(this::of);
    }

    Expr of(Expr written) {
        Expr expr = standIns.getOrDefault(written, written);
        TripTest test = facts.tripTest(expr, scope, statement.place());
        if (test == null) {
            return parts(expr);
        }
        Expr outcome = parts(facts.counting() ? expr : facts.standIn(test));
        ValueType type = facts.callees().types().of(expr, scope);
        if (type.isFloating()) {
            outcome = call("int", outcome);
        } else if (!type.base().equals("integer") && type.kind() != 4) {
            outcome = call("logical", outcome);
        }
        return call(
                TripTable.OUTCOME,
                new Expr.Literal(String.valueOf(printing.trips().number(test))),
                outcome);
    }

    private Expr parts(Expr expr) {
        Invocation call = expr instanceof Expr.Apply ? facts.callees().function(expr, scope, statement.place()) : null;
        return call != null && expr instanceof Expr.Apply apply
                ? new Expr.Apply(of(apply.base()), arguments(call, apply.arguments()))
                : expr.map(this::of);
    }

    private List<Expr> arguments(Invocation call, List<Expr> written) {
        UnitScope target = call.callee() instanceof Callee.Defined defined
                        && !defined.targets().isEmpty()
                ? defined.targets().get(0)
                : null;
        boolean all = target == null || slice.graph().hasFixedSignature(target);
        List<Expr> kept = IntStream.range(0, written.size())
                .filter(i -> all
                        || Optional.ofNullable(call.dummy(Objects.requireNonNull(target), i))
                                .filter(slice::declares)
                                .isPresent())
                .mapToObj(i -> of(written.get(i)))
                .toList();
        return printing.ownFiles().redirect(call, kept);
    }

    private static Expr call(String function, Expr... arguments) {
        return new Expr.Apply(new Expr.Name(function), List.of(arguments));
    }
}
