package orrery.cli.trace;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import orrery.cli.support.Exit;
import orrery.cli.support.Subcommand;
import orrery.core.units.Quantities;
import orrery.traces.infer.times.Repeats;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "combine",
        description = "From repeated recordings of one run, keep the least time before each call.",
        footer = "%nExample: orrery trace combine first second third -o run-64")
final class CombineCommand extends Subcommand {
    @Parameters(
            paramLabel = "PATH",
            arity = "1..*",
            description = "Recordings of one program with the same ranks and input.")
    List<Path> recordings = List.of();

    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the combined recording.")
    Path folder = Path.of("");

    @Override
    public Integer call() {
        Repeats.Summary summary = Repeats.combine(recordings, folder, outputs());
        warn(summary.warnings());
        err().println("Combined " + recordings.size() + " recordings of " + summary.ranks()
                + " ranks. A mean rank computes for " + Quantities.time(summary.kept()) + ", against "
                + summary.recorded().stream().map(Quantities::time).collect(Collectors.joining(", ")));
        out().println(folder);
        return Exit.DONE;
    }
}
