package orrery.scenarios.load;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import orrery.core.input.Location;
import orrery.core.input.Names;
import orrery.core.input.Problems;
import orrery.core.yaml.Yaml;
import orrery.core.yaml.YamlList;
import orrery.core.yaml.YamlMap;
import orrery.core.yaml.YamlNode;
import orrery.core.yaml.YamlScalar;
import orrery.core.yaml.YamlWriter;
import orrery.scenarios.keys.ScenarioKeys;

/**
 * Keeps a model's first guesses from hiding their own fit. A file's values override those that it includes, so a fit
 * lists the guesses that it replaces, under {@code fitted.guesses}, and wins over them wherever it is included.
 */
public final class FirstGuesses {
    private static final String GUESSES = "guesses";

    /** The first line of a fit, which is all that marks one that release 1.0 wrote. */
    private static final Pattern FIT_HEADING = Pattern.compile("#\\s*(?:Fitted|Written) by '?orrery calibrate ");

    /**
     * What a file stated before a fit.
     *
     * @param key a dotted path from the top of the scenario
     * @param file its name without the folder, so that the project may move
     */
    public record Guess(String key, String value, String file) {
        /** For a fit that saw no scenario. Whatever the file that includes it states for the key may be a guess. */
        public static Guess unknown(String key) {
            return new Guess(key, "", "");
        }

        boolean isKnown() {
            return !file.isEmpty();
        }

        List<String> path() {
            return List.of(key.split("\\.", -1));
        }

        boolean isParameter() {
            return path().get(0).equals(ScenarioKeys.PARAMETERS.name());
        }

        boolean hasValueOf(YamlNode node) {
            return isKnown() && value.equals(text(node));
        }

        boolean isInFileOf(YamlNode node) {
            return !isKnown() || ("/" + node.location().file()).endsWith("/" + file);
        }

        /** As an item of {@code fitted.guesses}. */
        public YamlMap node() {
            YamlMap item = YamlMap.EMPTY.with("key", YamlScalar.of(key));
            return isKnown() ? item.with("value", YamlScalar.of(value)).with("file", YamlScalar.of(file)) : item;
        }
    }

    private FirstGuesses() {}

    /** What a scenario's files, other than fits, state for these dotted paths. */
    public static List<Guess> in(Scenario scenario, List<String> keys) {
        List<Path> files = new ArrayList<>(scenario.includes());
        files.add(scenario.file());
        List<Guess> guesses = new ArrayList<>();
        for (Path file : files) {
            YamlMap own = parse(file);
            for (String key : isFit(own) ? List.<String>of() : keys) {
                YamlNode stated = at(own, List.of(key.split("\\.", -1)));
                if (stated != null) {
                    guesses.add(new Guess(key, text(stated), String.valueOf(file.getFileName())));
                }
            }
        }
        return guesses;
    }

    /** A file's own tree. A fit that lists no guesses, as those of 1.0 don't, gets an unknown one for each of its keys. */
    static YamlMap parse(Path file) {
        String text = Bundled.text(file);
        YamlMap own = Yaml.parseMap(text, file.toString());
        if (!FIT_HEADING.matcher(text.stripLeading()).lookingAt() || isFit(own)) {
            return own;
        }
        List<YamlNode> guesses = valueKeys(own).stream()
                .<YamlNode>map(key -> Guess.unknown(key).node())
                .toList();
        return own.with(
                ScenarioKeys.FITTED.name(), YamlMap.EMPTY.with(GUESSES, new YamlList(guesses, Location.UNKNOWN)));
    }

    static boolean isFit(YamlMap own) {
        return own.get(ScenarioKeys.FITTED.name()) != null;
    }

    /** The dotted paths of the values that a fit states. */
    public static List<String> valueKeys(YamlMap fit) {
        List<String> keys = new ArrayList<>();
        addKeys(keys, "", fit.without(ScenarioKeys.VERSION.name()).without(ScenarioKeys.FITTED.name()));
        return keys;
    }

    private static void addKeys(List<String> keys, String path, YamlNode node) {
        if (node instanceof YamlMap map) {
            map.entries()
                    .forEach(entry -> addKeys(keys, (path.isEmpty() ? "" : path + ".") + entry.key(), entry.value()));
        } else {
            keys.add(path);
        }
    }

    /**
     * Lays one tree over another. The result lists the guesses that may yet turn up above it.
     *
     * @param fits the names of the files that are fits
     */
    static YamlMap merge(YamlMap under, YamlMap over, Set<String> fits, Problems problems) {
        return merge(under, over, fits, problems, guess -> true);
    }

