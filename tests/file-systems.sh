#!/usr/bin/env bash
# Saves a pack with the program in $1, while strace gives the errors of other file systems.
set -euo pipefail
program=$(realpath "$1")
folder=$(mktemp -d)
trap 'rm -r "$folder"' EXIT
cd "$folder"

# Prints "saved" or "kept": what the pack is after a save during which the calls $1 fail with $2.
save() {
  printf '#####\n#@$.#\n#####\n' >a.sok
  setfattr -n user.origin -v here a.sok
  strace -f -qq -o trace -e "inject=$1:error=$2" "$program" solve --save a.sok >/dev/null 2>&1 || true
  grep -q INJECTED trace || echo "never called"
  if grep -q Solution a.sok; then echo saved; elif grep -q @ a.sok; then echo kept; fi
}

while read -r calls error expected where; do
  outcome=$(save "$calls" "$error")
  if [ "$outcome" != "$expected" ]; then
    echo "error: $where: the pack is to be $expected, not: $outcome" >&2
    exit 1
  fi
done <<'CASES'
fsync EOPNOTSUPP saved a share without a full sync
fsync EINVAL saved a file system without any sync
flock ENOLCK saved NFS without locks
flistxattr EOPNOTSUPP saved no extended attributes
fsetxattr EPERM saved an attribute that is the system's own
fgetxattr EACCES saved an attribute that may not be read
fsync EIO kept a disk that fails
fsetxattr ENOSPC kept a disk that is full
CASES
echo "Saving works on other file systems."
