package orrery.reports.calibrate;

import orrery.models.threads.TlsScheme;
import orrery.reports.Json;
import orrery.reports.Report;
import orrery.reports.Table;
import orrery.reports.Unit;
import orrery.reports.format.Cells;
import orrery.scenarios.study.calibrate.tls.TlsMeasurement;

/** The result of {@code calibrate tls}. */
public final class TlsReport {
    private TlsReport() {}

    public static Report of(TlsMeasurement measurement) {
        Table.Builder costs = Table.builder("tls-access", "What an access takes beyond a direct one")
                .column("scheme", "Scheme", Unit.TEXT)
                .column("cost_s", "Fastest round", Unit.SECONDS)
                .column("median_s", "Median round", Unit.SECONDS)
                .note("Over " + measurement.rounds() + " rounds, with every pointer in the first-level cache. A program"
                        + " that waits for memory hides more of these costs.");
        for (TlsMeasurement.Cost cost : measurement.costs()) {
            costs.row(cost.scheme().key(), cost.seconds(), cost.median());
        }
        Table table = costs.build();
        String answer = "Extended TLS adds " + Cells.show(measurement.cost(TlsScheme.EXTENDED), Unit.SECONDS)
                + " to an access here, and " + Cells.show(measurement.cost(TlsScheme.EXTENDED_OPTIMISED), Unit.SECONDS)
                + " without its call.";
        return Report.builder("Thread-local storage on this machine", answer)
                .table(table)
                .json(new Json().put("rounds", measurement.rounds()).put("schemes", table))
                .build();
    }
}
