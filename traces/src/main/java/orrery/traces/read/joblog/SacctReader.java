package orrery.traces.read.joblog;

import java.time.ZoneId;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import orrery.core.input.InputException;
import orrery.core.input.Location;

/** Reads the rows of a table from Slurm's {@code sacct}. Each run of a job that was requeued is a job of its own. */
final class SacctReader {
    /** By how much the clocks change for the summer. */
    private static final int HOUR = 3600;

    /** What makes two rows the same run, as where dumps of neighbouring months were joined. */
    private record Run(String cluster, String id, long start) {}

    private final LogLines lines;
    private final SacctTimes times;
    private final List<LoggedJob> jobs = new ArrayList<>();
    private final Map<Run, Integer> places = new HashMap<>();

    /** The jobs that have no end, which ran at least until the last time in the log. */
    private final BitSet endless = new BitSet();

    private @Nullable String firstCluster;
    private @Nullable NamedNodes nodes = new NamedNodes();
    private long lastTime = Long.MIN_VALUE;
    private int running;
    private int shiftedByAnHour;
    private int cutTres;
    private Location firstCut = Location.UNKNOWN;

    SacctReader(LogLines lines, ZoneId zone) {
        this.lines = lines;
        times = new SacctTimes(zone, lines);
    }

    JobLog read(SacctLayout header) {
        SacctLayout layout = checked(header);
        for (String line = lines.next(); line != null; line = lines.next()) {
            Location location = lines.location();
            Optional<SacctLayout> again =
                    SacctLayout.mayBeHeader(line) ? SacctLayout.of(line, lines) : Optional.empty();
            try {
                if (again.isPresent()) {
                    layout = checked(again.get());
                } else if (!line.startsWith("#") && line.chars().anyMatch(Character::isLetterOrDigit)) {
                    readRow(layout, new SacctRow(layout, line, times), location);
                }
            } catch (DamagedRow e) {
                lines.damaged(location, e.reason());
            }
        }
        settleEndsAndLimits();
        warn();
        return lines.finish(jobs, 0, 0, nodes);
    }

    private SacctLayout checked(SacctLayout layout) {
        List<String> missing = new ArrayList<>();
        if (!layout.hasAny(SacctField.SUBMIT, SacctField.ELIGIBLE)) {
            missing.add("Submit");
        }
        if (!layout.has(SacctField.START)) {
            missing.add("Start");
        }
        if (!layout.hasAny(SacctField.END, SacctField.ELAPSED, SacctField.ELAPSED_RAW)) {
            missing.add("End or Elapsed");
        }
        if (!countsCores(layout) && !layout.hasAny(SacctField.NNODES, SacctField.ALLOC_NODES, SacctField.REQ_NODES)) {
            missing.add("AllocTRES or AllocCPUS");
        }
        if (!missing.isEmpty()) {
            throw new InputException(
                    lines.location(),
                    "the table has no column " + String.join(", and none ", missing),
                    SacctField.REMEDY);
        }
        return layout;
    }

    private static boolean countsCores(SacctLayout layout) {
        return layout.hasAny(SacctField.ALLOC_TRES, SacctField.ALLOC_CPUS, SacctField.REQ_TRES, SacctField.REQ_CPUS);
    }

    private void readRow(SacctLayout layout, SacctRow row, Location location) {
        if (row.isStep()) {
            lines.leaveOut(JobLog.LeftOut.STEPS);
            return;
        }
        // A job that was held, or depended on another, joined the queue only when it became eligible.
        long submitted = row.time(SacctField.SUBMIT);
        long eligible = row.time(SacctField.ELIGIBLE);
        long start = row.time(SacctField.START);
        long end = row.time(SacctField.END);
        long submit = eligible > start && submitted != SacctValues.ABSENT ? submitted : Math.max(submitted, eligible);
        lastTime = Math.max(lastTime, Math.max(submitted, end));
        long run = row.run(start, end);
        if (submitted == SacctValues.ABSENT && layout.has(SacctField.SUBMIT)) {
            throw new DamagedRow("the job has no Submit");
        }
        if (row.isPending(start, end)) {
            lines.leaveOut(JobLog.LeftOut.PENDING);
            return;
        }
        if (row.neverStarted(start, run)) {
            lines.leaveOut(JobLog.LeftOut.NEVER_STARTED);
            return;
        }
        checkOrder(row, submit, start, run);
        SacctValues.Tres size = row.size();
        int cores = countsCores(layout) ? size.cores() : size.nodes();
        if (cores == 0) {
            throw new DamagedRow(
                    size.cut()
                            ? "the column of TRES is too narrow to show the CPUs; widen it, as with AllocTRES%100"
                            : "the job ran, but has no CPUs");
        }
        int limit = row.limit();
        String cluster = lines.name(row.text(SacctField.CLUSTER));
        String partition = partition(cluster, row.text(SacctField.PARTITION));
        List<String> hosts = nodes == null ? List.of() : NamedNodes.expand(row.text(SacctField.NODE_LIST));
        if (hosts.isEmpty() || (size.nodes() > 0 && hosts.size() != size.nodes())) {
            nodes = null;
        }
        String user = row.text(SacctField.USER);
        LoggedJob job = new LoggedJob(
                row.id().isEmpty() ? "line " + location.line() : row.id(),
                Math.min(submit, start),
                Math.max(0, start - submit),
                Math.max(0, run),
                limit,
                Math.min(cores, Math.max(1, Math.max(size.nodes(), hosts.size()))),
                cores,
                size.gpus(),
                partition,
                lines.name(user.isEmpty() ? row.text(SacctField.UID) : user),
                lines.name(row.text(SacctField.ACCOUNT)),
                nodes == null ? LoggedJob.UNKNOWN : nodes.add(cluster, hosts, partition, cores, size.gpus()));
        add(job, new Run(cluster, job.id(), start), run == SacctValues.ABSENT);
        boolean ended = end != SacctValues.ABSENT;
        running += !ended && layout.has(SacctField.END) ? 1 : 0;
        firstCut = size.cut() && cutTres == 0 ? location : firstCut;
        cutTres += size.cut() ? 1 : 0;
        shiftedByAnHour += start < submit || (ended && (end < start || Math.abs(end - start - run) == HOUR)) ? 1 : 0;
    }

