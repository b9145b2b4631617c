package org.cruller.backend.check;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import org.cruller.backend.abi.BufferRules;
import org.cruller.backend.abi.Size3;
import org.cruller.backend.exec.Finding;
import org.cruller.backend.exec.MemoryFault;
import org.cruller.backend.ir.SourceLine;
import org.jspecify.annotations.Nullable;

/** Puts one launch's findings into words, and passes on those that are the first of their kind at their place. */
final class Reporter {
    /** A work-item at a place in the source. */
    record Witness(SourceLine source, long group, int item) {}

    private final String kernel;
    private final Geometry geometry;
    private final Set<Object> reported;
    private final Consumer<Finding> findings;

    /** @param reported shared by all launches of one build of the kernel */
    Reporter(String kernel, Geometry geometry, Set<Object> reported, Consumer<Finding> findings) {
        this.kernel = kernel;
        this.geometry = geometry;
        this.reported = reported;
        this.findings = findings;
    }

    void misaligned(Witness at, Site.Access access, long offset) {
        String what = "misaligned " + describe(access, offset);
        report(Finding.Kind.MISALIGNED, what, at, ": it needs a multiple of " + access.alignment(), null);
    }

    void uninitialised(Witness at, String use) {
        report(Finding.Kind.UNINITIALISED, use, at, "", null);
    }

    void forbidden(Witness at, Site.Access access, long offset, BufferRules.Rule rule) {
        String what = describe(access, offset) + ", which " + rule.reason() + ",";
        report(Finding.Kind.FORBIDDEN_ACCESS, what, at, "", null);
    }

    void race(Witness at, Site.Access access, long offset, Witness rival, AccessKind rivalKind) {
        String why = at.group() == rival.group() ? "no barrier for that memory between" : "another work-group";
        String more = ", against the " + rivalKind.noun() + " at " + place(rival) + " (" + why + ")";
        report(Finding.Kind.RACE, "data race: " + describe(access, offset), at, more, rival);
    }

    /** The absent one has no place in the source if it came to no other barrier. */
    void divergence(Witness at, String what, Witness absent) {
        String more = absent.source().equals(SourceLine.UNKNOWN)
                ? ": work-item " + id(absent) + " does not come to it"
                : ": the group also waits at " + place(absent);
        report(Finding.Kind.DIVERGENCE, "divergent " + what, at, more, absent);
    }

    private void report(Finding.Kind kind, String what, Witness at, String more, @Nullable Witness other) {
        Set<SourceLine> place = new HashSet<>(List.of(at.source()));
        if (other != null && kind == Finding.Kind.RACE) {
            place.add(other.source());
        }
        if (reported.add(List.of(kind, place))) {
            List<Size3> items = other == null ? List.of(globalId(at)) : List.of(globalId(at), globalId(other));
            String text = what + " in kernel " + kernel + ", " + place(at) + more;
            findings.accept(new Finding.Checked(kind, kernel, at.source(), items, text));
        }
    }

    private static String describe(Site.Access access, long offset) {
        return access.kind().noun() + " of " + access.bytes() + " bytes at "
                + MemoryFault.describePlace(access.region().name(), offset);
    }

    private String place(Witness at) {
        return at.source().file() + ":" + at.source().line() + ", work-item " + id(at);
    }

    private String id(Witness at) {
        return MemoryFault.describeId(globalId(at));
    }

    private Size3 globalId(Witness at) {
        return geometry.globalId(at.group(), at.item());
    }
}
