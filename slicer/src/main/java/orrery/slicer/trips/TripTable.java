package orrery.slicer.trips;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import orrery.slicer.facts.TripTest;
import orrery.slicer.scope.UnitScope;
import orrery.slicer.source.Place;
import orrery.slicer.source.SupportCode;
import orrery.slicer.syntax.LocalNames;

/** The trip tests of a slice, numbered for its source and named for the file of counts. */
public final class TripTable {
    /** The module that counts or recalls, and the names that it gives a slice. */
    public static final String MODULE = "orrery_trips";

    public static final String OUTCOME = "orrery_trip";
    public static final String END = "orrery_trips_end";

    /** A test and its name: the file and line, with a number where a line has several. A timed one can't be counted. */
    public record Entry(TripTest test, String name, boolean timed) {
        public String text() {
            return LocalNames.unmarked(test.expression().toString());
        }
    }

    private final List<Entry> entries = new ArrayList<>();

    /** Numbers the tests. Those on the {@code timed} lines depend on a clock, so the user must state their outcomes. */
    public TripTable(List<TripTest> tests, Set<Place> timed) {
        Map<String, Integer> seen = new HashMap<>();
        for (TripTest test : tests.stream()
                .sorted(Comparator.comparing((TripTest each) -> each.place().file())
                        .thenComparingInt(each -> each.place().line())
                        .thenComparing(each -> each.scope().unit().name() + each.expression()))
                .toList()) {
            String line = test.place().file().replaceFirst(".*/", "").replaceAll("[^\\w.+-]", "_") + ":"
                    + test.place().line();
            int count = seen.merge(line, 1, Integer::sum);
            entries.add(new Entry(test, count == 1 ? line : line + "." + count, timed.contains(test.place())));
        }
    }

    public List<Entry> entries() {
        return entries;
    }

    public List<TripTest> tests() {
        return entries.stream().map(Entry::test).toList();
    }

    /** Its number in the module, from 1. */
    public int number(TripTest test) {
        return tests().indexOf(test) + 1;
    }

    public boolean isUsedIn(UnitScope scope) {
        return entries.stream().anyMatch(entry -> entry.test().scope() == scope);
    }

    /** The module's source, with a hole at {@code TESTS} for the statements that {@link #definitions} gives. */
    public String template(boolean counting) {
        return SupportCode.text("trips/trips.f90")
                .replace("COUNTING", "." + counting + ".")
                .replace("HOW_MANY", String.valueOf(entries.size()));
    }

    public List<String> definitions() {
        return entries.stream()
                .map(entry -> "call define(" + number(entry.test()) + ", '" + entry.name() + "', '"
                        + entry.text().replaceAll("[^ -~]", "?").replace("'", "''") + "', ."
                        + entry.test().fatal() + "., ." + entry.timed() + ".)")
                .toList();
    }
}
