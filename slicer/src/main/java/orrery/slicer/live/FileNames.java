package orrery.slicer.live;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import orrery.slicer.effects.Payload;
import orrery.slicer.flow.CallGraph;
import orrery.slicer.flow.FlowNode;
import orrery.slicer.scope.Symbol;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.storage.Cell;
import orrery.slicer.syntax.Action;
import orrery.slicer.syntax.Expr;
import orrery.slicer.syntax.Statement;

/** What the names of files are known to start and end with, whatever path the program takes. */
final class FileNames {
    private static final int MAX_DEPTH = 8;
    private static final int MAX_FORMS = 20;
    private static final Pattern FORMAT_START =
            Pattern.compile("\\(\\s*+(?:(['\"])([^'\"]*+)\\1|(?i)(a)\\d*+\\s*+[,)]).*");

    /** A text that is all known, or whose middle is not. */
    private record Form(String start, String end, boolean whole) {
        static final Form ANY = new Form("", "", false);

        Form then(Form next) {
            return new Form(
                    whole ? start + next.start : start, next.whole ? end + next.end : next.end, whole && next.whole);
        }

        /** Folders are left out of the comparison, since one file has many paths. */
        boolean mayBe(Form other) {
            String mine = end.substring(end.lastIndexOf('/') + 1);
            String theirs = other.end.substring(other.end.lastIndexOf('/') + 1);
            if (whole && other.whole) {
                return mine.equals(theirs);
            }
            String first = start.substring(start.lastIndexOf('/') + 1);
            String second = other.start.substring(other.start.lastIndexOf('/') + 1);
            boolean startsKnown = !end.contains("/") || whole;
            boolean otherStartsKnown = !other.end.contains("/") || other.whole;
            return (mine.endsWith(theirs) || theirs.endsWith(mine))
                    && (!startsKnown || !otherStartsKnown || first.startsWith(second) || second.startsWith(first));
        }
    }

    private final CallGraph graph;
    private final Map<FlowNode, List<Form>> opened = new HashMap<>();

    FileNames(CallGraph graph) {
        this.graph = graph;
    }

    /** Whether two OPEN statements, or calls of MPI_File_open, may name one file. One without FILE= opens a file of that unit alone. */
    boolean mayBeSame(FlowNode first, FlowNode second) {
        return formsOf(first).stream().anyMatch(form -> formsOf(second).stream().anyMatch(form::mayBe));
    }

    private List<Form> formsOf(FlowNode open) {
        return opened.computeIfAbsent(open, key -> {
            Statement statement = open.statement();
            Expr name = statement != null && statement.action() instanceof Action.Io io ? io.control("file") : null;
            Payload call = open.effects().payload();
            if (call != null) {
                // The name is the second argument, unless keywords have changed their order.
                List<Expr> arguments = call.call().arguments();
                return arguments.size() > 1
                        ? forms(arguments.get(1), open.procedure().scope(), 0)
                        : List.of(Form.ANY);
            }
            return name == null
                    ? List.of(new Form("fort.", "", false))
                    : forms(name, open.procedure().scope(), 0);
        });
    }

    private List<Form> forms(Expr wrapped, UnitScope scope, int depth) {
        Expr expr = wrapped.bare();
        if (expr instanceof Expr.Literal literal && literal.text().matches("'[^']*+'|\"[^\"]*+\"")) {
            String text =
                    literal.text().substring(1, literal.text().length() - 1).strip();
            return List.of(new Form(text, text, true));
        }
        List<Form> forms = new ArrayList<>();
        Symbol symbol = expr instanceof Expr.Name ? scope.referenced(expr) : null;
        if (depth == MAX_DEPTH) {
            return List.of(Form.ANY);
        } else if (expr instanceof Expr.Binary joined && joined.operator().equals("//")) {
            List<Form> ends = forms(joined.right(), scope, depth + 1);
            forms(joined.left(), scope, depth + 1).forEach(start -> ends.forEach(end -> forms.add(start.then(end))));
        } else if (expr instanceof Expr.Apply call
                && call.base().toString().matches("trim|adjustl")
                && call.arguments().size() == 1
                && scope.referenced(call) == null) {
            forms.addAll(forms(call.arguments().get(0), scope, depth + 1));
        } else if (symbol != null) {
            forms.addAll(variable(symbol, depth + 1));
        }
        return forms.isEmpty() || forms.size() > MAX_FORMS || forms.contains(Form.ANY) ? List.of(Form.ANY) : forms;
    }

    private List<Form> variable(Symbol symbol, int depth) {
        Cell cell = graph.storage().value(symbol);
        if (!cell.exact()
                || symbol.has("data")
                || graph.writersOf(cell).size() > MAX_FORMS
                || graph.isWrittenByCalls(cell)) {
            return List.of(Form.ANY);
        }
        List<Form> forms = new ArrayList<>();
        Optional.ofNullable(symbol.initial()).ifPresent(initial -> forms.addAll(forms(initial, symbol.scope(), depth)));
        graph.writersOf(cell).forEach(writer -> forms.addAll(written(writer, cell, depth)));
        graph.actualArguments(symbol).stream()
                .limit(MAX_FORMS + 1)
                .forEach(actual -> forms.addAll(forms(actual.value(), actual.scope(), depth + 1)));
        return forms;
    }

    private List<Form> written(FlowNode writer, Cell cell, int depth) {
        Action action = writer.statement() == null ? null : writer.statement().action();
        UnitScope scope = writer.procedure().scope();
        if (action instanceof Action.Assign assign && writer.effects().overwrites(cell)) {
            return forms(assign.value(), scope, depth + 1);
        }
        if (action instanceof Action.Io io && io.keyword().equals("write") && io.control("unit") instanceof Expr.Name) {
            // A name that is written with a format starts with the format's own text, or with a first item under A.
            Matcher format =
                    FORMAT_START.matcher(String.valueOf(io.control("fmt")).replaceAll("^['\"]|['\"]$", ""));
            if (format.matches() && format.group(3) == null) {
                return List.of(new Form(format.group(2), "", false));
            }
            if (format.matches() && !io.items().isEmpty()) {
                return forms(io.items().get(0), scope, depth + 1).stream()
                        .map(first -> first.then(Form.ANY))
                        .toList();
            }
        }
        return List.of(Form.ANY);
    }
}
