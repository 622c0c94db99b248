package orrery.core.resource;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;

/** A link, a bus or a set of processors, whose capacity {@link FairShare} divides among the flows that cross it. */
public final class SharedResource {
    private static final Flow[] NO_FLOWS = {};

    /** In work per picosecond, as are all rates in this package. */
    double capacity;

    /** The rate that it allows each flow; infinite while it holds no flow back. */
    double level = Double.POSITIVE_INFINITY;

    double load;
    double carried;

    /** Most resources carry one flow at a time, and so never touch the array of the others. */
    private @Nullable Flow first;

    private Flow[] others = NO_FLOWS;
    int count;

    /** The flows that cross it, with each member of a bundle counted for itself. */
    int users;

    boolean unsettled;

    /** Whether so many flows have crossed it at once, since it was last empty, that further transfers are bundled. */
    boolean crowded;

    /** How many members of one bundle have it to themselves. They stand where its flows would, of which it then has none. */
    int guests;

    /** The flow that holds it by one of the {@link Reservations}. It then has no users. */
    @Nullable
    Flow reservedBy;

    /** Whether its capacity may change, so that nothing can be concluded from today's. */
    boolean varies;

    /** Takes the capacity in work per second. */
    public SharedResource(double capacity) {
        this.capacity = capacity / Time.SECOND;
    }

    /** One whose capacity {@link FairShare#setCapacity} may change. */
    public static SharedResource varying(double capacity) {
        SharedResource resource = new SharedResource(capacity);
        resource.varies = true;
        return resource;
    }

    /** In work per second. */
    public double capacity() {
        return capacity * Time.SECOND;
    }

    /** The work per second that it carries now. */
    public double load() {
        return load * Time.SECOND;
    }

    /** The work of the flows that have finished. */
    public double carried() {
        return carried;
    }

    /** How many flows cross it now. */
    public int flows() {
        return users;
    }

    Flow flow(int index) {
        return index == 0 ? requireNonNull(first) : others[index - 1];
    }

    private void set(int index, Flow flow) {
        if (index == 0) {
            first = flow;
        } else {
            others[index - 1] = flow;
        }
    }

    void add(Flow flow) {
        append(count++, flow);
    }

    void addGuest(Flow member) {
        append(guests++, member);
    }

    private void append(int index, Flow flow) {
        if (index > others.length) {
            others = Arrays.copyOf(others, Math.max(8, 2 * index));
        }
        set(index, flow);
    }

    void remove(Flow flow) {
        replaceWithLast(flow, --count);
        load = count == 0 ? 0 : load - flow.weight * flow.rate;
        carried += flow.weight * flow.work;
    }

    void removeGuest(Flow member) {
        replaceWithLast(member, --guests);
    }

    private void replaceWithLast(Flow flow, int last) {
        for (int i = 0; i < last; i++) {
            if (flow(i) == flow) {
                set(i, flow(last));
                return;
            }
        }
    }

    /** One of its users has left for good. */
    void release() {
        users--;
        crowded = crowded && users > 0;
    }
}
