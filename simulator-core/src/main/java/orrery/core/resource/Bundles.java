package orrery.core.resource;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import orrery.core.engine.Time;

/**
 * Gathers the transfers on crowded resources into {@link Bundle}s, so that a change there costs the solver the number of distinct
 * routes and not the number of flows.
 *
 * <p>A resource that a member has to itself can only lower its ceiling, so it is left out of the bundle's path: that lets thousands
 * of senders to one receiver form one bundle. So is one that several members have to themselves, as the ranks of a node have its
 * link, if it is no narrower than a resource that the whole bundle crosses: it can then never hold them back. Such members are the
 * resource's guests, and are bundled afresh when another flow comes.
 */
final class Bundles {
    /** A member ends once less than this part of a picosecond's work is left, since times are rounded to the nearest. */
    private static final double ROUNDED_AWAY = 0.501;

    /** A guest is searched for when it leaves, so a resource has no more than this. */
    private static final int MOST_GUESTS = 512;

    private final FairShare solver;

    /** It is only looked up, so its order decides nothing. */
    private final Map<Bundle, Bundle> running = new HashMap<>();

    private final ArrayDeque<Bundle> spare = new ArrayDeque<>();
    private final List<Flow> ended = new ArrayList<>();

    /** The flows that wait for a bundle, each with the work that it has left as its {@code remaining}. */
    private final ArrayDeque<Flow> unbundled = new ArrayDeque<>();

    Bundles(FairShare solver) {
        this.solver = solver;
    }

    /** Evicts the guests from the path of a flow that will be in no bundle. */
    void makeWayFor(Flow flow) {
        boolean evicts = false;
        for (int i = 0; i < flow.hops; i++) {
            evicts |= flow.path[i].guests > 0;
        }
        // The whole path counts as crowded, or the evicted could become guests further along it.
        for (int i = 0; evicts && i < flow.hops; i++) {
            evictGuests(flow.path[i]);
        }
        bundleAll();
    }

    /** Starts a flow, whose path has a resource that is crowded or has guests, as a member of a bundle. */
    void join(Flow flow) {
        unbundled.add(flow);
        bundleAll();
    }

    /** Bundling one flow may evict others. Each eviction leaves one more resource crowded, so this ends. */
    private void bundleAll() {
        for (Flow flow = unbundled.poll(); flow != null; flow = unbundled.poll()) {
            Bundle wanted = spare.isEmpty() ? new Bundle() : spare.pop();
            for (SharedResource taken = describe(wanted, flow); taken != null; taken = describe(wanted, flow)) {
                evictGuests(taken);
            }
            add(flow, wanted);
        }
    }

    private void evictGuests(SharedResource resource) {
        resource.crowded = true;
        while (resource.guests > 0) {
            Flow guest = resource.flow(0);
            guest.remaining = leave(guest);
            unbundled.add(guest);
        }
    }

    /** Makes {@code wanted} like the bundle for a flow. Returns a resource whose guests stand in the way, if there is one. */
    private static @Nullable SharedResource describe(Bundle wanted, Flow flow) {
        wanted.hops = 0;
        wanted.memberWeight = flow.weight;
        wanted.ceiling = flow.ceiling;
        double narrowest = Double.POSITIVE_INFINITY;
        for (int i = 0; i < flow.hops; i++) {
            SharedResource resource = flow.path[i];
            if (isLeftOut(resource)) {
                wanted.ceiling = Math.min(wanted.ceiling, resource.capacity / flow.weight);
            } else {
                wanted.cross(resource);
                narrowest = resource.varies ? narrowest : Math.min(narrowest, resource.capacity);
            }
        }
        for (int i = 0; i < flow.hops; i++) {
            SharedResource resource = flow.path[i];
            if (resource.guests > 0
                    && (resource.capacity < narrowest
                            || resource.guests == MOST_GUESTS
                            || !wanted.equals(resource.flow(0).bundle))) {
                return resource;
            }
        }
        return null;
    }

    private static boolean isLeftOut(SharedResource resource) {
        return resource.count == 0 && !resource.crowded && !resource.varies;
    }

    private void add(Flow flow, Bundle wanted) {
        for (int i = 0; i < flow.hops; i++) {
            if (isLeftOut(flow.path[i])) {
                flow.path[i].addGuest(flow);
            }
        }
        Bundle bundle = running.putIfAbsent(wanted, wanted);
        if (bundle == null) {
            wanted.add(flow, flow.remaining);
            solver.beginBundle(wanted);
            return;
        }
        wanted.hops = 0;
        spare.push(wanted);
        solver.bringUpToDate(bundle);
        bundle.add(flow, flow.remaining);
        solver.reweigh(bundle, flow.weight);
    }

    /** Takes a member out of its bundle, and returns the work that it has left. */
    double leave(Flow member) {
        Bundle bundle = requireNonNull(member.bundle);
        solver.bringUpToDate(bundle);
        double left = bundle.remove(member);

        solver.reweigh(bundle, -member.weight);
        for (int i = 0; i < member.hops; i++) {
            if (member.path[i].guests > 0) {
                member.path[i].removeGuest(member);
            }
        }
        if (bundle.isEmpty()) {
            running.remove(bundle);
            solver.withdraw(bundle);
            spare.push(bundle);
        }
        return left;
    }

    /** Books the work of a member that has left for good. */
    static void book(Flow member) {
        for (int i = 0; i < member.hops; i++) {
            member.path[i].release();
            member.path[i].carried += member.weight * member.work;
        }
        member.hops = 0;
    }

    /** Finishes the members that are done by now. */
    void finishDue(Bundle bundle) {
        bundle.alarm = Time.NEVER;
        solver.bringUpToDate(bundle);
        while (!bundle.isEmpty() && bundle.remaining <= ROUNDED_AWAY * bundle.rate) {
            Flow member = bundle.first();
            leave(member);
            book(member);
            ended.add(member);
        }
        for (int i = 0; i < ended.size(); i++) {
            ended.get(i).finished();
        }
        ended.clear();
    }
}
