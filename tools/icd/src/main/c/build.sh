#!/bin/sh
# Builds the C libraries and EntryPoint.java in the folder TARGET, and links TARGET/jdk to the JDK of the build.
# Usage: build.sh TARGET, where TARGET/jdk-settings.txt holds the output of java -XshowSettings:properties
set -eu
target=$1
cd "$(dirname "$0")"

jdk=$(sed -n 's/^ *java\.home = //p' "$target/jdk-settings.txt")
ln -sfn "$jdk" "$target/jdk"

library=$target/libOpenCL.so.1
java=$target/generated-sources/entry-points/org/cruller/icd/EntryPoint.java
if [ -f "$library" ] && [ -f "$java" ] && [ -z "$(find . -newer "$library")" ]; then exit 0; fi

mkdir -p "$(dirname "$java")"
${CC:-cc} -E -P -x c EntryPoint.java.in -o "$java"
${CC:-cc} -std=gnu11 -O2 -Wall -Wextra -shared -fPIC signal-shim.c -o "$target/libcruller-signal.so"
${CC:-cc} -std=gnu11 -O2 -Wall -Wextra -shared -fPIC -pthread -I"$jdk/include" -I"$jdk/include/linux" \
  -DBRIDGE='"org/cruller/emulator/preload/NodeBridge"' render-node.c jvm.c first-calls.c host-state.c small-stacks.c \
  -o "$target/libcruller-i915.so" -ldl
# nodelete: the JVM keeps pointers into the library, so dlclose must not unmap it.
${CC:-cc} -std=gnu11 -O2 -Wall -Wextra -shared -fPIC -pthread -I"$jdk/include" -I"$jdk/include/linux" \
  entry-points.c exit-status.c jvm.c first-calls.c host-state.c small-stacks.c -o "$library" -ldl \
  -Wl,-soname,libOpenCL.so.1 -Wl,--version-script=symbol-versions.map -Wl,-z,nodelete
