#!/bin/sh
# Makes DIST/lib/cruller.aot, which holds the classes that a typical short program loads, ready linked. It suits only
# the Java runtime and the jars that are in DIST now.
# Usage: train.sh DIST SCRATCH_FOLDER JDK, where JDK has the JNI headers
set -eu
dist=$1
scratch=$2
jdk=$3
here=$(dirname "$0")

rm -rf "$scratch"
mkdir "$scratch"
${CC:-cc} -I"$here/../../../icd/src/client" -I"$jdk/include" -I"$jdk/include/linux" "$here/training.c" \
  -o "$scratch/run" "$dist/opencl/libOpenCL.so.1" -ldl
cd "$scratch"
export LD_LIBRARY_PATH="$dist/opencl" CRULLER_CACHE_DIR="$scratch/kernel-cache"
CRULLER_JAVA_OPTIONS='-XX:AOTMode=record -XX:AOTConfiguration=recorded' ./run >log 2>&1

# The library also starts the JVM that makes the cache and then exits, so that both have the same options. The adapters
# are left out: they are machine code for this processor, which the JVM would run unchecked on any other. own-jvm.c
# explains the class path.
CRULLER_JAVA_OPTIONS='-XX:AOTMode=create -XX:AOTConfiguration=recorded -XX:AOTCache=cruller.aot -XX:-AOTAdapterCaching'
CRULLER_JAVA_OPTIONS="$CRULLER_JAVA_OPTIONS -Djava.class.path=/proc/self/fd/47/cruller-icd.jar" ./run >>log 2>&1
mv cruller.aot "$dist/lib"
