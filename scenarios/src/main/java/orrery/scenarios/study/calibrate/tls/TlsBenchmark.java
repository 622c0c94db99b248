package orrery.scenarios.study.calibrate.tls;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.output.AtomicFiles;

/** Builds the bundled micro-benchmark in a temporary folder, and runs it. */
public final class TlsBenchmark {
    private static final String SOURCE = "tls_paths.c";
    private static final Location HERE = new Location("calibrate tls", 0);
    private static final int MOST_SECONDS = 120;
    private static final int ATTEMPTS = 5;
    private static final int LINES_QUOTED = 5;

    private TlsBenchmark() {}

    /** {@code compiler} is a command with any options of its own, which come after {@code -O2}. */
    public static TlsMeasurement measure(List<String> compiler) {
        try {
            Path folder = Files.createTempDirectory("orrery-tls");
            try {
                return steady(build(compiler, folder), folder);
            } finally {
                try (Stream<Path> files = Files.list(folder)) {
                    files.forEach(file -> file.toFile().delete());
                }
                folder.toFile().delete();
            }
        } catch (IOException e) {
            throw AtomicFiles.unwritable(Path.of(System.getProperty("java.io.tmpdir")), e);
        }
    }

    private static String build(List<String> compiler, Path folder) throws IOException {
        try (InputStream source = requireNonNull(TlsBenchmark.class.getResourceAsStream(SOURCE))) {
            Files.copy(source, folder.resolve(SOURCE));
        }
        String program = folder.resolve("tls_paths").toString();
        List<String> build = new ArrayList<>(compiler);
        build.add(1, "-O2");
        build.addAll(List.of("-o", program, folder.resolve(SOURCE).toString()));
        run(
                build,
                "the C compiler '" + compiler.get(0) + "'",
                "Install GCC or Clang, or name another with --cc.",
                folder);
        return program;
    }

    private static TlsMeasurement steady(String program, Path folder) throws IOException {
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            TlsMeasurement measurement = TlsMeasurement.of(timings(program, folder));
            if (measurement.isSteady()) {
                return measurement;
            }
        }
        throw new InputException(
                HERE,
                "the benchmark's rounds disagreed on the costs in each of " + ATTEMPTS + " runs",
                "Measure again while the machine is idle.");
    }

    private static String timings(String program, Path folder) throws IOException {
        return run(
                List.of(program),
                "the benchmark",
                "Check that the compiler builds for this machine, and that programs may run in " + folder.getParent()
                        + ".",
                folder);
    }

    private static String run(List<String> command, String what, String remedy, Path folder) throws IOException {
        Path log = folder.resolve("output.txt");
        Process process;
        try {
            process = new ProcessBuilder(command)
                    .redirectErrorStream(true)
                    .redirectOutput(log.toFile())
                    .start();
        } catch (IOException e) {
            throw new InputException(HERE, what + " could not be started", remedy);
        }
        try {
            process.getOutputStream().close();
            if (!process.waitFor(MOST_SECONDS, TimeUnit.SECONDS)) {
                throw new InputException(HERE, what + " did not end within " + MOST_SECONDS + " s", remedy);
            }
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new InputException(HERE, what + " was interrupted", "Run the command again.");
        } finally {
            process.destroyForcibly();
        }
        String output = new String(Files.readAllBytes(log), StandardCharsets.UTF_8);
        if (process.exitValue() != 0) {
            String said = output.lines().limit(LINES_QUOTED).collect(Collectors.joining(" "));
            throw new InputException(
                    HERE,
                    what + " failed with status " + process.exitValue() + (said.isBlank() ? "" : ": " + said),
                    remedy);
        }
        return output;
    }
}
