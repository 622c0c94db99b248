package orrery.core.resource;

import java.util.ArrayList;
import java.util.List;
import orrery.core.engine.Event;
import orrery.core.engine.Scheduler;
import orrery.core.engine.Time;

/**
 * The alarms of many flows whose rates changed at once, held back until the first of those flows ends. That end is likely to change
 * the rates again. Events can't be withdrawn, so each end would otherwise leave a useless one behind for every other flow.
 */
final class PostponedAlarms implements Event {
    private final FairShare solver;
    private final Scheduler scheduler;
    private final List<Flow> flows = new ArrayList<>();

    /** No flow here ends before this. */
    private long firstEnd = Time.NEVER;

    /** When its own valid event fires. */
    private long alarm = Time.NEVER;

    /** Whether that event has fired in this instant. */
    private boolean due;

    PostponedAlarms(FairShare solver, Scheduler scheduler) {
        this.solver = solver;
        this.scheduler = scheduler;
    }

    /** Takes a flow whose end has just been worked out. */
    void add(Flow flow) {
        if (flow.finishesAt < flow.alarm) {
            firstEnd = Math.min(firstEnd, flow.finishesAt);
            if (!flow.postponed) {
                flow.postponed = true;
                flows.add(flow);
            }
        }
    }

    /** Must follow any {@link #add}. */
    void watch() {
        if (firstEnd < alarm) {
            alarm = firstEnd;
            scheduler.at(alarm, this);
        }
    }

    @Override
    public void fire() {
        if (alarm == scheduler.now()) {
            for (int i = 0; i < flows.size(); i++) {
                if (flows.get(i).finishesAt == alarm) {
                    arm(flows.get(i));
                }
            }
            alarm = Time.NEVER;
            firstEnd = Time.NEVER;
            due = true;
            solver.requestSettlement();
        }
    }

    /** Once the first have ended and the rates are settled, sets the alarms of the flows whose rates stayed the same. */
    void review() {
        if (due) {
            for (int i = 0; i < flows.size(); i++) {
                flows.get(i).postponed = false;
                arm(flows.get(i));
            }
            flows.clear();
            due = false;
        }
    }

    private void arm(Flow flow) {
        if (flow.isSolved() && !flow.retimed && flow.finishesAt < flow.alarm) {
            solver.setAlarm(flow);
        }
    }
}
