package orrery.core.resource;

/** Works out the level of one resource from the levels of the others. One instance serves resource after resource. */
final class Filling {
    /** For each flow of the latest resource, the rate that the rest of its path allows. */
    private double[] limits = new double[16];

    /** The rate that the resource can allow each of its flows; infinite if it holds none back. */
    double levelOf(SharedResource resource) {
        int count = resource.count;
        if (count > limits.length) {
            limits = new double[2 * count];
        }
        double demand = 0;
        double weights = 0;
        for (int i = 0; i < count; i++) {
            Flow flow = resource.flow(i);
            limits[i] = limitElsewhere(flow, resource);
            demand += flow.weight * limits[i];
            weights += flow.weight;
        }
        return demand <= resource.capacity * (1 + FairShare.ROUNDING) ? FairShare.UNLIMITED : fill(resource, weights);
    }

    /** The rate at that level of the latest resource's flow with this index. */
    double rate(int index, double level) {
        return limits[index] < level ? limits[index] : level;
    }

    private static double limitElsewhere(Flow flow, SharedResource here) {
        double limit = flow.ceiling;
        for (int i = 0; i < flow.hops; i++) {
            SharedResource other = flow.path[i];
            if (other != here && other.level < limit) {
                limit = other.level;
            }
        }
        return limit;
    }

    /** Raises the level from an equal share, handing on what flows limited elsewhere leave, until none is left. */
    private double fill(SharedResource resource, double weights) {
        double level = resource.capacity / weights;
        int limitedBefore = 0;
        while (true) {
            double left = resource.capacity;
            double takers = 0;
            int limited = 0;
            for (int i = 0; i < resource.count; i++) {
                double weight = resource.flow(i).weight;
                if (limits[i] < level) {
                    left -= weight * limits[i];
                    limited++;
                } else {
                    takers += weight;
                }
            }
            if (limited <= limitedBefore || takers == 0) {
                return level;
            }
            limitedBefore = limited;
            level = left / takers;
        }
    }
}
