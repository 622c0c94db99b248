package orrery.scenarios.load;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import orrery.core.input.InputException;
import orrery.models.rank.JobFailure;

/** Seeded mutations of our own samples give a result or a located mistake. {@code -Dfuzz.rounds} runs more of them. */
class ScenarioFuzzTest {
    private static final int ROUNDS = Integer.getInteger("fuzz.rounds", 400);
    private static final Pattern TOKEN = Pattern.compile("[\\w.]+|\\S");
    private static final List<String> ODD = List.of(
            "0",
            "-1",
            "1e308",
            "1e-320",
            "2147483648",
            "65536",
            "0.5",
            "null",
            "",
            "[]",
            "{}",
            "[1, 2]",
            "{a: 1}",
            "*a",
            "&a",
            "\"",
            ",",
            ":",
            "\t",
            "\n",
            "(",
            "1 / 0",
            "true",
            "<<",
            "\u0001",
            "\ud83d\ude00",
            "1e30 s",
            "<",
            "&x;");

    @TempDir
    Path folder;

    private static String mutated(String text, Random random) {
        List<MatchResult> tokens = TOKEN.matcher(text).results().toList();
        if (tokens.isEmpty()) {
            return text;
        }
        MatchResult token = tokens.get(random.nextInt(tokens.size()));
        List<String> lines = new ArrayList<>(text.lines().toList());
        switch (random.nextInt(8)) {
            case 0 -> lines.remove(random.nextInt(lines.size()));
            case 1 -> Collections.swap(lines, random.nextInt(lines.size()), random.nextInt(lines.size()));
            case 2 -> {
                return text.substring(0, token.end());
            }
            default -> {
                String other = random.nextInt(3) == 0
                        ? tokens.get(random.nextInt(tokens.size())).group()
                        : ODD.get(random.nextInt(ODD.size()));
                return text.substring(0, token.start()) + other + text.substring(token.end());
            }
        }
        return String.join("\n", lines);
    }

    private void fuzz(String sample, Path mutant, Path scenario) throws IOException {
        Random random = new Random(9);
        int accepted = 0;
        for (int round = 0; round < ROUNDS; round++) {
            String text = mutated(round % 3 == 0 ? mutated(sample, random) : sample, random);
            Files.write(mutant, text.getBytes(StandardCharsets.UTF_8));
            try {
                Scenario.load(scenario).validate();
                accepted++;
            } catch (InputException e) {
                assertThat(e.problems())
                        .as(text)
                        .allMatch(problem -> !problem.location().file().isEmpty());
            } catch (JobFailure e) {
                assertThat(e.getMessage()).as(text).isNotBlank();
            } catch (RuntimeException e) {
                throw new AssertionError(text, e);
            }
        }
        assertThat(accepted).as("mutants that are still valid").isBetween(1, ROUNDS - 1);
    }

    @Test
    @Timeout(200)
    void aMutatedScenarioNeverCrashes() throws IOException {
        Path file = folder.resolve("mutant.yaml");
        fuzz(Bundled.text(Bundled.path("examples/starter.yaml")).replaceAll(" *#.*", ""), file, file);
        fuzz("""
                seed: 7
                parameters: {n: 4, shape: torus, sizes: [1 kB, 2 kB]}
                cluster:
                  preset: iblis
                  node: &node {cores: 8, sockets: 2, noise: {interval: 1 ms, duration: 5 us}}
                  node_types:
                    a: {<<: *node, count: n, memory_bus: {slowdown: 5%}, nics: 2}
                    b: {count: 2, gpus: 0}
                  network:
                    topology: shape
                    dimensions: [3, 2]
                    link_latency: [{from: 0 B, value: 1 us}, {from: 4 KiB, value: 2 us}]
                mpi: {collectives: {bcast: binomial}, send_overhead: 1 us}
                jobs:
                  - name: first
                    ranks: n
                    ranks_per_node: 2
                    placement: random
                    workload: {steps: [bcast: {size: "sizes[1]", root: 0}]}
                  - {ranks: 2, first_node: 4, start: 1 ms, threads_per_rank: 2, workload: {steps: [barrier]}}
                """, file, file);
    }

    @Test
    @Timeout(200)
    void aMutatedFitNeverCrashesTheScenarioThatIncludesIt() throws IOException {
        Path scenario = Files.writeString(folder.resolve("model.yaml"), """
                include: [mutant.yaml]
                parameters: {work: 1 s}
                job: {ranks: 1}
                workload: {steps: [compute: work]}
                """);
        fuzz("""
                # Fitted by orrery calibrate machine
                parameters: {work: 2 s}
                cluster: {nodes: 1, file_system: {bandwidth: 1 GB/s}, network: {message_gap: 16 ns}}
                mpi: {library: mpich, collective_scale: {allreduce: [{from: 0 B, value: 1.5}]}}
                nccl: {algorithm: ring}
                fitted:
                  machine: true
                  guesses: [{key: parameters.work, value: 1 s, file: model.yaml}, {key: cluster.network.message_gap}]
                """, folder.resolve("mutant.yaml"), scenario);
    }

    @Test
    @Timeout(200)
    void aMutatedSimGridPlatformNeverCrashes() throws IOException {
        Path scenario = Files.writeString(
                folder.resolve("s.yaml"), "cluster: p.xml\njob: {ranks: 2}\nworkload: {steps: [barrier]}");
        fuzz("""
                <?xml version='1.0'?>
                <!DOCTYPE platform SYSTEM "simgrid.dtd">
                <platform version="4.1">
                  <cluster id="c" prefix="n" suffix="" radical="0-7,9-16" speed="1Gf" core="2" bw="1GBps" lat="5us"
                           topology="FAT_TREE" topo_parameters="3;4,2,2;1,2,1;1,1,1" loopback_bw="1GiBps"/>
                </platform>
                """, folder.resolve("p.xml"), scenario);
    }
}
