package orrery.slicer.foreign;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The C files of a program. They are not sliced, but their text shows what a call of each function can touch. */
public final class CSources {
    /**
     * What a function, with all that it calls, may do.
     *
     * @param readOnly the positions of the arguments that it surely leaves unchanged
     * @param communicates whether it names MPI, or a function that is neither here nor in the C library
     * @param opensFiles whether it names such a function, or one of MPI's that opens or deletes a file
     * @param names every name in its text, among which may be Fortran's procedures and variables
     * @param externals whether it names a variable that is defined elsewhere, such as a COMMON block
     */
    public record Routine(
            Set<Integer> readOnly,
            boolean communicates,
            boolean opensFiles,
            boolean hasState,
            boolean readsClock,
            boolean externals,
            Set<String> names) {}

    private static final String MPI_NAME = "(?i)p?mpi_.*";
    private static final Pattern KEYWORD = Pattern.compile(
            "if|for|while|switch|return|sizeof|else|do|case|void|int|long|char|float|double|_Pragma|__\\w+__");
    private static final Pattern C_LIBRARY =
            Pattern.compile("(a?(sin|cos|tan)h?|atan2|sqrt|cbrt|pow|exp2?|expm1|log(2|10|1p)?|fabs|f(min|max|mod|ma)"
                    + "|floor|ceil|l*round|l*rint|trunc|copysign|hypot|erfc?|[lt]gamma)[fl]?|l*abs|is(nan|inf|finite|digit|space|alpha)|to(upper|lower)"
                    + "|mem(cpy|move|set|cmp)|str(n?(len|cpy|cmp|cat)|r?chr|str|to[dfl])|ato[ifl]|(f|sn?)?printf|f?puts|putchar|fflush|perror|assert|(m|c|re|aligned_)alloc|posix_memalign"
                    + "|free|omp_\\w+|getenv|gethostname|getpid|sysconf|u?sleep");
    private static final Pattern CLOCK =
            Pattern.compile("gettimeofday|clock(_gettime)?|times?|getrusage|omp_get_wtime");
    private static final Pattern RANDOM = Pattern.compile("s?rand(om|48)?|[dlm]rand48");
    private static final Set<String> CHANGES =
            Set.of("=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--");

    private final Map<String, List<CFile.Definition>> definitions = new HashMap<>();
    private final Set<String> variables = new HashSet<>();
    private final Set<String> externals = new HashSet<>();
    private final Map<String, Path> headers = new LinkedHashMap<>();
    private final Map<String, Routine> routines = new HashMap<>();
    private final List<Path> files;

    public CSources(List<Path> files, List<Path> includeFolders) {
        this.files = files;
        for (Path path : files) {
            CFile file = new CFile(path, includeFolders);
            headers.putAll(file.headers);
            variables.addAll(file.variables);
            externals.addAll(file.externals);
            if (file.understood) {
                file.definitions.forEach((name, found) -> definitions
                        .computeIfAbsent(name, key -> new ArrayList<>())
                        .addAll(found));
            }
        }
    }

    public List<Path> files() {
        return files;
    }

    /** The headers that the files include, by the names under which they do. */
    public Map<String, Path> headers() {
        return headers;
    }

    /** Whether a function belongs to the C library, and touches only its arguments. */
    public static boolean isStandard(String name) {
        return !name.endsWith("_") && (C_LIBRARY.matcher(name).matches() || readsClock(name));
    }

    public static boolean readsClock(String name) {
        return CLOCK.matcher(name).matches();
    }

    /** The text of a file or header, one character a byte. */
    public static String text(Path file) {
        return CFile.text(file);
    }

    /** Null if no file defines a function of this name. */
    public @Nullable Routine routine(String name) {
        boolean defined =
                definitions.getOrDefault(name, List.of()).stream().anyMatch(definition -> !definition.macro());
        return defined ? routines.computeIfAbsent(name, this::analyse) : null;
    }

