package orrery.slicer;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import orrery.slicer.facts.Promises;
import orrery.slicer.live.AssumedCondition;
import orrery.slicer.source.SourceOptions;
import orrery.testkit.Needs;

/** The sample programs, and ways to slice a program and to see which MPI calls it makes. */
final class SamplePrograms {
    /** Unset variables get a value that shows, and bounds are checked, so a missed dependence can't pass by luck. */
    private static final List<String> FLAGS = List.of(
            "-std=legacy",
            "-w",
            "-O0",
            "-fcheck=bounds",
            "-finit-integer=-7777",
            "-ffixed-line-length-none",
            "-ffree-line-length-none");

    private SamplePrograms() {}

    static Path resource(String name) {
        return Needs.root().resolve("slicer/src/test/resources/orrery/slicer").resolve(name);
    }

    static List<Path> samples() throws IOException {
        try (Stream<Path> files = Files.list(resource("programs"))) {
            return files.sorted().toList();
        }
    }

    /** Slices with the assumptions that the program's comments give after {@code assume:}. */
    static Slicer.Result slice(Path source) throws IOException {
        List<AssumedCondition> assumptions = Pattern.compile("assume: (.*)")
                .matcher(Files.readString(source, StandardCharsets.ISO_8859_1))
                .results()
                .map(found -> AssumedCondition.parse(found.group(1), true))
                .toList();
        return slice(source, SourceOptions.DEFAULT, assumptions);
    }

    static Slicer.Result slice(Path source, SourceOptions options, List<AssumedCondition> assumptions) {
        return Slicer.slice(new Slicer.Request(
                List.of(source), options, assumptions, Promises.NONE, false, false, Slicer.Trips.NONE));
    }

    static String text(Slicer.Result result) {
        return result.files().entrySet().stream()
                .filter(file -> !file.getKey().matches("orrery_(files.f90|folder.c)"))
                .findFirst()
                .orElseThrow()
                .getValue();
    }

    /** Builds the one-rank MPI in a folder. */
    static void buildLoopback(Path folder) throws IOException, InterruptedException {
        run(
                folder,
                List.of(
                        Needs.program("gfortran").toString(),
                        "-c",
                        resource("loopback/loopback.f90").toString()),
                true);
    }

    static List<String> outputOfSlice(Slicer.Result slice, Path folder) throws IOException, InterruptedException {
        List<Path> files = new ArrayList<>();
        for (Map.Entry<String, String> file : slice.files().entrySet()) {
            if (file.getKey().matches(".*\\.(f|f90|c)")) {
                files.add(Files.writeString(
                        folder.resolve("sliced-" + file.getKey()), file.getValue(), StandardCharsets.ISO_8859_1));
            }
        }
        return output(
                files,
                FLAGS.stream().filter(flag -> !flag.contains("line-length")).toList(),
                folder);
    }

    static List<String> calls(Path source, Path folder) throws IOException, InterruptedException {
        return calls(output(List.of(source), FLAGS, folder));
    }

    static List<String> calls(List<String> output) {
        return output.stream().filter(line -> line.startsWith(" MPI")).toList();
    }

    private static List<String> output(List<Path> sources, List<String> flags, Path folder)
            throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of("gfortran", "-I" + resource("loopback"), "loopback.o"));
        sources.forEach(source -> command.add(source.toString()));
        command.addAll(flags);
        run(folder, command, true);
        return run(folder, List.of("./a.out"), false);
    }

    private static List<String> run(Path folder, List<String> command, boolean mustSucceed)
            throws IOException, InterruptedException {
        Path log = folder.resolve("log");
        Process process = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile())
                .start();
        boolean ended = process.waitFor(2, TimeUnit.MINUTES);
        process.destroyForcibly();
        assertThat(ended).as("%s ends", command).isTrue();
        List<String> lines = Files.readAllLines(log, StandardCharsets.ISO_8859_1);
        assertThat(lines).noneMatch(line -> line.contains("runtime error") || line.contains("received signal"));
        assertThat(!mustSucceed || process.exitValue() == 0)
                .as("%s: %s", command, String.join("\n", lines))
                .isTrue();
        return lines;
    }
}
