package orrery.traces.read.format;

import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import orrery.language.ops.OpStream;

/** A pass over a recording, which knows more than the ops. Its answers cover what has been read so far. */
public interface TraceStream extends OpStream {
    Omissions omissions();

    /** The seconds that the recorded run took, where the format has timestamps. */
    default OptionalDouble recordedTime() {
        return OptionalDouble.empty();
    }

    /** Whether the last op is a wait that stands for a test, or for a wait for any: luck decided what it completed. */
    default boolean wasPolled() {
        return false;
    }

    /** The sites, of those read so far, at which a receive took any source: luck decided which it names. */
    default Set<Integer> sitesOfAnySource() {
        return Set.of();
    }

    @Override
    default List<String> warnings() {
        return omissions().warnings();
    }
}
