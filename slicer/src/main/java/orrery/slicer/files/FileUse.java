package orrery.slicer.files;

import java.util.List;
import java.util.Locale;
import orrery.slicer.syntax.Expr;

/** What a statement may do to the file that it names, in the words that the slice's own code takes. */
enum FileUse {
    READ,
    /** Leaves a file as it is, but makes one that is missing. */
    OPEN,
    CHANGE,
    /** Empties or deletes it, so that its contents need not be copied. */
    REPLACE;

    /** @param throughMpi whether MPI-IO gets the name, which may then start with a kind of file system */
    Expr redirect(Expr name, boolean throughMpi) {
        String word = (throughMpi ? "'mpi " : "'") + name().toLowerCase(Locale.ROOT) + "'";
        return new Expr.Apply(new Expr.Name("orrery_file"), List.of(name, new Expr.Literal(word)));
    }
}
