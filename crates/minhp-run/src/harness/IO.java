/** Stands in for Java 25's `java.lang.IO`, so that any JDK will do. */
final class IO {
    private static final java.io.BufferedReader LINES =
            new java.io.BufferedReader(new java.io.InputStreamReader(System.in));

    static void print(Object value) {
        System.out.print(value);
    }

    static void println(Object value) {
        System.out.println(value);
    }

    static void println() {
        System.out.println();
    }

    static String readln(String prompt) {
        print(prompt);
        return readln();
    }

    static String readln() {
        try {
            return LINES.readLine();
        } catch (java.io.IOException cause) {
            throw new java.io.IOError(cause);
        }
    }
}
