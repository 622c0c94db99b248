package orrery.slicer.facts;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import orrery.slicer.calls.Callee;
import orrery.slicer.calls.Callees;
import orrery.slicer.calls.Invocation;
import orrery.slicer.foreign.CSources;
import orrery.slicer.foreign.Libraries;
import orrery.slicer.scope.Symbol;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.syntax.Expr;

/** What is known of the routines without Fortran source: from the user's word, from C files, or from their names. */
public final class ForeignCode {
    private final Promises promises;
    private final CSources c;
    private final Set<Libraries> communicating = new HashSet<>();
    private final Callees callees;

    ForeignCode(Callees callees, Promises promises, CSources c) {
        this.callees = callees;
        this.promises = promises;
        this.c = c;
        for (UnitScope scope : callees.program().scopes()) {
            for (Invocation call : callees.in(scope)) {
                for (Callee callee : call.callee().options()) {
                    Libraries library = callee instanceof Callee.Unknown unknown ? library(unknown) : null;
                    if (library != null
                            && library.joinsRanks(((Callee.Unknown) callee).name(), Expr.join(call.arguments()))) {
                        communicating.add(library);
                    }
                }
            }
        }
    }

    Promises promises() {
        return promises;
    }

    public CSources c() {
        return c;
    }

    public CSources.@Nullable Routine inC(Callee.Unknown routine) {
        return c.routine(routine.linkName());
    }

    public @Nullable Libraries library(Callee.Unknown routine) {
        return inC(routine) == null ? Libraries.of(routine.name()) : null;
    }

    /** Whether the user says that its MPI calls don't depend on real values. */
    public boolean isSaidBlind(Callee.Unknown routine) {
        return Promises.covers(promises.blind(), routine) && library(routine) == null;
    }

    private boolean isSaidPure(Callee.Unknown routine) {
        return Promises.covers(promises.pure(), routine);
    }

    /** Whether it may make MPI calls, so that its own calls must stay. */
    public boolean mayCommunicate(Callee.Unknown routine) {
        if (isSaidPure(routine)
                || isOfTheCLibrary(routine)
                || (routine.declared() != null && routine.declared().unit().isPure())) {
            return false;
        }
        CSources.Routine source = inC(routine);
        Libraries library = library(routine);
        return source != null ? source.communicates() : library == null || communicating.contains(library);
    }

    /** Whether it may change a file whose name is not plainly one of its arguments. */
    public boolean mayChangeUnseenFiles(Callee.Unknown routine) {
        CSources.Routine source = inC(routine);
        if (library(routine) != null) {
            return Libraries.namesFurtherFiles(routine.name());
        }
        return mayCommunicate(routine) && (source == null || source.opensFiles());
    }

    /** Whether one call may leave something behind for the next. */
    public boolean hasState(Callee.Unknown routine) {
        CSources.Routine source = inC(routine);
        Libraries library = library(routine);
        if (library != null) {
            return library.hasState();
        }
        // A module that is said to be pure may still have variables that its routines set.
        return mayCommunicate(routine)
                || !routine.modules().isEmpty()
                || (source != null && source.hasState() && !isSaidPure(routine));
    }

    public boolean hasEffect(Callee.Unknown routine) {
        return mayCommunicate(routine)
                || hasState(routine)
                || routine.declared() == null
                || !routine.declared().unit().isPure();
    }

    /** The program's own variables that it may read and write by their names. */
    public Predicate<Symbol> sees(Callee.Unknown routine) {
        CSources.Routine source = inC(routine);
        if (isSaidBlind(routine)) {
            return symbol -> false;
        }
        if (source != null && !isSaidPure(routine)) {
            return symbol -> source.externals() || (symbol.has("bind") && source.hasState());
        }
        if (!mayCommunicate(routine) || library(routine) != null) {
            return symbol -> false;
        }
        // A library was compiled before the program's modules, and so can't name them.
        return symbol -> routine.modules().isEmpty() || symbol.commonBlock() != null;
    }

    /** The program's procedures that it may call by name. */
    public List<UnitScope> mayCallBack(Callee.Unknown routine) {
        CSources.Routine source = inC(routine);
        if (!mayCommunicate(routine) || library(routine) != null) {
            return List.of();
        }
        return new TreeMap<>(callees.byLinkName())
                .entrySet().stream()
                        .filter(entry -> source != null
                                ? source.names().contains(entry.getKey())
                                : !entry.getValue().unit().header().binding().isEmpty())
                        .map(Map.Entry::getValue)
                        .toList();
    }

    private static boolean isOfTheCLibrary(Callee.Unknown routine) {
        return CSources.isStandard(routine.linkName());
    }
}
