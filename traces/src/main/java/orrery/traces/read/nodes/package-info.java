/**
 * Moves the calls that a trace makes within its nodes, and among their first ranks, to the nodes of a replay.
 */
@NullMarked
package orrery.traces.read.nodes;

import org.jspecify.annotations.NullMarked;
