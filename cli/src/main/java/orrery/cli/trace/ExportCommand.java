package orrery.cli.trace;

import java.nio.file.Path;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import orrery.cli.support.Exit;
import orrery.cli.support.OptionQuantities;
import orrery.cli.support.Subcommand;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.core.units.Dimension;
import orrery.language.keys.Kind;
import orrery.traces.write.TiExport;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "export", description = "Write a trace or a skeleton as a trace that SimGrid can replay.")
final class ExportCommand extends Subcommand {
    @Mixin
    TraceInput trace = new TraceInput();

    @Option(
            names = "--to",
            required = true,
            paramLabel = "FORMAT",
            description = "ti, SimGrid's time-independent format.")
    Target target = Target.TI;

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for trace.txt and the ranks' files.")
    Path folder = Path.of("");

    @Option(
            names = "--core-speed",
            paramLabel = "RATE",
            description = "Turns compute times into flop. The default is 1 Gflop/s.")
    String coreSpeed = "1 Gflop/s";

    @Option(
            names = "--ranks-per-node",
            paramLabel = "N",
            description = "How many consecutive ranks share a node, if the calls depend on that.")
    @Nullable
    Integer ranksPerNode;

    @Mixin
    UnmodelledOption unmodelled = new UnmodelledOption();

    enum Target {
        TI
    }

    @Override
    public Integer call() {
        if (ranksPerNode != null && ranksPerNode < 1) {
            throw new InputException(
                    new Location("--ranks-per-node " + ranksPerNode, 0),
                    "a node has at least one rank",
                    "Give 1 or more.");
        }
        TiExport export = new TiExport(
                OptionQuantities.read("--core-speed", coreSpeed, Kind.positive(Dimension.FLOP_RATE)),
                unmodelled.allowed,
                ranksPerNode == null ? OptionalInt.empty() : OptionalInt.of(ranksPerNode));
        warn(export.write(trace.read(unmodelled.options()), folder, outputs()));
        out().println(folder.resolve(TiExport.INDEX));
        return Exit.DONE;
    }
}
