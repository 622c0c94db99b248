package orrery.benchmarks.track;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** A scratch folder in which processes are timed, and the settings that all races share. */
public final class Track implements AutoCloseable {
    public final Path root = Path.of(System.getProperty("orrery.root", ".")).toAbsolutePath();
    public final Path folder;

    /** What the amount of work is multiplied by. */
    public final double length;

    private final int runs;
    private final int peerRuns;

    public Track(double length, int runs, int peerRuns) throws IOException {
        this.length = length;
        this.runs = runs;
        this.peerRuns = peerRuns;
        folder = Files.createTempDirectory("orrery-race");
    }

    public Path write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name), text);
    }

    /** Writes a pattern's skeleton for a size. */
    public Path skeleton(Pattern pattern, int ranks, int iterations) throws IOException {
        String text = Files.readString(root.resolve("benchmarks/patterns/" + pattern.label() + ".yaml"));
        String parameters = pattern.parameters(ranks, iterations).toString().replace("=", ": ");
        return write(
                "skeleton-" + ranks + "-" + iterations + ".yaml",
                text.replaceFirst("(?m)^parameters: .*", "parameters: " + parameters));
    }

    /** The command that predicts a trace or a skeleton with one rank on each node. */
    public List<String> run(Path trace, Fabric fabric, int ranks) throws IOException {
        return orrery(
                "run",
                write("cluster-" + ranks + ".yaml", fabric.scenario(ranks)),
                "--trace",
                trace,
                "--format",
                "json");
    }

    public List<String> orrery(Object... arguments) {
        return Stream.concat(Stream.of(root.resolve("bin/orrery")), Stream.of(arguments))
                .map(Object::toString)
                .toList();
    }

    public ProcessRun median(List<String> command) throws IOException, InterruptedException {
        List<ProcessRun> timings = new ArrayList<>();
        for (int run = 0; run < runs; run++) {
            timings.add(once(command));
        }
        return ProcessRun.median(timings);
    }

    public List<ProcessRun> sideBySide(List<String> ours, List<String> peer) throws IOException, InterruptedException {
        return alternate(ours, runs, peer, peerRuns);
    }

    /** The medians of Orrery and of a peer, whose runs alternate so that both see the same machine. */
    public List<ProcessRun> alternate(List<String> ours, int ourCount, List<String> peer, int peerCount)
            throws IOException, InterruptedException {
        return inTurn(List.of(ours, peer), List.of(ourCount, peerCount));
    }

    /** The same for runs of Orrery that are compared with each other. They are short, so there are more of them. */
    public List<ProcessRun> inTurn(List<List<String>> commands) throws IOException, InterruptedException {
        return inTurn(commands, Collections.nCopies(commands.size(), 3 * runs));
    }

    private List<ProcessRun> inTurn(List<List<String>> commands, List<Integer> counts)
            throws IOException, InterruptedException {
        List<List<ProcessRun>> timings = commands.stream()
                .<List<ProcessRun>>map(command -> new ArrayList<>())
                .toList();
        for (int run = 0; run < Collections.max(counts); run++) {
            for (int i = 0; i < commands.size(); i++) {
                if (run < counts.get(i)) {
                    timings.get(i).add(once(commands.get(i)));
                }
            }
        }
        return timings.stream().map(ProcessRun::median).toList();
    }

    public ProcessRun once(List<String> command) throws IOException, InterruptedException {
        Path output = folder.resolve("output.txt");
        Path errors = folder.resolve("errors.txt");
        Path memory = folder.resolve("memory.txt");
        List<String> timed = new ArrayList<>(List.of("time", "-f", "%M %U %S", "-o", memory.toString()));
        timed.addAll(command);
        long start = System.nanoTime();
        int status = new ProcessBuilder(timed)
                .directory(folder.toFile())
                .redirectOutput(output.toFile())
                .redirectError(errors.toFile())
                .start()
                .waitFor();
        double seconds = (double) (System.nanoTime() - start) / 1e9;
        String text = Files.readString(output) + Files.readString(errors);
        if (status != 0) {
            throw new IOException(String.join(" ", command) + " exited with " + status + ":\n" + text);
        }
        double[] used = Stream.of(Files.readString(memory).strip().split(" ", -1))
                .mapToDouble(Double::parseDouble)
                .toArray();
        return new ProcessRun(seconds, used[1] + used[2], used[0] / 1024, text);
    }

    public void clear() throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(path -> !path.equals(folder))
                    .sorted(Comparator.reverseOrder())
                    .toList()) {
                Files.delete(file);
            }
        }
    }

    @Override
    public void close() throws IOException {
        clear();
        Files.delete(folder);
    }
}
