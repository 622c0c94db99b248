package orrery.traces.infer.levels;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import orrery.core.input.Location;
import orrery.core.yaml.Yaml;
import orrery.language.skeleton.file.SkeletonFile;
import orrery.traces.infer.calls.Recording;
import orrery.traces.infer.extrapolate.Extrapolation;
import orrery.traces.infer.grid.ProcessGrid;

/**
 * A small multigrid as a skeleton, which stands for a real program. Ranks merge once a block has two cells along an axis.
 *
 * @param traits words that each turn on one way of writing it
 */
record VCycleProgram(int axes, Set<String> traits) {
    static VCycleProgram of(int axes, String traits) {
        return new VCycleProgram(axes, Set.of(traits.split(" +")));
    }

    private boolean is(String trait) {
        return traits.contains(trait);
    }

    /** The text for each axis, whose name stands for @. */
    private String each(String text, String joint) {
        return IntStream.range(0, axes).mapToObj(axis -> along(text, axis)).collect(Collectors.joining(joint));
    }

    private static String along(String text, int axis) {
        return text.replace("@", "xyz".substring(axis, axis + 1))
                .replace("$", List.of("1", "px", "px * py").get(axis))
                .replace("#", "" + axis);
    }

    /** The product over the axes of one factor, with others for those before an axis and for itself. */
    private String over(int axis, String before, String own, String after, String joint) {
        return IntStream.range(0, axes)
                .mapToObj(other -> along(other < axis ? before : other == axis ? own : after, other))
                .collect(Collectors.joining(joint));
    }

    /** s is the stride and t the next level's; on is whether the rank works, and stay whether it will. */
    private String level(String level, String steps) {
        String own = is("last") ? "(@ + 1)" : "@";
        String names =
                each("""
                    n@: "%s / pow(2, l)"
                    s@: "min(p@, max(1, 2 * p@ / n@))"
                    t@: "min(p@, max(1, 4 * p@ / n@))"
                    b@: n@ * s@ / p@
                    on@: %s %% s@ == 0
                    stay@: %2$s %% t@ == 0
                """.formatted(is("weak") ? "8 * p@" : is("oblong") ? "(64 + 64 * (# == 0))" : "64", own), "");
        return "- let:\n    l: " + level + "\n" + names + "    busy: " + each("on@", " and ") + "\n  steps:\n"
                + steps.indent(4);
    }

    private String halo() {
        StringBuilder steps = new StringBuilder("- compute: 2 us + " + each("b@", " * ") + " * 1 us\n");
        if (is("corners")) {
            steps.append(withDiagonals());
        }
        for (int axis = 0; axis < axes && !is("corners"); axis++) {
            String size = "8 B * " + over(axis, "(b@ + 2)", "1", "b@", " * ");
            for (String verb : List.of("irecv: {from", "isend: {to")) {
                for (String sign : List.of("-", "+")) {
                    String peer = "(@ " + sign + " s@)";
                    steps.append(along(
                            "- {%s: \"rank + (%s %% p@ - @) * $\", size: %s, tag: %s}, when: %s}\n"
                                    .formatted(
                                            verb,
                                            peer,
                                            size,
                                            is("tags") ? "10 + l" : "10",
                                            is("periodic") ? "true" : "0 <= " + peer + " < p@"),
                            axis));
                }
            }
            steps.append("- waitall\n");
        }
        return "- when: busy\n  steps:\n" + steps.toString().indent(4);
    }

    /** One exchange with all neighbours, those on the diagonals included. */
    private String withDiagonals() {
        StringBuilder steps = new StringBuilder();
        for (String verb : List.of("irecv: {from", "isend: {to")) {
            for (int way = 0; way < Math.pow(3, axes); way++) {
                String peer = "rank";
                String size = "8 B";
                String when = way == (int) Math.pow(3, axes) / 2 ? "false" : "true";
                for (int axis = 0; axis < axes; axis++) {
                    int step = way / (int) Math.pow(3, axis) % 3 - 1;
                    peer += along(" + ((@ + " + step + " * s@) % p@ - @) * $", axis);
                    size += step == 0 ? along(" * b@", axis) : "";
                    when += is("periodic") ? "" : along(" and 0 <= @ + " + step + " * s@ < p@", axis);
                }
                steps.append("- {%s: \"%s\", size: %s}, when: %s}\n".formatted(verb, peer, size, when));
            }
        }
        return steps + "- waitall\n";
    }

    /** Axis by axis. With "all", ranks take part whatever they are along other axes; with "busy", if they work on this level. */
    private String handover(boolean down) {
        StringBuilder steps = new StringBuilder();
        for (int turn = 0; turn < axes; turn++) {
            int axis = down || is("all") || is("busy") ? turn : axes - 1 - turn;
            boolean plain = !is("all") && !is("busy");
            String when = "t@ > s@ and on@ and "
                    + (is("all") ? "true" : plain ? over(axis, "stay@", "true", "on@", " and ") : "busy");
            String size = "8 B * "
                    + (plain
                            ? over(axis, "n@ * t@ / p@ / 2", "b@ / 2", "b@ / 2", " * ")
                            : over(axis, "(b@ * on@ + 2)", "1", "(b@ * on@ + 2)", " * "));
            String step = "- {%s: rank %s s@ * $, size: " + size + ", tag: " + (down ? 1 : 2) + "}, when: " + when
                    + " and %sstay@}\n";
            steps.append(along(
                    step.formatted(down ? "send: {to" : "recv: {from", is("last") ? "+" : "-", "not ")
                            + step.formatted(down ? "recv: {from" : "send: {to", is("last") ? "-" : "+", ""),
                    axis));
        }
        return steps.toString();
    }

    Recording run(String grid) {
        List<String> sides = Stream.concat(Arrays.stream(grid.split("x")), Stream.of("1", "1"))
                .toList();
        String levels = is("weak")
                ? "2 + log2(" + (is("shortest") ? "min(" : "max(") + each("p@", ", ") + ", px))"
                : is("shallow") ? "4" : "5";
        String down = halo() + halo() + (is("silent") ? "" : handover(true));
        String cycle =
                "- repeat: levels\n  as: i\n  steps:\n" + level("i", down).indent(4) + level("levels", halo())
                        + "- repeat: levels\n  as: i\n  steps:\n"
                        + level("levels - 1 - i", handover(false) + halo()).indent(4)
                        + "- allreduce: {size: 8 B}\n";
        String yaml = """
                parameters: {px: %s, py: %s, pz: %s, levels: "%s"}
                job: {ranks: px * py * pz}
                workload:
                  let: {x: rank %% px, y: rank // px %% py, z: rank // (px * py)}
                  steps:
                    - repeat: 2
                      steps:
                """.formatted(sides.get(0), sides.get(1), sides.get(2), levels) + cycle.indent(8);
        return Recording.read(grid, SkeletonFile.read(Yaml.parseMap(yaml, "run-" + grid)), false);
    }

    Extrapolation extrapolate(String runs, String target) {
        int ranks = Arrays.stream(target.split("x")).mapToInt(Integer::parseInt).reduce(1, (a, b) -> a * b);
        return Extrapolation.of(
                Arrays.stream(runs.split(" ")).map(this::run).toList(),
                ranks,
                ProcessGrid.parse(target, ranks, Location.UNKNOWN),
                null);
    }

    static Recording replay(Extrapolation extrapolation) {
        return Recording.read("out", SkeletonFile.read(Yaml.parseMap(extrapolation.text(), "out")), false);
    }
}
