package orrery.slicer.output;

import orrery.slicer.files.OwnFiles;
import orrery.slicer.live.Slice;
import orrery.slicer.trips.TripTable;

/** What all the printers of one program share. */
record Printing(Slice slice, Marks marks, TripTable trips, OwnFiles ownFiles) {
    /** Whether this is the counter, which must write its counts before MPI ends. */
    boolean counts() {
        return slice.graph().facts().counting();
    }
}
