package orrery.scenarios.study.calibrate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;
import orrery.core.input.Location;
import orrery.core.units.Dimension;
import orrery.core.units.Quantities;
import orrery.core.yaml.Yaml;
import orrery.core.yaml.YamlComments;
import orrery.core.yaml.YamlList;
import orrery.core.yaml.YamlMap;
import orrery.core.yaml.YamlNode;
import orrery.core.yaml.YamlScalar;
import orrery.core.yaml.YamlWriter;
import orrery.scenarios.keys.ScenarioKeys;
import orrery.scenarios.load.FirstGuesses;
import orrery.scenarios.load.Scenario;
import orrery.scenarios.load.Setting;

/** The text of a fit, which a scenario includes. */
public final class FitText {
    private static final int DIGITS = 5;

    /** One fitted value. Its key is a dotted path from the top of a scenario. */
    public record Entry(String key, YamlNode value, String comment) {
        public static Entry of(String key, String value, String comment) {
            return new Entry(key, YamlScalar.of(value), comment);
        }

        /** A value that depends on the size of a message. One range alone is written as a plain value. */
        public static <T> Entry bySize(
                String key,
                List<T> ranges,
                ToLongFunction<T> from,
                ToDoubleFunction<T> value,
                Dimension dimension,
                String comment) {
            Map<Long, String> texts = new LinkedHashMap<>();
            for (T range : ranges) {
                texts.put(from.applyAsLong(range), Quantities.format(value.applyAsDouble(range), dimension, DIGITS));
            }
            return bySize(key, texts, comment);
        }

        /** The same from each range's first size and its text, in ascending order. */
        public static Entry bySize(String key, Map<Long, String> ranges, String comment) {
            List<YamlNode> items = new ArrayList<>();
            String last = "";
            for (Map.Entry<Long, String> range : ranges.entrySet()) {
                if (!range.getValue().equals(last)) {
                    items.add(YamlMap.EMPTY
                            .with("from", YamlScalar.of(range.getKey() + " B"))
                            .with("value", YamlScalar.of(range.getValue())));
                }
                last = range.getValue();
            }
            return items.size() == 1
                    ? of(key, last, comment)
                    : new Entry(key, new YamlList(items, Location.UNKNOWN), comment);
        }

        public Setting setting() {
            return new Setting(key, YamlWriter.inline(value));
        }

        List<String> path() {
            return List.of(key.split("\\.", -1));
        }
    }

    private FitText() {}

    /** The entries in nested sections, in their order, under a comment. */
    public static String of(String heading, List<Entry> entries) {
        YamlMap tree = YamlMap.EMPTY;
        YamlComments comments = YamlComments.heading(heading);
        for (Entry entry : entries) {
            YamlNode nested = entry.value();
            for (int part = entry.path().size() - 1; part >= 0; part--) {
                nested = YamlMap.EMPTY.with(entry.path().get(part), nested);
            }
            tree = tree.overlaidWith((YamlMap) nested);
            if (!entry.comment().isEmpty()) {
                comments.putBeside(entry.path(), entry.comment());
            }
        }
        return YamlWriter.write(tree, comments);
    }

    /** The same for a command's fit, with the values of the scenario that it replaces. */
    public static String of(String heading, List<Entry> entries, String command, Scenario scenario) {
        return of(
                heading,
                entries,
                command,
                FirstGuesses.in(scenario, entries.stream().map(Entry::key).toList()));
    }

    /** The same, given the values that must not hide it. */
    public static String of(String heading, List<Entry> entries, String command, List<FirstGuesses.Guess> guesses) {
        String fitted = ScenarioKeys.FITTED.name();
        List<Entry> all = new ArrayList<>(entries);
        all.add(Entry.of(fitted + "." + command, "true", ""));
        if (!guesses.isEmpty()) {
            all.add(new Entry(
                    fitted + ".guesses",
                    new YamlList(
                            guesses.stream()
                                    .<YamlNode>map(FirstGuesses.Guess::node)
                                    .toList(),
                            Location.UNKNOWN),
                    "these can't hide the fit, wherever it is included"));
        }
        return of(heading, all);
    }

    /** The dotted paths that a file states and a fit's text doesn't, which would be lost if it took the file's place. */
    public static List<String> lostFrom(Path file, String fit) {
        List<String> lost = FirstGuesses.valueKeys(Yaml.readMap(file));
        lost.removeAll(FirstGuesses.valueKeys(Yaml.parseMap(fit, "the fit")));
        return lost;
    }
}
