package minhp;

import java.io.*;
import java.lang.reflect.*;
import java.net.*;
import java.util.*;

/**
 * With CLASS METHOD ARGUMENT..., calls that method on each board. With CLASS, runs its main.
 *
 * In a batch of variants, MINHP_VARIANT numbers the one to run. With MINHP_COUNT, which is what a
 * whole program reads before a board, such a program is called as a function is.
 */
public class Harness {
    /** LeetCode supplies this class. */
    public static class Pair<K, V> extends AbstractMap.SimpleImmutableEntry<K, V> {
        public Pair(K key, V value) {
            super(key, value);
        }
    }

    private static final PrintStream REPLIES = copyOfErrors();
    private static final String COUNT = System.getenv("MINHP_COUNT");

    /** One that the solution may not close. */
    private static PrintStream copyOfErrors() {
        try {
            return new PrintStream(new FileOutputStream("/dev/stderr", true), true, "UTF-8");
        } catch (IOException windows) {
            return System.err;
        }
    }

    public static void main(String[] args) throws Exception {
        try {
            if (args.length > 1 || COUNT != null) {
                serve(args[0], Arrays.asList(args).subList(1, args.length));
            } else {
                String variant = System.getenv("MINHP_VARIANT");
                runMain(Class.forName((variant == null ? "" : "minhp_v" + variant + ".") + args[0]));
            }
        } catch (InvocationTargetException | ExceptionInInitializerError wrapper) {
            System.out.flush();
            REPLIES.println(wrapper.getCause());
            Arrays.stream(wrapper.getCause().getStackTrace())
                    .filter(frame -> !frame.getClassName().matches("minhp\\..*|.*\\.reflect\\..*"))
                    .distinct()
                    .limit(12)
                    .forEach(frame -> REPLIES.println("    at " + frame));
            System.exit(1);
        } catch (ReflectiveOperationException | IllegalArgumentException ours) {
            REPLIES.println("MINHP_EXCUSE the solution cannot be called as a judge calls it (" + ours + ")");
            System.exit(1);
        }
    }

    /** Since Java 25, `main` need not be static or take arguments. */
    private static void runMain(Class<?> owner) throws Exception {
        Method main;
        try {
            main = owner.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException absent) {
            main = owner.getDeclaredMethod("main");
        }
        main.setAccessible(true);
        main.invoke(receiver(main), Arrays.copyOf(new Object[] {new String[0]}, main.getParameterCount()));
    }

    private static void serve(String owner, List<String> call) throws Exception {
        StreamTokenizer boards = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        System.setIn(new ByteArrayInputStream(new byte[0]));
        reply("ready");
        String variant = "";
        while (boards.nextToken() != StreamTokenizer.TT_EOF) {
            int rows = (int) boards.nval, cols = next(boards);
            if (rows == 0) {
                variant = "minhp_v" + cols + ".";
                continue;
            }
            int[][] board = new int[rows][cols];
            for (int[] row : board) {
                for (int col = 0; col < cols; col++) row[col] = next(boards);
            }
            try {
                reply(call.isEmpty() ? outputOf(variant + owner, board) : answerOf(variant + owner, call, board));
            } catch (InvocationTargetException | LinkageError crash) {
                if (variant.isEmpty()) throw crash;
                reply("crash");
            }
        }
    }

    private static Object answerOf(String owner, List<String> call, int[][] board) throws Exception {
        List<String> arguments = call.subList(1, call.size());
        Method method = find(Class.forName(owner), call.get(0), arguments);
        Object[] values = new Object[arguments.size()];
        for (int at = 0; at < values.length; at++) {
            String argument = arguments.get(at);
            Object value = argument.equals("board") ? board : argument.equals("rows") ? board.length : board[0].length;
            values[at] = convert(value, method.getGenericParameterTypes()[at]);
        }
        return method.invoke(receiver(method), values);
    }

    /** Runs a whole program in this process. Its classes are loaded anew, for their static fields. */
    private static String outputOf(String owner, int[][] board) throws Exception {
        StringBuilder input = new StringBuilder(COUNT).append(board.length).append(' ').append(board[0].length);
        for (int[] row : board) {
            for (int col = 0; col < row.length; col++) input.append(col == 0 ? '\n' : ' ').append(row[col]);
        }
        ByteArrayOutputStream output = new ByteArrayOutputStream();
        System.setIn(new ByteArrayInputStream(input.append('\n').toString().getBytes()));
        System.setOut(new PrintStream(output));
        try (URLClassLoader loader = new URLClassLoader(new URL[] {new File(".").toURI().toURL()}, null)) {
            runMain(loader.loadClass(owner));
        }
        return output.toString().replace('\n', ' ');
    }

    private static Method find(Class<?> owner, String name, List<String> arguments) throws Exception {
        for (Method method : owner.getDeclaredMethods()) {
            if (method.getName().equals(name) && method.getParameterCount() == arguments.size()) {
                Class<?> board = method.getParameterTypes()[arguments.indexOf("board")];
                if (board.isArray() || List.class.isAssignableFrom(board)) {
                    method.setAccessible(true);
                    return method;
                }
            }
        }
        throw new NoSuchMethodException(name + " must take the board as an array or a list");
    }

    private static Object receiver(Method method) throws Exception {
        return Modifier.isStatic(method.getModifiers()) ? null : create(method.getDeclaringClass());
    }

    /** An inner class needs an object of the class around it. */
    private static Object create(Class<?> type) throws Exception {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getDeclaringClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(create(outer)) : constructor.newInstance();
    }

    /** Turns a number, a row or a board into any nesting of arrays and lists. */
    private static Object convert(Object value, Type type) {
        if (value instanceof Integer) {
            if (type == Long.class) return Long.valueOf((Integer) value);
            return value;
        }
        if (type == value.getClass()) return value;
        int length = Array.getLength(value);
        if (type instanceof Class && ((Class<?>) type).isArray()) {
            Class<?> item = ((Class<?>) type).getComponentType();
            Object array = Array.newInstance(item, length);
            for (int at = 0; at < length; at++) Array.set(array, at, convert(Array.get(value, at), item));
            return array;
        }
        Type item = type instanceof ParameterizedType ? ((ParameterizedType) type).getActualTypeArguments()[0] : type;
        List<Object> list = type.getTypeName().startsWith("java.util.Vector") ? new Vector<>() : new ArrayList<>();
        for (int at = 0; at < length; at++) list.add(convert(Array.get(value, at), item));
        return list;
    }

    private static int next(StreamTokenizer boards) throws IOException {
        boards.nextToken();
        return (int) boards.nval;
    }

    private static void reply(Object answer) {
        System.out.flush();
        REPLIES.print("MINHP_ANSWER " + answer + "\n");
        REPLIES.flush();
    }
}
