package orrery.traces.record;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.output.AtomicFiles;
import orrery.core.output.Draft;
import orrery.core.output.OnShutdown;
import orrery.core.output.OutputFolder;
import orrery.core.output.Outputs;
import orrery.traces.read.format.TraceFile;
import orrery.traces.read.recorded.SourceLines;

/**
 * Records one run of an MPI program.
 *
 * @param command what starts the job, such as {@code mpirun -n 2 ./program}
 * @param compiler the program's mpicc, or null to find it
 */
public record Recorder(
        List<String> command,
        Path workingDirectory,
        @Nullable String compiler,
        Clock clock) {
    private static final String RANK_FILE = "rank-\\d+\\.trace(\\.gz)?";

    /** The recorder leaves this file if it finds its rank's already there. */
    private static final String SECOND_JOB = "second-job";

    /** What compute times are measured with. */
    public enum Clock {
        /** {@link #SOLO}. Without the kernel's statistics, {@link #WALL} if each rank has a core, else {@link #CPU}. */
        AUTO,
        WALL,
        /** The wall clock, less the waits for a core. */
        SOLO,
        /** The thread's processor time. */
        CPU,

        /** No time, but a count of basic blocks, in a program that was compiled to report them. */
        BLOCKS
    }

    /** Runs the command with this process's input and outputs, and returns what the user should know. */
    public List<String> record(Path folder, Outputs outputs) {
        Launcher launcher = Launcher.of(command, workingDirectory);
        Path mpicc = compiler(launcher);
        OutputFolder output = outputs.folder(folder, "recording")
                .replacedWhole(name -> name.matches(RANK_FILE) || name.equals(SourceLines.FILE));
        try (Draft draft = output.draft()) {
            int status = run(launcher, mpicc, draft.path().toAbsolutePath());
            List<Path> files = TraceFile.filesIn(draft.path()).stream()
                    .filter(file -> String.valueOf(file.getFileName()).matches(RANK_FILE))
                    .toList();
            check(status, files, draft, output);
            Map<SourceLines.Frame, String> sources = Symbols.resolve(SourceLines.framesOf(files));
            new SourceLines(sources).write(draft.path());
            draft.commit();
            if (status != 0) {
                throw failed(
                        status,
                        "What it recorded is in " + folder + "; a rank that did not finish reads as truncated.");
            }
            return sources.isEmpty()
                    ? List.of("call sites have no source lines; for those, compile with -g and install addr2line")
                    : List.of();
        } catch (IOException e) {
            throw AtomicFiles.unwritable(folder, e);
        }
    }

    private Path compiler(Launcher launcher) {
        String named = compiler != null ? compiler : System.getenv("MPICC");
        return (named != null
                        ? Programs.find(named, workingDirectory)
                        : launcher.compiler().or(() -> Programs.find("mpicc", workingDirectory)))
                .orElseThrow(() -> new InputException(
                        Location.UNKNOWN,
                        "there is no " + (named != null ? named : "mpicc") + " to compile the recorder with",
                        "Load your MPI's module or install its development package, or name it with --mpicc."));
    }

    private int run(Launcher launcher, Path mpicc, Path draft) throws IOException {
        Path scratch = Files.createDirectory(draft.resolve("library"));
        Path library = RecorderLibrary.build(mpicc, scratch);
        Map<String, String> variables = new TreeMap<>();
        variables.put("ORRERY_TRACE_DIR", draft.toString());
        variables.put("ORRERY_TRACE_CLOCK", clock.name().toLowerCase(Locale.ROOT));
        // LD_PRELOAD splits at spaces, which the search path does not.
        boolean spaced = library.toString().contains(" ");
        variables.put("LD_PRELOAD", before("LD_PRELOAD", spaced ? library.getFileName() : library));
        if (spaced) {
            variables.put("LD_LIBRARY_PATH", before("LD_LIBRARY_PATH", library.resolveSibling("")));
        }
        ProcessBuilder job = new ProcessBuilder(launcher.command(variables.keySet()))
                .directory(workingDirectory.toAbsolutePath().toFile())
                .inheritIO();
        job.environment().putAll(variables);
        Process process = job.start();
        OnShutdown stopper = new OnShutdown(process::destroy);
        try (stopper) {
            int status = Programs.await(process);
            AtomicFiles.deleteTree(scratch);
            return status;
        }
    }

    private static String before(String variable, Path entry) {
        String rest = System.getenv().getOrDefault(variable, "");
        return rest.isEmpty() ? entry.toString() : entry + ":" + rest;
    }

    private void check(int status, List<Path> files, Draft draft, OutputFolder output) {
        if (Files.exists(draft.path().resolve(SECOND_JOB))) {
            throw new InputException(
                    Location.UNKNOWN,
                    "the command started more than one MPI job, so nothing was kept",
                    "Record one job at a time. Each rank is also a job of its own if mpirun is from another MPI than"
                            + " the program.");
        }
        if (status != 0 && (files.isEmpty() || output.holdsEarlier())) {
            throw failed(status, files.isEmpty() ? "Nothing was recorded." : "The earlier recording was kept.");
        }
        if (files.isEmpty()) {
            throw new InputException(
                    Location.UNKNOWN,
                    "no rank was recorded",
                    "The program must call MPI_Init and be linked with MPI's shared library, and its nodes must see"
                            + " the output folder.");
        }
    }

    private InputException failed(int status, String remedy) {
        return new InputException(Location.UNKNOWN, command.get(0) + " exited with status " + status, remedy);
    }
}
