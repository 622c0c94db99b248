package orrery.benchmarks.track;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import orrery.language.ops.Collective;
import orrery.language.ops.JobLayout;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.language.ops.OpStream;
import orrery.language.ops.Workload;
import orrery.models.collective.Algorithm;
import orrery.models.collective.CollectiveCall;
import orrery.models.collective.catalog.Algorithms;
import orrery.models.collective.catalog.CallShape;
import orrery.models.mpi.library.MpiLibrary;

/** Writes a workload as a GOAL schedule for LogGOPSim, with collectives expanded by Orrery's own algorithms. */
public final class GoalWriter extends CollectiveCall {
    /** LogGOPSim counts in whole units of time, and a byte takes less than a nanosecond. */
    public static final int PICOSECONDS_PER_UNIT = 10;

    private static final int COLLECTIVE_TAG = 1 << 20;

    private final PrintWriter out;
    private final List<Integer> awaited = new ArrayList<>();
    private final List<Integer> open = new ArrayList<>();
    private int label;

    private GoalWriter(PrintWriter out) {
        this.out = out;
    }

    public static void write(Workload workload, Writer to) {
        int ranks = workload.ranks().orElseThrow();
        PrintWriter out = new PrintWriter(to);
        out.print("num_ranks " + ranks + "\n");
        Op op = new Op();
        try (OpStream steps = workload.open(JobLayout.standalone(ranks))) {
            for (int rank = 0; rank < ranks; rank++) {
                GoalWriter writer = new GoalWriter(out);
                out.print("rank " + rank + " {\n");
                while (steps.next(rank, op)) {
                    writer.step(rank, op);
                }
                out.print("}\n");
            }
        }
        if (out.checkError()) {
            throw new UncheckedIOException(new IOException("the GOAL schedule could not be written"));
        }
    }

    private void step(int rank, Op op) {
        switch (op.kind) {
            case COMPUTE -> node("calc " + op.time / PICOSECONDS_PER_UNIT);
            case SEND, ISEND -> node("send " + op.bytes + "b to " + op.peer + " tag " + op.tag);
            case RECV, IRECV -> receive(op.peer, op.tag);
            case WAITALL -> {}
            case COLLECTIVE -> collective(rank, op);
            default -> throw new IllegalArgumentException("no pattern uses " + op.kind);
        }
        if (op.kind != OpKind.ISEND && op.kind != OpKind.IRECV) {
            awaitOpen();
        }
    }

    private void collective(int rank, Op op) {
        load(op, rank);
        Algorithm algorithm = Algorithms.build(
                op.collective,
                op.collective == Collective.ALLTOALL ? "pairwise" : "recursive-doubling",
                CallShape.flat(op),
                MpiLibrary.TEXTBOOK);
        for (int round = 0; round < algorithm.rounds(this); round++) {
            algorithm.post(this, round);
            awaitOpen();
        }
    }

    @Override
    protected void postSend(int peer, long size) {
        node("send " + size + "b to " + peer + " tag " + COLLECTIVE_TAG);
    }

    @Override
    protected void postReceive(int peer, long size) {
        receive(peer, COLLECTIVE_TAG);
    }

    /** A receive's size only chooses its protocol, and all the patterns' messages are eager. */
    private void receive(int peer, int tag) {
        node("recv 1b from " + peer + " tag " + tag);
    }

    private void node(String action) {
        out.print("l" + ++label + ": " + action + "\n");
        awaited.forEach(before -> out.print("l" + label + " requires l" + before + "\n"));
        open.add(label);
    }

    private void awaitOpen() {
        if (!open.isEmpty()) {
            awaited.clear();
            awaited.addAll(open);
            open.clear();
        }
    }
}
