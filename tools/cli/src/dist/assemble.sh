#!/bin/sh
# Lays out tools/cli/target/dist, the folder that the launcher and the ICD library run from:
#   opencl/   the library under each name that programs and loaders look for, and the one to preload
#   i915/     the libraries to preload for an emulated render node
#   vendors/  the file that points a loader to it
#   lib/      the jars, LLVM and the AOT cache; in remote/, the jars that an ordinary run must not see
#   include/  cruller.h. The files that tell pkg-config and CMake of it are in lib/
#   jdk       a link to the JDK of the build
# Usage: assemble.sh CLI_JAR SKIP_AOT VERSION
set -eu
cli_jar=$1
skip_aot=$2
version=${3%-SNAPSHOT}
target=$(dirname "$cli_jar")
tools=$target/../..
dist=$target/dist
aot_cache=$dist/lib/cruller.aot

# Replaces by renaming, since a running program may have the old file mapped. Fails if there was nothing to do.
update() {
  ! cmp -s "$1" "$2" || return 1
  cp "$1" "$2.new" && mv "$2.new" "$2" || exit 1
}

mkdir -p "$dist/opencl" "$dist/i915" "$dist/vendors" "$dist/lib/remote"
jdk=$(readlink "$tools/icd/target/jdk")
[ "$(readlink "$dist/jdk" || true)" = "$jdk" ] || rm -f "$aot_cache"
ln -sfn "$jdk" "$dist/jdk"
ln -sfn ../../../../../backend/target/llvm "$dist/lib/llvm"

update "$tools/icd/target/libOpenCL.so.1" "$dist/opencl/libOpenCL.so.1" && rm -f "$aot_cache"
ln -sf libOpenCL.so.1 "$dist/opencl/libOpenCL.so"
ln -sf libOpenCL.so.1 "$dist/opencl/libcruller.so"
update "$tools/icd/target/libcruller-signal.so" "$dist/opencl/libcruller-signal.so" || true
update "$tools/icd/target/libcruller-i915.so" "$dist/i915/libcruller-i915.so" || true
ln -sf ../opencl/libcruller-signal.so "$dist/i915"
echo libcruller.so >"$dist/vendors/cruller.icd"

mkdir -p "$dist/include" "$dist/lib/pkgconfig" "$dist/lib/cmake/Cruller"
update "$tools/icd/src/main/include/cruller.h" "$dist/include/cruller.h" || true
for file in pkgconfig/cruller.pc cmake/Cruller/CrullerConfig.cmake cmake/Cruller/CrullerConfigVersion.cmake; do
  sed "s/@VERSION@/$version/" "$(dirname "$0")/${file##*/}" >"$dist/lib/$file"
done

# The JVM does not always notice that a jar is newer than the AOT cache, so the cache goes whenever one changes.
printf '%s:%s\n' "$cli_jar" "$(cat "$target/class-path.txt")" | tr : '\n' | while IFS= read -r jar; do
  name=$(basename "$jar" | sed 's/-[0-9].*//').jar
  case $name in cruller-remote.jar | netty-*) name=remote/$name ;; esac
  if update "$jar" "$dist/lib/$name"; then
    case $name in cruller-cli.jar | remote/*) ;; *) rm -f "$aot_cache" ;; esac
  fi
done

# The AOT cache only saves time, so a failed training run does not fail the build.
if [ "$skip_aot" != true ] && [ ! -f "$aot_cache" ]; then
  sh "$(dirname "$0")/train.sh" "$dist" "$target/training" "$jdk" ||
    echo "warning: programs will start slowly, because the AOT cache was not trained; see $target/training/log" >&2
fi

# The launcher takes this as the sign of a finished build.
touch "$dist/built"
