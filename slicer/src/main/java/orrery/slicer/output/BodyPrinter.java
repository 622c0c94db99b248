package orrery.slicer.output;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import orrery.slicer.calls.Callee;
import orrery.slicer.effects.Payload;
import orrery.slicer.facts.Guard;
import orrery.slicer.flow.FlowNode;
import orrery.slicer.flow.Procedure;
import orrery.slicer.live.Slice;
import orrery.slicer.scope.Symbol;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.source.Place;
import orrery.slicer.syntax.Action;
import orrery.slicer.syntax.Expr;
import orrery.slicer.syntax.Statement;
import orrery.slicer.trips.TripTable;

/** Prints the kept statements of one unit, without the arguments that their callees no longer take. */
final class BodyPrinter {
    /** The exit status of a slice whose assumption is false. */
    private static final int FALSE_ASSUMPTION = 3;

    private final Slice slice;
    private final UnitScope scope;
    private final SourceWriter out;
    private final Marks marks;
    private final Printing printing;
    private final Set<Integer> jumpedTo = new HashSet<>();
    private final Set<Integer> formats = new HashSet<>();
    private final Set<Statement> done = new HashSet<>();

    BodyPrinter(Printing printing, UnitScope scope, SourceWriter out) {
        this.printing = printing;
        this.slice = printing.slice();
        this.scope = scope;
        this.out = out;
        this.marks = printing.marks();
    }

    static boolean endsMpi(FlowNode node) {
        Payload payload = node.effects().payload();
        return payload != null && payload.call().callee().equals(new Callee.Mpi("finalize"));
    }

    void print() {
        List<Statement> body = scope.unit().body();
        for (Statement statement : body) {
            if (slice.keeps(scope, statement)) {
                jumpedTo.addAll(statement.action().targets());
                formats.addAll(statement.action() instanceof Action.Io io ? io.formatLabels() : List.of());
            }
        }
        boolean marked = false;
        for (Statement statement : body) {
            int label = jumpedTo.contains(statement.label()) ? statement.label() : 0;
            if (formats.contains(statement.label())) {
                out.statement(statement.label(), statement.toString());
            } else if (statement.index() < scope.statementFunctions()) {
                printStatementFunction(statement);
            } else if (isKept(statement) && !done.contains(statement)) {
                print(statement, label);
                marked = false;
            } else {
                if (label != 0) {
                    out.statement(label, "continue");
                    marked = false;
                }
                if (!marked && !done.contains(statement) && marks.standsFor(statement, scope, slice)) {
                    out.statement(marks.call(statement.place()));
                    marked = true;
                }
            }
        }
    }

    private void printStatementFunction(Statement statement) {
        Symbol function = statement.action() instanceof Action.Assign assign
                ? scope.find(assign.target().root())
                : null;
        if (function != null && slice.declares(function)) {
            out.statement(statement.toString());
        }
    }

    private boolean isKept(Statement statement) {
        return slice.keeps(
                scope,
                statement.action() instanceof Action.End ? statement.construct().get(0) : statement);
    }

    private Procedure procedure() {
        return Objects.requireNonNull(slice.graph().procedure(scope));
    }

    private void print(Statement statement, int label) {
        String name = statement.constructName();
        if (writesCountsBefore(statement)) {
            out.statement(label, "call " + TripTable.END + "()");
            out.statement(text(statement));
        } else if (statement.construct().isEmpty()) {
            out.statement(label, text(statement));
        } else if (statement.action() instanceof Action.End) {
            out.indent(-1);
            boolean plainBlock = statement.isPartOf(Action.Construct.ASSOCIATE)
                    && text(statement.construct().get(0)).equals("block");
            out.statement(label, ((plainBlock ? "end block" : statement) + " " + name).strip());
        } else {
            out.indent(statement.opens() ? 0 : -1);
            head(statement, label, name.isEmpty() ? "" : name + ": ");
        }
    }

    private boolean writesCountsBefore(Statement statement) {
        return printing.counts() && procedure().nodesOf(statement).stream().anyMatch(BodyPrinter::endsMpi);
    }

    private Rewriting rewriting(Statement statement) {
        return new Rewriting(printing, procedure(), statement);
    }

    private void head(Statement statement, int label, String name) {
        Guard guard = procedure().guardOf(statement);
        if (guard == null && printOnOneLine(statement, label)) {
            return;
        }
        if (guard == null) {
            out.statement(label, name + text(statement));
        } else if (statement.action() instanceof Action.WhileLoop) {
            out.statement(label, name + "do");
            out.indent(1);
            guard.checks().forEach(fact -> check(0, fact, statement.place()));
            out.statement(
                    "if (.not. (" + rewriting(statement).of(guard.condition().bare()) + ")) exit");
            out.indent(-1);
        } else {
            guarded(statement, guard, label, name);
            return;
        }
        out.indent(1);
        if (statement.action() instanceof Action.Block block) {
            block.declarations().forEach(new DeclarationPrinter(printing, scope, out)::print);
        }
    }

