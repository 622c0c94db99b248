package orrery.traces.read.ti;

import java.util.Arrays;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;
import orrery.core.input.InputException;
import orrery.core.input.Location;
import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.traces.io.FilePool;
import orrery.traces.io.Line;
import orrery.traces.io.ReadProgress;
import orrery.traces.io.SiteTable;
import orrery.traces.read.ahead.ReadAhead;
import orrery.traces.read.format.Omissions;
import orrery.traces.read.format.TraceStream;

/** One pass over a TI trace. */
final class TiStream implements TraceStream {
    /** What follows {@code IO}: the call, a suffix if it is collective, and the bytes. */
    private static final Pattern FILE_CALL = Pattern.compile(
            "-\\h+(read|write)(?:_shared|(_all|_at_all|_ordered))?\\h+(\\d{1,15}|\\d(?:\\.\\d+)?e\\+?(?:0?\\d|1[0-4]))\\h*(?:#.*)?");

    private final Layout layout;
    private final Omissions omissions;
    private final Communicator world;
    private final FilePool pool = FilePool.ofText();
    private final RankLines[] ranks;
    private final Line line = new Line();
    private final Arguments args;
    private final MessageLines messages;
    private final CollectiveLines collectives;
    private final WorldCheck worldCheck;
    private final SiteTable sites = new SiteTable();
    private @Nullable ReadProgress progress;
    private boolean anyFinalised;

    /** The first rank that ended without {@code finalize}. */
    private @Nullable RankLines unfinished;

    TiStream(TiTrace trace, Layout layout, Omissions omissions) {
        this.layout = layout;
        this.omissions = omissions;
        world = Communicator.world(layout.ranks());
        ranks = new RankLines[layout.ranks()];
        Arrays.setAll(ranks, rank -> new RankLines(layout, rank, pool));
        args = new Arguments(line, ranks.length, omissions);
        messages = new MessageLines(trace, line, args, omissions);
        collectives = new CollectiveLines(line, args, ranks.length, omissions);
        worldCheck = new WorldCheck(layout, line, omissions);
    }

    @Override
    public boolean next(int index, Op op) {
        RankLines rank = ranks[index];
        if (rank.transfer != null) {
            op.copy(rank.transfer);
            rank.transfer = null;
            return true;
        }
        while (rank.advance(line)) {
            // A last line without its end may have lost digits, so it is not passed on.
            if (rank.reader().isUnterminated() && isCutShort(rank)) {
                throw truncated(rank);
            }
            if (read(TiAction.of(line), rank, op)) {
                op.line = rank.reader().number();
                op.phase = 0;
                op.site = rank.site;
                op.comm = world;
                op.gpuBuffer = false;
                rank.site = 0;
                return true;
            }
        }
        end(rank);
        return false;
    }

    @Override
    public OpStream sideBySide() {
        return ReadAhead.of(this, ranks.length, layout.size(ranks.length / 2) * ranks.length);
    }

    /** Returns whether the line is an op. */
    private boolean read(TiAction action, RankLines rank, Op op) {
        if (line.hasText() && action.kind().isNumeric()) {
            line.requireNumbers();
        }
        if (rank.finalised && action.kind() == TiAction.Kind.INIT) {
            throw line.error(
                    "rank " + rank.rank + " starts again after finalize", "The file holds two runs; keep one.");
        }
        return switch (action.kind()) {
            case COMPUTE -> work(action, OpKind.COMPUTE, op);
            case SLEEP -> work(action, OpKind.SLEEP, op);
            case SEND, SSEND, BSEND, ISEND, ISSEND, IBSEND -> messages.send(action, rank, op);
            case RECV, IRECV -> messages.receive(action, rank, op);
            case SENDRECV -> messages.sendReceive(action, rank, op);
            case WAIT, TEST -> {
                worldCheck.waitOrTest(rank.rank);
                yield messages.waitOrTest(action, rank, op);
            }
            case WAITALL, WAITANY -> waitForOpen(action, rank, op);
            case COLLECTIVE, ICOLLECTIVE -> collective(action, rank, op);
            case IO -> file(rank, op);
            default -> {
                notice(action, rank);
                yield false;
            }
        };
    }

    private boolean work(TiAction action, OpKind kind, Op op) {
        boolean computes = kind == OpKind.COMPUTE;
        args.expect(action, 1, 1, computes ? "FLOP" : "SECONDS");
        op.kind = kind;
        op.flop = computes ? args.amount(0) : 0;
        op.time = computes ? 0 : sleepTime();
        op.bytes = 0;
        return true;
    }

    private long sleepTime() {
        if (args.amount(0) >= Time.toSeconds((double) Time.NEVER) * 0.99) {
            throw line.error("the sleep is longer than the 106 days that Orrery can count", "It is in seconds.");
        }
        return Time.ofSeconds(args.amount(0));
    }

