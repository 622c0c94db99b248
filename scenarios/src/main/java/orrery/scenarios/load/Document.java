package orrery.scenarios.load;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import orrery.core.input.InputException;
import orrery.core.input.Limits;
import orrery.core.input.Location;
import orrery.core.input.Problem;
import orrery.core.input.Problems;
import orrery.core.input.Version;
import orrery.core.yaml.YamlMap;
import orrery.core.yaml.YamlNode;
import orrery.language.expr.Parameters;
import orrery.language.keys.Reading;
import orrery.language.keys.Shape;
import orrery.scenarios.keys.ScenarioKeys;

/**
 * A scenario or skeleton file with its includes merged in, and its keys in their declared spelling.
 *
 * @param parameters the names that the files define, as against those that overrides add
 * @param files the file itself and all that it includes
 */
record Document(YamlMap tree, List<Path> files, Set<String> parameters) {
    static Document read(Path file) {
        Loader loader = new Loader();
        YamlMap tree = FirstGuesses.forgotten(loader.read(file));
        loader.problems.throwIfAny();
        Set<String> parameters =
                tree.get(ScenarioKeys.PARAMETERS.name()) instanceof YamlMap map ? map.keys() : Set.of();
        return new Document(tree, List.copyOf(loader.files), parameters);
    }

    private static final class Loader {
        final Problems problems = new Problems();
        final List<Path> files = new ArrayList<>();
        private final List<Path> open = new ArrayList<>();
        private final Set<String> fits = new HashSet<>();
        private final Reading reading = new Reading(Parameters.NONE, problems);

        YamlMap read(Path file) {
            files.add(file);
            YamlMap own = FirstGuesses.parse(file);
            if (FirstGuesses.isFit(own)) {
                fits.add(file.toString());
            }
            own = (YamlMap) Spelling.declared(own, new Shape.Fields(ScenarioKeys.KEYS), problems);
            YamlNode version = own.get(ScenarioKeys.VERSION.name());
            if (version != null) {
                int number = ScenarioKeys.VERSION.kind().read(version, "version", reading);
                Version.requireReadable(
                        "scenario or skeleton", number, ScenarioKeys.LATEST_VERSION, version.location());
            }
            YamlNode include = own.get(ScenarioKeys.INCLUDE.name());
            if (include == null) {
                return own;
            }
            YamlMap merged = YamlMap.EMPTY;
            open.add(identity(file));
            for (Path each : include.isNull()
                    ? List.<Path>of()
                    : ScenarioKeys.INCLUDE.kind().read(include, "include", reading)) {
                merged = FirstGuesses.merge(merged, included(each, include.location()), fits, problems);
            }
            open.remove(open.size() - 1);
            return FirstGuesses.mergeOwn(merged, own.without(ScenarioKeys.INCLUDE.name()), fits, problems);
        }

        private YamlMap included(Path file, Location from) {
            if (open.contains(identity(file))) {
                problems.add(
                        from, "including " + file + " leads back to this file", "Remove one include of the circle.");
            } else if (files.size() > Limits.INCLUDES) {
                problems.add(from, "more than " + Limits.INCLUDES + " files are included", "Merge some of them.");
            } else {
                try {
                    return read(file);
                } catch (InputException e) {
                    problems.addAll(citing(e, from));
                }
            }
            return YamlMap.EMPTY;
        }

        private static Path identity(Path file) {
            try {
                return file.toRealPath();
            } catch (IOException absent) {
                return file.normalize();
            }
        }
    }

    /** Moves the mistakes that concern a whole file, such as its absence, to the line that names it. */
    static InputException citing(InputException mistakes, Location from) {
        List<Problem> problems = new ArrayList<>();
        for (Problem problem : mistakes.problems()) {
            boolean move = problem.location().line() == 0 && from.line() > 0;
            problems.add(
                    move
                            ? new Problem(from, problem.location().file() + ": " + problem.cause(), problem.remedy())
                            : problem);
        }
        return new InputException(problems);
    }
}
