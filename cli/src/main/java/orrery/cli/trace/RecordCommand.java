package orrery.cli.trace;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import orrery.cli.support.Exit;
import orrery.cli.support.Subcommand;
import orrery.traces.read.TraceFormats;
import orrery.traces.read.format.Omission;
import orrery.traces.read.format.TraceInfo;
import orrery.traces.record.Recorder;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "record",
        description = "Run an MPI program, and record its calls and the time between them.",
        footer = "%nExample: orrery trace record -o run1 -- mpirun -n 4 ./program")
final class RecordCommand extends Subcommand {
    @Option(
            names = {"-o", "--output"},
            required = true,
            paramLabel = "DIR",
            description = "The folder for the trace. All nodes must see it.")
    Path folder = Path.of("");

    @Option(
            names = "--mpicc",
            paramLabel = "COMPILER",
            description = "The program's MPI compiler. By default $MPICC, or the one beside mpirun.")
    @Nullable
    String compiler;

    @Option(
            names = "--clock",
            paramLabel = "CLOCK",
            description =
                    "For compute times: wall; solo, which leaves out waits for a core; cpu; or blocks, a count of work."
                            + " By default solo.")
    Recorder.Clock clock = Recorder.Clock.AUTO;

    @Parameters(paramLabel = "COMMAND", arity = "1..*", description = "After --, the command that starts the job.")
    List<String> command = new ArrayList<>();

    @Override
    public Integer call() {
        warn(new Recorder(command, Path.of(""), compiler, clock).record(folder, outputs()));
        TraceInfo info = TraceFormats.info(folder);
        warn(info.omissions().stream().map(Omission::toString).toList());
        err().println("Recorded " + info.ranks() + " ranks, " + info.messages() + " messages and " + info.collectives()
                + " collective calls in " + folder);
        return Exit.DONE;
    }
}
