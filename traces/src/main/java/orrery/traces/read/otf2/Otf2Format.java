package orrery.traces.read.otf2;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.Stream;
import orrery.language.ops.JobLayout;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.format.TraceFile;
import orrery.traces.read.format.TraceFormat;
import orrery.traces.read.format.TraceOptions;
import orrery.traces.read.nodes.NodeFollower;
import orrery.traces.read.otf2.archive.Archive;

/** Recognises an archive's anchor file. */
public final class Otf2Format implements TraceFormat {
    @Override
    public String name() {
        return "otf2";
    }

    @Override
    public String description() {
        return "OTF2 archives (name the .otf2 file or its folder)";
    }

    @Override
    public boolean recognises(TraceFile file) {
        return file.has(Archive.MAGIC_OFFSET, Archive.MAGIC);
    }

    @Override
    public List<Path> contents(List<Path> files) {
        return Stream.concat(files.stream(), new Archive(TraceFormat.onlyOne(files)).files().stream())
                .toList();
    }

    @Override
    public Workload read(List<Path> files, TraceOptions options) {
        Archive archive = new Archive(TraceFormat.onlyOne(files));
        Scout scout = new Scout(archive);
        return new Workload() {
            @Override
            public OptionalInt ranks() {
                return OptionalInt.of(archive.definitions().ranks().size());
            }

            @Override
            public OpStream open(JobLayout layout) {
                return NodeFollower.open(() -> new Otf2Stream(archive, scout, new Omissions(options)), layout);
            }
        };
    }
}
