package orrery.scenarios.simgrid;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import orrery.core.input.InputException;
import orrery.core.yaml.YamlWriter;
import orrery.scenarios.load.Scenario;

class SimGridPlatformTest {
    /** Its DTD does not exist, so a reader that looked for it would fail. */
    private static final String PLATFORM = """
            <?xml version='1.0'?>
            <!DOCTYPE platform SYSTEM "absent.dtd">
            <platform version="4.1">
              <cluster id="c" prefix="n" suffix="" radical="1-3,7" speed="2Gf,1Gf" core="4" bw="8Gbps" lat="10us" bb_bw="500MBps" bb_lat="1ms"/>
            </platform>
            """;

    @TempDir
    Path folder;

    private SimGridPlatform read(String text) throws IOException {
        return SimGridPlatform.read(Files.writeString(folder.resolve("p.xml"), text));
    }

    @Test
    void aClusterBecomesTheKeysOfASection() throws IOException {
        assertThat(YamlWriter.inline(read(PLATFORM).keys()))
                .isEqualTo("{nodes: 4, node: {cores: 4, core_speed: 2 Gflop/s}, network: {link_bandwidth: 1 GB/s,"
                        + " link_latency: 10 us, backbone_bandwidth: 500 MB/s, backbone_latency: 1 ms}}");
    }

    @Test
    void blankLinesMayPrecedeTheDeclarationAndStillCount() throws IOException {
        assertThat(read("\n \n" + PLATFORM).keys().location().line()).isEqualTo(6);
    }

    /** Ranks 0 and 3 exchange 100 MB each way. Both flows pass each node's limiter, and so get half of it. */
    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "FLAT | 1",
                "TORUS | 2,2",
                "FAT_TREE | 1;4;1;1",
                "FAT_TREE | 2;2,2;1,2;1,1",
                "FAT_TREE | 3;1,2,2;1,1,2;1,1,1",
                "DRAGONFLY | 1,1;1,1;2,1;2"
            })
    void aLimiterHoldsTrafficBackOnEveryTopology(String topology, String shape) throws IOException {
        read("""
  <platform version="4.1"><cluster radical="0-3" speed="1Gf" bw="1GBps" lat="0us" limiter_link="100MBps"
    topology="%s" topo_parameters="%s"/></platform>
  """.formatted(topology, shape));
        Path scenario = Files.writeString(folder.resolve("s.yaml"), """
  cluster: p.xml
  job: {ranks: 4}
  workload:
    steps:
      - sendrecv: {to: 3 - rank, from: 3 - rank, size: 100 MB}
        when: rank % 3 == 0
  """);
        assertThat(Scenario.load(scenario).resolve().run().time()).isCloseTo(2, within(0.01));
    }

    /** On a ring of four, the positive way from 2 to 0 shares a link with the message from 3 to 1. SimGrid's doesn't. */
    @ParameterizedTest
    @CsvSource({"simgrid, 1", "static, 2"})
    void aTieOnATorusIsBrokenAsInSimGrid(String routing, double seconds) throws IOException {
        read("""
                <platform version="4.1"><cluster radical="0-3" speed="1Gf" bw="1GBps" lat="0us"
                  topology="TORUS" topo_parameters="4"/></platform>
                """);
        Scenario scenario = Scenario.load(Files.writeString(folder.resolve("s.yaml"), """
                cluster: p.xml
                mpi: {library: textbook}
                job: {ranks: 4}
                workload:
                  steps:
                    - send: {to: rank - 2, size: 1 GB}
                      when: rank >= 2
                    - recv: {from: rank + 2}
                      when: rank < 2
                """));
        assertThat(scenario.with("cluster.network.routing", routing)
                        .resolve()
                        .run()
                        .time())
                .isCloseTo(seconds, within(1e-6));
        assertThat(YamlWriter.inline(
                        SimGridPlatform.read(folder.resolve("p.xml")).keys()))
                .contains("routing: simgrid");
    }

    @Test
    void aScenarioNamesTheFileAndOverridesIt() throws IOException {
        read(PLATFORM);
        Scenario scenario = Scenario.load(Files.writeString(
                folder.resolve("s.yaml"), "cluster: p.xml\njob: {ranks: 1}\nworkload: {steps: [compute: 2 Gflop]}"));

        assertThat(scenario.resolve().run().time()).isEqualTo(1);
        assertThat(scenario.with("cluster.node.core_speed", "4 Gflop/s")
                        .resolve()
                        .run()
                        .time())
                .isEqualTo(0.5);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            </platform>  | <host id="h"/></platform>               | p.xml:5: <host> is not supported
            </platform>  | <cluster id="d"/></platform>            | a second <cluster>
            core="4"     | sharing_policy="SHARED"                 | sharing_policy='SHARED' is not supported
            core="4"     | availability_file="a"                   | the attribute availability_file is not supported
            core="4"     | topology="FAT_TREE" topo_parameters="2" | LEVELS;DOWN
            radical="1-3,7" | radical="0-7" topology="FAT_TREE" topo_parameters="3;2,2,2;1,1,1;1,2,1" | Parallel cables
            8Gbps        | 8GB                                     | such as 125MBps
            "4.1"        | "5"                                     | platform version '5'
            .dtd"        | .dtd" [<!ENTITY e SYSTEM "p.xml">]      | p.xml:2: entities
            </platform>  | ``                                      | not valid XML
            """)
    void whatIsNotSupportedIsNamed(String old, String changed, String message) {
        assertThatThrownBy(() -> read(PLATFORM.replace(old, changed)))
                .isInstanceOf(InputException.class)
                .hasMessageContaining(message);
    }
}
