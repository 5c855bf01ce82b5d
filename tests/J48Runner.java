import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import weka.classifiers.trees.J48;
import weka.core.*;

/** Reads requests, one a line: "tree" or "time", an ARFF file, and J48's options, tab-separated. */
public class J48Runner {
    public static void main(String[] ignored) throws Exception {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        PrintStream out = new PrintStream(System.out, true, "UTF-8");
        for (String line; (line = in.readLine()) != null; out.println("END")) {
            String[] request = line.split("\t", -1);
            Instances table = new Instances(new BufferedReader(new FileReader(request[1], StandardCharsets.UTF_8)));
            table.setClassIndex(table.numAttributes() - 1);
            if (request[0].equals("tree")) {
                J48 model = fit(table, request[2]);
                out.println(model.toString().split("-{18}\n")[1].split("\nNumber of Leaves")[0].strip());
                out.println("PROBABILITIES");
                for (Instance row : table) out.println(Arrays.toString(model.distributionForInstance(row)));
            } else {
                // The best of the fits made in three seconds, and of two unless one takes a minute.
                double best = Double.MAX_VALUE, spent = 0;
                for (int fits = 0; spent < 3 || (fits < 2 && spent < 60); fits++) {
                    long started = System.nanoTime();
                    fit(table, request[2]);
                    double seconds = (System.nanoTime() - started) / 1e9;
                    best = Math.min(best, seconds);
                    spent += seconds;
                }
                out.println(best);
            }
        }
    }

    static J48 fit(Instances table, String options) throws Exception {
        J48 model = new J48();
        model.setOptions(Utils.splitOptions(options));
        model.buildClassifier(table);
        return model;
    }
}
