package orrery.reports.trace;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import orrery.core.units.Dimension;
import orrery.core.units.Quantities;
import orrery.reports.Json;
import orrery.reports.Report;
import orrery.reports.Table;
import orrery.reports.Unit;
import orrery.traces.infer.extract.Extraction;
import orrery.traces.infer.extrapolate.Extrapolation;
import orrery.traces.infer.laws.OpenCount;
import orrery.traces.infer.scaling.ComputeEstimate;

/** The results of {@code trace extract} and {@code trace extrapolate}. */
public final class SkeletonReport {
    private SkeletonReport() {}

    public static Report of(String file, Extraction extraction) {
        String times = extraction.times().name().toLowerCase(Locale.ROOT);
        Report.Builder report = Report.builder(
                        file, "A skeleton that makes the trace's calls, on " + extraction.grid() + " ranks.")
                .fact("Calls", extraction.calls(), Unit.COUNT)
                .fact("Steps", extraction.steps(), Unit.COUNT)
                .fact("Kinds of rank", extraction.kinds(), Unit.COUNT)
                .fact("Size", extraction.text().length(), Unit.BYTES);
        String variation = "A compute time differs from its mean by " + Quantities.percent(extraction.variation())
                + " (root mean square), and the differences add up to " + Quantities.percent(extraction.moved())
                + " of all computing. ";
        report.note(
                switch (extraction.times()) {
                    case AUTO ->
                        variation
                                + "That variation is listed wherever it could change the prediction. --times mean gives a shorter file.";
                    case MEAN ->
                        variation
                                + "That variation is dropped. --times fitted draws it from distributions, and --times exact keeps every time.";
                    case FITTED ->
                        variation
                                + "That variation is drawn from fitted distributions. --times exact keeps every time.";
                    case EXACT -> "Every time is kept, so no variation is dropped.";
                });
        Table table = Table.builder("skeleton", "The skeleton")
                .onlyForScripts()
                .column("ranks", "Ranks", Unit.COUNT)
                .column("calls", "Calls", Unit.COUNT)
                .column("steps", "Steps", Unit.COUNT)
                .column("variation", "Variation", Unit.NUMBER)
                .row(extraction.grid().ranks(), extraction.calls(), extraction.steps(), extraction.variation())
                .build();
        Json json = new Json()
                .put("ranks", extraction.grid().ranks())
                .put("grid", extraction.grid().sides())
                .put("calls", extraction.calls())
                .put("steps", extraction.steps())
                .put("kinds", extraction.kinds())
                .put("times", times)
                .put("variation", extraction.variation())
                .put("moved", extraction.moved());
        return report.table(table).warnings(extraction.warnings()).json(json).build();
    }

    public static Report of(String file, Extrapolation extrapolation) {
        ComputeEstimate estimate = extrapolation.estimate();
        String scaling = estimate.scaling().name().toLowerCase(Locale.ROOT);
        Table.Builder table = Table.builder("runs", "Set to each run's grid, it makes that run's calls")
                .column("trace", "Trace", Unit.TEXT)
                .column("grid", "Grid", Unit.TEXT)
                .column("calls", "Calls", Unit.COUNT)
                .column("compute_error", "Error in computing, fitted", Unit.CHANGE);
        List<Json> runs = new ArrayList<>();
        for (Extrapolation.Run run : extrapolation.runs()) {
            double error = estimate.errors().get(runs.size());
            table.row(run.name(), run.grid().toString(), run.calls(), error);
            runs.add(new Json()
                    .put("trace", run.name())
                    .put("grid", run.grid().sides())
                    .put("calls", run.calls())
                    .put("compute_error", error));
        }
        String computing = estimate.dimension().equals(Dimension.FLOP) ? "compute_flop" : "compute_time_s";
        Json json = new Json()
                .put("ranks", extrapolation.grid().ranks())
                .put("grid", extrapolation.grid().sides())
                .put("scaling", scaling)
                .put(computing, estimate.computing())
                .put("compute_scale", List.of(estimate.low(), estimate.high()))
                .put("held_out_error", estimate.heldOut())
                .put("runs", runs)
                .put(
                        "parameters",
                        extrapolation.counts().stream()
                                .map(SkeletonReport::json)
                                .toList());
        Report.Builder report = Report.builder(
                        file,
                        "A skeleton extrapolated to " + extrapolation.grid() + " ranks, with " + scaling
                                + " scaling. A mean rank computes " + amount(estimate, 1) + " ("
                                + amount(estimate, estimate.low())
                                + " to " + amount(estimate, estimate.high()) + ").")
                .table(table.build())
                .note(
                        Double.isNaN(estimate.heldOut())
                                ? "With runs of two sizes, none can be left out to test the laws of compute times. Add a third."
                                : "Laws found without the largest run give it "
                                        + Quantities.percent(Math.abs(estimate.heldOut()))
                                        + (estimate.heldOut() < 0 ? " too little" : " too much") + " computing.");
        List<String> warnings = new ArrayList<>(extrapolation.warnings());
        if (estimate.isUnsteady()) {
            warnings.add(
                    "the runs' compute times vary by " + Quantities.percent(estimate.variation())
                            + " from round to round. Unless the program's work does, the machine was disturbed, and the prediction"
                            + " can be far outside its interval: record each size several times and use `orrery trace combine`");
        }
        for (OpenCount count : extrapolation.counts()) {
            report.note("The loop at " + count.location() + " has a count that depends on the data. "
                    + (count.estimate() == null
                            ? "The runs show no law, and the computing above is with the largest run's count. State it to run the skeleton"
                            : "It is estimated as " + count.estimate() + "; if you know it, state it")
                    + ", as in --set \"" + count.name() + "="
                    + count.recorded().get(count.recorded().size() - 1) + "\".");
        }
        return report.warnings(warnings).json(json).build();
    }

    private static String amount(ComputeEstimate estimate, double factor) {
        return Quantities.format(estimate.computing() * factor, estimate.dimension());
    }

    private static Json json(OpenCount count) {
        return new Json()
                .put("name", count.name())
                .put("location", count.location().toString())
                .put("recorded", count.recorded())
                .put("estimate", count.estimate());
    }
}
