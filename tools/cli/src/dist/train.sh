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
# The adapters are machine code for this processor, which the JVM would run unchecked on one that lacks its features.
LD_LIBRARY_PATH=$dist/opencl CRULLER_CACHE_DIR=$scratch/kernel-cache \
  CRULLER_JAVA_OPTIONS='-XX:AOTCacheOutput=cruller.aot -XX:-AOTAdapterCaching' ./run >log 2>&1
mv cruller.aot "$dist/lib"
