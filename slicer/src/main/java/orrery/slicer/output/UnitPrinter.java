package orrery.slicer.output;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import orrery.slicer.files.OwnFiles;
import orrery.slicer.flow.Procedure;
import orrery.slicer.live.Slice;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.syntax.Expr;
import orrery.slicer.syntax.ProgramUnit;
import orrery.slicer.trips.TripTable;

/** Prints what a slice keeps of a unit: its header, its declarations and the procedures that it contains. */
final class UnitPrinter {
    private final Printing printing;
    private final Slice slice;
    private final UnitScope scope;
    private final SourceWriter out;
    private final DeclarationPrinter declarations;

    UnitPrinter(Printing printing, UnitScope scope, SourceWriter out) {
        this.printing = printing;
        this.slice = printing.slice();
        this.scope = scope;
        this.out = out;
        this.declarations = new DeclarationPrinter(printing, scope, out);
    }

    void print() {
        ProgramUnit unit = scope.unit();
        out.statement(header(unit.header()));
        out.indent(1);
        Procedure procedure = slice.graph().procedure(scope);
        if (printing.trips().isUsedIn(scope)
                || (printing.counts()
                        && procedure != null
                        && procedure.nodes().stream().anyMatch(BodyPrinter::endsMpi))) {
            out.statement("use " + TripTable.MODULE);
        }
        if (printing.ownFiles().isUsedIn(scope)) {
            out.statement("use " + OwnFiles.MODULE);
        }
        unit.declarations().forEach(declarations::print);
        if (!scope.contained().isEmpty()) {
            // Once its own uses are deleted, only a declaration keeps such a variable shared with the contained
            // procedures.
            scope.symbols().stream()
                    .filter(symbol -> symbol.isUndeclared() && slice.declares(symbol))
                    .forEach(symbol -> out.statement(symbol.type() + " :: " + symbol.name()));
        }
        new BodyPrinter(printing, scope, out).print();
        out.indent(-1);
        List<UnitScope> contained =
                scope.contained().stream().filter(slice::keepsUnit).toList();
        if (!contained.isEmpty()) {
            out.statement("contains");
            out.indent(1);
            contained.forEach(child -> new UnitPrinter(printing, child, out).print());
            out.indent(-1);
        }
        out.statement(("end " + unit.kind().keyword() + " " + unit.name()).strip());
    }

    private String header(ProgramUnit.Header header) {
        if (header.kind() == ProgramUnit.Kind.SUBMODULE) {
            return "submodule (" + header.binding() + ") " + header.name();
        }
        List<String> words = new ArrayList<>(header.prefixes());
        Optional.ofNullable(header.type()).ifPresent(type -> words.add(type.toString()));
        words.add(header.kind().keyword());
        List<String> dummies = header.dummies().stream()
                .filter(name -> name.equals("*") || declarations.declares(name))
                .toList();
        words.add(header.name() + (scope.unit().isProcedure() ? "(" + Expr.join(dummies) + ")" : ""));
        if (header.kind() == ProgramUnit.Kind.FUNCTION && !header.result().equals(header.name())) {
            words.add("result(" + header.result() + ")");
        }
        words.add(header.binding());
        return String.join(" ", words).strip();
    }
}
