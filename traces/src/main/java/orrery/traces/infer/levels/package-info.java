/**
 * The V-cycles of a multigrid whose coarse levels leave ranks idle. Each cycle is cut out of the runs, which leaves a plain
 * stencil program, and becomes two loops over the levels whose steps have conditions and laws in terms of the level.
 */
@NullMarked
package orrery.traces.infer.levels;

import org.jspecify.annotations.NullMarked;
