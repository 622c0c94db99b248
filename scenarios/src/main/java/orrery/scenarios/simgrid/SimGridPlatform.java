package orrery.scenarios.simgrid;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import orrery.core.input.InputException;
import orrery.core.input.Names;
import orrery.core.input.Problem;
import orrery.core.input.Problems;
import orrery.core.yaml.YamlList;
import orrery.core.yaml.YamlMap;
import orrery.core.yaml.YamlNode;
import orrery.core.yaml.YamlScalar;

/**
 * A SimGrid {@code <cluster>} in a scenario's terms.
 *
 * @param keys those of a {@code cluster} section
 * @param warnings what was left out or approximated
 */
public record SimGridPlatform(YamlMap keys, List<Problem> warnings) {
    public static SimGridPlatform read(Path file) {
        List<Problem> warnings = new ArrayList<>();
        YamlMap keys = new Translation(ClusterElement.read(file, warnings), warnings).cluster();
        return new SimGridPlatform(keys, List.copyOf(warnings));
    }

    private static final class Translation {
        private static final List<String> KNOWN = List.of(
                "id prefix suffix radical router_id speed core bw lat sharing_policy bb_bw bb_lat bb_sharing_policy topology topo_parameters limiter_link loopback_bw loopback_lat"
                        .split(" "));
        private static final Pattern RANGE = Pattern.compile("([0-9]{1,9})(?:-([0-9]{1,9}))?");

        private final ClusterElement xml;
        private final List<Problem> warnings;
        private final Problems problems = new Problems();
        private YamlMap keys;

        Translation(ClusterElement xml, List<Problem> warnings) {
            this.xml = xml;
            this.warnings = warnings;
            keys = new YamlMap(List.of(), xml.location());
        }

        YamlMap cluster() {
            for (String attribute : xml.attributes().keySet()) {
                if (!KNOWN.contains(attribute)) {
                    problems.add(
                            xml.location(),
                            "the attribute " + attribute + " is not supported",
                            Names.suggest(attribute, KNOWN));
                }
            }
            for (Runnable part : List.<Runnable>of(this::nodes, this::links, this::loopback, this::topology)) {
                try {
                    part.run();
                } catch (InputException e) {
                    problems.addAll(e);
                }
            }
            problems.throwIfAny();
            return keys;
        }

        private void nodes() {
            long nodes = 0;
            for (String part : xml.get("radical").replace(" ", "").split(",", -1)) {
                Matcher range = RANGE.matcher(part);
                long count = !range.matches()
                        ? 0
                        : range.group(2) == null
                                ? 1
                                : Long.parseLong(range.group(2)) - Long.parseLong(range.group(1)) + 1;
                if (count < 1) {
                    throw xml.wrong("radical", "Give numbers and ascending ranges, such as 0-15,32.");
                }
                nodes += count;
            }
            put("nodes", nodes);
            put("node.cores", xml.word("core", "1"));
            put("node.core_speed", SimGridUnits.SPEED.of(xml, "speed"));
        }

        private void links() {
            put("network.link_bandwidth", SimGridUnits.BANDWIDTH.of(xml, "bw"));
            put("network.link_latency", SimGridUnits.TIME.of(xml, "lat"));
            if (!List.of("SPLITDUPLEX", "FULLDUPLEX").contains(xml.word("sharing_policy", "SPLITDUPLEX"))) {
                throw xml.wrong("sharing_policy", "Links are full duplex here, which is SPLITDUPLEX.");
            }
            if (xml.has("limiter_link")) {
                put("network.limiter_bandwidth", SimGridUnits.BANDWIDTH.of(xml, "limiter_link"));
            }
        }

        private void loopback() {
            if (xml.has("loopback_bw")) {
                put("node.shared_memory.bandwidth", SimGridUnits.BANDWIDTH.of(xml, "loopback_bw"));
            }
            if (xml.has("loopback_lat")) {
                put("node.shared_memory.latency", SimGridUnits.TIME.of(xml, "loopback_lat"));
            }
        }

        private void topology() {
            String topology = xml.word("topology", "FLAT");
            switch (topology) {
                case "FLAT" -> backbone();
                case "TORUS" -> torus();
                case "FAT_TREE" -> fatTree();
                case "DRAGONFLY" -> dragonfly();
                default -> throw xml.wrong("topology", "Choose from: FLAT, TORUS, FAT_TREE, DRAGONFLY.");
            }
            if (!topology.equals("FLAT") && (xml.has("bb_bw") || xml.has("bb_lat"))) {
                warn("the backbone is ignored", "Only a FLAT cluster has one.");
            }
        }

