package orrery.traces.read.recorded;

import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.traces.io.FilePool;
import orrery.traces.io.Line;
import orrery.traces.io.LineReader;
import orrery.traces.io.ReadProgress;
import orrery.traces.io.SiteTable;
import orrery.traces.read.ahead.ReadAhead;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.nodes.NodeSource;
import orrery.traces.read.nodes.TracedCommunicators;

/** One pass over a recording. A call's line gives two ops: the computing before it, and the call. */
final class RecordedStream implements NodeSource {
    /** The share of a rank's time spent without a core from which its wall-clock times are in doubt. */
    private static final double CROWDED = 0.05;

    private static final long MOST_NANOSECONDS = Time.NEVER / Time.NANOSECOND;

    private final SourceLines sources;
    private final Omissions omissions;
    private final FilePool pool = FilePool.ofText();
    private final Line line = new Line();
    private final CallLines calls = new CallLines(line);
    private final SiteTable siteNames = new SiteTable();
    private final RankFile[] ranks;
    private @Nullable ReadProgress progress;
    private long longestSpan;
    private boolean polled;
    private final Set<Integer> sitesOfAnySource = new HashSet<>();
    private final TracedCommunicators communicators;

    private static final class RankFile {
        final Header header;
        final boolean counted;
        final LineReader reader;
        final CommunicatorIdentities.OfRank comms;
        final Modules modules = new Modules();
        int[] sites = new int[1];
        int siteCount = 1;
        long calls;

        /** Whether the current line's compute time has been handed out, and its call is still to come. */
        boolean computed;

        boolean finalised;
        boolean ended;

        RankFile(Header header, LineReader reader, CommunicatorIdentities.OfRank comms) {
            this.header = header;
            counted = header.isCounted();
            this.reader = reader;
            this.comms = comms;
        }
    }

    RecordedStream(List<Header> headers, SourceLines sources, Omissions omissions) {
        this.sources = sources;
        this.omissions = omissions;
        communicators = new TracedCommunicators(omissions);
        CommunicatorIdentities identities = new CommunicatorIdentities(headers.size(), communicators);
        int bufferBytes = FilePool.bufferBytes(headers.size());
        ranks = headers.stream()
                .map(header -> new RankFile(
                        header,
                        new LineReader(pool.open(header.file()), header.file(), bufferBytes),
                        identities.new OfRank(header.rank())))
                .toArray(RankFile[]::new);
    }

    @Override
    public boolean next(int index, Op op) {
        RankFile rank = ranks[index];
        if (rank.reader.number() == 0) {
            skipHeader(rank);
        }
        while (!rank.ended) {
            Word word = nextWord(rank);
            if (!word.isCall()) {
                define(word, rank);
            } else if (!rank.computed && line.lead() > 0) {
                rank.computed = true;
                line.unread();
                op.kind = OpKind.COMPUTE;
                op.time = rank.counted ? 0 : line.lead() * Time.NANOSECOND;
                op.flop = rank.counted ? (double) line.lead() : 0;
                op.bytes = 0;
                return placed(word, rank, op);
            } else if (call(word, rank, op)) {
                return placed(word, rank, op);
            }
        }
        return false;
    }

    @Override
    public OpStream sideBySide() {
        long bytes = ReadProgress.unpackedSize(ranks[ranks.length / 2].header.file()) * ranks.length;
        return ReadAhead.of(this, ranks.length, bytes);
    }

    private void skipHeader(RankFile rank) {
        for (int i = 0; i < Header.LINES; i++) {
            line.skim(rank.reader);
        }
        if (rank.counted) {
            omissions.note(
                    "computing was counted in basic blocks, each replayed as one flop: set core_speed to the program's"
                            + " blocks a second. Caches, I/O and libraries that were compiled without counting are left out",
                    line.location());
        }
        if (rank.header.clock().equals("cpu")) {
            omissions.note(
                    "ranks were timed by their thread's processor time, which leaves out I/O, sleep and other threads",
                    line.location());
        }
    }

    private Word nextWord(RankFile rank) {
        boolean found = line.read(rank.reader);
        Word word = found ? Word.find(line) : null;
        if (!found
                || (rank.reader.isUnterminated()
                        && (word == null || word.kind() != Word.Kind.END || line.count() < 4))) {
            throw new InputException(
                    rank.reader.location(),
                    "the trace is truncated: the file of rank " + rank.header.rank() + " stops before its end line",
                    "The program stopped before MPI_Finalize, the disk filled, or the file was copied in part."
                            + " Record it again.");
        }
        if (word == null) {
            throw line.error("unknown word '" + line.wordText() + "'", Word.DAMAGED);
        }
        if (word.isCall() ? line.lead() < 0 || line.lead() > MOST_NANOSECONDS : line.lead() != Line.NO_LEAD) {
            throw line.error("calls, and only they, start with a compute time of less than 106 days", Word.DAMAGED);
        }
        if (rank.finalised != (word.kind() == Word.Kind.END)) {
            throw line.error("a file's last two lines are finalize and end", Word.DAMAGED);
        }
        return word;
    }

