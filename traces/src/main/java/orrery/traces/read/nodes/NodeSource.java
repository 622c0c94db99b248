package orrery.traces.read.nodes;

import orrery.traces.read.format.TraceStream;

/** A pass over a trace whose format tells which communicators are those of nodes. */
public interface NodeSource extends TraceStream {
    TracedCommunicators communicators();
}