        private void backbone() {
            if (!xml.has("bb_bw") && !xml.has("bb_lat")) {
                return;
            }
            if (!xml.word("bb_sharing_policy", "SHARED").equals("SHARED")) {
                throw xml.wrong("bb_sharing_policy", "All traffic shares the backbone here, which is SHARED.");
            }
            put("network.backbone_bandwidth", SimGridUnits.BANDWIDTH.of(xml, "bb_bw"));
            if (xml.has("bb_lat")) {
                put("network.backbone_latency", SimGridUnits.TIME.of(xml, "bb_lat"));
            }
        }

        private void torus() {
            int[][] parameters = parameters("X,Y,Z");
            requireForm(parameters.length == 1, "X,Y,Z");
            put("network.topology", "torus");
            put("network.routing", "simgrid");
            put(
                    "network.dimensions",
                    new YamlList(
                            Arrays.stream(parameters[0]).mapToObj(this::scalar).toList(), xml.location()));
        }

        /** For each level from the leaves up: a switch's children, a child's parents, and the cables between the two. */
        private void fatTree() {
            String form = "LEVELS;DOWN,...;UP,...;CABLES,...";
            int[][] parameters = parameters(form);
            int levels = parameters[0][0];
            requireForm(
                    parameters.length == 4 && Arrays.stream(parameters, 1, 4).allMatch(each -> each.length == levels),
                    form);
            int[] down = parameters[1];
            int[] up = parameters[2];
            int[] cables = parameters[3];
            if (levels > 3 || up[0] != 1 || cables[0] != 1) {
                throw xml.wrong(
                        "topo_parameters", "A fat tree has up to three levels here, and one cable from each node.");
            }
            if (levels == 1 && xml.has("limiter_link")) {
                // The one switch has a limiter too, which a star's has not.
                put("network.topology", "fat-tree");
                put("network.nodes_per_leaf", down[0]);
            }
            if (levels > 1) {
                put("network.topology", "fat-tree");
                put("network.parallel_cables", cables[1]);
                put("network.nodes_per_leaf", down[0]);
                put("network.oversubscription", down[0] + " / " + (long) up[1] * cables[1]);
            }
            if (levels > 2) {
                put("network.leaves_per_pod", down[1]);
                put("network.pod_oversubscription", (long) down[1] * cables[1] + " / " + (long) up[2] * cables[2]);
            }
            if (levels > 2 && cables[1] * cables[2] > 1) {
                throw xml.wrong(
                        "topo_parameters",
                        "Parallel cables in a tree of three levels are not routed here as in SimGrid. Describe the"
                                + " tree in the scenario, with topology: fat-tree, leaves_per_pod and parallel_cables.");
            }
        }

        private void dragonfly() {
            String form = "GROUPS,LINKS;CHASSIS,LINKS;ROUTERS,LINKS;NODES";
            int[][] parameters = parameters(form);
            requireForm(
                    Arrays.equals(
                            Arrays.stream(parameters)
                                    .mapToInt(each -> each.length)
                                    .toArray(),
                            new int[] {2, 2, 2, 1}),
                    form);
            String bandwidth = " * " + SimGridUnits.BANDWIDTH.of(xml, "bw");
            put("network.topology", "cascade");
            put("network.groups", parameters[0][0]);
            put("network.global_bandwidth", parameters[0][1] + bandwidth);
            put("network.chassis_per_group", parameters[1][0]);
            put("network.chassis_bandwidth", parameters[1][1] + bandwidth);
            put("network.routers_per_chassis", parameters[2][0]);
            put("network.slot_bandwidth", parameters[2][1] + bandwidth);
            put("network.nodes_per_router", parameters[3][0]);
            put("network.routing", "simgrid");
        }

        private int[][] parameters(String form) {
            String[] parts = xml.get("topo_parameters").replace(" ", "").split(";", -1);
            int[][] parameters = new int[parts.length][];
            for (int i = 0; i < parts.length; i++) {
                String[] numbers = parts[i].split(",", -1);
                requireForm(Arrays.stream(numbers).allMatch(number -> number.matches("[1-9][0-9]{0,7}")), form);
                parameters[i] =
                        Arrays.stream(numbers).mapToInt(Integer::parseInt).toArray();
            }
            return parameters;
        }

        private void requireForm(boolean holds, String form) {
            if (!holds) {
                throw xml.wrong("topo_parameters", "This topology takes " + form + ", each from 1 up.");
            }
        }

        private void warn(String cause, String remedy) {
            warnings.add(new Problem(xml.location(), cause, remedy));
        }

        private YamlNode scalar(Object value) {
            return new YamlScalar(value.toString(), false, xml.location());
        }

        private void put(String path, Object value) {
            YamlNode node = value instanceof YamlNode given ? given : scalar(value);
            String[] parts = path.split("\\.", -1);
            for (int i = parts.length - 1; i > 0; i--) {
                node = new YamlMap(List.of(), xml.location()).with(parts[i], node);
            }
            keys = keys.overlaidWith(YamlMap.EMPTY.with(parts[0], node));
        }
    }
}
