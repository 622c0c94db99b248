package orrery.traces.read.recorded;

import java.util.Arrays;
import orrery.language.ops.Collective;
import orrery.language.ops.Op;
import orrery.language.ops.OpKind;
import orrery.traces.io.Line;

/** Turns the line of a call that communicates into an op. Argument 0 is the site. */
final class CallLines {
    private static final long MOST_BYTES = 1_000_000_000_000_000L;

    private final Line line;

    CallLines(Line line) {
        this.line = line;
    }

    void read(Word word, CommunicatorIdentities.OfRank comms, Op op) {
        op.gpuBuffer = false;
        switch (word.kind()) {
            case SEND, SSEND -> message(OpKind.SEND, 5, comms, op);
            case BSEND -> message(OpKind.ISEND, 5, comms, op);
            case ISEND, ISSEND -> message(OpKind.ISEND, 6, comms, op);
            case RECV, RECVANY -> message(OpKind.RECV, 5, comms, op);
            case IRECV, IRECVANY -> message(OpKind.IRECV, 6, comms, op);
            case SENDRECV -> {
                message(OpKind.SENDRECV, 8, comms, op);
                op.source = (int) line.whole(5, 0, op.comm.size() - 1L, "a source");
                op.sourceTag = (int) line.whole(6, 0, Integer.MAX_VALUE, "a tag");
                op.receiveBytes = bytes(7);
            }
            case WAIT -> {
                expect(2);
                op.kind = OpKind.WAIT;
                op.request = request(1);
            }
            case WAITALL, POLLED -> {
                expect(Math.max(2, line.count()));
                long[] requests = new long[line.count() - 1];
                Arrays.setAll(requests, i -> request(i + 1));
                op.kind = word.kind() == Word.Kind.POLLED && requests.length == 1 ? OpKind.WAIT : OpKind.WAITALL;
                op.request = requests[0];
                op.requests = requests;
            }
            case PUT -> oneSided(OpKind.PUT, 5, comms, op);
            case GET -> oneSided(OpKind.GET, 5, comms, op);
            case LOCK -> oneSided(OpKind.LOCK, 4, comms, op);
            case UNLOCK -> oneSided(OpKind.UNLOCK, 3, comms, op);
            case READ -> file(OpKind.FILE_READ, op);
            case WRITE -> file(OpKind.FILE_WRITE, op);
            case IREAD -> file(OpKind.FILE_IREAD, op);
            case IWRITE -> file(OpKind.FILE_IWRITE, op);
            case NEWCOMM -> {
                expect(2);
                collective(OpKind.COLLECTIVE, Collective.BARRIER, comms, op);
            }
            default -> collective(word, comms, op);
        }
        op.synchronous = word.kind() == Word.Kind.SSEND || word.kind() == Word.Kind.ISSEND;
    }

    private void message(OpKind kind, int numbers, CommunicatorIdentities.OfRank comms, Op op) {
        expect(numbers);
        // A wildcard stays only in a receive that the program never completed.
        int least = kind == OpKind.IRECV ? Op.ANY : 0;
        op.kind = kind;
        op.comm = comms.at(line, 1);
        op.peer = (int) line.whole(2, least, op.comm.size() - 1L, "a peer");
        op.tag = (int) line.whole(3, least, Integer.MAX_VALUE, "a tag");
        op.bytes = bytes(4);
        op.request = numbers == 6 ? request(5) : Op.UNNAMED;
    }

    private void oneSided(OpKind kind, int numbers, CommunicatorIdentities.OfRank comms, Op op) {
        expect(numbers);
        op.kind = kind;
        op.comm = comms.at(line, 1);
        op.peer = (int) line.whole(2, 0, op.comm.size() - 1L, "a target");
        op.exclusive = kind == OpKind.LOCK && line.whole(3, 0, 1, "whether a lock is exclusive") == 1;
        op.bytes = kind.opensRequest() ? bytes(3) : 0;
        op.request = kind.opensRequest() ? request(4) : Op.UNNAMED;
    }

    private void file(OpKind kind, Op op) {
        expect(kind.opensRequest() ? 3 : 2);
        op.kind = kind;
        op.bytes = bytes(1);
        op.request = kind.opensRequest() ? request(2) : Op.UNNAMED;
    }

    private void collective(OpKind kind, Collective collective, CommunicatorIdentities.OfRank comms, Op op) {
        op.kind = kind;
        op.collective = collective;
        op.comm = comms.at(line, 1);
        op.root = 0;
        op.bytes = 0;
        op.flop = 0;
        op.sizes = null;
        op.receiveSizes = null;
    }

    private void collective(Word word, CommunicatorIdentities.OfRank comms, Op op) {
        boolean blocking = word.kind() == Word.Kind.COLLECTIVE;
        int first = blocking ? 4 : 5;
        expect(Math.max(first, line.count()));
        collective(blocking ? OpKind.COLLECTIVE : OpKind.ICOLLECTIVE, word.collective(), comms, op);
        int size = op.comm.size();
        op.root = (int) line.whole(2, 0, size - 1L, "a root");
        op.bytes = bytes(3);
        op.request = blocking ? Op.UNNAMED : request(4);
        int lists = switch (word.collective()) {
            case ALLTOALLV -> 2;
            case ALLGATHERV -> 1;
            case GATHERV, SCATTERV -> op.comm.member(op.root) == comms.rank() ? 1 : 0;
            case REDUCE_SCATTER -> line.count() > first ? 1 : 0;
            default -> 0;
        };
        expect(first + lists * size);
        op.sizes = lists > 0 ? sizes(first, size) : null;
        op.receiveSizes = lists > 1 ? sizes(first + size, size) : null;
    }

    private long[] sizes(int first, int count) {
        long[] sizes = new long[count];
        Arrays.setAll(sizes, i -> bytes(first + i));
        return sizes;
    }

    private long bytes(int index) {
        return line.whole(index, 0, MOST_BYTES, "a size");
    }

    private long request(int index) {
        return line.whole(index, 1, Long.MAX_VALUE, "a request");
    }

    void expect(int numbers) {
        line.requireNumbers();
        if (line.count() != numbers) {
            throw line.error(
                    line.wordText() + " has " + line.count() + " numbers here, and needs " + numbers, Word.DAMAGED);
        }
    }
}
