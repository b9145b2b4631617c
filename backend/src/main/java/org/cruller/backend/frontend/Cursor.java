package org.cruller.backend.frontend;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import org.cruller.backend.ir.IrException;

/** A place in LLVM's textual IR, and the tokens that follow it. Each method first skips spaces, but not lines. */
final class Cursor {
    private final String text;
    // The same characters: an array is much quicker to scan before the JIT has warmed up.
    private final byte[] bytes;
    private int position;

    Cursor(String text) {
        this(text + "\n", (text + "\n").getBytes(ISO_8859_1), 0);
    }

    private Cursor(String text, byte[] bytes, int position) {
        this.text = text;
        this.bytes = bytes;
        this.position = position;
    }

    /** Another cursor in the same text. */
    Cursor at(int place) {
        return new Cursor(text, bytes, place);
    }

    int position() {
        return position;
    }

    boolean atEnd() {
        return position >= bytes.length;
    }

    char peek() {
        if (position >= bytes.length) {
            throw new IrException("The LLVM IR ends early");
        }
        while (bytes[position] == ' ') {
            position++;
        }
        return (char) bytes[position];
    }

    boolean take(char symbol) {
        if (peek() != symbol) {
            return false;
        }
        position++;
        return true;
    }

    void expect(char symbol) {
        if (!take(symbol)) {
            throw unreadable();
        }
    }

    /** Takes a whole word, if it is next. */
    boolean take(String word) {
        if (peek() != word.charAt(0) || !text.startsWith(word, position) || isWordPart(position + word.length())) {
            return false;
        }
        position += word.length();
        return true;
    }

    /** A keyword, name or number; empty if something else is next. */
    String word() {
        peek();
        int start = position;
        while (isWordPart(position)) {
            position++;
        }
        return text.substring(start, position);
    }

    String peekWord() {
        int start = position;
        String word = word();
        position = start;
        return word;
    }

    /** What follows a {@code %} or {@code @}, quoted or not. */
    String name() {
        return peek() == '"' ? string() : word();
    }

    long number() {
        try {
            return Long.parseLong(word());
        } catch (NumberFormatException e) {
            throw unreadable();
        }
    }

    String string() {
        return new String(stringBytes(), UTF_8);
    }

    byte[] stringBytes() {
        expect('"');
        ByteArrayOutputStream content = new ByteArrayOutputStream();
        while (bytes[position] != '"') {
            if (bytes[position] != '\\') {
                content.write(bytes[position++]);
            } else if (bytes[position + 1] == '\\') {
                content.write('\\');
                position += 2;
            } else {
                content.write(Integer.parseInt(text, position + 1, position + 3, 16));
                position += 3;
            }
        }
        position++;
        return content.toByteArray();
    }

    /** Skips a keyword and what it has in parentheses. */
    void skipAttribute() {
        if (word().isEmpty()) {
            throw unreadable();
        }
        if (bytes[position] == '(') {
            skipParentheses();
        }
    }

    void skipParentheses() {
        int depth = 0;
        do {
            char next = peek();
            depth += next == '(' ? 1 : next == ')' ? -1 : 0;
            position++;
        } while (depth > 0);
    }

    /** Moves past the marker, if the rest of this line has it. */
    boolean find(String marker) {
        int found = text.indexOf(marker, position, text.indexOf('\n', position));
        if (found >= 0) {
            position = found + marker.length();
        }
        return found >= 0;
    }

    /** Moves past the last string of this line, whose content could be taken for a marker. */
    void skipStrings() {
        for (int i = position; bytes[i] != '\n'; i++) {
            position = bytes[i] == '"' ? i + 1 : position;
        }
    }

    /** The number after the marker in the rest of this line, which stays unread. */
    int numberAfter(String marker, int fallback) {
        int start = position;
        int number = find(marker) ? (int) number() : fallback;
        position = start;
        return number;
    }

    /** Moves past the marker, on whichever line it is. */
    void skipPast(String marker) {
        int found = text.indexOf(marker, position);
        if (found < 0) {
            throw unreadable();
        }
        position = found + marker.length();
    }

    void nextLine() {
        position = text.indexOf('\n', position) + 1;
    }

    IrException unreadable() {
        int place = Math.min(position, bytes.length - 1);
        String line = text.substring(text.lastIndexOf('\n', place - 1) + 1, text.indexOf('\n', place));
        return new IrException("This LLVM IR is not supported: " + line.strip());
    }

    private boolean isWordPart(int place) {
        int c = bytes[place];
        return (c >= 'a' && c <= 'z')
                || (c >= '0' && c <= '9')
                || (c >= 'A' && c <= 'Z')
                || c == '.'
                || c == '_'
                || c == '-'
                || c == '+'
                || c == '$';
    }
}
