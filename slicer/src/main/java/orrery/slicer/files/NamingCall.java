package orrery.slicer.files;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import orrery.slicer.calls.Callee;
import orrery.slicer.facts.ForeignCode;
import orrery.slicer.syntax.Expr;

/** The routines of MPI, of the known libraries and of gfortran that take the name of a file. */
enum NamingCall {
    PARALLEL_OPEN("mpi_file_open|nf(90)?mpi_open", 1, FileUse.READ),
    PARALLEL_CREATE("nf(90)?mpi_create", 1, FileUse.REPLACE),
    PARALLEL_DELETE("mpi_file_delete|nf(90)?mpi_delete", 0, FileUse.REPLACE),
    OPEN("nf(90)?__?open(_mp|_par)?|h5fopen_f", 0, FileUse.READ),
    CREATE("nf(90)?__?create(_mp|_par)?|h5fcreate_f", 0, FileUse.REPLACE),
    DELETE("nf(90)?_delete(_mp)?|h5fdelete_f|unlink", 0, FileUse.REPLACE),
    ASK("h5fis_(hdf5|accessible)_f|nf(90)?mpi_inq_file_format|access", 0, FileUse.READ),
    RENAME("rename", 0, FileUse.CHANGE);

    /** A mode that is written as one of these constants leaves an existing file alone. */
    private static final Pattern READ_ONLY = Pattern.compile("mpi_mode_rdonly|nf(90)?_nowrite|h5f_acc_rdonly_f");

    /** A mode made of these alone empties it. Under any other, creating may fail and leave the file to be read. */
    private static final Pattern CLOBBERING = Pattern.compile(
            "(nf(90)?_(clobber|64bit_\\w+|netcdf4|classic_model|mpiio|share)|h5f_acc_trunc_f|i?or|[+(), ])++");

    private final Pattern names;
    private final int position;
    private final FileUse plainUse;

    NamingCall(String names, int position, FileUse plainUse) {
        this.names = Pattern.compile(names);
        this.position = position;
        this.plainUse = plainUse;
    }

    static Optional<NamingCall> of(Callee callee, ForeignCode foreign) {
        String name = callee instanceof Callee.Mpi mpi
                ? "mpi_" + mpi.name()
                : callee instanceof Callee.Intrinsic intrinsic
                        ? intrinsic.name()
                        : callee instanceof Callee.Unknown unknown && foreign.library(unknown) != null
                                ? unknown.name()
                                : "";
        return Stream.of(values())
                .filter(call -> call.names.matcher(name).matches())
                .findFirst();
    }

    /** Only a mode that is plain to see spares the slice a copy of the whole file. */
    FileUse use(List<Expr> arguments) {
        String mode = find(arguments, position + 1, "[aoc]?mode|access_flags")
                .map(at -> arguments.get(at).unnamed().toString())
                .orElse("");
        boolean plain = switch (this) {
            case OPEN, PARALLEL_OPEN -> READ_ONLY.matcher(mode).matches();
            case CREATE, PARALLEL_CREATE -> CLOBBERING.matcher(mode).matches();
            default -> true;
        };
        return plain ? plainUse : FileUse.CHANGE;
    }

    List<Expr> redirect(List<Expr> arguments) {
        List<Expr> changed = new ArrayList<>(arguments);
        find(arguments, position, "path1?|(file)?name")
                .ifPresent(at -> changed.set(at, redirect(arguments.get(at), use(arguments))));
        find(arguments, 1, "path2")
                .filter(at -> this == RENAME)
                .ifPresent(at -> changed.set(at, redirect(arguments.get(at), FileUse.CHANGE)));
        return changed;
    }

    private Expr redirect(Expr argument, FileUse use) {
        Expr name = use.redirect(
                argument.unnamed(), this == PARALLEL_OPEN || this == PARALLEL_CREATE || this == PARALLEL_DELETE);
        return argument instanceof Expr.Keyword named ? new Expr.Keyword(named.name(), name) : name;
    }

    private static Optional<Integer> find(List<Expr> arguments, int position, String keyword) {
        return IntStream.range(0, arguments.size())
                .filter(at -> arguments.get(at) instanceof Expr.Keyword named
                        ? named.name().matches(keyword)
                        : at == position)
                .boxed()
                .findFirst();
    }
}
