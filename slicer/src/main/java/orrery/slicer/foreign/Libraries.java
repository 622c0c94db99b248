package orrery.slicer.foreign;

import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Common libraries whose routines are known by their names. Any other library may do anything with its arguments. */
public enum Libraries {
    NETCDF("p?netcdf|typesizes", "nf(90)?(mpi)?_\\w+", "nf(90)?mpi_(create|open)|\\w+_par"),
    HDF5("hdf5|h5(lt|ds|tb|im|global)", "h5\\w+|(hid|hs?size|size|haddr)_t", "h5pset_fapl_mpi\\w+"),
    FFTW("fftw3?", "[dsl]?fftw[flq]?_\\w+", "\\w+_mpi_\\w+"),
    LINEAR_ALGEBRA(
            "",
            "i[sdcz]amax|[sd][cz]?(nrm2|asum)|[sd]lamch|[sdcz](axpy|scal|copy|swap|dot[uc]?|ge(mv|mm|r[uc]?)|(sy|he)(mv|mm|rk)|tr(sm|sv|mm|mv)"
                    + "|(ge|po|gt|gb|pt)(sv|trf|trs|tri)|(sy|he|ge|st)ev|gesvd|geqrf|gels)",
            "");

    /** How a routine treats one of its arguments. */
    public enum Access {
        READS,
        WRITES,
        BOTH,

        /** It puts the values in a file, where they matter only to a later read. */
        STORES,

        /** It fills the argument from a file. */
        LOADS
    }

    /** The position, counted from 1, of the argument that a routine of the BLAS changes; 0 if it changes none. */
    private static final Map<String, Integer> BLAS_RESULTS = Map.of(
            "axpy", 5, "scal", 3, "copy", 4, "gemv", 10, "gemm", 12, "ger", 8, "trsm", 10, "dot", 0, "nrm2", 0, "asum",
            0);

    private final Pattern modules;
    private final Pattern names;
    private final Pattern parallel;

    Libraries(String modules, String names, String parallel) {
        this.modules = Pattern.compile(modules);
        this.names = Pattern.compile(names);
        this.parallel = Pattern.compile(parallel);
    }

    /** The library that a routine or constant belongs to, if we know it. */
    public static @Nullable Libraries of(String name) {
        return Stream.of(values())
                .filter(library -> library.names.matcher(name).matches())
                .findFirst()
                .orElse(null);
    }

    /** Those of some modules without source that may hold a name. A library that we know holds only its own names. */
    public static Set<String> mayHold(String name, Set<String> modules) {
        Libraries named = of(name);
        Set<String> own = select(modules, module -> named != null && ofModule(module) == named);
        return own.isEmpty() ? select(modules, module -> ofModule(module) == null) : own;
    }

    public static boolean mayDefine(Set<String> modules, String name) {
        return !mayHold(name, modules).isEmpty();
    }

    /** The same, for a name that must come from one of them. */
    public static Set<String> sourcesOf(String name, Set<String> modules) {
        return mayDefine(modules, name) ? mayHold(name, modules) : new TreeSet<>(modules);
    }

    public static @Nullable Libraries ofModule(String module) {
        return Stream.of(values())
                .filter(library -> library.modules.matcher(module).matches())
                .findFirst()
                .orElse(null);
    }

    /** Whether this call hands the library a communicator, after which any of its routines may communicate. */
    public boolean joinsRanks(String routine, String arguments) {
        return this != LINEAR_ALGEBRA
                && (parallel.matcher(routine).matches()
                        || arguments
                                .replaceAll("'[^']*+'|\"[^\"]*+\"|comm(ent|on|and)", "")
                                .contains("comm"));
    }

    /** Whether a routine has its library write files other than the one that the program opens by name. */
    public static boolean namesFurtherFiles(String routine) {
        return routine.matches(
                "h5pset_(fapl_(family|multi|split|log)|external|virtual)\\w*|h5lcreate_external_f|\\w+_export_wisdom_to_file\\w*");
    }

    /** Its name for a reader. */
    public String title() {
        return this == NETCDF ? "netCDF" : this == LINEAR_ALGEBRA ? "BLAS or LAPACK" : name();
    }

    /** Whether its routines remember anything from one call to the next. */
    public boolean hasState() {
        return this != LINEAR_ALGEBRA;
    }

    /**
     * What a routine does with an argument.
     *
     * @param after how many positional arguments follow it, not counting a last one for the status; -1 for that status
     * @param floating whether the argument is real, complex or an address
     * @param anyFloating whether any argument of the call is
     */
    public Access access(
            String routine, int position, int after, boolean floating, boolean anyFloating, boolean scalar) {
        if (this == LINEAR_ALGEBRA) {
            Integer result = BLAS_RESULTS.get(routine.substring(1));
            boolean changed = result != null ? position + 1 == result : floating || !scalar || after < 0;
            return changed ? Access.BOTH : Access.READS;
        }
        if (this == FFTW) {
            return floating || (position == 0 && routine.matches("[dsl]fftw_plan.*")) ? Access.BOTH : Access.READS;
        }
        if (after < 0) {
            return Access.WRITES;
        }
        if (routine.matches(".*(_i?get_(var|att)|read).*")) {
            return floating || (!anyFloating && position >= 2) ? Access.LOADS : Access.READS;
        }
        if (routine.matches(".*(_[ib]?put_|write).*")) {
            return floating ? Access.STORES : Access.READS;
        }
        boolean asks = routine.matches(".*(inq|get|exists|_is_|valid).*");
        return (asks && position > 0) || (after == 0 && !routine.matches(".*(set|close).*"))
                ? Access.BOTH
                : Access.READS;
    }

    private static Set<String> select(Set<String> modules, Predicate<String> wanted) {
        return modules.stream().filter(wanted).collect(Collectors.toCollection(TreeSet::new));
    }
}
