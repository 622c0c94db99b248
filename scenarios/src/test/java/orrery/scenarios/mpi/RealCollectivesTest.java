package orrery.scenarios.mpi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import orrery.models.result.Prediction;

/** The collectives of real libraries, on nodes with several ranks. */
class RealCollectivesTest {
    private static final String MACHINE =
            "nodes: 4, node: {cores: 8}, network: {link_bandwidth: 10 GB/s, link_latency: 1 us}";

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"bcast: {size: 8 kB, root: 11}", "reduce: {size: 8 kB, root: 30}"})
    void aTwoLevelCollectiveCrossesTheNetworkOnceForEachOtherNodeHoweverRanksArePlaced(String step) {
        for (String placement : List.of("block", "round_robin", "random")) {
            Prediction run = Cluster.of(folder, MACHINE, 31, step)
                    .with("job.placement", placement)
                    .with("mpi", "{library: open-mpi-4, collectives: {bcast: two-level, reduce: two-level}}")
                    .with("cluster.network.backbone_bandwidth", "1 GB/s")
                    .run();

            assertThat(run.links().get(0).name()).isEqualTo("backbone");
            assertThat(run.links().get(0).bytes()).isEqualTo(3 * 8000);
        }
    }

    @Test
    void anEmptyBlockMakesNoRankWait() {
        String lateSender =
                "{compute: 1 s, when: rank == 1}, gatherv: {size: '[8 B, 0 B]'}, {compute: 1 s, when: rank == 0}";
        String lateRoot =
                "{compute: 1 s, when: rank == 0}, scatterv: {size: '[8 B, 0 B]'}, {compute: 1 s, when: rank == 1}";

        for (String steps : List.of(lateSender, lateRoot)) {
            Prediction run = Cluster.of(folder, MACHINE, 2, steps).run();
            assertThat(run.time()).isEqualTo(1);
            assertThat(run.warnings()).isEmpty();
        }
    }

    @Test
    void oneLargeBlockOfAnAllgathervCrossesAllLinksAtOnce() {
        Cluster uneven = Cluster.of(
                folder,
                "nodes: 16, network: {link_bandwidth: 10 GB/s, link_latency: 0 s}",
                16,
                "allgatherv: {size: 'if(peer == 3, 10 MB, peer % 2 * 8 B)'}");

        assertThat(uneven.time()).isBetween(1e-3, 1.1e-3);
        assertThat(uneven.with("mpi.collectives.allgatherv", "ring").time()).isCloseTo(15e-3, withinPercentage(0.1));
    }

    @Test
    void anAlgorithmAndAScaleMayGoBySize() {
        Cluster small = Cluster.of(folder, MACHINE, 32, "allgather: {size: 64 B}");
        double named = small.with("mpi.collectives.allgather", "ring").time();

        assertThat(small.with("mpi.collectives.allgather", "[{value: ring}, {from: 65 B, value: auto}]")
                        .time())
                .isEqualTo(named);
        assertThat(small.with("mpi.collectives.allgather", "[{value: ring}, {from: 64 B, value: auto}]")
                        .time())
                .isEqualTo(small.time())
                .isLessThan(named);
        assertThat(small.with("mpi.collective_scale.allgather", "3").time())
                .isCloseTo(3 * small.time(), withinPercentage(0.01));
        Cluster oneNode = small.with("job.ranks", 8).with("cluster.nodes", 1);
        assertThat(oneNode.with("mpi", "{collective_scale: {allgather: 3}, collective_scale_in_node: {allgather: 2}}")
                        .time())
                .isCloseTo(2 * oneNode.time(), withinPercentage(0.01));
    }

    @ParameterizedTest
    @CsvSource({"1, 129", "8, 136", "4, 156"})
    void aSampledAllToAllDoesNotDependOnHowFullItsLastRoundIs(int width, int ranks) {
        Cluster exact = Cluster.of(
                folder,
                "nodes: " + ranks / width + ", node: {cores: 8}, network: {preset: infiniband-edr}",
                ranks,
                "alltoallv: {size: 400 kB}");

        assertThat(exact.with("mpi.exact_up_to", 100).run().time())
                .isCloseTo(exact.run().time(), withinPercentage(1));
    }

    @ParameterizedTest
    @CsvSource({
        "allgatherv, 30 kB + peer % 7 * 3 kB, true",
        "reduce_scatter, 10 kB + peer % 11 * 4 kB, true",
        "reduce_scatter, 10 kB + (peer == 5) * 1 MB, false"
    })
    void unevenBlocksAreSampledUnlessOneStandsOut(String collective, String size, boolean isSampled) {
        Cluster exact = Cluster.of(
                folder,
                "nodes: 32, node: {cores: 4}, network: {preset: infiniband-edr}",
                128,
                collective + ": {size: " + size + "}");
        Prediction sampled = exact.with("mpi.exact_up_to", 100).run();
        Prediction full = exact.run();

        assertThat(sampled.time()).isCloseTo(full.time(), withinPercentage(3));
        assertThat(sampled.operations() < full.operations()).isEqualTo(isSampled);
    }

    @Test
    void anAllToAllVThatIsUnevenAtOneRankRunsInFull() {
        Cluster exact = Cluster.of(
                folder,
                "nodes: 8, node: {cores: 1}, network: {preset: infiniband-edr}",
                8,
                "{alltoallv: {size: 1 kB}, when: rank < 7}, {alltoallv: {size: peer * 1 MB}, when: rank == 7}");

        assertThat(exact.with("mpi.exact_up_to", 4).run().time())
                .isEqualTo(exact.run().time());
    }

    @Test
    void aSampleOfTheRoundsTakesWhatAllTheMessagesTake() {
        Random random = new Random(14);
        for (String call : List.of(
                "allgather ring",
                "allgather neighbor-exchange",
                "alltoall pairwise",
                "alltoall scattered",
                "alltoallv scattered",
                "bcast scatter-ring",
                "allreduce ring",
                "reduce_scatter pairwise")) {
            for (String library : List.of("textbook", "mpich")) {
                if (library.equals("textbook") && call.startsWith("bcast")) {
                    // Its ring starts out of step, and under the textbook a backlog of eager messages then arrives all
                    // at once.
                    continue;
                }
                int width = 1 << random.nextInt(4);
                int nodes = (144 + 8 * random.nextInt(6)) / width;
                String network = List.of("topology: star", "topology: fat-tree, nodes_per_leaf: 4, oversubscription: 2")
                        .get(random.nextInt(2));
                String collective = call.split(" ")[0];
                String steps = "{compute: 3 ms, when: "
                        + (library.equals("mpich") && call.contains("ring") ? "rank == 7" : "true") + "}, " + collective
                        + ": {size: " + (100L << random.nextInt(14)) + " B}";
                Cluster exact = Cluster.of(
                                folder,
                                "nodes: " + nodes + ", node: {cores: 8}, network: {preset: infiniband-edr, " + network
                                        + "}",
                                nodes * width,
                                steps)
                        .with("mpi.library", library)
                        .with("mpi.collectives." + collective, call.split(" ")[1]);
                Prediction sampled = exact.with("mpi.exact_up_to", 100).run();
                Prediction full = exact.run();

                assertThat(sampled.time() - 3e-3)
                        .as(library + ": " + steps)
                        .isCloseTo(full.time() - 3e-3, withinPercentage(call.endsWith("scattered") ? 6 : 3));
                assertThat(sampled.operations()).isLessThan(full.operations());
            }
        }
    }
}
