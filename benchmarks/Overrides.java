// Prints each method's place, and then those of the nearest methods that javac says it overrides.
// Usage: java Overrides.java FILE_THAT_LISTS_SOURCES CLASSPATH
// The sources are only analysed: no class is written and no annotation processor runs.

import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.MethodTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreePathScanner;
import com.sun.source.util.Trees;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.tools.*;

public class Overrides {
    static JavacTask task;
    static final Map<ExecutableElement, String> places = new LinkedHashMap<>();

    public static void main(String[] arguments) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var sources = files.getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(arguments[0])));
        // Go on after errors, as a tree seldom comes with all that it imports.
        var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW", "-cp", arguments[1]);
        task = (JavacTask) compiler.getTask(null, files, problem -> {}, options, null, sources);
        var units = task.parse();
        task.analyze();
        for (var unit : units) {
            findMethods(unit, unit.getSourceFile().getCharContent(true));
        }
        places.forEach((method, place) -> {
            var row = new StringJoiner("\t").add(place);
            nearest(method).stream().map(places::get).filter(Objects::nonNull).forEach(row::add);
            System.out.println(row);
        });
    }

    static void findMethods(CompilationUnitTree unit, CharSequence text) {
        var trees = Trees.instance(task);
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitMethod(MethodTree tree, Void nothing) {
                if (tree.getReturnType() != null
                        && trees.getElement(getCurrentPath()) instanceof ExecutableElement method) {
                    long start = trees.getSourcePositions().getStartPosition(unit, tree.getReturnType());
                    var name = Pattern.compile(Pattern.quote(tree.getName().toString()) + "\\s*\\(").matcher(text);
                    if (start >= 0 && name.find((int) start)) {
                        long line = unit.getLineMap().getLineNumber(name.start());
                        places.put(method, unit.getSourceFile().getName() + ":" + line);
                    }
                }
                return super.visitMethod(tree, nothing);
            }
        }.scan(unit, null);
    }

    static List<ExecutableElement> nearest(ExecutableElement method) {
        var all = new LinkedHashSet<ExecutableElement>();
        collect(method, method.getEnclosingElement().asType(), all);
        return all.stream().filter(base -> all.stream().noneMatch(other -> overrides(other, base))).toList();
    }

    static void collect(ExecutableElement method, TypeMirror type, Set<ExecutableElement> found) {
        for (var base : task.getTypes().directSupertypes(type)) {
            var members = task.getTypes().asElement(base).getEnclosedElements();
            ElementFilter.methodsIn(members).stream().filter(other -> overrides(method, other)).forEach(found::add);
            collect(method, base, found);
        }
    }

    static boolean overrides(ExecutableElement method, ExecutableElement base) {
        var owner = (TypeElement) method.getEnclosingElement();
        // An interface does not inherit from Object, though javac lists it as a supertype.
        boolean isObjects = base.getEnclosingElement().toString().equals("java.lang.Object");
        return !isObjects && task.getElements().overrides(method, base, owner);
    }
}
