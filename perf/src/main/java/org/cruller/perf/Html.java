package org.cruller.perf;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/** Builds markup. All text and all attributes' values are escaped, so users' text stays text. */
final class Html {
    private final StringBuilder markup = new StringBuilder();
    private final Deque<String> openTags = new ArrayDeque<>();

    static String percent(double share, int decimals) {
        return String.format(Locale.ROOT, "%." + decimals + "f%%", 100 * share);
    }

    static String count(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    static String duration(double nanos) {
        int power = nanos >= 1e9 ? 3 : nanos >= 1e6 ? 2 : 1;
        String unit = power == 3 ? "s" : power == 2 ? "ms" : "µs";
        return String.format(Locale.ROOT, "%.2f %s", nanos / Math.pow(1000, power), unit);
    }

    /** @param attributes a name, its value, and so on */
    Html open(String tag, String... attributes) {
        empty(tag, attributes);
        openTags.push(tag);
        return this;
    }

    /** An element that has no end tag. */
    Html empty(String tag, String... attributes) {
        markup.append('<').append(tag);
        for (int i = 0; i < attributes.length; i += 2) {
            markup.append(' ').append(attributes[i]).append("=\"");
            text(attributes[i + 1]).markup.append('"');
        }
        markup.append('>');
        return this;
    }

    Html close() {
        markup.append("</").append(openTags.pop()).append('>');
        return this;
    }

    Html element(String tag, String text, String... attributes) {
        return open(tag, attributes).text(text).close();
    }

    Html text(String text) {
        markup.append(text.replace("&", "&amp;")
                .replace("<", "&lt;")
                .replace(">", "&gt;")
                .replace("\"", "&quot;"));
        return this;
    }

    /** Opens a table, and writes the row of its headings. */
    Html table(String style, String... headings) {
        open("table", "class", style).open("tr");
        for (String heading : headings) {
            element("th", heading);
        }
        return close();
    }

    /** A cell with a share, as a number over a bar. */
    Html bar(String style, double share) {
        return element("td", percent(share, 1), "class", "bar " + style, "style", "--share:" + percent(share, 1));
    }

    @Override
    public String toString() {
        return markup.toString();
    }
}
