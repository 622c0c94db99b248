/** Copies a recording with other compute times: a slice's with those of its original, or the least of several repeats. */
@NullMarked
package orrery.traces.infer.times;

import org.jspecify.annotations.NullMarked;
