package orrery.slicer.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import orrery.slicer.effects.FileAccess;
import orrery.slicer.flow.FlowNode;
import orrery.slicer.live.Slice;
import orrery.slicer.scope.Constants;
import orrery.slicer.scope.Symbol;
import orrery.slicer.syntax.Action;
import orrery.slicer.syntax.Expr;

/** An input or output statement that a slice keeps, and what it may do to a file. */
record FileStatement(Action.Io io, FlowNode node, Slice slice) {
    private static final String COMPUTED = "?";

    /** Output that stays only for its status or its error branch, and that nothing reads, can just succeed. */
    boolean isSkipped() {
        return isOutput()
                && !isReadBack()
                && node.effects().calls().isEmpty()
                && io.control("id") == null
                && node.effects().file() != null;
    }

    boolean writesFile() {
        return isOutput() && node.effects().file() != null && !isSkipped();
    }

    boolean writesConsole() {
        Expr unit = io.control("unit");
        Symbol variable = unit == null ? null : node.procedure().scope().referenced(unit);
        return isOutput() && node.effects().file() == null && (variable == null || !variable.isCharacter());
    }

    boolean deletes() {
        return io.keyword().equals("close") && !word("status").matches("|keep");
    }

    /** An OPEN whose file may or may not be a scratch file can be given no name. */
    boolean hidesItsFile() {
        return isOpen()
                && io.control("file") == null
                && io.control("unit") != null
                && word("status").equals(COMPUTED);
    }

    /** Whether it is an OPEN that may empty a file, or leave an empty one that is no input. */
    boolean opensForOutput() {
        return isOpen()
                && (io.control("file") != null || opensDefaultFile())
                && !word("status").equals("old")
                && !(word("status").matches("|unknown") && isReadBack());
    }

    /** Whether it is an OPEN that sends what the slice prints to a file. */
    boolean opensConsole(boolean prints) {
        return isOpen()
                && io.control("file") != null
                && io.control("unit") != null
                && (isStandardUnit() || (prints && !unit().matches("\\d+")));
    }

    /**
     * The statement with the slice's own file in place of the original's.
     *
     * @param printed the statement as it would otherwise be printed
     * @param writes whether the slice may write to a file that this opens
     * @param deletes whether it may delete one
     */
    Action.Io redirect(Action.Io printed, boolean writes, boolean deletes) {
        Expr name = printed.control("file");
        Expr unit = printed.control("unit");
        if (name != null) {
            return with(printed, "file", use(writes, deletes).redirect(name, false));
        }
        if (unit == null || isStandardUnit() || node.effects().file() == null) {
            return printed;
        }
        Expr number = unit instanceof Expr.Literal && unit.toString().matches("\\d+") ? unit : call("int", unit);
        if (opensDefaultFile()) {
            return with(printed, "file", call("orrery_unit_file", number));
        }
        if (isOutput() || (io.keyword().equals("read") && writes)) {
            boolean formatted = io.control("fmt") != null
                    || io.control("nml") != null
                    || io.keyword().equals("endfile");
            return with(
                    printed,
                    "unit",
                    call("orrery_unit", number, new Expr.Literal(formatted ? "'formatted'" : "'unformatted'")));
        }
        return printed;
    }

    private FileUse use(boolean writes, boolean deletes) {
        String status = word("status");
        if (!isOpen()) {
            return FileUse.READ;
        } else if (status.equals("replace")) {
            return FileUse.REPLACE;
        } else if (deletes
                || status.equals(COMPUTED)
                || (writes && !word("action").equals("read"))) {
            return FileUse.CHANGE;
        }
        return status.equals("old") ? FileUse.READ : FileUse.OPEN;
    }

    private boolean opensDefaultFile() {
        return isOpen()
                && io.control("unit") != null
                && !isStandardUnit()
                && !word("status").equals("scratch")
                && !hidesItsFile();
    }

    private boolean isOpen() {
        return io.keyword().equals("open");
    }

    private boolean isOutput() {
        return io.keyword().matches("write|endfile");
    }

    private boolean isReadBack() {
        FileAccess file = node.effects().file();
        return file != null && slice.live().containsKey(file.data());
    }

    private boolean isStandardUnit() {
        return unit().matches("[*056]|(input|output|error)_unit");
    }

    private String unit() {
        Expr unit = io.control("unit");
        return unit == null
                ? ""
                : Constants.integer(unit, node.procedure().scope())
                        .map(String::valueOf)
                        .orElse(unit.toString());
    }

    /** A specifier's text in lower case; empty if it is absent. */
    private String word(String specifier) {
        Expr value = io.control(specifier);
        String text = value == null ? "''" : value.toString().toLowerCase(Locale.ROOT);
        return text.matches("['\"][a-z ]*+['\"]")
                ? text.substring(1, text.length() - 1).strip()
                : COMPUTED;
    }

    private static Action.Io with(Action.Io io, String specifier, Expr value) {
        List<Expr.Keyword> controls = new ArrayList<>(io.controls());
        Expr.Keyword changed = new Expr.Keyword(specifier, value);
        controls.replaceAll(control -> control.name().equals(specifier) ? changed : control);
        if (io.control(specifier) == null) {
            controls.add(changed);
        }
        return new Action.Io(io.keyword(), controls, io.items());
    }

    private static Expr call(String function, Expr... arguments) {
        return new Expr.Apply(new Expr.Name(function), List.of(arguments));
    }
}
