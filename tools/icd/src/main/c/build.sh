#!/bin/sh
# Builds the C libraries and EntryPoint.java in the folder TARGET, and links TARGET/jdk to the JDK of the build.
# Usage: build.sh TARGET RELEASE, where TARGET/jdk-settings.txt holds the output of java -XshowSettings:properties
set -eu
target=$1
release=$2
cd "$(dirname "$0")"

jdk=$(sed -n 's/^ *java\.home = //p' "$target/jdk-settings.txt")
ln -sfn "$jdk" "$target/jdk"

library=$target/libOpenCL.so.1
java=$target/generated-sources/entry-points/org/cruller/icd/EntryPoint.java
if [ -f "$library" ] && [ -f "$java" ] && [ -z "$(find . ../../../pom.xml -newer "$library")" ]; then exit 0; fi

mkdir -p "$(dirname "$java")"
${CC:-cc} -E -P -x c EntryPoint.java.in -o "$java"

# nodelete: the JVM and the kernel keep pointers into the libraries, so dlclose must not unmap them.
compile() {
  ${CC:-cc} -std=gnu11 -O2 -Wall -Wextra -shared -fPIC -pthread -I"$jdk/include" -I"$jdk/include/linux" "$@" -ldl \
    -Wl,-z,nodelete
}
java_parts="jvm.c own-jvm.c first-calls.c host-state.c signals.c calling-thread.c leak-checkers.c"

compile signal-shim.c -o "$target/libcruller-signal.so"
compile -DBRIDGE='"org/cruller/i915/NodeBridge"' render-node.c $java_parts -o "$target/libcruller-i915.so"
compile -DRELEASE="\"$release\"" entry-points.c listing.c connection.c exit-status.c $java_parts -o "$library" \
  -Wl,-soname,libOpenCL.so.1 -Wl,--version-script=symbol-versions.map
