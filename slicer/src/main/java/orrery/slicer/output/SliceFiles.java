package orrery.slicer.output;

import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import orrery.slicer.files.OwnFiles;
import orrery.slicer.foreign.CSources;
import orrery.slicer.live.Slice;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.scope.WholeProgram;
import orrery.slicer.source.SourceOptions;
import orrery.slicer.trips.TripTable;

/** The files of a slice: one for each source that keeps something, in that source's form, and a makefile. */
public final class SliceFiles {
    /** In the first line of every file. */
    public static final String MARK = "Written by orrery slice";

    /** The folder of the program that counts trips, and that program's name. */
    public static final String COUNTER = "counter";

    private static final String PNETCDF_HINT = """
            /* %s. PnetCDF swaps the bytes of a large array where it lies, which would make
               every array that the slice only passes to it resident. This has it use one buffer for each call. */
            #include <stdlib.h>
            __attribute__((constructor)) static void swap_elsewhere(void) {
              setenv("PNETCDF_HINTS", "nc_in_place_swap=disable", 0);
            }
            """.formatted(MARK);

    private final Printing printing;
    private final Slice slice;
    private final Map<String, String> files = new LinkedHashMap<>();

    private SliceFiles(Printing printing) {
        this.printing = printing;
        this.slice = printing.slice();
    }

    /** The text of each file by name, one character a byte, in the order in which they compile. */
    public static Map<String, String> of(Slice slice, SourceOptions options, Marks marks, TripTable trips) {
        SliceFiles written = new SliceFiles(new Printing(slice, marks, trips, new OwnFiles(slice)));
        written.printing.ownFiles().addSources(written.files, MARK);
        written.addTrips();
        written.addFortran();
        written.addBuild(options);
        return written.files;
    }

    private void addTrips() {
        if (!printing.trips().entries().isEmpty()) {
            SourceWriter definitions = new SourceWriter(false);
            definitions.indent(2);
            printing.trips().definitions().forEach(definitions::statement);
            files.put(
                    TripTable.MODULE + ".f90",
                    "! " + MARK + "\n"
                            + printing.trips().template(printing.counts()).replace("    TESTS\n", definitions.text()));
        }
    }

    private void addFortran() {
        WholeProgram program = slice.graph().program();
        Map<Path, List<UnitScope>> kept = program.scopes().stream()
                .filter(slice::keepsUnit)
                .collect(Collectors.groupingBy(scope -> scope.file().path(), LinkedHashMap::new, Collectors.toList()));
        Set<UnitScope> outermost = new HashSet<>(program.units());
        List<Path> ordered = new ArrayList<>();
        Set<Path> seen = new HashSet<>();
        kept.keySet().forEach(path -> visit(path, kept, seen, ordered));
        for (Path path : ordered) {
            List<UnitScope> scopes = kept.getOrDefault(path, List.of());
            boolean fixedForm = scopes.get(0).file().fixedForm();
            SourceWriter out = new SourceWriter(fixedForm);
            out.comment(MARK + " from " + path.getFileName());
            for (UnitScope unit : scopes.stream().filter(outermost::contains).toList()) {
                out.comment("");
                new UnitPrinter(printing, unit, out).print();
            }
            files.put(freeName(path, fixedForm ? ".f" : ".f90"), out.text());
        }
        boolean fixedForm = program.main().file().fixedForm();
        printing.marks()
                .routine(fixedForm)
                .ifPresent(text -> files.put(freeName(Path.of(Marks.ROUTINE), fixedForm ? ".f" : ".f90"), text));
    }

    /** Puts a file after those of the modules that it uses. */
    private static void visit(Path file, Map<Path, List<UnitScope>> kept, Set<Path> seen, List<Path> ordered) {
        if (kept.containsKey(file) && seen.add(file)) {
            kept.get(file).stream()
                    .flatMap(scope -> Stream.concat(Stream.of(scope), scope.interfaces().stream()))
                    .flatMap(scope -> scope.modules().stream())
                    .forEach(module -> visit(module.file().path(), kept, seen, ordered));
            ordered.add(file);
        }
    }

    /** The C files, if the slice may call one of them, and the makefile. */
    private void addBuild(SourceOptions options) {
        CSources c = slice.graph().facts().c();
        List<String> flags = new ArrayList<>();
        boolean callsC = slice.linked().stream()
                .anyMatch(routine ->
                        routine.modules().isEmpty() && !routine.name().startsWith("omp_"));
        Map<String, String> headers = new LinkedHashMap<>();
        if (callsC && !c.files().isEmpty()) {
            c.files().forEach(source -> files.put(freeName(source, ".c"), copy(source)));
            c.headers().forEach((name, header) -> {
                if (name.matches("[\\w.+-]+\\.h")) {
                    headers.put(name, copy(header));
                }
            });
            if (headers.size() < c.headers().size()) {
                c.files()
                        .forEach(source ->
                                flags.add("-I" + source.toAbsolutePath().resolveSibling("")));
            }
            options.defines().forEach(define -> flags.add("-D" + define));
        }
        if (!slice.modules().isEmpty()
                || (callsC && headers.size() < c.headers().size())) {
            options.includeFolders().forEach(folder -> flags.add("-I" + folder.toAbsolutePath()));
        }
        if (slice.linked().stream().anyMatch(routine -> routine.name().startsWith("omp_"))) {
            flags.add("-fopenmp");
        }
        if (slice.linked().stream().anyMatch(routine -> routine.name().matches("nf(90)?mpi_[ib]?put_.*"))) {
            files.put(freeName(Path.of("orrery_pnetcdf"), ".c"), PNETCDF_HINT);
        }
        String sources = String.join(" ", files.keySet());
        files.putAll(headers);
        printing.ownFiles()
                .unseen()
                .ifPresent(first -> files.put(OwnFiles.MARKER, MARK + ". The slice may change the files here.\n"));
        files.put("Makefile", """
                # %s. Modules come before the files that use them.
                MPIFC ?= mpif90
                FFLAGS ?= -O2 -g -std=legacy
                SOURCES = %s

                %s: $(SOURCES)
                \t$(MPIFC) $(FFLAGS) %s-o $@ $(SOURCES) $(LDLIBS)
                """.formatted(
                        MARK,
                        sources,
                        printing.counts() ? COUNTER : "slice",
                        flags.stream().distinct().map(SliceFiles::quoted).collect(Collectors.joining())));
    }

    /** A word that both make and the shell leave as it is, and a blank. */
    private static String quoted(String word) {
        String bytes =
                new String(word.getBytes(StandardCharsets.UTF_8), StandardCharsets.ISO_8859_1).replace('\n', ' ');
        return (bytes.matches("[\\w=./+-]+")
                        ? bytes
                        : "'" + bytes.replace("'", "'\\''").replace("$", "$$") + "'") + " ";
    }

    private static String copy(Path source) {
        return "/* " + MARK + ": a copy */\n" + CSources.text(source).replaceFirst("^\u00ef\u00bb\u00bf", "");
    }

    private String freeName(Path source, String suffix) {
        String stem = String.valueOf(source.getFileName())
                .replaceFirst("\\.[^.]*$", "")
                .replaceAll("^-|[^\\w.-]", "_");
        String name = stem + suffix;
        for (int copy = 2; files.containsKey(name); copy++) {
            name = stem + "_" + copy + suffix;
        }
        return name;
    }
}
