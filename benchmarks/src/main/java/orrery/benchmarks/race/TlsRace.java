package orrery.benchmarks.race;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import orrery.benchmarks.track.Scoreboard;
import orrery.benchmarks.track.Track;

/** Calibrates TLS, predicts from that how much call-based access slows a different program, and measures it. */
final class TlsRace {
    private static final int ALTERNATIONS = 7;
    private static final String LIBRARY = "libstorage.so";

    private TlsRace() {}

    static void run(Track track) throws IOException, InterruptedException {
        Path costs = track.folder.resolve("tls.yaml");
        track.once(track.orrery("calibrate", "tls", "-o", costs));
        System.out.println("\n" + Files.readString(costs));
        track.once(List.of(
                "cc",
                "-O2",
                "-fPIC",
                "-shared",
                "-o",
                LIBRARY,
                track.root.resolve("benchmarks/tls/storage.c").toString()));
        Scoreboard.table(
                "Slow-down by call-based access",
                "Cells for each access",
                "Accesses a microsecond",
                "Predicted",
                "Measured",
                "Error, points");
        for (int cells : new int[] {16, 4, 1}) {
            List<String> direct = build(track, cells, "DIRECT");
            List<String> byCall = build(track, cells, "BY_CALL");
            double directTime = Double.POSITIVE_INFINITY;
            double callTime = Double.POSITIVE_INFINITY;
            double accesses = 0;
            for (int turn = 0; turn < ALTERNATIONS; turn++) {
                String[] ofDirect = track.once(direct).output().strip().split(" ", -1);
                String[] ofCall = track.once(byCall).output().strip().split(" ", -1);
                if (!ofDirect[2].equals(ofCall[2])) {
                    throw new IOException("the two builds computed different results");
                }
                directTime = Math.min(directTime, Double.parseDouble(ofDirect[0]));
                callTime = Math.min(callTime, Double.parseDouble(ofCall[0]));
                accesses = Double.parseDouble(ofDirect[1]);
            }
            double predicted = 100 * (predict(track, directTime, accesses) / directTime - 1);
            double measured = 100 * (callTime / directTime - 1);
            Scoreboard.row(
                    "%d | %.0f | %.1f%% | %.1f%% | %+.1f",
                    cells, 1e-6 * accesses / directTime, predicted, measured, predicted - measured);
        }
    }

    /** Neither build is vectorised: the model prices an access, and not the optimisations that a call prevents. */
    private static List<String> build(Track track, int cells, String access) throws IOException, InterruptedException {
        Path sources = track.root.resolve("benchmarks/tls");
        String program = track.folder.resolve(access).toString();
        track.once(List.of(
                "cc",
                "-O2",
                "-fno-tree-vectorize",
                "-DRUN=" + cells,
                "-D" + access,
                "-o",
                program,
                sources.resolve("diffusion.c").toString(),
                track.folder.resolve(LIBRARY).toString()));
        return List.of(program);
    }

    private static double predict(Track track, double directTime, double accesses)
            throws IOException, InterruptedException {
        Path scenario = track.write("diffusion.yaml", """
                include: [tls.yaml]
                cluster: {nodes: 1}
                job: {ranks: 1, runtime: threads, tls: extended}
                workload:
                  variables: {diffusivity: {level: task, size: 8 B}}
                  steps:
                    - parallel: {compute: %s s, accesses: {diffusivity: %s}}
                """.formatted(directTime, accesses));
        String json =
                track.once(track.orrery("run", scenario, "--format", "json")).output();
        return new ObjectMapper().readTree(json).get("time_s").doubleValue();
    }
}