    /** Lays a file's own values over its includes. An unknown guess is looked for no further up. */
    static YamlMap mergeOwn(YamlMap included, YamlMap own, Set<String> fits, Problems problems) {
        return merge(included, own, fits, problems, Guess::isKnown);
    }

    private static YamlMap merge(
            YamlMap under, YamlMap over, Set<String> fits, Problems problems, Predicate<Guess> stillAwaited) {
        List<Guess> awaited = new ArrayList<>(listed(under));
        YamlMap kept = over;
        for (Guess guess : listed(under)) {
            YamlNode stated = at(over, guess.path());
            YamlNode fitted = at(under, guess.path());
            // A later fit of the same key replaces this one, and the fitted value itself hides nothing.
            if (stated == null
                    || fitted == null
                    || (!guess.isKnown()
                            && (fits.contains(stated.location().file())
                                    || text(stated).equals(text(fitted))))) {
                continue;
            }
            if (guess.hasValueOf(stated)) {
                kept = without(kept, guess.path());
                awaited.remove(guess);
            } else if (guess.isInFileOf(stated) || (guess.isParameter() && isModel(over) && !isModel(under))) {
                problems.add(
                        stated.location(),
                        guess.key() + (guess.isKnown() ? " has changed since it was fitted, and" : "")
                                + " would hide the fit in "
                                + fitted.location().file(),
                        "Delete it here to use the fit. To override the fit, use --set or a file that includes this one.");
            }
        }
        for (Guess guess : listed(over)) {
            // Once the guess lies under its fit, whatever overrides the fit is meant to.
            YamlNode stated = at(under, guess.path());
            if (stated == null || !(guess.hasValueOf(stated) || guess.isInFileOf(stated))) {
                awaited.add(guess);
            }
        }
        awaited.removeIf(stillAwaited.negate());
        YamlMap merged = forgotten(under.overlaidWith(kept));
        if (awaited.isEmpty()) {
            return merged;
        }
        YamlList list = new YamlList(awaited.stream().<YamlNode>map(Guess::node).toList(), Location.UNKNOWN);
        return merged.overlaidWith(YamlMap.EMPTY.with(ScenarioKeys.FITTED.name(), YamlMap.EMPTY.with(GUESSES, list)));
    }

    /** A model that was copied or renamed since its fit is still told by its workload. */
    private static boolean isModel(YamlMap tree) {
        return tree.get(ScenarioKeys.WORKLOAD.name()) != null || tree.get(ScenarioKeys.JOBS.name()) != null;
    }

    /** The tree without its list of guesses, which is of no use once all files are merged. */
    static YamlMap forgotten(YamlMap tree) {
        String fitted = ScenarioKeys.FITTED.name();
        if (!(tree.get(fitted) instanceof YamlMap note)) {
            return tree;
        }
        return note.without(GUESSES).keys().isEmpty() ? tree.without(fitted) : tree.with(fitted, note.without(GUESSES));
    }

    private static List<Guess> listed(YamlMap tree) {
        List<Guess> guesses = new ArrayList<>();
        if (at(tree, List.of(ScenarioKeys.FITTED.name(), GUESSES)) instanceof YamlList list) {
            for (YamlNode item : list.items()) {
                if (item instanceof YamlMap map && map.get("key") instanceof YamlScalar key) {
                    guesses.add(
                            map.get("value") instanceof YamlScalar value && map.get("file") instanceof YamlScalar file
                                    ? new Guess(key.text(), value.text(), file.text())
                                    : Guess.unknown(key.text()));
                }
            }
        }
        return guesses;
    }

    private static String text(YamlNode node) {
        return node instanceof YamlScalar scalar ? scalar.text() : YamlWriter.inline(node);
    }

    /** The value at a path. Keys may be in any letter case, but the names of parameters are exact. */
    private static @Nullable YamlNode at(YamlMap tree, List<String> path) {
        boolean exact = path.get(0).equals(ScenarioKeys.PARAMETERS.name());
        YamlNode node = tree;
        for (String part : path) {
            if (!(node instanceof YamlMap map)) {
                return null;
            }
            node = map.get(map.keys().stream()
                    .filter(key -> !exact && Names.fold(key).equals(Names.fold(part)))
                    .findFirst()
                    .orElse(part));
        }
        return node;
    }

    private static YamlMap without(YamlMap tree, List<String> path) {
        if (path.size() == 1) {
            return tree.without(path.get(0));
        }
        return tree.get(path.get(0)) instanceof YamlMap below
                ? tree.with(path.get(0), without(below, path.subList(1, path.size())))
                : tree;
    }
}