    private void guarded(Statement statement, Guard guard, int label, String name) {
        int unused = label;
        for (Expr fact : guard.checks()) {
            if (statement.opens()) {
                check(unused, fact, statement.place());
                unused = 0;
            } else {
                out.statement(new Action.Branch(false, negation(fact)).toString());
                fail(fact, statement.place());
            }
        }
        out.statement(
                unused,
                name
                        + new Action.Branch(
                                statement.opens(),
                                rewriting(statement).of(guard.condition().bare())));
        out.indent(1);
    }

    private void check(int label, Expr fact, Place place) {
        out.statement(label, new Action.Branch(true, negation(fact)).toString());
        fail(fact, place);
        out.statement("end if");
    }

    private static Expr negation(Expr fact) {
        return new Expr.Unary(".not.", Expr.Bracketed.of(fact));
    }

    private void fail(Expr fact, Place place) {
        String where = place.file().replaceFirst(".*/", "") + ":" + place.line();
        String message = "This slice assumes " + fact + ", which is false at " + where;
        out.indent(1);
        out.statement("write (0, '(a)') '" + message.replace("'", "''").replaceAll("[^ -~]", "?") + "'");
        out.statement("stop " + FALSE_ASSUMPTION);
        out.indent(-1);
    }

    /** An IF that was written on one line stays so. */
    private boolean printOnOneLine(Statement statement, int label) {
        if (!(statement.action() instanceof Action.Branch branch)
                || !statement.end().implied()
                || statement.end().index() != statement.index() + 2) {
            return false;
        }
        Statement inner = scope.unit().body().get(statement.index() + 1);
        if (!isKept(inner) || writesCountsBefore(inner)) {
            return false;
        }
        out.statement(
                label, "if (" + rewriting(statement).of(branch.expressions().get(0)) + ") " + text(inner));
        done.addAll(List.of(inner, statement.end()));
        return true;
    }

    private String text(Statement statement) {
        Action action = statement.action();
        List<FlowNode> nodes = procedure().nodesOf(statement);
        Expr status = action instanceof Action.Allocation allocation
                ? allocation.status()
                : action instanceof Action.Io io && nodes.size() > 1 ? io.control("iostat") : null;
        if (status != null && nodes.stream().limit(nodes.size() - 1L).noneMatch(slice::keeps)) {
            action = new Action.Assign(status, new Expr.Literal("0"), false);
        } else if (action instanceof Action.Io io && !nodes.isEmpty()) {
            action = printing.ownFiles().skips(io, nodes.get(0)) ? success(io) : io;
        } else if (action instanceof Action.Allocation allocation) {
            action = new Action.Allocation(allocation.keyword(), keptObjects(allocation, statement));
        } else if (action instanceof Action.Head head && head.construct() == Action.Construct.ASSOCIATE) {
            List<Expr> kept =
                    head.expressions().stream().filter(this::isKeptName).toList();
            action = kept.isEmpty()
                    ? new Action.Block(List.of())
                    : new Action.Head(head.construct(), true, head.keyword(), kept);
        }
        Action printed = rewriting(statement).of(action);
        if (action instanceof Action.Io io && printed instanceof Action.Io rewritten && !nodes.isEmpty()) {
            printed = printing.ownFiles().redirect(io, nodes.get(0), rewritten);
        }
        return printed.toString();
    }

    private static Action success(Action.Io io) {
        Expr status = io.control("iostat");
        return status == null ? new Action.Inert("continue") : new Action.Assign(status, new Expr.Literal("0"), false);
    }

    private boolean isKeptName(Expr association) {
        Symbol name = association instanceof Expr.Association named ? scope.find(named.name()) : null;
        FlowNode node = name == null ? null : procedure().declarationOf(name);
        return node != null && slice.keeps(node);
    }

    private List<Expr> keptObjects(Action.Allocation allocation, Statement statement) {
        Iterator<FlowNode> nodes = procedure().nodesOf(statement).iterator();
        List<Expr> kept = new ArrayList<>();
        for (Expr item : allocation.expressions()) {
            if (item instanceof Expr.Keyword || slice.keeps(nodes.next())) {
                kept.add(item instanceof Expr.OfType typed ? typed.first() : item);
            }
        }
        if (allocation.expressions().get(0) instanceof Expr.OfType typed) {
            kept.set(0, new Expr.OfType(typed.type(), kept.get(0)));
        }
        return kept;
    }
}
