// Prints each call's place, and then that of the method which javac chooses, if it has the source.
// Usage: java Calls.java FILE_THAT_LISTS_SOURCES
// The sources are only analysed: no class is written and no annotation processor runs.

import com.sun.source.tree.*;
import com.sun.source.util.*;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import java.util.regex.Pattern;
import javax.lang.model.element.*;
import javax.tools.*;

public class Calls {
    static Trees trees;
    static final Map<Element, String> places = new HashMap<>();
    static final Map<String, Element> calls = new LinkedHashMap<>();

    public static void main(String[] arguments) throws Exception {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8);
        var sources = files.getJavaFileObjectsFromStrings(Files.readAllLines(Path.of(arguments[0])));
        // Go on after errors, as a tree seldom comes with all that it imports.
        var options = List.of("-proc:none", "-XDshould-stop.ifError=FLOW");
        var task = (JavacTask) compiler.getTask(null, files, problem -> {}, options, null, sources);
        var units = task.parse();
        task.analyze();
        trees = Trees.instance(task);
        for (var unit : units) {
            scan(unit, unit.getSourceFile().getCharContent(true).toString());
        }
        calls.forEach((call, method) -> System.out.println(
                places.containsKey(method) ? call + "\t" + places.get(method) : call));
    }

    static String place(CompilationUnitTree unit, String text, int offset) {
        // The line map would count a tab as several columns.
        int column = offset - text.lastIndexOf('\n', offset);
        return unit.getSourceFile().getName() + ":" + unit.getLineMap().getLineNumber(offset) + ":" + column;
    }

    static void scan(CompilationUnitTree unit, String text) {
        var positions = trees.getSourcePositions();
        new TreePathScanner<Void, Void>() {
            @Override
            public Void visitMethod(MethodTree tree, Void nothing) {
                long start = positions.getStartPosition(unit, tree.getReturnType());
                var name = Pattern.compile(Pattern.quote(tree.getName().toString()) + "\\s*\\(").matcher(text);
                if (tree.getReturnType() != null && start >= 0 && name.find((int) start)) {
                    places.put(trees.getElement(getCurrentPath()), place(unit, text, name.start()));
                }
                return super.visitMethod(tree, nothing);
            }

            @Override
            public Void visitMethodInvocation(MethodInvocationTree tree, Void nothing) {
                var callee = trees.getElement(new TreePath(getCurrentPath(), tree.getMethodSelect()));
                long end = positions.getEndPosition(unit, tree.getMethodSelect());
                if (callee != null && callee.getKind() == ElementKind.METHOD && end >= 0) {
                    calls.put(place(unit, text, (int) end - callee.getSimpleName().length()), callee);
                }
                return super.visitMethodInvocation(tree, nothing);
            }
        }.scan(unit, null);
    }
}
