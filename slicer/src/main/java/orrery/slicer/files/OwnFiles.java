package orrery.slicer.files;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import orrery.slicer.calls.Callee;
import orrery.slicer.calls.Callees;
import orrery.slicer.calls.Invocation;
import orrery.slicer.facts.ForeignCode;
import orrery.slicer.flow.FlowNode;
import orrery.slicer.live.Slice;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.source.Place;
import orrery.slicer.source.SupportCode;
import orrery.slicer.syntax.Action;
import orrery.slicer.syntax.Expr;
import orrery.slicer.syntax.Statement;

/**
 * Keeps a slice from changing the original's files. Every name of a file goes through a function, which answers with a
 * copy once the slice may change that file. Code that names files out of sight can't be treated so, and a slice that has
 * any runs only in a folder that the user has marked as its own.
 */
public final class OwnFiles {
    /** The module that has the function. */
    public static final String MODULE = "orrery_files";

    /** The file that marks a folder. */
    public static final String MARKER = "slice.here";

    /** Something that may change files whose names the slice doesn't see. */
    public record Unseen(Place place, String what) {}

    private final Slice slice;
    private final ForeignCode foreign;
    private final List<FileStatement> statements = new ArrayList<>();
    private final List<Unseen> unseen = new ArrayList<>();
    private final Set<UnitScope> users = new HashSet<>();
    private final boolean writes;
    private final boolean prints;
    private final boolean deletes;
    private boolean changes;

    public OwnFiles(Slice slice) {
        this.slice = slice;
        this.foreign = slice.graph().facts().foreign();
        slice.graph().nodes().filter(slice::keeps).forEach(this::note);
        writes = statements.stream().anyMatch(FileStatement::writesFile);
        prints = statements.stream().anyMatch(FileStatement::writesConsole);
        deletes = statements.stream().anyMatch(FileStatement::deletes);
        changes |= writes
                || deletes
                || !unseen.isEmpty()
                || statements.stream().anyMatch(each -> each.opensForOutput() || each.opensConsole(prints));
        statements.stream()
                .filter(each -> changes
                        && !each.isSkipped()
                        && !redirect(each, each.io()).equals(each.io()))
                .forEach(each -> users.add(each.node().procedure().scope()));
    }

    private void note(FlowNode node) {
        Statement statement = node.statement();
        UnitScope scope = node.procedure().scope();
        node.effects().linked().stream()
                .filter(foreign::mayChangeUnseenFiles)
                .forEach(routine -> unseen.add(new Unseen(node.place(), "calls " + routine.name())));
        if (statement == null) {
            return;
        }
        // The later node of a WRITE is only its status.
        if (statement.action() instanceof Action.Io io
                && node.procedure().nodesOf(statement).get(0) == node) {
            FileStatement kept = new FileStatement(io, node, slice);
            statements.add(kept);
            if (kept.hidesItsFile()) {
                unseen.add(new Unseen(node.place(), "opens a unit with a computed status and no name"));
            }
        }
        Callees callees = slice.graph().facts().callees();
        Stream.concat(
                        Stream.ofNullable(callees.subroutine(statement.action(), scope, node.place())),
                        statement.action().expressions().stream()
                                .flatMap(expr -> callees.in(expr, scope, node.place()).stream()))
                .forEach(this::note);
    }

    private void note(Invocation call) {
        NamingCall.of(call.callee(), foreign).ifPresent(naming -> {
            users.add(call.scope());
            changes |= naming.use(call.arguments()) != FileUse.READ;
        });
        if (call.callee() instanceof Callee.Several several
                && several.options().stream()
                        .anyMatch(option -> NamingCall.of(option, foreign).isPresent())) {
            unseen.add(new Unseen(call.place(), "opens a file through " + call.procedure()));
        }
        if ((call.isIntrinsic("system") || call.isIntrinsic("execute_command_line")) && !onlyMakesFolders(call)) {
            unseen.add(new Unseen(call.place(), "runs a shell command"));
        }
    }

    private static boolean onlyMakesFolders(Invocation command) {
        return !command.arguments().isEmpty() && command.actual(0).toString().matches("['\"] *mkdir [^;&|<>`]*");
    }

    /** The first of the statements that keep the slice from running in an unmarked folder. */
    public Optional<Unseen> unseen() {
        return unseen.stream().findFirst();
    }

    public boolean isUsedIn(UnitScope scope) {
        return changes && users.contains(scope);
    }

    /** Whether a kept input or output statement need only succeed. */
    public boolean skips(Action.Io io, FlowNode node) {
        return new FileStatement(io, node, slice).isSkipped();
    }

    /** A kept statement on the slice's files, given how it would be printed on the original's. */
    public Action.Io redirect(Action.Io io, FlowNode node, Action.Io printed) {
        return changes ? redirect(new FileStatement(io, node, slice), printed) : printed;
    }

    /** The same for the arguments of a call. */
    public List<Expr> redirect(Invocation call, List<Expr> printed) {
        return NamingCall.of(call.callee(), foreign)
                .filter(naming -> changes)
                .map(naming -> naming.redirect(printed))
                .orElse(printed);
    }

    private Action.Io redirect(FileStatement statement, Action.Io printed) {
        return statement.redirect(printed, writes || !unseen.isEmpty() || statement.opensConsole(prints), deletes);
    }

    /** Adds the sources that keep the copies, if the slice needs any, with a mark in their first lines. */
    public void addSources(Map<String, String> files, String mark) {
        if (changes) {
            String reason = unseen().map(first -> "At " + first.place().file().replaceFirst(".*/", "") + ":"
                            + first.place().line() + " this slice " + first.what())
                    .orElse("")
                    .replaceAll("[^\\w .:+%-]", "_");
            files.put(MODULE + ".f90", "! " + mark + "\n" + SupportCode.text("files/orrery_files.f90"));
            files.put(
                    "orrery_folder.c",
                    "/* " + mark + " */\n"
                            + SupportCode.text("files/orrery_folder.c").replace("UNSEEN", reason));
        }
    }
}
