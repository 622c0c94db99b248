package orrery.cli.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.api.RunResult;
import orrery.api.Simulator;
import orrery.cli.Orrery;
import orrery.cli.trace.Smpirun;
import orrery.testkit.Needs;

/** SimGrid and Orrery run the same traces on the same platform file. It prints the table of docs/validation. */
@Tag(Needs.OUTSIDE)
class SimGridPlatformsTest {
    private static final String ALL_TO_ALL = """
            job: {ranks: %d}
            workload:
              steps:
                - compute: (1 + rank %% 3) * 1 Mflop
                - alltoall: {size: 100 kB}
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({"crossbar,64", "backbone,100", "torus,12", "fat_tree,16", "dragonfly,120"})
    void simGridsOwnSamplesAgree(String sample, int nodes) throws IOException {
        compare(sample, Needs.shared("data/public/simgrid-platform/cluster_" + sample + ".xml"), nodes);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "DRAGONFLY | 3,2;1,1;4,2;2 | 24",
                "DRAGONFLY | 2,2;3,2;2,1;2 | 24",
                "TORUS | 4,4 | 16",
                "TORUS | 5,3,2 | 30",
                "FAT_TREE | 2;4,4;1,2;1,1 | 16",
                "FAT_TREE | 3;4,2,2;1,2,1;1,1,1 | 16"
            })
    void otherShapesAgree(String topology, String parameters, int nodes) throws IOException {
        Path platform =
                Files.writeString(folder.resolve("platform.xml"), """
                <?xml version='1.0'?>
                <!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
                <platform version="4.1">
                  <cluster id="c" prefix="node-" suffix=".simgrid.org" radical="0-%d" speed="2gigaflops" bw="8Gibps" lat="0.005ms"
                           loopback_bw="100GBps" topology="%s" topo_parameters="%s"/>
                </platform>
                """.formatted(nodes - 1, topology, parameters));
        compare(topology + " " + parameters, platform, nodes);
    }

    /** Without latency SimGrid shares links evenly too, so those rows test the routes alone. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            FLAT      | 1                   | 16 | 0us
            TORUS     | 6,3,2               | 36 | 0us
            TORUS     | 4,4                 | 16 | 0us
            TORUS     | 4,4                 | 16 | 5us
            TORUS     | 6,2,2               | 24 | 5us
            FAT_TREE  | 1;16;1;1            | 16 | 0us
            FAT_TREE  | 2;4,4;1,2;1,2       | 16 | 0us
            FAT_TREE  | 3;4,2,2;1,2,2;1,1,1 | 16 | 0us
            FAT_TREE  | 3;4,2,2;1,2,2;1,1,1 | 16 | 5us
            DRAGONFLY | 2,2;3,2;2,1;2       | 24 | 0us
            """)
    void limitersAgree(String topology, String parameters, int nodes, String latency) throws IOException {
        Path platform = Files.writeString(
                folder.resolve("platform.xml"), """
                <?xml version='1.0'?>
                <!DOCTYPE platform SYSTEM "https://simgrid.org/simgrid.dtd">
                <platform version="4.1">
                  <cluster id="c" prefix="node-" suffix=".simgrid.org" radical="0-%d" speed="2Gf" bw="1GBps" lat="%s"
                    loopback_bw="100GBps" limiter_link="800MBps" topology="%s" topo_parameters="%s"/>
                </platform>
                """.formatted(nodes - 1, latency, topology, parameters));
        compare("limited " + topology + " " + parameters + " " + latency, platform, nodes);
    }

    private void compare(String name, Path platform, int nodes) throws IOException {
        // With latency SimGrid favours flows on short routes, as the manual says. That bound only keeps it from
        // growing.
        double percent = name.endsWith("0us") ? 0.05 : name.matches("(?i).*dragonfly.*|limited.*") ? 5 : 1;
        Path scenario = Files.writeString(
                folder.resolve("scenario.yaml"),
                "include: " + Needs.shared("cases/replay.yaml") + "\njob: {ranks_per_node: 1}");
        List<Path> traces = List.of(
                Needs.shared("data/recorded/npb/cg.S.8"),
                Needs.shared("data/recorded/sweep3d/weak10x10x20-3x3"),
                Files.writeString(folder.resolve("alltoall.yaml"), ALL_TO_ALL.formatted(nodes)));
        for (Path trace : traces) {
            Path export = folder.resolve("export-" + trace.getFileName());
            assertThat(Orrery.run("trace", "export", trace, "--to", "ti", "-o", export)
                            .exit())
                    .isZero();
            double theirs = Smpirun.replay(export, platform, rank -> "node-" + rank + ".simgrid.org");
            RunResult ours = Simulator.load(scenario)
                    .with("mpi.library", "textbook")
                    .with("cluster", "null")
                    .with("cluster", platform.toString())
                    .withTrace(export)
                    .run();
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %s | %.6f | %.6f | %+.2f%% |%n",
                    name,
                    trace.getFileName(),
                    theirs,
                    ours.timeSeconds(),
                    100 * (ours.timeSeconds() / theirs - 1));
            assertThat(ours.timeSeconds()).isCloseTo(theirs, withinPercentage(percent));
        }
    }
}
