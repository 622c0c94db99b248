package orrery.traces.read.otf2;

import orrery.language.ops.Collective;
import orrery.language.ops.Communicator;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;

/** Makes the ops that stand for a call which has no op of its own. */
final class Ops {
    private Ops() {}

    static Op of(OpKind kind, long bytes) {
        Op op = new Op();
        op.kind = kind;
        op.bytes = bytes;
        op.request = Op.UNNAMED;
        return op;
    }

    static Op message(OpKind kind, Communicator comm, int peer, int tag, long bytes) {
        Op op = of(kind, bytes);
        op.comm = comm;
        op.peer = peer;
        op.tag = tag;
        return op;
    }

    /** Its root is the first rank. */
    static Op collective(Collective collective, Communicator comm, long bytes) {
        Op op = of(OpKind.COLLECTIVE, bytes);
        op.collective = collective;
        op.comm = comm;
        return op;
    }

    static Op barrier(Communicator comm) {
        return collective(Collective.BARRIER, comm, 0);
    }

    static Op waitAll(long[] requests) {
        Op op = of(OpKind.WAITALL, 0);
        op.requests = requests;
        return op;
    }
}