    private Routine analyse(String function) {
        Set<String> names = new LinkedHashSet<>(List.of(function));
        Deque<String> open = new ArrayDeque<>(names);
        boolean callsUnknown = false;
        while (!open.isEmpty()) {
            for (CFile.Definition definition : definitions.getOrDefault(open.remove(), List.of())) {
                List<String> body = definition.body();
                for (int i = 0; i < body.size(); i++) {
                    String token = body.get(i);
                    if (CFile.isName(token)) {
                        boolean called = i + 1 < body.size() && body.get(i + 1).equals("(");
                        callsUnknown |= called && !isKnown(token) && !token.matches(MPI_NAME);
                        open.addAll(names.add(token) ? List.of(token) : List.of());
                    }
                    // A call through a pointer, as in (*f)(x), may go anywhere.
                    callsUnknown |= token.equals("*")
                            && i > 0
                            && i + 3 < body.size()
                            && String.join("", body.subList(i - 1, i + 4)).matches("\\(\\*\\w+\\)\\(");
                }
            }
        }
        return new Routine(
                readOnly(function, names),
                callsUnknown || names.stream().anyMatch(name -> name.matches(MPI_NAME)),
                callsUnknown || names.stream().anyMatch(name -> name.matches("(?i)p?mpi_file_(open|delete)_*")),
                names.stream()
                        .anyMatch(name -> name.equals("static")
                                || variables.contains(name)
                                || RANDOM.matcher(name).matches()),
                names.stream().anyMatch(CLOCK.asMatchPredicate()),
                names.stream().anyMatch(externals::contains),
                names);
    }

    private boolean isKnown(String called) {
        return definitions.containsKey(called)
                || Stream.of(KEYWORD, C_LIBRARY, CLOCK, RANDOM)
                        .anyMatch(known -> known.matcher(called).matches());
    }

    private Set<Integer> readOnly(String function, Set<String> names) {
        // A macro that assigns or takes an address could hide a write to any argument.
        boolean hidden = names.stream()
                .flatMap(name -> definitions.getOrDefault(name, List.of()).stream())
                .anyMatch(definition -> definition.macro()
                        && definition.body().stream().anyMatch(token -> CHANGES.contains(token) || token.equals("&")));
        List<CFile.Definition> bodies = definitions.getOrDefault(function, List.of());
        return IntStream.range(0, bodies.get(0).parameters().size())
                .filter(i -> bodies.stream()
                        .allMatch(body -> i < body.parameters().size()
                                && isOnlyRead(body.parameters().get(i), body.body(), hidden)))
                .boxed()
                .collect(Collectors.toSet());
    }

    /** Whether a pointer is declared const, or appears only as {@code *p} or {@code p[i]} with nothing that changes it. */
    private static boolean isOnlyRead(List<String> parameter, List<String> body, boolean hidden) {
        int end = parameter.contains("[") ? parameter.indexOf("[") : parameter.size();
        if (end == 0 || Collections.frequency(parameter, "*") > 1 || parameter.contains("(")) {
            return false;
        }
        if (parameter.contains("const")
                && (!parameter.contains("*") || parameter.indexOf("const") < parameter.indexOf("*"))) {
            return true;
        }
        String name = parameter.get(end - 1);
        return !hidden
                && IntStream.range(1, body.size() - 1)
                        .filter(i -> body.get(i).equals(name))
                        .allMatch(i -> isRead(body, i));
    }

    private static boolean isRead(List<String> body, int at) {
        int before = at - 1;
        int after = at + 1;
        if (body.get(after).equals("[")) {
            for (int depth = 0;
                    after < body.size() - 1 && (depth > 0 || body.get(after).equals("["));
                    after++) {
                depth += body.get(after).equals("[") ? 1 : body.get(after).equals("]") ? -1 : 0;
            }
        } else if (!body.get(before--).equals("*")) {
            return false;
        }
        while (before > 0
                && after < body.size() - 1
                && body.get(before).equals("(")
                && body.get(after).equals(")")) {
            before--;
            after++;
        }
        return !body.get(before).matches("&|\\+\\+|--")
                && !CHANGES.contains(body.get(after))
                && !body.get(after).matches("\\.|->");
    }
}
