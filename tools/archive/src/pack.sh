#!/bin/sh
# Makes TARGET/cruller-VERSION-linux-x86_64.tar.gz: the checkout's dist folder, with copies in place of its links to
# the JDK and LLVM, and with the launcher and the manual beside them.
# Usage: pack.sh TARGET VERSION
set -eu
target=$1
name=cruller-$2
here=$(dirname "$0")
root=$here/../../..
dist=$root/tools/cli/target/dist
jdk=$(readlink "$dist/jdk")
home=$target/$name

rm -rf "$target"/cruller-*
mkdir -p "$home"
cp -R "$dist/." "$home"
rm -f "$home/built" "$home/jdk" "$home/lib/llvm" "$home/lib/cruller.aot"

# Cruller itself needs only java.base. The rest are for JMH, JNA and Netty.
"$jdk/bin/jlink" --add-modules java.base,java.logging,java.management,java.naming,jdk.jfr,jdk.unsupported \
  --strip-java-debug-attributes --no-header-files --no-man-pages --output "$home/jdk" >/dev/null
# The commands start from this archive of classes, and programs too if the AOT cache is refused.
"$home/jdk/bin/java" -Xshare:dump >/dev/null

cp -RL "$dist/lib/llvm" "$home/lib/llvm"
${STRIP:-strip} "$home"/lib/llvm/*.so.* "$home/lib/llvm/lld"

# Each licence's text comes from the software that it covers. Two libraries have theirs only atop their sources.
licenses=$home/licenses
mkdir "$licenses"
cp "$here/licenses.md" "$licenses/README.md"
cp "$jdk/release" "$licenses/jdk-release.txt"
for jar in "$home"/lib/*.jar; do
  notices=$("$jdk/bin/jar" -tf "$jar" | grep -E 'LICENSE|NOTICE') || continue
  # shellcheck disable=SC2086 # one argument for each name
  "$jdk/bin/jar" -xf "$jar" -C "$licenses/$(basename "$jar" .jar)" $notices
done
cp "$licenses/jackson-core/META-INF/LICENSE" "$licenses/Apache-2.0.txt"
sed '/\*\//q' "$target/sources/org/jocl/CL.java" >"$licenses/jocl.txt"
sed '/\*\//q' "$target/sources/joptsimple/OptionParser.java" >"$licenses/jopt-simple.txt"

(cd "$root" && tar -c --exclude=target cruller ./*.md docs examples tools/bench/workloads) | tar -x -C "$home"

# The AOT cache notes the jars' times, which tar keeps only in whole seconds.
find "$home/lib" -name '*.jar' -exec touch -d "@$(date +%s)" {} +
sh "$root/tools/cli/src/dist/train.sh" "$home" "$target/training" "$jdk"

archive=$target/$name-linux-x86_64.tar.gz
tar -czf "$archive.new" --owner=0 --group=0 --numeric-owner --mode=a+rX,go-w --sort=name -C "$target" "$name"
mv "$archive.new" "$archive"
rm -r "$home"