    /** Computing has the site of the call that ends it. */
    private boolean placed(Word word, RankFile rank, Op op) {
        op.site = word.hasSite(line) ? rank.sites[(int) line.whole(0, 0, rank.siteCount - 1L, "a site")] : 0;
        op.line = rank.reader.number() + (rank.computed ? 1 : 0);
        op.phase = 0;
        if ((word.kind() == Word.Kind.RECVANY || word.kind() == Word.Kind.IRECVANY) && op.site != 0) {
            sitesOfAnySource.add(op.site);
        }
        polled = word.kind() == Word.Kind.POLLED && !rank.computed;
        return true;
    }

    /** Returns whether the call is an op. */
    private boolean call(Word word, RankFile rank, Op op) {
        rank.computed = false;
        rank.calls++;
        switch (word.kind()) {
            case FINALIZE -> rank.finalised = true;
            case VOID -> {}
            case PROBE -> omissions.note("probes wait in the receive that follows them instead", line.location());
            case SPUN ->
                omissions.refuse(
                        "loops that poll a window keep their recorded number of reads, and do not wait for the write that ended them",
                        line.location(),
                        "Wait with a lock, a fence or a message instead.");
            case UNMODELLED ->
                omissions.refuse(line.text() + " calls are left out, with their time", line.location(), "");
            default -> {
                calls.read(word, rank.comms, op);
                return true;
            }
        }
        return false;
    }

    private void define(Word word, RankFile rank) {
        switch (word.kind()) {
            case MODULE -> rank.modules.define(line);
            case COMM -> rank.comms.define(line);
            case NODE -> rank.comms.defineNode(line);
            case SITE -> {
                String name = sources.name(rank.modules.frames(line));
                line.whole(0, rank.siteCount, rank.siteCount, "the next site's number");
                if (rank.siteCount == rank.sites.length) {
                    rank.sites = Arrays.copyOf(rank.sites, 2 * rank.siteCount);
                }
                rank.sites[rank.siteCount++] = siteNames.number(name);
            }
            default -> end(rank);
        }
    }

    @Override
    public TracedCommunicators communicators() {
        return communicators;
    }

    private void end(RankFile rank) {
        calls.expect(4);
        if (line.integer(0) != rank.calls) {
            throw line.error("the rank made " + line.show(0) + " calls, but its file has " + rank.calls, Word.DAMAGED);
        }
        long span = line.whole(1, 0, Long.MAX_VALUE, "a time");
        // Counting slows the program, so its wall time is no measure of it.
        longestSpan = Math.max(longestSpan, rank.counted ? 0 : span);
        if (rank.header.clock().equals("wall") && line.value(2) > CROWDED * (double) span) {
            omissions.note(
                    "ranks waited for a core over 5% of the time, so their compute times are too long; record on a"
                            + " quieter machine, or with --clock solo",
                    line.location());
        }
        if (rank.header.clock().equals("solo") && line.value(2) > CROWDED * (double) span) {
            omissions.note(
                    "ranks were timed without their waits for a core; sharing its caches may still have slowed them",
                    line.location());
        }
        if (line.value(3) > 0) {
            omissions.note(
                    "ranks polled: a test or probe that found nothing is left out, and a test that succeeded is a wait",
                    line.location());
        }
        if (line.read(rank.reader)) {
            throw line.error("the file goes on after its end line", Word.DAMAGED);
        }
        rank.ended = true;
    }

    @Override
    public Location locate(int rank, long number) {
        return new Location(ranks[rank].header.file().toString(), number);
    }

    @Override
    public String siteName(int site) {
        return siteNames.name(site);
    }

    @Override
    public double progress() {
        if (progress == null) {
            progress = new ReadProgress(ranks.length, rank -> ReadProgress.unpackedSize(ranks[rank].header.file()));
        }
        return progress.of(rank -> ranks[rank].reader.bytesRead());
    }

    @Override
    public Omissions omissions() {
        return omissions;
    }

    @Override
    public Set<Integer> sitesOfAnySource() {
        return sitesOfAnySource;
    }

    @Override
    public boolean wasPolled() {
        return polled;
    }

    @Override
    public OptionalDouble recordedTime() {
        return longestSpan == 0 ? OptionalDouble.empty() : OptionalDouble.of((double) longestSpan / 1e9);
    }

    @Override
    public void close() {
        pool.close();
    }
}
