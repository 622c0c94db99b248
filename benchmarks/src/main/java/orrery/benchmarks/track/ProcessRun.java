package orrery.benchmarks.track;

import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;

/**
 * One run of a process.
 *
 * @param cpuSeconds the user and system time of all its threads
 * @param mebibytes its peak resident memory
 * @param output its standard output, then its standard error
 */
public record ProcessRun(double seconds, double cpuSeconds, double mebibytes, String output) {
    /** The number in the first group of the expression's first match. */
    public double number(String expression) {
        Matcher matcher = java.util.regex.Pattern.compile(expression).matcher(output);
        if (!matcher.find()) {
            throw new IllegalStateException("no " + expression + " in:\n" + output);
        }
        return Double.parseDouble(matcher.group(1));
    }

    /** A number of Orrery's JSON. */
    public double field(String name) {
        return number("\"" + name + "\"\\s*:\\s*([-+.\\deE]+)");
    }

    public static ProcessRun median(List<ProcessRun> timings) {
        return timings.stream()
                .sorted(Comparator.comparingDouble(ProcessRun::seconds))
                .toList()
                .get(timings.size() / 2);
    }
}
