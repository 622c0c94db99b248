package orrery.traces.infer.fold;

import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import orrery.language.skeleton.spec.Field;
import orrery.language.skeleton.spec.Step;
import orrery.traces.infer.grid.RankOfRun;

/** Puts what each place does into expressions. Extraction lists what it must; extrapolation finds laws, or refuses. */
public interface Describer {
    /** What picks some places out of those that reach a step; empty if it need not. */
    String condition(Set<RankOfRun> chosen, Set<RankOfRun> all);

    /** The rounds of a loop. It is asked before anything inside the loop. */
    String count(TreeNode loop);

    /** A field in base units, without its unit; null if it is a list of blocks for some place. */
    @Nullable
    String number(TreeNode node, Field field);

    /** The blocks of a v-collective, with their unit, where they are not all alike. */
    String sizes(TreeNode node, Field field);

    /** The steps that a call stands for; null if it is just a call. */
    default @Nullable List<Step> expansion(TreeNode node, StepMaker maker) {
        return null;
    }

    /** Whether the steps have the computing between calls. */
    default boolean keepsComputing() {
        return true;
    }

    /** Times or flop that were measured at a step, with their unit. */
    String measured(TreeNode node, Series series);
}
