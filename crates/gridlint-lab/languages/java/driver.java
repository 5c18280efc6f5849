package gridlint;

import java.io.BufferedReader;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FileReader;
import java.io.IOException;
import java.io.OutputStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Comparator;

/** Calls the solution in solution.java on each board of boards.txt. */
final class Driver {
    /** The solution may replace System.out. */
    private static final OutputStream CHANNEL = new FileOutputStream(FileDescriptor.out);

    private static final Class<?>[] PARAMETERS = {char[][].class};

    public static void main(String[] args) throws Exception {
        try {
            serve();
        } catch (NoSuchMethodException missing) {
            report("unfit");
            System.out.println(missing.getMessage());
            System.exit(1);
        } catch (InvocationTargetException | ExceptionInInitializerError thrown) {
            thrown.getCause().printStackTrace();
            System.exit(1);
        }
    }

    private static void serve() throws Exception {
        Method check = findCheck();
        Constructor<?> constructor = findConstructor(check);
        try (BufferedReader boards = new BufferedReader(new FileReader("boards.txt"))) {
            report("ready");
            for (String line = boards.readLine(); line != null; line = boards.readLine()) {
                char[][] board = new char[9][];
                for (int row = 0; row < 9; row++) {
                    board[row] = line.substring(row * 9, row * 9 + 9).toCharArray();
                }
                long started = System.nanoTime();
                Object solution = constructor == null ? null : constructor.newInstance();
                Object answer = check.invoke(solution, (Object) board);
                long elapsed = System.nanoTime() - started;
                if (answer instanceof Boolean) {
                    report(answer + " " + elapsed);
                } else if (answer instanceof String) {
                    report("other \"" + answer + "\"");
                } else {
                    report("other " + answer);
                }
            }
        }
    }

    /** Looks in Solution first. Outside LeetCode, the class may have any name. */
    private static Method findCheck() throws Exception {
        String[] files = new File(".").list((folder, name) -> name.endsWith(".class"));
        Arrays.sort(files);
        Arrays.sort(files, Comparator.comparing(name -> !name.equals("Solution.class")));
        for (String file : files) {
            String name = file.substring(0, file.lastIndexOf('.'));
            Class<?> candidate = ClassLoader.getSystemClassLoader().loadClass(name);
            for (Method method : candidate.getDeclaredMethods()) {
                if (method.getName().equals("isValidSudoku")
                        && Arrays.equals(method.getParameterTypes(), PARAMETERS)) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new NoSuchMethodException("solution.java has no method isValidSudoku(char[][])");
    }

    /** Returns null for a static method, which needs no object. */
    private static Constructor<?> findConstructor(Method check) throws NoSuchMethodException {
        if (Modifier.isStatic(check.getModifiers())) {
            return null;
        }
        try {
            Constructor<?> constructor = check.getDeclaringClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            return constructor;
        } catch (NoSuchMethodException missing) {
            throw new NoSuchMethodException(check.getDeclaringClass() + " has no constructor without arguments");
        }
    }

    private static void report(String message) throws IOException {
        System.out.flush();
        CHANNEL.write(("\n\u0001gridlint " + message + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
