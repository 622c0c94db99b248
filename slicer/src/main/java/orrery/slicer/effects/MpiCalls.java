package orrery.slicer.effects;

import java.util.ArrayList;
import java.util.List;
import orrery.slicer.calls.Invocation;
import orrery.slicer.foreign.MpiRoutine;
import orrery.slicer.scope.Symbol;
import orrery.slicer.storage.Cell;
import orrery.slicer.storage.Storage;
import orrery.slicer.syntax.Expr;

/** Adds the effects of a call of an MPI subroutine to its node. */
record MpiCalls(ExpressionReader reader, Invocation call, String name) {
    void add() {
        Effects effects = reader.effects;
        effects.duty = Effects.Duty.MPI_CALL;
        MpiRoutine routine = MpiRoutine.named(name);
        int positional = (int) call.arguments().stream()
                .takeWhile(argument -> !(argument instanceof Expr.Keyword))
                .count();
        if (routine == null || positional < routine.roles().length()) {
            unanalysed();
            return;
        }
        // Only mpi_f08 lets a call leave out its error code.
        boolean endsWithCode = !reader.scope.usesLibrary("mpi_f08")
                && !name.equals("pcontrol")
                && positional == call.arguments().size();
        List<List<Cell>> cells = new ArrayList<>();
        for (int i = 0; i < call.arguments().size(); i++) {
            char role = i < routine.roles().length() ? routine.roles().charAt(i) : '.';
            boolean buffer = "SsRrBx".indexOf(role) >= 0;
            cells.add(buffer ? buffer(call.actual(i), routine) : reader.contents(call.actual(i)));
            if (!buffer && !(endsWithCode && i == call.arguments().size() - 1)) {
                effects.uses.addAll(cells.get(i));
            }
            if (mayChange(routine, i, role)) {
                effects.writes.addAll(cells.get(i));
            }
            CallReader.handOver(call.actual(i), reader);
        }
        effects.payload = new Payload(
                call,
                routine,
                routine.sent() < 0 ? List.of() : cells.get(routine.sent()),
                routine.received() < 0 ? List.of() : cells.get(routine.received()));
        if (routine.family().equals(MpiRoutine.FILE) && routine.sent() >= 0) {
            Cell stored = FileAccess.dataOfMpi(reader.context.storage());
            cells.get(routine.sent()).forEach(cell -> effects.whenWanted(stored, Deferred.reading(cell)));
        }
        if (name.matches("test(all|any|some)?|iprobe|wait(any|some)")) {
            effects.cautions.add("what mpi_" + name
                    + " returns depends on timing, so the calls may differ from run to run, as the original's do");
        }
    }

    private static boolean mayChange(MpiRoutine routine, int position, char role) {
        if (position == routine.received() || position == routine.sent()) {
            return position == routine.received();
        }
        return position >= routine.roles().length()
                || (role == '.' && routine.family().matches(MpiRoutine.LOCAL + "|" + MpiRoutine.WINDOW));
    }

    private List<Cell> buffer(Expr actual, MpiRoutine routine) {
        Symbol symbol = reader.scope.referenced(actual);
        if (symbol == null) {
            return List.of(CallReader.temporary(reader.defer(actual), reader));
        }
        Storage.Part variable = reader.locate(actual);
        if (variable == null) {
            return List.of();
        }
        if (Storage.isAddress(symbol) && routine.family().equals(MpiRoutine.WINDOW)) {
            // MPI allocates the window, and answers with its address.
            reader.effects.writes.add(variable.region().value());
            return List.of(variable.region().pointee().value());
        }
        return reader.context.storage().contents(variable.region(), symbol);
    }

    private void unanalysed() {
        Effects effects = reader.effects;
        for (int i = 0; i < call.arguments().size(); i++) {
            List<Cell> cells = reader.contents(call.actual(i));
            effects.uses.addAll(cells);
            effects.writes.addAll(cells);
            CallReader.handOver(call.actual(i), reader);
        }
        effects.exposed.addAll(effects.writes);
        effects.payload = new Payload(call, null, List.of(), List.of());
        effects.cautions.add(
                "the arguments of mpi_" + name + " are not analysed here, so all that computes them is kept");
    }
}
