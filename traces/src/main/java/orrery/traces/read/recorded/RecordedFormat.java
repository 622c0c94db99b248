package orrery.traces.read.recorded;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.JobLayout;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.format.TraceFile;
import orrery.traces.read.format.TraceFormat;
import orrery.traces.read.format.TraceOptions;
import orrery.traces.read.nodes.NodeFollower;
import orrery.traces.read.nodes.NodeSource;

/** Recognises the folder of a recording, or any one of its ranks' files. */
public final class RecordedFormat implements TraceFormat {
    @Override
    public String name() {
        return "orrery";
    }

    @Override
    public String description() {
        return "its own recordings";
    }

    @Override
    public boolean recognises(TraceFile file) {
        return Header.startsWithMagic(file);
    }

    @Override
    public Workload read(List<Path> files, TraceOptions options) {
        List<Header> headers =
                inRankOrder(contents(files).stream().map(Header::read).toList());
        return new Recording(headers, SourceLines.beside(headers.get(0).file()), options);
    }

    @Override
    public List<Path> contents(List<Path> files) {
        return files.size() == 1 ? withSiblings(files.get(0)) : files;
    }

    private List<Path> withSiblings(Path file) {
        if (Header.read(file).ranks() == 1) {
            return List.of(file);
        }
        return TraceFile.filesIn(file.resolveSibling("")).stream()
                .filter(sibling -> recognises(TraceFile.of(sibling)))
                .toList();
    }

    private static List<Header> inRankOrder(List<Header> headers) {
        Header first = headers.get(0);
        Map<Integer, Header> byRank = new TreeMap<>();
        for (Header header : headers) {
            Location line = new Location(header.file().toString(), 2);
            if (header.run() != first.run() || header.ranks() != first.ranks()) {
                throw new InputException(
                        line,
                        "the files are mixed up: this one is from another run than "
                                + first.file().getFileName(),
                        "Keep each recording in a folder of its own.");
            }
            Header twin = byRank.put(header.rank(), header);
            if (twin != null) {
                throw new InputException(
                        line,
                        "this file and " + twin.file().getFileName() + " are both of rank " + header.rank(),
                        "Remove one of them.");
            }
        }
        if (byRank.size() < first.ranks()) {
            int absent = IntStream.range(0, first.ranks())
                    .filter(rank -> !byRank.containsKey(rank))
                    .findFirst()
                    .orElseThrow();
            throw new InputException(
                    Location.of(first.file().resolveSibling("rank-" + absent + ".trace")),
                    "the trace is incomplete: the file of rank " + absent + " is missing or empty, and only "
                            + byRank.size() + " of " + first.ranks() + " are here",
                    "Copy the whole folder. On several nodes, record into a folder that they all share.");
        }
        return List.copyOf(byRank.values());
    }

    private record Recording(List<Header> headers, SourceLines sources, TraceOptions options) implements Workload {
        @Override
        public OptionalInt ranks() {
            return OptionalInt.of(headers.size());
        }

        @Override
        public OpStream open(JobLayout layout) {
            Supplier<NodeSource> pass = () -> new RecordedStream(headers, sources, new Omissions(options));
            // The first version does not mark the communicators of nodes.
            return headers.get(0).version() == 1 ? pass.get() : NodeFollower.open(pass, layout);
        }
    }
}
