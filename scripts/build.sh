# shellcheck shell=bash
# Builds the jars when the sources have changed. Sourced, with $root set to the checkout.

# shellcheck source=scripts/toolchain.sh
source "${root:?}/scripts/toolchain.sh"

# Each state of the sources gets its own folder, so a rebuild never touches the jars of a running program.
build_into() {
  local target=target/launcher
  [[ -d $1 ]] && return
  need mvn maven || return
  echo "gatebeat: building" >&2
  rm -rf "${root:?}/lib/$target" "$root/app/$target"
  if ! (cd "$root" && mvn -B -q -Dmaven.test.skip -Dgatebeat.target=$target package) >"$root/.build/log" 2>&1 </dev/null; then
    cat "$root/.build/log" >&2
    echo "gatebeat: the build failed. The first one needs the network, to download libraries." >&2
    return 1
  fi
  find "$root/.build" -mindepth 1 -maxdepth 1 -type d -mtime +7 -exec rm -rf {} +
  mv "$root/app/$target/jars" "$1"
  # The archive only saves time, so the build stands without it.
  archive_classes "$1" >>"$root/.build/log" 2>&1 </dev/null || true
}

# Sets $archive to the place of the class archive for the jars in $1. It suits only the JDK that made it.
name_archive() {
  local version=
  [[ $(<"$JAVA_HOME/release") =~ JAVA_RUNTIME_VERSION=\"([[:alnum:].+-]*) ]] && version=${BASH_REMATCH[1]}
  archive=$1-$version.jsa
}

# Saves the classes that a few small commands load, parsed and checked, which shortens every start.
archive_classes() (
  local work=$root/.build/archiving words archive
  name_archive "$1"
  GATEBEAT_JAVA_OPTIONS='' java_command "$JAVA_HOME" "$1"
  rm -rf "$work" "$root"/.build/*.jsa
  mkdir "$work" && cd "$work" || return
  for words in "random -o a.gates" "render a.gates --seconds 1 -o a.wav" "render a.wav -o a.png" "info a.gates --json"; do
    # shellcheck disable=SC2086
    "${java[@]}" -XX:DumpLoadedClassList=loaded org.gatebeat.cli.Main $words || return
    # Numbers would clash between the lists. The @cp lines link picocli, whose old class format is then left out.
    sed 's/ id: .*//; /^@cp/d' loaded >>all
  done
  awk '!seen[$0]++' all >classes
  "${java[@]}" -Xshare:dump -XX:SharedClassListFile=classes -XX:SharedArchiveFile=draft && mv draft "$archive"
  rm -rf "$work"
)

# Sets $java to the command that starts a JVM with Gatebeat on its class path, and $archive as name_archive does.
prepare_java() {
  local stamp jars
  find_jdk || return
  stamp=$(cd "$root" && find pom.xml hosts {lib,app}/{pom.xml,src/main} -type f ! -name '*.pyc' -exec cksum {} + | LC_ALL=C sort | cksum)
  jars=$root/.build/${stamp%% *}
  [[ -d $jars ]] || with_lock "$root/.build/lock" build_into "$jars" || return
  name_archive "$jars"
  java_command "$JAVA_HOME" "$jars"
}
