# Finds and installs the programs that ./shortlink needs.
# shellcheck shell=bash

fail() {
  printf 'shortlink: %s\n' "$*" >&2
  exit 1
}

on_path() {
  local name
  for name in "$@"; do
    PATH=$PATH:/usr/sbin command -v "$name" >/dev/null && return
  done
  return 1
}

any_executable() {
  local file
  for file in "$@"; do
    [ -x "$file" ] && return
  done
  return 1
}

# Sets JAVA_HOME to the first JDK of version 21 or later.
use_jdk() {
  local home version
  for home in "${JAVA_HOME:-}" \
    "$(java -XshowSettings:properties -version 2>&1 | sed -n 's/^ *java.home = //p')" \
    /usr/lib/jvm/* /opt/java/* "${HOME:-}"/.sdkman/candidates/java/* \
    /Library/Java/JavaVirtualMachines/*/Contents/Home \
    {/opt/homebrew,/usr/local}/opt/openjdk*/libexec/openjdk.jdk/Contents/Home \
    /home/linuxbrew/.linuxbrew/opt/openjdk*/libexec; do
    [ -x "$home/bin/javac" ] && [ -r "$home/release" ] || continue
    version=$(sed -n 's/^JAVA_VERSION="\([0-9]*\).*/\1/p' "$home/release")
    if [ "${version:-0}" -ge 21 ]; then
      export JAVA_HOME=$home
      return
    fi
  done
  return 1
}

find_jdk() {
  use_jdk || { need jdk && use_jdk; }
}

has() {
  case $1 in
    jdk) (use_jdk) ;;
    maven) on_path mvn ;;
    postgresql) on_path initdb || any_executable /usr/lib/postgresql/*/bin/initdb /usr/pgsql*/bin/initdb \
      {/opt/homebrew,/usr/local,/home/linuxbrew/.linuxbrew}/opt/postgresql*/bin/initdb ;;
    redis) on_path redis-server valkey-server ;;
    chromium) on_path chromium-headless-shell chromium chromium-browser google-chrome ;;
    *) on_path "$1" ;;
  esac
}

package_for() {
  case $1:$2 in
    apt:jdk) echo openjdk-21-jdk-headless ;;
    apt:redis) echo redis-server ;;
    apt:etcd) echo etcd-server ;;
    apt:node) echo nodejs ;;
    apt:chromium) grep -qx ID=debian /etc/os-release && echo chromium-headless-shell || echo chromium ;;
    apt:pdftoppm) echo poppler-utils ;;
    brew:pdftoppm) echo poppler ;;
    brew:oathtool) echo oath-toolkit ;;
    brew:npm) echo node ;;
    brew:jdk) echo openjdk ;;
    brew:postgresql) echo postgresql@17 ;;
    *:promtool) echo prometheus ;;
    *) echo "$2" ;;
  esac
}

# Debian starts a server when it is installed, and at every boot. This does neither.
# shellcheck disable=SC2016
apt_install='
  policy=/usr/sbin/policy-rc.d
  if [ ! -e $policy ]; then
    trap "rm -f $policy" EXIT
    trap "exit 130" INT TERM
    printf "#!/bin/sh\nexit 101\n" >$policy && chmod +x $policy
  fi
  apt-get update -qq
  DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@" >/dev/null || exit
  for unit in "$@"; do systemctl disable --now "$unit" >/dev/null 2>&1 || true; done'

install_packages() {
  if [ "$1" = brew ]; then
    brew install "${@:2}"
  elif [ "$(id -u)" = 0 ]; then
    sh -c "$apt_install" sh "${@:2}"
  elif [ -t 0 ]; then
    sudo sh -c "$apt_install" sh "${@:2}"
  else
    sudo -n sh -c "$apt_install" sh "${@:2}" 2>/dev/null
  fi
}

# Installs those of the named programs that are missing. On a terminal it asks first.
need() {
  local program tool line answer missing=() packages=()
  for program in "$@"; do
    has "$program" || missing+=("$program")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  if on_path apt-get; then
    tool=apt line='sudo apt-get update && sudo apt-get install'
  elif on_path brew; then
    tool=brew line='brew install'
  else
    fail "Missing: ${missing[*]}. Install with your package manager, then run this again."
  fi
  for program in "${missing[@]}"; do
    packages+=("$(package_for "$tool" "$program")")
  done
  line="Install with: $line ${packages[*]}"
  [ "${missing[*]}" != jdk ] || line+=$'\nWhere that package does not exist, unpack any JDK 21 or later and set JAVA_HOME to it.'

  if [ -t 0 ]; then
    read -r -p "ShortLink needs ${packages[*]}. Install now? [Y/n] " answer
    [[ $answer =~ ^([Yy].*)?$ ]] || fail "$line"
  fi
  echo "Installing ${packages[*]}."
  install_packages "$tool" "${packages[@]}" || fail "Could not install ${packages[*]}. $line"
}
