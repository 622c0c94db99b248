package orrery.benchmarks.track;

import java.util.Locale;

/** Prints Markdown tables a row at a time, since a row may take minutes. */
public final class Scoreboard {
    private Scoreboard() {}

    public static void table(String title, String... columns) {
        System.out.println(
                "\n" + title + "\n\n| " + String.join(" | ", columns) + " |\n" + "|---".repeat(columns.length) + "|");
    }

    @SuppressWarnings("AnnotateFormatMethod") // The annotation would be the module's only use of its library.
    public static void row(String format, Object... cells) {
        System.out.println("| " + String.format(Locale.ROOT, format, cells) + " |");
    }
}