    /** Time runs back by up to an hour where the clocks were put back; by more, the row is wrong. */
    private static void checkOrder(SacctRow row, long submit, long start, long run) {
        if (submit == SacctValues.ABSENT) {
            throw new DamagedRow("the job ran, but has no Eligible");
        }
        if (run == SacctValues.ABSENT && !row.mayBeRunning()) {
            throw new DamagedRow("the job ran, but has neither End nor Elapsed");
        }
        if (start < submit - HOUR) {
            throw new DamagedRow("the job starts before it is submitted");
        }
        if (run != SacctValues.ABSENT && run < -HOUR) {
            throw new DamagedRow("the job ends before it starts");
        }
        if (Math.max(start - submit, run) > LoggedJob.LONGEST) {
            throw new DamagedRow("the job waits or runs for decades");
        }
    }

    /** A partition of the first cluster goes by its own name, and one of another has that cluster's before it. */
    private String partition(String cluster, String name) {
        firstCluster = firstCluster == null ? cluster : firstCluster;
        return lines.name(cluster.equals(firstCluster) ? name : cluster + "/" + name);
    }

    private void add(LoggedJob job, Run run, boolean hasNoEnd) {
        // Ids that a narrow column has cut off may be alike by chance.
        Integer earlier = job.id().endsWith("+") ? null : places.putIfAbsent(run, jobs.size());
        if (earlier == null || jobs.get(earlier).submit() != job.submit()) {
            endless.set(jobs.size(), hasNoEnd);
            jobs.add(job);
            return;
        }
        lines.leaveOut(JobLog.LeftOut.REPEATED);
        if (!hasNoEnd && job.run() >= jobs.get(earlier).run()) {
            jobs.set(earlier, job);
            endless.clear(earlier);
        }
    }

    private void settleEndsAndLimits() {
        endless.stream().forEach(index -> {
            LoggedJob job = jobs.get(index);
            jobs.set(index, job.timed(Math.max(0, Math.min(LoggedJob.LONGEST, lastTime - job.start())), job.limit()));
        });
        Map<String, Long> longest = new HashMap<>();
        for (LoggedJob job : jobs) {
            long limit = job.limit() == SacctRow.UNLIMITED ? 0 : job.limit();
            longest.merge(job.partition(), Math.max(1, Math.max(limit, job.run())), Math::max);
        }
        jobs.replaceAll(job -> job.limit() == SacctRow.OF_PARTITION
                ? job.timed(job.run(), longest.getOrDefault(job.partition(), 1L).intValue())
                : job);
    }

    private void warn() {
        if (running > 0) {
            lines.warn("Jobs that were still running when the log was written: " + running
                    + ". They count with the time that they had run.");
        }
        if (shiftedByAnHour > 0 && times.isUtc()) {
            lines.warn("Jobs whose times show a change of the clocks: " + shiftedByAnHour + ". Waits across it are an"
                    + " hour out. Name the log's zone, as with --time-zone Europe/Paris, or run sacct with TZ=UTC.");
        }
        if (cutTres > 0
                && jobs.stream()
                        .anyMatch(job -> job.gpus() > 0 || job.partition().matches("(?i).*gpu.*"))) {
            throw new InputException(
                    firstCut,
                    "a narrow column cuts off the TRES of " + cutTres + " jobs, and with them their GPUs",
                    "Run sacct with --parsable2, or widen the column, as in AllocTRES%100.");
        }
        if (cutTres > 0) {
            lines.warn("Jobs whose TRES are cut off by a narrow column: " + cutTres + ". The log shows no GPUs, so"
                    + " only cores are replayed. If there are any, run sacct with --parsable2.");
        }
    }
}