    private boolean waitForOpen(TiAction action, RankLines rank, Op op) {
        args.expect(action, 0, 1, "[COUNT]");
        op.requests = null;
        if (action.kind() == TiAction.Kind.WAITALL) {
            op.kind = OpKind.WAITALL;
            rank.depth = 0;
        } else {
            op.kind = OpKind.WAITANY;
            omissions.note("waitAny calls do not name their requests, and take any that is open", line.location());
        }
        return true;
    }

    private boolean collective(TiAction action, RankLines rank, Op op) {
        worldCheck.requireWholeLists(action);
        collectives.read(action, rank.rank, rank.defaultType, op);
        op.kind = action.kind() == TiAction.Kind.COLLECTIVE ? OpKind.COLLECTIVE : OpKind.ICOLLECTIVE;
        op.request = MessageLines.collectiveKey(CollectiveLines.waitTag(action.collective()));
        worldCheck.collective(rank.rank, op);
        return true;
    }

    /** As in Orrery's own recordings, a collective call is a barrier and then the rank's own request. */
    private boolean file(RankLines rank, Op op) {
        Matcher call = FILE_CALL.matcher(line.text());
        if (!call.matches()) {
            throw line.error(
                    "this is no read or write of less than a petabyte",
                    "Write RANK IO - read BYTES, or write_all and so on.");
        }
        op.kind = call.group(1).equals("read") ? OpKind.FILE_READ : OpKind.FILE_WRITE;
        op.bytes = Math.round(Double.parseDouble(call.group(3)));
        if (call.group(2) != null) {
            Op transfer = new Op().copy(op);
            transfer.line = rank.reader().number();
            transfer.phase = 0;
            transfer.site = rank.site;
            rank.transfer = transfer;
            op.copy(new Op());
            op.kind = OpKind.COLLECTIVE;
            op.collective = Collective.BARRIER;
            worldCheck.collective(rank.rank, op);
        }
        return true;
    }

    private void notice(TiAction action, RankLines rank) {
        switch (action.kind()) {
            case INIT -> {
                rank.initialised = true;
                rank.defaultType = line.count() > 0 || line.hasText() ? Double.BYTES : 1;
            }
            case FINALIZE -> {
                rank.finalised = true;
                anyFinalised = true;
                if (unfinished != null) {
                    throw truncated(unfinished);
                }
                worldCheck.finalise(rank.rank);
            }
            case LOCATION -> rank.site = sites.number(line.text().replaceFirst("\\s+(?=\\d+$)", ":"));
            case COMM_SPLIT -> worldCheck.split(rank.rank);
            case INCOMPLETE ->
                omissions.refuse(
                        action.name() + " calls, whose requests SimGrid does not record, are left out",
                        line.location(),
                        "`orrery trace record` keeps them.");
            case ONE_SIDED ->
                omissions.refuse(
                        "one-sided " + action.name()
                                + " calls, whose windows and groups SimGrid does not record, are left out",
                        line.location(),
                        "`orrery trace record` keeps them.");
            default -> {}
        }
    }

    private boolean isCutShort(RankLines rank) {
        String word = line.wordText();
        return (mustFinalise(rank) && !word.equalsIgnoreCase("finalize"))
                || word.equalsIgnoreCase("IO")
                || TiAction.named(word) == null
                || line.count() > 0;
    }

    /** A file written by hand may do without {@code finalize}; SimGrid's tracer never does. */
    private boolean mustFinalise(RankLines rank) {
        return !rank.finalised && (anyFinalised || (rank.initialised && layout instanceof RankFiles));
    }

    private void end(RankLines rank) {
        if (rank.finalised || rank.ended) {
            return;
        }
        rank.ended = true;
        if (mustFinalise(rank) || rank.reader().number() == 0) {
            throw truncated(rank);
        }
        if (unfinished == null) {
            unfinished = rank;
        }
        if (rank.initialised) {
            omissions.refuse(
                    "ranks end without finalize, so the trace may be truncated",
                    rank.reader().location(),
                    "Copy or record it again, or if it is whole, give each rank a finalize line.");
        }
    }

    private static InputException truncated(RankLines rank) {
        return new InputException(
                rank.reader().location(),
                "the trace is truncated: "
                        + (rank.reader().number() == 0
                                ? "the file of rank " + rank.rank + " is empty"
                                : "rank " + rank.rank + " ends here without finalize"),
                "The program stopped before its trace was flushed, or the file was copied in part. Record it again,"
                        + " and let every rank reach MPI_Finalize.");
    }

    @Override
    public Location locate(int rank, long number) {
        return new Location(layout.file(rank).toString(), number);
    }

    @Override
    public String siteName(int site) {
        return sites.name(site);
    }

    @Override
    public double progress() {
        if (progress == null) {
            progress = new ReadProgress(ranks.length, layout::size);
        }
        return progress.of(rank -> ranks[rank].reader().bytesRead());
    }

    @Override
    public Omissions omissions() {
        return omissions;
    }

    @Override
    public void close() {
        pool.close();
    }
}
