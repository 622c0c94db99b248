package orrery.cli.trace;

import picocli.CommandLine.Command;

@Command(
        name = "trace",
        description = "Record, inspect and convert traces.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            RecordCommand.class,
            CombineCommand.class,
            InfoCommand.class,
            ExtractCommand.class,
            ExtrapolateCommand.class,
            ExportCommand.class,
            AttachTimesCommand.class
        })
final class TraceCommand {}
