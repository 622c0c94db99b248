package orrery.scenarios.study.calibrate;

import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import orrery.scenarios.study.calibrate.sheet.Durations;
import orrery.scenarios.study.calibrate.sheet.Sheet;

/**
 * What a heading says of its column in a table of measured runs.
 *
 * @param key for a setting, its name as for {@code --set}; for any other, the heading's {@link Sheet#letters}
 * @param unit of the bare numbers below, or ""
 */
record RunColumn(int index, Role role, String key, String unit) {
    static final String RANKS = "job.ranks";
    static final String NODES = "cluster.nodes";

    enum Role {
        SETTING,
        TIME,
        /** It names the row, and may say that the row is a summary. */
        LABEL,
        /** It describes the run, or follows from the other columns. */
        IGNORED
    }

    /** A name, and perhaps its unit in brackets. */
    private static final Pattern WITH_UNIT = Pattern.compile("(.+?)(?:\\s+\\[([^\\]]+)]|\\s*\\(([^)]+)\\))?");

    /** A name for the elapsed time, perhaps the number of a repeat, and the rest, which must be a unit. */
    private static final Pattern TIME = Pattern.compile("(?i)(?:(?:mean|average|avg|median|measured|total)\\.?[ _-]?)?"
            + "((?:(?:run|wall|wall[ _-]?clock|elapsed|real|exec|execution)[ _-]?)?times?(?:[ _-]to[ _-]solution)?"
            + "|wall[ _-]?clock|wall|elapsed(?:raw)?|real|duration|(?:run|trial|rep)(?=[ _#]?\\d)|(?=(?:milli)?seconds|minutes|hours))"
            + "(?:[ _#]?(\\d{1,3}))?(.*)");

    private static final List<String> RANK_NAMES = List.of(
            "ranks",
            "nranks",
            "mpiranks",
            "np",
            "nprocs",
            "procs",
            "processes",
            "mpiprocesses",
            "ntasks",
            "tasks",
            "mpitasks");
    private static final Pattern LABELS =
            Pattern.compile("id|run|runid|label|name|case|no|trial|rep|repeat|repetition|sample");
    private static final Pattern REMARKS = Pattern.compile(
            "notes?|comments?|remarks?|description|date|timestamp|day|who|user|operator|hosts?|hostname");
    private static final Pattern DERIVED = Pattern.compile("(parallel|relative|ideal|scaling)?(speedup|efficiency|eff)"
            + "|ideal(time)?|(time)?(std|stdev|stddev|sd|error|min|max)(time)?|variance|throughput|[gtm]flops|(core|node|cpu)hours"
            + "|mean|average|avg|median|cputime|sys|(user|sys|system)time");

    static boolean isTime(String heading) {
        return time(0, heading).isPresent();
    }

    private static Optional<RunColumn> time(int index, String heading) {
        Matcher time = TIME.matcher(heading.replace('\n', ' '));
        if (!time.matches()) {
            return Optional.empty();
        }
        String name = Sheet.letters(time.group(1)) + (time.group(2) == null ? "" : time.group(2));
        return (time.group(3).isEmpty() ? Optional.of("") : Durations.unitOfHeading(time.group(3)))
                .map(unit -> new RunColumn(index, Role.TIME, name, unit));
    }

    /** A parameter of the scenario has the first claim to a name, unless that is {@code time}. */
    static RunColumn of(int index, String heading, Collection<String> parameters, boolean fromSlurm) {
        Optional<RunColumn> time = time(index, heading);
        Matcher parts = WITH_UNIT.matcher(heading.replace('\n', ' '));
        if (!parts.matches()) {
            return new RunColumn(index, Role.LABEL, "", "");
        }
        String name = parts.group(1);
        String letters = Sheet.letters(name);
        String unit = parts.group(2) != null ? parts.group(2) : parts.group(3) != null ? parts.group(3) : "";
        Optional<String> parameter = parameters.contains(name) ? Optional.of(name) : among(parameters, letters);
        if (time.isPresent() && (parameter.isEmpty() || letters.equals("time"))) {
            return time.get();
        }
        if (parameter.isPresent()) {
            return new RunColumn(index, Role.SETTING, parameter.get(), unit);
        }
        if (RANK_NAMES.contains(letters)) {
            return new RunColumn(index, Role.SETTING, RANKS, "");
        }
        if (letters.matches("n?nodes")) {
            return new RunColumn(index, Role.SETTING, among(parameters, "nodes").orElse(NODES), "");
        }
        if (LABELS.matcher(letters).matches() || letters.isEmpty()) {
            return new RunColumn(index, Role.LABEL, letters, "");
        }
        boolean ignored = REMARKS.matcher(letters).matches()
                || DERIVED.matcher(letters).matches()
                || (fromSlurm && Accounting.isField(letters));
        return ignored
                ? new RunColumn(index, Role.IGNORED, letters, "")
                : new RunColumn(index, Role.SETTING, name, unit);
    }

    private static Optional<String> among(Collection<String> parameters, String letters) {
        return parameters.stream()
                .filter(parameter -> Sheet.letters(parameter).equals(letters))
                .findFirst();
    }

    /** Whether it is one of several times in a row, as in {@code time 1, time 2}. */
    boolean isRepeat() {
        return key.matches(".*\\d");
    }
}
