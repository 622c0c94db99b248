/** What the races share: timing whole processes, printing tables, and the patterns and networks in each simulator's words. */
@NullMarked
package orrery.benchmarks.track;

import org.jspecify.annotations.NullMarked;
