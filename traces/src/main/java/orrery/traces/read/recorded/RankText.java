package orrery.traces.read.recorded;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.language.ops.Op;
import orrery.traces.io.FilePool;
import orrery.traces.io.Line;
import orrery.traces.io.LineReader;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.format.TraceOptions;
import orrery.traces.read.nodes.TracedCommunicators;

/** One rank's file, call by call, for writing it out again with other times. A pass over it must have found it sound. */
public final class RankText implements AutoCloseable {
    private final Header header;
    private final SourceLines sources;
    private final FilePool pool = FilePool.ofText();
    private final LineReader reader;
    private final Line line = new Line();
    private final CallLines calls = new CallLines(line);
    private final Modules modules = new Modules();
    private final CommunicatorIdentities.OfRank comms;
    private final List<String> sites = new ArrayList<>(List.of(""));
    private final StringBuilder definitions = new StringBuilder();
    private final Op op = new Op();

    /**
     * The line of a call.
     *
     * @param nanoseconds of computing before it
     * @param site its place in the program; empty if that is not known
     * @param sent null unless it sends a message
     */
    public record Call(
            long nanoseconds,
            String word,
            String arguments,
            String site,
            @Nullable Sent sent) {
        public String lineWith(long otherNanoseconds) {
            return (otherNanoseconds + " " + word + " " + arguments).strip() + "\n";
        }
    }

    /** A message. It is {@code alone} if its communicator was made for this one rank. */
    public record Sent(int peer, int tag, long bytes, boolean alone) {}

    public RankText(Path file) {
        header = Header.read(file);
        sources = SourceLines.beside(file);
        comms = new CommunicatorIdentities(header.ranks(), new TracedCommunicators(new Omissions(TraceOptions.LENIENT)))
        .new OfRank(header.rank());
        reader = new LineReader(pool.open(file), file, FilePool.bufferBytes(1));
        for (int i = 0; i < Header.LINES; i++) {
            line.skim(reader);
        }
    }

    public int rank() {
        return header.rank();
    }

    public String clock() {
        return header.clock();
    }

    /** Whether it has counts of basic blocks in place of times. */
    public boolean isCounted() {
        return header.isCounted();
    }

    /** The first lines of a copy whose times another clock has measured. */
    public String headerWith(String clock) {
        return header.textWith(clock);
    }

    /** The last line of a copy. It claims no wall time, since no run took those times. */
    public static String end(long calls) {
        return "end " + calls + " 0 0 0\n";
    }

    /** The file's own last line, once {@link #next} has returned null. */
    public String lastLine() {
        return "end " + line.text() + "\n";
    }

    /** Null after the last. */
    public @Nullable Call next() {
        while (line.read(reader)) {
            Word word = requireNonNull(Word.find(line));
            if (word.isCall()) {
                String site = word.hasSite(line) ? sites.get((int) line.integer(0)) : "";
                return new Call(line.lead(), word.text(), line.text(), site, sent(word));
            }
            switch (word.kind()) {
                case MODULE -> modules.define(line);
                case SITE -> sites.add(sources.name(modules.frames(line)));
                case COMM -> comms.define(line);
                case NODE -> comms.defineNode(line);
                default -> {
                    return null;
                }
            }
            definitions.append(word.text()).append(' ').append(line.text()).append('\n');
        }
        return null;
    }

    private @Nullable Sent sent(Word word) {
        if (!word.sends()) {
            return null;
        }
        calls.read(word, comms, op);
        return new Sent(op.peer, op.tag, op.bytes, op.comm.id() != 0 && op.comm.size() == 1);
    }

    /** The lines other than calls that it has passed since it was last asked. */
    public String takeDefinitions() {
        String text = definitions.toString();
        definitions.setLength(0);
        return text;
    }

    public Location location() {
        return line.location();
    }

    @Override
    public void close() {
        pool.close();
    }
}
